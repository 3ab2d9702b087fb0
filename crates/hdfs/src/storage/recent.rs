//! What the last few calls worked out. Thousands of files in one directory go the same way.

use std::rc::Rc;

use crate::{AclEdit, Attributes, Check, Conf, Impersonation, InodeId, Mode, Name, NewMode, Path, Reading};

const KEPT: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recent {
    pub(crate) births: Latest<Birth>,
    pub(crate) acls: Latest<EditedAcl>,
    pub(crate) impersonation: Option<Rc<Impersonation>>,
    pub(crate) sweeps: Latest<Sweep>,
    pub(crate) file_settings: Option<Rc<FileSettings>>,
    /// A user's `.Trash` at home.
    pub(crate) home_trash: Option<(Name, Path)>,
    /// The last directory of which something went to the trash, that trash, and the place for it there.
    pub(crate) trashed: Option<[Path; 3]>,
    /// Empty room for the next call's checks.
    pub(crate) checks: Vec<Check>,
}

/// What a configuration says of new files.
#[derive(Debug)]
pub(crate) struct FileSettings {
    pub(crate) conf: Conf,
    pub(crate) block_size: i64,
    pub(crate) replication: u16,
    pub(crate) umask: Reading<Mode>,
}

#[derive(Debug)]
pub(crate) struct EditedAcl {
    pub(crate) before: Rc<Attributes>,
    pub(crate) is_directory: bool,
    pub(crate) edit: AclEdit,
    pub(crate) after: Attributes,
}

/// How an inode got its mode in a directory with these attributes.
#[derive(Debug)]
pub(crate) struct Birth {
    pub(crate) parent: Rc<Attributes>,
    pub(crate) mode: Rc<NewMode>,
}

/// A recursive command that has been run over a large directory.
#[derive(Debug)]
pub(crate) struct Sweep {
    pub(crate) user: Name,
    pub(crate) command: Rc<str>,
    pub(crate) directory: InodeId,
    /// The length of the tree's journal when it ended.
    pub(crate) journal_length: usize,
    /// One entry on which it failed. While that stays as it is, every repeat fails too.
    pub(crate) refused: Option<InodeId>,
}

/// Newest last.
#[derive(Debug)]
pub(crate) struct Latest<T>(Vec<Rc<T>>);

impl<T> Latest<T> {
    pub(crate) fn keep(&mut self, value: Rc<T>) {
        if self.0.len() == KEPT {
            self.0.remove(0);
        }
        self.0.push(value);
    }

    /// The newest that fits.
    pub(crate) fn find(&self, fits: impl Fn(&T) -> bool) -> Option<&Rc<T>> {
        self.0.iter().rev().find(|known| fits(known))
    }
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Clone for Latest<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
