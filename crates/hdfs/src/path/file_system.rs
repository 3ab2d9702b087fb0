//! The file system that a scheme stands for.

use super::shape::Prefix;
use super::{DEFAULT_FS, Path};

const USUAL_PORT: &str = ":8020";

/// The schemes that are modelled as object stores.
pub const OBJECT_STORE_SCHEMES: &[&str] =
    &["s3a", "s3", "s3n", "ks3", "oss", "cos", "cosn", "obs", "bos", "gs", "swift"];

/// Which file system a path is on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileSystem {
    Hdfs,
    /// That of another NameNode, named by its root.
    OtherHdfs(Path),
    /// The client's disk.
    Local,
    /// One bucket, named by its root.
    Store(Path),
}

impl FileSystem {
    pub fn root(&self) -> Path {
        match self {
            Self::Hdfs => Path::top(DEFAULT_FS, true),
            Self::Local => Path::top("file:", true),
            Self::OtherHdfs(root) | Self::Store(root) => root.clone(),
        }
    }
}

impl Path {
    /// Whether it is on the cluster's own HDFS, where a path needs no scheme.
    pub fn is_on_default_fs(&self) -> bool {
        !matches!(self.0.shape.prefix, Prefix::OtherHdfs | Prefix::Other)
    }

    /// Whether it is absolute, and spelled with [`DEFAULT_FS`].
    #[inline]
    pub(crate) fn is_qualified_on_default_fs(&self) -> bool {
        self.0.shape.prefix == Prefix::Default && self.is_absolute()
    }

    /// Whether both name one host and port. A port that is left out is HDFS's usual one.
    pub fn has_address_of(&self, other: &Self) -> bool {
        let [own, other] =
            [self, other].map(|path| path.authority().map(|it| it.trim_end_matches(USUAL_PORT)));
        own.zip(other).is_some_and(|(own, other)| own.eq_ignore_ascii_case(other))
    }

    /// The same text, taken to be on another NameNode than the cluster's.
    pub fn as_other_namenode(&self) -> Self {
        Self::top_of_kind(self.prefix(), Prefix::OtherHdfs, self.is_absolute()).descend(self.path())
    }

    /// The path on whichever of these NameNodes its address names, if on any.
    pub fn on_one_of(&self, roots: &[Self]) -> Option<Self> {
        let named = |root: &&Self| self.0.shape.prefix == Prefix::Hdfs && root.has_address_of(self);
        roots.iter().find(named).map(|root| root.with_path(self.path()))
    }

    /// A path with no scheme is on HDFS. `None` for a scheme that nothing serves.
    pub fn file_system(&self) -> Option<FileSystem> {
        if self.is_on_default_fs() {
            return Some(FileSystem::Hdfs);
        }
        if self.is_on_hdfs() {
            return Some(FileSystem::OtherHdfs(if self.is_absolute() {
                self.ancestor(0)
            } else {
                self.with_path("/")
            }));
        }
        match self.scheme()? {
            "file" => Some(FileSystem::Local),
            scheme if !OBJECT_STORE_SCHEMES.contains(&scheme) => None,
            _ if self.is_absolute() => Some(FileSystem::Store(self.ancestor(0))),
            _ => Some(FileSystem::Store(Self::top(self.prefix(), true))),
        }
    }
}
