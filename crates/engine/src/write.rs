//! What a statement sets out to do to one place.

use movelab_hdfs::Path;
use movelab_trace::EventId;

/// A place that a statement begins to fill or to empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    /// The event that holds all the work on the target.
    pub scope: EventId,
    /// Qualified.
    pub target: Path,
    /// What is to be moved in.
    pub source: Option<Path>,
    pub aim: Aim,
}

/// What the user asked for. The engine may do something else, which is then a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Append,
    /// Of a table or partition.
    Overwrite,
    /// `INSERT OVERWRITE [LOCAL] DIRECTORY`.
    Export,
    NewTable,
    Truncate,
    Drop,
}

impl Write {
    /// Whether the file was among those to be moved in. A target may itself lie inside its source.
    pub fn is_source(&self, file: &Path) -> bool {
        let holds_target =
            |source: &Path| self.target.is_within(source) && self.target.depth() > source.depth();
        self.source.as_ref().is_some_and(|source| file.is_within(source) && !holds_target(source))
    }
}

impl Aim {
    pub fn removes_old_data(self) -> bool {
        !matches!(self, Self::Append | Self::NewTable)
    }

    pub fn writes(self) -> bool {
        !matches!(self, Self::Truncate | Self::Drop)
    }
}
