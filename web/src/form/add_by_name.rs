//! A section's heading, whose "+ Add" asks for the name of the new thing.

use movelab_scenario::edit::Edit;
use yew::prelude::*;

use super::{Field, Form, Kind, add_button, section_head, use_focus};
use crate::dom::find;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub title: &'static str,
    /// What a screen reader hears for the button.
    pub label: &'static str,
    pub prompt: &'static str,
    pub edit: Callback<String, Edit>,
    #[prop_or_default]
    pub list: Option<AttrValue>,
    /// Another action, before "+ Add".
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn AddByName(props: &Props) -> Html {
    let is_asking = use_state_eq(|| false);
    let focus = use_focus();
    let ask = {
        let (is_asking, focus) = (is_asking.setter(), focus.clone());
        let field = AttrValue::from(format!("input[aria-label='{}']", props.prompt));
        Callback::from(move |_| {
            focus.emit(field.clone());
            is_asking.set(true);
        })
    };
    let on_named = {
        let is_asking = is_asking.setter();
        let button = AttrValue::from(format!("button[aria-label='{}']", props.label));
        move |_| {
            // After Enter the focus would go with the field; after a click it is already elsewhere.
            if find(".new-name:focus").is_some() {
                focus.emit(button.clone());
            }
            is_asking.set(false);
        }
    };
    let actions = html! {
        <span class="row actions">{ props.children.clone() }{ add_button(props.form.lang, props.label, ask) }</span>
    };
    html! {
        <>
            { section_head(props.title, actions) }
            if *is_asking {
                <div class="row">
                    <Field
                        form={props.form.clone()} class="new-name grow" kind={Kind::Name} value=""
                        label={props.prompt} placeholder={props.prompt} list={props.list.clone()}
                        edit={props.edit.clone()} {on_named}
                    />
                </div>
            }
        </>
    }
}
