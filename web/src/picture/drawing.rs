//! Draws a picture as one grid. Boxes and arrows span its lines, so nothing is measured, and it wraps and prints.

use std::ops::Range;

use movelab_stepping::picture::{Age, Directory, File, Picture, Pile, Presence, Refusal, Role, Way, words};
use movelab_text::{Lang, Text, number, size};
use yew::prelude::*;

use crate::language::{self, prose};
use crate::widgets::list_item;

/// `undone` is laid over it, and plays backwards.
pub fn view(lang: Lang, picture: &Picture, undone: Option<&Picture>) -> Html {
    let has = |is_it: &dyn Fn(&Pile) -> bool| picture.piles.iter().any(is_it);
    let keys = [
        ("new", words::new_data(lang), has(&|pile| pile.age == Age::New && !pile.has_left)),
        ("old", words::old_data(lang), has(&|pile| pile.age == Age::Old && !pile.has_left)),
        ("left", words::has_left(lang), has(&|pile| pile.has_left)),
    ];
    let keys =
        keys.into_iter().filter(|(.., is_used)| *is_used).map(|(class, name, _)| span(class, name.into()));
    html! {
        <>
            { grid(lang, picture, "picture") }
            { undone.map(|undone| grid(lang, undone, "undone")).unwrap_or_default() }
            <p class="picture-key" aria-hidden="true">{ for keys }</p>
            <ul class="sr-only picture-words">{ for words::description(lang, picture).iter().map(list_item) }</ul>
        </>
    }
}

fn span(class: &'static str, content: Html) -> Html {
    html! { <span {class}>{ content }</span> }
}

fn code(class: &'static str, text: &str) -> Html {
    html! { if !text.is_empty() { { span(class, language::code(text)) } } }
}

fn remark(class: &'static str, text: &Text) -> Html {
    html! { if !text.is_empty() { { span(class, prose(text)) } } }
}

/// `level` is the depth of a box or of what is in one, or the track of an arrow.
fn cell(classes: &[&str], lines: Range<usize>, level: usize, content: Html) -> Html {
    let style = format!("grid-row:{}/{};--level:{level}", lines.start + 1, lines.end + 1);
    html! { <div class={classes.join(" ")} {style}>{ content }</div> }
}

fn when(is_so: bool, class: &'static str) -> &'static str {
    if is_so { class } else { "" }
}

fn way_class(way: Way) -> &'static str {
    match way {
        Way::Found => "found",
        Way::Written | Way::Merged => "written",
        Way::Renamed => "renamed",
        Way::Copied(_) => "copied",
        Way::Trashed => "trashed",
        Way::Lost | Way::Overwritten | Way::Abandoned => "lost",
        Way::Discarded | Way::Tidied | Way::Superseded => "discarded",
    }
}

fn grid(lang: Lang, picture: &Picture, class: &'static str) -> Html {
    let level = |home: usize| picture.boxes.get(home).map_or(0, |directory| directory.depth);
    let mut cells = Vec::new();
    picture.boxes.iter().for_each(|each| directory(each, &mut cells));
    let mut tracks = 0;
    let mut wire = |from: &Pile, to: usize, way: &str, is_now: bool| {
        let lines = from.line.min(to)..from.line.max(to);
        let classes = |part| [part, way, when(to < from.line, "upward"), when(is_now, "now")];
        cells.push(cell(&classes("wire"), lines.clone(), tracks, html! { <><i /><i /><i /></> }));
        if is_now && way != "copied" {
            cells.push(cell(
                &classes("jumper"),
                lines,
                level(from.home),
                span(age_class(from), Html::default()),
            ));
        }
        tracks += 1;
    };
    for arrow in &picture.arrows {
        if let Some((from, to)) = picture.piles.get(arrow.from).zip(picture.piles.get(arrow.to)) {
            wire(from, to.line, way_class(arrow.way), arrow.is_now);
        }
    }
    if let Some(refusal) = &picture.refusal {
        let stopped = refusal.pile.and_then(|pile| picture.piles.get(pile));
        stopped.into_iter().for_each(|from| wire(from, refusal.line, "stopped", refusal.is_now));
        barrier(lang, refusal, level(refusal.home), &mut cells);
    }
    for (index, each) in picture.piles.iter().enumerate() {
        let is_reached = picture.arrows.iter().any(|arrow| arrow.to == index);
        pile(lang, picture, each, is_reached, level(each.home), &mut cells);
    }
    html! { <div {class} style={format!("--tracks:{tracks}")} aria-hidden="true">{ for cells }</div> }
}

fn directory(directory: &Directory, cells: &mut Vec<Html>) {
    let Directory { lines, depth, .. } = directory;
    let role = match directory.role {
        Role::Source => "source",
        Role::Staging => "staging",
        Role::Target => "target",
        Role::Trash => "trash",
        Role::Other | Role::Frame => "",
    };
    let is_absent = directory.presence != Presence::Exists;
    let classes = |part| {
        [
            part,
            role,
            when(directory.is_zone, "zone"),
            when(is_absent, "absent"),
            when(directory.changes_now, "now"),
        ]
    };
    let heading = [
        code("path", &directory.name),
        remark("role", &directory.caption),
        code("bits", &directory.attributes),
        remark("shift", &directory.change),
        remark("readers", &directory.readers),
        remark("churn", &directory.churn),
    ];
    cells.push(cell(&classes("place"), lines.clone(), *depth, Html::default()));
    cells.push(cell(
        &classes("heading"),
        lines.start..lines.start + 1,
        *depth,
        heading.into_iter().collect(),
    ));
}

fn station(classes: &[&str], line: usize, whose: &'static str, [what, how]: [&'static str; 2]) -> Html {
    cell(classes, line..line + 1, 0, html! { <>{ whose }<b>{ what }</b>{ " " }{ how }</> })
}

fn barrier(lang: Lang, refusal: &Refusal, level: usize, cells: &mut Vec<Html>) {
    let (line, now) = (refusal.line, when(refusal.is_now, "now"));
    cells.push(cell(&["barrier", now], line..line + 1, level, prose(&refusal.reason)));
    let what = if refusal.is_failure { words::failed(lang) } else { words::refused(lang) };
    cells.push(station(&["station stopped", now], line, "", [what, ""]));
}

fn age_class(pile: &Pile) -> &'static str {
    if pile.age == Age::New { "new" } else { "old" }
}

fn pile(lang: Lang, picture: &Picture, pile: &Pile, is_reached: bool, level: usize, cells: &mut Vec<Html>) {
    let largest = picture.piles.iter().map(|pile| pile.bytes).max().unwrap_or_default().max(1);
    let block = |classes: [&str; 2], label: Html, bytes: u64, change: &Text| {
        let style = format!("--share:{}%", (bytes as f64 / largest as f64 * 100.0) as u32);
        let parts = [label, span("bytes", size(bytes).into()), remark("shift", change)];
        html! { <div class={classes.join(" ")} {style}>{ for parts }</div> }
    };
    let single = |file: &File| {
        let mode = if file.change.is_empty() { &file.mode } else { "" };
        let label = [code("label", &file.name), code("bits", mode)].into_iter().collect();
        block(["block", when(file.is_now, "now")], label, file.bytes, &file.change)
    };
    let blocks = if pile.files.is_empty() {
        let label = remark("label", &words::files(lang, number(pile.count)));
        block(["block stack", when(pile.is_now, "now")], label, pile.bytes, &Text::default())
    } else {
        pile.files.iter().map(single).collect()
    };
    let (way, now) = (way_class(pile.way), when(pile.is_now, "now"));
    let classes = [
        "pile",
        age_class(pile),
        way,
        now,
        if pile.has_left { "left" } else { "here" },
        when(is_reached, "reached"),
    ];
    cells.push(cell(&classes, pile.line..pile.line + 1, level, blocks));
    if pile.names_way {
        // Struck out in red, a block no longer shows its age.
        let whose = when(way == "lost", words::age(lang, pile.age));
        cells.push(station(&["station", way, now], pile.line, whose, words::way(lang, pile.way)));
    } else if pile.age == Age::Old && !pile.has_left {
        cells.push(station(&["station found"], pile.line, words::age(lang, pile.age), ["", ""]));
    }
}
