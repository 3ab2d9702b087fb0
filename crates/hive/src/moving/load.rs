//! The branch of `MoveTask` that loads a table, a partition, or each dynamic partition.

use movelab_engine::settings::LOADS_BACKWARDS;
use movelab_engine::warehouse::write_of;
use movelab_engine::{Aim, ItemKind};
use movelab_hdfs::{Node, Path};

use super::MoveOptions;
use super::replace_files::Replacement;
use crate::metastore::{Table, partition_name};
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown, wrapped};
use crate::transactions::{AcidWrite, WriteRoute};
use crate::write_ids::Transactional;
use crate::{MoveFlow, Question, WorkKind, settings};

/// What is loaded where.
#[derive(Clone)]
pub(crate) struct Load {
    pub table: Table,
    /// The values of the leading partition columns. The columns after them are dynamic.
    pub static_values: Vec<String>,
    pub overwrite: bool,
    /// What the statement says. A load that runs as a job may forget to overwrite.
    pub aim: Aim,
    pub local_source: bool,
}

impl Load {
    pub fn new(table: Table, static_values: Vec<String>, overwrite: bool, local_source: bool) -> Self {
        let aim = if overwrite { Aim::Overwrite } else { Aim::Append };
        Self { table, static_values, overwrite, aim, local_source }
    }

    pub fn dynamic_columns(&self) -> &[String] {
        self.table.partitioned_by.get(self.static_values.len()..).unwrap_or_default()
    }

    pub fn static_name(&self) -> String {
        partition_name(&self.table.partitioned_by, &self.static_values)
    }

    fn announcement(&self) -> String {
        let values = self.static_values.iter().map(String::as_str).chain(std::iter::repeat("null"));
        let pairs: Vec<_> = self
            .table
            .partitioned_by
            .iter()
            .zip(values)
            .map(|(column, value)| format!("{column}={value}"))
            .collect();
        let partition =
            if pairs.is_empty() { String::new() } else { format!(" partition ({})", pairs.join(", ")) };
        format!("Loading data to table {}{partition}", self.table.name)
    }
}

impl Session<'_> {
    /// Where a load ends up: the table, the partition, or the directory above the dynamic partitions.
    pub(crate) fn destination_of(&self, load: &Load) -> Path {
        let name = load.static_name();
        let known = self.world.metastore.partition(&load.table.name, &name).cloned();
        known.unwrap_or_else(|| load.table.path_of(&name))
    }

    /// `write` is given for a transactional table.
    pub(crate) fn load(&mut self, source: &Path, load: &Load, write: Option<&AcidWrite>) -> Result {
        self.print(load.announcement());
        if load.dynamic_columns().is_empty() {
            self.load_one(source, load, &load.static_name(), write)?;
        } else {
            if let Some(table) = self.world.metastore.table_mut(&load.table.name) {
                table.has_assumed_values |= self.query.assumes_values;
            }
            self.load_dynamic_partitions(source, load, write)?;
        }
        write.into_iter().for_each(|write| self.note_commit(&load.table, write));
        Ok(())
    }

    fn load_dynamic_partitions(&mut self, source: &Path, load: &Load, write: Option<&AcidWrite>) -> Result {
        let static_name = load.static_name();
        let mut directories =
            self.partition_directories(source, load.dynamic_columns().len()).catch_io(wrapped)?;
        let view = self.world.storage.latest();
        if self.traits.move_flow != MoveFlow::Pooled {
            directories.retain(|directory| view.get(directory).is_some_and(|node| node.child_count() > 0));
        }
        if let Some(write) = write.filter(|write| write.route == WriteRoute::InPlace) {
            let is_new = |entry: Node<'_>| write_of(entry.name()).is_some_and(|(id, _)| id == write.id);
            directories.retain(|directory| view.get(directory).is_some_and(|it| it.children().any(is_new)));
        }
        self.check_partition_count(directories.len())?;
        if self.conf.lookup(LOADS_BACKWARDS.key).is_some() && self.flag(&LOADS_BACKWARDS).value {
            directories.reverse();
        }
        // A pool has started on the other partitions by the time that one fails.
        let mut in_pool = Ok(());
        let loaded = self.each(ItemKind::Partition, &directories, |hive, directory| {
            let names = static_name.split_terminator('/').chain(directory.names().skip(source.depth()));
            match hive.load_one(directory, load, &names.collect::<Vec<_>>().join("/"), write) {
                Err(thrown) if hive.traits.move_flow == MoveFlow::Pooled && !thrown.is_killed() => {
                    in_pool = in_pool.clone().and(Err(thrown));
                    Ok(())
                }
                loaded => loaded,
            }
        });
        let loaded = loaded.and(in_pool);
        if self.traits.move_flow != MoveFlow::Pooled {
            return loaded;
        }
        let (count, table) = (directories.len(), &load.table.name.table);
        let unit = if self.traits.load_error_says_partitions { " partitions" } else { "" };
        loaded.catch_all(|_| {
            Thrown::hive(format!(
                "Exception when loading {count}{unit} in table {table} with loadPath={source}"
            ))
        })
    }

    /// The directories `depth` levels under a job's output.
    pub(crate) fn partition_directories(&mut self, output: &Path, depth: usize) -> Result<Vec<Path>> {
        let mut level = if self.fs().exists(output)? { vec![output.clone()] } else { Vec::new() };
        for _ in 0..depth {
            let mut next = Vec::new();
            for directory in &level {
                let entries = self.list_visible(directory)?.into_iter();
                // A union's branches leave empty directories beside the partitions.
                next.extend(
                    entries
                        .filter(|it| it.is_directory() && it.path.name().contains('='))
                        .map(|entry| entry.path),
                );
            }
            level = next;
        }
        Ok(level)
    }

    fn check_partition_count(&self, count: usize) -> Result {
        let most = self.number(&settings::MAX_DYNAMIC_PARTITIONS)?.value;
        if i64::try_from(count).is_ok_and(|count| count <= most) {
            return Ok(());
        }
        Err(Thrown::hive(format!(
            "Number of dynamic partitions created is {count}, which is more than {most}. \
             To solve this try to set hive.exec.max.dynamic.partitions to at least {count}."
        )))
    }

    /// Loads the partition of this name, or with no name the table.
    fn load_one(&mut self, source: &Path, load: &Load, partition: &str, write: Option<&AcidWrite>) -> Result {
        let Load { table, overwrite, local_source, .. } = load;
        let old_location = match partition {
            "" => Some(table.location.clone()),
            name => self.world.metastore.partition(&table.name, name).cloned(),
        };
        let always_stays = self.traits.keeps_partition_location || (*local_source && !overwrite);
        let stays = |old: &&Path| always_stays || old.file_system() == source.file_system();
        let target = old_location.as_ref().filter(stays).cloned().unwrap_or_else(|| table.path_of(partition));
        let managed = !table.external && (write.is_some() || !self.traits.translates_to_external);
        let options = MoveOptions { local_source: *local_source, managed, ..MoveOptions::default() };
        // A transactional table keeps its old files by design.
        self.note_write(if write.is_some() { Aim::Append } else { load.aim }, Some(source), &target);
        self.transfer(WorkKind::Load, source, &target, |hive| {
            let as_new_partition =
                !overwrite && old_location.is_none() && hive.traits.new_partition_is_replaced;
            if let Some(write) = write {
                hive.add_write(source, &target, write, options)?;
            } else if hive.decide(Question::Replaces {
                target: target.clone(),
                overwrite: *overwrite,
                as_new_partition,
            }) {
                hive.replace_files(&Replacement {
                    source,
                    target: &target,
                    table: &table.location,
                    old_location: old_location.as_ref(),
                    overwrite: *overwrite,
                    purge: table.auto_purge,
                    options: MoveOptions { replace: true, ..options },
                })?;
            } else {
                hive.copy_files(source, &target, options)?;
            }
            if partition.is_empty()
                && hive.traits.load_needs_listing
                && hive.flag(&settings::GATHER_STATISTICS).value
            {
                hive.as_metastore(|hive| hive.files_to_read(&target))
                    .catch_all(|error| hive.unable_to_alter(error))?;
            }
            if old_location.as_ref() == Some(&target) {
                return Ok(());
            }
            hive.register_partition(table, partition, &target)
                .catch_all(|error| Thrown::hive(crate::thrown::meta_exception(error)))
        })
    }

    /// A transactional table only ever gains a directory, even in an overwrite.
    fn add_write(&mut self, source: &Path, target: &Path, write: &AcidWrite, options: MoveOptions) -> Result {
        match write.route {
            WriteRoute::InPlace => Ok(()),
            WriteRoute::Staged => {
                self.prepare_to_add(target)?;
                self.move_buckets(source, target, write)
            }
            WriteRoute::Loaded => {
                let options = MoveOptions { numbers_files: write.kind == Transactional::Full, ..options };
                self.copy_files(source, &target.child(&write.directory_name()), options)
            }
        }
    }
}
