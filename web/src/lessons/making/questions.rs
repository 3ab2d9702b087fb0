//! The second part: stepping through the run, and taking the questions that a stop offers.

use movelab_authoring::{TextPlace, questions};
use movelab_lesson::{Choice, Lesson, Prediction, wording};
use movelab_scenario::Budget;
use movelab_stepping::walkthrough::Detail;
use movelab_trace::EventId;
use yew::prelude::*;

use super::editor::{Editor, PartProps, Start, remove};
use super::words;
use crate::form::words::remove as remove_label;
use crate::form::{Form, section_head, use_focus};
use crate::language::prose;
use crate::lessons::stepper;
use crate::make_lesson::offered;
use crate::state::{Action, State};
use crate::widgets::{cross, link, muted_paragraph};

#[component]
pub fn Questions(PartProps { editor }: &PartProps) -> Html {
    let start = use_memo(editor.draft.lesson.scenario_text.clone(), |text| {
        let mut state = State::new(text.clone(), Budget::Usual)?;
        let walk = state.played.walk.clone();
        let in_the_lab =
            offered(&editor.name).and_then(|it| it.position).map(|position| walk.find(&position));
        let worth_asking = in_the_lab.filter(|at| !questions::at(&walk, *at, &[editor.lang]).is_empty());
        worth_asking
            .or(questions::good_stops(&walk).first().copied())
            .into_iter()
            .for_each(|at| state.apply(Action::Seek(at)));
        Some(Start(state.into()))
    });
    html! { if let Some(start) = Option::clone(&start) { <Asking editor={editor.clone()} {start} /> } }
}

#[derive(PartialEq, Properties)]
struct Props {
    editor: Editor,
    start: Start,
}

#[component]
fn Asking(Props { editor, start }: &Props) -> Html {
    let (lang, lesson) = (editor.lang, &editor.draft.lesson);
    let state = use_reducer(|| State::clone(&start.0));
    let (form, walk) = (Form::of(lang, &state), &state.played.walk);
    let focus = use_focus();
    let good_stops = use_memo(walk.clone(), |walk| questions::good_stops(walk));
    let offers =
        use_memo((walk.clone(), state.at, editor.draft.languages.clone()), |(walk, at, languages)| {
            questions::at(walk, *at, languages)
        });

    let stop = |&at: &EventId| {
        let title = walk.card(lang, at, Detail::KeyDecisions).unwrap_or_default().title;
        let (current, onclick) = ((at == state.at).then_some("step"), form.on_seek().reform(move |_| at));
        html! { <li><button class="quiet" aria-current={current} {onclick}>{ prose(&title) }</button></li> }
    };
    let is_full = lesson.predictions.len() >= Lesson::MOST_PREDICTIONS;
    let is_new = |offer: &&Prediction| lesson.predictions.iter().all(|asked| !is_same(asked, offer));
    let offer = |offer: &Prediction| {
        let (taken, focus, number) = (offer.clone(), focus.clone(), lesson.predictions.len() + 1);
        let onclick = editor.on(move |draft| {
            focus.emit(format!(".quiz > li:nth-child({number}) textarea").into());
            draft.add_question(taken.clone());
        });
        let option = |(index, option): (usize, &Choice)| {
            let text = prose(&wording::authored(lang, &option.text));
            html! { <li class={(index == offer.answer).then_some("true")}>{ mark(editor, index == offer.answer) }{ text }</li> }
        };
        html! {
            <li class="box">
                <strong>{ prose(&wording::authored(lang, &offer.question)) }</strong>
                <ul>{ for offer.options.iter().enumerate().map(option) }</ul>
                <div class="row"><button disabled={is_full} {onclick}>{ words::ask_this(lang) }</button></div>
            </li>
        }
    };
    let reveals = editor.proof.checked.as_ref().map_or(&[][..], |checked| &checked.reveals);
    let asked = |(index, prediction)| question(editor, &form, index, prediction, reveals.get(index).copied());
    html! {
        <div class="lab">
            <section class="composer quizzing" aria-label={words::questions(lang)}>
                { section_head(words::good_stops(lang), Html::default()) }
                { muted_paragraph(words::how_to_ask(lang)) }
                <ul class="good-stops">{ for good_stops.iter().map(stop) }</ul>
                { section_head(words::at_this_stop(lang), Html::default()) }
                <p class="muted" hidden={offers.iter().any(|it| is_new(&it))}>{ words::nothing_to_ask(lang) }</p>
                <ul class="offers">{ for offers.iter().filter(is_new).map(offer) }</ul>
                <div hidden={lesson.predictions.is_empty()}>{ section_head(words::your_questions(lang), Html::default()) }</div>
                <ol class="quiz">{ for lesson.predictions.iter().enumerate().map(asked) }</ol>
            </section>
            { stepper::view(&form, state.at, true, None) }
        </div>
    }
}

/// By its answer, since its words may have been changed.
fn is_same(one: &Prediction, other: &Prediction) -> bool {
    let truth = |it: &Prediction| it.options.get(it.answer).map(|option| option.when.clone());
    truth(one) == truth(other)
}

fn mark(editor: &Editor, is_true: bool) -> Html {
    let (sign, said) = if is_true {
        ("✓", words::true_answer(editor.lang))
    } else {
        ("✗", words::wrong_answer(editor.lang))
    };
    html! { <span class="truth" role="img" aria-label={said}>{ sign }</span> }
}

fn question(
    editor: &Editor,
    form: &Form,
    index: usize,
    prediction: &Prediction,
    stop: Option<EventId>,
) -> Html {
    let lang = editor.lang;
    let name = words::question(lang, index + 1);
    let option = |option: usize| {
        let (is_true, name) = (option == prediction.answer, words::option(lang, option + 1));
        html! {
            <li class={is_true.then_some("true")}>
                { mark(editor, is_true) }
                { editor.bare_field(TextPlace::Choice(index, option), &name) }
                if !is_true && prediction.options.len() > 2 {
                    { cross(&remove_label(lang, &name), editor.on(move |draft| draft.remove_option(index, option))) }
                }
            </li>
        }
    };
    let earlier = editor.on(move |draft| {
        draft.lesson.predictions.get_mut(index.saturating_sub(1)..=index).unwrap_or_default().reverse()
    });
    html! {
        <li class="box">
            <div role="group" aria-label={name.plain()}>
                <div class="row spaced">
                    <strong>{ prose(&name) }</strong>
                    { stop.map(|stop| link(words::its_stop(lang), form.on_seek().reform(move |_| stop))).unwrap_or_default() }
                    { (index > 0).then(|| link(words::ask_earlier(lang), earlier)) }
                    { cross(&remove_label(lang, &name), editor.on(move |draft| remove(&mut draft.lesson.predictions, index))) }
                </div>
                { editor.bare_field(TextPlace::Question(index), &words::the_question(lang).into()) }
                <ul>{ for (0..prediction.options.len()).map(option) }</ul>
                <div hidden={prediction.options.len() >= Lesson::MOST_OPTIONS}>{ link(words::add_option(lang), editor.on(move |draft| draft.add_option(index))) }</div>
                { editor.field(TextPlace::Why(index), words::why(lang)) }
            </div>
        </li>
    }
}
