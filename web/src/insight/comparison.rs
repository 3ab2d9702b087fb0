//! Two runs side by side: where they part, then their findings, cost and final trees.

use std::rc::Rc;

use movelab_findings::words::{compare as words, cost, labels};
use movelab_findings::{Appraisal, Comparison, TreeDifference};
use movelab_text::{Lang, number};
use yew::prelude::*;

use super::findings::finding_row;
use super::slices::use_slices;
use crate::language::{prose, use_lang};
use crate::stepper::card_view;
use crate::widgets::muted_span;

/// How many findings of one run, and how many differences of the trees, are drawn.
const MAX_ROWS: usize = 100;

#[derive(PartialEq, Properties)]
pub struct TrialProps {
    pub now: Rc<Appraisal>,
    /// The other scenario.
    pub text: Rc<str>,
    pub name: AttrValue,
    /// Whether the other scenario is the earlier one, and so stands on the left.
    #[prop_or_default]
    pub is_earlier: bool,
}

/// The other run once it has been made, with how the two differ.
type Outcome = Option<(Appraisal, Comparison)>;

/// Runs another scenario, after the page has drawn, and compares it with the present one.
#[component]
pub fn Trial(props: &TrialProps) -> Html {
    let lang = use_lang();
    let trial = use_slices(
        (props.now.clone(), props.text.clone(), props.is_earlier),
        |input| (input.clone(), Outcome::None),
        |((now, text, is_earlier), outcome)| {
            *outcome = Appraisal::of_text(text).map(|other| {
                let [left, right] = in_order(&**now, &other, *is_earlier);
                let comparison = Comparison::of(left, right);
                (other, comparison)
            });
            false
        },
    );
    let trial = trial.borrow();
    let Some((other, comparison)) = &trial.work.1 else {
        let message = if trial.is_finished { labels::cannot_run(lang) } else { labels::running(lang) };
        return html! { <p class="muted" role="status">{ message }</p> };
    };
    let names = in_order(labels::now(lang), &props.name, props.is_earlier);
    view(lang, names, in_order(&props.now, other, props.is_earlier), comparison)
}

fn in_order<T>(now: T, other: T, is_earlier: bool) -> [T; 2] {
    if is_earlier { [other, now] } else { [now, other] }
}

fn view(lang: Lang, names: [&str; 2], sides: [&Appraisal; 2], comparison: &Comparison) -> Html {
    let heading = |(name, side): (&str, &Appraisal)| {
        let tone = if side.run.steps.iter().all(|step| step.ok) { "good" } else { "bad" };
        html! {
            <th scope="col">
                <strong>{ name.to_owned() }</strong>{ " " }
                { muted_span(&words::versions(lang, &side.run)) }{ " " }
                <span class={classes!("tag", tone)}>{ prose(&words::outcome(lang, &side.run)) }</span>
            </th>
        }
    };
    let parting = match comparison.parting {
        None => across(words::never_part(lang).into()),
        Some(parting) => cells(sides.into_iter().zip(parting.events).map(|(side, event)| {
            match event.and_then(|event| words::card_of(lang, &side.run, event)) {
                Some(card) => card_view(&card, Html::default()),
                None => html! { <p class="muted not-asked">{ words::not_asked(lang) }</p> },
            }
        })),
    };
    let findings =
        sides.into_iter().zip(&comparison.is_own_finding).map(|(side, is_own)| findings(lang, side, is_own));
    let [left, right] = sides.map(|side| cost::row_values(lang, &side.cost));
    let figures =
        cost::row_labels(lang).into_iter().zip(left.into_iter().zip(right)).map(|(label, (left, right))| {
            let class = (left != right).then_some("differs");
            html! { <tr {class}><th scope="row">{ label }</th><td>{ left }</td><td>{ right }</td></tr> }
        });
    let hidden = comparison.trees.len().saturating_sub(MAX_ROWS);
    html! {
        <table class="comparison">
            <thead><tr><td />{ for names.into_iter().zip(sides).map(heading) }</tr></thead>
            <tbody class="parting"><tr><th scope="row">{ words::where_they_part(lang) }</th>{ parting }</tr></tbody>
            <tbody class="compared-findings"><tr><th scope="row">{ words::findings(lang) }</th>{ cells(findings) }</tr></tbody>
            <tbody class="figures">{ for figures }</tbody>
            <tbody class="trees">
                <tr><th scope="rowgroup" colspan="3">{ words::trees(lang) }</th></tr>
                if comparison.trees.is_empty() {
                    <tr><td />{ across(words::same_trees(lang).into()) }</tr>
                }
                { for comparison.trees.iter().take(MAX_ROWS).map(|difference| tree_row(lang, difference)) }
                if hidden > 0 {
                    <tr><td />{ across(prose(&words::more_differences(lang, number(hidden as u64)))) }</tr>
                }
            </tbody>
        </table>
    }
}

fn cells(contents: impl Iterator<Item = Html>) -> Html {
    contents.map(|content| html! { <td>{ content }</td> }).collect()
}

fn across(content: Html) -> Html {
    html! { <td colspan="2" class="muted">{ content }</td> }
}

/// Those that only this run has come first.
fn findings(lang: Lang, side: &Appraisal, is_own: &[bool]) -> Html {
    if side.findings.is_empty() {
        return html! { <p class="clean">{ "✓ " }{ words::none(lang) }</p> };
    }
    let those = |own: bool| side.findings.iter().zip(is_own).filter(move |(_, is_own)| **is_own == own);
    let rows = those(true).chain(those(false)).take(MAX_ROWS).map(|(finding, is_own)| {
        let mark = html! { if *is_own { <strong class="own">{ words::only_here(lang) }</strong> } };
        finding_row(lang, &side.run.scenario, finding, mark)
    });
    html! { <ul class="findings">{ for rows }</ul> }
}

fn tree_row(lang: Lang, difference: &TreeDifference) -> Html {
    let state = |state: &Option<_>| {
        html! { <td class={classes!(state.is_none().then_some("muted"))}>{ prose(&words::state(lang, state.as_ref())) }</td> }
    };
    html! { <tr><th scope="row">{ prose(&words::place(lang, difference)) }</th>{ for difference.states.iter().map(state) }</tr> }
}
