//! A modal dialog over any view.

use gloo::timers::callback::Timeout;
use movelab_findings::words::labels as words;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use crate::language::use_lang;
use crate::widgets::button;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    /// Shown beside the title.
    #[prop_or_default]
    pub tools: Html,
    pub children: Html,
}

#[component]
pub fn Sheet(props: &Props) -> Html {
    let lang = use_lang();
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let opener =
            gloo::utils::document().active_element().and_then(|it| it.dyn_into::<HtmlElement>().ok());
        dialog.cast::<HtmlDialogElement>().and_then(|dialog| dialog.show_modal().ok());
        // The browser gives the focus back when a dialog closes, but not when it is taken off the page.
        move || drop(Timeout::new(0, move || drop(opener.map(|opener| opener.focus()))).forget())
    });
    let sheet = html! {
        <dialog class="sheet" ref={dialog} aria-label={props.title.clone()} onclose={props.on_close.reform(|_| ())}>
            <div class="sheet-head">
                <h2>{ props.title.clone() }</h2>
                { props.tools.clone() }
                { button("close", words::close(lang), props.on_close.reform(|_| ())) }
            </div>
            <div class="sheet-body" tabindex="0">{ props.children.clone() }</div>
        </dialog>
    };
    create_portal(sheet, gloo::utils::body().into())
}
