//! Things that happen in a run and are neither a decision nor a file system call.

use std::rc::Rc;

use movelab_engine::{CatalogChange, Unplayed};
use movelab_hdfs::{FsError, Path, Reading};
use movelab_sql::release::Objection;

use crate::{HiveVersion, RefusedRenames, Upkeep};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// A Hive client starts. HDFS sees `acts_as`; `service` is HiveServer2's account.
    Connected {
        user: Rc<str>,
        service: Option<Rc<str>>,
        acts_as: Rc<str>,
    },
    /// The metastore is a service that calls HDFS under its caller's account, or else under its own.
    MetastoreActsAs {
        account: Rc<str>,
        for_caller: bool,
    },
    /// A `SET`. A setting that the model does not know is kept and has no effect.
    Set {
        key: Rc<str>,
        value: Rc<str>,
        known: bool,
    },
    Reset,
    /// A statement that touches no file, by its keywords.
    PassedOver {
        name: Rc<str>,
    },
    SetRefused {
        key: Rc<str>,
        why: SetRefusal,
    },
    /// This version cannot compile the statement, for these words of it.
    SyntaxRefused {
        version: HiveVersion,
        objection: Objection,
        written: Rc<str>,
    },
    Join(Box<JoinChoice>),
    /// The source table is not declared and the step has no `writes`, so these sizes stand in.
    AssumedWrites {
        table: Rc<str>,
        sizes: Vec<u64>,
    },
    /// Hive reads the rows itself, with no job.
    Fetched {
        table: Rc<str>,
    },
    Catalog(CatalogChange),
    Upkeep(Upkeep),
    /// Hive caught this error and went on.
    Swallowed {
        what: Swallowed,
        path: Path,
        error: FsError,
    },
    RenamesRefused(Box<RefusedRenames>),
    /// The distcp class cannot be loaded.
    DistcpMissing,
    /// Hive 1.2 cannot start this distcp.
    DistcpIncompatible,
    /// Hive learns only that the job failed. This is in the job's log.
    DistcpFailed {
        error: FsError,
    },
    /// Readers of a transactional table see the new directory from now on.
    Committed {
        table: Rc<str>,
        /// Its name, which is the same in every partition.
        directory: Rc<str>,
        /// A base hides all that was written before it.
        is_base: bool,
    },
    /// The last move of a CTAS will take the list of the job's files, and leave the files in this directory.
    ManifestIgnored {
        files: Path,
    },
    /// `LOAD DATA` is run as an `INSERT` that reads the source.
    LoadsByJob {
        source: Path,
    },
    /// The statement or the client's start failed. `message` is Hive's; `cause` is what lay under it.
    Failed {
        message: Rc<str>,
        cause: Option<FsError>,
    },
    NotModelled(NotModelled),
}

#[derive(Clone, Debug, PartialEq)]
pub enum SetRefusal {
    UnknownKey {
        known_to: Vec<HiveVersion>,
    },
    WrongValue,
    /// No session may change the key.
    Fixed,
}

/// Whether mappers or reducers do a join.
#[derive(Clone, Debug, PartialEq)]
pub struct JoinChoice {
    /// The first table of the side that is the big one, or came closest to it.
    pub big: Rc<str>,
    /// All other sides, as Hive measures them.
    pub other_bytes: u64,
    /// That measure is a guess at their size in memory, and not the size of their files.
    pub is_estimate: bool,
    pub why: JoinReason,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JoinReason {
    Fits(Reading<i64>),
    Hinted,
    /// The hint names a side whose unmatched rows are kept, so the statement fails.
    WrongHint,
    TooLarge(Reading<i64>),
    SwitchedOff(Reading<bool>),
    /// A full outer join, or on Tez an outer join of more than two sides.
    KindOfJoin,
}

impl JoinChoice {
    pub fn is_by_mappers(&self) -> bool {
        matches!(self.why, JoinReason::Fits(_) | JoinReason::Hinted)
    }
}

/// What Hive was doing when it swallowed an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Swallowed {
    ClearingOldData,
    /// The files are then deleted for good.
    MovingToTrash,
    Inheriting,
    MakingDirectory,
    HandingToProxyUser,
    DroppingData,
    Statistics,
    RemovingStaging,
    /// The file has been copied, and now exists twice.
    RemovingSource,
}

/// Where the model does not know what real Hive does.
#[derive(Clone, Debug, PartialEq)]
pub enum NotModelled {
    /// The statement is not run.
    Statement(Rc<Unplayed>),
    /// The statement is run without the values of these.
    Values { templates: Vec<String> },
    /// The real plan has more stages; only the one that writes the result is run.
    EarlierJobs,
    /// Who does the last join depends on a size that is not known. Reducers do it.
    JoinSizes,
    /// This condition on a partition column is not evaluated, so every partition is read.
    PartitionFilter { column: Rc<str> },
    /// `TABLESAMPLE` is ignored, so all the input is read.
    Sampling,
    /// Before Hive 3.1 a transactional table is played as an ordinary one.
    Transactions,
    /// Which partitions the rows fall into is not known, so all go to this one.
    PartitionValues { assumed: Rc<str> },
    /// Jobs run as MapReduce whatever this says.
    Engine(Reading<Rc<str>>),
    /// Spark keeps this table in a form that Hive cannot use. It is played as an ordinary one.
    SparkTable { table: Rc<str> },
    /// The statement would run more tasks than this, and is stopped.
    TooManyTasks { limit: usize },
}
