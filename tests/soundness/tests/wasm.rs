//! A scenario gives the same trace in WebAssembly as natively. `./dev test` passes the native ones in.
#![cfg(test)]
#![cfg(target_arch = "wasm32")]

#[wasm_bindgen_test::wasm_bindgen_test]
fn every_trace_is_the_native_one() {
    let native: Vec<&str> = env!("MOVELAB_NATIVE_FINGERPRINTS").split(' ').collect();
    assert_eq!(movelab_soundness::fingerprints(), native);
}
