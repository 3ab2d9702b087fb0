//! The step-through. Each prediction is settled when the learner comes to the stop that decides it.

use movelab_explain::Lang;
use movelab_explain::insight::words::to_notice;
use movelab_explain::lesson::page as words;
use movelab_lesson::{Attempt, Prediction, wording};
use movelab_trace::EventId;
use yew::prelude::*;

use super::taking::{Stage, StageProps};
use super::{paragraphs, setup};
use crate::form::{Form, section_head};
use crate::insight::{cost_tiles, finding_row};
use crate::language::{prose, use_lang};
use crate::present::Present;
use crate::state::{Action, State};
use crate::stepper::Stepper;

#[component]
pub fn Watch(props: &StageProps) -> Html {
    let (lang, checked) = (use_lang(), &props.opened.checked);
    let state = use_reducer(|| props.opened.start.clone());
    let form = form_of(lang, &state);
    // Present lets the room try other values. They are no part of the lesson's own run.
    let is_as_given = state.source.text == checked.lesson.scenario_text;
    let furthest = use_mut_ref(EventId::default);
    let reached = furthest.borrow().max(if is_as_given { state.at } else { EventId::default() });
    furthest.replace(reached);
    let is_settled = |stop: &EventId| props.attempt.watched || *stop <= reached;
    let is_watched = checked.reveals.iter().all(is_settled);
    use_effect({
        let (props, dispatcher) = (props.clone(), state.dispatcher());
        move || {
            if !is_as_given && props.presenting.is_none() {
                dispatcher.dispatch(Action::Open(props.opened.checked.lesson.scenario_text.clone()));
            }
            if is_watched && !props.attempt.watched {
                props.on_attempt.emit(Attempt { watched: true, ..props.attempt });
            }
        }
    });
    use_effect_with(state.at, |_| {
        if let Ok(Some(settled)) = gloo::utils::document().query_selector(".predictions > [aria-current]") {
            settled.scroll_into_view_with_bool(false);
        }
    });
    if let Some(on_leave) = props.presenting.clone() {
        return html! { <Present {form} at={state.at} {on_leave} /> };
    }

    let asked = checked.lesson.predictions.iter().zip(&props.attempt.answers).zip(&checked.reveals);
    let predictions = asked.map(|((prediction, answer), &stop)| {
        let dispatcher = state.dispatcher();
        let label = if is_settled(&stop) { words::back_to(lang) } else { words::skip_to(lang) };
        html! {
            <li aria-current={(stop == state.at).then_some("step")}>
                <h3>{ prose(&wording::authored(lang, &prediction.question)) }</h3>
                <p class="muted">{ prose(&words::you_said(lang, option(lang, prediction, *answer))) }</p>
                <div role="status">{ is_settled(&stop).then(|| outcome(lang, prediction, *answer)) }</div>
                <button class="link" onclick={move |_| dispatcher.dispatch(Action::Seek(stop))}>{ label }</button>
            </li>
        }
    });
    html! {
        <div class="lab">
            <section class="composer watching" aria-label={words::predict(lang)}>
                { (!is_watched).then(|| html! { <p class="note">{ words::how_to_watch(lang) }</p> }) }
                <ol class="predictions">{ for predictions }</ol>
                if is_watched {
                    <button class="primary" onclick={props.on_stage.reform(|_| Stage::Challenge)}>{ words::take_challenge(lang) }</button>
                }
                <details>
                    <summary class="section-head"><h2>{ words::setup(lang) }</h2></summary>
                    { setup::view(lang, &props.opened) }
                </details>
            </section>
            { stepper(&form, state.at, is_watched) }
        </div>
    }
}

fn option(lang: Lang, prediction: &Prediction, index: usize) -> movelab_explain::Text {
    prediction.options.get(index).map(|option| wording::authored(lang, &option.text)).unwrap_or_default()
}

fn outcome(lang: Lang, prediction: &Prediction, answer: usize) -> Html {
    html! {
        <>
            if answer == prediction.answer {
                <strong class="right">{ "✓ " }{ words::right(lang) }</strong>
            } else {
                <strong class="wrong">{ prose(&words::wrong(lang, option(lang, prediction, prediction.answer))) }</strong>
            }
            { paragraphs(lang, &prediction.why) }
        </>
    }
}

pub fn form_of(lang: Lang, state: &UseReducerHandle<State>) -> Form {
    Form { lang, source: state.source.clone(), played: state.played.clone(), dispatcher: state.dispatcher() }
}

/// The Lab's stepper without what would do the challenge for the learner: "What if" and the search for fixes.
pub fn stepper(form: &Form, at: EventId, shows_meaning: bool) -> Html {
    let (lang, appraisal, dispatcher) = (form.lang, &form.played.appraisal, form.dispatcher.clone());
    let finding = |finding| finding_row(lang, &appraisal.run, finding, Html::default());
    let meaning = html! {
        if shows_meaning {
            <section class="cost">{ cost_tiles(form) }</section>
            if !appraisal.findings.is_empty() {
                <section class="notice">
                    { section_head(to_notice(lang), Html::default()) }
                    <ul class="findings">{ for appraisal.findings.iter().map(finding) }</ul>
                </section>
            }
        }
    };
    let on_seek = move |at| dispatcher.dispatch(Action::Seek(at));
    html! { <Stepper walk={form.played.walk.clone()} {at} {on_seek} what_if={Html::default()} {meaning} /> }
}
