//! The box that text is pasted into and files are dropped on.

use std::rc::Rc;

use movelab_diagnose::words::page as words;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::files::{OpenButton, read_text};
use crate::form::section_head;
use crate::language::use_lang;
use crate::notices::Notice;
use crate::widgets::link;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: Rc<str>,
    pub on_text: Callback<String>,
    /// Hears the text of a file, which is to be added.
    pub on_file: Callback<String>,
    pub on_notice: Callback<Option<Notice>>,
}

#[component]
pub fn PasteBox(props: &Props) -> Html {
    let lang = use_lang();
    // Dropping a reader would cut it short.
    let readers = use_mut_ref(Vec::new);
    let (on_file, on_notice) = (props.on_file.clone(), props.on_notice.clone());
    let ondrop = move |event: DragEvent| {
        let Some(files) = event.data_transfer().and_then(|dropped| dropped.files()) else { return };
        for file in (0..files.length()).filter_map(|index| files.get(index)) {
            // Dropped text is left to the text area.
            event.prevent_default();
            readers.borrow_mut().push(read_text(&file.into(), &on_file, &on_notice));
        }
    };
    let oninput = props
        .on_text
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let clear = html! {
        if !props.text.is_empty() {
            { link(words::clear(lang), props.on_text.reform(|_| String::new())) }
        }
    };
    html! {
        <div class="paste" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            { section_head(words::your_paste(lang), clear) }
            // A spelling service would be sent the text, and a restored form would keep it on disk.
            <textarea
                aria-label={words::your_paste(lang)} placeholder={words::placeholder(lang)} wrap="off"
                spellcheck="false" autocomplete="off" autocapitalize="off" value={AttrValue::from(props.text.clone())} {oninput}
            />
            <div class="row">
                <OpenButton label={words::add_file(lang)} accept="" on_text={props.on_file.clone()} on_notice={props.on_notice.clone()} />
            </div>
            <p class="private">{ words::private(lang) }</p>
        </div>
    }
}
