//! Keys that work all over the page.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::state::{Action, State};

/// Listens until it is dropped. `handle` tells whether it took the key, which the browser then leaves alone.
pub fn listen(phase: EventListenerPhase, handle: Box<dyn Fn(&KeyboardEvent) -> bool>) -> EventListener {
    let options = EventListenerOptions { phase, passive: false };
    EventListener::new_with_options(&gloo::utils::document(), "keydown", options, move |event| {
        if event.dyn_ref().is_some_and(&handle) {
            event.prevent_default();
        }
    })
}

/// Whether the event happened inside an element that matches.
pub fn is_in(event: &Event, selector: &str) -> bool {
    event.target_dyn_into::<Element>().and_then(|target| target.closest(selector).ok()?).is_some()
}

/// Alt, Ctrl or Command.
pub fn has_modifier(event: &KeyboardEvent) -> bool {
    event.alt_key() || event.ctrl_key() || event.meta_key()
}

/// Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y; Command on a Mac.
#[hook]
pub fn use_undo_keys(dispatcher: UseReducerDispatcher<State>) {
    use_effect_with((), move |()| {
        let handle = move |event: &KeyboardEvent| {
            dispatcher.dispatch(match (event.key().as_str(), event.shift_key()) {
                _ if !has_modifier(event) || event.alt_key() => return false,
                ("z" | "Z", false) => Action::Undo,
                ("z" | "Z", true) | ("y" | "Y", false) => Action::Redo,
                _ => return false,
            });
            true
        };
        let listener = listen(EventListenerPhase::Bubble, Box::new(handle));
        move || drop(listener)
    });
}
