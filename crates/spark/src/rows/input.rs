//! Where a query's rows come from: the sizes that a step gives, its own values, or the files of tables.

use std::cmp::Reverse;
use std::rc::Rc;

use movelab_engine::settings::SLOTS;
use movelab_engine::{Engine, Job, JobKind, Split, Splitting};
use movelab_hdfs::{Origin, Path, Status};
use movelab_hive::{ASSUMED_WRITES, Fact, NotModelled, Table, Written, partition_name};
use movelab_sql::Condition;

use super::{Rows, Share, Task, bytes_of, runs};
use crate::refusal::NamedBy;
use crate::session::Session;
use crate::settings::{MASTER, MAX_FAILURES, PARALLELISM};
use crate::thrown::Result;

/// No real cluster tries a task more often.
const MOST_ATTEMPTS: i64 = 100;

/// The rows of a query, as they are known before anything is deleted.
pub(crate) struct Source<'a> {
    pub rows: Rows<'a>,
    /// The tasks, where no table is read.
    pub(super) given: Vec<Task>,
    pub(super) scans: Vec<Scan>,
}

pub(super) struct Scan {
    pub table: Table,
    pub files: Listing,
}

pub(super) enum Listing {
    /// Spark's own reader lists each partition's files when it plans.
    Listed(Vec<(Rc<str>, Status)>),
    /// Hadoop's lists the partitions' directories when the job starts.
    Unlisted(Vec<(String, Path)>),
}

impl Source<'_> {
    pub fn reads_tables(&self) -> bool {
        !self.scans.is_empty()
    }
}

impl Session<'_> {
    /// `dynamic` are the partition columns that the last of each row of `VALUES` fill.
    pub(crate) fn source<'a>(&mut self, rows: Rows<'a>, dynamic: &[String]) -> Result<Source<'a>> {
        match self.request.client.writes_of(self.statement) {
            Some(writes) => Ok(Source { rows, given: tasks_of(writes), scans: Vec::new() }),
            None => self.source_from_tables(rows, dynamic),
        }
    }

    /// Whatever the step's `writes` say.
    pub(crate) fn source_from_tables<'a>(
        &mut self,
        rows: Rows<'a>,
        dynamic: &[String],
    ) -> Result<Source<'a>> {
        let given = |given| Ok(Source { rows, given, scans: Vec::new() });
        let Some(query) = rows.query else { return given(self.tasks_of_values(rows.values, dynamic)?) };
        if let Some(made) = &query.made_rows {
            return given(self.tasks_of_values(made, dynamic)?);
        }
        for source in query.sources.iter().filter(|it| self.request.own_tables.contains(&it.table.name)) {
            self.table_named_by(NamedBy::Query, &source.table)?;
        }
        let found: Option<Vec<Table>> =
            query.sources.iter().map(|source| self.find_table(&source.table)).collect();
        let Some(tables) = found.filter(|tables| !tables.is_empty()) else {
            let unknown = query.sources.iter().find(|source| self.find_table(&source.table).is_none());
            let table = unknown.map(|source| source.table.to_string()).unwrap_or_default().into();
            self.note_as_hive(Fact::AssumedWrites { table, sizes: ASSUMED_WRITES.to_vec() });
            return given(tasks_of(&[Written { partition: String::new(), sizes: ASSUMED_WRITES.to_vec() }]));
        };
        for (applies, gap) in
            [(query.more_stages, NotModelled::EarlierJobs), (query.sampled, NotModelled::Sampling)]
        {
            if applies {
                self.note_as_hive(Fact::NotModelled(gap));
            }
        }
        let scans = tables
            .into_iter()
            .zip(&query.sources)
            .map(|(table, source)| self.scan(table, &source.conditions));
        Ok(Source { rows, given: Vec::new(), scans: scans.collect::<Result<_>>()? })
    }

    fn scan(&mut self, table: Table, conditions: &[Rc<Condition>]) -> Result<Scan> {
        for condition in conditions.iter().filter(|it| table.partitioned_by.contains(&it.column)) {
            if self.world.metastore.cannot_prune(&table, condition) {
                let column = condition.column.as_str().into();
                self.note_as_hive(Fact::NotModelled(NotModelled::PartitionFilter { column }));
            }
        }
        let directories = self.with_hive(|hive| hive.partitions(&table, conditions));
        if !self.has_own_reader(&table) {
            return Ok(Scan { table, files: Listing::Unlisted(directories) });
        }
        self.check_converted(&table)?;
        let mut files = Vec::new();
        for (partition, directory) in directories {
            let (partition, entries) = (Rc::<str>::from(partition), self.visible_entries(&directory)?);
            files.extend(
                entries.into_iter().filter(|it| !it.is_directory()).map(|file| (partition.clone(), file)),
            );
        }
        Ok(Scan { table, files: Listing::Listed(files) })
    }

    /// Nothing for a directory that is not there.
    pub(crate) fn visible_entries(&mut self, directory: &Path) -> Result<Vec<Status>> {
        match self.fs().list_where(directory, &|entry| !entry.is_hidden()) {
            Err(error) if error.is_not_found() => Ok(Vec::new()),
            listed => Ok(listed?),
        }
    }

    /// The rows are shared out among the cores.
    fn tasks_of_values(&self, rows: &[Vec<String>], dynamic: &[String]) -> Result<Vec<Task>> {
        let share = |row: &Vec<String>| {
            let (partition, bytes) = movelab_sql::split_row(row, dynamic.len());
            Share { partition: partition_name(dynamic, &partition).into(), bytes }
        };
        let tasks = runs(rows.len(), rows.len().min(self.parallelism()? as usize));
        Ok(tasks.map(|run| rows.get(run).unwrap_or_default().iter().map(share).collect()).collect())
    }

    /// With no splits yet, unless the tasks are given.
    pub(super) fn job_of(&self, kind: JobKind, given: &[Task]) -> Job {
        Job {
            kind,
            engine: Engine::Spark,
            user: self.request.executors.into(),
            inputs: Vec::new(),
            splitting: Splitting::Given,
            splits: given.iter().map(|task| Split { bytes: bytes_of(task), pieces: Vec::new() }).collect(),
            grouping: None,
            reducers: None,
            dealing: None,
            branches: 0,
            outputs: Vec::new(),
            feeds_next_job: false,
            umask: None,
            in_place: false,
        }
    }

    /// The cores of `local` or `local[N]`. `None` on a cluster.
    pub(super) fn local_cores(&self) -> Option<i64> {
        let master = self.starting_conf.text(&MASTER).value;
        let cores = master.trim().strip_prefix("local")?.trim_matches(['[', ']']);
        Some(cores.parse().unwrap_or(1))
    }

    pub(super) fn parallelism(&self) -> Result<u64> {
        let cores = match self.local_cores() {
            _ if self.starting_conf.text(&PARALLELISM).origin != Origin::Default => {
                self.starting_conf.long(&PARALLELISM)?.value
            }
            Some(cores) => cores,
            None => self.conf.long(&SLOTS)?.value,
        };
        Ok(cores.clamp(1, super::MOST_TASKS as i64).unsigned_abs())
    }

    /// How often a task is tried.
    pub(crate) fn attempts(&self) -> Result<usize> {
        match self.local_cores() {
            Some(_) => Ok(1),
            None => Ok(self.starting_conf.long(&MAX_FAILURES)?.value.clamp(1, MOST_ATTEMPTS) as usize),
        }
    }
}

/// A task for each size, the largest first.
fn tasks_of(writes: &[Written]) -> Vec<Task> {
    let mut shares = Vec::new();
    for written in writes {
        let partition = Rc::<str>::from(written.partition.as_str());
        shares
            .extend(written.sizes.iter().map(|bytes| Share { partition: partition.clone(), bytes: *bytes }));
    }
    shares.sort_by_key(|share| Reverse(share.bytes));
    shares.into_iter().map(|share| vec![share]).collect()
}
