//! Opening and saving a scenario's `.toml` file.

use gloo::file::callbacks::read_as_bytes;
use gloo::file::{Blob, File, ObjectUrl};
use movelab_explain::compose::header as words;
use movelab_scenario::Limit;
use wasm_bindgen::JsCast;
use web_sys::{HtmlAnchorElement, HtmlInputElement};
use yew::prelude::*;

use super::menu::title;
use crate::form::Form;
use crate::notices::Notice;

const MOST_NAME_CHARACTERS: usize = 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub on_open: Callback<String>,
    pub on_notice: Callback<Option<Notice>>,
}

#[component]
pub fn Files(props: &Props) -> Html {
    let lang = props.form.lang;
    let picker = use_node_ref();
    // Dropping either would cut short what it started.
    let (reading, download) = (use_mut_ref(|| None), use_mut_ref(|| None));
    let onchange = {
        let (on_open, on_notice) = (props.on_open.clone(), props.on_notice.clone());
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let Some(file) = input.files().and_then(|files| files.get(0)).map(File::from) else { return };
            // Lets the same file be chosen again.
            input.set_value("");
            let (name, on_open, on_notice) = (file.name(), on_open.clone(), on_notice.clone());
            if file.size() > Limit::TextBytes.most() {
                return on_notice.emit(Some(Notice::TooLarge(name)));
            }
            reading.replace(Some(read_as_bytes(&file, move |bytes| match bytes.map(String::from_utf8) {
                Ok(Ok(text)) => on_open.emit(text),
                Ok(Err(_)) => on_notice.emit(Some(Notice::NotUtf8(name))),
                Err(_) => on_notice.emit(Some(Notice::Unreadable(name))),
            })));
        }
    };
    let pick = {
        let picker = picker.clone();
        move |_| picker.cast::<HtmlInputElement>().iter().for_each(|picker| picker.click())
    };
    let save = {
        let form = props.form.clone();
        move |_| {
            let Ok(link) = gloo::utils::document().create_element("a") else { return };
            let link: HtmlAnchorElement = link.unchecked_into();
            let url = ObjectUrl::from(Blob::new_with_options(&*form.source.text, Some("application/toml")));
            link.set_href(&url);
            link.set_download(&file_name(title(form.draft(), lang)));
            link.click();
            download.replace(Some(url));
        }
    };
    html! {
        <>
            <input ref={picker} type="file" accept=".toml,.txt" hidden=true {onchange} />
            <button title={words::open_hint(lang)} onclick={pick}>{ words::open(lang) }</button>
            <button title={words::save_hint(lang)} onclick={save}>{ words::save(lang) }</button>
        </>
    }
}

fn file_name(title: &str) -> String {
    let title: String = title.chars().take(MOST_NAME_CHARACTERS).collect();
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(
        "{}.toml",
        if words.is_empty() { "scenario".to_owned() } else { words.join("-").to_ascii_lowercase() }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_after_the_words_of_the_title() {
        assert_eq!(
            ["Why so slow?", "../导出 <b>", "?"].map(file_name),
            ["why-so-slow.toml", "导出-b.toml", "scenario.toml"]
        );
    }
}
