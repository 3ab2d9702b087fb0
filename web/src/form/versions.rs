//! The choice of Hive's and Hadoop's version.

use movelab_hdfs::HadoopVersion;
use movelab_hive::HiveVersion;
use movelab_scenario::edit::{Edit, TopKey};
use yew::prelude::*;

use crate::form::words;
use crate::form::{Form, choice};

pub fn hive(form: &Form) -> Html {
    let all = HiveVersion::ALL.iter().map(|version| version.name()).collect();
    of_product(form, "Hive", TopKey::Hive, form.played.scenario().hive.name(), all)
}

pub fn hadoop(form: &Form) -> Html {
    let all = HadoopVersion::ALL.iter().map(|version| version.name()).collect();
    of_product(form, "Hadoop", TopKey::Hadoop, form.played.scenario().hadoop.name(), all)
}

fn of_product(form: &Form, product: &str, key: TopKey, current: &str, all: Vec<&str>) -> Html {
    let options: Vec<_> =
        all.into_iter().map(|name| (name.to_owned(), format!("{product} {name}"))).collect();
    let is_wrong = form.error_under(&[key.name().to_owned()]).is_some();
    let value = form.draft().get(key).filter(|_| is_wrong).unwrap_or(current);
    let edit = Callback::from(move |name| Edit::SetTop(key, Some(name)));
    choice(form, &words::version(form.lang, product).plain(), value, options, edit)
}
