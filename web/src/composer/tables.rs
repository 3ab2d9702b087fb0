//! The tables that exist before the first step.

use movelab_explain::compose::form as words;
use movelab_scenario::edit::{Edit, TableDraft};
use yew::prelude::*;

use crate::form::{AddByName, Field, Form, FormProps, Kind, Switch, filled, labelled, names, place};

#[component]
pub fn Tables(FormProps { form }: &FormProps) -> Html {
    let tables = &form.draft().tables;
    html! {
        <section class="tables">
            <AddByName
                form={form.clone()} title={words::tables(form.lang)} label={words::add_table(form.lang)}
                prompt={words::new_table_name(form.lang)} edit={Edit::AddTable}
            />
            if tables.is_empty() { <p class="muted">{ words::none(form.lang) }</p> }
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
                <Switch
                    form={form.clone()}
                    label={words::external(lang)}
                    on={table.external}
                    toggle={Edit::SetExternal { table: name.clone(), external: !table.external }}
                />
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
        </li>
    }
}
