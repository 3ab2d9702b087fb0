//! The arena of inodes, and the few changes that can be made to it. No rule is checked here.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::history::{History, Moment};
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
    /// Every name that it ever held.
    pub(super) entries: BTreeMap<Name, History<Option<InodeId>>>,
    pub(super) count: History<u32>,
    /// All that is under it now, itself included, so that a quota check needs no walk.
    totals: Totals,
}

/// A [`Summary`] too wide to overflow, so that taking a subtree out undoes putting it in.
#[derive(Clone, Copy, Debug)]
struct Totals([i128; 4]);

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    inodes: Vec<Inode>,
    pub(super) roots: Vec<(FileSystem, InodeId)>,
    /// Stands for the root of every bucket that nothing was written to.
    pub(super) empty_bucket: Inode,
    /// Thousands of inodes share a handful of these.
    attributes: BTreeSet<Rc<Attributes>>,
    /// Every inode that was put into a directory or given attributes, in order.
    pub(crate) journal: Vec<InodeId>,
}

impl Inode {
    fn new(attributes: Rc<Attributes>, file: Option<FileInfo>, now: Moment) -> Self {
        let directory = || {
            let totals = Totals([1, 0, 0, 0]);
            Body::Directory(Box::new(Directory {
                entries: BTreeMap::new(),
                count: History::new(now, 0),
                totals,
            }))
        };
        let body = file.map_or_else(directory, Body::File);
        Self { link: History::new(now, None), attributes: History::new(now, attributes), body }
    }

    fn totals(&self) -> Totals {
        match &self.body {
            Body::File(file) => Totals([0, 1, file.size.into(), file.space().into()]),
            Body::Directory(directory) => directory.totals,
        }
    }

    /// What is under it at the end of the history.
    pub(super) fn latest_summary(&self) -> Summary {
        let [directories, files, bytes, space] =
            self.totals().0.map(|sum| u64::try_from(sum).unwrap_or(u64::MAX));
        Summary { directories, files, bytes, space }
    }
}

impl Tree {
    pub(super) fn new() -> Self {
        let open = Rc::new(Attributes { mode: Mode::DIRECTORY, ..Attributes::default() });
        let empty_bucket = Inode::new(open, None, Moment::START);
        Self {
            inodes: Vec::new(),
            roots: Vec::new(),
            empty_bucket,
            attributes: BTreeSet::new(),
            journal: Vec::new(),
        }
    }

    pub(super) fn inode(&self, id: InodeId) -> Option<&Inode> {
        self.inodes.get(id.0 as usize)
    }

    fn inode_mut(&mut self, id: InodeId) -> Option<&mut Inode> {
        self.inodes.get_mut(id.0 as usize)
    }

    pub(crate) fn next_id(&self) -> InodeId {
        InodeId(u32::try_from(self.inodes.len()).unwrap_or(u32::MAX))
    }

    pub(super) fn root(&self, system: &FileSystem) -> Option<InodeId> {
        self.roots.iter().find(|(known, _)| known == system).map(|(_, root)| *root)
    }

    /// The root of a file system, which is added if this is its first use.
    pub(crate) fn mount(&mut self, system: &FileSystem) -> InodeId {
        self.root(system).unwrap_or_else(|| {
            let root = self.next_id();
            self.inodes.push(self.empty_bucket.clone());
            self.roots.push((system.clone(), root));
            root
        })
    }

    pub(crate) fn share(&mut self, attributes: Attributes) -> Rc<Attributes> {
        self.attributes.get(&attributes).cloned().unwrap_or_else(|| {
            let shared = Rc::new(attributes);
            self.attributes.insert(shared.clone());
            shared
        })
    }

    pub(crate) fn add(
        &mut self,
        parent: InodeId,
        name: &str,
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
        self.journal.push(id);
    }

    /// Puts an inode that is in no directory into one.
    pub(crate) fn link(&mut self, id: InodeId, parent: InodeId, name: &str, now: Moment) {
        let link = Link { parent, name: name.into() };
        self.enter(&link, id, true, now);
        self.journal.push(id);
        if let Some(inode) = self.inode_mut(id) {
            inode.link.set(now, Some(link));
        }
    }

    pub(crate) fn unlink(&mut self, id: InodeId, now: Moment) {
        let Some(inode) = self.inode_mut(id) else { return };
        if let Some(link) = inode.link.latest().clone() {
            inode.link.set(now, None);
            self.enter(&link, id, false, now);
        }
    }

    /// Writes into the parent that the child has come or gone, and into every ancestor's totals.
    fn enter(&mut self, link: &Link, child: InodeId, present: bool, now: Moment) {
        let Some(Totals(moved)) = self.inode(child).map(Inode::totals) else { return };
        let sign: i32 = if present { 1 } else { -1 };
        let mut next = Some(link.parent);
        while let Some(id) = next
            && let Some(Inode { link: upward, body: Body::Directory(directory), .. }) = self.inode_mut(id)
        {
            if id == link.parent {
                let entry = directory.entries.entry(link.name.clone());
                entry.or_insert_with(|| History::new(now, None)).set(now, present.then_some(child));
                directory.count.set(now, directory.count.latest().saturating_add_signed(sign));
            }
            for (total, part) in directory.totals.0.iter_mut().zip(moved) {
                *total += part * i128::from(sign);
            }
            next = upward.latest().as_ref().map(|link| link.parent);
        }
    }
}
