//! The calls on `df.write` that a step on Spark may end in.

use movelab_scenario::edit::{DESTINATIONS, DataFrameKey, Edit, StepKey, TopKey, Values, list_value};
use movelab_scenario::schema::Key;
use movelab_spark::SaveMode;
use movelab_spark::settings::DEFAULT_SOURCE;
use movelab_sql::spark::FILE_FORMATS;
use yew::prelude::*;

use crate::composer::step_words as words;
use crate::form::words::no_columns;
use crate::form::{Field, Form, Place, choice, labelled, names, place, plain_options};

/// Spark's names for [`DESTINATIONS`].
const CALLS: [&str; DESTINATIONS.len()] = ["save", "saveAsTable", "insertInto"];

pub fn view(form: &Form, step: usize) -> Html {
    let frame = form.draft().steps.get(step).and_then(|step| step.dataframe.as_ref());
    let (lang, destination) = (form.lang, frame.and_then(Values::destination));
    let calls =
        DESTINATIONS.into_iter().zip(CALLS).map(|(key, call)| (key.name().to_owned(), call.to_owned()));
    let options = [(String::new(), words::no_dataframe(lang).to_owned())].into_iter().chain(calls).collect();
    let choose = Callback::from(move |name: String| Edit::ChooseDestination {
        step,
        destination: DataFrameKey::named(&name),
    });
    let target = destination.map(|(key, name)| {
        let label = if key == DataFrameKey::Save { words::saved_path(lang) } else { words::written_table(lang) };
        // An emptied name stays, or its field would go from under the caret.
        let edit = setter(step, key).reform(|text: String| Some(text.trim().to_owned()));
        html! { <Field form={form.clone()} class="mono grow" {label} value={name.to_owned()} place={place_of(step, Some(key))} {edit} /> }
    });
    let call =
        choice(form, words::dataframe(lang), destination.map_or("", |(key, _)| key.name()), options, choose);
    html! {
        <div class="writes dataframe">
            { labelled("df.write", html! { <>{ call }{ target.unwrap_or_default() }</> }) }
            if let Some(frame) = frame { { options_of(form, step, frame) } }
            { form.problem_at(&place_of(step, None)) }
        </div>
    }
}

fn options_of(form: &Form, step: usize, frame: &Values<DataFrameKey>) -> Html {
    let lang = form.lang;
    let one_of = |call, label, key, usual, all: &[&str]| {
        let list = choice(
            form,
            label,
            frame.get(key).unwrap_or(usual),
            plain_options(all),
            setter(step, key).reform(Some),
        );
        labelled(call, html! { <>{ list }{ form.problem_at(&place_of(step, Some(key))) }</> })
    };
    // `insertInto` takes these from its table.
    let takes = |key| frame.get(DataFrameKey::InsertInto).is_none() || frame.get(key).is_some();
    let usual_format = form.draft().setting(DEFAULT_SOURCE.key).unwrap_or(DEFAULT_SOURCE.default);
    html! {
        <>
            { one_of(".mode", words::save_mode(lang), DataFrameKey::Mode, SaveMode::default().name(), &SaveMode::ALL.map(SaveMode::name)) }
            if takes(DataFrameKey::Format) { { one_of(".format", words::data_source(lang), DataFrameKey::Format, usual_format, &FILE_FORMATS) } }
            if takes(DataFrameKey::PartitionBy) {
                { labelled(".partitionBy", html! {
                    <Field
                        form={form.clone()} class="mono grow" label={words::partition_by(lang)} placeholder={no_columns(lang)}
                        value={frame.list(DataFrameKey::PartitionBy).join(", ")}
                        place={place_of(step, Some(DataFrameKey::PartitionBy))}
                        edit={setter(step, DataFrameKey::PartitionBy).reform(|text: String| list_value(&names(&text.replace(' ', ","))))}
                    />
                }) }
            }
        </>
    }
}

fn setter(step: usize, key: DataFrameKey) -> Callback<Option<String>, Edit> {
    Callback::from(move |value| Edit::SetDataFrame { step, key, value })
}

fn place_of(step: usize, key: Option<DataFrameKey>) -> Place {
    let mut place = place(&[TopKey::Steps.name(), &step.to_string(), StepKey::DataFrame.name()]);
    place.extend(key.map(|key| key.name().to_owned()));
    place
}
