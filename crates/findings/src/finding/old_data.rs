//! Old files that an overwrite or a drop was to remove, and that readers still see.

use movelab_hdfs::{FsError, Node};
use movelab_hive::{Fact, Question, Swallowed, WorkKind};
use movelab_trace::EventId;

use super::failure::innermost;
use super::{Detail, Finding, FindingKind};
use crate::act::{Act, Aim, Target, call, decision, fact, is_inside_work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StayReason {
    /// HDFS refused, and Hive went on.
    Refused,
    /// Deleting the target would have taken the staging directory inside it.
    StagingInside,
    /// The metastore had no such partition, so Hive did not look for old files.
    UnknownPartition,
    /// distcp took an old file of the same name and length for a finished copy.
    TakenForCopy,
    /// The load ran as a job, which forgets `OVERWRITE`.
    LoadedByJob,
    NotTried,
}

pub(super) fn find(act: &Act) -> Option<Finding> {
    let (mut paths, mut first) = (Vec::new(), None);
    for target in act.targets.iter().filter(|target| act.ok && target.aim.removes_old_data()) {
        let Some((old, new)) = act.before.get(&target.path).zip(act.after.get(&target.path)) else {
            continue;
        };
        let stayed = old.visible_files().filter_map(|file| act.after.node(file.id()));
        let stayed =
            stayed.filter(|file| file.ancestors().any(|above| above.id() == new.id())).map(Node::path);
        // A file that is loaded from where it already lies is the new data.
        paths.extend(stayed.filter(|path| !target.is_source(path)));
        first = first.or((!paths.is_empty()).then_some(target));
    }
    let target = first?;
    paths.sort();
    paths.dedup();
    let (event, reason, swallowed) = cause(act, target);
    let detail = Detail::OldDataStayed { dropped: target.aim == Aim::Drop, reason, swallowed };
    Some(act.finding(FindingKind::OldDataStayed, event, paths, detail))
}

fn cause(act: &Act, target: &Target) -> (EventId, StayReason, Option<FsError>) {
    const REMOVALS: &[WorkKind] =
        &[WorkKind::ClearOldData, WorkKind::DeleteTarget, WorkKind::DropData, WorkKind::Truncate];
    let trace = &act.run.trace;
    let inside = || trace.range(trace.inside(target.scope));
    let refusal = inside().filter_map(|(id, event)| Some((id, call(event)?))).find(|(id, call)| {
        call.is_refused()
            && is_inside_work(act.run, *id, REMOVALS)
            && !is_inside_work(act.run, *id, &[WorkKind::Inherit])
    });
    if let Some((id, call)) = refusal {
        return (id, StayReason::Refused, call.error().cloned());
    }
    let is_skip = |event| {
        decision(event).is_some_and(|it| it.answer && matches!(it.question, Question::DistcpSkips { .. }))
    };
    if let Some((id, _)) = inside().find(|(_, event)| is_skip(event)) {
        return (id, StayReason::TakenForCopy, None);
    }
    // The metastore logs a failed drop just after the work on it.
    let end = trace.inside(target.scope).end.next();
    let explained = trace.range(target.scope..end).find_map(|(id, event)| {
        match (fact(event), decision(event).map(|decision| &decision.question)) {
            (
                Some(Fact::Swallowed {
                    what: Swallowed::ClearingOldData | Swallowed::DroppingData,
                    error,
                    ..
                }),
                _,
            ) => Some((id, StayReason::Refused, Some(innermost(error).clone()))),
            (_, Some(Question::Replaces { overwrite: false, .. })) => {
                Some((id, StayReason::LoadedByJob, None))
            }
            (_, Some(Question::ClearsOldData { old_location: None, even_if_unknown: false, .. })) => {
                Some((id, StayReason::UnknownPartition, None))
            }
            (_, Some(Question::DeletesTargetFirst { source_inside: true, .. })) => {
                Some((id, StayReason::StagingInside, None))
            }
            _ => None,
        }
    });
    explained.unwrap_or((target.scope, StayReason::NotTried, None))
}
