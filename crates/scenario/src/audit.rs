//! The NameNode's audit log.

use movelab_hive::Fact;

use crate::{Event, Run};

/// What an event writes there.
pub fn audit_lines<'a>(run: &Run, event: &'a Event) -> impl DoubleEndedIterator<Item = String> + use<'a> {
    let version = run.storage.version();
    let folded = match event.fact() {
        Some(Fact::RenamesRefused(renames)) => {
            Some(renames.calls().filter_map(move |call| call.audit_line(version)))
        }
        _ => None,
    };
    event.call().and_then(|call| call.audit_line(version)).into_iter().chain(folded.into_iter().flatten())
}
