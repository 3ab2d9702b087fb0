//! `Hive.copyFiles`: adding files to a table or partition, which despite its name mostly renames.

use std::collections::BTreeSet;

use movelab_engine::{ItemKind, SourceRole};
use movelab_hdfs::{Chore, Path, Status};

use super::MoveOptions;
use super::move_file::explained_move;
use super::planned_moves::{PlannedMove, check_phase_failure};
use crate::copy_names::{candidate_name, candidate_names};
use crate::paths::parent_of;
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown, wrapped, wrapped_cause};
use crate::{Fact, MoveFlow, Question, RefusedRenames, Swallowed, WorkKind};

/// Of more taken names than this, all but the first are one event.
const MOST_SINGLE_RENAMES: usize = 100;

impl Session<'_> {
    pub(super) fn copy_files(&mut self, source: &Path, target: &Path, options: MoveOptions) -> Result {
        let terse = self.traits.copy_files_errors_omit_cause;
        self.transfer(WorkKind::CopyFiles, source, target, |hive| {
            hive.prepare_to_add(target)?;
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

    pub(super) fn prepare_to_add(&mut self, target: &Path) -> Result {
        self.make_directory_if_missing(target)
            .catch_io(|_| Thrown::hive("copyFiles: error while checking/creating destination directory!!!"))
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
        let wanted =
            if target.is_named_like(source) { target.clone() } else { directory.child_named_like(source) };
        self.decide(Question::NameIsTaken { wanted, chosen: target.clone() });
        let moved = self.move_file(source, target, options)?;
        if moved { Ok(()) } else { Err(Thrown::io(format!("Cannot move {source} to {target}"))) }
    }

    /// Hive 2.3 and later.
    fn add_each_file(&mut self, sources: &[Status], target: &Path, options: MoveOptions) -> Result {
        let directory = self.fs().status(target).catch_io(wrapped)?;
        if !directory.is_directory() {
            return Err(Thrown::hive(format!("{target} is not a directory.")));
        }
        let inheritance = self.inheritance(target, SourceRole::Parent)?;
        let mut files = Vec::new();
        for source in sources {
            files.extend(self.items_of(source).catch_io(wrapped)?);
        }
        let inherits_each = self.uses_pool()? && self.traits.inherits_permissions;
        let mut numbers = 0..;
        self.each_in_pool(&files, |hive, file| {
            let bucket =
                numbers.next().filter(|_| options.numbers_files).map(|number: u32| format!("{number:06}_0"));
            let wanted =
                bucket.map_or_else(|| target.child_named_like(&file.path), |bucket| target.child(&bucket));
            let (moved, renames) = hive.mv_file(&file.path, &wanted, options)?;
            let group = if renames { &file.attributes.group } else { &directory.attributes.group };
            Ok(moved.and_then(|moved| {
                if inherits_each { hive.inherit_directly(&inheritance, &moved, group) } else { Ok(()) }
            }))
        })
        .catch_io(wrapped)?;
        if inherits_each { Ok(()) } else { self.inherit(&inheritance, target) }
    }

    /// `Hive.mvFile`. Returns the file's new path or its thread's failure, and whether a rename was chosen.
    fn mv_file(
        &mut self,
        source: &Path,
        wanted: &Path,
        options: MoveOptions,
    ) -> Result<(Result<Path>, bool)> {
        let directory = parent_of(wanted);
        self.transfer(WorkKind::MvFile, source, wanted, |hive| {
            let local = hive.source_is_local(source, options);
            let renames = !local && !hive.needs_to_copy(source, &directory, options)?;
            let moved =
                if renames && !hive.traits.tests_name_before_rename && !hive.is_listed_store(&directory) {
                    hive.rename_to_free_name(source, &directory)
                } else {
                    hive.move_to_free_name(source, wanted, local, renames)
                };
            if !hive.traits.numbers_move_errors {
                let moved = if hive.uses_pool()? { moved } else { moved.catch_io(wrapped_cause) };
                return Ok((moved, renames));
            }
            // The pool wraps what its threads throw, which loses the error's number.
            let moved = moved.catch_all(|error| explained_move(error, source, &directory));
            Ok((if hive.uses_pool()? { moved.catch_all(wrapped) } else { moved }, renames))
        })
    }

    fn move_to_free_name(
        &mut self,
        source: &Path,
        wanted: &Path,
        local: bool,
        renames: bool,
    ) -> Result<Path> {
        let chosen = self.free_name(wanted, &BTreeSet::new())?;
        self.decide(Question::NameIsTaken { wanted: wanted.clone(), chosen: chosen.clone() });
        if local {
            self.upload(source, &chosen)?;
        } else if renames {
            self.rename(source, &chosen)?;
        } else if !self.traits.tolerates_undeletable_source {
            self.copy(source, &chosen, false)?;
        } else if self.copy_deleting(source, &chosen, false, false)? {
            let deleted = self.fs().delete(source, true);
            self.swallow(Swallowed::RemovingSource, source, deleted)?;
        } else {
            return Err(Thrown::io("File copy failed.".to_owned()));
        }
        Ok(chosen)
    }

    /// Hive 2.3 finds a free name by trying to rename to each in turn.
    fn rename_to_free_name(&mut self, source: &Path, directory: &Path) -> Result<Path> {
        let view = self.world.storage.latest();
        let is_taken =
            |name: &Path| name != source && view.get(name).is_some_and(|node| !node.is_directory());
        let wanted = directory.child_named_like(source);
        let mut taken: Vec<Path> = candidate_names(&wanted).take_while(is_taken).collect();
        self.world.storage.count_chores(Chore::TriedName, taken.len() + 1);
        let chosen = candidate_name(&wanted, taken.len());
        self.decide(Question::NameIsTaken { wanted, chosen: chosen.clone() });
        let folded = if taken.len() > MOST_SINGLE_RENAMES { taken.split_off(1).len() } else { 0 };
        self.transfer(WorkKind::Rename, source, &chosen, |hive| {
            for name in &taken {
                if hive.fs().rename(source, name)? {
                    return Ok(name.clone());
                }
            }
            hive.repeat_refused_rename(folded);
            if hive.fs().rename(source, &chosen)? {
                return Ok(chosen.clone());
            }
            Err(Thrown::io(format!("Cannot move {source} to {chosen}")))
        })
    }

    /// For the next `count` names after the one that the last event tried.
    fn repeat_refused_rename(&mut self, count: usize) {
        let last = self.world.trace.last_call();
        if let Some(first) = last.filter(|_| count > 0).cloned() {
            self.fs().count_unrecorded_calls(&first.path, count);
            self.note(Fact::RenamesRefused(Box::new(RefusedRenames { first, count })));
        }
    }
}
