//! Hadoop's `Path`: an optional scheme and authority, and a normalised path that may be relative.
//!
//! A path is a name and a link to its directory's path, so the thousands of files of a directory share
//! all the rest. The whole text is put together only when it is asked for.

mod file_system;
mod names;
mod parse;
mod shape;

use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use file_system::{FileSystem, OBJECT_STORE_SCHEMES};
pub(crate) use names::{compare_names, is_same_name};

use crate::{FsResult, InodeId, Name};
use shape::{NameShape, Prefix, Shape};

/// How the cluster is named in every qualified path.
pub const DEFAULT_FS: &str = "hdfs://nn:8020";

/// The NameNode's limits on a path.
pub const MAX_PATH_LENGTH: usize = 8000;
pub const MAX_PATH_DEPTH: usize = 1000;

#[derive(Clone)]
pub struct Path(Rc<Parts>);

struct Parts {
    parent: Option<Path>,
    /// With no parent, the whole text: the scheme and authority, and `/` if the path is absolute.
    name: Name,
    shape: Shape,
    /// Behind a thin pointer, since few of a run's million paths are ever printed.
    text: OnceCell<Box<Box<str>>>,
    /// The same path after [`DEFAULT_FS`], which every call on it needs.
    qualified: OnceCell<Path>,
    /// What it led to last, in whichever run. Only a hint for the next lookup.
    last_inode: Cell<Option<InodeId>>,
}

impl Path {
    /// `/`, with no scheme.
    pub fn root() -> Self {
        Self::top("", true)
    }

    /// A path with no names.
    fn top(prefix: &str, is_absolute: bool) -> Self {
        let kind = match scheme_of(prefix) {
            _ if prefix.is_empty() => Prefix::None,
            _ if prefix == DEFAULT_FS => Prefix::Default,
            None | Some("hdfs") => Prefix::Hdfs,
            Some(_) => Prefix::Other,
        };
        Self::top_of_kind(prefix, kind, is_absolute)
    }

    fn top_of_kind(prefix: &str, kind: Prefix, is_absolute: bool) -> Self {
        let shape = Shape {
            depth: 0,
            characters: is_absolute.into(),
            prefix: kind,
            is_absolute,
            is_valid: true,
            is_plain: true,
        };
        Self::new(None, [prefix, if is_absolute { "/" } else { "" }].concat().into(), shape)
    }

    #[inline]
    fn new(parent: Option<Self>, name: Name, shape: Shape) -> Self {
        let (text, qualified, last_inode) = Default::default();
        Self(Rc::new(Parts { parent, name, shape, text, qualified, last_inode }))
    }

    fn assemble(prefix: &str, path: &str) -> Self {
        Self::top(prefix, path.starts_with('/')).descend(path)
    }

    /// Drops empty names and `.`, and folds `..` where there is a name to fold it into.
    fn descend(&self, names: &str) -> Self {
        let mut path = self.clone();
        for name in names.split('/') {
            path = match (name, path.above()) {
                ("" | ".", _) => path,
                ("..", Some(parent)) if path.name() != ".." => parent.clone(),
                _ => path.entry(name.into()),
            };
        }
        path
    }

    /// As [`Path::child`], for one name that is already held.
    pub(crate) fn entry(&self, name: Name) -> Self {
        self.entry_of_shape(NameShape::of(&name), name)
    }

    #[inline]
    fn entry_of_shape(&self, added: NameShape, name: Name) -> Self {
        let mut shape = self.0.shape;
        shape.characters += u32::from(shape.depth > 0) + added.characters;
        shape.depth += 1;
        shape.is_valid &= added.is_valid;
        shape.is_plain &= added.is_plain;
        Self::new(Some(self.clone()), name, shape)
    }

    /// The entry of this directory that is named like `other`.
    pub fn child_named_like(&self, other: &Self) -> Self {
        if matches!(other.name(), "" | "..") || self.0.shape.characters == 0 {
            return self.child(other.name());
        }
        self.entry_like(other)
    }

    fn entry_like(&self, other: &Self) -> Self {
        let name = other.0.name.clone();
        let known = other.above().and_then(|parent| NameShape::between(&parent.0.shape, &other.0.shape));
        self.entry_of_shape(known.unwrap_or_else(|| NameShape::of(&name)), name)
    }

    /// The entry of this directory with that name. A name with slashes goes several levels down.
    pub fn child(&self, name: &str) -> Self {
        let Shape { characters, prefix, .. } = self.0.shape;
        if characters == 0 && (prefix != Prefix::None || name.starts_with('/')) {
            return Self::top_of_kind(self.prefix(), prefix, true).descend(name);
        }
        match NameShape::of_usual(name).filter(|_| !matches!(name, "" | ".")) {
            Some(shape) => self.entry_of_shape(shape, name.into()),
            None => self.descend(name),
        }
    }

    /// `new Path(self, text)`: an absolute `text` replaces the path, and a scheme replaces everything.
    pub fn join(&self, text: &str) -> FsResult<Self> {
        Ok(self.resolve(&Self::parse(text)?))
    }

    /// `new Path(self, other)`.
    pub fn resolve(&self, other: &Self) -> Self {
        match other.0.shape.prefix {
            Prefix::None if other.is_absolute() => self.with_path(other.path()),
            Prefix::None => self.child(other.path()),
            _ => other.clone(),
        }
    }

    /// Another path with the same scheme and authority.
    pub fn with_path(&self, path: &str) -> Self {
        Self::top_of_kind(self.prefix(), self.0.shape.prefix, path.starts_with('/')).descend(path)
    }

    pub fn without_scheme(&self) -> Self {
        if self.0.shape.prefix == Prefix::None { self.clone() } else { Self::assemble("", self.path()) }
    }

    /// An absolute path on HDFS with the scheme and authority of the cluster.
    pub(crate) fn on_default_fs(&self) -> &Self {
        if self.0.shape.prefix == Prefix::Default {
            return self;
        }
        self.0.qualified.get_or_init(|| match self.above() {
            Some(parent) => {
                // From the top down: a deep path would overflow the stack.
                let above = std::iter::successors(parent.above(), |path| path.above());
                let waiting = above.take_while(|path| path.0.qualified.get().is_none());
                Vec::from_iter(waiting).into_iter().rev().for_each(|path| _ = path.on_default_fs());
                parent.on_default_fs().entry_like(self)
            }
            None => FileSystem::Hdfs.root(),
        })
    }

    pub(crate) fn last_inode(&self) -> Option<InodeId> {
        self.0.last_inode.get()
    }

    pub(crate) fn set_last_inode(&self, inode: InodeId) {
        self.0.last_inode.set(Some(inode));
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.parent.clone()
    }

    /// The parent, borrowed.
    pub(crate) fn above(&self) -> Option<&Self> {
        self.0.parent.as_ref()
    }

    /// The path of the first `depth` names: the root for 0.
    pub fn ancestor(&self, depth: usize) -> Self {
        self.at_depth(depth).clone()
    }

    #[inline]
    fn at_depth(&self, depth: usize) -> &Self {
        let mut path = self;
        while path.depth() > depth
            && let Some(parent) = path.above()
        {
            path = parent;
        }
        path
    }

    pub fn name(&self) -> &str {
        if self.0.parent.is_some() { &self.0.name } else { "" }
    }

    pub fn is_named_like(&self, other: &Self) -> bool {
        is_same_name(self.name(), other.name())
    }

    /// The last name, to be kept without a copy.
    pub(crate) fn shared_name(&self) -> &Name {
        &self.0.name
    }

    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        let (mut names, mut path) = (Vec::with_capacity(self.depth()), self);
        while let Some(parent) = path.above() {
            names.push(&*path.0.name);
            path = parent;
        }
        names.into_iter().rev()
    }

    pub fn depth(&self) -> usize {
        self.0.shape.depth as usize
    }

    pub fn scheme(&self) -> Option<&str> {
        if self.0.shape.prefix == Prefix::Default { Some("hdfs") } else { scheme_of(self.prefix()) }
    }

    pub fn authority(&self) -> Option<&str> {
        self.prefix().split_once("//").map(|(_, authority)| authority)
    }

    /// The scheme and authority as they are printed, or nothing.
    pub fn prefix(&self) -> &str {
        match self.0.shape.prefix {
            Prefix::None => "",
            Prefix::Default => DEFAULT_FS,
            Prefix::Hdfs | Prefix::OtherHdfs | Prefix::Other => {
                let top = &self.at_depth(0).0.name;
                top.strip_suffix('/').filter(|_| self.is_absolute()).unwrap_or(top)
            }
        }
    }

    /// The path without its scheme and authority.
    pub fn path(&self) -> &str {
        self.as_str().get(self.prefix().len()..).unwrap_or_default()
    }

    pub fn as_str(&self) -> &str {
        let Some(parent) = self.above() else { return &self.0.name };
        self.0.text.get_or_init(|| {
            let directory: &str = parent.0.text.get_or_init(|| {
                let names: Vec<&str> = parent.names().collect();
                Box::new([&parent.at_depth(0).0.name, names.join("/").as_str()].concat().into())
            });
            Box::new([directory, if parent.depth() > 0 { "/" } else { "" }, &self.0.name].concat().into())
        })
    }

    pub fn is_absolute(&self) -> bool {
        self.0.shape.is_absolute
    }

    pub fn is_root(&self) -> bool {
        self.is_absolute() && self.depth() == 0
    }

    /// Whether Hive and MapReduce skip it.
    pub fn is_hidden(&self) -> bool {
        is_hidden_name(self.name())
    }

    /// Whether this is `directory` or lies under it, on the same file system.
    pub fn is_within(&self, directory: &Self) -> bool {
        let has_its_names = match directory.depth() {
            0 => self.is_absolute() || self.depth() == 0,
            depth => {
                self.is_absolute() == directory.is_absolute() && self.at_depth(depth).has_names_of(directory)
            }
        };
        has_its_names
            && (self.is_on_default_fs() && directory.is_on_default_fs()
                || self.file_system() == directory.file_system())
    }

    /// If its text starts with that of `start`, schemes apart: whether a name ends just there.
    pub fn starts_like(&self, start: &Self) -> Option<bool> {
        let (own, last) = (self.at_depth(start.depth()), start.name());
        let Some((above_own, above_start)) = own.above().zip(start.above()) else {
            return self
                .path()
                .strip_prefix(start.path())
                .map(|rest| rest.is_empty() || rest.starts_with('/'));
        };
        let fits = self.is_absolute() == start.is_absolute() && above_own.has_names_of(above_start);
        let (head, rest) = own.name().split_at_checked(last.len())?;
        (fits && is_same_name(head, last)).then_some(rest.is_empty())
    }

    /// Whether the two are equally deep, and have the same names.
    fn has_names_of(&self, other: &Self) -> bool {
        let (mut left, mut right) = (self, other);
        let is_qualified =
            |path: &Self, other: &Self| other.0.qualified.get().is_some_and(|it| it.is_clone_of(path));
        while !left.is_clone_of(right)
            && !is_qualified(left, right)
            && let (Some(left_parent), Some(right_parent)) = (left.above(), right.above())
        {
            if !is_same_name(&left.0.name, &right.0.name) {
                return false;
            }
            (left, right) = (left_parent, right_parent);
        }
        left.depth() == right.depth()
    }

    /// Whether the two are clones of one path, which is quicker to tell than whether they are equal.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// `DFSUtil.isValidName`.
    pub(crate) fn is_valid_name(&self) -> bool {
        self.0.shape.is_valid
    }

    /// Whether it has nothing that means more in a glob pattern.
    pub(crate) fn is_plain(&self) -> bool {
        self.0.shape.is_plain
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        self.0.shape.characters as usize <= MAX_PATH_LENGTH && self.depth() <= MAX_PATH_DEPTH
    }

    pub fn is_on_hdfs(&self) -> bool {
        self.0.shape.prefix != Prefix::Other
    }
}

pub(crate) fn is_hidden_name(name: &str) -> bool {
    matches!(name.as_bytes(), [b'.' | b'_', ..])
}

fn scheme_of(prefix: &str) -> Option<&str> {
    prefix.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains('/'))
}

/// Frees the parents in a loop: a deep path would overflow the stack.
impl Drop for Parts {
    fn drop(&mut self) {
        let mut above = self.parent.take();
        while let Some(parts) = above.as_mut().and_then(|path| Rc::get_mut(&mut path.0)) {
            above = parts.parent.take();
        }
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.is_clone_of(other)
            || self.0.shape == other.0.shape
                && self.has_names_of(other)
                && (self.0.shape.prefix == Prefix::Default || self.prefix() == other.prefix())
    }
}

impl Eq for Path {}

/// In the order of the texts.
impl Ord for Path {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some(own), Some(others)) = (self.above(), other.above())
            && own.is_clone_of(others)
        {
            return compare_names(&self.0.name, &other.0.name);
        }
        compare_names(self.as_str(), other.as_str())
            .then_with(|| self.prefix().len().cmp(&other.prefix().len()))
    }
}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), formatter)
    }
}
