//! The challenge: the Lab's forms and stepper under the goals, which are judged at every edit.

use movelab_explain::Lang;
use movelab_explain::lesson::page as words;
use movelab_lesson::{Allowance, Attempt, GoalResult, Verdict, wording};
use yew::prelude::*;

use super::course::lesson_after;
use super::paragraphs;
use super::taking::StageProps;
use super::watch::{form_of, stepper};
use crate::composer::Composer;
use crate::form::Form;
use crate::header::versions;
use crate::insight::adopt;
use crate::lab::use_undo_keys;
use crate::language::{prose, use_lang};
use crate::notices::behind;
use crate::present::Present;
use crate::state::Action;

#[component]
pub fn Challenge(props: &StageProps) -> Html {
    let (lang, checked) = (use_lang(), &props.opened.checked);
    let state = use_reducer(|| {
        let mut state = props.opened.start.clone();
        // It opens where the surprise was, so that the chart there answers each edit.
        checked.reveals.last().into_iter().for_each(|stop| state.apply(Action::Seek(*stop)));
        if let Some(text) = &props.attempt.scenario {
            state.apply(Action::TypeText(text.as_str().into()));
            state.apply(Action::SettleText);
        }
        state
    });
    use_undo_keys(state.dispatcher());
    let wants_text = use_state_eq(|| false);
    let verdict = use_memo(state.played.clone(), |played| checked.judge(played.walk.run()));
    let is_solved = verdict.passes() && state.source.error.is_none();
    let edited = Some(state.source.text.to_string()).filter(|text| **text != *checked.lesson.scenario_text);
    let saved =
        Attempt { scenario: edited, solved: props.attempt.solved || is_solved, ..props.attempt.clone() };
    use_effect({
        let props = props.clone();
        move || {
            Some(saved)
                .filter(|saved| *saved != props.attempt)
                .into_iter()
                .for_each(|it| props.on_attempt.emit(it))
        }
    });
    let form = form_of(lang, &state);
    if let Some(on_leave) = props.presenting.clone() {
        return html! { <Present {form} at={state.at} {on_leave} /> };
    }

    let as_text = *wants_text || state.source.draft.is_none();
    wants_text.set(as_text);
    let on_as_text = Callback::from(move |as_text| wants_text.set(as_text));
    html! {
        <>
            { goals(props, &form, &verdict, is_solved, state.history.can_undo()) }
            <div class={classes!("lab", as_text.then_some("as-text"), state.source.error.is_some().then_some("is-behind"))}>
                <div class="trying">
                    { help(props, &form) }
                    <Composer form={form.clone()} at={state.at} {as_text} on_as_text={on_as_text.clone()} />
                </div>
                { behind(&form, (!as_text).then(|| on_as_text.reform(|_| true))) }
                { stepper(&form, state.at, true) }
            </div>
        </>
    }
}

/// A click that replaces the scenario, as one change to undo.
fn load(form: &Form, text: &str) -> Callback<MouseEvent> {
    let (form, text) = (form.clone(), text.to_owned());
    Callback::from(move |_| adopt(&form, &text))
}

fn goals(props: &StageProps, form: &Form, verdict: &Verdict, is_solved: bool, can_undo: bool) -> Html {
    let (lang, lesson, dispatcher) = (form.lang, &props.opened.checked.lesson, form.dispatcher.clone());
    let breach = verdict.breaches.first().map(|breach| wording::breach(lang, breach));
    html! {
        <section class={classes!("goals", is_solved.then_some("solved"))} aria-label={words::goals(lang)} tabindex="-1">
            <div class="row">
                <h3>{ prose(&wording::authored(lang, &lesson.challenge.task)) }</h3>
                if lesson.challenge.allowed.contains(&Allowance::Versions) { { versions::hive(form) }{ versions::hadoop(form) } }
                <button class="link" aria-disabled={(!can_undo).to_string()} onclick={move |_| dispatcher.dispatch(Action::Undo)}>{ words::undo(lang) }</button>
                <button class="link" aria-disabled={props.attempt.scenario.is_none().to_string()} onclick={load(form, &lesson.scenario_text)}>{ words::reset(lang) }</button>
            </div>
            <ul class="row" aria-live="polite">{ for verdict.goals.iter().map(|result| goal(lang, result)) }</ul>
            <div role="status">
                if let Some(breach) = breach {
                    <p class="breach"><strong>{ words::does_not_count(lang) }</strong>{ " " }{ prose(&breach) }</p>
                } else if is_solved {
                    <p><strong>{ words::solved(lang) }</strong>{ " " }<a class="call" href={lesson_after(&props.opened.name)}>{ words::next_lesson(lang) }</a></p>
                }
            </div>
        </section>
    }
}

fn goal(lang: Lang, result: &GoalResult) -> Html {
    let (class, sign, said) = if result.is_met() {
        ("tag good", "✓ ", words::met(lang))
    } else {
        ("tag bad", "✗ ", words::unmet(lang))
    };
    html! {
        <li {class} aria-atomic="true">
            <span role="img" aria-label={said}>{ sign }</span>
            { prose(&wording::goal(lang, result)) }{ wording::shortfall(lang, result).map(|found| prose(&found)) }
        </li>
    }
}

/// Hints one at a time, and then the worked solution. One who has solved it may go straight there.
fn help(props: &StageProps, form: &Form) -> Html {
    let (lang, checked, attempt) = (form.lang, &props.opened.checked, &props.attempt);
    let (lesson, hints) = (&checked.lesson, &checked.lesson.challenge.hints);
    let shows_solution = attempt.hints > hints.len();
    let next = if attempt.solved { hints.len() + 1 } else { attempt.hints + 1 };
    let label = if next > hints.len() {
        words::show_solution(lang).into()
    } else {
        words::hint(lang, next, hints.len())
    };
    let (label, onclick) = match shows_solution {
        true => (words::apply_solution(lang).into(), load(form, &checked.solved_text)),
        false => {
            let more = Attempt { hints: next, ..attempt.clone() };
            (label, props.on_attempt.reform(move |_| more.clone()))
        }
    };
    let line = |text: movelab_explain::Text| html! { <li>{ prose(&text) }</li> };
    html! {
        <section class="help" aria-label={words::help(lang)}>
            <div aria-live="polite">
                if shows_solution {
                    <h3>{ words::solution(lang) }</h3>
                    <ol>{ for lesson.solution.changes.iter().map(|change| line(wording::change(lang, change))) }</ol>
                    { paragraphs(lang, &lesson.solution_text) }
                } else if attempt.hints == 0 {
                    <p>{ words::how_to_try(lang) }</p>
                } else {
                    { for hints.iter().take(attempt.hints).map(|hint| paragraphs(lang, hint)) }
                }
            </div>
            <button {onclick}>{ prose(&label) }</button>
            <details>
                <summary>{ words::ground_rules(lang) }</summary>
                <ul>{ for wording::ground_rules(lang, &lesson.challenge).into_iter().map(line) }</ul>
            </details>
        </section>
    }
}
