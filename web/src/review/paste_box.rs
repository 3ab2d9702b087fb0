//! The box for text that is no file yet. A paste becomes one at once, and never reaches the box or the module.

use wasm_bindgen::JsCast;
use web_sys::js_sys::JsString;
use yew::prelude::*;

use super::entry::text_of;
use super::words;
use crate::files::PasteEvent;
use crate::language::use_lang;
use crate::widgets::button;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_text: Callback<JsString>,
}

#[component]
pub fn PasteBox(Props { on_text }: &Props) -> Html {
    let lang = use_lang();
    let typed = use_state_eq(String::new);
    let onpaste = {
        let (on_text, is_blank) = (on_text.clone(), typed.trim().is_empty());
        move |event: Event| {
            if let Some(text) =
                event.unchecked_ref::<PasteEvent>().text().filter(|it| is_blank && it.length() > 0)
            {
                event.prevent_default();
                on_text.emit(text);
            }
        }
    };
    let on_add = on_text.reform({
        let typed = typed.clone();
        move |_| {
            let text = typed.as_str().into();
            typed.set(String::new());
            text
        }
    });
    let set_typed = typed.setter();
    // A spelling service would be sent the text, and a restored form would keep it on disk.
    html! {
        <>
            <textarea
                class="mono paste-box" rows="1" aria-label={words::paste_label(lang)} placeholder={words::paste_here(lang)}
                wrap="off" spellcheck="false" autocomplete="off" autocapitalize="off"
                value={(*typed).clone()} oninput={move |event: InputEvent| set_typed.set(text_of(&event))} {onpaste}
            />
            if !typed.trim().is_empty() { { button("primary", words::add_text(lang), on_add) } }
        </>
    }
}
