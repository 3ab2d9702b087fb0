//! `Hive.replaceFiles`: clearing a table or partition and moving the new files in.

use movelab_engine::ItemKind;
use movelab_hdfs::{InProcessCommand, Path, Status};

use super::MoveOptions;
use super::planned_moves::PlannedMove;
use crate::paths::parent_of;
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown, restated};
use crate::{MoveFlow, Question, Swallowed, UnlistedOldData, WorkKind};

pub(super) struct Replacement<'a> {
    pub source: &'a Path,
    pub target: &'a Path,
    pub table: &'a Path,
    /// Absent for a partition that the metastore does not have.
    pub old_location: Option<&'a Path>,
    /// The statement says `OVERWRITE`. An `INTO` can get here too, for a new partition.
    pub overwrite: bool,
    pub purge: bool,
    pub options: MoveOptions,
}

fn only_directory(sources: &[Status]) -> Option<&Path> {
    match sources {
        [source] if source.is_directory() => Some(&source.path),
        _ => None,
    }
}

impl Session<'_> {
    pub(super) fn replace_files(&mut self, replacement: &Replacement<'_>) -> Result {
        let Replacement { source, target, .. } = *replacement;
        self.transfer(WorkKind::ReplaceFiles, source, target, |hive| {
            let Some(sources) =
                hive.fs().glob(source).catch_io(|_| Thrown::hive(format!("Getting globStatus {source}")))?
            else {
                let clears = hive.traits.always_clears_target && replacement.overwrite;
                return if clears { hive.clear_or_fail(replacement) } else { Ok(()) };
            };
            match hive.traits.move_flow {
                MoveFlow::RenameOnly => hive.replace_directory(replacement, &sources),
                MoveFlow::FileByFile => hive.replace_each_file(replacement, &sources),
                MoveFlow::Pooled => hive.replace_or_fail(replacement, &sources),
            }
            .catch_io(restated)
        })
    }

    /// Hive 0.13: the shell's `-rmr` takes the whole directory.
    fn replace_directory(&mut self, replacement: &Replacement<'_>, sources: &[Status]) -> Result {
        let target = replacement.target;
        let moves = self.plan_moves(sources, target, true)?;
        self.clear_old_data(replacement, |hive, old| {
            let exists = hive.fs().exists(old);
            if hive.swallow(Swallowed::ClearingOldData, old, exists)? == Some(true) {
                hive.shell(&InProcessCommand::new("-rmr", &[], hive.world.storage.version()), old)?;
            }
            Ok(())
        })?;
        let Some(directory) = self.whole_directory(replacement, sources) else {
            self.make_directory_if_missing(target)?;
            return self.move_planned(&moves, replacement, error_moving);
        };
        self.make_directory_if_missing(&parent_of(target))?;
        if self.move_file(directory, target, replacement.options)? {
            return Ok(());
        }
        Err(Thrown::hive(format!(
            "Unable to move results from {directory} to destination directory: {target}"
        )))
    }

    /// Hive 1.2: old files that cannot be cleared stay, and the statement goes on.
    fn replace_each_file(&mut self, replacement: &Replacement<'_>, sources: &[Status]) -> Result {
        let Replacement { target, table, .. } = *replacement;
        let moves = self.plan_moves(sources, target, true)?;
        self.clear_old_data(replacement, |hive, old| {
            let cleared = hive.trash_visible_one_by_one(old, target);
            if hive.swallow(Swallowed::ClearingOldData, old, cleared)? == Some(true) {
                hive.inherit_from_table(table, target)?;
            }
            Ok(())
        })?;
        if only_directory(sources).is_none() {
            self.make_like_table(target, table)?;
            return self.move_planned(&moves, replacement, error_moving);
        }
        self.make_like_table(&parent_of(target), table)?;
        if !moves.is_empty() {
            self.make_like_table(target, table)?;
        }
        self.move_planned(&moves, replacement, |source, target| {
            Thrown::io(format!("Unable to move file/directory from {source} to {target}"))
        })
    }

    /// From Hive 2.3, old files that cannot be cleared fail the statement.
    fn clear_or_fail(&mut self, replacement: &Replacement<'_>) -> Result {
        let Replacement { target, purge, .. } = *replacement;
        self.clear_old_data(replacement, |hive, old| {
            if !old.is_within(target) {
                return Ok(());
            }
            let refusal = |_: &Thrown| Thrown::hive(format!("Directory {old} could not be cleaned up."));
            let entries = match (hive.list_visible(old), hive.traits.unlisted_old_data) {
                (listed, UnlistedOldData::Ignored) => {
                    hive.swallow(Swallowed::ClearingOldData, old, listed)?.unwrap_or_default()
                }
                (Err(error), UnlistedOldData::FailsUnlessMissing) if error.is_not_found() => Vec::new(),
                (listed, _) => listed.catch_io(refusal)?,
            };
            match hive.trash_all(&entries, purge).catch_io(refusal)? {
                true => Ok(()),
                false if hive.traits.cleanup_error_names_old_path => {
                    Err(Thrown::hive(format!("Old path {old} has not been cleaned up.")))
                }
                false => Err(Thrown::hive(format!("Destination directory {target} has not be cleaned up."))),
            }
        })
    }

    fn replace_or_fail(&mut self, replacement: &Replacement<'_>, sources: &[Status]) -> Result {
        let Replacement { source, target, .. } = *replacement;
        self.clear_or_fail(replacement)?;
        if !self.make_directory(target)? {
            return Err(Thrown::io(format!("Directory {target} does not exist and could not be created.")));
        }
        if let Some(directory) = self.whole_directory(replacement, sources) {
            let moved = self.move_file(directory, target, replacement.options)?;
            return if moved { Ok(()) } else { Err(error_moving(source, target)) };
        }
        let planned = |file: &Status| PlannedMove {
            source: file.path.clone(),
            target: target.child_named_like(&file.path),
        };
        let moves: Vec<_> = sources.iter().map(planned).collect();
        self.move_planned(&moves, replacement, |_, _| error_moving(source, target))
    }

    fn clear_old_data(
        &mut self,
        replacement: &Replacement<'_>,
        clear: impl FnOnce(&mut Self, &Path) -> Result,
    ) -> Result {
        let Replacement { target, old_location, overwrite, .. } = *replacement;
        if !self.decide(Question::ClearsOldData {
            target: target.clone(),
            old_location: old_location.cloned(),
            even_if_unknown: overwrite && self.traits.always_clears_target,
        }) {
            return Ok(());
        }
        let old = old_location.unwrap_or(target);
        self.work(WorkKind::ClearOldData, old, |hive| clear(hive, old))
    }

    fn whole_directory<'s>(
        &mut self,
        replacement: &Replacement<'_>,
        sources: &'s [Status],
    ) -> Option<&'s Path> {
        let directory = only_directory(sources);
        let (source, target) = (replacement.source.clone(), replacement.target.clone());
        let question = Question::MovesWholeDirectory { source, target, one_directory: directory.is_some() };
        if self.decide(question) { directory } else { None }
    }

    fn make_like_table(&mut self, directory: &Path, table: &Path) -> Result {
        if self.fs().exists(directory)? {
            return Ok(());
        }
        self.work(WorkKind::MakeDirectory, directory, |hive| {
            if hive.fs().mkdirs(directory)? { hive.inherit_from_table(table, directory) } else { Ok(()) }
        })
    }

    fn move_planned(
        &mut self,
        moves: &[PlannedMove],
        replacement: &Replacement<'_>,
        refusal: impl Fn(&Path, &Path) -> Thrown,
    ) -> Result {
        self.each(ItemKind::File, moves, |hive, PlannedMove { source, target }| {
            if hive.move_file(source, target, replacement.options)? {
                Ok(())
            } else {
                Err(refusal(source, target))
            }
        })
    }
}

fn error_moving(source: &Path, target: &Path) -> Thrown {
    Thrown::io(format!("Error moving: {source} into: {target}"))
}
