//! The Lab: the scenario on the left, and its run beside it.

use gloo::events::{EventListener, EventListenerOptions};
use movelab_trace::EventId;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::composer::Composer;
use crate::form::{Form, use_focus};
use crate::insight::{CostTiles, Findings, WhatIfs};
use crate::notices::behind;
use crate::state::{Action, State};
use crate::stepper::Stepper;
use crate::tree_editor::TreeEditor;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub at: EventId,
}

#[component]
pub fn Lab(Props { form, at }: &Props) -> Html {
    let wants_text = use_state_eq(|| false);
    let edits_tree = use_state_eq(|| false);
    let focus = use_focus();
    use_undo_keys(form.dispatcher.clone());

    // Forms cannot show what is not TOML. Once the text is open it stays so while it is mended.
    let as_text = *wants_text || form.source.draft.is_none();
    wants_text.set(as_text);
    let on_as_text = use_callback(wants_text.setter(), |as_text, wants_text| wants_text.set(as_text));
    let on_seek =
        use_callback(form.dispatcher.clone(), |at, dispatcher| dispatcher.dispatch(Action::Seek(at)));
    let on_edit_tree = use_callback(edits_tree.setter(), move |is_editing, edits_tree| {
        focus.emit(".inspector .section-head button".into());
        edits_tree.set(is_editing);
    });
    let tree_editor = edits_tree
        .then(|| html! { <TreeEditor form={form.clone()} on_close={on_edit_tree.reform(|_| false)} /> });
    let what_if = html! { <WhatIfs form={form.clone()} at={*at} /> };
    let meaning = html! { <><CostTiles form={form.clone()} /><Findings form={form.clone()} /></> };
    html! {
        <div class={classes!("lab", as_text.then_some("as-text"), form.source.error.is_some().then_some("is-behind"))}>
            <Composer form={form.clone()} at={*at} {as_text} on_as_text={on_as_text.clone()} />
            { behind(form, (!as_text).then(|| on_as_text.reform(|_| true))) }
            <Stepper walk={form.played.walk.clone()} at={*at} {on_seek} on_edit_tree={on_edit_tree.reform(|()| true)} {tree_editor} {what_if} {meaning} />
        </div>
    }
}

/// Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y; Command on a Mac.
#[hook]
pub fn use_undo_keys(dispatcher: UseReducerDispatcher<State>) {
    use_effect_with((), move |()| {
        let on_key = move |event: &Event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
            if !(event.ctrl_key() || event.meta_key()) || event.alt_key() {
                return;
            }
            dispatcher.dispatch(match (event.key().as_str(), event.shift_key()) {
                ("z" | "Z", false) => Action::Undo,
                ("z" | "Z", true) | ("y" | "Y", false) => Action::Redo,
                _ => return,
            });
            event.prevent_default();
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&gloo::utils::document(), "keydown", options, on_key);
        move || drop(listener)
    });
}
