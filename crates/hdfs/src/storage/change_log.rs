//! What has happened to the tree, by which a cache can tell whether it still holds.

use super::Moment;
use crate::InodeId;

#[derive(Clone, Debug, Default)]
pub(crate) struct ChangeLog {
    /// Every inode that was put into a directory or given attributes, in order.
    pub(crate) touched: Vec<InodeId>,
    /// How often an entry has come or gone.
    pub(crate) entry_changes: usize,
    /// How often a directory has left its place or got other attributes.
    pub(crate) directory_changes: usize,
    /// Each time that a directory left its place.
    directory_moves: Vec<Moment>,
}

impl ChangeLog {
    pub(super) fn attributes_set(&mut self, id: InodeId, is_directory: bool) {
        self.touched.push(id);
        self.directory_changes += usize::from(is_directory);
    }

    pub(super) fn linked(&mut self, id: InodeId) {
        self.touched.push(id);
        self.entry_changes += 1;
    }

    pub(super) fn unlinked(&mut self, is_directory: bool, now: Moment) {
        self.entry_changes += 1;
        if is_directory {
            self.directory_moves.push(now);
            self.directory_changes += 1;
        }
    }

    /// A directory that exists at two moments of one epoch has the same path at both.
    pub(crate) fn path_epoch(&self, moment: Moment) -> usize {
        if moment == Moment::END {
            return self.directory_moves.len();
        }
        self.directory_moves.partition_point(|when| *when <= moment)
    }
}
