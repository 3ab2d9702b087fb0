//! Paths as the shell holds them, and how it finds them.

use std::fmt;
use std::rc::Rc;

use super::Shell;
use crate::pattern::unescape;
use crate::{Attributes, FileSystem, FsError, FsResult, Node, Path, Read, Status};

pub(super) const NOT_FOUND: &str = "No such file or directory";
pub(super) const EXISTS: &str = "File exists";
pub(super) const IS_DIRECTORY: &str = "Is a directory";
pub(super) const NOT_DIRECTORY: &str = "Is not a directory";
pub(super) const IO_ERROR: &str = "Input/output error";

/// Hadoop's `PathData`. It displays as the user wrote it.
#[derive(Clone)]
pub(super) struct PathData {
    shown: Shown,
    /// Qualified.
    pub(super) path: Path,
    pub(super) status: Option<Status>,
}

/// Most items are never printed, so their text is put together only when one is.
#[derive(Clone)]
enum Shown {
    Text(Rc<str>),
    /// This, and then its name.
    After(Rc<str>),
    Qualified,
    WithoutScheme,
}

pub(super) type Wanted<'w> = &'w dyn Fn(Node) -> bool;

impl PathData {
    pub(super) fn exists(&self) -> bool {
        self.status.is_some()
    }

    pub(super) fn is_directory(&self) -> bool {
        self.status.as_ref().is_some_and(Status::is_directory)
    }

    pub(super) fn size(&self) -> u64 {
        self.status.as_ref().map_or(0, Status::size)
    }

    pub(super) fn attributes(&self) -> Rc<Attributes> {
        self.status.as_ref().map(|status| status.attributes.clone()).unwrap_or_default()
    }

    /// Whether it is written so that it can only mean a directory.
    pub(super) fn names_directory(&self) -> bool {
        matches!(self.to_string().rsplit('/').next(), Some("" | "." | ".."))
    }

    /// A `PathIOException`.
    pub(super) fn error(&self, problem: &str) -> FsError {
        FsError::io(format!("`{self}': {problem}"))
    }

    pub(super) fn must_exist(&self) -> FsResult<()> {
        if self.exists() { Ok(()) } else { Err(self.error(NOT_FOUND)) }
    }

    pub(super) fn must_be_directory(&self) -> FsResult<()> {
        self.must_exist()?;
        if self.is_directory() { Ok(()) } else { Err(self.error(NOT_DIRECTORY)) }
    }

    /// How its entries are shown.
    fn shown_below(&self) -> Shown {
        if let Shown::Qualified | Shown::WithoutScheme = self.shown {
            return self.shown.clone();
        }
        Shown::After(match self.to_string().as_str() {
            "." => "".into(),
            shown => [shown, if shown.ends_with('/') { "" } else { "/" }].concat().into(),
        })
    }
}

/// The listing of a directory.
pub(super) struct Entries {
    shown: Shown,
    statuses: std::vec::IntoIter<Status>,
}

impl Entries {
    pub(super) fn is_empty(&self) -> bool {
        self.statuses.as_slice().is_empty()
    }
}

impl Iterator for Entries {
    type Item = PathData;

    fn next(&mut self) -> Option<PathData> {
        let status = self.statuses.next()?;
        Some(PathData { shown: self.shown.clone(), path: status.path.clone(), status: Some(status) })
    }
}

impl fmt::Display for PathData {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shown {
            Shown::Text(text) => formatter.write_str(text),
            Shown::After(start) => write!(formatter, "{start}{}", self.path.name()),
            Shown::Qualified => formatter.write_str(self.path.as_str()),
            Shown::WithoutScheme => formatter.write_str(self.path.path()),
        }
    }
}

impl Shell<'_, '_> {
    /// The paths that a word stands for: at least one, which may be missing if the word is no pattern.
    pub(super) fn expand(&mut self, word: &str) -> FsResult<Vec<PathData>> {
        some_of(self.matches(word)?, &word)
    }

    /// The same for an absolute path that a program holds.
    pub(super) fn expand_path(&mut self, pattern: &Path) -> FsResult<Vec<PathData>> {
        some_of(self.glob(pattern, pattern)?, pattern)
    }

    pub(super) fn matches(&mut self, word: &str) -> FsResult<Vec<PathData>> {
        self.glob(&Path::parse(word)?, &word)
    }

    fn glob(&mut self, pattern: &Path, word: &dyn fmt::Display) -> FsResult<Vec<PathData>> {
        if pattern.is_on_hdfs() {
            self.connect()?;
        }
        let Some(mut found) = self.client.glob(pattern)? else {
            let shown = unescape(&word.to_string());
            let path = self.client.qualify(&Path::parse(&shown)?)?;
            return Ok(vec![PathData { shown: Shown::Text(shown.into()), path, status: None }]);
        };
        found.sort_by_cached_key(|status| status.path.to_string());
        let item = |status: Status| {
            let shown = match pattern.scheme() {
                Some("hdfs") if status.path == *pattern => Shown::Qualified,
                Some(scheme) => {
                    let authority = pattern.authority().unwrap_or_default();
                    Shown::Text(format!("{scheme}://{authority}{}", status.path.path()).into())
                }
                None if pattern.is_absolute() => Shown::WithoutScheme,
                None => Shown::Text(relative(&self.client.home(&FileSystem::Hdfs), &status.path).into()),
            };
            PathData { shown, path: status.path.clone(), status: Some(status) }
        };
        Ok(found.into_iter().map(item).collect())
    }

    /// Expands all words first, as Hadoop does, and reports those that fail.
    pub(super) fn expand_all(&mut self, words: &[&str]) -> FsResult<Vec<PathData>> {
        let mut items = Vec::new();
        for word in words {
            let expanded = self.expand(word);
            items.extend(self.report(expanded)?.into_iter().flatten());
        }
        Ok(items)
    }

    pub(super) fn look_up(&mut self, shown: Rc<str>, path: Path) -> FsResult<PathData> {
        Ok(PathData { shown: Shown::Text(shown), status: self.client.find(&path)?, path })
    }

    pub(super) fn child(&mut self, directory: &PathData, name: &str) -> FsResult<PathData> {
        directory.must_be_directory()?;
        let path = directory.path.child(name);
        let shown = match directory.shown_below() {
            Shown::After(start) => Shown::Text([&start, name].concat().into()),
            whole => whole,
        };
        Ok(PathData { shown, status: self.client.find(&path)?, path })
    }

    pub(super) fn contents(&mut self, directory: &PathData) -> FsResult<Vec<PathData>> {
        Ok(self.entries(directory, &|_| true)?.collect())
    }

    pub(super) fn entries(&mut self, directory: &PathData, is_wanted: Wanted) -> FsResult<Entries> {
        let statuses = match self.changed_children.take() {
            Some(changed) => {
                self.client.read(Read::List, &directory.path)?;
                let view = self.client.storage.latest();
                let nodes =
                    changed.into_iter().filter_map(|id| view.load(id)).filter(|node| is_wanted(*node));
                nodes.map(|node| node.status_as(node.path_in(&directory.path))).collect()
            }
            None => self.client.list_where(&directory.path, is_wanted)?,
        };
        Ok(Entries { shown: directory.shown_below(), statuses: statuses.into_iter() })
    }

    /// What must exist for the item to be made.
    pub(super) fn parent_exists(&mut self, item: &PathData) -> FsResult<bool> {
        let parent = item.path.parent().filter(|_| !item.names_directory());
        self.client.exists(parent.as_ref().unwrap_or(&item.path))
    }

    /// The error for an item whose parent does not exist.
    pub(super) fn no_parent(&self, item: &PathData) -> FsError {
        if self.dialect.qualifies_missing_paths && item.to_string() != item.path.as_str() {
            let uri = item.path.as_str().replacen("file:/", "file:///", 1);
            return item.error(&format!("{NOT_FOUND}: `{uri}'"));
        }
        item.error(NOT_FOUND)
    }
}

fn some_of(items: Vec<PathData>, word: &dyn fmt::Display) -> FsResult<Vec<PathData>> {
    if items.is_empty() { Err(FsError::io(format!("`{word}': {NOT_FOUND}"))) } else { Ok(items) }
}

fn relative(from: &Path, to: &Path) -> String {
    let shared = from.names().zip(to.names()).take_while(|(left, right)| left == right).count();
    let names: Vec<&str> = from.names().skip(shared).map(|_| "..").chain(to.names().skip(shared)).collect();
    if names.is_empty() { ".".to_owned() } else { names.join("/") }
}
