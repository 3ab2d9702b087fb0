//! The step-through. Each prediction is settled when the learner comes to the stop that decides it.

use std::rc::Rc;

use movelab_lesson::{Attempt, CheckedLesson, Prediction, wording};
use movelab_stepping::guess::pause_for;
use movelab_text::{Lang, Text};
use movelab_trace::EventId;
use yew::prelude::*;

use super::taking::{Stage, StageProps};
use super::{failure, paragraphs, saved_place, setup, stepper};
use crate::dom::find;
use crate::form::Form;
use crate::language::{prose, use_lang};
use crate::lessons::words;
use crate::present::Present;
use crate::share::Handout;
use crate::state::Action;
use crate::widgets::{button, link};

#[component]
pub fn Watch(props: &StageProps) -> Html {
    let (lang, checked) = (use_lang(), &props.opened.checked);
    let state = use_reducer(|| {
        let mut state = props.opened.start.clone();
        saved_place::resume(&props.opened, Stage::Watch, &mut state);
        state
    });
    let form = Form::of(lang, &state);
    let highlights = use_memo((), |()| Rc::<[EventId]>::from(checked.highlights()));
    // Present lets the room try other values. They are no part of the lesson's own run.
    let is_as_given = state.source.text == checked.lesson.scenario_text;
    let furthest = use_mut_ref(EventId::default);
    let reached = furthest.borrow().max(if is_as_given { state.at } else { EventId::default() });
    furthest.replace(reached);
    let is_settled = |stop: &EventId| props.attempt.watched || *stop <= reached;
    let is_watched = checked.reveals.iter().all(is_settled);
    use_effect({
        let (props, state) = (props.clone(), state.clone());
        move || {
            if is_as_given {
                saved_place::keep(&props.opened, Stage::Watch, &state);
            } else if props.presenting.is_none() {
                // As an edit, so that the place is followed.
                state.dispatch(Action::TypeText(props.opened.checked.lesson.scenario_text.clone()));
            }
            if is_watched && !props.attempt.watched {
                props.on_attempt.emit(Attempt { watched: true, ..props.attempt });
            }
        }
    });
    use_effect_with(state.at, |_| {
        if let Some(settled) = find(".predictions > [aria-current]") {
            settled.scroll_into_view();
        }
    });
    if let Some(on_leave) = props.presenting.clone() {
        let asked = checked.lesson.predictions.iter().zip(&checked.reveals).filter(|_| is_as_given);
        let questions = Vec::from_iter(asked.map(|(prediction, stop)| {
            (pause_for(&checked.start, *stop), wording::authored(lang, &prediction.question))
        }));
        return html! { <><Present form={form.clone()} at={state.at} {on_leave} {questions} /><Handout {form} /></> };
    }

    let asked = checked.lesson.predictions.iter().zip(&props.attempt.answers).zip(&checked.reveals);
    let predictions = asked.enumerate().map(|(index, ((prediction, answer), &stop))| {
        let label = if is_settled(&stop) { words::back_to(lang) } else { words::skip_to(lang) };
        html! {
            <li aria-current={(stop == state.at).then_some("step")}>
                <h3>{ prose(&wording::authored(lang, &prediction.question)) }</h3>
                <p class="muted">{ prose(&words::you_said(lang, option(lang, prediction, *answer))) }</p>
                <div role="status">{ is_settled(&stop).then(|| outcome(lang, checked, index, prediction, *answer)) }</div>
                { link(label, form.on_seek().reform(move |_| stop)) }
            </li>
        }
    });
    html! {
        <div class={classes!("lab", (!is_watched).then_some("is-unsettled"))}>
            <section class="composer watching" aria-label={words::predict(lang)}>
                if !is_watched { <p class="note">{ words::how_to_watch(lang) }</p> }
                <ol class="predictions">{ for predictions }</ol>
                if is_watched {
                    { failure::view(lang, &checked.start).unwrap_or_default() }
                    { button("primary", words::take_challenge(lang), props.on_stage.reform(|_| Stage::Challenge)) }
                }
                <details>
                    <summary class="section-head"><h2>{ words::setup(lang) }</h2></summary>
                    { setup::view(lang, &props.opened) }
                </details>
            </section>
            { stepper::view(&form, state.at, is_watched, Some(Rc::clone(&highlights))) }
        </div>
    }
}

fn option(lang: Lang, prediction: &Prediction, index: usize) -> Text {
    prediction.options.get(index).map(|option| wording::authored(lang, &option.text)).unwrap_or_default()
}

/// The lesson's reason is left out where it explains an answer that no longer holds.
fn outcome(
    lang: Lang,
    checked: &CheckedLesson,
    index: usize,
    prediction: &Prediction,
    answer: usize,
) -> Html {
    let holding = checked.answers.get(index).map_or(&[][..], Vec::as_slice);
    let changed = wording::outdated::changed_answer(lang, checked, index);
    html! {
        <>
            if holding.contains(&answer) {
                <strong class="right">{ "✓ " }{ words::right(lang) }</strong>
            } else if let Some(right) = holding.first() {
                <strong class="wrong">{ prose(&words::wrong(lang, option(lang, prediction, *right))) }</strong>
            }
            { changed.map_or_else(|| paragraphs(lang, &prediction.why), |how| html! { <p>{ prose(&how) }</p> }) }
        </>
    }
}
