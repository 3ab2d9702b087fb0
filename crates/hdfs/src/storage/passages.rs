//! The permission walks that were made last. The files of a directory go the same way, and so do
//! the partitions of a table.

use std::rc::Rc;

use super::Storage;
use super::recent::Latest;
use crate::{Attributes, InodeId, Intent, Name, Node, Path, Walk};

#[derive(Clone, Debug, Default)]
pub(super) struct Passages {
    by_directory: Latest<(Directory, Rc<Passage>)>,
    by_attributes: Latest<Passage>,
}

/// Stands for the attributes of an inode and of all above it.
#[derive(Debug, PartialEq)]
struct Directory {
    id: InodeId,
    /// See [`super::Tree::directory_changes`].
    changes: usize,
}

/// A walk with all that it depends on, unless it goes below its path. Equal attributes are shared,
/// and so is a client's name, so their addresses are compared.
#[derive(Debug)]
struct Passage {
    errand: Errand,
    user: Name,
    /// Of the last inode that exists, and of each above it.
    attributes: Vec<Rc<Attributes>>,
    walk: Rc<Walk>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Errand {
    intent: Intent,
    depth: usize,
    exists: bool,
    /// Of the last inode that exists.
    is_directory: bool,
}

impl Passage {
    fn is_for(&self, errand: Errand, user: &Name) -> bool {
        self.errand == errand && Rc::ptr_eq(&self.user, user)
    }
}

impl Storage {
    /// The walk of [`super::View::may`] for a path on HDFS, now.
    pub(crate) fn walk(&mut self, user: &Name, intent: Intent, path: &Path) -> Rc<Walk> {
        let view = self.latest();
        let afresh = || view.may(user, intent, path).walk;
        let Some((nearest, depth)) = view.nearest(path).filter(|_| path.is_on_hdfs()) else {
            return afresh();
        };
        let (exists, is_directory) = (depth == path.depth(), nearest.is_directory());
        let goes_below = exists && is_directory && matches!(intent, Intent::Delete | Intent::Measure);
        let through = if exists { nearest.parent_id() } else { Some(nearest.id()) };
        let Some(id) = through.filter(|_| !goes_below) else { return afresh() };

        let errand = Errand { intent, depth: path.depth(), exists, is_directory };
        let directory = Directory { id, changes: self.tree.directory_changes };
        let fits = |(known, passage): &(Directory, Rc<Passage>)| {
            *known == directory
                && passage.is_for(errand, user)
                && passage.attributes.first().is_some_and(|own| Rc::ptr_eq(own, nearest.attributes()))
        };
        if let Some(known) = self.passages.by_directory.find(fits) {
            return known.1.walk.clone();
        }
        self.walk_elsewhere(user, path, errand, directory)
    }

    /// The walk for a directory that has not been seen lately.
    #[inline(never)]
    fn walk_elsewhere(&mut self, user: &Name, path: &Path, errand: Errand, directory: Directory) -> Rc<Walk> {
        let view = self.latest();
        let way =
            || view.nearest(path).into_iter().flat_map(|(node, _)| node.ancestors()).map(Node::attributes);
        let is_alike = |known: &Passage| {
            known.is_for(errand, user) && known.attributes.iter().map(Rc::as_ptr).eq(way().map(Rc::as_ptr))
        };
        let passage = match self.passages.by_attributes.find(is_alike) {
            Some(known) => known.clone(),
            None => {
                let walk = view.may(user, errand.intent, path).walk;
                let attributes = way().cloned().collect();
                let new = Rc::new(Passage { errand, user: user.clone(), attributes, walk });
                self.passages.by_attributes.keep(new.clone());
                new
            }
        };
        self.passages.by_directory.keep(Rc::new((directory, passage.clone())));
        passage.walk.clone()
    }
}
