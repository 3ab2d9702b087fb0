//! The end of a job: what its tasks wrote gets the name that the move looks for.

use movelab_hdfs::Path;

use super::Outlet;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::transactions::Write;
use crate::{Traits, WorkKind};

/// Where tasks that write in place list their files, for the commit to check.
pub(super) fn manifest_directory(traits: &Traits, outlet: &Outlet, write: &Write, table: &Path) -> Path {
    let name = format!("{}{}", traits.temporary_prefix, write.directory_name());
    match traits.keeps_manifests_in_table {
        true if write.is_base => table.child(&format!("{name}_0")),
        true => table.child(&name),
        false => outlet.directory.child(&name),
    }
}

impl Session<'_> {
    /// Where finished tasks put their files.
    pub(super) fn pending_directory(&self, outlet: &Outlet) -> Path {
        outlet.sibling(self.traits.temporary_prefix)
    }

    pub(super) fn commit_job(&mut self, outlet: &Outlet, succeeded: bool) -> Result {
        match outlet.write.as_ref().filter(|_| outlet.is_in_place()) {
            Some((write, table)) => self.commit_in_place(outlet, write, table, succeeded),
            None => self.commit_staged(outlet, succeeded),
        }
    }

    fn commit_in_place(&mut self, outlet: &Outlet, write: &Write, table: &Path, succeeded: bool) -> Result {
        if !succeeded {
            for partition in self.partition_directories(&outlet.directory, outlet.dynamic_columns.len())? {
                self.fs().delete(&partition.child(&write.directory_name()), true)?;
            }
        }
        let manifests = manifest_directory(self.traits, outlet, write, table);
        self.fs().delete(&manifests, true)?;
        Ok(())
    }

    /// `Utilities.mvFileToFinalPath`.
    fn commit_staged(&mut self, outlet: &Outlet, succeeded: bool) -> Result {
        let pending = self.pending_directory(outlet);
        self.transfer(WorkKind::CommitJob, &pending, &outlet.directory, |hive| {
            if !succeeded {
                hive.fs().delete(&pending, true)?;
            } else if hive.fs().exists(&pending)? {
                let mut finished = pending.clone();
                if hive.traits.commits_through_moved && !hive.is_listed_store(&pending) {
                    finished = pending.with_path(&format!("{}.moved", pending.path()));
                    hive.rename_or_move_entries(&pending, &finished)?;
                }
                let (entries, _) = hive.fs().count_where(&finished, |entry| !entry.is_hidden())?;
                if entries > 0 || hive.traits.commits_empty_output {
                    hive.rename_or_move_entries(&finished, &outlet.directory)?;
                }
            }
            hive.fs().delete(&outlet.in_progress(), true)?;
            Ok(())
        })
    }

    fn rename_or_move_entries(&mut self, source: &Path, target: &Path) -> Result {
        if self.fs().exists(target)? && self.fs().is_directory(source)? {
            let entries = self.fs().list(source)?;
            return entries.iter().try_for_each(|entry| {
                self.rename_or_move_entries(&entry.path, &target.namesake(&entry.path))
            });
        }
        if self.fs().rename(source, target)? {
            Ok(())
        } else {
            Err(Thrown::hive(format!("Unable to move: {source} to: {target}")))
        }
    }
}
