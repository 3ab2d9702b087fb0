//! The names and directories that one statement has taken: the state of Hive's `Context`.

use movelab_hdfs::Path;

use crate::job::Manifest;
use crate::staging_names::{FIRST_PATH_NUMBER, execution_id};

/// The temporary directories of the current statement.
#[derive(Default)]
pub(crate) struct QueryDirectories {
    client: usize,
    pub statement: usize,
    is_inner: bool,
    paths_named: u32,
    /// By the key that Hive caches each under. Two keys can name one directory.
    pub made: Vec<(String, Path)>,
    pub manifest: Manifest,
    /// The values of its dynamic partitions are not known.
    pub assumes_values: bool,
    /// A dynamic partition whose name is not as its columns' types would have it.
    pub unconverted: Option<String>,
    /// It overwrites a table or a partition.
    pub replaces_table: bool,
}

impl QueryDirectories {
    pub fn new(client: usize, statement: usize) -> Self {
        Self { client, statement, ..Self::default() }
    }

    /// Those of a query that Hive compiles inside this one.
    pub fn nested(&self) -> Self {
        Self { is_inner: true, ..Self::new(self.client, self.statement) }
    }

    pub fn execution_id(&self) -> String {
        execution_id(self.client, self.statement, self.is_inner)
    }

    pub fn name_in(&mut self, directory: &Path, prefix: &str) -> Path {
        self.paths_named += 1;
        directory.child(&format!("{prefix}{}", FIRST_PATH_NUMBER + self.paths_named - 1))
    }

    pub fn cached(&self, key: &str) -> Option<Path> {
        self.made.iter().find(|(other, _)| other == key).map(|(_, path)| path.clone())
    }
}
