//! The NameNode's audit log.

use movelab_hive::Fact;

use crate::Event;

/// What an event writes there.
pub fn audit_lines(event: &Event) -> impl DoubleEndedIterator<Item = String> {
    let folded = match event.fact() {
        Some(Fact::RenamesRefused(renames)) => Some(renames.calls().filter_map(|call| call.audit_line())),
        _ => None,
    };
    event.call().and_then(|call| call.audit_line()).into_iter().chain(folded.into_iter().flatten())
}
