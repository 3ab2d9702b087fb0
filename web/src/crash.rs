//! The module's side of `crash.js`, which has to work after the module has stopped.

use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use crate::storage::Shelf;

const START_AFRESH: &str = "movelab.start-afresh";

/// Makes this the text that is offered for saving if the module stops.
pub fn offer(text: &str) {
    if let Some(area) = gloo::utils::document().get_element_by_id("crash-scenario") {
        area.unchecked_into::<HtmlTextAreaElement>().set_value(text);
    }
}

/// Whether the user chose to start without the scenario that stopped the module. It is true once.
pub fn take_wish_to_start_afresh() -> bool {
    let is_wished = Shelf::Tab.read(START_AFRESH).is_some_and(|wish| !wish.is_empty());
    is_wished && Shelf::Tab.write(START_AFRESH, "").is_ok()
}
