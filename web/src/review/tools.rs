//! In the header: the user, the version, an upgrade, and the exports.

use movelab_hive::HiveVersion;
use movelab_jobs::review::{ExportAudit, Format};
use movelab_review::Options;
use movelab_scenario::Layout;
use movelab_spark::SparkVersion;
use movelab_text::Lang;
use yew::prelude::*;

use super::draft::Draft;
use super::entry::{Entry, Select};
use super::{Panel, words};
use crate::files::download;
use crate::widgets::{joining_word, suggestions};
use crate::worker::WithFiles;

const USERS: &str = "review-users";

pub fn view(panel: &Panel) -> Html {
    html! { <>{ panel.draft.shown_script().map(|_| setup(panel)).unwrap_or_default() }{ exports(panel) }</> }
}

/// An option of a list: its words, and the versions of Hive and Spark that it stands for.
type Version = (String, [Option<String>; 2]);

fn of_hive() -> impl Iterator<Item = Version> {
    let plain = HiveVersion::ALL.map(|version| (format!("Hive {version}"), version.name()));
    plain
        .into_iter()
        .chain([(Layout::LABEL.to_owned(), Layout::NAME)])
        .map(|(words, name)| (words, [Some(name.to_owned()), None]))
}

fn of_spark() -> impl Iterator<Item = Version> {
    SparkVersion::ALL
        .into_iter()
        .map(|it| (format!("Spark {}", it.name()), [None, Some(it.name().to_owned())]))
}

fn choose(
    panel: &Panel,
    label: &'static str,
    all: Vec<Version>,
    now: [Option<String>; 2],
    set: fn(&mut Options, [Option<String>; 2]),
) -> Html {
    let chosen = all.iter().position(|(_, versions)| *versions == now).unwrap_or_default();
    let options = Vec::from_iter(all.iter().map(|(words, _)| words.clone()));
    let on_choice = panel.on(move |draft, index: usize| {
        set(&mut draft.options, all.get(index).map(|(_, versions)| versions.clone()).unwrap_or_default());
    });
    html! { <Select {label} {options} {chosen} {on_choice} /> }
}

fn setup(panel: &Panel) -> Html {
    let (lang, options) = (panel.lang, &panel.draft.options);
    let review = panel.draft.review().map(|it| &it.review);
    let users = Vec::from_iter(review.into_iter().flat_map(|it| &it.users).map(String::as_str));
    let on_text = panel.on(|draft, name: String| draft.options.user = Some(name).filter(|it| !it.is_empty()));
    let engine = review
        .filter(|_| options.hive.is_none() && options.spark.is_none())
        .map(|it| it.upgrade.as_ref().map_or(&it.engine, |it| &it.from));
    let unset = engine
        .map_or(words::as_files_say(lang).to_owned(), |engine| words::found_version(lang, engine).plain());
    let versions = [(unset, [None, None])].into_iter().chain(of_hive()).chain(of_spark()).collect();
    let own_engine = |(_, [_, spark]): &Version| spark.is_some() == options.spark.is_some();
    let upgrades = of_hive().chain(of_spark()).filter(own_engine);
    let upgrades = upgrades
        .map(|(version, [hive, spark])| (words::upgrade_to(lang, version).plain(), [hive.or(spark), None]));
    let upgrades = [(words::upgrade(lang).to_owned(), [None, None])].into_iter().chain(upgrades).collect();
    let now = [options.hive.clone(), options.spark.clone()];
    html! {
        <>
            { joining_word(words::as_user(lang)) }
            <Entry
                label={words::user(lang)} value={options.user.clone().unwrap_or_default()} list={USERS} {on_text}
                placeholder={review.and_then(|it| it.user.clone()).map(AttrValue::from)}
            />
            { suggestions(USERS, &users) }
            { joining_word(words::on_version(lang)) }
            { choose(panel, words::version(lang), versions, now, set_version) }
            { choose(panel, words::upgrade(lang), upgrades, [options.to.clone(), None], |options, [to, _]| options.to = to) }
        </>
    }
}

/// An upgrade stays within one engine.
fn set_version(options: &mut Options, [hive, spark]: [Option<String>; 2]) {
    options.to.take_if(|_| spark.is_some() != options.spark.is_some());
    (options.hive, options.spark) = (hive, spark);
}

enum Export {
    Rows,
    Baseline,
    Audit(String, Format),
}

fn exports(panel: &Panel) -> Html {
    let (lang, draft) = (panel.lang, &panel.draft);
    let mut all = Vec::new();
    if let Some(checked) = draft.review().filter(|_| draft.is_checked()) {
        let rows = if checked.review.upgrade.is_some() { words::export_changes } else { words::export_rows };
        all.extend([
            (rows(lang).to_owned(), Export::Rows),
            (words::export_baseline(lang).to_owned(), Export::Baseline),
        ]);
    }
    for (name, _) in draft.audits().into_iter().flat_map(|it| &it.audits) {
        let of = |(format, label)| {
            (words::export_audit(lang, name, label).plain(), Export::Audit(name.clone(), format))
        };
        all.extend([(Format::Csv, "CSV"), (Format::Json, "JSON")].map(of));
    }
    if all.is_empty() {
        return Html::default();
    }
    let options = Vec::from_iter(
        [words::export(lang).to_owned()].into_iter().chain(all.iter().map(|(label, _)| label.clone())),
    );
    let on_choice = panel.on(move |draft, index: usize| {
        if let Some((_, export)) = index.checked_sub(1).and_then(|index| all.get(index)) {
            start(draft, lang, export);
        }
    });
    html! { <Select label={words::export(lang)} {options} chosen=0 {on_choice} /> }
}

fn start(draft: &mut Draft, lang: Lang, export: &Export) {
    match (export, &draft.last_review) {
        (Export::Rows, Some(checked)) => save("review", Format::Csv, checked.csv.get(lang)),
        (Export::Baseline, Some(checked)) => save("movelab-baseline", Format::Json, &checked.baseline),
        (Export::Audit(name, format), _) => {
            let job = |survey| ExportAudit { survey, name: name.clone(), format: *format, lang };
            draft.export = draft.survey().map(|it| WithFiles { job: job(it.job), files: it.files });
        }
        _ => {}
    }
}

pub fn save(stem: &str, format: Format, text: &str) {
    match format {
        // Without the mark, a spreadsheet takes the file for the system's own encoding.
        Format::Csv => download(&format!("{stem}.csv"), &["\u{feff}", text].concat()),
        Format::Json => download(&format!("{stem}.json"), text),
    }
}
