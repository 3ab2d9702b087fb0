//! The editor of the files that a scenario starts with.

mod entry;
mod mode_grid;
mod outline;
pub mod words;
use movelab_scenario::edit::{Edit, EntryKey, Store};
use yew::prelude::*;

use crate::form::{Form, free_name, readable_size, section_head, use_focus};
use crate::widgets::{button, link, toggle_button};
use outline::Row;

const NEW_BUCKET: &str = "s3a://bucket";
const NEW_FILE_SIZE: &str = "1M";

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub on_close: Callback<MouseEvent>,
}

#[component]
pub fn TreeEditor(Props { form, on_close }: &Props) -> Html {
    let lang = form.lang;
    let store = use_state_eq(|| Store::Hdfs);
    let selected = use_state_eq(String::new);
    let focus = use_focus();
    // It may arrive after the press that opened it.
    use_memo((), |()| focus.emit(".tree-editor .section-head > button".into()));
    let rows = outline::rows(*store, form.draft(), form.played.walk.run());
    let current = rows.iter().find(|row| row.path == *selected);

    let tab = |choice: Store| {
        let is_chosen = *store == choice;
        let store = store.setter();
        toggle_button(words::store(lang, choice), is_chosen, Callback::from(move |_| store.set(choice)))
    };
    let add = |label: &'static str, stem: &str, size: Option<&str>| {
        let path = new_path(*store, &rows, current, stem);
        let edit = Edit::AddEntry { store: *store, path: path.clone(), size: size.map(str::to_owned) };
        let (selected, focus) = (selected.setter(), focus.clone());
        let onclick = form.on_click(edit).reform(move |event| {
            focus.emit(".entry input".into());
            selected.set(path.clone());
            event
        });
        button("", label, onclick)
    };
    let on_select = {
        let selected = selected.setter();
        Callback::from(move |path| selected.set(path))
    };
    html! {
        <section class="tree-editor">
            { section_head(words::starting_tree(lang), link(words::done(lang), on_close.clone())) }
            <fieldset class="stacked" disabled={form.source.draft.is_none()}>
                <div class="tabs">{ for Store::ALL.map(tab) }</div>
                <ul class="outline">{ for rows.iter().map(|row| line(form, *store, row, row.path == *selected, &on_select)) }</ul>
                <div class="row">
                    if *store != Store::Objects { { add(words::add_folder(lang), "folder", None) } }
                    { add(words::add_file(lang), "file", Some(NEW_FILE_SIZE)) }
                    if current.is_none() && !rows.is_empty() { <span class="muted">{ words::choose_an_entry(lang) }</span> }
                </div>
                { current.map(|row| entry::Entry { form, store: *store, row, on_select: &on_select }.view()).unwrap_or_default() }
            </fieldset>
        </section>
    }
}

/// A free path in the selected directory, or beside the selected file.
fn new_path(store: Store, rows: &[Row<'_>], selected: Option<&Row<'_>>, stem: &str) -> String {
    let directory = match selected.or(rows.first()) {
        Some(row) if row.is_file() => row.path.rsplit_once('/').unwrap_or_default().0,
        Some(row) => row.path.trim_end_matches('/'),
        None if store == Store::Objects => NEW_BUCKET,
        None => "",
    };
    free_name(&format!("{directory}/{stem}"), &|path| rows.iter().any(|row| row.path == path))
}

fn line(form: &Form, store: Store, row: &Row<'_>, is_selected: bool, on_select: &Callback<String>) -> Html {
    let lang = form.lang;
    let value = |key| row.declared.and_then(|entry| entry.get(key));
    let attributes = row.node.filter(|_| store == Store::Hdfs).map(|node| node.attributes());
    let has_error = row
        .declared
        .is_some_and(|entry| form.error_under(&[store.name().to_owned(), entry.key.clone()]).is_some());
    let tags = [
        (has_error, "tag bad", words::has_error(lang)),
        (value(EntryKey::Zone).is_some(), "tag warn", words::zone_tag(lang)),
        (value(EntryKey::Acl).is_some(), "tag", "ACL"),
        (row.declared.is_some_and(|entry| entry.is_read_only()), "tag warn", words::read_only(lang)),
    ];
    let path = row.path.clone();
    html! {
        // A click on the name comes here too, so the keyboard can select.
        <li class="mono" key={row.path.clone()} onclick={on_select.reform(move |_| path.clone())}>
            <span style={format!("padding-left: {}ch", row.depth)}>
                <button aria-label={row.path.clone()} aria-pressed={is_selected.to_string()}>{ row.name.clone() }</button>
                if row.depth > 0 && !row.is_file() { <span class="muted">{ "/" }</span> }
                { for tags.into_iter().filter(|(applies, ..)| *applies).map(|(_, class, words)| html! { <span {class}>{ words }</span> }) }
            </span>
            <span class="muted">{ attributes.map(|attributes| attributes.mode.to_string()) }</span>
            <span class="muted">{ attributes.map(|attributes| format!("{}:{}", attributes.owner, attributes.group)) }</span>
            <span class="muted size">
                { value(EntryKey::Count).map(|count| format!("{count} × ")).unwrap_or_default() }{ value(EntryKey::Size).map(readable_size) }
            </span>
        </li>
    }
}
