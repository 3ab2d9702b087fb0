//! The header: the tabs and the language, and between them the Lab's menu and tools.

mod menu;
mod tabs;
pub mod words;
use movelab_link::Route;
use movelab_text::Lang;
use yew::prelude::*;

use crate::dom::find;
use crate::files::{OpenButton, download, file_name};
use crate::findings::CompareButton;
use crate::form::{Form, versions, words as form_words};
use crate::language::LanguageSwitch;
use crate::present::words::{present, present_hint};
use crate::share::ShareButton;
use crate::state::{Action, State};
use crate::view::ViewProps;

pub fn view(lang: Lang, route: &Route, tools: Option<Html>) -> Html {
    html! {
        <header class="header">
            <h1>{ "MoveLab" }</h1>
            { tabs::view(lang, route) }
            { tools.unwrap_or_default() }
            // The view puts its own tools here, once it has arrived.
            if *route == Route::Review { <div class="row tools review-tools" /> }
            <LanguageSwitch />
        </header>
    }
}

pub fn lab_tools(form: &Form, state: &State, view: &ViewProps, on_present: Callback<()>) -> Html {
    let lang = form.lang;
    let on_open = view.on_open.reform(|text| {
        if let Some(composer) = find(".composer") {
            composer.set_scroll_top(0);
        }
        text
    });
    let travel =
        |label: &'static str, keys: &str, path: &'static str, is_possible: bool, action: fn() -> Action| {
            html! {
                <button
                    class="quiet icon" aria-label={label} title={format!("{label} ({keys})")}
                    aria-disabled={(!is_possible).to_string()} onclick={form.on_action(action)}
                ><svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg></button>
            }
        };
    let save = {
        let form = form.clone();
        move |_| download(&file_name(menu::title(form.draft(), lang)), &form.source.text)
    };
    html! {
        <>
            <menu::Menu form={form.clone()} on_open={on_open.clone()} />
            <div class="row tools">
                { travel(form_words::undo(lang), "Ctrl+Z", "M6 3 2.5 6.5 6 10M3 6.5h7a3.25 3.25 0 0 1 0 6.5H8", state.history.can_undo(), || Action::Undo) }
                { travel(form_words::redo(lang), "Ctrl+Shift+Z", "m10 3 3.5 3.5L10 10m3-3.5H6A3.25 3.25 0 0 0 6 13h2", state.history.can_redo(), || Action::Redo) }
                <OpenButton label={words::open(lang)} hint={words::open_hint(lang)} on_text={on_open} on_notice={view.on_notice.clone()} />
                <button title={words::save_hint(lang)} onclick={save}>{ words::save(lang) }</button>
                { versions::engines(form) }
                { versions::hadoop(form) }
                <CompareButton form={form.clone()} pinned={state.pinned.clone()} link={state.link()} />
                <ShareButton form={form.clone()} at={state.at} pinned={state.pinned.clone()} />
                <button class="start-presenting" title={present_hint(lang)} onclick={on_present.reform(|_| ())}>{ present(lang) }</button>
            </div>
        </>
    }
}
