//! Rows that a statement reported as written, and that are not in its target.

use movelab_engine::{Activity, Notice};
use movelab_hdfs::{Node, Path};

use super::{Detail, Finding, FindingKind, LossReason};
use crate::execution::{Execution, add_size, among};

/// An engine may ignore some refusals of the move, and then delete staging with the result still in it.
pub(super) fn find(execution: &Execution) -> Option<Finding> {
    let writes = execution.writes.iter().filter(|write| execution.ok && write.aim.writes());
    let (mut paths, mut bytes, mut event) = (Vec::<Path>::new(), 0, None);
    for write in writes {
        let inside = execution.run.trace.inside(write.scope);
        if among(&execution.copies, &inside).any(|(_, copy)| !copy.path.is_hidden()) {
            continue;
        }
        let staged =
            write.source.as_ref().and_then(|source| execution.run.storage.before(write.scope).get(source));
        let is_gone = |file: &Node| {
            execution.after.node(file.id()).is_none() && execution.before.node(file.id()).is_none()
        };
        let gone: Vec<Node> = staged.into_iter().flat_map(Node::visible_files).filter(is_gone).collect();
        // An old file in the place of a new one is another finding.
        let is_missing = |file: &Node| execution.after.get(&write.target.child(file.name())).is_none();
        if gone.iter().copied().filter(is_missing).fold(0, add_size) == 0 {
            continue;
        }
        event = event
            .or(execution.calls_in(&inside).find(|(_, call)| call.is_refused()).map(|(id, _)| id))
            .or(Some(write.scope));
        paths.extend(gone.iter().map(|file| write.target.child(file.name())));
        bytes = gone.into_iter().fold(bytes, add_size);
    }
    Some(execution.finding(
        FindingKind::DataLost,
        event?,
        paths,
        Detail::DataLost { bytes, reason: LossReason::NeverArrived },
    ))
}

pub(super) fn never_written(execution: &Execution) -> Option<Finding> {
    execution.landmarks().filter(|_| execution.ok).find_map(|(id, event)| {
        let (paths, bytes, reason) = match event.notice()? {
            Notice::LeftUnread { paths, bytes } => (paths, bytes, LossReason::NeverRead),
            Notice::FilteredOut { paths, bytes: Some(bytes) } => (paths, bytes, LossReason::AntiJoin),
            Notice::FilteredOut { paths, bytes: None } => (paths, 0, LossReason::AntiJoinByRow),
            _ => return None,
        };
        let detail = Detail::DataLost { bytes, reason };
        Some(execution.finding(FindingKind::DataLost, id, paths.to_vec(), detail))
    })
}

/// A step that overlaps the statement may delete its staging, and the move then finds nothing to move.
pub(super) fn removed_meanwhile(execution: &Execution) -> Option<Finding> {
    let meanwhile = Some(&execution.meanwhile).filter(|it| execution.ok && !it.is_empty())?;
    let (storage, trace) = (&execution.run.storage, &execution.run.trace);
    let (waits, resumes) = (storage.before(meanwhile.start), storage.before(meanwhile.end));
    let waiting = execution.files_made().filter_map(|file| waits.node(file.id()));
    let is_staged = |file: &Node| {
        execution.doing(Activity::MakeStaging).any(|(_, staging)| file.path().is_within(staging))
    };
    let gone = Vec::from_iter(waiting.filter(|file| resumes.node(file.id()).is_none() && is_staged(file)));
    let first = gone.first()?;
    let (event, _) =
        trace.range(meanwhile.clone()).find(|(id, _)| storage.at(*id).node(first.id()).is_none())?;
    let reason = LossReason::RemovedMeanwhile(execution.step + 1);
    let detail = Detail::DataLost { bytes: gone.iter().copied().fold(0, add_size), reason };
    Some(execution.finding(FindingKind::DataLost, event, gone.into_iter().map(Node::path).collect(), detail))
}
