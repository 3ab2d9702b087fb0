//! What to notice in a run, worked out from its trace and its trees.

mod access;
mod copies;
mod duplicates;
mod failure;
mod file_sample;
mod leftovers;
mod losses;
mod old_data;
mod plaintext;
mod tables;
mod transactions;
mod undelivered;

use std::rc::Rc;

use movelab_engine::{CopyReason, StayReason};
use movelab_hdfs::{FsError, Path};
use movelab_scenario::{Event, Run};
use movelab_trace::EventId;
use serde::{Deserialize, Serialize};

pub use access::AccessChange;
pub use failure::HalfResult;
pub use leftovers::SMALL_FILE_BYTES;
pub use losses::LossReason;
pub use plaintext::Exposure;

use crate::execution::Execution;

/// One row, however many files it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    /// Counted from 0.
    pub step: usize,
    /// The event that caused it.
    pub event: EventId,
    pub paths: Vec<Path>,
    pub detail: Detail,
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FindingKind {
    Failed,
    DataLost,
    OldDataStayed,
    Duplicates,
    PlaintextOutsideZone,
    AccessWidened,
    AccessLost,
    CopiedNotRenamed,
    LeftoverStaging,
    SmallFiles,
}

/// What a sentence about a finding needs beyond its paths.
#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    /// `message` is the innermost error, in the engine's or Hadoop's words. A killed client has none.
    Failed {
        message: Option<Rc<str>>,
        /// The engine had itself removed this, the source of its move, along with the old data.
        removed_source: Option<Path>,
        /// The finding's event, so that it can be explained after its run has been let go.
        cause: Option<Event>,
        half_result: Option<HalfResult>,
    },
    DataLost {
        bytes: u64,
        reason: LossReason,
    },
    OldDataStayed {
        dropped: bool,
        reason: StayReason,
        swallowed: Option<FsError>,
    },
    Duplicates {
        /// The failed step that wrote the files, from 0.
        of_step: usize,
        bytes: u64,
        /// The statement is the one that wrote them.
        is_rerun: bool,
        /// It made them visible itself.
        published: bool,
    },
    Plaintext {
        zone: Path,
        exposure: Exposure,
        remains: bool,
    },
    Access(Box<AccessChange>),
    Copied {
        /// The bytes that each reason cost, that of the move into place first.
        shares: Vec<(CopyReason, u64)>,
        /// How often a file was written again. One file can be copied many times.
        copies: usize,
        distcp_jobs: usize,
    },
    LeftoverStaging {
        bytes: u64,
        killed: bool,
    },
    SmallFiles {
        files: u64,
        bytes: u64,
        /// They are writes to a transactional table.
        in_deltas: bool,
    },
}

impl FindingKind {
    pub const ALL: [Self; 10] = [
        Self::Failed,
        Self::DataLost,
        Self::OldDataStayed,
        Self::Duplicates,
        Self::PlaintextOutsideZone,
        Self::AccessWidened,
        Self::AccessLost,
        Self::CopiedNotRenamed,
        Self::LeftoverStaging,
        Self::SmallFiles,
    ];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::DataLost => "data-lost",
            Self::OldDataStayed => "old-data-stayed",
            Self::Duplicates => "duplicates",
            Self::PlaintextOutsideZone => "plaintext-outside-zone",
            Self::AccessWidened => "access-widened",
            Self::AccessLost => "access-lost",
            Self::CopiedNotRenamed => "copied-not-renamed",
            Self::LeftoverStaging => "leftover-staging",
            Self::SmallFiles => "small-files",
        }
    }

    /// Whether it is wrong, and not only slow or untidy.
    pub fn is_grave(self) -> bool {
        self < Self::CopiedNotRenamed
    }
}

/// In the order of the steps, and within a step the gravest first.
pub fn findings(run: &Run) -> Vec<Finding> {
    of_executions(run, &Execution::of_run(run))
}

pub(crate) fn of_executions(run: &Run, executions: &[Execution]) -> Vec<Finding> {
    let mut found: Vec<Finding> =
        (0..run.steps.len()).filter_map(|step| failure::find(run, step, executions)).collect();
    let mut tables = tables::Tables::at_start(run);
    let people = crate::audience::people(run);
    found.extend(duplicates::find(executions));
    for execution in executions {
        tables.follow(execution);
        found.extend(
            losses::find(execution, &tables)
                .or_else(|| undelivered::find(execution))
                .or_else(|| undelivered::removed_meanwhile(execution))
                .or_else(|| undelivered::never_written(execution)),
        );
        found.extend(old_data::find(execution));
        found.extend(plaintext::find(execution));
        found.extend(access::find(execution, &people));
        found.extend(copies::find(execution));
        found.extend(leftovers::staging(execution));
    }
    found.extend(leftovers::small_files(executions));
    let doubted = crate::unchecked::doubted_commands(run);
    found.retain(|finding| !doubted.contains(&finding.step));
    found.sort_by_cached_key(|finding| finding.kind as usize);
    found.sort_by_cached_key(|finding| finding.step);
    found
}

impl Execution<'_> {
    fn finding(&self, kind: FindingKind, event: EventId, paths: Vec<Path>, detail: Detail) -> Finding {
        Finding { kind, step: self.step, event, paths, detail }
    }
}
