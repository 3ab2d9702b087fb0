//! The root components: the state, and the regions of the Lab around it.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::composer::Composer;
use crate::form::{Form, use_focus};
use crate::header::Header;
use crate::insight::{CostTiles, Findings, WhatIfs};
use crate::language::{LanguageProvider, use_lang};
use crate::notices::{behind, notices};
use crate::persistence::use_saving;
use crate::state::{Action, State};
use crate::stepper::Stepper;
use crate::tree_editor::TreeEditor;

#[derive(Properties)]
pub struct Props {
    pub start: State,
}

/// The state to start from is read once.
impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[component]
pub fn App(props: &Props) -> Html {
    html! { <LanguageProvider><Lab start={props.start.clone()} /></LanguageProvider> }
}

#[component]
fn Lab(props: &Props) -> Html {
    let lang = use_lang();
    let state = use_reducer(|| props.start.clone());
    let is_unsaved = use_saving(&state);
    let notice = use_state_eq(|| None);
    let wants_text = use_state_eq(|| false);
    let edits_tree = use_state_eq(|| false);
    let focus = use_focus();
    use_undo_keys(state.dispatcher());

    let form = Form {
        lang,
        source: state.source.clone(),
        played: state.played.clone(),
        dispatcher: state.dispatcher(),
    };
    // Forms cannot show what is not TOML. Once the text is open it stays so while it is mended.
    let as_text = *wants_text || state.source.draft.is_none();
    wants_text.set(as_text);
    let on_as_text = use_callback(wants_text.setter(), |as_text, wants_text| wants_text.set(as_text));
    let on_notice = use_callback(notice.setter(), |new, notice| notice.set(new));
    let on_seek = use_callback(state.dispatcher(), |at, dispatcher| dispatcher.dispatch(Action::Seek(at)));
    let on_edit_tree = use_callback(edits_tree.setter(), move |is_editing, edits_tree| {
        focus.emit(".inspector .section-head button".into());
        edits_tree.set(is_editing);
    });
    let tree_editor = edits_tree
        .then(|| html! { <TreeEditor form={form.clone()} on_close={on_edit_tree.reform(|_| false)} /> });
    let what_if = html! { <WhatIfs form={form.clone()} at={state.at} /> };
    let meaning = html! { <><CostTiles form={form.clone()} /><Findings form={form.clone()} /></> };
    html! {
        <div class={classes!("lab", as_text.then_some("as-text"), state.source.error.is_some().then_some("is-behind"))}>
            <Header form={form.clone()} can_undo={state.history.can_undo()} can_redo={state.history.can_redo()} {on_notice} />
            { notices(lang, is_unsaved, &notice) }
            <Composer form={form.clone()} at={state.at} {as_text} on_as_text={on_as_text.clone()} />
            { behind(&form, (!as_text).then(|| on_as_text.reform(|_| true))) }
            <Stepper walk={state.played.walk.clone()} at={state.at} {on_seek} on_edit_tree={on_edit_tree.reform(|()| true)} {tree_editor} {what_if} {meaning} />
        </div>
    }
}

/// Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y; Command on a Mac.
#[hook]
fn use_undo_keys(dispatcher: UseReducerDispatcher<State>) {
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
