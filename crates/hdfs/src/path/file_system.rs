//! The file system that a scheme stands for.

use super::{DEFAULT_FS, Path};

/// The schemes that are modelled as object stores.
pub const OBJECT_STORE_SCHEMES: &[&str] =
    &["s3a", "s3", "s3n", "ks3", "oss", "cos", "cosn", "obs", "bos", "gs", "swift"];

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
            Self::Hdfs => Path::top(DEFAULT_FS, true),
            Self::Local => Path::top("file:", true),
            Self::Store(root) => root.clone(),
        }
    }
}

impl Path {
    /// A path with no scheme is on HDFS. `None` for a scheme that nothing serves.
    pub fn file_system(&self) -> Option<FileSystem> {
        if self.is_on_hdfs() {
            return Some(FileSystem::Hdfs);
        }
        match self.scheme()? {
            "file" => Some(FileSystem::Local),
            scheme if !OBJECT_STORE_SCHEMES.contains(&scheme) => None,
            _ if self.is_absolute() => Some(FileSystem::Store(self.ancestor(0))),
            _ => Some(FileSystem::Store(Self::top(self.prefix(), true))),
        }
    }
}
