//! The page's language: the user's choice, or else the first of the browser's that MoveLab speaks.

use movelab_text::{Lang, Span, Style, Text};
use yew::prelude::*;

use crate::storage::StorageArea;

const KEY: &str = "movelab.language";
/// In bytes. This much fits the narrowest column.
const SHORT_CODE: usize = 10;
/// A longer name, such as a setting's, may also break after a dot, a colon or an underscore.
const LONG_NAME: usize = 16;

#[hook]
pub fn use_lang() -> Lang {
    use_context::<UseStateHandle<Lang>>().map(|lang| *lang).unwrap_or_default()
}

/// A sentence of the catalogue, with its code in `<code>`.
pub fn prose(text: &Text) -> Html {
    let span = |span: &Span| match span.style {
        Style::Prose => Html::from(span.text.clone()),
        Style::Code => code(&span.text),
    };
    text.spans().iter().map(span).collect()
}

/// Code in a sentence. A line would otherwise break inside `r-x` or `-ls`. Longer code has a `<span>` for
/// each of its names, so that a narrow column can break it between them.
pub fn code(text: &str) -> Html {
    if text.len() <= SHORT_CODE {
        return html! { <code class="unbroken">{ text }</code> };
    }
    let names = |word: &str| -> Html {
        // Alone at the end of a line, a path's first slash would read as the root.
        let (mut root, rest) =
            word.strip_prefix('/').filter(|rest| !rest.is_empty()).map_or(("", word), |rest| ("/", rest));
        let name = |name: &str| html! { <span>{ [std::mem::take(&mut root), name].concat() }</span> };
        let is_long = |piece: &str| piece.len() > LONG_NAME;
        let pieces = rest.split_inclusive(['/', ',', '=']);
        pieces
            .flat_map(|piece| piece.split_inclusive(move |end| is_long(piece) && ".:_".contains(end)))
            .map(name)
            .collect()
    };
    let words = text
        .split(' ')
        .enumerate()
        .map(|(index, word)| html! { <>if index > 0 { { " " } }{ names(word) }</> });
    html! { <code>{ for words }</code> }
}

/// Tells screen readers, and the message that is shown if the module stops.
pub fn declare(lang: Lang) {
    gloo::utils::document_element().set_attribute("lang", lang.tag()).ok();
}

pub fn preferred() -> Lang {
    let of_browser = gloo::utils::window().navigator().languages();
    let mut tags =
        StorageArea::Local.read(KEY).into_iter().chain(of_browser.iter().filter_map(|tag| tag.as_string()));
    tags.find_map(|tag| Lang::from_tag(&tag)).unwrap_or_default()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub children: Html,
}

#[component]
pub fn LanguageProvider(props: &Props) -> Html {
    let lang = use_state_eq(preferred);
    use_effect_with(*lang, |lang| declare(*lang));
    html! {
        <ContextProvider<UseStateHandle<Lang>> context={lang}>
            { props.children.clone() }
        </ContextProvider<UseStateHandle<Lang>>>
    }
}

/// Offers the other language, by its own name.
#[component]
pub fn LanguageSwitch() -> Html {
    let Some(lang) = use_context::<UseStateHandle<Lang>>() else { return Html::default() };
    let other = Lang::ALL.into_iter().find(|other| *other != *lang).unwrap_or_default();
    let onclick = move |_| {
        // Without storage the choice lasts until the next reload; the page already says so of the scenario.
        StorageArea::Local.write(KEY, other.tag()).ok();
        lang.set(other);
    };
    html! { <button class="quiet language" lang={other.tag()} {onclick}>{ other.name() }</button> }
}
