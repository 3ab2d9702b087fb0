//! The file systems as they were at one moment. A view costs nothing to make.

use super::history::Moment;
use super::{Node, Storage};
use crate::{FileSystem, InodeId, Path, Zone};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) storage: &'a Storage,
    pub(crate) moment: Moment,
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
            Node { view: self, id: InodeId::UNPLACED, inode, attributes: inode.attributes.latest() }
        })
    }

    /// A path with no scheme is on HDFS.
    #[inline]
    pub fn get(self, path: &Path) -> Option<Node<'a>> {
        self.nearest(path).filter(|(_, depth)| *depth == path.depth()).map(|(node, _)| node)
    }

    /// The last of the path's inodes that exists, and how many names lead to it.
    #[inline]
    pub(crate) fn nearest(self, path: &Path) -> Option<(Node<'a>, usize)> {
        self.storage.caches.lookups.nearest(self, path)
    }

    /// The root, and then as many of the path's inodes as exist.
    pub fn along(self, path: &Path) -> Vec<Node<'a>> {
        let mut names = path.names();
        let root = path.file_system().map(|system| self.root(&system));
        std::iter::successors(root, |node| node.child(names.next()?)).collect()
    }

    /// The file that the path leads through, if it does.
    #[inline]
    pub(crate) fn file_above(self, path: &Path) -> Option<Path> {
        let (node, depth) = self.nearest(path)?;
        (depth < path.depth() && !node.is_directory()).then(|| node.path())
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
    pub(super) fn directory_path(self, id: InodeId) -> Option<Path> {
        crate::cache::directory_path(self, id)
    }

    /// The zone that a path is in, or would be in.
    pub fn zone_of(self, path: &Path) -> Option<Zone> {
        if self.storage.tree.has_zones { self.nearest(path)?.0.zone() } else { None }
    }

    /// The inode, whether or not it is in a tree. That is quicker to get where a call has shown that it is.
    #[inline(always)]
    pub fn load(self, id: InodeId) -> Option<Node<'a>> {
        let inode = self.storage.tree.inode(id)?;
        Some(Node { view: self, id, inode, attributes: inode.attributes.at(self.moment)? })
    }
}
