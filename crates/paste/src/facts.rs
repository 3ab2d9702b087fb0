//! What a paste states. Nothing here is guessed, and no secret is kept.

use std::collections::{BTreeMap, BTreeSet};

use movelab_hdfs::{AclEntry, Mode, Path};
use movelab_hive::Transactional;
use movelab_sql::Statement;

use crate::{Failure, Outside, Release};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paste {
    /// A path on HDFS has no scheme.
    pub nodes: BTreeMap<Path, NodeFacts>,
    /// Directories whose entries were all asked for.
    pub listed: BTreeMap<Path, Listed>,
    /// What a command said does not exist.
    pub absent: BTreeSet<Path>,
    pub quotas: BTreeMap<Path, Quotas>,
    pub users: BTreeMap<String, Vec<String>>,
    pub settings: BTreeMap<String, SettingFacts>,
    /// By `db.table`.
    pub tables: BTreeMap<String, TableFacts>,
    /// Statements and shell commands that change files, in the order of the paste.
    pub actions: Vec<Action>,
    /// The innermost cause.
    pub failure: Option<Failure>,
    /// The last `FAILED:` line, from that word on, and its number.
    pub failed_line: Option<(usize, String)>,
    /// A client ended with an exception, and so printed no such line.
    pub crashed: bool,
    pub outside: Vec<Outside>,
    pub progress: Progress,
    pub releases: Vec<Release>,
    /// What each line was read as.
    pub topics: Vec<Topic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeFacts {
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
    pub location: Option<Path>,
    pub partitioned_by: Vec<String>,
    pub external: bool,
    pub transactional: Option<Transactional>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub line: usize,
    /// Who was logged in.
    pub login: Option<String>,
    /// By the last `USE` or the prompt.
    pub database: Option<String>,
    pub command: ActionCommand,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ActionCommand {
    Hive(Box<Statement>),
    Shell(String),
}

/// What Hive's own output says about the run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The statement went through HiveServer2.
    pub through_server: bool,
    /// Given to Beeline.
    pub connected_as: Option<String>,
    /// The account of the process, from a query's id.
    pub process_user: Option<String>,
    /// Who started the last client.
    pub login: Option<String>,
    /// By the last shell prompt.
    pub last_login: Option<String>,
    /// `db.table` of `Loading data to table`.
    pub table: Option<String>,
    pub partition: Vec<(String, Option<String>)>,
    pub source: Option<Path>,
    pub destination: Option<Path>,
    /// A staging directory, or a path inside one.
    pub staging: Option<Path>,
    /// The stack went through the function that replaces old files, or the one that adds to them.
    pub overwrites: Option<bool>,
    pub on_tez: bool,
    /// The error came as the client started, before any statement.
    pub while_connecting: bool,
    pub uses_trash: bool,
    /// Where a `CREATE TABLE … AS` could not stage.
    pub refused_staging_in: Option<Path>,
    /// The directory whose old files Hive could not clear.
    pub not_cleared: Option<Path>,
    /// A directory on the client's disk could not be made or emptied.
    pub local_disk_refused: bool,
    /// A rename failed without an exception.
    pub rename_returned_false: bool,
    /// A rename of one file found its name taken.
    pub name_was_taken: bool,
    /// `hive.load.data.owner`, as a refusal gives it.
    pub required_owner: Option<String>,
    pub checksums_differ: bool,
    /// Of the job that had the most.
    pub mappers: Option<u64>,
    /// The size of each file that Hive handed to distcp.
    pub sent_to_distcp: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quotas {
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
        self.topics.iter().all(|topic| *topic >= Topic::Command)
    }

    pub fn failed_with(&self, words: &str) -> bool {
        self.failed_line.as_ref().is_some_and(|(_, line)| line.contains(words))
    }

    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings.get(key).map(|setting| setting.value.as_str())
    }

    /// The listing that shows everything in this directory.
    pub fn listing_of(&self, directory: &Path) -> Option<Listed> {
        (0..=directory.depth()).rev().find_map(|depth| {
            let listed = self.listed.get(&directory.ancestor(depth))?;
            (listed.recursive || depth == directory.depth()).then_some(*listed)
        })
    }

    /// Whether the paste shows that nothing is at this path.
    pub fn lacks(&self, path: &Path) -> bool {
        let unseen = (1..=path.depth()).rev().map(|depth| path.ancestor(depth));
        unseen.take_while(|path| !self.nodes.contains_key(path)).any(|path| {
            self.absent.contains(&path)
                || path.parent().is_some_and(|parent| self.listing_of(&parent).is_some())
        })
    }

    /// The runs of lines with this topic as first and last line, counted from 1. Blank lines do not end one.
    pub fn lines_of(&self, topic: Topic) -> Vec<(usize, usize)> {
        let mut runs: Vec<(usize, usize)> = Vec::new();
        let mut in_run = false;
        for (number, found) in (1..).zip(&self.topics).filter(|(_, found)| **found != Topic::Layout) {
            match runs.last_mut() {
                _ if *found != topic => {}
                Some(run) if in_run => run.1 = number,
                _ => runs.push((number, number)),
            }
            in_run = *found == topic;
        }
        runs
    }
}
