//! The header: the menu of examples, undo and redo, files, versions and the language.

mod files;
mod menu;

use movelab_explain::compose::header as words;
use movelab_hdfs::HadoopVersion;
use movelab_hive::HiveVersion;
use movelab_scenario::edit::{Edit, TopKey};
use yew::prelude::*;

use crate::form::{Choice, Form};
use crate::insight::CompareButton;
use crate::language::LanguageSwitch;
use crate::notices::Notice;
use crate::persistence;
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub can_undo: bool,
    pub can_redo: bool,
    pub on_notice: Callback<Option<Notice>>,
}

#[component]
pub fn Header(props: &Props) -> Html {
    let (form, lang) = (&props.form, props.form.lang);
    let on_open = {
        let (form, on_notice) = (form.clone(), props.on_notice.clone());
        Callback::from(move |text: String| {
            on_notice.emit(persistence::set_aside(&form.source.text).err().map(|_| Notice::NotSetAside));
            if let Ok(Some(composer)) = gloo::utils::document().query_selector(".composer") {
                composer.scroll_to_with_x_and_y(0.0, 0.0);
            }
            form.dispatcher.dispatch(Action::Open(text.into()));
        })
    };
    let travel =
        |label: &'static str, keys: &str, path: &'static str, is_possible: bool, action: fn() -> Action| {
            let dispatcher = form.dispatcher.clone();
            html! {
                <button
                    class="quiet icon" aria-label={label} title={format!("{label} ({keys})")}
                    disabled={!is_possible} onclick={move |_| dispatcher.dispatch(action())}
                ><svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg></button>
            }
        };
    let version = |product: &str, key: TopKey, current: &'static str, all: Vec<&str>| {
        let options: Vec<_> =
            all.into_iter().map(|name| (name.to_owned(), format!("{product} {name}"))).collect();
        let is_wrong = form.error_under(&[key.name().to_owned()]).is_some();
        let value = form.draft().get(key).filter(|_| is_wrong).unwrap_or(current).to_owned();
        let (label, edit) =
            (words::version(lang, product).plain(), move |name| Edit::SetTop(key, Some(name)));
        // One version is no choice, so it gets no control.
        match options.as_slice() {
            [(_, only)] if !is_wrong => html! { <span class="muted only-version">{ only.clone() }</span> },
            _ => html! { <Choice form={form.clone()} {label} {value} {options} {edit} /> },
        }
    };
    let scenario = form.played.scenario();
    html! {
        <header class="header">
            <h1>{ "MoveLab" }</h1>
            <menu::Menu form={form.clone()} on_open={on_open.clone()} />
            <div class="row tools">
                { travel(words::undo(lang), "Ctrl+Z", "M6 3 2.5 6.5 6 10M3 6.5h7a3.25 3.25 0 0 1 0 6.5H8", props.can_undo, || Action::Undo) }
                { travel(words::redo(lang), "Ctrl+Shift+Z", "m10 3 3.5 3.5L10 10m3-3.5H6A3.25 3.25 0 0 0 6 13h2", props.can_redo, || Action::Redo) }
                { version("Hive", TopKey::Hive, scenario.hive.name(), HiveVersion::ALL.iter().map(|version| version.name()).collect()) }
                { version("Hadoop", TopKey::Hadoop, scenario.hadoop.name(), HadoopVersion::ALL.iter().map(|version| version.name()).collect()) }
                <CompareButton form={form.clone()} />
                <files::Files form={form.clone()} {on_open} on_notice={props.on_notice.clone()} />
                <LanguageSwitch />
            </div>
        </header>
    }
}
