//! How Hive is installed: its metastore, the proxy patches, and whether distcp is there.

use movelab_scenario::edit::{Edit, TopKey, list_value};
use movelab_scenario::schema::{DISTCP_MISSING, PATCHES};
use movelab_text::Lang;
use yew::prelude::*;

use crate::form::{Field, Form, filled, labelled, place, switch, words};
use crate::language::prose;

type Label = fn(Lang) -> &'static str;

/// Each proxy patch, with its words.
pub fn patches() -> impl Iterator<Item = (&'static str, Label)> {
    let labels: [Label; PATCHES.len()] =
        [words::patch_client_identity, words::patch_temp_dir_owner, words::patch_mkdir_owner];
    PATCHES.into_iter().zip(labels)
}

pub fn view(form: &Form) -> Html {
    let (lang, draft) = (form.lang, form.draft());
    let installed = draft.values.list(TopKey::Patches);
    let patch = |(name, label): (&str, Label)| {
        let mut patches = installed.to_vec();
        patches.retain(|other| !other.eq_ignore_ascii_case(name));
        let on = patches.len() < installed.len();
        patches.extend((!on).then(|| name.to_owned()));
        switch(form, label(lang).into(), on, Edit::SetTop(TopKey::Patches, list_value(&patches)))
    };
    let metastore = draft.get(TopKey::Metastore);
    let lacks_distcp =
        draft.get(TopKey::Distcp).is_some_and(|state| state.eq_ignore_ascii_case(DISTCP_MISSING));
    let toggle_distcp = Edit::SetTop(TopKey::Distcp, (!lacks_distcp).then(|| DISTCP_MISSING.to_owned()));
    let changes = installed.len() + usize::from(metastore.is_some()) + usize::from(lacks_distcp);
    html! {
        <details class="stacked">
            <summary class="section-head">
                <h2>{ words::cluster(lang) }</h2>
                if changes > 0 { <span class="tag">{ prose(&words::changed(lang, changes)) }</span> }
            </summary>
            { labelled(words::metastore_account(lang), html! {
                <Field
                    form={form.clone()}
                    label={words::metastore_account(lang)}
                    value={metastore.unwrap_or_default().to_owned()}
                    placeholder={words::embedded_metastore(lang)}
                    place={place(&[TopKey::Metastore.name()])}
                    edit={|text: String| Edit::SetTop(TopKey::Metastore, filled(&text))}
                />
            }) }
            { switch(form, words::distcp_missing(lang).into(), lacks_distcp, toggle_distcp) }
            <p class="muted">{ prose(&words::patches(lang)) }</p>
            { for patches().map(patch) }
        </details>
    }
}
