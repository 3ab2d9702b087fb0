//! What a paste states, each fact with its line. Nothing here is guessed.
//!
//! A line is an index into [`Paste::lines`], which has the number that the user sees.

use std::collections::{BTreeMap, BTreeSet};

use movelab_hdfs::{AclEntry, Mode, Path};
use movelab_hive::Transactional;

use crate::{Event, Failure, Product, Release, Tree};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paste {
    pub lines: Vec<Line>,
    /// How many lines of a long log were passed over.
    pub left_out: usize,
    /// In the order of the paste.
    pub events: Vec<Event>,
    /// All that is stated of each path, the last word winning. A path on HDFS has no scheme.
    pub nodes: Tree,
    /// Each row of a listing and each block of `getfacl` by itself, in the order of the paste.
    pub sightings: Vec<(Path, NodeFacts)>,
    /// Directories whose entries were all asked for.
    pub listed: BTreeMap<Path, Vec<Listed>>,
    /// What a command said does not exist, and on which line.
    pub absent: BTreeMap<Path, usize>,
    pub quotas: BTreeMap<Path, Quotas>,
    pub users: BTreeMap<String, Groups>,
    pub settings: BTreeMap<String, SettingFacts>,
    /// By `db.table`.
    pub tables: BTreeMap<String, TableFacts>,
    /// Their text may hold secrets.
    pub views: BTreeMap<String, movelab_sql::View>,
    pub releases: Vec<Release>,
    /// How paths on HDFS start, as in `hdfs://prod-ns`.
    pub name_nodes: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// In the user's own text, counted from 1.
    pub number: usize,
    /// It may hold secrets: search it, and never print or store it.
    pub text: String,
    pub topic: Topic,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Groups {
    pub line: usize,
    pub names: Vec<String>,
    /// `hdfs groups` gives those that count. `id` gives those of the machine that it ran on.
    pub are_of_name_node: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeFacts {
    pub line: usize,
    pub owner: Option<String>,
    pub group: Option<String>,
    /// With an ACL, the group digit is its mask.
    pub mode: Option<Mode>,
    pub is_directory: Option<bool>,
    pub size: Option<u64>,
    /// `None` until the entries themselves were seen.
    pub acl: Option<Vec<AclEntry>>,
    /// A listing shows a `+`.
    pub has_acl: bool,
    pub zone: Option<String>,
    /// `2019-03-11 16:30`
    pub modified: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listed {
    pub line: usize,
    pub recursive: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingFacts {
    pub line: usize,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableFacts {
    pub line: usize,
    pub location: Option<Path>,
    pub partitioned_by: Vec<String>,
    /// The type of each of them that holds whole numbers or dates.
    pub partition_types: BTreeMap<String, String>,
    /// How many columns it has, with those of its partitions, where its definition is sure to list them.
    pub width: Option<usize>,
    /// It is from `DESCRIBE FORMATTED`, whose columns are not read.
    pub is_described: bool,
    pub external: bool,
    pub transactional: Option<Transactional>,
    /// Spark's own kind, as with `USING parquet`.
    pub is_data_source: bool,
    /// As a scenario names it, if it is one of those.
    pub format: Option<&'static str>,
    pub buckets: Option<u64>,
    /// `auto.purge`: what is deleted skips the trash.
    pub skips_trash: bool,
    /// `external.table.purge`: a drop deletes the files, although the table is external.
    pub owns_files: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quotas {
    pub line: usize,
    pub names: Option<Quota>,
    pub space: Option<Quota>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub limit: u64,
    /// An error gives the limit, but not what was in use before the run.
    pub used: Option<u64>,
}

/// Those that give facts come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Error,
    Statement,
    Table,
    Listing,
    Acl,
    Quota,
    Zones,
    Groups,
    Settings,
    Version,
    Progress,
    Command,
    /// Blank lines, rules and fences.
    Layout,
    Skipped,
}

impl Paste {
    /// Whether no line gave a fact.
    pub fn is_empty(&self) -> bool {
        self.lines.iter().all(|line| line.topic >= Topic::Command)
    }

    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings.get(key).map(|setting| setting.value.as_str())
    }

    /// The innermost cause of all that the paste shows.
    pub fn failure(&self) -> Option<&Failure> {
        self.events.iter().filter_map(|event| event.failure.as_ref()).max_by_key(|failure| failure.rank())
    }

    pub fn release(&self, product: Product) -> Option<&Release> {
        self.releases.iter().find(|release| release.product == product)
    }

    /// The numbers that the user sees, in order and each once.
    pub fn numbers(&self, lines: &[usize]) -> Vec<usize> {
        let numbers = lines.iter().filter_map(|line| Some(self.lines.get(*line)?.number));
        Vec::from_iter(numbers.collect::<BTreeSet<_>>())
    }

    /// The runs of lines with this topic as first and last line, counted from 1. Blank lines do not end one.
    pub fn lines_of(&self, topic: Topic) -> Vec<(usize, usize)> {
        let mut runs: Vec<(usize, usize)> = Vec::new();
        let mut in_run = false;
        for Line { number, topic: found, .. } in self.lines.iter().filter(|line| line.topic != Topic::Layout)
        {
            match runs.last_mut() {
                _ if *found != topic => {}
                Some(run) if in_run => run.1 = *number,
                _ => runs.push((*number, *number)),
            }
            in_run = *found == topic;
        }
        runs
    }
}
