//! The arena of inodes, and the few changes that can be made to it. No rule is checked here.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ChangeLog;
use super::entries::Entries;
use super::history::{History, Moment};
use crate::cache::DirectoryCaches;
use crate::{Attributes, FileInfo, FileSystem, InodeId, Mode, Name, Summary};

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) parent: InodeId,
    pub(super) name: Name,
}

#[derive(Clone, Debug)]
pub(super) struct Inode {
    /// `None` for a root, and for an inode that was deleted.
    pub(super) link: History<Option<Link>>,
    pub(super) attributes: History<Rc<Attributes>>,
    pub(super) body: Body,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    File(FileInfo),
    Directory(Box<Directory>),
}

#[derive(Clone, Debug)]
pub(super) struct Directory {
    pub(super) entries: Entries,
    pub(super) count: History<u32>,
    /// The first and the last change to anything under it.
    pub(super) changed_between: Option<(Moment, Moment)>,
    /// All that is under it now, itself included, so that a quota check needs no walk.
    totals: Totals,
    pub(super) caches: DirectoryCaches,
}

/// A [`Summary`] too wide to overflow, so that taking a subtree out undoes putting it in.
#[derive(Clone, Copy, Debug, Default)]
// Aligned as its numbers are, it would pad each directory.
#[repr(Rust, packed(8))]
struct Totals {
    directories: i32,
    files: i32,
    bytes: i128,
    space: i128,
}

impl Totals {
    fn negated(self) -> Self {
        Self { directories: -self.directories, files: -self.files, bytes: -self.bytes, space: -self.space }
    }

    fn add(&mut self, other: &Self) {
        self.directories += other.directories;
        self.files += other.files;
        self.bytes += other.bytes;
        self.space += other.space;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    inodes: Vec<Inode>,
    /// In the order of mounting, which is that of their ids.
    pub(super) roots: Vec<(FileSystem, InodeId)>,
    root_ids: FxHashMap<FileSystem, InodeId>,
    /// Stands for the root of every bucket that nothing was written to.
    pub(super) empty_bucket: Inode,
    /// Thousands of inodes share a handful of these.
    attributes: FxHashSet<Rc<Attributes>>,
    pub(crate) changes: ChangeLog,
    /// Whether there has ever been one. Most runs have none to look for.
    pub(super) has_zones: bool,
    pub(crate) has_quotas: bool,
}

impl Inode {
    fn new(attributes: Rc<Attributes>, file: Option<FileInfo>, now: Moment) -> Self {
        let directory = || {
            let totals = Totals { directories: 1, ..Totals::default() };
            Body::Directory(Box::new(Directory {
                entries: Entries::default(),
                count: History::new(now, 0),
                changed_between: None,
                totals,
                caches: DirectoryCaches::default(),
            }))
        };
        let body = file.map_or_else(directory, Body::File);
        Self { link: History::new(now, None), attributes: History::new(now, attributes), body }
    }

    fn totals(&self) -> Totals {
        match &self.body {
            Body::File(file) => {
                Totals { directories: 0, files: 1, bytes: file.size.into(), space: file.space().into() }
            }
            Body::Directory(directory) => directory.totals,
        }
    }

    /// What is under it at the end of the history.
    pub(super) fn latest_summary(&self) -> Summary {
        let Totals { directories, files, bytes, space } = self.totals();
        let clamped = |sum: i128| u64::try_from(sum).unwrap_or(u64::MAX);
        Summary {
            directories: clamped(directories.into()),
            files: clamped(files.into()),
            bytes: clamped(bytes),
            space: clamped(space),
        }
    }
}

impl Tree {
    pub(super) fn new() -> Self {
        let open = Rc::new(Attributes { mode: Mode::DIRECTORY, ..Attributes::default() });
        let empty_bucket = Inode::new(open, None, Moment::START);
        Self {
            inodes: Vec::new(),
            roots: Vec::new(),
            root_ids: FxHashMap::default(),
            empty_bucket,
            attributes: FxHashSet::default(),
            changes: ChangeLog::default(),
            has_zones: false,
            has_quotas: false,
        }
    }

    #[inline]
    pub(super) fn inode(&self, id: InodeId) -> Option<&Inode> {
        self.inodes.get(id.index())
    }

    #[inline]
    fn inode_mut(&mut self, id: InodeId) -> Option<&mut Inode> {
        self.inodes.get_mut(id.index())
    }

    pub(super) fn shrink(&mut self) {
        self.inodes.shrink_to_fit();
        self.changes.touched = Vec::new();
        for inode in &mut self.inodes {
            if let Body::Directory(directory) = &mut inode.body {
                directory.entries.shrink();
                directory.count.shrink();
            }
        }
    }

    pub(crate) fn next_id(&self) -> InodeId {
        InodeId::at(self.inodes.len())
    }

    pub(super) fn root(&self, system: &FileSystem) -> Option<InodeId> {
        self.root_ids.get(system).copied()
    }

    pub(super) fn file_system(&self, root: InodeId) -> Option<&FileSystem> {
        let place = self.roots.binary_search_by_key(&root, |(_, id)| *id).ok()?;
        self.roots.get(place).map(|(system, _)| system)
    }

    /// The root of a file system, which is added if this is its first use.
    pub(crate) fn mount(&mut self, system: &FileSystem) -> InodeId {
        self.root(system).unwrap_or_else(|| {
            let root = self.next_id();
            self.inodes.push(self.empty_bucket.clone());
            self.roots.push((system.clone(), root));
            self.root_ids.insert(system.clone(), root);
            root
        })
    }

    pub(crate) fn intern(&mut self, attributes: Attributes) -> Rc<Attributes> {
        self.attributes.get(&attributes).cloned().unwrap_or_else(|| {
            self.has_zones |= attributes.zone.is_some();
            self.has_quotas |= attributes.name_quota.is_some() || attributes.space_quota.is_some();
            let shared = Rc::new(attributes);
            self.attributes.insert(shared.clone());
            shared
        })
    }

    pub(crate) fn add(
        &mut self,
        parent: InodeId,
        name: &Name,
        attributes: Rc<Attributes>,
        file: Option<FileInfo>,
        now: Moment,
    ) -> InodeId {
        let id = self.next_id();
        self.inodes.push(Inode::new(attributes, file, now));
        self.link(id, parent, name, now);
        id
    }

    pub(crate) fn set_attributes(&mut self, id: InodeId, attributes: Rc<Attributes>, now: Moment) {
        if let Some(inode) = self.inode_mut(id) {
            inode.attributes.set(now, attributes);
        }
        let holds_directories = self.unsettle(id);
        self.changes.attributes_set(id, holds_directories);
        if let Some(link) = self.inode(id).and_then(|inode| inode.link.latest().as_ref()) {
            self.note_above(link.parent, None, now);
        }
    }

    /// Empties a directory's caches, and says whether it holds other directories, whose caches depend on it.
    fn unsettle(&mut self, id: InodeId) -> bool {
        let Some(Inode { body: Body::Directory(directory), .. }) = self.inode_mut(id) else { return false };
        directory.caches = DirectoryCaches::default();
        directory.totals.directories > 1
    }

    /// Puts an inode that is in no directory into one.
    pub(crate) fn link(&mut self, id: InodeId, parent: InodeId, name: &Name, now: Moment) {
        let link = Link { parent, name: name.clone() };
        self.enter(&link, id, true, now);
        self.changes.linked(id);
        if let Some(inode) = self.inode_mut(id) {
            inode.link.set(now, Some(link));
        }
    }

    pub(crate) fn unlink(&mut self, id: InodeId, now: Moment) {
        let Some(inode) = self.inode_mut(id) else { return };
        if let Some(link) = inode.link.latest().clone() {
            inode.link.set(now, None);
            self.enter(&link, id, false, now);
            let holds_directories = self.unsettle(id);
            self.changes.unlinked(holds_directories, now);
        }
    }

    /// Writes into the parent that the child has come or gone.
    fn enter(&mut self, link: &Link, child: InodeId, present: bool, now: Moment) {
        let Some(totals) = self.inode(child).map(Inode::totals) else { return };
        let (sign, moved) = if present { (1, totals) } else { (-1, totals.negated()) };
        if let Some(Inode { body: Body::Directory(directory), .. }) = self.inode_mut(link.parent) {
            directory.entries.set(&link.name, present.then_some(child), now);
            directory.count.set(now, directory.count.latest().saturating_add_signed(sign));
        }
        self.note_above(link.parent, Some(&moved), now);
    }

    /// Notes a change in a directory and in all that hold it.
    fn note_above(&mut self, mut id: InodeId, moved: Option<&Totals>, now: Moment) {
        while let Some(Inode { link, body: Body::Directory(directory), .. }) = self.inode_mut(id) {
            if let Some(moved) = moved {
                directory.totals.add(moved);
            }
            if now != Moment::START {
                directory.changed_between =
                    Some((directory.changed_between.map_or(now, |(first, _)| first), now));
            }
            let Some(link) = link.latest() else { break };
            id = link.parent;
        }
    }
}
