//! The trash, which is only a rename that the client makes in place of a delete.

use super::Client;
use crate::{FileSystem, FsError, FsEvent, FsResult, Mode, Path, Trash, TrashAnswer, settings};

const TRASH_MODE: Mode = Mode::new(0o700);
const MILLISECONDS_PER_MINUTE: f64 = 60_000.0;
/// Stands for the clock, whose reading is appended to a name that the trash already holds.
const START_MILLISECONDS: u64 = 1_538_040_600_000;

impl Client<'_> {
    /// `Trash.moveToAppropriateTrash`. False means that the caller must delete the path itself.
    pub fn move_to_trash(&mut self, given: &Path) -> FsResult<bool> {
        let path = self.status(given)?.path;
        let interval = self.conf.float(&settings::TRASH_INTERVAL)?;
        let enabled = interval.with((interval.value * MILLISECONDS_PER_MINUTE).abs() >= 1.0);
        let home = self.home(&path.file_system().unwrap_or(FileSystem::Hdfs));
        let root = home.child(".Trash");
        // Hadoop compares the bare texts, so `/user/al` counts as holding the trash of `alice`.
        let answer = if !enabled.value {
            TrashAnswer::Disabled
        } else if path.as_str().starts_with(root.as_str()) {
            TrashAnswer::AlreadyInTrash
        } else if home.as_str().starts_with(path.as_str()) {
            TrashAnswer::ContainsTrash
        } else {
            TrashAnswer::Move
        };
        let current = root.child("Current");
        let event = FsEvent::Trash(Box::new(Trash { path: path.clone(), enabled, root, answer }));
        self.within(event, |client| match answer {
            TrashAnswer::Disabled | TrashAnswer::AlreadyInTrash => Ok(false),
            TrashAnswer::ContainsTrash => {
                Err(FsError::io(format!("Cannot move \"{path}\" to the trash, as it contains the trash")))
            }
            TrashAnswer::Move => {
                let moved = client.rename_into_trash(&path, &current.child(path.path()))?;
                if moved {
                    client.print(&format!("Moved: '{given}' to trash at: {current}"));
                }
                Ok(moved)
            }
        })
    }

    /// Tries twice, as Hadoop does.
    fn rename_into_trash(&mut self, path: &Path, place: &Path) -> FsResult<bool> {
        let mut cause = None;
        for _ in 0..2 {
            match self.mkdirs_with(&place.ancestor(place.depth().saturating_sub(1)), TRASH_MODE) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(error) => {
                    cause = Some(error);
                    break;
                }
            }
            match self.free_name(place).and_then(|free| self.rename(path, &free)) {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(error) => cause = Some(error),
            }
        }
        match cause {
            Some(error) if !error.is_io() => Err(error),
            cause => Err(FsError::io(format!("Failed to move to trash: {path}")).caused_by(cause)),
        }
    }

    fn free_name(&mut self, wanted: &Path) -> FsResult<Path> {
        let mut free = wanted.clone();
        let mut now = START_MILLISECONDS + u64::from(self.trace.next_id().0);
        while self.exists(&free)? {
            free = wanted.with_path(&format!("{}{now}", wanted.path()));
            now += 1;
        }
        Ok(free)
    }
}
