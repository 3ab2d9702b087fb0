//! The two calls that take an entry out of its directory: rename and delete.

use super::{Request, not_a_directory, verify_name_length, verify_path_length};
use crate::{
    Check, ErrorKind, FalseReason, FsError, FsResult, InodeId, Intent, Name, Outcome, Path, QuotaKind,
    RenameOption, View, ZoneAnswer, ZoneBorder,
};

impl View<'_> {
    /// The inode that a rename would move and its new parent, or else how the rename ends.
    pub(crate) fn rename_ends(self, source: &Path, target: &Path) -> Result<(InodeId, InodeId), Outcome> {
        let moved = self.get(source).ok_or(Outcome::ReturnedFalse(FalseReason::SourceMissing))?;
        let reason = if source.is_root() {
            FalseReason::SourceIsRoot
        } else if source == target {
            return Err(Outcome::Unchanged);
        } else if target.is_within(source) {
            FalseReason::TargetInsideSource
        } else {
            match self.nearest(target) {
                Some((_, depth)) if depth == target.depth() => FalseReason::TargetExists,
                Some((parent, depth)) if depth + 1 == target.depth() => return Ok((moved.id(), parent.id())),
                _ => FalseReason::TargetParentMissing,
            }
        };
        Err(Outcome::ReturnedFalse(reason))
    }
}

impl Request<'_> {
    /// `named` is what the caller wrote, and `target` the new path.
    pub(crate) fn rename(&mut self, source: &Path, named: &Path, target: &Path) -> FsResult<Outcome> {
        verify_path_length("rename", named)?;
        self.resolve(source)?;
        self.resolve_new(named)?;
        self.require(Intent::MoveAway, source)?;
        self.require(Intent::Create, target)?;
        let outcome = match self.storage.latest().rename_ends(source, target) {
            Ok((moved, parent)) => {
                self.verify_zones(source, target)?;
                self.verify_rename_target(source, target)?;
                self.relink(moved, parent, target.shared_name())
            }
            Err(Outcome::Unchanged) => Outcome::Unchanged,
            Err(refused) => return Ok(refused),
        };
        self.audit(if self.traits.audits_renamed_inode { target } else { named });
        Ok(outcome)
    }

    /// `rename2`, which takes the target as written and throws at whatever is wrong.
    pub(crate) fn rename_with(
        &mut self,
        source: &Path,
        target: &Path,
        option: RenameOption,
    ) -> FsResult<Outcome> {
        verify_path_length("rename", target)?;
        self.resolve(source)?;
        self.resolve_new(target)?;
        let to_trash = option == RenameOption::ToTrash;
        self.require(if to_trash { Intent::Delete } else { Intent::MoveAway }, source)?;
        self.require(Intent::Create, target)?;
        let (from, to) = (source.path(), target.path());
        let refuse = |kind, message: &str| Err(FsError::new(kind, message));
        let look = |path| {
            self.storage.latest().get(path).map(|node| (node.id(), node.is_directory(), node.child_count()))
        };
        let parent = target.parent();
        let (replaced, parent) = (look(target), parent.as_ref().and_then(look));
        let Some((moved, moves_directory, _)) = look(source) else {
            return refuse(ErrorKind::FileNotFound, &format!("rename source {from} is not found."));
        };
        if source.is_root() {
            return refuse(ErrorKind::Io, "rename source cannot be the root");
        } else if source == target {
            return refuse(
                ErrorKind::FileAlreadyExists,
                &format!("The source {from} and destination {to} are the same"),
            );
        } else if target.is_within(source) {
            return refuse(
                ErrorKind::Io,
                &format!("Rename destination {to} is a directory or file under source {from}"),
            );
        } else if target.is_root() {
            return refuse(ErrorKind::Io, "rename destination cannot be the root");
        }
        self.verify_zones(source, target)?;
        match (replaced, parent) {
            (Some((_, is_directory, _)), _) if is_directory != moves_directory => {
                refuse(ErrorKind::Io, &format!("Source {from} and destination {to} must both be directories"))
            }
            (Some(_), _) if to_trash => {
                refuse(ErrorKind::FileAlreadyExists, &format!("rename destination {to} already exists"))
            }
            (Some((_, _, 1..)), _) => {
                refuse(ErrorKind::Io, &format!("rename destination directory is not empty: {to}"))
            }
            (_, None) => {
                refuse(ErrorKind::FileNotFound, &format!("rename destination parent {to} not found."))
            }
            (_, Some((_, false, _))) => {
                refuse(ErrorKind::ParentNotDirectory, &format!("rename destination parent {to} is a file."))
            }
            (_, Some((parent, ..))) => {
                self.verify_rename_target(source, target)?;
                self.unlink(target);
                let outcome = self.relink(moved, parent, target.shared_name());
                self.audit(target);
                Ok(outcome)
            }
        }
    }

    pub(crate) fn relink(&mut self, moved: InodeId, parent: InodeId, name: &Name) -> Outcome {
        self.storage.tree.unlink(moved, self.now);
        self.storage.tree.link(moved, parent, name, self.now);
        self.inode = Some(moved);
        Outcome::Changed
    }

    fn verify_rename_target(&mut self, source: &Path, target: &Path) -> FsResult<()> {
        verify_name_length(target)?;
        let view = self.storage.latest();
        if let Some(file) = view.file_above(target) {
            return Err(not_a_directory(&file));
        }
        if !self.storage.tree.has_quotas {
            return Ok(());
        }
        let [moved, replaced] =
            [source, target].map(|path| view.get(path).map(|node| node.summary()).unwrap_or_default());
        self.verify_quotas(
            target,
            Some(source),
            &[
                (QuotaKind::Names, moved.names().saturating_sub(replaced.names())),
                (QuotaKind::Space, moved.space.saturating_sub(replaced.space)),
            ],
        )
    }

    fn verify_zones(&mut self, from: &Path, to: &Path) -> FsResult<()> {
        if !self.storage.has_zones() {
            return Ok(());
        }
        let view = self.storage.latest();
        let zone_above = |path: &Path| view.zone_of(&path.parent()?);
        let own = view.zone_of(from);
        let is_root = own.as_ref().is_some_and(|zone| zone.root == *from);
        let (source, target) = match (self.traits.nested_zones, is_root) {
            (true, true) => (zone_above(from), zone_above(to)),
            (true, false) => (own.clone(), zone_above(to)),
            (false, _) => (own.clone(), view.zone_of(to)),
        };
        let is_free = if self.traits.nested_zones { source == target } else { target.is_none() };
        let source = if is_root && is_free { own } else { source };
        let (answer, refusal) = match (&source, &target) {
            _ if is_root && is_free => (ZoneAnswer::WholeZone, None),
            (None, None) => return Ok(()),
            (Some(_), None) => (ZoneAnswer::OutOfZone, Some("from an encryption zone".to_owned())),
            (None, Some(_)) => (ZoneAnswer::IntoZone, Some("into an encryption zone".to_owned())),
            (Some(left), Some(entered)) if left == entered => (ZoneAnswer::SameZone, None),
            (Some(left), Some(entered)) => (
                ZoneAnswer::BetweenZones,
                Some(format!(
                    "from encryption zone {} to encryption zone {}",
                    left.root.path(),
                    entered.root.path()
                )),
            ),
        };
        self.checks.push(Check::ZoneBorder(Box::new(ZoneBorder { source, target, answer })));
        refusal.map_or(Ok(()), |how| Err(FsError::io(format!("{} can't be moved {how}.", from.path()))))
    }

    pub(crate) fn delete(&mut self, path: &Path, recursive: bool) -> FsResult<Outcome> {
        let checks_first = self.traits.delete_checks_permissions_first;
        if checks_first {
            self.resolve(path)?;
            self.require(Intent::Delete, path)?;
        }
        if !recursive && self.storage.latest().get(path).is_some_and(|node| node.child_count() > 0) {
            let message = format!("`{} is non empty': Directory is not empty", path.path());
            return Err(FsError::new(ErrorKind::DirectoryNotEmpty, message));
        }
        if !checks_first {
            self.require(Intent::Delete, path)?;
        }
        Ok(self.unlink(path))
    }

    pub(crate) fn unlink(&mut self, path: &Path) -> Outcome {
        match self.storage.latest().get(path).map(|node| node.id()) {
            None => Outcome::ReturnedFalse(FalseReason::SourceMissing),
            Some(_) if path.is_root() => Outcome::ReturnedFalse(FalseReason::SourceIsRoot),
            Some(id) => {
                self.storage.tree.unlink(id, self.now);
                self.inode = Some(id);
                Outcome::Changed
            }
        }
    }
}
