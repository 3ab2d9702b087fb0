//! One lesson: the bar with its three stages, and the attempt that they all add to.

use std::rc::Rc;

use gloo::events::EventListener;
use movelab_lesson::{Attempt, wording};
use movelab_link::Route;
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::challenge::Challenge;
use super::class::HandInButton;
use super::course::address_of;
use super::predict::Predict;
use super::watch::Watch;
use super::{Opened, presented, saved_place, saved_progress};
use crate::dom::scroll_to_top;
use crate::form::use_focus;
use crate::language::{prose, use_lang};
use crate::lessons::words;
use crate::present::words::present;
use crate::share::link_box;
use crate::sheet::Sheet;
use crate::widgets::{button, link};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Predict,
    Watch,
    Challenge,
}

impl Stage {
    /// As the browser stores it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Predict => "predict",
            Self::Watch => "watch",
            Self::Challenge => "challenge",
        }
    }
}

/// What lies over the stage.
#[derive(Clone, Copy, PartialEq)]
enum Overlay {
    Nothing,
    Present,
    Link,
}

#[derive(Clone, Copy, PartialEq)]
struct Showing {
    stage: Stage,
    overlay: Overlay,
    /// Goes up when another attempt is taken up, so that the stage starts afresh.
    attempt_key: usize,
}

impl Showing {
    /// As the current entry of the browser's history has it, if the attempt has come that far.
    fn as_in_history(self, furthest: Stage) -> Self {
        match presented::stage().filter(|stage| *stage <= furthest) {
            Some(stage) => Self { stage, overlay: Overlay::Present, ..self },
            None => Self { overlay: Overlay::Nothing, ..self },
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Rc<Opened>,
}

/// What each stage gets.
#[derive(Clone, PartialEq, Properties)]
pub struct StageProps {
    pub opened: Rc<Opened>,
    pub attempt: Attempt,
    pub on_attempt: Callback<Attempt>,
    pub on_stage: Callback<Stage>,
    /// Set while the stage is presented: it ends that.
    pub presenting: Option<Callback<()>>,
}

fn furthest(opened: &Opened, attempt: &Attempt) -> Stage {
    match attempt.answers.len() == opened.checked.lesson.predictions.len() {
        false => Stage::Predict,
        true if attempt.watched => Stage::Challenge,
        true => Stage::Watch,
    }
}

#[component]
pub fn Taking(Props { opened }: &Props) -> Html {
    let lang = use_lang();
    let focus = use_focus();
    let kept = saved_progress::progress();
    let current =
        use_mut_ref(|| kept.attempts_at(&opened.name).next().cloned().unwrap_or(Attempt::new(&opened.name)));
    let attempt = current.borrow().clone();
    let reached = furthest(opened, &attempt);
    let showing = use_state(|| {
        Showing { stage: reached, overlay: Overlay::Nothing, attempt_key: 0 }.as_in_history(reached)
    });
    let now = *showing;
    use_effect_with(now.stage, |_| scroll_to_top());
    let show = Callback::from(move |next: Showing| {
        focus.emit(focus_after(now, next).into());
        if (next.stage, next.attempt_key) != (now.stage, now.attempt_key) {
            saved_place::forget();
        }
        showing.set(next);
    });
    let follow_history = show.reform(move |()| now.as_in_history(reached));
    use_effect(move || {
        let listener =
            EventListener::new(&gloo::utils::window(), "popstate", move |_| follow_history.emit(()));
        move || drop(listener)
    });
    let redraw = use_force_update();
    let on_attempt =
        use_callback((current.clone(), opened.clone()), move |new: Attempt, (current, opened)| {
            let old = current.replace(new.clone());
            // The learner's own work stays beside the worked solution, as another attempt.
            let gives_way =
                old.scenario.is_some() && !opened.is_worked_solution(&old) && opened.is_worked_solution(&new);
            saved_progress::update(&mut |progress| match gives_way {
                true => progress.take_up(new.clone()),
                false => progress.replace(&old, new.clone()),
            });
            redraw.force_update();
        });
    let take_up = |other: &Attempt| {
        let (other, current) = (other.clone(), current.clone());
        let next = Showing { stage: furthest(opened, &other), attempt_key: now.attempt_key + 1, ..now };
        show.reform(move |_: MouseEvent| {
            saved_progress::update(&mut |progress| progress.take_up(other.clone()));
            current.replace(other.clone());
            next
        })
    };
    let overlay = |overlay| {
        show.reform(move |()| {
            presented::note((overlay == Overlay::Present).then_some(now.stage));
            Showing { overlay, ..now }
        })
    };
    let props = StageProps {
        opened: opened.clone(),
        attempt: attempt.clone(),
        on_attempt,
        on_stage: show.reform(move |stage| Showing { stage, ..now }),
        presenting: (now.overlay == Overlay::Present).then(|| overlay(Overlay::Nothing)),
    };
    let others =
        kept.attempts_at(&opened.name).filter(|other| **other != attempt && !other.answers.is_empty());
    let others: Vec<Html> = (1..)
        .zip(others)
        .map(|(number, other)| html! { <button class="link" onclick={take_up(other)}>{ prose(&words::attempt(lang, number)) }</button> })
        .collect();
    let bar = html! {
        <nav class="lesson-bar" aria-label={words::stages(lang)}>
            <a href={address_of("")}>{ words::all_lessons(lang) }</a>
            <h2>{ prose(&wording::authored(lang, &opened.checked.lesson.title)) }</h2>
            { tabs(lang, now.stage, reached, &props.on_stage) }
            <div class="row">
                { for others }
                if !attempt.answers.is_empty() {
                    { link(words::start_over(lang), take_up(&Attempt::new(&opened.name))) }
                    <HandInButton />
                }
                if opened.own_text.is_some() {
                    { button("", words::hand_out(lang), overlay(Overlay::Link).reform(|_| ())) }
                }
                if now.stage != Stage::Predict {
                    { button("start-presenting", present(lang), overlay(Overlay::Present).reform(|_| ())) }
                }
            </div>
        </nav>
    };
    let stage = match now.stage {
        Stage::Predict => html! { <Predict key={now.attempt_key} ..props /> },
        Stage::Watch => html! { <Watch key={now.attempt_key} ..props /> },
        Stage::Challenge => html! { <Challenge key={now.attempt_key} ..props /> },
    };
    let mut slips = wording::outdated::remarks(lang, &opened.checked, false);
    if now.stage == Stage::Predict {
        slips.extend(opened.checked.slips().iter().map(|slip| wording::error(lang, slip)));
    }
    let handing_out = opened.own_text.clone().filter(|_| now.overlay == Overlay::Link).map(|text| {
        html! {
            <Sheet title={words::hand_out(lang)} on_close={overlay(Overlay::Nothing)}>
                <div class="narrow"><p>{ words::link_holds_all(lang) }</p>{ link_box(lang, &Route::OwnLesson(text)) }</div>
            </Sheet>
        }
    });
    html! {
        <div class="lesson">
            if now.overlay != Overlay::Present { { bar } }
            { saved_progress::warning(lang) }
            if !slips.is_empty() && now.overlay != Overlay::Present { <p class="remark-box bad">{ prose(&Text::join(&slips, " ")) }</p> }
            { stage }
            { handing_out }
        </div>
    }
}

/// Where the keyboard goes on. The dialog of the link and Present look after their own.
fn focus_after(old: Showing, new: Showing) -> &'static str {
    match (old.overlay, new.overlay, new.stage) {
        (Overlay::Link, ..) | (_, Overlay::Link | Overlay::Present, _) => ":not(*)",
        (Overlay::Present, ..) => ".start-presenting",
        (.., Stage::Watch) => ".transport .primary",
        _ => ".lesson [tabindex='-1']",
    }
}

fn tabs(lang: Lang, shown: Stage, furthest: Stage, on_stage: &Callback<Stage>) -> Html {
    let tab = |(stage, name): (Stage, &'static str)| {
        let (current, onclick) = ((stage == shown).then_some("step"), on_stage.reform(move |_| stage));
        html! { <li><button class="quiet" aria-current={current} disabled={stage > furthest} {onclick}>{ name }</button></li> }
    };
    let stages = [
        (Stage::Predict, words::predict(lang)),
        (Stage::Watch, words::watch(lang)),
        (Stage::Challenge, words::challenge(lang)),
    ];
    html! { <ol>{ for stages.map(tab) }</ol> }
}
