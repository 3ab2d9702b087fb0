//! What an open row shows: its findings with their fixes and cures, its size, and the way to the Lab.

use movelab_review::{Cure, Found, Gap, GapKind, Remedy, Row, words as said};
use movelab_text::{Lang, number, size};
use yew::prelude::*;

use super::draft::set;
use super::entry::Entry;
use super::{Panel, words};
use crate::copyable::copyable;
use crate::language::prose;
use crate::make_lesson::make_lesson;
use crate::widgets::{link, muted_span};

pub fn view(panel: &Panel, row: &Row) -> Html {
    let lang = panel.lang;
    let is_upgrade = panel.draft.review().is_some_and(|it| it.review.upgrade.is_some());
    let assumed = row.assumptions.iter().map(|it| {
        html! { <p class="muted">{ prose(&movelab_text::labelled(lang, said::assumed_heading(lang), it.get(lang))) }</p> }
    });
    html! {
        <div class="detail">
            <>{ for row.findings.iter().map(|found| finding(lang, found, is_upgrade)) }</>
            { row.gap.as_ref().map(|it| gap(lang, it, row.effect.is_some())).unwrap_or_default() }
            <>{ for assumed }</>
            <div class="row spaced">{ to_the_lab(panel, row) }{ sizing(panel, row).unwrap_or_default() }</div>
        </div>
    }
}

fn to_the_lab(panel: &Panel, row: &Row) -> Html {
    match row.scenario.clone() {
        Some(scenario) => {
            let material = scenario.clone();
            html! {
                <>
                    { link(words::step_through(panel.lang), panel.on_open.reform(move |_| scenario.clone())) }
                    { make_lesson(panel.lang, move || (material.as_str().into(), None)) }
                </>
            }
        }
        None if row.effect.is_some() => muted_span(&words::no_room(panel.lang).into()),
        None => Html::default(),
    }
}

fn sizing(panel: &Panel, row: &Row) -> Option<Html> {
    let (lang, effect, target) = (panel.lang, row.effect.as_ref()?, row.target.clone()?);
    let source = said::sized_by(lang, effect.sized_by.as_ref()?);
    let given =
        panel.draft.options.sizes.iter().find(|(known, _)| *known == target).map(|(_, size)| size.clone());
    let on_text = panel.on(move |draft, size| {
        set(&mut draft.options.sizes, &target, size);
        draft.options.sizes.retain(|(_, size)| !size.is_empty());
    });
    Some(html! {
        <span class="row">
            <span aria-hidden="true">{ words::size_label(lang) }</span>
            <Entry label={words::size_label(lang)} value={given.unwrap_or_default()} placeholder={size(effect.bytes)} {on_text} />
            { muted_span(&source) }
        </span>
    })
}

/// A review names the command's option for a variable, and here it has a field.
pub fn why(lang: Lang, gap: &Gap) -> Html {
    if gap.kind == GapKind::UndefinedVariable {
        words::needs_variable(lang).into()
    } else {
        prose(gap.text.get(lang))
    }
}

/// A row with no figures already has the text in their place.
fn gap(lang: Lang, gap: &Gap, with_text: bool) -> Html {
    html! {
        <div>
            if with_text { <p>{ why(lang, gap) }</p> }
            if let Some(command) = &gap.command {
                <p>{ said::add_output(lang) }</p>
                { copyable(words::command(lang), command.clone()) }
            }
        </div>
    }
}

/// An upgrade has its remedies by cause.
fn finding(lang: Lang, found: &Found, is_upgrade: bool) -> Html {
    let is_passed_over =
        !is_upgrade && !found.was_searched && !found.is_accepted && found.kind != "expectation";
    html! {
        <div class="found">
            <strong>{ prose(found.title.get(lang)) }</strong>
            <p>{ prose(found.text.get(lang)) }</p>
            { found.quote.as_ref().map(|quote| html! { <pre lang="en">{ quote.clone() }</pre> }).unwrap_or_default() }
            { (!found.cures.is_empty()).then(|| cures(lang, &found.cures)) }
            <>{ for found.fixes.iter().map(|it| remedy(lang, it)) }</>
            if is_passed_over { <p class="muted">{ prose(&said::not_searched(lang)) }</p> }
        </div>
    }
}

fn remedy(lang: Lang, remedy: &Remedy) -> Html {
    let caution = remedy.caution.get(lang);
    html! {
        <div class="advice">
            <p>{ prose(remedy.summary.get(lang)) }</p>
            <>{ for remedy.commands.iter().map(|command| copyable(words::fix(lang), command.clone())) }</>
            if !caution.is_empty() { <p class="caution">{ prose(caution) }</p> }
        </div>
    }
}

fn cures(lang: Lang, cures: &[Cure]) -> Html {
    let headings =
        [said::files_heading, said::median, said::largest_task, said::time].map(|heading| heading(lang));
    let cure = |cure: &Cure| {
        let figures = [
            number(cure.files),
            size(cure.median),
            size(cure.largest_task),
            said::more_time(lang, cure.more_milliseconds),
        ];
        let cell = |(label, figure): (&'static str, String)| html! { <td class="unbroken" data-label={label}>{ figure }</td> };
        html! {
            <tr>
                <td>{ copyable("", cure.text.clone()) }{ muted_span(cure.note.get(lang)) }</td>
                { for headings.into_iter().zip(figures).map(cell) }
            </tr>
        }
    };
    html! {
        <table class="plate cure-table">
            <thead><tr><th>{ said::cure(lang) }</th>{ for headings.map(|heading| html! { <th>{ heading }</th> }) }</tr></thead>
            <tbody>{ for cures.iter().map(cure) }</tbody>
        </table>
    }
}
