//! One cause with its remedies, open or folded.

use movelab_diagnose::words::page as words;
use movelab_diagnose::{Cause, Certainty, Command, Remedy, Role, Words};
use movelab_findings::words::labels;
use movelab_jobs::diagnosis::DiagnosisView;
use movelab_text::Lang;
use movelab_trace::EventId;
use yew::prelude::*;

use super::{Controls, OpenAt, claim};
use crate::copyable::copyable;
use crate::language::prose;
use crate::widgets::link;

pub fn view(lang: Lang, view: &DiagnosisView, controls: &Controls, cause: &Cause, is_open: bool) -> Html {
    let in_run = cause.in_run.map(|it| {
        link(labels::go_to_step(lang), controls.open(view.scenario.clone(), OpenAt::Event(EventId(it.event))))
    });
    let example = || {
        let text = cause.example.as_deref()?;
        Some(link(words::see_example(lang), controls.open(text.into(), OpenAt::Start)))
    };
    let way_to_lab = in_run.or_else(example);
    let is_shown = cause.certainty == Certainty::Shown;
    let class = match cause.role {
        Role::Loss if is_shown => "cause loss",
        Role::Loss => "cause loss perhaps",
        Role::Cause if is_shown => "cause proven",
        Role::Cause | Role::AlsoSeen => "cause",
    };
    let title = html! {
        <><span class="standing">{ words::standing(lang, cause) }</span>{ " " }{ prose(cause.title.get(lang)) }</>
    };
    // Getting data back takes all of its steps, where a cause needs only one remedy.
    let at_once = if is_open && cause.role != Role::Loss { 1 } else { cause.remedies.len() };
    let (first, others) = cause.remedies.split_at(at_once.min(cause.remedies.len()));
    let remedy = |it: &Remedy| with_command(lang, &it.text, it.command.as_ref());
    let body = html! {
        <>
            { claim::view(lang, view, controls, &cause.claim) }
            if !first.is_empty() {
                <div class="remedies"><strong>{ words::what_to_do(lang) }</strong>{ for first.iter().map(remedy) }</div>
            }
            if !others.is_empty() {
                <details class="remedies">
                    <summary>{ prose(&words::other_remedies(lang, others.len())) }</summary>
                    { for others.iter().map(remedy) }
                </details>
            }
        </>
    };
    html! {
        if is_open {
            <div {class}><div class="row"><h3>{ title }</h3>{ way_to_lab.unwrap_or_default() }</div>{ body }</div>
        } else {
            <details {class}><summary>{ title }</summary>{ body }{ way_to_lab.unwrap_or_default() }</details>
        }
    }
}

pub fn with_command(lang: Lang, text: &Words, command: Option<&Command>) -> Html {
    html! {
        <div class="advice">
            <p>{ prose(text.get(lang)) }</p>
            { command.map(|it| copyable(words::place(lang, &it.place).plain(), it.text.clone())).unwrap_or_default() }
        </div>
    }
}
