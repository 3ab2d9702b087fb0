//! Bytes that were already on the cluster and were written again, only to be moved.

use movelab_hdfs::{FileSystem, FsEvent, Path};
use movelab_hive::{Event, Phase, Question};
use movelab_trace::EventId;

use super::{Detail, Finding, FindingKind};
use crate::act::{Act, copy_made, decision, phase_of};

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

pub(super) fn find(act: &Act) -> Option<Finding> {
    let is_local = |path: &Path| path.file_system() == Some(FileSystem::Local);
    let (mut bytes, mut copies) = (0u64, Vec::new());
    for &(id, call) in &act.copies {
        let Some((source, size)) = copy_made(call) else { continue };
        if !is_local(source)
            && !is_local(&call.path)
            && (!act.is_by_hand() || store_rename(act, id).is_some())
        {
            bytes = bytes.saturating_add(size);
            copies.push((id, call));
        }
    }
    // Copies inside staging come first, but the move into place is the one to show.
    let into_place = copies.iter().find(|(id, _)| phase_of(act.run, *id) == Some(Phase::Move));
    let (copy, _) = into_place.or(copies.first()).filter(|_| bytes > 0)?;
    let (event, reason) = cause(act, *copy);
    let mut paths: Vec<Path> = copies.iter().filter_map(|(_, call)| act.resting_place(call)).collect();
    if paths.is_empty() {
        paths.extend(copies.iter().map(|(_, call)| call.path.clone()));
    }
    let distcp_jobs = act.distcp_jobs().count();
    Some(act.finding(
        FindingKind::CopiedNotRenamed,
        event,
        paths,
        Detail::Copied { bytes, distcp_jobs, reason },
    ))
}

fn store_rename(act: &Act, copy: EventId) -> Option<EventId> {
    let mut scopes = act.run.trace.ancestors(copy);
    scopes.find(|(_, event)| matches!(event, Event::Fs(FsEvent::Copy(it)) if it.is_rename)).map(|(id, _)| id)
}

fn cause(act: &Act, copy: EventId) -> (EventId, CopyReason) {
    if let Some(rename) = store_rename(act, copy) {
        return (rename, CopyReason::ObjectStore);
    }
    let chosen = act.run.trace.range(act.events.start..copy).rev().find_map(|(id, event)| {
        match decision(event).filter(|decision| decision.answer)?.question {
            Question::SourceInsideTarget { .. } => Some((id, CopyReason::StagingInside)),
            Question::CopiesForOwner { .. } => Some((id, CopyReason::Owner)),
            Question::DifferentZones { .. } => Some((id, CopyReason::DifferentZones)),
            Question::DifferentFileSystems { .. } => Some((id, CopyReason::DifferentFileSystems)),
            _ => None,
        }
    });
    chosen.unwrap_or((copy, CopyReason::DifferentFileSystems))
}
