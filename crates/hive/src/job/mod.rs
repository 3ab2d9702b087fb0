//! The jobs that write a statement's results: their input, their tasks, and merging what they wrote.

mod commit;
mod input;
mod merge;
mod plan;
mod splits;
mod statistics;
mod submit;
mod tasks;

use movelab_engine::{Job, ReducerCount};
use movelab_hdfs::Path;

use crate::paths::parent_of;
use crate::transactions::{AcidWrite, WriteRoute};
pub(crate) use plan::{QueryJob, Rows};

/// One place that a job writes to.
#[derive(Clone)]
pub(crate) struct JobOutput {
    /// The `-ext-N` that holds the files once the job is committed, or a transactional table's own directory.
    pub directory: Path,
    pub dynamic_columns: Vec<String>,
    /// For an `INSERT INTO`, where the dynamic partitions end up.
    pub appends_to: Option<Path>,
    /// With the table's directory.
    pub write: Option<(AcidWrite, Path)>,
}

impl JobOutput {
    pub fn plain(directory: Path) -> Self {
        Self { directory, dynamic_columns: Vec::new(), appends_to: None, write: None }
    }

    fn is_in_place(&self) -> bool {
        self.write.as_ref().is_some_and(|(write, _)| write.route == WriteRoute::InPlace)
    }

    fn sibling(&self, prefix: &str) -> Path {
        parent_of(&self.directory).child(&format!("{prefix}{}", self.directory.name()))
    }

    /// Where running tasks write.
    fn in_progress(&self) -> Path {
        self.sibling("_task_tmp.")
    }
}

pub(crate) struct PlannedOutput {
    pub to: JobOutput,
    /// For each task, what it writes.
    pub files: Vec<Vec<OutputFile>>,
}

#[derive(Clone)]
pub(crate) struct OutputFile {
    /// The dynamic partition's directories, or nothing.
    pub partition: String,
    pub size: u64,
}

/// A job that is ready to be submitted.
pub(crate) struct Plan {
    pub job: Job,
    pub input_directories: usize,
    pub outputs: Vec<PlannedOutput>,
    /// Reducers that only sum up column statistics, while the mappers write the rows.
    pub statistics_reducers: Option<ReducerCount>,
}
