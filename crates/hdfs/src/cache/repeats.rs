//! What has changed in a directory since a recursive command last ran over it.
//!
//! Hive repeats `chmod -R` and the like after each file that it copies, which would take the square
//! of the number of files.

use std::rc::Rc;

use super::Memo;
use super::entries::by_name;
use crate::path::is_same_name;
use crate::{InodeId, Name, Node, Summary, View};

/// The directory, the user and the command.
type Key = (InodeId, Name, Rc<str>);

fn is_of(key: &Key, top: InodeId, user: &str, command: &str) -> bool {
    key.0 == top && is_same_name(&key.2, command) && is_same_name(&key.1, user)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RepeatCache(Memo<Key, LastRun>);

#[derive(Clone, Copy, Debug)]
struct LastRun {
    /// How many inodes had been touched when it ended.
    touched: usize,
    /// One entry on which it failed. While that stays as it is, every repeat fails too.
    refused: Option<InodeId>,
}

/// What is left to do for a repeat.
pub(crate) struct Repeat {
    /// The children to visit, in name order.
    pub(crate) changed: Vec<InodeId>,
    pub(crate) skipped: Summary,
    pub(crate) refused: Option<InodeId>,
}

impl RepeatCache {
    pub(crate) fn keep(
        &self,
        view: View,
        top: InodeId,
        user: &Name,
        command: &Rc<str>,
        refused: Option<InodeId>,
    ) {
        let touched = view.storage.tree.changes.touched.len();
        self.0.forget(|known| is_of(known, top, user, command));
        self.0.keep((top, user.clone(), command.clone()), LastRun { touched, refused });
    }

    /// `None` the first time, and when something has changed that is not just a child of `top`.
    pub(crate) fn repeat(&self, view: View, top: Node, user: &Name, command: &Rc<str>) -> Option<Repeat> {
        let last = self.0.find(|known, last| is_of(known, top.id(), user, command).then_some(*last))?;
        let touched = view.storage.tree.changes.touched.get(last.touched..)?;
        let is_above = |node: Node, below: Node| below.ancestors().any(|ancestor| ancestor.id() == node.id());
        let still_refuses =
            |id| !touched.contains(&id) && view.node(id).is_some_and(|node| is_above(top, node));
        if !last.refused.is_none_or(still_refuses) {
            return None;
        }
        let mut changed = Vec::new();
        for node in touched.iter().filter_map(|id| view.load(*id)) {
            if node.parent_id() == Some(top.id()) {
                changed.push(node.id());
            } else if is_above(node, top) || is_above(top, node) {
                return None;
            }
        }
        if changed.len() > 1 {
            let named = changed.iter().filter_map(|id| Some((view.load(*id)?.name(), id.index())));
            changed = by_name(named.collect()).into_iter().map(InodeId::at).collect();
            changed.dedup();
        }
        let mut skipped = top.summary();
        skipped.directories -= 1;
        for visited in changed.iter().filter_map(|id| view.load(*id)).map(Node::summary) {
            skipped.directories -= visited.directories;
            skipped.files -= visited.files;
        }
        Some(Repeat { changed, skipped, refused: last.refused })
    }
}
