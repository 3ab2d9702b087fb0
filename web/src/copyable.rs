//! A command or a setting, with a button that copies it.

use movelab_findings::words::labels as words;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;
use yew::prelude::*;

use crate::language::use_lang;

#[derive(PartialEq, Properties)]
struct Props {
    label: AttrValue,
    text: String,
}

/// `label` says where the text is to be typed.
pub fn copyable(label: impl Into<AttrValue>, text: String) -> Html {
    html! { <Copyable label={label.into()} {text} /> }
}

#[component]
fn Copyable(props: &Props) -> Html {
    let lang = use_lang();
    let shown = use_node_ref();
    // With the text, so that "Copied" is not said of another that takes its place.
    let attempt = use_state_eq(|| None::<(String, bool)>);
    let action = match attempt.as_ref().filter(|(text, _)| *text == props.text) {
        None => words::copy(lang),
        Some((_, true)) => words::copied(lang),
        Some((_, false)) => words::selected(lang),
    };
    let onclick = {
        let (shown, text) = (shown.clone(), props.text.clone());
        move |_| attempt.set(Some((text.clone(), copy(&shown) == Some(true))))
    };
    html! {
        <div class="snippet">
            <span class="muted">{ props.label.clone() }</span>
            <pre lang="en" ref={shown}>{ props.text.clone() }</pre>
            <button class="link" aria-live="polite" {onclick}>{ action }</button>
        </div>
    }
}

/// Copies by way of the selection: a classroom's page is often on plain HTTP, which has no clipboard API.
fn copy(text: &NodeRef) -> Option<bool> {
    gloo::utils::window().get_selection().ok()??.select_all_children(&text.get()?).ok()?;
    gloo::utils::document().unchecked_into::<HtmlDocument>().exec_command("copy").ok()
}
