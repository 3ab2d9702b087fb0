//! What the last few calls worked out. Thousands of files in one directory go the same way.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::{Impersonation, InodeId, Name, NewMode, Walk};

const KEPT: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recent {
    pub(crate) walks: Latest<Walk>,
    pub(crate) modes: Latest<NewMode>,
    pub(crate) impersonation: Option<Rc<Impersonation>>,
    pub(crate) sweeps: Latest<Sweep>,
}

/// A recursive command that has been run over a large directory.
#[derive(Debug, PartialEq)]
pub(crate) struct Sweep {
    pub(crate) user: Name,
    pub(crate) command: Rc<str>,
    pub(crate) directory: InodeId,
    /// The length of the tree's journal when it ended.
    pub(crate) journal_length: usize,
    /// One entry on which it failed. While that stays as it is, every repeat fails too.
    pub(crate) refused: Option<InodeId>,
}

#[derive(Debug)]
pub(crate) struct Latest<T>(VecDeque<Rc<T>>);

impl<T: PartialEq> Latest<T> {
    /// An equal value that is already held, if there is one.
    pub(crate) fn share(&mut self, value: Rc<T>) -> Rc<T> {
        self.find(|known| *known == *value).unwrap_or_else(|| {
            self.0.truncate(KEPT - 1);
            self.0.push_front(value.clone());
            value
        })
    }

    /// The newest that fits.
    pub(crate) fn find(&self, fits: impl Fn(&T) -> bool) -> Option<Rc<T>> {
        self.0.iter().find(|known| fits(known)).cloned()
    }
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Clone for Latest<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
