//! The fixes for one finding: searched while the user watches, then to copy, preview or apply.

use std::rc::Rc;

use movelab_findings::words::labels;
use movelab_findings::{Appraisal, Finding, FindingKind};
use movelab_fixes::words::labels as words;
use movelab_fixes::words::{fix_cautions, fix_summary, snippet_label};
use movelab_fixes::{Fix, FixSearch};
use movelab_text::Lang;
use yew::prelude::*;

use super::comparison::Trial;
use super::findings::{finding_row, kind_tag};
use super::slices::{progress, use_slices};
use crate::copyable::copyable;
use crate::form::use_focus;
use crate::language::{prose, use_lang};
use crate::widgets::button;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The scenario that `appraisal` is of.
    pub text: Rc<str>,
    pub appraisal: Rc<Appraisal>,
    pub finding: Finding,
    /// Hears the scenario's text with a fix made.
    pub on_apply: Callback<String>,
    /// The run has happened on a real cluster, where no fix undoes a loss.
    #[prop_or_default]
    pub has_happened: bool,
}

#[component]
pub fn FixList(props: &Props) -> Html {
    let lang = use_lang();
    let focus = use_focus();
    let previewed = use_state_eq(|| None::<usize>);
    let search = use_slices(
        (props.text.clone(), props.appraisal.clone(), props.finding.clone()),
        |(text, appraisal, finding)| FixSearch::new(text, &appraisal.run, finding),
        FixSearch::advance,
    );
    let search = search.borrow();
    let (done, all) = search.work.progress();
    // The order is only known at the end, and a list that reshuffles invites the wrong click.
    if !search.is_finished {
        return html! { <div class="narrow">{ progress(done, all, &words::trying(lang, (done + 1).min(all), all)) }</div> };
    }
    let mut fixes = search.work.fixes();
    for fix in fixes.iter_mut().filter(|_| props.has_happened) {
        fix.also_cures.retain(|kind| *kind != FindingKind::DataLost);
    }
    let show = |index: Option<usize>, selector: String| {
        let (previewed, focus) = (previewed.setter(), focus.clone());
        Callback::from(move |_: MouseEvent| {
            focus.emit(selector.clone().into());
            previewed.set(index);
        })
    };
    if let Some((index, fix)) = previewed.and_then(|index| Some((index, fixes.get(index)?))) {
        let back = show(None, format!(".fix:nth-child({}) .preview", index + 1));
        return html! {
            <>
                <div class="row spaced previewed">
                    <button class="back" onclick={back}>{ "← " }{ words::back_to_fixes(lang) }</button>
                    <strong>{ prose(&fix_summary(lang, fix)) }</strong>
                    { apply_button(lang, fix, &props.on_apply, true) }
                </div>
                <Trial now={props.appraisal.clone()} text={Rc::from(fix.scenario.as_str())} name={labels::with_change(lang)} />
            </>
        };
    }
    let item = |(index, fix): (usize, &Fix)| {
        let actions = html! {
            <>
                { button("preview", words::preview(lang), show(Some(index), ".previewed .back".into())) }
                { apply_button(lang, fix, &props.on_apply, index == 0) }
            </>
        };
        fix_item(lang, fix, actions)
    };
    let tally =
        if fixes.is_empty() { words::no_fix(lang, done) } else { words::tried(lang, done, fixes.len()) };
    html! {
        <div class="narrow">
            <p class="muted" role="status">{ prose(&tally) }</p>
            <ol class="fixes">{ for fixes.iter().enumerate().map(item) }</ol>
        </div>
    }
}

fn apply_button(lang: Lang, fix: &Fix, on_apply: &Callback<String>, is_primary: bool) -> Html {
    let text = fix.scenario.clone();
    button(
        if is_primary { "primary" } else { "" },
        words::apply(lang),
        on_apply.reform(move |_| text.clone()),
    )
}

fn fix_item(lang: Lang, fix: &Fix, actions: Html) -> Html {
    let cautions = fix_cautions(lang, fix);
    let snippets = fix.changes.iter().flat_map(|change| &change.snippets);
    html! {
        <li class="fix">
            <div class="fix-head"><h3>{ prose(&fix_summary(lang, fix)) }</h3>{ actions }</div>
            { for snippets.map(|snippet| copyable(snippet_label(lang, snippet.kind), snippet.text.clone())) }
            if !cautions.is_empty() {
                <p class="caution">{ prose(&cautions) }</p>
            }
            <div class="row effects">
                if fix.brings.is_empty() {
                    <span class="tag good">{ "✓ " }{ words::brings_nothing(lang) }</span>
                }
                if !fix.also_cures.is_empty() {
                    <span class="muted">{ words::also_cures(lang) }</span>
                    { for fix.also_cures.iter().map(|kind| html! { <s>{ kind_tag(lang, *kind) }</s> }) }
                }
            </div>
            if !fix.brings.is_empty() {
                <strong class="brings">{ words::brings(lang) }</strong>
                <ul class="findings">{ for fix.brings.iter().map(|finding| finding_row(lang, &fix.changed, finding, Html::default())) }</ul>
            }
        </li>
    }
}
