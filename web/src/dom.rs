//! Looking into the document, for the focus and the scrolling that markup cannot state.

use web_sys::Element;

pub fn find(selector: &str) -> Option<Element> {
    gloo::utils::document().query_selector(selector).ok()?
}
