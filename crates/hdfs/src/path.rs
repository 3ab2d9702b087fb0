//! Hadoop's `Path`: an optional scheme and authority, and a normalised path that may be relative.

use std::fmt;
use std::rc::Rc;

use crate::{ErrorKind, FsError, FsResult};

/// How the cluster is named in every qualified path.
pub const DEFAULT_FS: &str = "hdfs://nn:8020";

/// The NameNode's limits on a path.
pub const MAX_PATH_LENGTH: usize = 8000;
pub const MAX_PATH_DEPTH: usize = 1000;

/// The schemes that are modelled as object stores.
pub const OBJECT_STORE_SCHEMES: &[&str] =
    &["s3a", "s3", "s3n", "ks3", "oss", "cos", "cosn", "obs", "bos", "gs", "swift"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path {
    text: Rc<str>,
    /// Where the scheme and authority end.
    start: usize,
}

/// Which file system a path is on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileSystem {
    Hdfs,
    /// The client's disk.
    Local,
    /// One bucket, named by its root.
    Store(Path),
}

impl FileSystem {
    pub fn root(&self) -> Path {
        match self {
            Self::Hdfs => Path::assemble(DEFAULT_FS, "/"),
            Self::Local => Path::assemble("file:", "/"),
            Self::Store(root) => root.clone(),
        }
    }
}

impl Path {
    /// `new Path(text)`.
    pub fn parse(text: &str) -> FsResult<Self> {
        let illegal = |message: String| Err(FsError::new(ErrorKind::IllegalArgument, message));
        if text.is_empty() {
            return illegal("Can not create a Path from an empty string".into());
        }
        let (scheme, rest) = match text.split_once(':') {
            Some((scheme, rest)) if !scheme.contains('/') => (Some(scheme), rest),
            _ => (None, text),
        };
        let (authority, path) = match rest.strip_prefix("//") {
            Some(after) if !after.is_empty() => after.split_at(after.find('/').unwrap_or(after.len())),
            _ => ("", rest),
        };
        if let Some(problem) = scheme.and_then(|scheme| uri_problem(scheme, authority, path)) {
            return illegal(format!("java.net.URISyntaxException: {problem}: {text}"));
        }
        let mut prefix = scheme.map(|scheme| format!("{scheme}:")).unwrap_or_default();
        if !authority.is_empty() {
            prefix = format!("{prefix}//{authority}");
        }
        Ok(Self::assemble(&prefix, &normalise(path)))
    }

    /// `/`, with no scheme.
    pub fn root() -> Self {
        Self::assemble("", "/")
    }

    fn assemble(prefix: &str, path: &str) -> Self {
        Self { text: [prefix, path].concat().into(), start: prefix.len() }
    }

    /// The entry of this directory with that name. A name with slashes goes several levels down.
    pub fn child(&self, name: &str) -> Self {
        let separator = if self.path().ends_with('/') || self.text.is_empty() { "" } else { "/" };
        if name.contains('/') || matches!(name, "" | "." | "..") {
            return self.with_path(&[self.path(), separator, name].concat());
        }
        Self { text: [&self.text, separator, name].concat().into(), start: self.start }
    }

    /// `new Path(self, text)`: an absolute `text` replaces the path, and a scheme replaces everything.
    pub fn join(&self, text: &str) -> FsResult<Self> {
        Ok(self.resolve(&Self::parse(text)?))
    }

    /// `new Path(self, other)`.
    pub fn resolve(&self, other: &Self) -> Self {
        match other.start {
            0 if other.is_absolute() => Self::assemble(self.prefix(), other.path()),
            0 => self.child(other.path()),
            _ => other.clone(),
        }
    }

    /// Another path with the same scheme and authority.
    pub fn with_path(&self, path: &str) -> Self {
        Self::assemble(self.prefix(), &normalise(path))
    }

    pub fn without_scheme(&self) -> Self {
        Self::assemble("", self.path())
    }

    pub fn parent(&self) -> Option<Self> {
        let parent = match self.path().rsplit_once('/') {
            _ if self.is_root() || self.path().is_empty() => return None,
            Some(("", _)) => "/",
            Some((parent, _)) => parent,
            None => "",
        };
        Some(Self::assemble(self.prefix(), parent))
    }

    /// The path of the first `depth` names: the root for 0.
    pub fn ancestor(&self, depth: usize) -> Self {
        let end = self.path().match_indices('/').nth(depth).map_or(self.path().len(), |(at, _)| at.max(1));
        Self::assemble(self.prefix(), self.path().get(..end).unwrap_or_default())
    }

    pub fn name(&self) -> &str {
        self.path().rsplit('/').next().unwrap_or_default()
    }

    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.path().split('/').filter(|name| !name.is_empty())
    }

    pub fn depth(&self) -> usize {
        self.names().count()
    }

    pub fn scheme(&self) -> Option<&str> {
        self.prefix().split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains('/'))
    }

    pub fn authority(&self) -> Option<&str> {
        self.prefix().split_once("//").map(|(_, authority)| authority)
    }

    /// The scheme and authority as they are printed, or nothing.
    pub fn prefix(&self) -> &str {
        self.text.get(..self.start).unwrap_or_default()
    }

    /// The path without its scheme and authority.
    pub fn path(&self) -> &str {
        self.text.get(self.start..).unwrap_or_default()
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_absolute(&self) -> bool {
        self.path().starts_with('/')
    }

    pub fn is_root(&self) -> bool {
        self.path() == "/"
    }

    /// Whether Hive and MapReduce skip it.
    pub fn is_hidden(&self) -> bool {
        self.name().starts_with(['.', '_'])
    }

    /// Whether this is `directory` or lies under it, on the same file system.
    pub fn is_within(&self, directory: &Self) -> bool {
        let rest = self.path().strip_prefix(directory.path().trim_end_matches('/'));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            && self.file_system() == directory.file_system()
    }

    /// A path with no scheme is on HDFS. `None` for a scheme that nothing serves.
    pub fn file_system(&self) -> Option<FileSystem> {
        match self.scheme() {
            None | Some("hdfs") => Some(FileSystem::Hdfs),
            Some("file") => Some(FileSystem::Local),
            Some(scheme) => OBJECT_STORE_SCHEMES
                .contains(&scheme)
                .then(|| FileSystem::Store(Self::assemble(self.prefix(), "/"))),
        }
    }

    /// `DFSUtil.isValidName`.
    pub(crate) fn is_valid_name(&self) -> bool {
        !self.path().contains(':') && self.names().all(|name| name != "..")
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        self.path().chars().count() <= MAX_PATH_LENGTH && self.depth() <= MAX_PATH_DEPTH
    }

    pub fn is_on_hdfs(&self) -> bool {
        matches!(self.scheme(), None | Some("hdfs"))
    }
}

/// What `java.net.URI` objects to.
fn uri_problem(scheme: &str, authority: &str, path: &str) -> Option<String> {
    let is_legal = |at: usize, letter: char| {
        letter.is_ascii_alphabetic() || (at > 0 && (letter.is_ascii_digit() || "+-.".contains(letter)))
    };
    if !path.is_empty() && !path.starts_with('/') {
        Some("Relative path in absolute URI".into())
    } else if scheme.is_empty() {
        Some("Expected scheme name at index 0".into())
    } else if let Some((at, _)) = scheme.char_indices().find(|(at, letter)| !is_legal(*at, *letter)) {
        Some(format!("Illegal character in scheme name at index {at}"))
    } else if authority.is_empty() && path.is_empty() {
        Some(format!("Expected scheme-specific part at index {}", scheme.len() + 1))
    } else {
        None
    }
}

/// Drops empty names and `.`, and folds `..` where there is a name to fold it into.
fn normalise(path: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    [if path.starts_with('/') { "/" } else { "" }, &names.join("/")].concat()
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.text, formatter)
    }
}
