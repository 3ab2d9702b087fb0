//! Hands the keyboard's focus to a neighbour when an edit takes the focused control off the page.

use std::cell::RefCell;
use std::iter::successors;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{body, document};
use wasm_bindgen::prelude::*;
use web_sys::{Element, FocusOptions, HtmlElement, MutationObserver, MutationObserverInit};

/// Not the card or the tree: stepping replaces their controls, and the arrow keys must go on stepping.
const FORMS: &str = ":is(.composer, .tree-editor, .behind, .rights, .paste, .welcome, .notices) *";
/// Never one that a second Enter would delete with.
const BUTTONS: &str = "button:enabled:not(.remove)";
const CONTROLS: &str = "button:enabled:not(.remove), input:not([hidden]), select, textarea";

#[derive(Default)]
struct Focused {
    /// The control, then the elements around it.
    ancestors: Vec<Element>,
    /// After a click no field is chosen: it would take the arrow keys, or open a phone's keyboard.
    is_by_keyboard: bool,
}

thread_local! {
    static FOCUSED: RefCell<Focused> = RefCell::default();
}

/// Goes on for as long as the page is open.
pub fn watch(root: &Element) {
    for event in ["focusin", "click", "keydown"] {
        let options = EventListenerOptions::run_in_capture_phase();
        EventListener::new_with_options(&document(), event, options, |_| remember()).forget();
    }
    let options = MutationObserverInit::new();
    options.set_child_list(true);
    options.set_subtree(true);
    let on_change = Closure::<dyn Fn()>::new(focus_neighbour).into_js_value();
    MutationObserver::new(on_change.unchecked_ref())
        .and_then(|observer| observer.observe_with_options(root, &options))
        .ok();
}

fn remember() {
    let control = document().active_element().filter(|control| control.matches(FORMS) == Ok(true));
    FOCUSED.set(Focused {
        is_by_keyboard: control.as_ref().is_some_and(|it| it.matches(":focus-visible") == Ok(true)),
        ancestors: successors(control, |element| element.parent_element()).collect(),
    });
}

fn focus_neighbour() {
    if FOCUSED.with_borrow(|focused| focused.ancestors.first().is_none_or(|control| control.is_connected())) {
        return;
    }
    let Focused { ancestors, is_by_keyboard } = FOCUSED.take();
    let options = FocusOptions::new();
    options.set_prevent_scroll(!is_by_keyboard);
    for around in ancestors {
        if document().active_element().is_some_and(|active| active != *body()) {
            return;
        }
        if let Ok(Some(neighbour)) = around.query_selector(if is_by_keyboard { CONTROLS } else { BUTTONS }) {
            neighbour.unchecked_into::<HtmlElement>().focus_with_options(&options).ok();
        }
    }
}
