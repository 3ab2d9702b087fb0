//! The card's "What if" buttons, each of which opens a comparison.

use std::rc::Rc;

use movelab_fixes::words::{labels as words, what_if_label};
use movelab_fixes::{Change, what_ifs};
use movelab_scenario::Event;
use movelab_trace::EventId;
use yew::prelude::*;

use super::tried::Tried;
use crate::form::Form;
use crate::language::prose;
use crate::later::{View, later};
use crate::state::Played;
use crate::widgets::joining_word;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub at: EventId,
    /// In Present, what comes after this stop is still to be guessed.
    pub hides_future: bool,
}

/// They are no part of the first load, so nothing is fetched for a stop that only opens a step.
pub fn offered_what_ifs(props: Props) -> Html {
    match props.form.played.analysis.run.trace.get(props.at) {
        Some(Event::Step(_) | Event::Statement(_)) => Html::default(),
        _ => later(View::WhatIfs(props)),
    }
}

#[component]
pub fn WhatIfs(Props { form, at, hides_future }: &Props) -> Html {
    let chosen = use_state_eq(|| None::<(Rc<Played>, Change)>);
    let changes = use_memo((form.played.clone(), *at), |(played, at)| {
        what_ifs(&played.draft, &played.analysis.run, *at)
    });
    let (lang, played) = (form.lang, &form.played);
    let offer = |change: &Change| {
        let (chosen, choice) = (chosen.setter(), (played.clone(), change.clone()));
        html! { <button aria-haspopup="dialog" onclick={move |_| chosen.set(Some(choice.clone()))}>{ prose(&what_if_label(lang, change)) }</button> }
    };
    let sheet = chosen.as_ref().filter(|(of, _)| of == played).map(|(_, change)| {
        let (chosen, told_until) = (chosen.setter(), hides_future.then_some(*at));
        html! { <Tried form={form.clone()} change={change.clone()} {told_until} on_close={move |()| chosen.set(None)} /> }
    });
    html! {
        if !changes.is_empty() {
            <div class="row what-if" role="group" aria-label={words::what_if(lang)} aria-live="off">
                { joining_word(words::what_if(lang)) }
                { for changes.iter().map(offer) }
                { sheet.unwrap_or_default() }
            </div>
        }
    }
}
