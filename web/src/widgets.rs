//! Small pieces of markup that many views draw.

use movelab_text::Text;
use yew::prelude::*;

use crate::language::prose;

pub fn button(class: &'static str, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button {class} {onclick}>{ label }</button> }
}

/// A button that looks like a link.
pub fn link(label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    button("link", label, onclick)
}

/// A button that may come to its end while it has the focus. With `disabled` it would lose that.
pub fn focus_keeping_button(
    class: &'static str,
    label: Html,
    is_possible: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! { <button {class} aria-disabled={(!is_possible).to_string()} {onclick}>{ label }</button> }
}

/// One of a row of choices, or a switch.
pub fn toggle_button(label: &'static str, is_pressed: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button aria-pressed={is_pressed.to_string()} {onclick}>{ label }</button> }
}

/// A small ×, which a pointer and a screen reader know by `name`.
pub fn cross(name: &Text, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="quiet remove" title={name.plain()} aria-label={name.plain()} {onclick}>{ "×" }</button> }
}

/// A word between controls. A screen reader passes over it, since each control has a name of its own.
pub fn joining_word(word: &'static str) -> Html {
    html! { <span class="muted" aria-hidden="true">{ word }</span> }
}

pub fn muted_paragraph(text: &'static str) -> Html {
    html! { <p class="muted">{ text }</p> }
}

pub fn muted_span(text: &Text) -> Html {
    html! { <span class="muted">{ prose(text) }</span> }
}

pub fn list_item(text: &Text) -> Html {
    html! { <li>{ prose(text) }</li> }
}

/// What a field that names this `id` as its list offers.
pub fn suggestions(id: &'static str, values: &[&str]) -> Html {
    html! { <datalist {id}>{ for values.iter().map(|value| html! { <option value={(*value).to_owned()} /> }) }</datalist> }
}
