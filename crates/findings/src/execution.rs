//! One statement or shell command as it ran, with what it set out to do and the trees around it.

use std::ops::Range;

use movelab_engine::{Activity, Consequence, Notice, Phase, Write};
use movelab_hdfs::{Call, FsEvent, InodeId, Node, Operation, Outcome, Path, View};
use movelab_scenario::{Command, Event, Run};
use movelab_sql::{Statement, StatementKind};
use movelab_trace::EventId;
use rustc_hash::FxHashSet;

pub struct Execution<'a> {
    pub run: &'a Run,
    pub step: usize,
    pub events: Range<EventId>,
    /// Those among them that are of the step which overlaps it.
    pub(crate) meanwhile: Range<EventId>,
    /// `None` for a shell command.
    pub statement: Option<&'a Statement>,
    /// Whether it did its work, even if the client died while tidying up.
    pub ok: bool,
    pub before: View<'a>,
    pub after: View<'a>,
    pub writes: &'a [Write],
    /// Picked out once, since each kind of finding goes through them.
    calls: Vec<(EventId, &'a Call)>,
    activities: Vec<(EventId, Activity, &'a Path)>,
    /// The calls that wrote a copy of a file.
    pub(crate) copies: Vec<(EventId, &'a Call)>,
    /// The calls that deleted something, or may have overwritten it.
    pub(crate) removals: Vec<(EventId, &'a Call)>,
}

impl<'a> Execution<'a> {
    pub(crate) fn of_run(run: &'a Run) -> Vec<Self> {
        (0..run.steps.len()).flat_map(|step| Self::of_step(run, step)).collect()
    }

    /// The statements of a step that began, or its one shell command.
    pub fn of_step(run: &'a Run, step: usize) -> Vec<Self> {
        let Some((played, written)) = run.steps.get(step).zip(run.scenario.steps.get(step)) else {
            return Vec::new();
        };
        let Command::Statements(statements) = &written.command else {
            return vec![Self::new(run, step, played.events.start, None, played.ok)];
        };
        let scopes = run.trace.children(played.events.start);
        let begun: Vec<EventId> =
            scopes.filter(|(_, event)| matches!(event, Event::Statement(_))).map(|(id, _)| id).collect();
        let died_tidying = !played.ok
            && run.landmarks_of(played).any(|(id, event)| {
                matches!(event, Event::Fs(FsEvent::Killed { .. }))
                    && matches!(phase_of(run, id), Some(Phase::CleanUp | Phase::Disconnect))
                    && !run.landmarks_of(played).any(|(earlier, event)| earlier < id && event.is_failure())
            });
        let ok = |id: EventId| played.ok || died_tidying || Some(&id) != begun.last();
        begun.iter().zip(statements).map(|(id, it)| Self::new(run, step, *id, Some(it), ok(*id))).collect()
    }

    fn new(run: &'a Run, step: usize, scope: EventId, statement: Option<&'a Statement>, ok: bool) -> Self {
        let events = scope..run.trace.inside(scope).end;
        let (before, after) = (run.storage.before(events.start), run.storage.before(events.end));
        let (mut calls, mut copies, mut removals) = (Vec::new(), Vec::new(), Vec::new());
        let mut activities = Vec::new();
        let overlap =
            run.steps.get(step).map(|step| step.meanwhile.clone()).filter(|it| events.contains(&it.start));
        let meanwhile = overlap.unwrap_or(events.end..events.end);
        for (id, event) in run.trace.range(events.clone()) {
            match event {
                _ if meanwhile.contains(&id) => {}
                Event::Fs(FsEvent::Call(call)) => {
                    calls.push((id, &**call));
                    if copy_made(call).is_some() {
                        copies.push((id, &**call));
                    }
                    if may_remove(call) {
                        removals.push((id, &**call));
                    }
                }
                Event::Work(_) | Event::SiblingWork(_) => activities
                    .extend(event.activity().zip(event.work_target()).map(|(it, path)| (id, it, path))),
                _ => {}
            }
        }
        let of_step =
            run.steps.get(step).and_then(|step| step.report.as_ref()).map_or(&[][..], |it| &it.writes);
        let writes = movelab_trace::within(of_step, &events, |write| write.scope);
        Self {
            run,
            step,
            events,
            meanwhile,
            statement,
            ok,
            before,
            after,
            writes,
            calls,
            activities,
            copies,
            removals,
        }
    }

    /// Whether the user typed the file system command itself, in a shell or after `dfs`.
    pub fn is_by_hand(&self) -> bool {
        self.statement.is_none_or(|statement| matches!(statement.kind, StatementKind::Dfs { .. }))
    }

    pub fn landmarks(&self) -> impl DoubleEndedIterator<Item = (EventId, &'a Event)> + use<'a> {
        let (Range { start, end }, meanwhile) = (self.events.clone(), &self.meanwhile);
        self.run.landmarks(start..meanwhile.start).chain(self.run.landmarks(meanwhile.end..end))
    }

    pub(crate) fn calls(&self) -> impl DoubleEndedIterator<Item = (EventId, &'a Call)> {
        self.calls.iter().copied()
    }

    pub(crate) fn calls_in(&self, range: &Range<EventId>) -> impl Iterator<Item = (EventId, &'a Call)> {
        among(&self.calls, range)
    }

    /// Not of the decisions about single files.
    pub fn consequences(&self) -> impl DoubleEndedIterator<Item = (EventId, Consequence<'a>)> + use<'a> {
        self.landmarks().filter_map(|(id, event)| Some((id, event.consequence()?)))
    }

    /// Each time that it did this, and to which path.
    pub(crate) fn doing(&self, activity: Activity) -> impl Iterator<Item = (EventId, &'a Path)> {
        self.activities.iter().filter(move |(_, it, _)| *it == activity).map(|(id, _, path)| (*id, *path))
    }

    /// Those that were launched.
    pub(crate) fn distcp_jobs(&self) -> impl Iterator<Item = EventId> {
        let tried = self.doing(Activity::Distcp).map(|(id, _)| id);
        tried
            .filter(|id| self.run.trace.get(id.next()).and_then(Event::notice) != Some(Notice::DistcpMissing))
    }

    /// Where the file that a call made is in the end, if it is anywhere.
    pub(crate) fn resting_place(&self, call: &Call) -> Option<Path> {
        Some(self.after.node(call.inode?)?.path())
    }

    /// The bytes that it added to its targets and that readers can see.
    pub fn delivered(&self) -> u64 {
        self.delivered_files().into_iter().fold(0, add_size)
    }

    pub(crate) fn delivered_files(&self) -> Vec<Node<'a>> {
        let mut delivered = Vec::new();
        let [waits, resumes] =
            [self.meanwhile.start, self.meanwhile.end].map(|id| self.run.storage.before(id));
        let visible =
            |view: View<'a>, write: &Write| view.get(&write.target).into_iter().flat_map(Node::visible_files);
        for write in self.writes.iter().filter(|write| write.aim.writes()) {
            let mut others: FxHashSet<_> = visible(self.before, write).map(Node::id).collect();
            if !self.meanwhile.is_empty() {
                let is_own =
                    |file: &InodeId| waits.node(*file).is_some() && self.before.node(*file).is_none();
                others.extend(visible(resumes, write).map(Node::id).filter(|file| !is_own(file)));
            }
            delivered.extend(visible(self.after, write).filter(|file| !others.contains(&file.id())));
        }
        delivered
    }

    /// The files with bytes that it wrote, each as it was when it was made.
    pub(crate) fn files_made(&self) -> impl Iterator<Item = Node<'a>> {
        let has_bytes = |call: &Call| matches!(call.operation, Operation::Create { size: 1.., .. });
        let made = self.calls().filter(move |(_, call)| has_bytes(call) && call.outcome == Outcome::Changed);
        made.filter_map(|(id, call)| self.run.storage.at(id).node(call.inode?))
    }
}

/// Those of some calls, which are in order, that lie in the range.
pub(crate) fn among<'a>(
    calls: &[(EventId, &'a Call)],
    range: &Range<EventId>,
) -> impl Iterator<Item = (EventId, &'a Call)> {
    movelab_trace::within(calls, range, |(id, _)| *id).iter().copied()
}

fn may_remove(call: &Call) -> bool {
    matches!(call.operation, Operation::Delete { .. } | Operation::Create { overwrite: true, .. })
        && matches!(call.outcome, Outcome::Changed)
}

/// The source and the size, if the call wrote a copy of a file.
pub(crate) fn copy_made(call: &Call) -> Option<(&Path, u64)> {
    match (&call.operation, &call.outcome) {
        (Operation::Create { copy_of: Some(source), size, .. }, Outcome::Changed) => Some((source, *size)),
        _ => None,
    }
}

pub(crate) fn phase_of(run: &Run, id: EventId) -> Option<Phase> {
    run.trace.ancestors(id).find_map(|(_, event)| match event {
        Event::Phase(phase) => Some(*phase),
        _ => None,
    })
}

pub fn is_part_of(run: &Run, id: EventId, activity: Activity) -> bool {
    run.trace.ancestors(id).any(|(_, event)| event.activity() == Some(activity))
}

pub(crate) fn add_size(bytes: u64, node: Node<'_>) -> u64 {
    bytes.saturating_add(node.file().map_or(0, |file| file.size))
}
