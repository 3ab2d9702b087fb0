//! A lesson's scenario, to be read and not edited: only what is known before it runs.

use std::collections::BTreeSet;

use movelab_hdfs::{Node, Path};
use movelab_scenario::Command;
use movelab_scenario::edit::TopKey;
use movelab_scenario::{Layout, Run, Scenario, Step};
use movelab_stepping::tree;
use movelab_text::{Lang, Text, number, size};
use yew::prelude::*;

use super::Opened;
use crate::language::prose;
use crate::lessons::words;
use crate::state::State;
use crate::widgets::muted_span;

/// A lesson from a listing may have thousands.
const MOST_ROWS: usize = 40;
/// In bytes. A longer one, such as an ACL, gets a line of its own.
const LONGEST_NOTE_BESIDE: usize = 48;

/// A path as it is declared, the first that it stands for, and how many those are.
type Entry<'a> = (&'a Path, Node<'a>, u64);

pub fn view(lang: Lang, opened: &Opened) -> Html {
    of(lang, &opened.start)
}

pub fn of(lang: Lang, start: &State) -> Html {
    let scenario = start.played.scenario();
    let patches = start.played.draft.values.list(TopKey::Patches);
    let users = scenario.users.iter().map(|user| format!("{} ({})", user.name, user.groups.join(", ")));
    let given = [("", &scenario.settings), ("NameNode: ", &scenario.namenode)];
    let settings = given.iter().flat_map(|(whose, all)| {
        all.iter().map(move |(name, value)| html! { <code>{ format!("{whose}{name} = {value}") }</code> })
    });
    let rest = if given.iter().all(|(_, all)| all.is_empty()) {
        words::all_defaults(lang)
    } else {
        words::defaults(lang)
    };
    html! {
        <section class="setup" aria-label={words::setup(lang)}>
            <h3>{ versions(scenario) }</h3>
            <ol>{ for scenario.steps.iter().enumerate().map(|(index, it)| step(lang, index, it)) }</ol>
            <dl>
                <dt>{ words::settings(lang) }</dt>
                <dd>{ for settings }<span class="muted">{ rest }</span></dd>
                if !patches.is_empty() { <dt>{ words::patches(lang) }</dt><dd><code>{ patches.join(", ") }</code></dd> }
                <dt>{ words::users(lang) }</dt>
                <dd>{ users.collect::<Vec<_>>().join(" · ") }</dd>
                <dt>{ words::files(lang) }</dt>
                <dd>{ files(lang, start.played.walk.run()) }</dd>
            </dl>
        </section>
    }
}

fn versions(scenario: &Scenario) -> String {
    let runs_hive = scenario
        .steps
        .iter()
        .any(|step| step.spark.is_none() && matches!(step.command, Command::Statements(_)));
    let products = [
        (runs_hive || scenario.spark.is_none()).then(|| format!("Hive {}", scenario.hive.name())),
        scenario.layout.map(|_| Layout::LABEL.to_owned()),
        scenario.spark.map(|spark| format!("Spark {}", spark.name())),
        Some(format!("Hadoop {}", scenario.hadoop.name())),
    ];
    Vec::from_iter(products.into_iter().flatten()).join(" · ")
}

fn step(lang: Lang, index: usize, step: &Step) -> Html {
    let (mut written, spark) = (Vec::new(), step.spark.as_ref());
    for output in step.writes.iter().flatten() {
        let folder =
            if output.partition.is_empty() { String::new() } else { format!("{}/ ", output.partition) };
        for alike in output.sizes.chunk_by(|one, other| one == other) {
            written.extend(alike.first().map(|bytes| folder.clone() + &amount(alike.len() as u64, *bytes)));
        }
    }
    html! {
        <li>
            <span class="muted">
                { prose(&words::step_by(lang, index + 1, &step.user)) }
                { step.through.as_ref().map(|account| prose(&words::through(lang, account))).unwrap_or_default() }
                { spark.map(|_| words::on_spark(lang)).unwrap_or_default() }
                { spark.and_then(|it| it.executors.as_ref()).map(|account| prose(&words::executors(lang, account))) }
            </span>
            <code>{ step.run.trim().to_owned() }</code>
            { spark.and_then(|it| it.dataframe.as_ref()).map(|it| html! { <code>{ it.code() }</code> }).unwrap_or_default() }
            if step.overlaps { { muted_span(&words::overlaps(lang)) } }
            if step.is_killed() { { muted_span(&words::is_killed(lang)) } }
            if !written.is_empty() { { muted_span(&words::job_writes(lang, written.join(" + "))) } }
        </li>
    }
}

fn amount(count: u64, bytes: u64) -> String {
    if count == 1 { size(bytes) } else { format!("{count} × {}", size(bytes)) }
}

/// The declared entries, and each table's directory.
fn files(lang: Lang, run: &Run) -> Html {
    let (scenario, start) = (&run.scenario, run.storage.initial());
    let mut rows: Vec<Entry<'_>> = Vec::new();
    let mut seen = BTreeSet::new();
    let declared = scenario.entries.iter().map(|entry| (&entry.path, entry.paths().next(), entry.count));
    for (path, first, count) in
        declared.chain(scenario.tables.iter().map(|it| (&it.location, Some(it.location.clone()), None)))
    {
        // Every scenario has `/tmp`, which is worth a row only if it holds something.
        let node = first
            .and_then(|first| start.get(&first))
            .filter(|it| path.path() != "/tmp" || it.child_count() > 0);
        if let Some(node) = node.filter(|node| seen.insert(node.id())) {
            let place = rows.partition_point(|(other, ..)| other.path() < path.path());
            rows.insert(place, (path, node, count.unwrap_or(1)));
        }
    }
    let single = |&(path, node, count): &Entry<'_>| row(lang, scenario, path, node, count);
    let mut shown = Vec::new();
    for alike in rows.chunk_by(are_alike) {
        match alike {
            [first, _, _, _, ..] => shown.push(folded(lang, first, alike)),
            few => shown.extend(few.iter().map(single)),
        }
    }
    let more = shown.len().saturating_sub(MOST_ROWS);
    html! {
        <>
            <ul>{ for shown.into_iter().take(MOST_ROWS) }</ul>
            if more > 0 { { muted_span(&words::more_paths(lang, number(more as u64))) } }
        </>
    }
}

/// Files of one directory with the same rights.
fn are_alike((_, one, _): &Entry<'_>, (_, other, _): &Entry<'_>) -> bool {
    let like = |node: &Node<'_>| node.file().map(|_| (node.path().parent(), node.attributes().clone()));
    like(one).is_some_and(|it| Some(it) == like(other))
}

fn folded(lang: Lang, (path, node, _): &Entry<'_>, alike: &[Entry<'_>]) -> Html {
    let count: u64 = alike.iter().map(|(.., count)| count).sum();
    let bytes = alike.iter().filter_map(|(_, node, count)| Some(node.file()?.size * count)).sum();
    let (name, rights) = name_and_rights(path, *node);
    let directory = name.rsplit_once('/').map_or("", |(directory, _)| directory);
    let mut notes = vec![words::several_files(lang, number(count), size(bytes))];
    notes.extend(tree::notes(lang, *node));
    line(format!("{directory}/*"), rights, &notes)
}

fn row(lang: Lang, scenario: &Scenario, path: &Path, node: Node<'_>, count: u64) -> Html {
    let mut notes = Vec::from_iter(node.file().map(|file| Text::from(amount(count, file.size))));
    for table in scenario.tables.iter().filter(|table| table.location.path() == path.path()) {
        notes.push(if table.external {
            words::external_table(lang, &table.name)
        } else {
            words::table(lang, &table.name)
        });
        notes.extend(table.transactional.map(|_| words::transactional(lang)));
        notes.extend(table.data_source.then(|| words::data_source(lang)));
    }
    notes.extend(tree::notes(lang, node));
    let (name, rights) = name_and_rights(path, node);
    line(name.to_owned(), rights, &notes)
}

fn name_and_rights<'a>(path: &'a Path, node: Node<'_>) -> (&'a str, String) {
    let it = node.attributes();
    match path.is_on_hdfs() {
        true => (path.path(), format!("{} {}:{}", it.mode.octal(), it.owner, it.group)),
        false => (path.as_str(), String::new()),
    }
}

fn line(name: String, rights: String, notes: &[Text]) -> Html {
    let notes = Text::join(notes, " · ");
    let class = (notes.plain().len() > LONGEST_NOTE_BESIDE).then_some("long");
    html! { <li><code>{ name }</code><code class="muted">{ rights }</code><span {class}>{ prose(&notes) }</span></li> }
}
