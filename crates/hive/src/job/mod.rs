//! The jobs that write a statement's results: their input, their tasks, and merging what they wrote.

mod anti_joins;
mod big_side;
mod commit;
mod compression;
mod earlier;
mod estimate;
mod hash;
mod input;
mod joins;
mod layout;
mod limits;
mod manifest;
mod merge;
mod named_rows;
mod plan;
mod pools;
mod reducers;
mod row_filters;
mod rows;
mod shuffle;
mod side;
mod small_sides;
mod splits;
mod stages;
mod submit;
mod tasks;
mod tez;
mod unpruned;
mod upkeep;
mod writers;

use movelab_engine::{Job, ReducerCount};
use movelab_hdfs::Path;

use crate::Transactional;
use crate::paths::parent_of;
use crate::transactions::{AcidWrite, WriteRoute};
pub use hash::Value as KeyValue;
pub(crate) use manifest::Manifest;
pub(crate) use rows::{Origin, QueryJob, Rows};

/// One place that a job writes to.
#[derive(Clone)]
pub(crate) struct JobOutput {
    /// The `-ext-N` that holds the files once the job is committed, or a transactional table's own directory.
    pub directory: Path,
    pub dynamic_columns: Vec<String>,
    pub dynamic_types: Vec<String>,
    /// The directory of this branch of a `UNION ALL`, inside the output or inside each of its partitions.
    pub branch: Option<String>,
    /// The branch has temporary directories of its own, even beside dynamic partitions.
    pub commits_apart: bool,
    pub replaces_table: bool,
    /// What the names of its files end in, if they are compressed text.
    pub extension: &'static str,
    /// How many buckets the rows must be dealt to.
    pub buckets: Option<u64>,
    /// For an `INSERT INTO`, where the dynamic partitions end up.
    pub appends_to: Option<Path>,
    /// With the table's directory.
    pub write: Option<(AcidWrite, Path)>,
}

impl JobOutput {
    pub fn plain(directory: Path) -> Self {
        let (dynamic_columns, dynamic_types) = (Vec::new(), Vec::new());
        Self {
            directory,
            dynamic_columns,
            dynamic_types,
            branch: None,
            commits_apart: false,
            replaces_table: false,
            extension: "",
            buckets: None,
            appends_to: None,
            write: None,
        }
    }

    fn is_in_place(&self) -> bool {
        self.write.as_ref().is_some_and(|(write, _)| write.route == WriteRoute::InPlace)
    }

    /// In a full transactional table a branch has a delta of its own, and no directory inside that.
    fn branch_in_place(&self) -> Option<&str> {
        self.branch
            .as_deref()
            .filter(|_| self.write.as_ref().is_some_and(|(it, _)| it.kind == Transactional::InsertOnly))
    }

    /// With its branch.
    fn own_directory(&self) -> Path {
        self.branch.as_ref().map_or_else(|| self.directory.clone(), |branch| self.directory.child(branch))
    }

    /// What the job's commit makes. Branches that have partitions share it.
    fn committed(&self) -> Path {
        if self.dynamic_columns.is_empty() { self.own_directory() } else { self.directory.clone() }
    }

    /// The directory of a task's file, under one that is on its way to be committed.
    fn place_of(&self, file: &OutputFile, root: &Path) -> Path {
        match &self.branch {
            Some(branch) if !self.dynamic_columns.is_empty() => file.directory_in(root).child(branch),
            _ => file.directory_in(root),
        }
    }

    /// Where running tasks write.
    fn in_progress(&self) -> Path {
        self.temporary("_task_tmp.")
    }

    fn temporary(&self, prefix: &str) -> Path {
        sibling(&if self.commits_apart { self.own_directory() } else { self.committed() }, prefix)
    }
}

fn sibling(directory: &Path, prefix: &str) -> Path {
    parent_of(directory).child(&format!("{prefix}{}", directory.name()))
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

impl OutputFile {
    fn directory_in(&self, root: &Path) -> Path {
        if self.partition.is_empty() { root.clone() } else { root.child(&self.partition) }
    }
}

/// Tasks that are numbered together: those of a whole job, or on Tez of one branch of a `UNION ALL`.
pub(crate) struct Vertex {
    /// How many of the job's splits it reads, after those of the vertices before it.
    pub splits: usize,
    pub has_reducers: bool,
    pub outputs: Vec<PlannedOutput>,
}

/// A job that is ready to be submitted.
pub(crate) struct Plan {
    pub job: Job,
    /// How many times Hive makes the directories of its outputs.
    pub preparations: usize,
    pub vertices: Vec<Vertex>,
    /// How many of the last splits are those of a map join's small sides.
    pub held_splits: usize,
    /// Reducers that only sum up column statistics, while the mappers write the rows.
    pub statistics_reducers: Option<ReducerCount>,
    /// How many files of column statistics the tasks write beside the rows.
    pub statistics_files: u64,
}

impl Plan {
    fn new(mut job: Job, preparations: usize, vertices: Vec<Vertex>) -> Self {
        let files = outputs_of(&vertices).flat_map(|output| output.files.iter().flatten());
        job.outputs = files.map(|file| file.size).collect();
        Self { job, preparations, vertices, held_splits: 0, statistics_reducers: None, statistics_files: 0 }
    }

    fn of_one_vertex(job: Job, preparations: usize, outputs: Vec<PlannedOutput>) -> Self {
        let vertex = Vertex { splits: job.splits.len(), has_reducers: job.reducers.is_some(), outputs };
        Self::new(job, preparations, vec![vertex])
    }
}

fn outputs_of(vertices: &[Vertex]) -> impl Iterator<Item = &PlannedOutput> {
    vertices.iter().flat_map(|vertex| &vertex.outputs)
}
