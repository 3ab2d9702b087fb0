//! The names that Hive tries for a file, until one is free.

use movelab_hdfs::{Call, Operation, Path};

use crate::paths::parent_of;

/// `000000_0.gz`, then `000000_0_copy_1.gz`, and so on.
pub(crate) fn candidate_names(wanted: &Path) -> impl Iterator<Item = Path> {
    (0..).map(|number| candidate_name(wanted, number))
}

pub(crate) fn candidate_name(wanted: &Path, number: usize) -> Path {
    if number == 0 {
        return wanted.clone();
    }
    let name = wanted.name();
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    parent_of(wanted).child(&format!("{stem}_copy_{number}{extension}"))
}

/// Renames to taken names that were each refused like the one before them. They are kept as one event,
/// since a run would otherwise grow with the square of its inserts.
#[derive(Clone, Debug, PartialEq)]
pub struct RefusedRenames {
    /// The rename to the file's own name. These go to `_copy_1` and on.
    pub(crate) first: Call,
    pub count: usize,
}

impl RefusedRenames {
    pub fn source(&self) -> &Path {
        &self.first.path
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Call> {
        (1..=self.count).map(|number| {
            let mut call = self.first.clone();
            if let Operation::Rename { to, .. } = &mut call.operation {
                *to = candidate_name(to, number);
            }
            call
        })
    }
}
