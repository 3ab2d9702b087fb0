//! Keys that work all over the page.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::state::{Action, State};

/// Tells whether it took the key, which the browser then leaves alone.
type Handler = Rc<dyn Fn(&KeyboardEvent) -> bool>;

/// The handler is replaced while drawing, and not in an effect, which can run after the next key has come.
#[hook]
pub fn use_keys(phase: EventListenerPhase, handler: Handler) {
    let latest = use_mut_ref(|| handler.clone());
    latest.replace(handler);
    use_effect_with((), move |()| {
        let options = EventListenerOptions { phase, passive: false };
        let listener =
            EventListener::new_with_options(&gloo::utils::document(), "keydown", options, move |event| {
                let handler = latest.borrow().clone();
                if event.dyn_ref().is_some_and(&*handler) {
                    event.prevent_default();
                }
            });
        move || drop(listener)
    });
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
    let handle = move |event: &KeyboardEvent| {
        dispatcher.dispatch(match (event.key().as_str(), event.shift_key()) {
            _ if !has_modifier(event) || event.alt_key() => return false,
            ("z" | "Z", false) => Action::Undo,
            ("z" | "Z", true) | ("y" | "Y", false) => Action::Redo,
            _ => return false,
        });
        true
    };
    use_keys(EventListenerPhase::Bubble, Rc::new(handle));
}
