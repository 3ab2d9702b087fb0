//! Prints the native fingerprints, for `tests/wasm.rs` to compare its own with.

fn main() {
    println!("{}", movelab_soundness::fingerprints().join(" "));
}
