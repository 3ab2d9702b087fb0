//! `Hive.copyFiles`: adding files to a table or partition, which despite its name mostly renames.

use std::collections::BTreeSet;

use movelab_hdfs::{Path, Status};

use super::MoveOptions;
use super::planned_moves::{PlannedMove, candidate_names, check_phase_failure};
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown, wrapped};
use crate::{DonorRole, ItemKind, MoveFlow, Question, WorkKind};

impl Session<'_> {
    pub(super) fn copy_files(&mut self, source: &Path, target: &Path, local_source: bool) -> Result {
        let options = MoveOptions { replace: false, local_source };
        let terse = self.traits.move_flow == MoveFlow::RenameOnly;
        self.transfer(WorkKind::CopyFiles, source, target, |hive| {
            hive.make_directory_if_missing(target).catch_io(|_| {
                Thrown::hive("copyFiles: error while checking/creating destination directory!!!")
            })?;
            let Some(sources) =
                hive.fs().glob(source).catch_io(|error| check_phase_failure("addFiles", error, terse))?
            else {
                return Ok(());
            };
            if hive.traits.move_flow == MoveFlow::Pooled {
                return hive.add_each_file(&sources, target, options);
            }
            let moves = hive.plan_moves(&sources, target, false)?;
            hive.each(ItemKind::File, &moves, |hive, planned| hive.add_planned(planned, target, options))
                .catch_io(|error| {
                    let detail = if terse { String::new() } else { format!(" {}", error.message()) };
                    Thrown::hive(format!("copyFiles: error while moving files!!!{detail}"))
                })
        })
    }

    pub(super) fn make_directory_if_missing(&mut self, path: &Path) -> Result {
        if !self.fs().exists(path)? {
            self.make_directory(path)?;
        }
        Ok(())
    }

    fn add_planned(
        &mut self,
        PlannedMove { source, target }: &PlannedMove,
        directory: &Path,
        options: MoveOptions,
    ) -> Result {
        self.decide(Question::NameIsTaken { wanted: directory.child(source.name()), chosen: target.clone() });
        let moved = self.move_file(source, target, options)?;
        if moved { Ok(()) } else { Err(Thrown::io(format!("Cannot move {source} to {target}"))) }
    }

    /// Hive 2.3.
    fn add_each_file(&mut self, sources: &[Status], target: &Path, options: MoveOptions) -> Result {
        let directory = self.fs().status(target).catch_io(wrapped)?;
        if !directory.is_directory() {
            return Err(Thrown::hive(format!("{target} is not a directory.")));
        }
        let inheritance = self.inheritance(target, DonorRole::Parent)?;
        let mut files = Vec::new();
        for source in sources {
            files.extend(self.items_of(source).catch_io(wrapped)?);
        }
        if !self.uses_pool()? {
            self.each(ItemKind::File, &files, |hive, file| {
                hive.mv_file(&file.path, target, options).map(drop)
            })
            .catch_io(wrapped)?;
            return self.inherit(&inheritance, target);
        }
        self.each(ItemKind::File, &files, |hive, file| {
            let (moved, renamed) = hive.mv_file(&file.path, target, options)?;
            let group = if renamed { &file.attributes.group } else { &directory.attributes.group };
            hive.inherit_directly(&inheritance, &moved, group)
        })
        .catch_io(wrapped)
    }

    /// `Hive.mvFile`. Returns the file's new path, and whether it got there by a rename.
    fn mv_file(&mut self, source: &Path, directory: &Path, options: MoveOptions) -> Result<(Path, bool)> {
        let wanted = directory.child(source.name());
        self.transfer(WorkKind::MvFile, source, &wanted, |hive| {
            let local = hive.source_is_local(source, options);
            let renames = !local && !hive.needs_to_copy(source, directory)?;
            if renames && !hive.is_listed_store(directory) {
                return hive.rename_to_free_name(source, directory).map(|moved| (moved, true));
            }
            let chosen = hive.free_name(directory, source.name(), &BTreeSet::new())?;
            hive.decide(Question::NameIsTaken { wanted: wanted.clone(), chosen: chosen.clone() });
            match (local, renames) {
                (true, _) => hive.upload(source, &chosen)?,
                (_, true) => hive.rename(source, &chosen)?,
                _ => hive.copy(source, &chosen, false)?,
            };
            Ok((chosen, renames))
        })
    }

    /// Hive 2.3 finds a free name by trying to rename to each in turn.
    fn rename_to_free_name(&mut self, source: &Path, directory: &Path) -> Result<Path> {
        let view = self.world.storage.latest();
        let is_taken =
            |name: &Path| name != source && view.get(name).is_some_and(|node| !node.is_directory());
        let taken: Vec<Path> = candidate_names(directory, source.name()).take_while(is_taken).collect();
        let wanted = directory.child(source.name());
        let chosen =
            candidate_names(directory, source.name()).nth(taken.len()).unwrap_or_else(|| wanted.clone());
        self.decide(Question::NameIsTaken { wanted, chosen: chosen.clone() });
        self.transfer(WorkKind::Rename, source, &chosen, |hive| {
            for name in taken.iter().chain([&chosen]) {
                if hive.fs().rename(source, name)? {
                    return Ok(name.clone());
                }
            }
            Err(Thrown::io(format!("Cannot move {source} to {chosen}")))
        })
    }
}
