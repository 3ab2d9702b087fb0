//! The address bar. Its fragment says which view is shown, so Back and Forward are the browser's own.

use gloo::utils::window;
use movelab_link::{LinkError, Route};
use wasm_bindgen::JsValue;

pub fn current() -> Result<Route, LinkError> {
    Route::read(&window().location().hash().unwrap_or_default())
}

pub fn go(route: &Route) {
    go_to_fragment(&route.fragment());
}

/// Only the fragment of a link is followed, so the page never leaves its own host or file.
pub fn go_to_fragment(link: &str) {
    window().location().set_hash(link.split_once('#').map_or(link, |(_, fragment)| fragment).trim()).ok();
}

/// The whole link to a route of this page.
pub fn link_to(route: &Route) -> String {
    let here = window().location().href().unwrap_or_default();
    [here.split(['#', '?']).next().unwrap_or_default(), &route.fragment()].concat()
}

/// Adds to the history a route that the page has already gone to.
pub fn note(route: &Route) {
    if let Ok(history) = window().history()
        && current().as_ref() != Ok(route)
    {
        history.push_state_with_url(&JsValue::NULL, "", Some(&route.fragment())).ok();
    }
}
