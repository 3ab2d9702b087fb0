//! A file or directory as it was at one moment.

use std::rc::Rc;

use super::entries::Listing;
use super::tree::{Body, Directory, Inode, Link};
use super::{Moment, View};
use crate::cache::DirectoryCaches;
use crate::path::{is_hidden_name, is_same_name};
use crate::{Attributes, Chore, FileInfo, FileSystem, InodeId, Name, Path, Status, Summary, Zone};

/// A file or directory in a [`View`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) view: View<'a>,
    pub(super) id: InodeId,
    pub(super) inode: &'a Inode,
    pub(super) attributes: &'a Rc<Attributes>,
}

impl<'a> Node<'a> {
    pub fn id(self) -> InodeId {
        self.id
    }

    pub fn view(self) -> View<'a> {
        self.view
    }

    /// Empty for a root.
    #[inline]
    pub fn name(self) -> &'a str {
        self.link().map_or("", |link| &link.name)
    }

    pub fn attributes(self) -> &'a Rc<Attributes> {
        self.attributes
    }

    /// `None` for a directory.
    #[inline]
    pub fn file(self) -> Option<FileInfo> {
        match self.inode.body {
            Body::File(file) => Some(file),
            Body::Directory(_) => None,
        }
    }

    pub fn is_directory(self) -> bool {
        self.directory().is_some()
    }

    /// Whether Hive and MapReduce skip it.
    #[inline(always)]
    pub fn is_hidden(self) -> bool {
        is_hidden_name(self.name())
    }

    #[inline]
    pub fn parent(self) -> Option<Self> {
        self.view.load(self.parent_id()?)
    }

    #[inline]
    pub(crate) fn parent_id(self) -> Option<InodeId> {
        Some(self.link()?.parent)
    }

    #[inline(always)]
    pub(crate) fn is_entry(self, directory: InodeId, name: &Name) -> bool {
        self.link().is_some_and(|link| link.parent == directory && is_same_name(&link.name, name))
    }

    #[inline(always)]
    pub(crate) fn in_parent_since(self) -> Moment {
        self.inode.link.change_before(self.view.moment).map_or(Moment::START, |(since, _)| *since)
    }

    /// `None` for a file.
    #[inline(always)]
    pub(crate) fn caches(self) -> Option<&'a DirectoryCaches> {
        Some(&self.directory()?.caches)
    }

    /// Itself, then its parent, up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Qualified. [`Path::path`] gives it without the scheme.
    pub fn path(self) -> Path {
        match self.link().and_then(|link| self.view.directory_path(link.parent)) {
            Some(directory) => self.path_in(&directory),
            None => self.path_from(self.file_system().map_or_else(Path::root, FileSystem::root)),
        }
    }

    /// Its path, given that of the root.
    pub(crate) fn path_from(self, root: Path) -> Path {
        let names: Vec<&Name> = self.ancestors().filter_map(Node::link).map(|link| &link.name).collect();
        names.into_iter().rev().fold(root, |path, name| path.entry(name.clone()))
    }

    /// Its path, given that of its directory.
    pub fn path_in(self, directory: &Path) -> Path {
        let Some(link) = self.link() else { return directory.clone() };
        let path = directory.entry(link.name.clone());
        path.set_last_inode(self.id);
        path
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.view.load(self.directory()?.entries.get(name)?.at(self.view.moment)?)
    }

    /// In name order.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut listing = self.listing();
        std::iter::from_fn(move || self.view.load(listing.as_mut()?.next()?))
    }

    /// `None` for a file or an empty directory.
    fn listing(self) -> Option<Listing<'a>> {
        let (directory, count) = (self.directory()?, self.child_count());
        let listing = (count > 0).then(|| directory.entries.listing(count, self.view.moment))?;
        self.view.storage.count_chores(Chore::ScannedEntry, listing.names_to_sort());
        Some(listing)
    }

    #[inline]
    fn ranked(self, rank: usize) -> Option<Self> {
        self.view.load(self.directory()?.entries.ranked(rank)?.at(self.view.moment)?)
    }

    /// What each name of a directory stands for at this moment and at `later`, in name order.
    /// Nothing, if all that is under it is known to be the same at both.
    pub fn children_until(self, later: Self) -> impl Iterator<Item = [Option<Self>; 2]> {
        let changed_between =
            self.directory().and_then(|directory| directory.changed_between).filter(|_| self.id == later.id);
        let changes = changed_between
            .is_some_and(|(first, last)| first <= later.view.moment && last > self.view.moment);
        let names = self.directory().filter(|_| changes).map_or(0, |directory| directory.entries.len());
        (0..names).map(move |rank| [self.ranked(rank), later.ranked(rank)])
    }

    /// Takes no longer for a large directory.
    #[inline]
    pub fn child_count(self) -> usize {
        let count = self.directory().and_then(|directory| directory.count.at(self.view.moment));
        count.map_or(0, |count| *count as usize)
    }

    /// Itself and all that is under it: parents first, in name order.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        self.walk_where(|_| true)
    }

    /// The files at or under it that a query would read: no name below it is hidden.
    pub fn visible_files(self) -> impl Iterator<Item = Self> {
        self.walk_where(|node| !node.is_hidden()).filter(|node| !node.is_directory())
    }

    fn walk_where(self, is_wanted: fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let (mut top, mut open) = (Some(self), Vec::<Listing>::new());
        std::iter::from_fn(move || {
            let mut found = top.take();
            while found.is_none() {
                match open.last_mut()?.next() {
                    Some(child) => found = self.view.load(child).filter(|child| is_wanted(*child)),
                    None => drop(open.pop()),
                }
            }
            open.extend(found?.listing());
            found
        })
    }

    /// Immediate if nothing under it changes later. Otherwise it walks the subtree.
    pub fn summary(self) -> Summary {
        if self
            .directory()
            .and_then(|directory| directory.changed_between)
            .is_none_or(|(_, last)| last <= self.view.moment)
        {
            return self.inode.latest_summary();
        }
        self.walk().fold(Summary::default(), |sum, node| match node.file() {
            None => Summary { directories: sum.directories + 1, ..sum },
            Some(file) => Summary {
                files: sum.files + 1,
                bytes: sum.bytes.saturating_add(file.size),
                space: sum.space.saturating_add(file.space()),
                ..sum
            },
        })
    }

    /// The zone that it is in, or is the root of.
    pub fn zone(self) -> Option<Zone> {
        let mut above = self.ancestors().take_while(|_| self.view.storage.tree.has_zones);
        above.find_map(|node| Some(Zone { key: node.attributes.zone.clone()?, root: node.path() }))
    }

    pub fn status(self) -> Status {
        self.status_as(self.path())
    }

    #[inline]
    pub(crate) fn status_as(self, path: Path) -> Status {
        Status { path, inode: self.id, attributes: self.attributes.clone(), file: self.file() }
    }

    pub(crate) fn file_system(self) -> Option<&'a FileSystem> {
        self.view.storage.tree.file_system(self.ancestors().last()?.id)
    }

    #[inline(always)]
    pub(super) fn link(self) -> Option<&'a Link> {
        self.inode.link.at(self.view.moment)?.as_ref()
    }

    #[inline]
    fn directory(self) -> Option<&'a Directory> {
        match &self.inode.body {
            Body::Directory(directory) => Some(directory),
            Body::File(_) => None,
        }
    }
}
