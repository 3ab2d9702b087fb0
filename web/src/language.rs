//! The page's language: the user's choice, or else the browser's.

use movelab_explain::{Lang, Span, Style, Text};
use yew::prelude::*;

use crate::storage::Shelf;

const KEY: &str = "movelab.language";

#[hook]
pub fn use_lang() -> Lang {
    use_context::<UseStateHandle<Lang>>().map(|lang| *lang).unwrap_or_default()
}

/// A sentence of the catalogue, with its code in `<code>`.
pub fn prose(text: &Text) -> Html {
    let span = |span: &Span| match span.style {
        Style::Prose => Html::from(span.text.clone()),
        Style::Code => html! { <code>{ span.text.clone() }</code> },
    };
    text.spans().iter().map(span).collect()
}

fn preferred() -> Lang {
    let tag = Shelf::Browser.read(KEY).or_else(|| gloo::utils::window().navigator().language());
    tag.and_then(|tag| Lang::from_tag(&tag)).unwrap_or_default()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub children: Html,
}

#[component]
pub fn LanguageProvider(props: &Props) -> Html {
    let lang = use_state_eq(preferred);
    use_effect_with(*lang, |lang| {
        gloo::utils::document_element().set_attribute("lang", lang.tag()).ok();
    });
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
        Shelf::Browser.write(KEY, other.tag()).ok();
        lang.set(other);
    };
    html! { <button class="quiet" lang={other.tag()} {onclick}>{ other.name() }</button> }
}
