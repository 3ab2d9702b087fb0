//! The metastore's catalogue of databases, tables and partitions.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use movelab_engine::warehouse::{DEFAULT_DATABASE, split_name};
use movelab_hdfs::{Node, Path};
use movelab_sql::{Condition, DEFAULT_PARTITION, Test, View};

use crate::Traits;
use crate::doubts::Doubt;
use crate::write_ids::{Transactional, WriteLog};

#[derive(Clone, Debug, Default)]
pub struct Metastore {
    /// A database with no location of its own is in the warehouse directory.
    databases: BTreeMap<String, Option<Path>>,
    tables: BTreeMap<FullName, (Table, Partitions)>,
    /// Those that a temporary table of their name hides.
    pub(crate) hidden: BTreeMap<FullName, (Table, Partitions)>,
    pub(crate) views: BTreeMap<FullName, View>,
    pub(crate) doubts: Vec<Doubt>,
}

/// Locations by partition name, such as `dt=1/hr=0`.
pub(crate) type Partitions = BTreeMap<String, Path>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FullName {
    pub database: String,
    pub table: String,
}

impl fmt::Display for FullName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.database, self.table)
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub name: FullName,
    /// Qualified.
    pub location: Path,
    pub partitioned_by: Vec<String>,
    /// The type of each. Where there is none, it is `string`.
    pub partition_types: Vec<String>,
    pub external: bool,
    pub auto_purge: bool,
    pub buckets: Option<u64>,
    pub is_text: bool,
    /// It exists from the start, so nothing has said what its format is.
    pub is_declared: bool,
    pub temporary: bool,
    /// Rows went to a partition with a stand-in for its values, so they may belong to any.
    pub(crate) has_assumed_values: bool,
    /// The statistics that Hive has gathered, the latest last, for the partitions whose names start with these parts.
    pub(crate) counted: Vec<(Rc<str>, Counted)>,
    /// `external.table.purge`.
    pub purges_external: bool,
    pub transactional: Option<Transactional>,
    pub(crate) writes: WriteLog,
    /// What follows `STORED AS`, in upper case.
    pub stored_as: String,
    /// Spark's data source, in lower case, if Spark made it a table of its own kind.
    pub provider: Option<String>,
}

/// What the metastore knows of a partition's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Counted {
    #[default]
    Nothing,
    Rows,
    Columns,
}

/// How a table that exists from the start keeps its rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Storing<'a> {
    pub transactional: Option<Transactional>,
    /// By Spark's name for it.
    pub format: Option<&'a str>,
    pub is_data_source: bool,
}

impl Table {
    pub(crate) fn partition_type(&self, column: &str) -> &str {
        let mut typed = self.partitioned_by.iter().zip(&self.partition_types);
        typed.find(|(name, _)| *name == column).map_or("string", |(_, its_type)| its_type)
    }

    /// A managed text table.
    pub fn new(name: FullName, location: Path, partitioned_by: Vec<String>) -> Self {
        Self {
            name,
            location,
            partitioned_by,
            partition_types: Vec::new(),
            external: false,
            auto_purge: false,
            buckets: None,
            is_text: true,
            is_declared: false,
            temporary: false,
            has_assumed_values: false,
            counted: Vec::new(),
            purges_external: false,
            transactional: None,
            writes: WriteLog::default(),
            stored_as: "TEXTFILE".to_owned(),
            provider: None,
        }
    }

    /// Whether its format is one of these, which are in upper case.
    pub(crate) fn is_stored_as(&self, formats: &[&str]) -> bool {
        let own = self.provider.as_ref().unwrap_or(&self.stored_as).to_ascii_uppercase();
        formats.iter().any(|format| own.contains(format))
    }

    pub(crate) fn counted_in(&self, partition: &str) -> Counted {
        let latest = self.counted.iter().rfind(|(start, _)| is_under(partition, start));
        latest.map_or(Counted::Nothing, |(_, counted)| *counted)
    }

    /// Whether dropping it leaves its files, and truncating it is refused.
    pub fn keeps_files_on_drop(&self) -> bool {
        self.external && !self.purges_external
    }

    /// Where a partition goes unless it is given a location. With no name, the table's directory.
    pub fn path_of(&self, partition: &str) -> Path {
        if partition.is_empty() { self.location.clone() } else { self.location.child(partition) }
    }

    pub fn set_properties(&mut self, properties: &[(String, String)], traits: &Traits) {
        let insert_only = properties.iter().any(|(key, value)| {
            key == "transactional_properties" && value.eq_ignore_ascii_case("insert_only")
        });
        for (key, value) in properties {
            let is_true = value.eq_ignore_ascii_case("true");
            match key.as_str() {
                "auto.purge" => self.auto_purge = is_true,
                "skip.trash" if traits.translates_to_external => self.auto_purge = is_true,
                "external.table.purge" if traits.translates_to_external => self.purges_external = is_true,
                "EXTERNAL" => self.external = is_true,
                "transactional" if is_true && insert_only => {
                    self.transactional = Some(Transactional::InsertOnly)
                }
                "transactional" if is_true => self.transactional = Some(Transactional::Full),
                _ => {}
            }
        }
    }
}

impl Metastore {
    /// Adds a table that exists from the start, with the partition directories that it has.
    /// `name` is `table` or `db.table`.
    pub fn declare(
        &mut self,
        name: &str,
        location: &Path,
        partitioned_by: &[String],
        external: bool,
        Storing { transactional, format, is_data_source }: Storing<'_>,
        starting: &movelab_hdfs::View<'_>,
    ) {
        let name = name.to_lowercase();
        let (database, table) = split_name(&name);
        self.databases.entry(database.to_owned()).or_default();
        let location = match location.file_system() {
            Some(system) => system.root().with_path(location.path()),
            None => location.clone(),
        };
        let partitioned_by: Vec<_> = partitioned_by.iter().map(|column| column.to_lowercase()).collect();
        let partitions = existing_partitions(starting.get(&location), &partitioned_by);
        let name = FullName { database: database.to_owned(), table: table.to_owned() };
        let writes = transactional.and(starting.get(&location)).map(WriteLog::found_in).unwrap_or_default();
        let is_declared = format.is_none();
        let format =
            format.unwrap_or(if transactional == Some(Transactional::Full) { "orc" } else { "text" });
        let is_plain = matches!(format, "text" | "csv" | "json");
        let (is_text, provider) = (is_plain && !is_data_source, is_data_source.then(|| format.to_owned()));
        let mut table = Table {
            external,
            transactional,
            writes,
            is_text,
            provider,
            is_declared,
            ..Table::new(name, location, partitioned_by)
        };
        if !is_plain {
            table.stored_as = format.to_ascii_uppercase();
        }
        self.put_table(table, partitions);
    }

    pub fn has_database(&self, name: &str) -> bool {
        name == DEFAULT_DATABASE || self.databases.contains_key(name)
    }

    pub(crate) fn database_location(&self, name: &str) -> Option<&Path> {
        self.databases.get(name)?.as_ref()
    }

    pub(crate) fn add_database(&mut self, name: &str, location: Path) {
        self.databases.insert(name.to_owned(), Some(location));
    }

    pub(crate) fn remove_database(&mut self, name: &str) {
        self.databases.remove(name);
        self.views.retain(|view, _| view.database != name);
        self.hidden.retain(|table, _| table.database != name);
    }

    pub fn table(&self, name: &FullName) -> Option<&Table> {
        self.tables.get(name).map(|(table, _)| table)
    }

    /// For all partitions whose names start with these parts.
    pub(crate) fn set_counted(&mut self, table: &FullName, start: &str, counted: Counted) {
        if let Some(table) = self.table_mut(table) {
            table.counted.retain(|(other, _)| !is_under(other, start));
            table.counted.push((start.into(), counted));
        }
    }

    pub(crate) fn table_mut(&mut self, name: &FullName) -> Option<&mut Table> {
        self.tables.get_mut(name).map(|(table, _)| table)
    }

    pub fn tables_in(&self, database: &str) -> Vec<Table> {
        self.tables
            .values()
            .map(|(table, _)| table)
            .filter(|table| table.name.database == database)
            .cloned()
            .collect()
    }

    pub(crate) fn all_tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.values().map(|(table, _)| table)
    }

    pub(crate) fn put_table(&mut self, table: Table, partitions: Partitions) {
        let (name, is_temporary) = (table.name.clone(), table.temporary);
        if !is_temporary && self.table(&name).is_some_and(|visible| visible.temporary) {
            self.hidden.insert(name, (table, partitions));
        } else if let Some(old) = self
            .tables
            .insert(name.clone(), (table, partitions))
            .filter(|(old, _)| is_temporary && !old.temporary)
        {
            self.hidden.insert(name, old);
        }
    }

    pub(crate) fn remove_table(&mut self, name: &FullName) -> Partitions {
        let removed = self.tables.remove(name);
        self.tables.extend(self.hidden.remove_entry(name));
        removed.map(|(_, partitions)| partitions).unwrap_or_default()
    }

    pub(crate) fn partitions(&self, table: &FullName) -> impl ExactSizeIterator<Item = (&String, &Path)> {
        self.tables.get(table).map(|(_, partitions)| partitions.iter()).unwrap_or_default()
    }

    /// The partitions, by name and location, that meet all the conditions on partition columns.
    /// A table without partitions counts as one with no name.
    pub(crate) fn directories_passing(
        &self,
        table: &Table,
        conditions: &[impl Borrow<Condition>],
    ) -> Vec<(String, Path)> {
        if conditions.iter().any(|it| it.borrow().test == Test::Never) {
            return Vec::new();
        }
        if table.partitioned_by.is_empty() {
            return vec![(String::new(), table.location.clone())];
        }
        let passing = self.partitions(&table.name).filter(|(name, _)| !fails(conditions, name));
        passing.map(|(name, location)| (name.clone(), location.clone())).collect()
    }

    /// Whether the condition is on a partition column, and it is not known which partitions meet it.
    pub fn cannot_prune(&self, table: &Table, Condition { column, test }: &Condition) -> bool {
        let is_unknown = |name: &String| {
            partition_values(name).any(|(named, value)| named == column && test.accepts(&value).is_none())
        };
        table.partitioned_by.contains(column)
            && match test.plain() {
                Test::Of(..) | Test::Not(_) | Test::Either(_) => {
                    self.partitions(&table.name).any(|(name, _)| is_unknown(name))
                }
                plain => *plain == Test::Unknown,
            }
    }

    pub fn partition(&self, table: &FullName, name: &str) -> Option<&Path> {
        self.tables.get(table)?.1.get(name)
    }

    pub(crate) fn partitions_mut(&mut self, table: &FullName) -> Option<&mut Partitions> {
        self.tables.get_mut(table).map(|(_, partitions)| partitions)
    }
}

fn is_under(partition: &str, start: &str) -> bool {
    partition
        .strip_prefix(start)
        .is_some_and(|rest| start.is_empty() || rest.is_empty() || rest.starts_with('/'))
}

fn existing_partitions(table: Option<Node<'_>>, columns: &[String]) -> Partitions {
    let mut level: Vec<_> =
        table.filter(|_| !columns.is_empty()).map(|node| (Vec::new(), node)).into_iter().collect();
    for column in columns {
        let fits = |node: &Node<'_>| {
            node.is_directory() && node.name().split_once('=').is_some_and(|(key, _)| key == column)
        };
        level = level
            .iter()
            .flat_map(|(names, node)| {
                node.children()
                    .filter(fits)
                    .map(move |child| ([names.as_slice(), &[child.name()]].concat(), child))
            })
            .collect();
    }
    let mut partitions = Partitions::new();
    for (names, node) in level {
        partitions.insert(names.join("/"), node.path());
    }
    partitions
}

/// `dt=1/hr=0`, for as many columns as there are values.
pub fn partition_name(columns: &[String], values: &[String]) -> String {
    let parts: Vec<_> =
        columns.iter().zip(values).map(|(column, value)| format!("{column}={}", escape(value))).collect();
    parts.join("/")
}

/// The columns and values that a partition's name holds.
pub fn partition_values(name: &str) -> impl Iterator<Item = (&str, String)> {
    name.split('/').filter_map(|part| part.split_once('=')).map(|(column, value)| (column, unescape(value)))
}

fn escape(value: &str) -> String {
    if value.is_empty() {
        return DEFAULT_PARTITION.to_owned();
    }
    let is_special = |letter: char| letter.is_ascii_control() || "\"#%'*/:=?\\{[]^".contains(letter);
    value
        .chars()
        .map(
            |letter| {
                if is_special(letter) { format!("%{:02X}", u32::from(letter)) } else { letter.to_string() }
            },
        )
        .collect()
}

fn unescape(value: &str) -> String {
    let mut pieces = value.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .and_then(|(digits, rest)| Some((u8::from_str_radix(digits, 16).ok()?, rest)))
        {
            Some((code, rest)) => text.extend(std::iter::once(char::from(code)).chain(rest.chars())),
            None => text.extend(["%", piece]),
        }
    }
    text
}

/// Whether one of them surely fails every row of the partition.
pub(crate) fn fails(tests: &[impl Borrow<Condition>], partition: &str) -> bool {
    partition_values(partition).any(|(column, value)| {
        tests
            .iter()
            .map(Borrow::borrow)
            .any(|it| it.column == column && it.test.accepts(&value) == Some(false))
    })
}
