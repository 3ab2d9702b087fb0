//! The scenario's title, and its note on what to watch.

use movelab_scenario::edit::{Edit, TopKey};
use yew::prelude::*;

use crate::form::{Field, Form, Kind, filled, labelled, place, translated, words};

pub fn note(form: &Form) -> Html {
    let note = form.draft().get(translated(form.draft(), form.lang, TopKey::Note, TopKey::NoteZh));
    note.map(|note| html! { <p class="note">{ note.to_owned() }</p> }).unwrap_or_default()
}

pub fn view(form: &Form) -> Html {
    let field = |label: &'static str, plain, chinese| {
        let key = translated(form.draft(), form.lang, plain, chinese);
        // An emptied translation stays, or the next keystroke would land in the other language.
        let edit =
            move |text: String| Edit::SetTop(key, filled(&text).or((key == chinese).then(String::new)));
        let value = form.draft().get(key).unwrap_or_default().to_owned();
        labelled(
            label,
            html! { <Field form={form.clone()} {label} {value} {edit} kind={Kind::Lines} place={place(&[key.name()])} /> },
        )
    };
    html! {
        <details class="stacked">
            <summary class="section-head"><h2>{ words::about(form.lang) }</h2></summary>
            { field(words::title(form.lang), TopKey::Title, TopKey::TitleZh) }
            { field(words::note(form.lang), TopKey::Note, TopKey::NoteZh) }
        </details>
    }
}
