//! The jobs that write a statement's results: their input, their tasks, and merging what they wrote.

mod input;
mod merge;
mod plan;
mod splits;
mod tasks;

use movelab_hdfs::Path;

use crate::Job;
pub(crate) use plan::Rows;

/// One place that a job writes to.
#[derive(Clone)]
pub(crate) struct Output {
    /// The `-ext-N` that holds the files once the job is committed.
    pub directory: Path,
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
    pub outputs: Vec<Output>,
}
