//! The tables that exist before the first step.

use movelab_scenario::edit::{Edit, TableDraft};
use yew::prelude::*;

use crate::form::{AddByName, Field, Form, Kind, choice, filled, labelled, names, place, switch, words};
use crate::widgets::muted_paragraph;

pub fn view(form: &Form) -> Html {
    let tables = &form.draft().tables;
    html! {
        <section class="tables">
            <AddByName
                form={form.clone()} title={words::tables(form.lang)} label={words::add_table(form.lang)}
                prompt={words::new_table_name(form.lang)} edit={Edit::AddTable}
            />
            if tables.is_empty() { { muted_paragraph(words::none(form.lang)) } }
            <ul>{ for tables.iter().map(|table| card(form, table)) }</ul>
        </section>
    }
}

fn card(form: &Form, table: &TableDraft) -> Html {
    let (lang, name) = (form.lang, &table.name);
    let edit = |make: fn(String, String) -> Edit| {
        let table = name.clone();
        Callback::from(move |text| make(table.clone(), text))
    };
    let toggle_external = Edit::SetExternal { table: name.clone(), external: !table.external };
    html! {
        <li class="box">
            <div class="row">
                <Field
                    form={form.clone()} class="mono grow" kind={Kind::Name}
                    label={words::table_name(lang)}
                    value={name.clone()}
                    place={place(&["tables", name])}
                    edit={edit(|from, to| Edit::RenameTable { from, to })}
                />
                { switch(form, words::external(lang).into(), table.external, toggle_external) }
                { form.remove_button(name, Edit::RemoveTable(name.clone())) }
            </div>
            <div class="row">
                <Field
                    form={form.clone()} class="mono grow"
                    label={words::location(lang)}
                    placeholder={words::in_the_warehouse(lang)}
                    value={table.location.clone().unwrap_or_default()}
                    place={place(&["tables", name, "location"])}
                    edit={edit(|table, text| Edit::SetLocation { table, location: filled(&text) })}
                />
            </div>
            { labelled(words::partitioned_by(lang), html! {
                <Field
                    form={form.clone()} class="mono grow"
                    label={words::partitioned_by(lang)}
                    placeholder={words::no_columns(lang)}
                    value={table.partition_columns.join(", ")}
                    place={place(&["tables", name, "partitioned_by"])}
                    edit={edit(|table, text| Edit::SetPartitionColumns { table, columns: names(&text) })}
                />
            }) }
            if table.transactional.is_some() || form.played.scenario().hive.traits().has_transactions {
                { transactional(form, table) }
            }
        </li>
    }
}

fn transactional(form: &Form, table: &TableDraft) -> Html {
    let (lang, name) = (form.lang, table.name.clone());
    let kinds = [
        ("", words::not_transactional(lang)),
        ("full", words::full_acid(lang)),
        ("insert_only", words::insert_only(lang)),
    ];
    let options = kinds.map(|(value, words)| (value.to_owned(), words.to_owned())).to_vec();
    let problem = form.problem_at(&place(&["tables", &name, "transactional"]));
    let edit = move |kind: String| Edit::SetTransactional { table: name.clone(), kind: filled(&kind) };
    let (label, value) = (words::transactional(lang), table.transactional.as_deref().unwrap_or_default());
    labelled(label, html! { <>{ choice(form, label, value, options, edit.into()) }{ problem }</> })
}
