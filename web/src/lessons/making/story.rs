//! The first part: the title and the story, the scenario as it was trimmed, and its names.

use std::rc::Rc;

use movelab_authoring::{Draft, LeftOut, TextPlace};
use movelab_lesson::{LessonError, wording};
use movelab_scenario::Budget;
use movelab_text::{Lang, Text, list, number};
use yew::prelude::*;

use super::editor::{PartProps, Start, panel};
use super::names::Names;
use super::words;
use crate::form::{Form, problem};
use crate::lab::Lab;
use crate::language::{prose, use_lang};
use crate::lessons::setup;
use crate::state::State;
use crate::widgets::{button, focus_keeping_button, link, muted_paragraph};

#[component]
pub fn Story(PartProps { editor }: &PartProps) -> Html {
    let (lang, draft) = (editor.lang, &editor.draft);
    let start = use_memo(draft.lesson.scenario_text.clone(), |text| {
        State::new(text.clone(), Budget::Usual).map(Rc::new)
    });
    let is_editing = use_state_eq(|| false);
    let refusal = use_state(|| None::<LessonError>);
    let on_scenario = Callback::from({
        let (editor, is_editing, refusal) = (editor.clone(), is_editing.setter(), refusal.setter());
        move |text: Option<Rc<str>>| {
            let refused = text.and_then(|text| editor.edit(|draft| draft.set_scenario(&text)).err());
            refused.is_none().then_some(false).into_iter().for_each(|now| is_editing.set(now));
            refusal.set(refused);
        }
    });
    let refused = refusal
        .as_ref()
        .map(|error| problem(None, &words::not_taken(lang, wording::problem(lang, &error.problem))));
    if *is_editing && let Some(start) = Option::clone(&start) {
        return html! { <Changing start={Start(start)} on_done={on_scenario} refused={refused.unwrap_or_default()} /> };
    }

    let language = |written: Lang| {
        editor.switch(
            &words::language(lang, written).into(),
            draft.languages.contains(&written),
            move |draft, is_on| {
                let others = Lang::ALL.into_iter().filter(|other| *other != written);
                draft.languages = if is_on { Lang::ALL.into() } else { others.collect() };
            },
        )
    };
    let story = html! {
        <>
            { editor.field(TextPlace::Title, words::title(lang)) }
            { editor.field(TextPlace::Story, words::story(lang)) }
            { muted_paragraph(words::about_story(lang)) }
            <div class="row spaced" role="group" aria-label={words::written_in(lang)}>
                <span aria-hidden="true">{ words::written_in(lang) }</span>{ for Lang::ALL.map(language) }
                <span class="muted">{ words::one_will_do(lang) }</span>
            </div>
        </>
    };
    let whole = draft
        .untrimmed
        .clone()
        .map(|whole| link(words::keep_all(lang), on_scenario.reform(move |_| Some(whole.clone()))));
    let scenario = html! {
        <>
            <p class="trimmed">{ prose(&trimmed(lang, draft)) }{ " " }{ whole.unwrap_or_default() }</p>
            { refused.unwrap_or_default() }
            <div class="row">{ button("", words::change_scenario(lang), Callback::from(move |_| is_editing.set(true))) }</div>
            if let Some(start) = &*start { { setup::of(lang, start) } }
        </>
    };
    html! {
        <main class="panels">
            <div>{ panel(words::the_story(lang), story) }<Names editor={editor.clone()} /></div>
            <div>{ panel(words::the_scenario(lang), scenario) }</div>
        </main>
    }
}

fn trimmed(lang: Lang, draft: &Draft) -> Text {
    let LeftOut { paths, tables, users, settings } = draft.left_out;
    let counted = |count: usize, words: fn(Lang, String) -> Text| {
        (count > 0).then(|| words(lang, number(count as u64)))
    };
    let parts = [
        counted(paths, words::paths),
        counted(tables, words::tables),
        counted(users, words::users),
        counted(settings, words::settings),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    if parts.is_empty() { words::nothing_left_out(lang) } else { words::left_out(lang, list(lang, &parts)) }
}

#[derive(PartialEq, Properties)]
struct ChangingProps {
    start: Start,
    /// With the new text, unless the change is given up.
    on_done: Callback<Option<Rc<str>>>,
    refused: Html,
}

#[component]
fn Changing(props: &ChangingProps) -> Html {
    let lang = use_lang();
    let state = use_reducer(|| State::clone(&props.start.0));
    let (text, is_sound) = (state.source.text.clone(), state.source.error.is_none());
    let on_use = if is_sound { props.on_done.reform(move |_| Some(text.clone())) } else { Callback::noop() };
    html! {
        <>
            <section class="goals" aria-label={words::change_scenario(lang)}>
                <div class="row">
                    <h3>{ words::changing(lang) }</h3>
                    { link(words::cancel(lang), props.on_done.reform(|_| None)) }
                    { focus_keeping_button("primary", words::use_scenario(lang).into(), is_sound, on_use) }
                    { props.refused.clone() }
                </div>
            </section>
            <Lab form={Form::of(lang, &state)} at={state.at} offers_lesson=false />
        </>
    }
}
