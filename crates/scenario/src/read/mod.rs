//! From text to a [`Scenario`].

mod entries;
mod field;
mod look_alikes;
mod spelling;
mod steps;
mod tables;
mod totals;

use std::collections::BTreeSet;

use movelab_hdfs::HadoopVersion;
use movelab_hive::{HiveVersion, Patches};
use toml_edit::{Document, TomlError};

use crate::source::Toml;
use crate::{Caption, Limit, Scenario, ScenarioError, ScenarioErrorKind, User, Wanted};
use field::is_account;
pub use field::{Field, Record};
use totals::Totals;

type Result<T> = std::result::Result<T, ScenarioError>;

const FORMAT: u64 = 1;
const TOP_KEYS: &[&str] = &[
    "format",
    "title",
    "title_zh",
    "note",
    "note_zh",
    "hive",
    "hadoop",
    "metastore",
    "patches",
    "distcp",
    "users",
    "conf",
    "hdfs",
    "local",
    "objects",
    "tables",
    "steps",
];
const HIVE_LINES: &[&str] = &["0.13", "1.2", "2.3", "3.1", "4.0"];
const HADOOP_LINES: &[&str] = &["2.7", "2.10", "3.3"];
/// How much of a line that is not TOML an error quotes.
const MAX_QUOTED_CHARACTERS: usize = 120;

/// Versions that replace those in the text, which are then not read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Versions {
    pub hive: Option<HiveVersion>,
    pub hadoop: Option<HadoopVersion>,
}

impl Scenario {
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, Versions::default())
    }

    pub fn parse_with(text: &str, versions: Versions) -> Result<Self> {
        let at_start = |kind| ScenarioError { line: 1, column: 1, key: Vec::new(), kind: Box::new(kind) };
        Limit::TextBytes.check(text.len() as u64).map_err(at_start)?;
        read_toml(text, |root| match root.table()?.is_empty() {
            true => Err(at_start(ScenarioErrorKind::Empty)),
            false => read(root, versions),
        })
    }
}

/// Reads TOML as people save and type it. Other formats use this to be as tolerant as a scenario.
pub fn read_toml<T, E: From<ScenarioError>>(
    text: &str,
    read: impl FnOnce(&Field<'_>) -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    let toml = Toml::new(text);
    let document = Document::parse(toml.text.as_str()).map_err(|error| syntax_error(&toml, &error))?;
    read(&Field::root(&toml, document.as_table()))
}

/// Reads a version as the key `hive` takes it.
pub fn parse_hive_version(text: &str) -> std::result::Result<HiveVersion, ScenarioErrorKind> {
    HiveVersion::parse(text.trim()).ok_or_else(|| unknown_version(text, HIVE_LINES))
}

/// Reads a version as the key `hadoop` takes it.
pub fn parse_hadoop_version(text: &str) -> std::result::Result<HadoopVersion, ScenarioErrorKind> {
    HadoopVersion::parse(text.trim()).ok_or_else(|| unknown_version(text, HADOOP_LINES))
}

fn unknown_version(text: &str, lines: &'static [&'static str]) -> ScenarioErrorKind {
    ScenarioErrorKind::Wrong { expected: Wanted::OneOf(lines), found: text.to_owned() }
}

fn syntax_error(toml: &Toml, error: &TomlError) -> ScenarioError {
    let (line, column) = toml.line_and_column(error.span().map_or(0, |span| span.start));
    let quoted =
        toml.text.lines().nth(line - 1).unwrap_or_default().trim().chars().take(MAX_QUOTED_CHARACTERS);
    let kind =
        ScenarioErrorKind::Syntax { detail: error.message().trim().to_owned(), line: quoted.collect() };
    ScenarioError { line, column, key: Vec::new(), kind: Box::new(kind) }
}

fn read(root: &Field<'_>, versions: Versions) -> Result<Scenario> {
    // A newer format may have keys that would be called misspelt here.
    if let Some(format) = root.table()?.iter().find(|field| field.name == "format") {
        let number = format.whole_number(FORMAT)?;
        if number > FORMAT {
            return Err(format.error(ScenarioErrorKind::NewerFormat(number)));
        }
    }
    let top = root.record(TOP_KEYS, Wanted::Table)?;
    let hive = version(top.get("hive"), versions.hive, parse_hive_version)?.unwrap_or_default();
    let mut scenario = Scenario {
        title: caption(&top, "title", "title_zh")?,
        note: caption(&top, "note", "note_zh")?,
        hive,
        hadoop: version(top.get("hadoop"), versions.hadoop, parse_hadoop_version)?
            .unwrap_or(hive.usual_hadoop()),
        users: top.read("users", users)?.unwrap_or_default(),
        settings: top.read("conf", settings)?.unwrap_or_default(),
        metastore: top.read("metastore", Field::account)?,
        patches: top.read("patches", patches)?.unwrap_or_default(),
        distcp_missing: top.read("distcp", |field| field.choice(&["missing"]))?.is_some(),
        ..Scenario::default()
    };
    let mut totals = Totals::default();
    let (entry_fields, table_fields): (Vec<_>, Vec<_>);
    (entry_fields, scenario.entries) = entries::read(&top, &mut totals)?.into_iter().unzip();
    (table_fields, scenario.tables) = tables::read(top.get("tables"), &scenario.conf())?.into_iter().unzip();
    scenario.steps = steps::read(top.get("steps"), &scenario.conf(), scenario.hadoop, &mut totals)?;
    look_alikes::check(&top, &scenario.users)?;
    entries::check_together(&scenario, root, &entry_fields, &table_fields)?;
    Ok(scenario)
}

fn caption(top: &Record<'_>, key: &str, chinese_key: &str) -> Result<Caption> {
    Ok(Caption { text: top.read(key, Field::text)?, chinese: top.read(chinese_key, Field::text)? })
}

fn version<V>(
    field: Option<&Field<'_>>,
    chosen: Option<V>,
    parse: fn(&str) -> std::result::Result<V, ScenarioErrorKind>,
) -> Result<Option<V>> {
    match (chosen, field) {
        (None, Some(field)) => parse(&field.text()?).map(Some).map_err(|kind| field.error(kind)),
        (chosen, _) => Ok(chosen),
    }
}

fn users(section: &Field<'_>) -> Result<Vec<User>> {
    let mut names = Distinct::default();
    let user = |field: &Field<'_>| {
        if !is_account(&field.name) {
            return Err(field.wrong_key(Wanted::Name));
        }
        // `hive = ["hadoop"]` is a user, and `hive = "2.3"` a version that slipped below `[users]`.
        if field.text().is_ok_and(|text| {
            !matches!(field.name.as_str(), "hive" | "hadoop" | "hdfs") || text.contains('.')
        }) {
            field.refuse_top_level_key()?;
        }
        names.add(field, &field.name)?;
        Ok(User { name: field.name.clone(), groups: field.list(Field::account)? })
    };
    section.dotted_members(|_| false)?.iter().map(user).collect()
}

fn settings(section: &Field<'_>) -> Result<Vec<(String, String)>> {
    let mut names = Distinct::default();
    let setting = |field: &Field<'_>| {
        field.refuse_top_level_key()?;
        names.add(field, field.name.trim())?;
        let values = field.list(|value| value.scalar(Wanted::SettingValue))?;
        Ok((field.name.trim().to_owned(), values.join(",")))
    };
    section.dotted_members(|_| false)?.iter().map(setting).collect()
}

fn patches(field: &Field<'_>) -> Result<Patches> {
    let chosen = field.list(|patch| patch.choice(&["client-identity", "temp-dir-owner", "mkdir-owner"]))?;
    let [client_identity, temp_dir_owner, mkdir_owner] = [0, 1, 2].map(|index| chosen.contains(&index));
    Ok(Patches { client_identity, temp_dir_owner, mkdir_owner })
}

/// Refuses two keys that differ for TOML and mean the same here, such as `"/a"` and `"/a/"`.
#[derive(Default)]
struct Distinct(BTreeSet<String>);

impl Distinct {
    fn add(&mut self, field: &Field<'_>, meaning: &str) -> Result<()> {
        if self.0.insert(meaning.to_owned()) {
            return Ok(());
        }
        Err(field.key_error(ScenarioErrorKind::Duplicate(meaning.to_owned())))
    }
}
