//! What each task of a job reads, and how it writes its files.

use movelab_engine::{Engine, ItemKind};
use movelab_hdfs::Path;

use super::commit::manifest_directory;
use super::{JobOutput, OutputFile, PlannedOutput};
use crate::paths::parent_of;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::transactions::{AcidWrite, VERSION_FILE};
use crate::write_ids::Transactional;
use crate::{Swallowed, settings};

/// Where a task writes a file, where it puts it when it is done, and whether that is in a partition.
type TaskFile = (Path, Path, bool);

/// An output with the two directories that its files pass through.
struct Writer<'a> {
    output: &'a PlannedOutput,
    in_progress: Path,
    pending: Path,
    most_partitions: i64,
}

impl Session<'_> {
    pub(super) fn read_files(&mut self, paths: &[Path]) -> Result {
        Ok(paths.iter().try_for_each(|path| self.fs().open(path).map(drop))?)
    }

    /// Of those that write. Mappers read first.
    pub(super) fn run_tasks(
        &mut self,
        reads: &[Vec<Path>],
        outputs: &[PlannedOutput],
        statistics: &[Path],
        has_reducers: bool,
    ) -> Result {
        // Only under a name quota can a file of statistics change what happens.
        let view = self.world.storage.latest();
        let is_counted =
            |path: &&Path| view.along(path).iter().any(|node| node.attributes().name_quota.is_some());
        let statistics = Vec::from_iter(statistics.iter().filter(is_counted));
        let tasks: Vec<usize> = (0..outputs.first().map_or(0, |output| output.files.len())).collect();
        let mut writers = Vec::new();
        for output in outputs {
            let (in_progress, pending) = (output.to.in_progress(), self.pending_directory(&output.to));
            let is_dynamic = !output.to.dynamic_columns.is_empty();
            let most_partitions =
                if is_dynamic { self.number(&settings::MAX_PARTITIONS_PER_TASK)?.value } else { i64::MAX };
            writers.push(Writer { output, in_progress, pending, most_partitions });
        }
        self.each(if has_reducers { ItemKind::Reducer } else { ItemKind::Mapper }, &tasks, |hive, &task| {
            hive.read_files(reads.get(task).filter(|_| !has_reducers).map_or(&[], Vec::as_slice))?;
            hive.write_task_files(task, &writers, has_reducers)?;
            statistics.iter().try_for_each(|directory| hive.publish_statistics(directory, task))
        })
    }

    fn publish_statistics(&mut self, directory: &Path, task: usize) -> Result {
        let file = directory.child(&format!("tmpstats-{task}"));
        let written = self.fs().create(&file, 0, true);
        self.swallow(Swallowed::Statistics, &file, written).map(drop)
    }

    fn write_task_files(&mut self, task: usize, writers: &[Writer<'_>], is_reducer: bool) -> Result {
        let temporary = format!("{}{task:06}_0", self.traits.temporary_prefix);
        let name = temporary.strip_prefix(self.traits.temporary_prefix).unwrap_or_default();
        let mut written = Vec::with_capacity(writers.len());
        for Writer { output: PlannedOutput { to: output, files }, in_progress, pending, most_partitions } in
            writers
        {
            let files = files.get(task).map_or(&[][..], Vec::as_slice);
            if let Some((write, table)) = output.write.as_ref().filter(|_| output.is_in_place()) {
                for (open, file) in files.iter().enumerate() {
                    self.check_partitions_of_task(open, *most_partitions)?;
                    self.write_in_place(output, write, file, task)?;
                }
                let manifests = manifest_directory(self.traits, output, write, table);
                let manifests =
                    output.branch_in_place().map_or(manifests.clone(), |branch| manifests.child(branch));
                self.fs().create(&manifests.child(&format!("{name}.manifest")), 1, true)?;
                continue;
            }
            for (open, file) in files.iter().enumerate() {
                if let Err(thrown) = self.check_partitions_of_task(open, *most_partitions) {
                    self.abort_task(written, is_reducer)?;
                    return Err(thrown);
                }
                self.count_partition(output, file, in_progress)?;
                let directory = output.place_of(file, in_progress);
                let path = directory.child(&temporary);
                match &output.write {
                    Some((write, _)) => {
                        self.write_bucket(&path.child(&write.directory_name()), &format!("{task:05}"), file)?;
                    }
                    None => self.fs().create(&path, file.size, true)?,
                }
                let finished = match output.extension {
                    "" => output.place_of(file, pending).child(name),
                    extension => output.place_of(file, pending).child(&[name, extension].concat()),
                };
                written.push((path, finished, !file.partition.is_empty()));
            }
        }
        self.commit_task(written)
    }

    /// Hive 4.0 deletes the file that a reducer has open. Before it, a task on Tez closes as if all were well.
    fn abort_task(&mut self, written: Vec<TaskFile>, is_reducer: bool) -> Result {
        if !self.traits.deletes_aborted_file {
            return if self.engine() == Engine::Tez { self.commit_task(written) } else { Ok(()) };
        }
        if let Some((path, ..)) = written.last().filter(|_| is_reducer) {
            self.fs().delete(path, true)?;
        }
        Ok(())
    }

    fn commit_task(&mut self, written: Vec<TaskFile>) -> Result {
        for (path, finished, in_partition) in written {
            if in_partition && !self.fs().exists(&parent_of(&finished))? {
                self.fs().mkdirs(&parent_of(&finished))?;
            }
            if !self.fs().rename(&path, &finished)? {
                return Err(Thrown::hive(format!("Unable to rename output from: {path} to: {finished}")));
            }
        }
        Ok(())
    }

    /// A task counts a dynamic partition as new by making its directory.
    fn count_partition(&mut self, output: &JobOutput, file: &OutputFile, root: &Path) -> Result {
        if !self.traits.counts_dynamic_partitions || output.dynamic_columns.is_empty() {
            return Ok(());
        }
        let directory = &file.directory_in(root);
        for known in output.appends_to.iter().map(|table| file.directory_in(table)).chain([directory.clone()])
        {
            if self.fs().exists(&known)? {
                return Ok(());
            }
        }
        self.fs().mkdirs(directory)?;
        Ok(())
    }

    fn write_in_place(
        &mut self,
        output: &JobOutput,
        write: &AcidWrite,
        file: &OutputFile,
        task: usize,
    ) -> Result {
        let partition = file.directory_in(&output.directory);
        self.count_partition(output, file, &output.directory)?;
        let directory = partition.child(&write.directory_name());
        if write.kind == Transactional::Full {
            self.fs().mkdirs(&parent_of(&partition))?;
            return self.write_bucket(&directory, &format!("{task:05}_0"), file);
        }
        let directory = output.branch.as_ref().map_or(directory.clone(), |branch| directory.child(branch));
        self.fs().mkdirs(&directory)?;
        Ok(self.fs().create(
            &directory.child(&format!("{task:06}_0{}", output.extension)),
            file.size,
            true,
        )?)
    }

    fn write_bucket(&mut self, directory: &Path, number: &str, file: &OutputFile) -> Result {
        self.fs().create(&directory.child(&format!("bucket_{number}")), file.size, true)?;
        let version = directory.child(VERSION_FILE);
        if !self.fs().exists(&version)? {
            self.fs().create(&version, 1, false)?;
        }
        Ok(())
    }
}
