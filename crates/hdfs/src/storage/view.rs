//! The file systems as they were at one moment. A view costs nothing to make.

use super::history::Moment;
use super::{Node, Storage};
use crate::{FileSystem, InodeId, Path, Zone};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) storage: &'a Storage,
    pub(super) moment: Moment,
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
    pub fn get(self, path: &Path) -> Option<Node<'a>> {
        self.nearest(path).filter(|(_, depth)| *depth == path.depth()).map(|(node, _)| node)
    }

    /// The last of the path's inodes that exists, and how many names lead to it.
    pub(crate) fn nearest(self, path: &Path) -> Option<(Node<'a>, usize)> {
        match self.storage.tree.resolved.nearest(path).filter(|_| self.moment == Moment::END) {
            Some((id, depth)) => Some((self.load(id)?, depth)),
            None => self.look_up_and_keep(path),
        }
    }

    #[inline(never)]
    fn look_up_and_keep(self, path: &Path) -> Option<(Node<'a>, usize)> {
        let (node, depth) = self.look_up(path)?;
        if self.moment == Moment::END && node.id != InodeId::UNPLACED {
            self.storage.tree.resolved.keep_nearest(path, (node.id, depth));
        }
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
    pub(super) fn directory_path(self, id: InodeId) -> Option<Path> {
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

    pub(super) fn load(self, id: InodeId) -> Option<Node<'a>> {
        let inode = self.storage.tree.inode(id)?;
        Some(Node { view: self, id, inode, attributes: inode.attributes.at(self.moment)? })
    }
}
