//! What a scenario's text says, value by value as it was written, whether or not it makes sense.

use toml_edit::{Item, Value};

use super::document::{Section, pairs, parse};
use super::entries::normal_path;
use super::{EntryKey, StepKey, Store, TopKey};

/// The keys of one table with their values as text. A list is joined with commas.
#[derive(Clone, Debug, Default, PartialEq)]
struct Values(Vec<(String, String)>);

impl Values {
    fn of(table: &Item) -> Self {
        Self(
            pairs(Some(table))
                .filter_map(|(key, item)| Some((key.to_owned(), text(item.as_value()?))))
                .collect(),
        )
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    fn is_on(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    values: Values,
    pub patches: Vec<String>,
    /// Each user with its groups.
    pub users: Vec<(String, Vec<String>)>,
    pub settings: Vec<(String, String)>,
    pub entries: Vec<EntryDraft>,
    pub tables: Vec<TableDraft>,
    pub steps: Vec<StepDraft>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EntryDraft {
    pub store: Store,
    /// The path as it was written.
    pub key: String,
    /// The path without doubled or trailing slashes.
    pub path: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableDraft {
    pub name: String,
    pub location: Option<String>,
    pub partition_columns: Vec<String>,
    pub external: bool,
    pub transactional: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StepDraft {
    values: Values,
    pub writes: Option<WritesDraft>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WritesDraft {
    Files(Vec<OutputDraft>),
    /// The files of each dynamic partition, such as `dt=1`.
    Partitions(Vec<(String, Vec<OutputDraft>)>),
}

/// One file that a job writes, or `count` files of one size.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputDraft {
    pub size: String,
    pub count: Option<String>,
}

impl Draft {
    pub const EMPTY: &Self = &Self {
        values: Values(Vec::new()),
        patches: Vec::new(),
        users: Vec::new(),
        settings: Vec::new(),
        entries: Vec::new(),
        tables: Vec::new(),
        steps: Vec::new(),
    };

    /// `None` if the text is not TOML.
    pub fn read(source: &str) -> Option<Self> {
        let mut document = parse(source)?;
        Section::ALL.into_iter().for_each(|section| section.join_dotted_names(&mut document));
        let steps = document.remove("steps").and_then(|steps| steps.into_array_of_tables().ok());
        let section = |section: Section| pairs(document.get(section.name()));
        let entries = |store: Store| {
            section(store.section()).map(move |(key, entry)| EntryDraft {
                store,
                key: key.to_owned(),
                path: normal_path(key),
                values: Values::of(entry),
            })
        };
        Some(Self {
            values: Values::of(document.as_item()),
            patches: texts(document.get("patches")),
            users: section(Section::Users)
                .map(|(user, groups)| (user.to_owned(), texts(Some(groups))))
                .collect(),
            settings: document.get(Section::Conf.name()).map(Values::of).unwrap_or_default().0,
            entries: Store::ALL.into_iter().flat_map(entries).collect(),
            tables: section(Section::Tables).map(TableDraft::read).collect(),
            steps: steps.into_iter().flatten().map(|step| StepDraft::read(&Item::Table(step))).collect(),
        })
    }

    pub fn get(&self, key: TopKey) -> Option<&str> {
        self.values.get(key.name())
    }

    pub fn setting(&self, name: &str) -> Option<&str> {
        self.settings.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn entry(&self, store: Store, path: &str) -> Option<&EntryDraft> {
        self.entries.iter().find(|entry| entry.store == store && entry.path == path)
    }
}

impl EntryDraft {
    pub fn get(&self, key: EntryKey) -> Option<&str> {
        self.values.get(key.name())
    }

    pub fn is_file(&self) -> bool {
        self.get(EntryKey::Size).is_some()
    }

    pub fn is_read_only(&self) -> bool {
        self.values.is_on("read_only")
    }
}

impl TableDraft {
    fn read((name, table): (&str, &Item)) -> Self {
        let values = Values::of(table);
        Self {
            name: name.to_owned(),
            location: values.get("location").map(str::to_owned),
            partition_columns: texts(table.get("partitioned_by")),
            external: values.is_on("external"),
            transactional: values.get("transactional").map(str::to_owned),
        }
    }
}

impl StepDraft {
    fn read(step: &Item) -> Self {
        let partition = |(name, files): (&str, &Item)| (name.to_owned(), outputs(files));
        let writes =
            step.get("writes").map(|writes| match writes.is_table_like() && writes.get("size").is_none() {
                true => WritesDraft::Partitions(pairs(Some(writes)).map(partition).collect()),
                false => WritesDraft::Files(outputs(writes)),
            });
        Self { values: Values::of(step), writes }
    }

    pub fn get(&self, key: StepKey) -> Option<&str> {
        self.values.get(key.name())
    }
}

fn outputs(files: &Item) -> Vec<OutputDraft> {
    let output = |file: &Value| match file.as_inline_table() {
        Some(table) => OutputDraft {
            size: table.get("size").map(text).unwrap_or_default(),
            count: table.get("count").map(text),
        },
        None => OutputDraft { size: text(file), count: None },
    };
    members(Some(files)).into_iter().map(output).collect()
}

/// The values of a list. A lone value counts as a list of one.
fn members(item: Option<&Item>) -> Vec<&Value> {
    match item.and_then(Item::as_value) {
        Some(Value::Array(array)) => array.iter().collect(),
        value => Vec::from_iter(value),
    }
}

fn texts(item: Option<&Item>) -> Vec<String> {
    members(item).into_iter().map(text).collect()
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) if number.display_repr().starts_with("0o") => {
            format!("{:03o}", number.value())
        }
        Value::Array(array) => array.iter().map(text).collect::<Vec<_>>().join(","),
        other => other.clone().decorated("", "").to_string(),
    }
}
