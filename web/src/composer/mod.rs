//! The left column, where the scenario is composed: as forms, or as its text.

mod about;
mod cluster;
mod setting_rows;
mod settings;
mod steps;
mod tables;
mod text_editor;
mod users;
mod writes;

use movelab_explain::compose::form as words;
use movelab_explain::diagnose::page::from_a_cluster;
use movelab_link::Route;
use movelab_trace::EventId;
use yew::prelude::*;

use crate::address;
use crate::form::{Form, use_focus};
pub use settings::setting_control;
pub use writes::writes_control;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub at: EventId,
    pub as_text: bool,
    pub on_as_text: Callback<bool>,
}

/// For a section that marks where the run is.
#[derive(PartialEq, Properties)]
pub struct PlacedProps {
    form: Form,
    at: EventId,
}

#[component]
pub fn Composer(props: &Props) -> Html {
    let form = &props.form;
    let focus = use_focus();
    let switch = |as_text: bool, then: &'static str| {
        let (on_as_text, focus) = (props.on_as_text.clone(), focus.clone());
        Callback::from(move |_: MouseEvent| {
            focus.emit(then.into());
            on_as_text.emit(as_text);
        })
    };
    let content = if props.as_text {
        html! { <text_editor::TextEditor form={form.clone()} on_close={switch(false, ".as-text-button")} /> }
    } else {
        html! {
            <>
                <about::Note form={form.clone()} />
                <steps::Steps form={form.clone()} at={props.at} />
                <settings::Settings form={form.clone()} at={props.at} />
                <users::Users form={form.clone()} />
                <tables::Tables form={form.clone()} />
                <cluster::Cluster form={form.clone()} />
                <about::About form={form.clone()} />
                <div class="row">
                    <button class="as-text-button" onclick={switch(true, ".text-editor button")}>
                        { words::edit_as_text(form.lang) }
                    </button>
                    <button onclick={|_| address::go(&Route::Diagnose)}>{ from_a_cluster(form.lang) }</button>
                </div>
            </>
        }
    };
    html! { <section class="composer" aria-label={words::scenario(form.lang)}>{ content }</section> }
}
