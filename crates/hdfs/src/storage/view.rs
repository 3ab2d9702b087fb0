//! The file systems as they were at one moment. A view costs nothing to make.

use std::ops::Range;
use std::rc::Rc;

use super::Storage;
use super::history::Moment;
use super::tree::{Body, Directory, Inode, Link};
use crate::path::is_hidden_name;
use crate::{Attributes, FileInfo, FileSystem, InodeId, Name, Path, Status, Summary, Zone};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) storage: &'a Storage,
    pub(super) moment: Moment,
}

/// A file or directory in a [`View`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    view: View<'a>,
    id: InodeId,
    inode: &'a Inode,
    attributes: &'a Rc<Attributes>,
}

impl<'a> View<'a> {
    /// HDFS, the client's disk, and every bucket that holds something at any time of the run.
    pub fn file_systems(self) -> impl Iterator<Item = &'a FileSystem> {
        self.storage.tree.roots.iter().map(|(system, _)| system)
    }

    pub fn root(self, system: &FileSystem) -> Node<'a> {
        let tree = &self.storage.tree;
        tree.root(system).and_then(|id| self.load(id)).unwrap_or_else(|| {
            let inode = &tree.empty_bucket;
            Node { view: self, id: InodeId(u32::MAX), inode, attributes: inode.attributes.latest() }
        })
    }

    /// A path with no scheme is on HDFS.
    pub fn get(self, path: &Path) -> Option<Node<'a>> {
        self.nearest(path).filter(|(_, depth)| *depth == path.depth()).map(|(node, _)| node)
    }

    /// The last of the path's inodes that exists, and how many names lead to it.
    pub(crate) fn nearest(self, path: &Path) -> Option<(Node<'a>, usize)> {
        if self.moment != Moment::END {
            return self.look_up(path);
        }
        let resolved = &self.storage.tree.resolved;
        if let Some((id, depth)) = resolved.nearest(path)
            && let Some(node) = self.load(id)
        {
            return Some((node, depth));
        }
        let (node, depth) = self.look_up(path)?;
        resolved.keep_nearest(path, (node.id, depth));
        Some((node, depth))
    }

    fn look_up(self, path: &Path) -> Option<(Node<'a>, usize)> {
        let Some(parent) = path.above() else { return Some((self.root(&path.file_system()?), 0)) };
        let (resolved, era) = (&self.storage.tree.resolved, self.storage.tree.era(self.moment));
        let known = |path: &Path| self.load(resolved.inode(path, era)?);
        let directory = match known(parent) {
            Some(directory) => directory,
            None => {
                // A partition is mostly the sibling of the one before.
                let sibling = || known(parent.above()?)?.child(parent.name());
                let (last, depth) = match sibling() {
                    Some(node) => (node, parent.depth()),
                    None => self.walk_down(parent)?,
                };
                if depth < parent.depth() || !last.is_directory() {
                    return Some((last, depth));
                }
                resolved.remember(parent, last.id, era);
                last
            }
        };
        Some(directory.child(path.name()).map_or((directory, parent.depth()), |node| (node, path.depth())))
    }

    /// As [`View::look_up`], from the root. It remembers the path's directory.
    fn walk_down(self, path: &Path) -> Option<(Node<'a>, usize)> {
        let (tree, along) = (&self.storage.tree, self.along(path));
        if let Some(parent) = path.above()
            && let Some(directory) = along.get(parent.depth()).filter(|node| node.is_directory())
        {
            tree.resolved.remember(parent, directory.id, tree.era(self.moment));
        }
        Some((*along.last()?, along.len() - 1))
    }

    /// The root, and then as many of the path's inodes as exist.
    pub fn along(self, path: &Path) -> Vec<Node<'a>> {
        let mut names = path.names();
        let root = path.file_system().map(|system| self.root(&system));
        std::iter::successors(root, |node| node.child(names.next()?)).collect()
    }

    /// The file that the path leads through, if it does.
    pub(crate) fn file_above(self, path: &Path) -> Option<Path> {
        let (node, depth) = self.nearest(path)?;
        (!node.is_directory() && depth < path.depth()).then(|| node.path())
    }

    /// The inode, if it is in a tree at this moment.
    pub fn node(self, id: InodeId) -> Option<Node<'a>> {
        let node = self.load(id)?;
        let is_placed = match node.link() {
            Some(link) => self.directory_path(link.parent).is_some(),
            None => node.file_system().is_some(),
        };
        is_placed.then_some(node)
    }

    /// `None` if the directory is in no tree.
    fn directory_path(self, id: InodeId) -> Option<Path> {
        let (resolved, era) = (&self.storage.tree.resolved, self.storage.tree.era(self.moment));
        match resolved.path(id, era) {
            Some(path) if path.is_on_hdfs() && path.is_absolute() => Some(path.on_default_fs().clone()),
            Some(path)
                if path.is_absolute()
                    && path.file_system().is_some_and(|on| on.root().prefix() == path.prefix()) =>
            {
                Some(path)
            }
            _ => {
                let directory = self.load(id)?;
                let path = directory.spelled_from(directory.file_system()?.root());
                resolved.remember(&path, id, era);
                Some(path)
            }
        }
    }

    /// The zone that a path is in, or would be in.
    pub fn zone_of(self, path: &Path) -> Option<Zone> {
        if self.storage.tree.has_zones { self.nearest(path)?.0.zone() } else { None }
    }

    fn load(self, id: InodeId) -> Option<Node<'a>> {
        let inode = self.storage.tree.inode(id)?;
        Some(Node { view: self, id, inode, attributes: inode.attributes.at(self.moment)? })
    }
}

impl<'a> Node<'a> {
    pub fn id(self) -> InodeId {
        self.id
    }

    /// Empty for a root.
    pub fn name(self) -> &'a str {
        self.link().map_or("", |link| &link.name)
    }

    pub fn attributes(self) -> &'a Rc<Attributes> {
        self.attributes
    }

    /// `None` for a directory.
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
    pub fn is_hidden(self) -> bool {
        is_hidden_name(self.name())
    }

    pub fn parent(self) -> Option<Self> {
        self.view.load(self.parent_id()?)
    }

    pub(super) fn parent_id(self) -> Option<InodeId> {
        Some(self.link()?.parent)
    }

    /// Itself, then its parent, up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Qualified. [`Path::path`] gives it without the scheme.
    pub fn path(self) -> Path {
        match self.link().and_then(|link| self.view.directory_path(link.parent)) {
            Some(directory) => self.path_in(&directory),
            None => self.spelled_from(self.file_system().map_or_else(Path::root, FileSystem::root)),
        }
    }

    fn spelled_from(self, root: Path) -> Path {
        let names: Vec<&Name> = self.ancestors().filter_map(Node::link).map(|link| &link.name).collect();
        names.into_iter().rev().fold(root, |path, name| path.entry(name.clone()))
    }

    /// Its path, given that of its directory.
    pub fn path_in(self, directory: &Path) -> Path {
        self.link().map_or_else(|| directory.clone(), |link| directory.entry(link.name.clone()))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.view.load(self.directory()?.entries.get(name)?.at(self.view.moment)?)
    }

    /// In name order.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        let ranks = if self.child_count() > 0 { self.ranks() } else { 0..0 };
        ranks.filter_map(move |rank| self.ranked(rank))
    }

    /// Of the names that the directory ever holds.
    fn ranks(self) -> Range<usize> {
        0..self.directory().map_or(0, |directory| directory.entries.len())
    }

    fn ranked(self, rank: usize) -> Option<Self> {
        self.view.load(self.directory()?.entries.ranked(rank)?.at(self.view.moment)?)
    }

    /// What each name of a directory stands for at this moment and at `later`, in name order.
    /// Nothing, if all that is under it is known to be the same at both.
    pub fn children_until(self, later: Self) -> impl Iterator<Item = [Option<Self>; 2]> {
        let busy = self.directory().and_then(|directory| directory.busy).filter(|_| self.id == later.id);
        let changes = busy.is_some_and(|(first, last)| first <= later.view.moment && last > self.view.moment);
        let ranks = if changes { self.ranks() } else { 0..0 };
        ranks.map(move |rank| [self.ranked(rank), later.ranked(rank)])
    }

    /// Takes no longer for a large directory.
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
        let (mut top, mut open) = (Some(self), Vec::<(Self, Range<usize>)>::new());
        std::iter::from_fn(move || {
            let mut found = top.take();
            while found.is_none() {
                let (directory, ranks) = open.last_mut()?;
                match ranks.next() {
                    Some(rank) => found = directory.ranked(rank).filter(|child| is_wanted(*child)),
                    None => drop(open.pop()),
                }
            }
            if let Some(directory) = found.filter(|node| node.child_count() > 0) {
                open.push((directory, directory.ranks()));
            }
            found
        })
    }

    /// Immediate if nothing under it changes later. Otherwise it walks the subtree.
    pub fn summary(self) -> Summary {
        if self
            .directory()
            .and_then(|directory| directory.busy)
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

    pub(crate) fn status_as(self, path: Path) -> Status {
        Status { path, inode: self.id, attributes: self.attributes.clone(), file: self.file() }
    }

    fn file_system(self) -> Option<&'a FileSystem> {
        let top = self.ancestors().last()?.id;
        self.view.storage.tree.roots.iter().find(|(_, root)| *root == top).map(|(system, _)| system)
    }

    fn link(self) -> Option<&'a Link> {
        self.inode.link.at(self.view.moment)?.as_ref()
    }

    fn directory(self) -> Option<&'a Directory> {
        match &self.inode.body {
            Body::Directory(directory) => Some(directory),
            Body::File(_) => None,
        }
    }
}
