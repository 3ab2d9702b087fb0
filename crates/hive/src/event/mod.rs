//! What a run writes into the trace: scopes that nest like the calls, decisions, and facts.

mod fact;
mod job;
mod question;

use std::rc::Rc;

use movelab_hdfs::{FsEvent, Path};

pub use fact::{CatalogChange, Fact, NotModelled, Swallowed};
pub use job::{Engine, InputFile, Job, JobKind, Piece, ReducerCount, Split, Splitting, TezGrouping};
pub use question::{Donor, DonorRole, Question};
pub(crate) use question::{SCRATCH_ROOT_MODE, is_sub_dir};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Holds one step of a scenario, counted from 0.
    Step(usize),
    /// The last event of every step.
    StepEnded {
        ok: bool,
    },
    /// Holds one HiveQL statement.
    Statement(Rc<str>),
    /// Holds one stretch of a client's or a statement's work.
    Phase(Phase),
    /// Holds the tasks of a job and its commit.
    Job(Box<Job>),
    /// Holds one turn of a loop over tasks, files or partitions. `index` counts from 0.
    Item {
        kind: ItemKind,
        index: usize,
        count: usize,
    },
    /// Holds a function of Hive, or one of the actions that it chooses between.
    Work(Work),
    Decision(Box<Decision>),
    Fact(Box<Fact>),
    Fs(FsEvent),
}

impl Event {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Fact(fact) if matches!(**fact, Fact::Failed { .. }))
    }
}

impl From<FsEvent> for Event {
    fn from(event: FsEvent) -> Self {
        Self::Fs(event)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The client starts, before its first statement.
    Connect,
    /// The statement is checked and staging is made.
    Prepare,
    Job,
    /// The merge decision, with the merge job or the move inside staging that stands in for it.
    Merge,
    /// The `MoveTask` that puts the result in its place.
    Move,
    /// Databases, tables and partitions are created, dropped, emptied or renamed.
    Metastore,
    /// Statistics are collected and staging is deleted.
    CleanUp,
    /// The client ends, after its last statement.
    Disconnect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    Mapper,
    Reducer,
    File,
    Partition,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub kind: WorkKind,
    /// For [`WorkKind::Inherit`], the path that the permissions are taken from.
    pub source: Option<Path>,
    pub target: Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorkKind {
    /// Makes the staging directory, or a query's scratch directory.
    MakeStaging,
    /// `Utilities.createDirsWithPermission`.
    CreateDirsWithPermission,
    /// The `temp-dir-owner` patch gives a job's output directory to the proxy user.
    HandToProxyUser,
    /// The job's `_tmp.-ext-N` becomes `-ext-N`.
    CommitJob,
    /// The branch of `MoveTask` for a directory: a `DIRECTORY` target, CTAS, or a move inside staging.
    MoveTask,
    /// The branch of `MoveTask` for a table or one partition.
    Load,
    /// `Hive.replaceFiles`.
    ReplaceFiles,
    /// `Hive.copyFiles`.
    CopyFiles,
    /// `Hive.moveFile`.
    MoveFile,
    /// `Hive.renameFile`, which Hive 0.13 has in place of `moveFile`.
    RenameFile,
    /// `Hive.mvFile`, which Hive 2.3's `copyFiles` calls in place of `moveFile`.
    MvFile,
    /// `Hive.moveAcidFiles`.
    MoveBuckets,
    /// `FileUtils.copy`.
    Copy,
    /// Deletes or empties a target on the client's disk, then copies the result there.
    CopyToLocal,
    /// Deletes the target without the trash.
    DeleteTarget,
    /// Removes what the target held: the visible entries, or in Hive 0.13 the whole directory.
    ClearOldData,
    /// Makes a missing target or its parents.
    MakeDirectory,
    /// Copies from the client's disk.
    Upload,
    Rename,
    Distcp,
    /// Streams the bytes through the Hive process.
    ClientCopy,
    /// Gives the target the source's group, and its mode or ACL.
    Inherit,
    /// The metastore removes the files of a dropped database, table or partition.
    DropData,
    Truncate,
    /// Deletes a staging or scratch directory.
    RemoveStaging,
}

/// A question and the answer that the model branched on.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub question: Question,
    pub answer: bool,
}
