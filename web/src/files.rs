//! Text files from and to the user's disk.

use gloo::file::callbacks::{FileReader, read_as_text};
use gloo::file::{Blob, File, ObjectUrl};
use gloo::timers::callback::Timeout;
use movelab_scenario::Limit;
use wasm_bindgen::JsCast;
use web_sys::{HtmlAnchorElement, HtmlInputElement};
use yew::prelude::*;

use crate::notices::Notice;

const MOST_NAME_CHARACTERS: usize = 60;
/// Time enough for the browser to ask where to save.
const DOWNLOAD_MILLISECONDS: u32 = 600_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    #[prop_or(".toml,.txt".into())]
    pub accept: AttrValue,
    pub on_text: Callback<String>,
    pub on_notice: Callback<Option<Notice>>,
}

#[component]
pub fn OpenButton(props: &Props) -> Html {
    let picker = use_node_ref();
    // Dropping the reader would cut it short.
    let reading = use_mut_ref(|| None);
    let (on_text, on_notice) = (props.on_text.clone(), props.on_notice.clone());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let Some(file) = input.files().and_then(|files| files.get(0)).map(File::from) else { return };
        // Lets the same file be chosen again.
        input.set_value("");
        reading.replace(read_text(&file, &on_text, &on_notice));
    };
    let pick = {
        let picker = picker.clone();
        move |_| picker.cast::<HtmlInputElement>().iter().for_each(|picker| picker.click())
    };
    html! {
        <>
            <input ref={picker} type="file" accept={props.accept.clone()} hidden=true {onchange} />
            <button title={props.hint.clone()} onclick={pick}>{ props.label.clone() }</button>
        </>
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The reader must be kept until it has answered.
pub fn read_text(
    file: &File,
    on_text: &Callback<String>,
    on_notice: &Callback<Option<Notice>>,
) -> Option<FileReader> {
    let (name, on_text, on_notice) = (file.name(), on_text.clone(), on_notice.clone());
    if file.size() > Limit::TextBytes.most() {
        on_notice.emit(Some(Notice::TooLarge(name)));
        return None;
    }
    let bytes = file.size();
    Some(read_as_text(file, move |text| match text {
        Ok(text) if is_damaged(&text, bytes) => on_notice.emit(Some(Notice::NotText(name))),
        Ok(text) => on_text.emit(text),
        Err(_) => on_notice.emit(Some(Notice::Unreadable(name))),
    }))
}

/// The browser puts U+FFFD for bytes that it cannot decode. One that the file itself holds keeps its length.
fn is_damaged(text: &str, bytes: u64) -> bool {
    const BYTE_ORDER_MARK: u64 = 3;
    text.contains(char::REPLACEMENT_CHARACTER)
        && !matches!(bytes.checked_sub(text.len() as u64), Some(0 | BYTE_ORDER_MARK))
}

pub fn download(name: &str, text: &str) {
    let Ok(link) = gloo::utils::document().create_element("a") else { return };
    let link: HtmlAnchorElement = link.unchecked_into();
    let url = ObjectUrl::from(Blob::new_with_options(text, Some("application/toml")));
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(DOWNLOAD_MILLISECONDS, move || drop(url)).forget();
}

pub fn file_name(title: &str) -> String {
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
