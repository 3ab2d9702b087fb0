//! One reading of a paste: the cluster as it states it, with every gap filled and noted.

use std::collections::{BTreeMap, BTreeSet};

use movelab_hdfs::settings::PROXY_USER_PREFIX;
use movelab_hdfs::{Path, Seed, Setting};
use movelab_hive::{HiveVersion, settings};
use movelab_paste::{Failure, FailureKind, Paste, TableFacts, is_modelled_setting};

use crate::task::{Task, without_host};
use crate::{Assumption, Versions, likeness};

/// The most names that a statement makes before its move.
const MAX_NAMES_LEFT: u64 = 9;

/// A choice where the paste is silent. The default is the most harmless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Guess {
    /// A user whose groups are not given is in none of those of the files.
    pub is_stranger: bool,
    /// Which of the places or amounts that the error allows.
    pub variant: u64,
    /// The pasted proxy rules of HiveServer2's account are all that it has.
    pub has_no_other_proxy_rule: bool,
}

impl Guess {
    pub fn all(paste: &Paste) -> Vec<Self> {
        let variants = match likeness::error_of(paste) {
            Some(failure) if failure.kind == FailureKind::Quota => MAX_NAMES_LEFT,
            Some(failure) if failure.quotes_an_ancestor => 3,
            Some(failure) if failure.kind == FailureKind::ZoneBoundary => 2,
            _ => 1,
        };
        let mut all = Vec::new();
        for is_stranger in [false, true] {
            all.extend((0..variants).map(|variant| Self { is_stranger, variant, ..Self::default() }));
        }
        // Hive 0.13 words a refused proxy as it does any other refusal.
        if paste.settings.keys().any(|key| key.starts_with(PROXY_USER_PREFIX)) {
            all.push(Self { has_no_other_proxy_rule: true, ..Self::default() });
        }
        all
    }
}

/// Where one output of the statement goes.
#[derive(Clone, Debug)]
pub(super) struct Place {
    /// The table's directory, or the exported one.
    pub root: Path,
    /// With the static partitions.
    pub directory: Path,
    pub replaces: bool,
    pub is_new: bool,
}

pub(super) struct World<'a> {
    pub paste: &'a Paste,
    pub task: Option<&'a Task>,
    pub hive: HiveVersion,
    /// HDP 3 or CDP, whose tables are transactional and whose HiveServer2 acts as itself.
    pub is_managed_platform: bool,
    pub guess: Guess,
    pub user: String,
    pub through: Option<String>,
    /// Whom HDFS sees.
    pub actor: String,
    pub users: BTreeMap<String, Vec<String>>,
    pub settings: Vec<(String, String)>,
    pub tables: BTreeMap<String, TableFacts>,
    pub places: Vec<Place>,
    pub source: Option<Path>,
    /// Who runs what first, to leave the metastore and the tree at odds as no starting tree can.
    pub preparation: Option<(String, String)>,
    /// By dynamic partition, or under an empty name.
    pub writes: BTreeMap<String, Vec<u64>>,
    pub seeds: BTreeMap<Path, Seed>,
    /// Entries that stand for that many.
    pub counts: BTreeMap<Path, u64>,
    /// Files that no listing showed.
    pub stand_ins: BTreeSet<Path>,
    pub assumptions: Vec<Assumption>,
}

impl<'a> World<'a> {
    pub fn new(paste: &'a Paste, task: Option<&'a Task>, hive: HiveVersion, guess: Guess) -> Self {
        let mut known: Vec<_> = paste.settings.iter().filter(|(key, _)| is_modelled_setting(key)).collect();
        // Of a setting's names, the one that was set last wins.
        known.sort_by_key(|(_, setting)| setting.line);
        let mut world = Self {
            paste,
            task,
            hive,
            is_managed_platform: Versions::of(paste).is_managed_platform(paste),
            guess,
            user: String::new(),
            through: None,
            actor: String::new(),
            users: paste.users.clone(),
            settings: known.into_iter().map(|(key, it)| (key.clone(), without_host(&it.value))).collect(),
            tables: paste.tables.clone(),
            places: Vec::new(),
            source: None,
            preparation: None,
            writes: BTreeMap::new(),
            seeds: BTreeMap::new(),
            counts: BTreeMap::new(),
            stand_ins: BTreeSet::new(),
            assumptions: Vec::new(),
        };
        world.take_listed();
        if let Some(task) = task {
            if task.line.is_none() {
                world.assume(Assumption::Statement(task.run.clone()));
            }
            world.choose_actor(task);
            world.find_places(task);
            world.infer_catalog(task);
            world.explain_error();
            world.choose_groups();
            world.fill_tree(task);
            world.remove_uncleared_directory();
        }
        world.settle();
        world
    }

    pub fn error(&self) -> Option<&'a Failure> {
        likeness::error_of(self.paste)
    }

    pub fn error_path(&self) -> Option<&'a Path> {
        self.error()?.path.as_ref()
    }

    pub fn assume(&mut self, assumption: Assumption) {
        self.assumptions.push(assumption);
    }

    /// As the paste sets it, or else this version's default.
    pub fn setting(&self, setting: &Setting) -> &str {
        let set = self.settings.iter().rfind(|(key, _)| setting.is_named(key));
        set.map_or(settings::in_version(self.hive, setting).default, |(_, value)| value)
    }

    /// Sets what the paste implies, unless it states that setting.
    pub fn assume_setting(&mut self, key: &str, value: &str) {
        if self.paste.setting(key).is_none() {
            self.settings.push((key.to_owned(), value.to_owned()));
            self.assume(Assumption::Setting { key: key.to_owned(), value: value.to_owned() });
        }
    }
}
