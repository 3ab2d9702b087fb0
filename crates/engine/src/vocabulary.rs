//! An engine's own actions, questions and facts, and what each means to a reader that knows no engine.

use std::convert::Infallible;
use std::fmt::Debug;
use std::rc::Rc;

use movelab_hdfs::{FsError, Mode, Path};

use crate::{Decision, Unplayed};

/// Cards and charts show an engine's own words. Findings read only their meanings.
pub trait Vocabulary {
    type Action: Clone + Debug + PartialEq;
    type Question: Clone + Debug + PartialEq;
    type Fact: Clone + Debug + PartialEq;

    fn activity(action: &Self::Action) -> Option<Activity>;
    fn consequence(decision: &Decision<Self::Question>) -> Option<Consequence<'_>>;
    fn notice(fact: &Self::Fact) -> Option<Notice<'_>>;
    fn is_same_question(one: &Self::Question, other: &Self::Question) -> bool;
    /// Whether the answer makes a difference to a run that is not asked. Mostly a yes does, and a no does not.
    fn is_turn(decision: &Decision<Self::Question>) -> bool;
}

/// The sibling of an engine that is looked at alone. It has no events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoSibling;

impl Vocabulary for NoSibling {
    type Action = Infallible;
    type Question = Infallible;
    type Fact = Infallible;

    fn activity(action: &Infallible) -> Option<Activity> {
        match *action {}
    }

    fn consequence(decision: &Decision<Infallible>) -> Option<Consequence<'_>> {
        match decision.question {}
    }

    fn notice(fact: &Infallible) -> Option<Notice<'_>> {
        match *fact {}
    }

    fn is_same_question(one: &Infallible, _: &Infallible) -> bool {
        match *one {}
    }

    fn is_turn(decision: &Decision<Infallible>) -> bool {
        match decision.question {}
    }
}

/// What an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    MakeStaging,
    RemoveStaging,
    RemoveOldData,
    /// Gives the target the permissions of another path.
    Inherit,
    Distcp,
}

/// What follows from an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Consequence<'a> {
    /// The results for `target` wait in `staging`.
    Stages { target: &'a Path, staging: &'a Path },
    /// The results are looked at for merging. `small_size` is what counts as small, if sizes decide.
    Merge { goes_on: bool, small_size: Option<u64> },
    /// What follows is copied, and not renamed.
    Copies(CopyReason),
    /// Old files stay in the target.
    KeepsOldData(StayReason),
    /// Every partition under this directory goes, and not only those that get new rows.
    ClearsAllPartitions(&'a Path),
    /// The files of this table or partition outlive its drop.
    KeepsFiles { name: &'a str, location: &'a Path },
    /// Where the target's permissions come from, if it inherits any.
    Inherits(Option<&'a PermissionSource>),
    /// The target's missing parents are not made, so a call may not find them.
    LeavesParentsMissing,
    /// The engine itself refuses to go on, for the sake of this path if it names one.
    Refuses(Option<&'a Path>),
}

/// What a fact says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice<'a> {
    /// A setting has this value for the rest of the step.
    Set {
        key: &'a str,
        value: &'a str,
    },
    Catalog(&'a CatalogChange),
    Unplayed(&'a Unplayed),
    /// Old data could not be removed, and the engine went on.
    RemovalFailed(&'a FsError),
    /// The query asks for the rows under these paths, and the engine does not read them.
    LeftUnread {
        paths: &'a [Path],
        bytes: u64,
    },
    /// An anti join drops rows under these paths that the query asks for. It drops them all, if `bytes` is known.
    FilteredOut {
        paths: &'a [Path],
        bytes: Option<u64>,
    },
    /// The distcp job around this fact was never launched.
    DistcpMissing,
    /// Says why the statement cannot be compiled. Its failure follows.
    NotCompiled,
    DistcpFailed(&'a FsError),
    /// The statement or the client's start failed. `message` is the engine's; `cause` is what lay under it.
    Failed {
        message: &'a Rc<str>,
        cause: Option<&'a FsError>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyReason {
    StagingInside,
    DifferentZones,
    DifferentFileSystems,
    /// `hive.load.data.owner` wants another owner than the file has.
    Owner,
    /// An object store has no rename.
    ObjectStore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StayReason {
    /// HDFS refused, and the engine went on.
    Refused,
    /// Deleting the target would have taken the staging directory inside it.
    StagingInside,
    /// The metastore had no such partition, so nothing looked for old files.
    UnknownPartition,
    /// distcp took an old file of the same name and length for a finished copy.
    TakenForCopy,
    /// The load ran as a job, which forgets `OVERWRITE`.
    LoadedByJob,
    NotTried,
}

/// The path whose permissions are copied, as it was when the engine looked.
#[derive(Clone, Debug, PartialEq)]
pub struct PermissionSource {
    pub path: Path,
    pub role: SourceRole,
    /// Absent where only the mode is copied.
    pub group: Option<Rc<str>>,
    pub mode: Mode,
    /// Hive was to copy the ACL and could not read it, so it passes on neither that nor the mode.
    pub is_group_only: bool,
    /// The entries written in place of a `chmod`, when `dfs.namenode.acls.enabled` is on.
    pub acl: Option<Rc<str>>,
}

/// What the source is to the path that inherits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SourceRole {
    Parent,
    /// The nearest ancestor that already existed.
    Ancestor,
    /// The target itself, as it was before.
    Target,
    Table,
}

/// A change to the metastore. Names are `db`, `db.table` and `db.table/dt=1`.
#[derive(Clone, Debug, PartialEq)]
pub enum CatalogChange {
    Created {
        name: Rc<str>,
        location: Path,
    },
    Dropped {
        name: Rc<str>,
    },
    Renamed {
        from: Rc<str>,
        to: Rc<str>,
        location: Path,
    },
    /// `IF EXISTS` or `IF NOT EXISTS` made the statement do nothing.
    Skipped {
        name: Rc<str>,
    },
}
