//! Paths as Hive's code takes them.

use movelab_hdfs::Path;

/// The root stands for its own parent.
pub(crate) fn parent_of(path: &Path) -> Path {
    path.parent().unwrap_or_else(|| path.clone())
}
