//! Where a table is, by what is known of it before a script starts.

use std::collections::{BTreeMap, BTreeSet};

use movelab_engine::warehouse::{DEFAULT_DATABASE, database_location, split_name};
use movelab_hdfs::Path;
use movelab_hive::settings::EXTERNAL_WAREHOUSE_DIR;
use movelab_hive::{HiveVersion, Transactional};
use movelab_paste::{TableFacts, words};

use super::history::{columns_of, numbered, shows_writes};
use crate::Cluster;
use crate::setup::Setup;

#[derive(Clone, Copy)]
pub(crate) struct Catalog<'a> {
    pub cluster: &'a Cluster,
    pub setup: &'a Setup,
    pub of_scripts: &'a Definitions,
}

/// The tables and views that the review's scripts make and keep, each with its script.
#[derive(Default)]
pub(crate) struct Definitions {
    pub tables: BTreeMap<String, (String, TableFacts)>,
    pub views: BTreeMap<String, (String, movelab_sql::View)>,
    /// The tables whose number of columns depends on which statements have run.
    pub reshaped: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// Its `location` is that of [`Self::root`].
    pub facts: TableFacts,
    pub root: Path,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Defined,
    /// A listing has a directory of its name.
    Listed,
    OtherScript(String),
    /// The script itself makes it.
    Made {
        is_temporary: bool,
    },
    Assumed,
}

impl Table {
    pub fn new(facts: TableFacts, root: Path, origin: Origin) -> Self {
        Self { facts: TableFacts { location: Some(root.clone()), ..facts }, root, origin }
    }
}

impl Catalog<'_> {
    /// `columns` are those that the statement takes it to be partitioned by.
    pub(super) fn table(&self, name: &str, script: &str, columns: &[String]) -> Table {
        let defined = self.cluster.facts.tables.get(name).map(|facts| (facts, Origin::Defined));
        let of_script = self.of_scripts.tables.get(name).filter(|(file, _)| file != script);
        let stated = defined.or(of_script.map(|(file, facts)| (facts, Origin::OtherScript(file.clone()))));
        let listed = || self.listed_place(name);
        let (mut facts, origin) = match stated {
            Some((facts, origin)) => (facts.clone(), origin),
            None => (TableFacts::default(), listed().map_or(Origin::Assumed, |_| Origin::Listed)),
        };
        let root =
            facts.location.clone().or_else(listed).unwrap_or_else(|| self.new_place(name, facts.external));
        let is_guessed = matches!(origin, Origin::Listed | Origin::Assumed);
        let directory = self.cluster.tree.get(&root);
        if is_guessed || facts.is_described {
            let shown = directory.map(columns_of).unwrap_or_default();
            facts.partitioned_by = if columns.len() > shown.len() { columns.to_vec() } else { shown };
            facts.partition_types =
                directory.map(|it| numbered(it, &facts.partitioned_by)).unwrap_or_default();
        }
        if is_guessed {
            facts.external = root.names().any(|name| name == "external");
            let shows_writes = directory.is_some_and(|it| shows_writes(it, &facts.partitioned_by));
            // A full one would refuse what is not ORC, on nothing but a guess.
            facts.transactional =
                (shows_writes && self.setup.hive >= HiveVersion::V3_1).then_some(Transactional::InsertOnly);
        }
        Table::new(facts, root, origin)
    }

    pub(super) fn listed_place(&self, name: &str) -> Option<Path> {
        let (database, table) = split_name(name);
        let usual = [false, true].map(|is_external| self.database_place(database, is_external));
        let places = usual.iter().chain(self.cluster.tree.database(database)).map(|it| it.child(table));
        places.into_iter().find(|place| self.cluster.tree.get(place).is_some())
    }

    /// Where Hive makes a table that names no location.
    pub(super) fn new_place(&self, name: &str, is_external: bool) -> Path {
        let (database, table) = split_name(name);
        self.database_place(database, is_external).child(table)
    }

    pub(super) fn database_place(&self, database: &str, is_external: bool) -> Path {
        let is_apart = is_external && self.setup.hive >= HiveVersion::V3_1;
        let apart = words::path(self.setup.setting(&EXTERNAL_WAREHOUSE_DIR)).filter(|_| is_apart);
        database_location(&apart.unwrap_or_else(|| self.setup.warehouse()), database)
    }

    /// Those that are defined, and those that a listing has a directory for.
    pub(super) fn tables_in(&self, database: &str) -> Vec<String> {
        let defined = self.cluster.facts.tables.keys().filter(|name| split_name(name).0 == database).cloned();
        let folders = self.cluster.tree.database(database).iter().filter_map(|it| self.cluster.tree.get(it));
        let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let listed = folders.flat_map(|it| it.directories()).filter(|(name, _)| is_name(name));
        defined.chain(listed.map(|(name, _)| format!("{database}.{}", name.to_lowercase()))).collect()
    }

    pub(super) fn has_database(&self, database: &str) -> bool {
        database == DEFAULT_DATABASE
            || !self.cluster.tree.database(database).is_empty()
            || self.cluster.facts.tables.keys().any(|name| split_name(name).0 == database)
    }

    /// Whether the listings show that the database has no such table in any of its directories.
    pub(super) fn lacks_table(&self, name: &str) -> bool {
        let (database, table) = split_name(name);
        let listed = self.cluster.tree.database(database);
        let usual = [self.database_place(database, false)];
        let places = if listed.is_empty() { usual.as_slice() } else { listed };
        places.iter().all(|place| self.cluster.lacks(&place.child(table)))
    }
}
