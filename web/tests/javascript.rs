//! `simulate`, as JavaScript sees it in a browser.
#![cfg(test)]
#![cfg(target_arch = "wasm32")]

use movelab_web::examples::FIRST;
use movelab_web::simulate;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::js_sys::{Error, JSON, Reflect};

wasm_bindgen_test_configure!(run_in_browser);

/// The JSON of what the keys lead to.
fn json_at(value: &JsValue, keys: &[&str]) -> String {
    let value = keys.iter().fold(value.clone(), |value, key| Reflect::get(&value, &(*key).into()).unwrap());
    JSON::stringify(&value).unwrap().into()
}

fn thrown(scenario: JsValue) -> String {
    JsValue::from(simulate(&scenario).unwrap_err()).dyn_into::<Error>().unwrap().message().into()
}

#[wasm_bindgen_test]
fn the_outcome_is_plain_objects_and_numbers() {
    let outcome = simulate(&FIRST.into()).unwrap();
    assert_eq!(json_at(&outcome, &["steps", "0", "distcp"]), "1");
    assert_eq!(
        json_at(&outcome, &["steps", "0", "copied"]),
        r#"["/data/out/000000_0","/data/out/000001_0"]"#
    );
    assert_eq!(json_at(&outcome, &["hdfs", "/data/out/000000_0", "size"]), "41943040");
}

#[wasm_bindgen_test]
fn a_size_past_32_bits_is_exact() {
    let outcome = simulate(&"[hdfs]\n'/big' = { size = '5T' }".into()).unwrap();
    assert_eq!(json_at(&outcome, &["hdfs", "/big", "size"]), (5_u64 << 40).to_string());
}

#[wasm_bindgen_test]
fn a_refused_step_is_an_outcome() {
    let outcome = simulate(&"[[steps]]\nuser = 'bob'\nrun = 'hdfs dfs -mkdir /a'".into()).unwrap();
    assert_eq!(json_at(&outcome, &["steps", "0", "ok"]), "false");
    assert!(json_at(&outcome, &["steps", "0", "console"]).contains("Permission denied"));
}

#[wasm_bindgen_test]
fn bad_input_throws_an_error_that_says_why() {
    let message = thrown("[hdfs]\n'/a' = { size = 'lots' }".into());
    assert!(message.to_lowercase().contains("line 2") && message.contains("lots"), "{message}");
    assert!(thrown(JsValue::NULL).contains("TOML text"));
}
