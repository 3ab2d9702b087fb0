//! The MoveLab page, and the simulator's JavaScript API.

mod app;
mod composer;
pub mod examples;
mod form;
mod header;
mod insight;
mod javascript;
mod language;
mod notices;
mod persistence;
mod state;
mod stepper;
mod storage;
mod tree_editor;

use wasm_bindgen::prelude::wasm_bindgen;

pub use javascript::simulate;

/// Mounts the page in the element `#movelab`. Without one the module is only a library.
#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    let document = web_sys::window().and_then(|window| window.document());
    if let Some(root) = document.and_then(|document| document.get_element_by_id("movelab"))
        && let Some(start) = persistence::restore()
    {
        yew::Renderer::<app::App>::with_root_and_props(root, app::Props { start }).render();
    }
}
