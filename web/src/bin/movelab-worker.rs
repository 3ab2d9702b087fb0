//! The worker's WebAssembly module. It leaves out the page's library, as the page leaves out the searches.

use movelab_jobs::Job;
use movelab_jobs::comparison::Compare;
use movelab_jobs::diagnosis::Diagnose;
use movelab_jobs::fixes::FindFixes;
use movelab_jobs::versions::AllVersions;
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// What this throws reaches the page as the worker's error.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(name: &str, job: JsValue) -> Result<(), JsError> {
    match name {
        AllVersions::NAME => run::<AllVersions>(job),
        Compare::NAME => run::<Compare>(job),
        Diagnose::NAME => run::<Diagnose>(job),
        FindFixes::NAME => run::<FindFixes>(job),
        _ => Err(JsError::new(&format!("no job is named {name}"))),
    }
}

fn run<J: Job>(job: JsValue) -> Result<(), JsError> {
    let scope: DedicatedWorkerGlobalScope = web_sys::js_sys::global().unchecked_into();
    serde_wasm_bindgen::from_value::<J>(job)?.reply_to(&mut |reply| {
        scope.post_message(&serde_wasm_bindgen::to_value(&reply).unwrap_throw()).unwrap_throw();
    });
    Ok(())
}

fn main() {
    console_error_panic_hook::set_once();
}
