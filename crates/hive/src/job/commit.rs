//! The end of a job: what its tasks wrote gets the name that the move looks for.

use movelab_hdfs::Path;

use super::JobOutput;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::transactions::AcidWrite;
use crate::{Traits, WorkKind};

/// Where tasks that write in place list their files, for the commit to check.
pub(super) fn manifest_directory(
    traits: &Traits,
    output: &JobOutput,
    write: &AcidWrite,
    table: &Path,
) -> Path {
    let name = format!("{}{}", traits.temporary_prefix, write.directory_name());
    match traits.keeps_manifests_in_table {
        true if write.is_base => table.child(&format!("{name}_{}", write.branch)),
        true => table.child(&name),
        false => output.directory.child(&name),
    }
}

impl Session<'_> {
    /// Where finished tasks put their files.
    pub(super) fn pending_directory(&self, output: &JobOutput) -> Path {
        output.temporary(self.traits.temporary_prefix)
    }

    pub(super) fn commit_job(&mut self, output: &JobOutput, succeeded: bool) -> Result {
        match output.write.as_ref().filter(|_| output.is_in_place()) {
            Some((write, table)) => self.commit_in_place(output, write, table, succeeded),
            None => self.commit_staged(output, succeeded),
        }
    }

    fn commit_in_place(
        &mut self,
        output: &JobOutput,
        write: &AcidWrite,
        table: &Path,
        succeeded: bool,
    ) -> Result {
        if !succeeded {
            for partition in self.partition_directories(&output.directory, output.dynamic_columns.len())? {
                self.fs().delete(&partition.child(&write.directory_name()), true)?;
            }
        }
        let manifests = manifest_directory(self.traits, output, write, table);
        if let Some(branch) = output.branch_in_place() {
            self.fs().delete(&manifests.child(branch), true)?;
            if self.fs().exists(&manifests)? && !self.fs().list(&manifests)?.is_empty() {
                return Ok(());
            }
        }
        self.fs().delete(&manifests, true)?;
        Ok(())
    }

    /// `Utilities.mvFileToFinalPath`.
    fn commit_staged(&mut self, output: &JobOutput, succeeded: bool) -> Result {
        let (pending, committed) = (self.pending_directory(output), output.committed());
        self.transfer(WorkKind::CommitJob, &pending, &committed, |hive| {
            if !succeeded {
                hive.fs().delete(&pending, true)?;
            } else if hive.fs().exists(&pending)?
                && (output.branch.is_some() || !hive.write_manifest(&pending, &committed)?)
            {
                let mut finished = pending.clone();
                let is_spared = hive.traits.spares_stores_a_rename && hive.is_listed_store(&pending);
                if hive.traits.commits_through_moved && !is_spared {
                    finished = pending.with_path(&format!("{}.moved", pending.path()));
                    hive.rename_or_move_entries(&pending, &finished)?;
                }
                let (entries, _) = hive.fs().count_where(&finished, |entry| !entry.is_hidden())?;
                if entries > 0 || hive.traits.commits_empty_output {
                    hive.rename_or_move_entries(&finished, &committed)?;
                }
            }
            hive.fs().delete(&output.in_progress(), true)?;
            Ok(())
        })
    }

    pub(super) fn rename_or_move_entries(&mut self, source: &Path, target: &Path) -> Result {
        if self.fs().exists(target)? && self.fs().is_directory(source)? {
            let entries = self.fs().list(source)?;
            return entries.iter().try_for_each(|entry| {
                self.rename_or_move_entries(&entry.path, &target.child_named_like(&entry.path))
            });
        }
        if self.fs().rename(source, target)? {
            Ok(())
        } else {
            Err(Thrown::hive(format!("Unable to move: {source} to: {target}")))
        }
    }
}
