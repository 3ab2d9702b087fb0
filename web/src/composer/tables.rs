//! The tables that exist before the first step.

use movelab_hive::Transactional;
use movelab_scenario::edit::{Edit, TableDraft, TableKey, TopKey, flag_value, list_value};
use movelab_scenario::schema::{FILE_FORMATS, transactional_name};
use yew::prelude::*;

use crate::form::{
    AddByName, Field, Form, Kind, Place, choice, filled, labelled, names, place, plain_options, switch, words,
};
use crate::widgets::muted_paragraph;

pub fn view(form: &Form) -> Html {
    let tables = &form.draft().tables;
    html! {
        <section class="tables">
            <AddByName
                form={form.clone()} title={words::tables(form.lang)} label={words::add_table(form.lang)}
                prompt={words::new_table_name(form.lang)} edit={Edit::AddTable}
            />
            { super::undeclared::view(form).or_else(|| tables.is_empty().then(|| muted_paragraph(words::none(form.lang)))).unwrap_or_default() }
            <ul>{ for tables.iter().enumerate().map(|(index, table)| card(form, index, table)) }</ul>
        </section>
    }
}

fn card(form: &Form, index: usize, table: &TableDraft) -> Html {
    let (lang, name) = (form.lang, &table.name);
    let rename = {
        let from = name.clone();
        move |to| Edit::RenameTable { from: from.clone(), to }
    };
    let is_external = table.values.is_on(TableKey::External);
    let toggle_external = setter(table, TableKey::External).emit(flag_value(!is_external));
    html! {
        <li class="box" key={index}>
            <div class="row">
                <Field
                    form={form.clone()} class="mono grow" kind={Kind::Name}
                    label={words::table_name(lang)}
                    value={name.clone()}
                    place={place(&[TopKey::Tables.name(), name])}
                    edit={rename}
                />
                { switch(form, words::external(lang).into(), is_external, toggle_external) }
                { form.remove_button(name, Edit::RemoveTable(name.clone())) }
            </div>
            <div class="row">
                <Field
                    form={form.clone()} class="mono grow" kind={Kind::Name}
                    label={words::location(lang)}
                    placeholder={words::in_the_warehouse(lang)}
                    value={table.values.get(TableKey::Location).unwrap_or_default().to_owned()}
                    place={place_of(table, TableKey::Location)}
                    edit={setter(table, TableKey::Location).reform(|text: String| filled(&text))}
                />
            </div>
            { labelled(words::partitioned_by(lang), html! {
                <Field
                    form={form.clone()} class="mono grow"
                    label={words::partitioned_by(lang)}
                    placeholder={words::no_columns(lang)}
                    value={table.values.list(TableKey::PartitionedBy).join(", ")}
                    place={place_of(table, TableKey::PartitionedBy)}
                    edit={setter(table, TableKey::PartitionedBy).reform(|text: String| list_value(&names(&text.replace(' ', ","))))}
                />
            }) }
            if form.draft().get(TopKey::Spark).is_some() || [TableKey::Format, TableKey::DataSource].into_iter().any(|key| table.values.get(key).is_some()) {
                { format(form, table) }
            }
            if table.values.get(TableKey::Transactional).is_some() || form.played.scenario().hive.traits().has_transactions {
                { transactional(form, table) }
            }
        </li>
    }
}

fn format(form: &Form, table: &TableDraft) -> Html {
    let (label, [usual, ..]) = (words::file_format(form.lang), FILE_FORMATS);
    let value = table.values.get(TableKey::Format).unwrap_or(usual);
    let is_data_source = table.values.is_on(TableKey::DataSource);
    let toggle = setter(table, TableKey::DataSource).emit(flag_value(!is_data_source));
    labelled(
        label,
        html! {
            <>
                { choice(form, label, value, plain_options(&FILE_FORMATS), setter(table, TableKey::Format).reform(Some)) }
                { switch(form, words::data_source(form.lang).into(), is_data_source, toggle) }
                { form.problem_at(&place_of(table, TableKey::Format)) }
            </>
        },
    )
}

fn transactional(form: &Form, table: &TableDraft) -> Html {
    let (lang, key) = (form.lang, TableKey::Transactional);
    let kinds = [
        ("", words::not_transactional(lang)),
        (transactional_name(Transactional::Full), words::full_acid(lang)),
        (transactional_name(Transactional::InsertOnly), words::insert_only(lang)),
    ];
    let options = kinds.map(|(value, words)| (value.to_owned(), words.to_owned())).to_vec();
    let problem = form.problem_at(&place_of(table, key));
    let edit = setter(table, key).reform(|kind: String| filled(&kind));
    let (label, value) = (words::transactional(lang), table.values.get(key).unwrap_or_default());
    labelled(label, html! { <>{ choice(form, label, value, options, edit) }{ problem }</> })
}

fn place_of(table: &TableDraft, key: TableKey) -> Place {
    place(&[TopKey::Tables.name(), &table.name, key.name()])
}

fn setter(table: &TableDraft, key: TableKey) -> Callback<Option<String>, Edit> {
    let table = table.name.clone();
    Callback::from(move |value| Edit::SetTable { table: table.clone(), key, value })
}
