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

/// Newest last.
#[derive(Clone, Debug, Default)]
pub(super) struct Resolved(RefCell<Vec<Directory>>);

impl Resolved {
    pub(super) fn inode(&self, path: &Path, era: usize) -> Option<InodeId> {
        self.0.borrow().iter().rfind(|known| known.path.is(path) && known.era == era).map(|known| known.inode)
    }

    pub(super) fn path(&self, inode: InodeId, era: usize) -> Option<Path> {
        let kept = self.0.borrow();
        kept.iter().rfind(|known| known.inode == inode && known.era == era).map(|known| known.path.clone())
    }

    pub(super) fn remember(&self, path: &Path, inode: InodeId, era: usize) {
        let mut kept = self.0.borrow_mut();
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push(Directory { path: path.clone(), inode, era });
    }
}
