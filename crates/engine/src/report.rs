//! What a client reports when it ends.

use movelab_hdfs::Path;

use crate::Write;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub ok: bool,
    /// The number of map tasks of each job.
    pub mappers: Vec<usize>,
    pub distcp_jobs: usize,
    /// The innermost exceptions in the engine's log.
    pub causes: Vec<String>,
    /// Where the statements were to put or remove data.
    pub targets: Vec<Path>,
    /// Those that they came as far as beginning, in order.
    pub writes: Vec<Write>,
}
