//! The story and the questions. Nothing of the run is drawn, so nothing can give an answer away.

use movelab_lesson::{Attempt, Choice, Prediction, wording};
use yew::prelude::*;

use super::taking::{Stage, StageProps};
use super::{paragraphs, setup};
use crate::glossary::explained;
use crate::language::{prose, use_lang};
use crate::lessons::words;

#[component]
pub fn Predict(props: &StageProps) -> Html {
    let (lang, lesson) = (use_lang(), &props.opened.checked.lesson);
    let is_locked = props.attempt.answers.len() == lesson.predictions.len();
    let chosen = use_mut_ref(|| match is_locked {
        true => props.attempt.answers.iter().copied().map(Some).collect(),
        false => vec![None; lesson.predictions.len()],
    });
    let redraw = use_force_update();

    let question = |(index, prediction): (usize, &Prediction)| {
        let option = |(number, option): (usize, &Choice)| {
            let checked = chosen.borrow().get(index) == Some(&Some(number));
            let (chosen, redraw) = (chosen.clone(), redraw.clone());
            let onchange = move |_| {
                chosen.borrow_mut().get_mut(index).into_iter().for_each(|slot| *slot = Some(number));
                redraw.force_update();
            };
            html! {
                <label>
                    <input type="radio" name={format!("prediction-{index}")} {checked} disabled={is_locked} {onchange} />
                    <span>{ prose(&wording::authored(lang, &option.text)) }</span>
                </label>
            }
        };
        html! {
            <fieldset>
                <legend>{ explained(&wording::authored(lang, &prediction.question)) }</legend>
                { for prediction.options.iter().enumerate().map(option) }
            </fieldset>
        }
    };
    let answers: Option<Vec<usize>> = chosen.borrow().iter().copied().collect();
    let is_complete = answers.is_some();
    let commit = {
        let props = props.clone();
        move |_| {
            if let Some(answers) = answers.clone() {
                props.on_attempt.emit(Attempt { answers, ..props.attempt.clone() });
                props.on_stage.emit(Stage::Watch);
            }
        }
    };
    html! {
        <main class="predict" tabindex="-1">
            <div class="story">{ paragraphs(lang, &lesson.story) }</div>
            { setup::view(lang, &props.opened) }
            <div class="questions">
                { for lesson.predictions.iter().enumerate().map(question) }
                <div class="row">
                    <button class="primary" disabled={!is_complete} onclick={commit}>
                        { if is_locked { words::watch(lang) } else { words::commit(lang) } }
                    </button>
                    if !is_complete { <span class="muted">{ words::answer_first(lang) }</span> }
                </div>
            </div>
        </main>
    }
}
