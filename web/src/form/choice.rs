//! Controls with a fixed set of values.

use movelab_scenario::edit::Edit;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::Form;

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    pub form: Form,
    pub label: AttrValue,
    pub value: AttrValue,
    /// Each value with the words for it.
    pub options: Vec<(String, String)>,
    pub edit: Callback<String, Edit>,
}

/// Options that are their own words.
pub fn plain_options(values: &[&str]) -> Vec<(String, String)> {
    values.iter().map(|value| ((*value).to_owned(), (*value).to_owned())).collect()
}

/// A drop-down list. A value that only the text could give is shown as one more option.
#[component]
pub fn Choice(props: &ChoiceProps) -> Html {
    let select = use_node_ref();
    {
        // Once the user has chosen, a `selected` attribute no longer moves the choice.
        let (select, value) = (select.clone(), props.value.clone());
        use_effect(move || {
            select.cast::<HtmlSelectElement>().iter().for_each(|select| select.set_value(&value))
        });
    }
    let onchange = {
        let (form, edit) = (props.form.clone(), props.edit.clone());
        move |event: Event| form.edit(edit.emit(event.target_unchecked_into::<HtmlSelectElement>().value()))
    };
    let mut options = props.options.clone();
    if !options.iter().any(|(value, _)| *value == props.value) {
        options.extend(plain_options(&[&props.value]));
    }
    html! {
        <select ref={select} aria-label={props.label.clone()} disabled={props.form.source.draft.is_none()} {onchange}>
            { for options.into_iter().map(|(value, words)| html! { <option {value}>{ words }</option> }) }
        </select>
    }
}

#[derive(PartialEq, Properties)]
pub struct SwitchProps {
    pub form: Form,
    pub label: AttrValue,
    pub on: bool,
    /// The edit that turns it the other way.
    pub toggle: Edit,
    /// For a grid, whose headings say what it is.
    #[prop_or_default]
    pub is_label_hidden: bool,
}

#[component]
pub fn Switch(props: &SwitchProps) -> Html {
    let onchange = {
        let (form, toggle, on) = (props.form.clone(), props.toggle.clone(), props.on);
        move |event: Event| {
            if event.target_unchecked_into::<HtmlInputElement>().checked() != on {
                form.edit(toggle.clone());
            }
        }
    };
    html! {
        <label class="switch">
            <input type="checkbox" checked={props.on} {onchange} />
            <span class={classes!(props.is_label_hidden.then_some("sr-only"))}>{ props.label.clone() }</span>
        </label>
    }
}
