//! The bar above a challenge: its task, and which goals are met.

use movelab_lesson::{Allowance, GoalResult, Verdict, wording};
use movelab_text::Lang;
use yew::prelude::*;

use super::challenge::load;
use super::course::lesson_after;
use super::taking::StageProps;
use crate::form::words::undo;
use crate::form::{Form, versions};
use crate::language::prose;
use crate::lessons::words;
use crate::state::Action;
use crate::widgets::focus_keeping_button;

pub fn view(props: &StageProps, form: &Form, verdict: &Verdict, is_solved: bool, can_undo: bool) -> Html {
    let (lang, lesson) = (form.lang, &props.opened.checked.lesson);
    let breach = verdict.breaches.first().map(|breach| wording::breach(lang, breach));
    html! {
        <section class={classes!("goals", is_solved.then_some("solved"))} aria-label={words::goals(lang)} tabindex="-1">
            <div class="row">
                <h3>{ prose(&wording::authored(lang, &lesson.challenge.task)) }</h3>
                if lesson.challenge.allowed.contains(&Allowance::Versions) { { versions::hive(form) }{ versions::hadoop(form) } }
                { focus_keeping_button("link", undo(lang).into(), can_undo, form.on_action(|| Action::Undo)) }
                { focus_keeping_button("link", words::reset(lang).into(), props.attempt.scenario.is_some(), load(form, &lesson.scenario_text)) }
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

pub fn goal(lang: Lang, result: &GoalResult) -> Html {
    let (class, sign, said) = if result.is_met() {
        ("tag good", "✓ ", words::met(lang))
    } else {
        ("tag bad", "✗ ", words::unmet(lang))
    };
    html! {
        <li {class} aria-atomic="true">
            <span role="img" aria-label={said}>{ sign }</span>
            { prose(&wording::goal(lang, result)) }{ wording::shortfall(lang, result).map(|found| prose(&found)).unwrap_or_default() }
        </li>
    }
}
