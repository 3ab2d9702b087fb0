//! Keeps the user's work over a reload.

use gloo::events::{EventListener, EventListenerOptions};
use movelab_scenario::Budget;
use movelab_trace::EventId;
use yew::prelude::*;

use crate::state::{Action, State};
use crate::storage::{Refused, Shelf};
use crate::{crash, earlier_work, examples};

const TEXT: &str = "movelab.text";
/// Empty unless the text has an error, or is over budget.
const LAST_GOOD_TEXT: &str = "movelab.last-good-text";
const PLACE: &str = "movelab.place";
/// Empty unless a run is pinned.
const PINNED: &str = "movelab.pinned";

/// This tab's work, or else that of the last visit, or else the first example.
pub fn restore() -> Option<State> {
    let saved = |shelf: Shelf| {
        let text = shelf.read(TEXT)?;
        crash::offer(&text);
        let fallbacks =
            shelf.read(LAST_GOOD_TEXT).map(Into::into).into_iter().chain([examples::FIRST.into()]);
        let mut state = State::restore(text.into(), fallbacks)?;
        let place = shelf.read(PLACE).and_then(|place| place.parse().ok()).map(EventId);
        if let Some(place) = place.filter(|place| *place < state.played.walk.run().trace.end()) {
            state.apply(Action::Seek(place));
        }
        Some(state)
    };
    let mut state = if crash::take_wish_to_start_afresh() {
        // If there is no room for it, the user has just been offered it as a file.
        Shelf::Tab.read(TEXT).and_then(|text| earlier_work::set_aside(&text).ok());
        None
    } else {
        saved(Shelf::Tab).or_else(|| saved(Shelf::Browser))
    }
    .or_else(|| State::new(examples::FIRST.into(), Budget::Usual))?;
    crash::offer(&state.source.text);
    state.pinned = Shelf::Tab.read(PINNED).filter(|text| !text.is_empty()).map(Into::into);
    Some(state)
}

fn save(text: &str, last_good: &str) -> Result<(), Refused> {
    let ours = Shelf::Tab.read(TEXT);
    let another_tabs = Shelf::Browser.read(TEXT).filter(|kept| kept != text && Some(kept) != ours.as_ref());
    let write = |shelf: Shelf| {
        shelf.write(TEXT, text)?;
        shelf.write(LAST_GOOD_TEXT, if last_good == text { "" } else { last_good })
    };
    write(Shelf::Tab)?;
    if let Some(theirs) = another_tabs {
        earlier_work::set_aside_for_other_tab(&theirs, ours.as_deref())?;
    }
    write(Shelf::Browser)
}

/// Saves every change, and tells whether the browser refused the latest.
#[hook]
pub fn use_saving(state: &State) -> bool {
    let is_refused = use_state_eq(|| false);
    let report = is_refused.setter();
    use_effect_with((state.source.text.clone(), state.fallback_text.clone()), move |(text, last_good)| {
        report.set(save(text, last_good).is_err());
    });
    use_effect_with(state.at, |at| {
        // A place is no work: losing it needs no warning.
        Shelf::Tab.write(PLACE, &at.0.to_string()).ok();
    });
    use_effect_with(state.pinned.clone(), |pinned| {
        // Without storage the pin lasts until the next reload; the page already says so of the scenario.
        Shelf::Tab.write(PINNED, pinned.as_deref().unwrap_or_default()).ok();
    });
    use_effect_with(*is_refused && !examples::is_example(&state.source.text), |is_at_risk| {
        let (window, options) = (gloo::utils::window(), EventListenerOptions::enable_prevent_default());
        let ask_before_leaving = is_at_risk.then(|| {
            EventListener::new_with_options(&window, "beforeunload", options, Event::prevent_default)
        });
        move || drop(ask_before_leaving)
    });
    *is_refused
}
