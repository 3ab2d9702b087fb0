//! The scenario on every version, or one step on each engine, as one table.

use std::rc::Rc;

use movelab_findings::FindingKind;
use movelab_findings::words::{compare as words, cost, labels};
use movelab_fixes::ComparedVersion;
use movelab_jobs::WithScenario;
use movelab_jobs::versions::{AllVersions, VersionView};
use movelab_text::{Lang, number};
use yew::prelude::*;

use super::comparison::{SideBySide, outcome_tag};
use super::list::kind_tag;
use crate::form::use_focus;
use crate::language::{prose, use_lang};
use crate::widgets::{button, muted_paragraph};
use crate::worker::use_job;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub scenario: Rc<str>,
    /// The one that changes its engine, where versions are not what is compared.
    pub step: Option<usize>,
    /// Those that the job runs it on.
    pub versions: Vec<ComparedVersion>,
    pub on_adopt: Callback<Rc<str>>,
}

#[component]
pub fn VersionTable(props: &Props) -> Html {
    let lang = use_lang();
    let focus = use_focus();
    let opened = use_state_eq(|| None::<(ComparedVersion, Rc<str>)>);
    let job = use_job(AllVersions { scenario: props.scenario.clone(), step: props.step });
    let open = |wanted: Option<(ComparedVersion, Rc<str>)>, selector: &'static str| {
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
                <SideBySide now={props.scenario.clone()} other={text} name={version.name()} />
            </>
        };
    }
    let outputs = job.outputs();
    let column = |output| Option::as_ref(output).map(|it: &WithScenario<_>| it.view.get(lang));
    let columns: Vec<Option<&VersionView>> = outputs.iter().map(column).collect();
    let current = columns.iter().flatten().find(|column| column.is_current);
    // A cell is given the number of its column.
    let row = |label: Html, cell: &dyn Fn(usize, &VersionView) -> Html| {
        let cells = columns.iter().enumerate().map(|(index, column)| {
            let class = column.filter(|column| column.is_current).map(|_| "current");
            html! { <td {class}>{ column.map(|column| cell(index, column)) }</td> }
        });
        html! { <tr><th scope="row">{ label }</th>{ for cells }</tr> }
    };
    let occurs = |kind: &FindingKind| columns.iter().flatten().any(|it| it.findings.contains(kind));
    let kind_rows = FindingKind::ALL.into_iter().filter(occurs).map(|kind| {
        row(kind_tag(lang, kind), &|_, column| {
            presence(lang, column.findings.iter().filter(|it| **it == kind).count())
        })
    });
    let figure_rows = cost::row_labels(lang).into_iter().enumerate().map(|(index, label)| {
        row(label.into(), &|_, column| {
            let figure = column.summary.figures.get(index);
            let differs = current.is_some_and(|current| current.summary.figures.get(index) != figure);
            html! { <span class={classes!(differs.then_some("differs"))}>{ figure.cloned() }</span> }
        })
    });
    let doing = props.versions.get(columns.len()).map(|version| labels::running_on(lang, version.name()));
    let waiting = job.unfinished(lang, &doing.unwrap_or_default());
    let side_by_side = |index: usize| {
        let wanted = (*props.versions.get(index)?, outputs.get(index)?.as_ref()?.scenario.clone());
        Some(button("", labels::side_by_side(lang), open(Some(wanted), ".previewed .back")))
    };
    let tree = |index, column: &VersionView| match (column.is_current, column.differences) {
        (true, _) => Html::default(),
        (false, count) => html! {
            <>
                <p>{ if count == 0 { words::same(lang).into() } else { prose(&words::paths_differ(lang, number(count as u64))) } }</p>
                { side_by_side(index).unwrap_or_default() }
            </>
        },
    };
    let result = |_, column: &VersionView| {
        let remark = column.unchecked.as_ref().map(|it| html! { <p class="unchecked">{ prose(it) }</p> });
        html! { <>{ outcome_tag(&column.summary) }{ remark.unwrap_or_default() }</> }
    };
    html! {
        <>
            <table class="versions" aria-busy={job.is_busy().to_string()}>
                <thead><tr><td />{ for props.versions.iter().zip(&columns).map(|(version, column)| heading(lang, *version, *column)) }</tr></thead>
                <tbody>{ row(words::result(lang).into(), &result) }{ for kind_rows }</tbody>
                <tbody class="figures">{ for figure_rows }</tbody>
                <tbody>
                    { row(words::first_difference(lang).into(), &|_, it| if it.is_current { Html::default() } else { prose(&it.divergence) }) }
                    { row(words::final_tree(lang).into(), &tree) }
                </tbody>
            </table>
            <div class="under-versions" hidden={waiting.is_none()}>{ waiting }</div>
        </>
    }
}

fn heading(lang: Lang, version: ComparedVersion, column: Option<&VersionView>) -> Html {
    let Some(column) = column else {
        return html! { <th scope="col"><strong>{ version.name() }</strong>{ muted_paragraph(labels::cannot_run(lang)) }</th> };
    };
    html! {
        <th scope="col" class={classes!(column.is_current.then_some("current"))}>
            <strong>{ version.name() }</strong>{ " " }
            <p>{ format!("Hadoop {}", column.hadoop) }</p>
            if column.is_current { { muted_paragraph(words::yours(lang)) } }
        </th>
    }
}

fn presence(lang: Lang, count: usize) -> Html {
    match count {
        0 => html! { <span class="muted">{ words::does_not_happen(lang) }</span> },
        _ => {
            html! { <strong class="happens">{ "● " }{ prose(&words::happens(lang, count)) }</strong> }
        }
    }
}
