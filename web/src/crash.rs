//! The module's side of `crash.js`, which has to work after the module has stopped.

use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use crate::storage::StorageArea;

const START_AFRESH: &str = "movelab.start-afresh";

/// Makes this the text that is offered for saving if the module stops.
pub fn offer(text: &str) {
    if let Some(area) = gloo::utils::document().get_element_by_id("crash-scenario") {
        area.unchecked_into::<HtmlTextAreaElement>().set_value(text);
    }
}

/// Whether the user chose to start without the scenario that stopped the module. It is true once.
pub fn take_start_afresh_flag() -> bool {
    let is_set = StorageArea::Session.read(START_AFRESH).is_some_and(|flag| !flag.is_empty());
    is_set && StorageArea::Session.write(START_AFRESH, "").is_ok()
}
