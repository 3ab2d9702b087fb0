//! Moving the keyboard's focus to what an action has just put on the page.

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::dom::find;

/// Gives a function that takes a CSS selector. Its element is focused after the next render.
#[hook]
pub fn use_focus() -> Callback<AttrValue> {
    let wanted = use_mut_ref(|| None::<AttrValue>);
    let pending = wanted.clone();
    use_effect(move || {
        let found = pending.take().and_then(|selector| find(&selector));
        if let Some(element) = found.as_ref().and_then(JsCast::dyn_ref::<HtmlElement>) {
            element.focus().ok();
            // What is there is a default to type over. A text area has the same method.
            if matches!(element.tag_name().as_str(), "INPUT" | "TEXTAREA") {
                element.unchecked_ref::<HtmlInputElement>().select();
            }
        }
    });
    Callback::from(move |selector| *wanted.borrow_mut() = Some(selector))
}
