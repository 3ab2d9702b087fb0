//! What a clicker does: each question is shown, and only the next press reveals its answer.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use movelab_explain::room::guess::is_question;
use movelab_explain::walk::{Detail, Walk};
use movelab_trace::EventId;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Slide {
    pub at: EventId,
    pub is_revealed: bool,
}

impl Slide {
    pub fn first(walk: &Walk) -> Self {
        Self { at: walk.opening(), is_revealed: false }
    }

    pub fn is_asking(self, walk: &Walk) -> bool {
        !self.is_revealed && is_question(walk, self.at)
    }

    pub fn next(self, walk: &Walk) -> Option<Self> {
        if self.is_asking(walk) {
            return Some(Self { is_revealed: true, ..self });
        }
        walk.after(self.at, Detail::KeyDecisions).map(|at| Self { at, is_revealed: false })
    }

    pub fn previous(self, walk: &Walk) -> Option<Self> {
        if self.is_revealed && is_question(walk, self.at) {
            return Some(Self { is_revealed: false, ..self });
        }
        walk.before(self.at, Detail::KeyDecisions).map(|at| Self { at, is_revealed: true })
    }
}

#[derive(Clone, Copy)]
pub enum Press {
    Forward,
    Back,
    Start,
    Leave,
}

/// Page Up and Down work even from inside a field, since a clicker cannot leave it.
#[hook]
pub fn use_clicker(on_press: Callback<Press>) {
    use_effect(move || {
        let on_key = move |event: &Event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
            let is_in = |selector| {
                event.target_dyn_into::<Element>().and_then(|target| target.closest(selector).ok()?).is_some()
            };
            if is_in("dialog") || event.alt_key() || event.ctrl_key() || event.meta_key() {
                return;
            }
            let press = match event.key().as_str() {
                "PageDown" => Press::Forward,
                "PageUp" => Press::Back,
                _ if is_in("input, textarea, select") => return,
                "ArrowRight" => Press::Forward,
                " " if !is_in("button") => Press::Forward,
                "ArrowLeft" => Press::Back,
                "Home" => Press::Start,
                "Escape" => Press::Leave,
                _ => return,
            };
            event.prevent_default();
            on_press.emit(press);
        };
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listener = EventListener::new_with_options(&gloo::utils::document(), "keydown", options, on_key);
        move || drop(listener)
    });
}
