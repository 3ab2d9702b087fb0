//! The scenario as its text.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::editor::{self, Look};
use crate::form::{Form, problem, section_head, words};
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub look: Look,
    pub on_close: Callback<MouseEvent>,
}

#[component]
pub fn TextEditor(Props { form, look, on_close }: &Props) -> Html {
    let lang = form.lang;
    let area = use_node_ref();
    let is_typing = use_mut_ref(|| false);
    let oninput = {
        let (dispatcher, is_typing) = (form.dispatcher.clone(), is_typing.clone());
        move |event: InputEvent| {
            is_typing.replace(true);
            dispatcher.dispatch(Action::TypeText(
                event.target_unchecked_into::<HtmlTextAreaElement>().value().into(),
            ));
        }
    };
    let onblur = {
        let (dispatcher, is_typing) = (form.dispatcher.clone(), is_typing.clone());
        move |_| {
            is_typing.replace(false);
            dispatcher.dispatch(Action::SettleText);
        }
    };
    // While typing, Ctrl+Z is the text area's own.
    let onkeydown = move |event: KeyboardEvent| {
        if *is_typing.borrow() {
            event.stop_propagation();
        }
    };
    let error = form.source.error.as_ref().map(|error| {
        let (area, line) = (area.clone(), error.line);
        let onclick = move |_| area.cast().iter().for_each(|area| select_line(area, line));
        html! {
            <div class="row">
                { problem(Some("text-problem".to_owned()), &form.describe(error)) }
                <button class="link" {onclick}>{ words::go_to_line(lang, error.line, error.column).plain() }</button>
            </div>
        }
    });
    let close = html! {
        <button class="link" disabled={form.source.draft.is_none()} onclick={on_close}>{ words::back_to_forms(lang) }</button>
    };
    let text = AttrValue::from(form.source.text.clone());
    let area = html! {
        <textarea
            ref={area} class="field mono" spellcheck="false" autocapitalize="off"
            aria-label={words::scenario_text(lang)}
            aria-invalid={error.is_some().then_some("true")}
            aria-describedby={error.is_some().then_some("text-problem")}
            value={text.clone()}
            {oninput} {onblur} {onkeydown}
        />
    };
    html! {
        <div class="text-editor">
            { section_head(words::scenario_text(lang), close) }
            { editor::view(area, &text, look.clone()) }
            { error.unwrap_or_default() }
        </div>
    }
}

fn select_line(area: &HtmlTextAreaElement, line: usize) {
    let text = area.value();
    let offset = |lines: usize| {
        let units: usize =
            text.split_inclusive('\n').take(lines).map(|line| line.encode_utf16().count()).sum();
        u32::try_from(units).unwrap_or(u32::MAX)
    };
    let (start, end) = (offset(line.saturating_sub(1)), offset(line));
    // Focusing scrolls to a caret, but not to a selection.
    area.set_selection_range(start, start).and(area.focus()).and(area.set_selection_range(start, end)).ok();
}
