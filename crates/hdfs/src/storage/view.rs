//! The file systems as they were at one moment. A view costs nothing to make.

use std::rc::Rc;

use super::Storage;
use super::history::Moment;
use super::tree::{Body, Directory, Inode, Link};
use crate::{Attributes, FileInfo, FileSystem, InodeId, Path, Status, Summary, Zone};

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
        path.names().try_fold(self.root(&path.file_system()?), |node, name| node.child(name))
    }

    /// The root, and then as many of the path's inodes as exist.
    pub fn along(self, path: &Path) -> Vec<Node<'a>> {
        let mut names = path.names();
        let root = path.file_system().map(|system| self.root(&system));
        std::iter::successors(root, |node| node.child(names.next()?)).collect()
    }

    /// The file that the path leads through, if it does.
    pub(crate) fn file_above(self, path: &Path) -> Option<Path> {
        let along = self.along(path);
        along
            .last()
            .filter(|node| !node.is_directory() && along.len() <= path.depth())
            .map(|node| node.path())
    }

    /// The inode, if it is in a tree at this moment.
    pub fn node(self, id: InodeId) -> Option<Node<'a>> {
        self.load(id).filter(|node| node.file_system().is_some())
    }

    /// The zone that a path is in, or would be in.
    pub fn zone_of(self, path: &Path) -> Option<Zone> {
        self.along(path).last()?.zone()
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

    pub fn parent(self) -> Option<Self> {
        self.view.load(self.link()?.parent)
    }

    /// Itself, then its parent, up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Qualified. [`Path::path`] gives it without the scheme.
    pub fn path(self) -> Path {
        let mut names: Vec<&str> = self.ancestors().map(Node::name).collect();
        names.reverse();
        self.file_system().map_or_else(Path::root, FileSystem::root).child(&names.join("/"))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.view.load((*self.directory()?.entries.get(name)?.at(self.view.moment)?)?)
    }

    /// In name order.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        let entries = self.directory().filter(|_| self.child_count() > 0).map(|directory| &directory.entries);
        entries
            .into_iter()
            .flatten()
            .filter_map(move |(_, entry)| self.view.load((*entry.at(self.view.moment)?)?))
    }

    /// Takes no longer for a large directory.
    pub fn child_count(self) -> usize {
        let count = self.directory().and_then(|directory| directory.count.at(self.view.moment));
        count.map_or(0, |count| *count as usize)
    }

    /// Itself and all that is under it: parents first, in name order.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().rev());
            Some(node)
        })
    }

    /// Immediate in the latest view. In any other it walks the subtree.
    pub fn summary(self) -> Summary {
        if self.view.moment == Moment::END {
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
        self.ancestors().find_map(|node| Some(Zone { key: node.attributes.zone.clone()?, root: node.path() }))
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
