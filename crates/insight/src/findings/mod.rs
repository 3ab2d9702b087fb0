//! What to notice in a run, worked out from its trace and its trees.

use movelab_hdfs::Path;
use movelab_trace::EventId;

/// One row, however many files it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    /// Counted from 0.
    pub step: usize,
    /// The event that caused it.
    pub event: EventId,
    pub paths: Vec<Path>,
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    Failed,
    DataLost,
    OldDataStayed,
    PlaintextOutsideZone,
    AccessWidened,
    AccessLost,
    CopiedNotRenamed,
    LeftoverStaging,
    SmallFiles,
}

impl FindingKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::DataLost => "data-lost",
            Self::OldDataStayed => "old-data-stayed",
            Self::PlaintextOutsideZone => "plaintext-outside-zone",
            Self::AccessWidened => "access-widened",
            Self::AccessLost => "access-lost",
            Self::CopiedNotRenamed => "copied-not-renamed",
            Self::LeftoverStaging => "leftover-staging",
            Self::SmallFiles => "small-files",
        }
    }
}
