//! The directories that were looked up last, so that the way to one of their files needs no walk.

use std::cell::RefCell;

use crate::{InodeId, Path};

const KEPT: usize = 16;

#[derive(Clone, Debug)]
struct Directory {
    path: Path,
    inode: InodeId,
    /// See [`super::Tree::era`].
    era: usize,
}

/// The last inode of a path that exists, and how many names lead to it.
pub(super) type Nearest = (InodeId, usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Resolved {
    /// Newest last.
    directories: RefCell<Vec<Directory>>,
    /// One call asks for its path several times. This holds for the latest view until anything moves.
    last: RefCell<Option<(Path, Nearest)>>,
}

impl Resolved {
    pub(super) fn nearest(&self, path: &Path) -> Option<Nearest> {
        self.last.borrow().as_ref().filter(|(last, _)| last.is(path)).map(|(_, nearest)| *nearest)
    }

    pub(super) fn set_last(&self, last: Option<(Path, Nearest)>) {
        self.last.replace(last);
    }

    pub(super) fn inode(&self, path: &Path, era: usize) -> Option<InodeId> {
        self.directories
            .borrow()
            .iter()
            .rfind(|known| known.path.is(path) && known.era == era)
            .map(|known| known.inode)
    }

    pub(super) fn path(&self, inode: InodeId, era: usize) -> Option<Path> {
        let kept = self.directories.borrow();
        kept.iter().rfind(|known| known.inode == inode && known.era == era).map(|known| known.path.clone())
    }

    pub(super) fn remember(&self, path: &Path, inode: InodeId, era: usize) {
        let mut kept = self.directories.borrow_mut();
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push(Directory { path: path.clone(), inode, era });
    }
}
