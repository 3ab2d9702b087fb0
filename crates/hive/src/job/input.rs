//! Which files a query reads.

use std::borrow::Borrow;
use std::rc::Rc;

use movelab_engine::{Engine, InputFile, total};
use movelab_hdfs::{Chore, FsResult, Path, Reading, Status};
use movelab_sql::{Condition, Source, UNKNOWN_VALUE};

use super::compression::is_compressed;
use super::named_rows::with_branch_values;
use super::pools::{Pool, pools};
use super::row_filters::UNWANTED;
use crate::metastore::{Table, partition_values};
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::{Fact, NotModelled, Upkeep, World, settings};

/// A job's input files, in the order in which they are listed.
#[derive(Default)]
pub(super) struct Input {
    pub files: Vec<InputFile>,
    /// For each file, the name of the partition that it is in.
    pub partitions: Vec<Rc<str>>,
    /// The files that a further branch of a union reads too, with their partition's name there.
    pub repeats: Vec<(std::ops::Range<usize>, Rc<str>)>,
    pub scans: Vec<Scan>,
    pub compressed_text: Option<Path>,
    /// The first subdirectory that was passed over.
    pub unread_directory: Option<Path>,
    /// The input format of a transactional table does not let its files be combined.
    pub has_transactional: bool,
}

/// The part of the input that one table scan reads. Two scans never share a split.
pub(super) struct Scan {
    pub files: std::ops::Range<usize>,
    pub directories: usize,
}

impl Input {
    pub fn bytes(&self) -> u64 {
        total(self.files.iter().map(|file| file.size))
    }

    pub fn directories(&self) -> usize {
        self.scans.iter().map(|scan| scan.directories).sum::<usize>() + self.repeats.len()
    }

    pub fn add(&mut self, entries: &[Status], partition: &str, is_text: bool) {
        let partition: Rc<str> = partition.into();
        if self.unread_directory.is_none() {
            self.unread_directory =
                entries.iter().find(|entry| entry.is_directory()).map(|it| it.path.clone());
        }
        for (entry, file) in entries.iter().filter_map(|entry| Some((entry, entry.file?))) {
            let name = entry.path.name();
            let compressed = is_text && is_compressed(name);
            if compressed && self.compressed_text.is_none() {
                self.compressed_text = Some(entry.path.clone());
            }
            let splittable = !compressed || name.ends_with(".bz2");
            self.files.push(InputFile {
                path: entry.path.clone(),
                size: file.size,
                block_size: file.block_size,
                splittable,
            });
            self.partitions.push(partition.clone());
        }
    }

    /// On MapReduce, Hive stands an empty file in for a directory with nothing to read.
    fn add_placeholder(&mut self, directory: &Path, partition: &str) {
        self.files.push(InputFile::stand_in(directory.clone()));
        self.partitions.push(partition.into());
    }

    pub fn end_scan(&mut self, directories: usize) {
        let start = self.scans.last().map_or(0, |scan| scan.files.end);
        self.scans.push(Scan { files: start..self.files.len(), directories });
    }
}

pub(super) fn not_a_file(directory: &Path) -> Thrown {
    Thrown::of("java.io.IOException", format!("Not a file: {directory}"))
}

pub(super) fn size_of(setting: &Reading<i64>) -> u64 {
    u64::try_from(setting.value).unwrap_or(0)
}

impl Session<'_> {
    /// The partitions, by name and location, that pass the source's conditions.
    pub(crate) fn pruned_directories(&mut self, table: &Table, source: &Source) -> Vec<(String, Path)> {
        let mut filters = self.filters_of_joins(table, source);
        for condition in &source.conditions {
            if self.world.metastore.cannot_prune(table, condition) && !filters.account_for(condition) {
                self.note(Fact::NotModelled(NotModelled::PartitionFilter {
                    column: condition.column.as_str().into(),
                }));
            }
        }
        if self.reads_more_than_it_wants(table, source) {
            self.note(Fact::Upkeep(Upkeep::Unpruned { table: table.name.to_string().into() }));
        }
        let pruning = self.pruning(source);
        let mut directories = self.directories_passing(table, &pruning);
        let assumed = self.assumed_partitions(table, &pruning);
        directories.extend(Vec::from_iter(assumed.into_iter().filter(|it| !directories.contains(it))));
        self.note_late_filter(table, &filters, &directories);
        directories
    }

    /// Those whose values are stand-ins, and may really meet the conditions.
    pub(crate) fn assumed_partitions(
        &self,
        table: &Table,
        conditions: &[impl Borrow<Condition>],
    ) -> Vec<(String, Path)> {
        let may_pass = |name: &str| {
            let passes = |column: &str, value: &str| {
                let mut tests = conditions.iter().map(Borrow::borrow).filter(|it| it.column == column);
                value == UNKNOWN_VALUE || tests.all(|it| it.test.accepts(value) != Some(false))
            };
            name.contains(UNKNOWN_VALUE)
                && partition_values(name).all(|(column, value)| passes(column, &value))
        };
        let all = table.has_assumed_values.then(|| self.world.metastore.partitions(&table.name));
        all.into_iter()
            .flatten()
            .filter(|(name, _)| may_pass(name))
            .map(|(name, path)| (name.clone(), path.clone()))
            .collect()
    }

    /// As the metastore gives them. It tests every partition of the table, which counts as work.
    pub(crate) fn directories_passing(
        &self,
        table: &Table,
        conditions: &[impl Borrow<Condition>],
    ) -> Vec<(String, Path)> {
        let World { storage, metastore, .. } = &self.world;
        storage.count_chores(Chore::CatalogEntry, metastore.partitions(&table.name).len());
        if storage.exhausted().is_some() {
            Vec::new()
        } else {
            metastore.directories_passing(table, conditions)
        }
    }

    pub(super) fn list_input(&mut self, sources: &[(Table, &Source)]) -> Result<Input> {
        let (mut input, is_map_reduce) = (Input::default(), self.engine() == Engine::MapReduce);
        let pruned =
            Vec::from_iter(sources.iter().map(|(table, source)| self.pruned_directories(table, source)));
        for Pool { readers, directories } in pools(sources, pruned, is_map_reduce) {
            let Some((table, _)) = readers.first() else { continue };
            let filters =
                Vec::from_iter(readers.iter().map(|(table, source)| self.row_filters(table, source)));
            if directories.is_empty() && is_map_reduce {
                input.add_placeholder(&table.location, "");
            }
            for (partition, directory) in &directories {
                let entries = self.files_of_partition(table, directory)?;
                if entries.is_empty() && is_map_reduce {
                    input.add_placeholder(directory, partition);
                }
                let first = input.files.len();
                let mut names = readers.iter().zip(&filters).map(|((_, source), filters)| {
                    match filters.drop_all_of(partition) {
                        true => UNWANTED.to_owned(),
                        false => with_branch_values(partition, source),
                    }
                });
                input.add(&entries, &names.next().unwrap_or_default(), table.is_text);
                input.repeats.extend(names.map(|name| (first..input.files.len(), name.into())));
            }
            input.end_scan(directories.len().max(1));
            input.has_transactional |= table.transactional.is_some() && self.traits.has_transactions;
        }
        Ok(input)
    }

    pub(crate) fn files_of_partition(&mut self, table: &Table, directory: &Path) -> FsResult<Vec<Status>> {
        let entries = self.files_to_read(directory)?;
        if table.transactional.is_some() && self.traits.has_transactions {
            let entries = self.current_files(table, entries)?;
            return self.files_under(entries);
        }
        let goes_down = entries.iter().any(Status::is_directory)
            && (self.engine() == Engine::Tez || self.flag(&settings::RECURSIVE_INPUT).value);
        if goes_down { self.files_under(entries) } else { Ok(entries) }
    }

    /// With the visible files at any depth in the place of each directory.
    pub(super) fn files_under(&mut self, mut entries: Vec<Status>) -> FsResult<Vec<Status>> {
        let mut files = Vec::with_capacity(entries.len());
        entries.reverse();
        while let Some(entry) = entries.pop() {
            match entry.is_directory() {
                true => entries.extend(self.list_visible(&entry.path)?.into_iter().rev()),
                false => files.push(entry),
            }
        }
        Ok(files)
    }

    pub(crate) fn files_to_read(&mut self, directory: &Path) -> FsResult<Vec<Status>> {
        if self.fs().exists(directory)? { self.list_visible(directory) } else { Ok(Vec::new()) }
    }
}
