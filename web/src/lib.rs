//! The MoveLab page, and the simulator's JavaScript API.

mod app;
pub mod language;
pub mod stepper;
mod storage;

use wasm_bindgen::prelude::wasm_bindgen;

/// Mounts the page in the element `#movelab`. Without one the module is only a library.
#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    let document = web_sys::window().and_then(|window| window.document());
    if let Some(root) = document.and_then(|document| document.get_element_by_id("movelab")) {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
