//! What each task of a job reads, and how it writes its files.

use movelab_engine::ItemKind;
use movelab_hdfs::Path;

use super::commit::manifest_directory;
use super::{JobOutput, OutputFile, PlannedOutput};
use crate::paths::parent_of;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::transactions::{AcidWrite, VERSION_FILE};
use crate::write_ids::Transactional;

impl OutputFile {
    fn directory_in(&self, root: &Path) -> Path {
        if self.partition.is_empty() { root.clone() } else { root.child(&self.partition) }
    }
}

/// An output with the two directories that its files pass through.
struct Writer<'a> {
    output: &'a PlannedOutput,
    in_progress: Path,
    pending: Path,
}

impl Session<'_> {
    pub(super) fn run_tasks(
        &mut self,
        reads: &[Vec<Path>],
        outputs: &[PlannedOutput],
        has_reducers: bool,
    ) -> Result {
        let read = |hive: &mut Self, paths: &[Path]| {
            paths.iter().try_for_each(|path| hive.fs().open(path).map(drop))
        };
        if has_reducers {
            reads.iter().try_for_each(|paths| read(self, paths))?;
        }
        let tasks: Vec<usize> = (0..outputs.first().map_or(0, |output| output.files.len())).collect();
        let mut writers = Vec::new();
        for output in outputs {
            let (in_progress, pending) = (output.to.in_progress(), self.pending_directory(&output.to));
            writers.push(Writer { output, in_progress, pending });
        }
        self.each(if has_reducers { ItemKind::Reducer } else { ItemKind::Mapper }, &tasks, |hive, &task| {
            read(hive, reads.get(task).filter(|_| !has_reducers).map_or(&[], Vec::as_slice))?;
            hive.write_task_files(task, &writers)
        })
    }

    fn write_task_files(&mut self, task: usize, writers: &[Writer<'_>]) -> Result {
        let temporary = format!("{}{task:06}_0", self.traits.temporary_prefix);
        let name = temporary.strip_prefix(self.traits.temporary_prefix).unwrap_or_default();
        let mut written = Vec::with_capacity(writers.len());
        for Writer { output: PlannedOutput { to: output, files }, in_progress, pending } in writers {
            let files = files.get(task).map_or(&[][..], Vec::as_slice);
            if let Some((write, table)) = output.write.as_ref().filter(|_| output.is_in_place()) {
                files.iter().try_for_each(|file| self.write_in_place(output, write, file, task))?;
                let manifest =
                    manifest_directory(self.traits, output, write, table).child(&format!("{name}.manifest"));
                self.fs().create(&manifest, 1, true)?;
                continue;
            }
            for file in files {
                let directory = file.directory_in(in_progress);
                self.count_partition(output, file, &directory)?;
                let path = directory.child(&temporary);
                match &output.write {
                    Some((write, _)) => {
                        self.write_bucket(&path.child(&write.directory_name()), &format!("{task:05}"), file)?;
                    }
                    None => self.fs().create(&path, file.size, true)?,
                }
                written.push((path, file.directory_in(pending).child(name), !file.partition.is_empty()));
            }
        }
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
    fn count_partition(&mut self, output: &JobOutput, file: &OutputFile, directory: &Path) -> Result {
        if !self.traits.counts_dynamic_partitions || output.dynamic_columns.is_empty() {
            return Ok(());
        }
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
        self.count_partition(output, file, &partition)?;
        let directory = partition.child(&write.directory_name());
        if write.kind == Transactional::Full {
            self.fs().mkdirs(&parent_of(&partition))?;
            return self.write_bucket(&directory, &format!("{task:05}_0"), file);
        }
        self.fs().mkdirs(&directory)?;
        Ok(self.fs().create(&directory.child(&format!("{task:06}_0")), file.size, true)?)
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
