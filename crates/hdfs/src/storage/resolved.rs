//! The directories that were looked up last, so that the way to one of their files needs no walk.

use std::cell::RefCell;

use crate::{InodeId, Path};

const KEPT: usize = 32;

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
    /// One call asks for its one or two paths several times. These hold for the latest view until anything moves.
    last: RefCell<[Option<(Path, Nearest)>; 2]>,
}

impl Resolved {
    pub(super) fn nearest(&self, path: &Path) -> Option<Nearest> {
        match &*self.last.borrow() {
            [Some((last, nearest)), _] | [_, Some((last, nearest))] if last.is(path) => Some(*nearest),
            _ => None,
        }
    }

    pub(super) fn keep_nearest(&self, path: &Path, nearest: Nearest) {
        let [newer, older] = &mut *self.last.borrow_mut();
        *older = newer.replace((path.clone(), nearest));
    }

    pub(super) fn forget_nearest(&mut self) {
        *self.last.get_mut() = [None, None];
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
