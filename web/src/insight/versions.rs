//! The scenario on every version of Hive, as one table: what an upgrade will change.

use std::collections::BTreeMap;
use std::rc::Rc;

use movelab_findings::words::{compare as words, cost, labels};
use movelab_findings::{Appraisal, Comparison, FindingKind};
use movelab_fixes::on_version;
use movelab_hive::HiveVersion;
use movelab_text::{Lang, Text, number};
use yew::prelude::*;

use super::comparison::Trial;
use super::findings::kind_tag;
use super::slices::{progress, use_slices};
use crate::form::use_focus;
use crate::language::{prose, use_lang};
use crate::state::Played;
use crate::widgets::{button, muted_paragraph};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub played: Rc<Played>,
    pub on_adopt: Callback<Rc<str>>,
}

/// What the table needs of one version's run, which is then let go: it can be large.
struct Column {
    text: Rc<str>,
    is_current: bool,
    hadoop: &'static str,
    outcome: (bool, Text),
    /// How many findings there are of each kind.
    kinds: BTreeMap<FindingKind, u64>,
    figures: [String; 6],
    parting: Text,
    differences: usize,
}

/// `None` for a version that cannot run the scenario.
fn column(lang: Lang, played: &Played, version: HiveVersion) -> Option<Column> {
    let text = on_version(&played.text, version)?;
    let (now, other) = (&played.appraisal, Appraisal::of_text(&text)?);
    let comparison = Comparison::of(now, &other);
    let mut kinds = BTreeMap::new();
    other.findings.iter().for_each(|finding| *kinds.entry(finding.kind).or_default() += 1);
    Some(Column {
        text: text.into(),
        is_current: (version, other.run.scenario.hadoop) == (now.run.scenario.hive, now.run.scenario.hadoop),
        hadoop: other.run.scenario.hadoop.name(),
        outcome: (other.run.steps.iter().all(|step| step.ok), words::outcome(lang, &other.run)),
        kinds,
        figures: cost::row_values(lang, &other.cost),
        parting: words::departure(lang, [&now.run, &other.run], comparison.parting),
        differences: comparison.trees.iter().map(|difference| 1 + difference.more).sum(),
    })
}

#[component]
pub fn VersionTable(props: &Props) -> Html {
    let lang = use_lang();
    let focus = use_focus();
    let opened = use_state_eq(|| None::<(HiveVersion, Rc<str>)>);
    let table = use_slices(
        (lang, props.played.clone()),
        |input| (input.clone(), Vec::new()),
        |((lang, played), columns)| {
            let next = HiveVersion::ALL.get(columns.len());
            columns.extend(next.map(|version| (*version, column(*lang, played, *version))));
            columns.len() < HiveVersion::ALL.len()
        },
    );
    let open = |wanted: Option<(HiveVersion, Rc<str>)>, selector: &'static str| {
        let (opened, focus) = (opened.setter(), focus.clone());
        Callback::from(move |_: MouseEvent| {
            focus.emit(selector.into());
            opened.set(wanted.clone());
        })
    };
    if let Some((version, text)) = (*opened).clone() {
        let adopted = text.clone();
        return html! {
            <>
                <div class="row spaced previewed">
                    <button class="back" onclick={open(None, ".sheet-body")}>{ "← " }{ labels::back_to_versions(lang) }</button>
                    { button("primary", labels::use_this(lang), props.on_adopt.reform(move |_| adopted.clone())) }
                </div>
                <Trial now={props.played.appraisal.clone()} {text} name={format!("Hive {version}")} />
            </>
        };
    }
    let table = table.borrow();
    let columns = &table.work.1;
    let current = columns.iter().find_map(|(_, column)| column.as_ref().filter(|column| column.is_current));
    let row = |label: Html, cell: &dyn Fn(HiveVersion, &Column) -> Html| {
        let cells = columns.iter().map(|(version, column)| {
            let class = column.as_ref().filter(|column| column.is_current).map(|_| "current");
            html! { <td {class}>{ column.as_ref().map(|column| cell(*version, column)) }</td> }
        });
        html! { <tr><th scope="row">{ label }</th>{ for cells }</tr> }
    };
    let mut kinds: Vec<FindingKind> =
        columns.iter().flat_map(|(_, it)| it).flat_map(|it| it.kinds.keys().copied()).collect();
    kinds.sort();
    kinds.dedup();
    let kind_rows = kinds
        .into_iter()
        .map(|kind| row(kind_tag(lang, kind), &|_, column| presence(lang, column.kinds.get(&kind))));
    let figure_rows = cost::row_labels(lang).into_iter().enumerate().map(|(index, label)| {
        row(label.into(), &|_, column| {
            let figure = column.figures.get(index);
            let differs = current.is_some_and(|current| current.figures.get(index) != figure);
            html! { <span class={classes!(differs.then_some("differs"))}>{ figure.cloned() }</span> }
        })
    });
    let outcome = |_, Column { outcome: (ok, text), .. }: &Column| {
        html! { <span class={classes!("tag", if *ok { "good" } else { "bad" })}>{ prose(text) }</span> }
    };
    let tree = |version, column: &Column| match (column.is_current, column.differences) {
        (true, _) => Html::default(),
        (false, count) => html! {
            <>
                <p>{ if count == 0 { words::same(lang).into() } else { prose(&words::paths_differ(lang, number(count as u64))) } }</p>
                { button("", labels::side_by_side(lang), open(Some((version, column.text.clone())), ".previewed .back")) }
            </>
        },
    };
    html! {
        <>
            <table class="versions" aria-busy={(!table.is_finished).to_string()}>
                <thead><tr><td />{ for columns.iter().map(|(version, column)| heading(lang, *version, column.as_ref())) }</tr></thead>
                <tbody>{ row(words::result(lang).into(), &outcome) }{ for kind_rows }</tbody>
                <tbody class="figures">{ for figure_rows }</tbody>
                <tbody>
                    { row(words::first_difference(lang).into(), &|_, it| if it.is_current { Html::default() } else { prose(&it.parting) }) }
                    { row(words::final_tree(lang).into(), &tree) }
                </tbody>
            </table>
            if let Some(version) = HiveVersion::ALL.get(columns.len()) {
                { progress(columns.len(), HiveVersion::ALL.len(), &labels::running_on(lang, version)) }
            }
        </>
    }
}

fn heading(lang: Lang, version: HiveVersion, column: Option<&Column>) -> Html {
    let Some(column) = column else {
        return html! { <th scope="col"><strong>{ format!("Hive {version}") }</strong>{ muted_paragraph(labels::cannot_run(lang)) }</th> };
    };
    html! {
        <th scope="col" class={classes!(column.is_current.then_some("current"))}>
            <strong>{ format!("Hive {version}") }</strong>{ " " }
            <p>{ format!("Hadoop {}", column.hadoop) }</p>
            if column.is_current { { muted_paragraph(words::yours(lang)) } }
        </th>
    }
}

fn presence(lang: Lang, count: Option<&u64>) -> Html {
    match count {
        None => html! { <span class="muted">{ words::does_not_happen(lang) }</span> },
        Some(count) => {
            html! { <strong class="happens">{ "● " }{ prose(&words::happens(lang, *count)) }</strong> }
        }
    }
}
