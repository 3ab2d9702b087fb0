//! A failed step, traced back from Hive's "return code 1" to what really said no.

use std::ops::Range;
use std::rc::Rc;

use movelab_hdfs::{Call, FalseReason, FsError, FsEvent, Operation, Outcome, Path};
use movelab_hive::{Event, Fact, Phase, Question, WorkKind};
use movelab_scenario::Run;
use movelab_trace::EventId;

use super::{Detail, Finding, FindingKind};
use crate::act::{Act, call, decision, fact, is_inside_work, phase_of};

pub(super) fn find(run: &Run, step: usize, acts: &[Act]) -> Option<Finding> {
    let played = run.steps.get(step).filter(|played| !played.ok)?;
    let ending = run.landmarks(played.events.clone()).find_map(|(id, event)| match (event, fact(event)) {
        (Event::Fs(FsEvent::Killed { .. }), _) => Some((id, None)),
        (_, Some(Fact::Failed { message, cause })) => Some(of_hive(run, id, message, cause.as_ref())),
        _ => None,
    });
    let (event, message) = ending.unwrap_or_else(|| of_shell(run, played.events.clone()));
    let last_act = acts.get(..acts.partition_point(|act| act.step <= step)).and_then(<[Act]>::last);
    let removal = last_act.filter(|act| act.step == step).and_then(removal_of_source);
    let event = removal.map_or(event, |(id, _)| id);
    let removed_source = removal.map(|(_, source)| source.clone());
    let detail = Detail::Failed { message, removed_source, cause: run.trace.get(event).cloned() };
    let paths = match run.trace.get(event).and_then(call) {
        Some(call) => match &call.operation {
            Operation::Rename { to, .. } => vec![call.path.clone(), to.clone()],
            _ => vec![call.path.clone()],
        },
        None => match run.trace.get(event).and_then(decision).map(|decision| &decision.question) {
            Some(Question::ScratchRootIsOpen { path, .. }) => vec![path.clone()],
            _ => played.hive.iter().flat_map(|report| report.targets.last()).map(Path::clone).collect(),
        },
    };
    Some(Finding { kind: FindingKind::Failed, step, event, paths, detail })
}

/// The call that took the source of the last move away while it cleared the target.
fn removal_of_source<'a>(act: &'a Act) -> Option<(EventId, &'a Path)> {
    let source = act.targets.last()?.source.as_ref()?;
    let (id, _) = act.calls().find(|(id, call)| {
        call.outcome == Outcome::Changed
            && matches!(call.operation, Operation::Delete { .. } | Operation::Rename { .. })
            && source.is_within(&call.path)
            && is_inside_work(act.run, *id, &[WorkKind::ClearOldData, WorkKind::DeleteTarget])
            && phase_of(act.run, *id) == Some(Phase::Move)
    })?;
    Some((id, source))
}

fn of_hive(
    run: &Run,
    failure: EventId,
    message: &Rc<str>,
    cause: Option<&FsError>,
) -> (EventId, Option<Rc<str>>) {
    let event = culprit(run, failure, cause).unwrap_or(failure);
    let of_distcp = || {
        run.trace.range(event..failure).find_map(|(_, event)| match fact(event)? {
            Fact::DistcpFailed { error } => Some(error),
            _ => None,
        })
    };
    let error = run
        .trace
        .get(event)
        .and_then(call)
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
    let earlier = || run.trace.range(start..failure).rev();
    let refusal = earlier().find(|(id, event)| match (call(event), fact(event), cause) {
        (_, Some(Fact::DistcpMissing), _) => true,
        (Some(call), _, Some(cause)) if call.error() == Some(innermost(cause)) => true,
        // Hive turns a plain `false` into an exception of its own, and ignores what inheriting runs into.
        (Some(call), ..) => {
            call.is_refused()
                && (cause.is_none()
                    || call.error().is_none()
                    || is_inside_work(run, *id, &[WorkKind::Distcp]))
                && !is_inside_work(run, *id, &[WorkKind::Inherit, WorkKind::RemoveStaging])
        }
        _ => false,
    });
    let lacks_parent = cause.is_some_and(FsError::is_not_found)
        || refusal.and_then(|(_, event)| call(event)).is_some_and(|call| {
            matches!(call.outcome, Outcome::ReturnedFalse(FalseReason::TargetParentMissing))
        });
    let veto = earlier().find(|(_, event)| {
        decision(event).is_some_and(|decision| match decision.question {
            Question::CopiesForOwner { ref wanted, ref runs_as, .. } => {
                !decision.answer && *runs_as != wanted.value
            }
            Question::ScratchRootIsOpen { .. }
            | Question::AllowsOnlyDynamicColumns { .. }
            | Question::ChecksumsMatch { .. } => !decision.answer,
            Question::CreatesParents { .. } => !decision.answer && lacks_parent,
            Question::ZoneBlocksDrop { .. } => decision.answer,
            _ => false,
        })
    });
    veto.or(refusal).map(|(id, _)| id)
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
    let refused = events().find(|(_, event)| call(event).is_some_and(Call::is_refused));
    let error = refused.and_then(|(_, event)| call(event)?.error()).map(|error| error.message().into());
    let printed = || lines().find(is_error).or(lines().next()).cloned();
    (refused.map_or(command, |(id, _)| id), error.or_else(printed))
}
