//! A failed step, traced back from a bare "return code 1" to what really said no.

use std::ops::Range;
use std::rc::Rc;

use movelab_engine::{Activity, Aim, Consequence, Notice, Phase};
use movelab_hdfs::{Call, FalseReason, FsError, FsEvent, Operation, Outcome, Path};
use movelab_scenario::{Event, Run};
use movelab_sql::Statement;
use movelab_trace::EventId;

use super::{Detail, Finding, FindingKind};
use crate::execution::{Execution, add_size, is_part_of, phase_of};

/// What readers see of the statement that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HalfResult {
    pub files: u64,
    pub bytes: u64,
    /// Running the statement again adds the same rows.
    pub is_repeated: bool,
}

pub(super) fn find(run: &Run, step: usize, executions: &[Execution]) -> Option<Finding> {
    let played = run.steps.get(step).filter(|played| !played.ok)?;
    let ending = run.landmarks_of(played).find_map(|(id, event)| match (event, event.notice()) {
        (Event::Fs(FsEvent::Killed { .. }), _) => Some((id, None)),
        (_, Some(Notice::Failed { message, cause })) => Some(of_engine(run, id, message, cause)),
        _ => None,
    });
    let (event, message) = ending.unwrap_or_else(|| of_shell(run, played.events.clone()));
    let last = executions
        .get(..executions.partition_point(|execution| execution.step <= step))
        .and_then(<[Execution]>::last);
    let last = last.filter(|execution| execution.step == step);
    let removal = last.and_then(removal_of_source);
    let event = removal.map_or(event, |(id, _)| id);
    let removed_source = removal.map(|(_, source)| source.clone());
    let detail = Detail::Failed {
        message,
        removed_source,
        cause: run.trace.get(event).cloned(),
        half_result: last.and_then(half_result),
    };
    let paths = match run.trace.get(event).and_then(Event::call) {
        Some(call) => match &call.operation {
            Operation::Rename { to, .. } => vec![call.path.clone(), to.clone()],
            _ => vec![call.path.clone()],
        },
        None => match run.trace.get(event).and_then(Event::consequence) {
            Some(Consequence::Refuses(Some(path))) => vec![path.clone()],
            _ => played.report.iter().flat_map(|report| report.targets.last()).map(Path::clone).collect(),
        },
    };
    Some(Finding { kind: FindingKind::Failed, step, event, paths, detail })
}

fn half_result(execution: &Execution) -> Option<HalfResult> {
    let mut files = execution.delivered_files();
    files.retain(|file| file.file().is_some_and(|file| file.size > 0));
    let appends = execution.writes.iter().all(|write| write.aim == Aim::Append);
    // What a load has moved is no longer in its source.
    let is_repeated = appends && execution.statement.is_some_and(Statement::is_query);
    (!files.is_empty()).then(|| HalfResult {
        files: files.len() as u64,
        bytes: files.into_iter().fold(0, add_size),
        is_repeated,
    })
}

/// The call that took the source of the last move away while it cleared the target.
fn removal_of_source<'a>(execution: &'a Execution) -> Option<(EventId, &'a Path)> {
    let source = execution.writes.last().and_then(|write| write.source.as_ref())?;
    let (id, _) = execution.calls().find(|(id, call)| {
        call.outcome == Outcome::Changed
            && matches!(call.operation, Operation::Delete { .. } | Operation::Rename { .. })
            && source.is_within(&call.path)
            && is_part_of(execution.run, *id, Activity::RemoveOldData)
            && phase_of(execution.run, *id) == Some(Phase::Move)
    })?;
    Some((id, source))
}

fn of_engine(
    run: &Run,
    failure: EventId,
    message: &Rc<str>,
    cause: Option<&FsError>,
) -> (EventId, Option<Rc<str>>) {
    let event = culprit(run, failure, cause).unwrap_or(failure);
    let of_distcp = || {
        run.trace.range(event..failure).find_map(|(_, event)| match event.notice()? {
            Notice::DistcpFailed(error) => Some(error),
            _ => None,
        })
    };
    let error = run
        .trace
        .get(event)
        .and_then(Event::call)
        .and_then(|call| call.error())
        .or_else(of_distcp)
        .or(cause.map(innermost));
    (event, Some(error.map_or_else(|| message.clone(), |error| error.message().into())))
}

pub(super) fn innermost(error: &FsError) -> &FsError {
    std::iter::successors(Some(error), |error| error.cause()).last().unwrap_or(error)
}

fn culprit(run: &Run, failure: EventId, cause: Option<&FsError>) -> Option<EventId> {
    let scope = run.trace.parent(failure)?;
    // A failure of the whole statement is noted after its last phase has closed.
    let start = match run.trace.get(scope)? {
        Event::Statement(_) => run.trace.outermost(scope.next()..failure).last().map_or(scope, |(id, _)| id),
        _ => scope,
    };
    let step = run.steps.get(run.step_of(failure))?;
    let earlier = || run.trace.range(start..failure).rev().filter(|(id, _)| step.owns(*id));
    let refusal = earlier().find(|(id, event)| match (event.call(), event.notice(), cause) {
        (_, Some(Notice::DistcpMissing | Notice::NotCompiled), _) => true,
        (Some(call), _, Some(cause)) if call.error() == Some(innermost(cause)) => true,
        // An engine turns a plain `false` into an exception of its own, and ignores what inheriting runs into.
        (Some(call), ..) => {
            call.is_refused()
                && (cause.is_none() || call.error().is_none() || is_part_of(run, *id, Activity::Distcp))
                && !is_part_of(run, *id, Activity::Inherit)
                && !is_part_of(run, *id, Activity::RemoveStaging)
        }
        _ => false,
    });
    let lacks_parent = cause.is_some_and(FsError::is_not_found)
        || refusal.and_then(|(_, event)| event.call()).is_some_and(|call| {
            matches!(call.outcome, Outcome::ReturnedFalse(FalseReason::TargetParentMissing))
        });
    let veto = earlier().find(|(_, event)| match event.consequence() {
        Some(Consequence::Refuses(_)) => true,
        Some(Consequence::LeavesParentsMissing) => lacks_parent,
        _ => false,
    });
    let failed_distcp =
        || earlier().find(|(_, event)| matches!(event.notice(), Some(Notice::DistcpFailed(_))));
    veto.or(refusal).or_else(failed_distcp).map(|(id, _)| id)
}

/// The shell prints each error as `name: words`, and goes on to its next operand.
fn of_shell(run: &Run, step: Range<EventId>) -> (EventId, Option<Rc<str>>) {
    let commands = run.landmarks(step.clone()).rev();
    let mut commands = commands.filter(|(_, event)| matches!(event, Event::Fs(FsEvent::Shell(_))));
    let command = commands.next().map_or(step.start, |(id, _)| id);
    let events = || run.trace.range(command..step.end);
    let lines = || {
        events().filter_map(|(_, event)| match event {
            Event::Fs(FsEvent::Console(line)) => Some(line),
            _ => None,
        })
    };
    let is_error = |line: &&Rc<str>| {
        line.split_once(": ").is_some_and(|(name, _)| !name.contains(' ') && name != "Moved")
    };
    let refused = events().find(|(_, event)| event.call().is_some_and(Call::is_refused));
    let error = refused.and_then(|(_, event)| event.call()?.error()).map(|error| error.message().into());
    let printed = || lines().find(is_error).or(lines().next()).cloned();
    (refused.map_or(command, |(id, _)| id), error.or_else(printed))
}
