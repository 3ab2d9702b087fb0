//! The Lab: the scenario on the left, and its run beside it.

use movelab_trace::EventId;
use yew::prelude::*;

use crate::composer::{Composer, use_composer};
use crate::findings::{CostTiles, Findings, offered_what_ifs, what_if};
use crate::form::{Form, use_focus};
use crate::keys::use_undo_keys;
use crate::later::{View, later};
use crate::make_lesson::make_lesson;
use crate::stepper::Stepper;
use crate::time_bar::Sight;
use crate::tree_editor;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub at: EventId,
    /// The builder of lessons has Labs of its own, which do not.
    #[prop_or(true)]
    pub offers_lesson: bool,
}

#[component]
pub fn Lab(Props { form, at, offers_lesson }: &Props) -> Html {
    // The button stays the same from stop to stop, so that stepping does not draw the findings anew.
    let shown = use_mut_ref(|| (form.played.clone(), *at));
    shown.replace((form.played.clone(), *at));
    let as_lesson = use_memo(offers_lesson.then_some(form.lang), move |lang| {
        let material = move || {
            let (played, at) = &*shown.borrow();
            (played.text.clone(), played.walk.position(*at))
        };
        lang.map(|lang| make_lesson(lang, material)).unwrap_or_default()
    });
    let Composer { class, column, warning } = use_composer(form, *at);
    let edits_tree = use_state_eq(|| false);
    let focus = use_focus();
    use_undo_keys(form.dispatcher.clone());

    let on_edit_tree = use_callback(edits_tree.setter(), move |is_editing, edits_tree| {
        focus.emit(".inspector .section-head > button".into());
        edits_tree.set(is_editing);
    });
    let tree_editor = edits_tree.then(|| {
        later(View::TreeEditor(tree_editor::Props {
            form: form.clone(),
            on_close: on_edit_tree.reform(|_| false),
        }))
    });
    let what_if = offered_what_ifs(what_if::Props { form: form.clone(), at: *at, hides_future: false });
    let meaning = html! { <><CostTiles form={form.clone()} /><Findings form={form.clone()} action={(*as_lesson).clone()} /></> };
    html! {
        <div {class}>
            { column }
            { warning }
            <Stepper form={form.clone()} at={*at} sight={Sight::Whole} on_edit_tree={on_edit_tree.reform(|()| true)} {tree_editor} {what_if} {meaning} />
        </div>
    }
}
