//! The WebAssembly module.

/// Smaller and quicker than the standard allocator, and a run makes millions of small values.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    movelab_web::start();
}
