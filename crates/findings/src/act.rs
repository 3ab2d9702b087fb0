//! One statement or shell command, with what it set out to do and the trees around it.

use std::ops::Range;

use movelab_hdfs::{Call, FsEvent, Node, Operation, Outcome, Path, View};
use movelab_hive::{Decision, Event, Fact, Phase, Question, Work, WorkKind};
use movelab_scenario::{Command, Run};
use movelab_sql::{Statement, StatementKind};
use movelab_trace::EventId;

pub struct Act<'a> {
    pub run: &'a Run,
    pub step: usize,
    pub events: Range<EventId>,
    /// `None` for a shell command.
    pub statement: Option<&'a Statement>,
    /// Whether it did its work, even if the client died while tidying up.
    pub ok: bool,
    pub before: View<'a>,
    pub after: View<'a>,
    pub targets: Vec<Target>,
    /// Picked out once, since each kind of finding goes through them.
    calls: Vec<(EventId, &'a Call)>,
    works: Vec<(EventId, &'a Work)>,
    /// The calls that wrote a copy of a file.
    pub copies: Vec<(EventId, &'a Call)>,
    /// The calls that deleted something, or may have overwritten it.
    pub removals: Vec<(EventId, &'a Call)>,
}

/// A place that a statement began to fill or to empty.
pub struct Target {
    pub path: Path,
    pub source: Option<Path>,
    pub aim: Aim,
    /// The event that holds the work on it.
    pub scope: EventId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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

impl Target {
    /// Whether the file was among those to be moved in. A target may itself lie inside its source.
    pub fn is_source(&self, file: &Path) -> bool {
        let holds_target = |source: &Path| self.path.is_within(source) && self.path.depth() > source.depth();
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

impl<'a> Act<'a> {
    pub fn of_run(run: &'a Run) -> Vec<Self> {
        (0..run.steps.len()).flat_map(|step| Self::all_of(run, step)).collect()
    }

    /// The statements of a step that began, or its one shell command.
    pub fn all_of(run: &'a Run, step: usize) -> Vec<Self> {
        let Some((played, written)) = run.steps.get(step).zip(run.scenario.steps.get(step)) else {
            return Vec::new();
        };
        let Command::Hive(statements) = &written.command else {
            return vec![Self::new(run, step, played.events.start, None, played.ok)];
        };
        let scopes = run.trace.children(played.events.start);
        let begun: Vec<EventId> =
            scopes.filter(|(_, event)| matches!(event, Event::Statement(_))).map(|(id, _)| id).collect();
        let died_tidying = !played.ok
            && run.landmarks(played.events.clone()).any(|(id, event)| {
                matches!(event, Event::Fs(FsEvent::Killed { .. }))
                    && matches!(phase_of(run, id), Some(Phase::CleanUp | Phase::Disconnect))
                    && !run.landmarks(played.events.start..id).any(|(_, event)| event.is_failure())
            });
        let ok = |id: EventId| played.ok || died_tidying || Some(&id) != begun.last();
        begun.iter().zip(statements).map(|(id, it)| Self::new(run, step, *id, Some(it), ok(*id))).collect()
    }

    fn new(run: &'a Run, step: usize, scope: EventId, statement: Option<&'a Statement>, ok: bool) -> Self {
        let events = scope..run.trace.inside(scope).end;
        let (before, after) = (run.storage.before(events.start), run.storage.before(events.end));
        let (mut calls, mut works, mut copies, mut removals) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (id, event) in run.trace.range(events.clone()) {
            match event {
                Event::Fs(FsEvent::Call(call)) => {
                    let picked = (id, &**call);
                    calls.push(picked);
                    if copy_made(call).is_some() {
                        copies.push(picked);
                    }
                    if let (
                        Operation::Delete { .. } | Operation::Create { overwrite: true, .. },
                        Outcome::Changed,
                    ) = (&call.operation, &call.outcome)
                    {
                        removals.push(picked);
                    }
                }
                Event::Work(work) if !is_routine(work.kind) => works.push((id, work)),
                _ => {}
            }
        }
        let targets = Vec::new();
        let mut act =
            Self { run, step, events, statement, ok, before, after, targets, calls, works, copies, removals };
        act.targets = act.works().filter_map(|(id, work)| act.target_of(id, work)).collect();
        act
    }

    fn target_of(&self, scope: EventId, work: &Work) -> Option<Target> {
        let questions = || self.run.trace.children(scope).filter_map(|(_, event)| decision(event));
        let aim = match work.kind {
            WorkKind::Load => {
                let replaces =
                    |it: &Decision| matches!(it.question, Question::Replaces { overwrite: true, .. });
                // A transactional table is not asked: it keeps its old files by design.
                let is_asked = questions().any(|it| matches!(it.question, Question::Replaces { .. }));
                let was_told_to =
                    matches!(&self.statement?.kind, StatementKind::LoadData(load) if load.overwrite);
                if questions().any(replaces) || is_asked && was_told_to {
                    Aim::Overwrite
                } else {
                    Aim::Append
                }
            }
            WorkKind::CopyToLocal => Aim::Export,
            WorkKind::MoveTask if phase_of(self.run, scope) == Some(Phase::Move) => {
                if questions().any(|it| matches!(it.question, Question::TargetIsLocal { local: true, .. })) {
                    return None;
                }
                match self.statement?.kind {
                    StatementKind::CreateTable(_) => Aim::NewTable,
                    _ => Aim::Export,
                }
            }
            WorkKind::Truncate => Aim::Truncate,
            WorkKind::DropData => Aim::Drop,
            _ => return None,
        };
        let path = match work.target.is_absolute() {
            true => &work.target,
            false => {
                let completed = &self.run.steps.get(self.step)?.hive.as_ref()?.targets;
                completed.iter().find(|target| target.path().ends_with(work.target.path()))?
            }
        };
        Some(Target { path: path.clone(), source: work.source.clone(), aim, scope })
    }

    /// Whether the user typed the file system command itself, in a shell or after Hive's `dfs`.
    pub fn is_by_hand(&self) -> bool {
        self.statement.is_none_or(|statement| matches!(statement.kind, StatementKind::Dfs { .. }))
    }

    pub fn landmarks(&self) -> impl DoubleEndedIterator<Item = (EventId, &'a Event)> + use<'a> {
        self.run.landmarks(self.events.clone())
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (EventId, &'a Call)> {
        self.calls.iter().copied()
    }

    pub fn calls_in(&self, range: &Range<EventId>) -> impl Iterator<Item = (EventId, &'a Call)> {
        among(&self.calls, range)
    }

    /// Not those about single files.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = (EventId, &'a Decision)> + use<'a> {
        self.landmarks().filter_map(|(id, event)| Some((id, decision(event)?)))
    }

    pub fn works(&self) -> impl Iterator<Item = (EventId, &'a Work)> {
        self.works.iter().copied()
    }

    /// Those that were launched.
    pub fn distcp_jobs(&self) -> impl Iterator<Item = EventId> {
        let tried = self.works().filter(|(_, work)| work.kind == WorkKind::Distcp).map(|(id, _)| id);
        tried.filter(|id| self.run.trace.get(id.next()).and_then(fact) != Some(&Fact::DistcpMissing))
    }

    /// Where the file that a call made is once the act is over, if it is anywhere.
    pub fn resting_place(&self, call: &Call) -> Option<Path> {
        Some(self.after.node(call.inode?)?.path())
    }

    /// The bytes that it added to its targets and that readers can see.
    pub fn delivered(&self) -> u64 {
        let mut bytes = 0u64;
        for target in self.targets.iter().filter(|target| target.aim.writes()) {
            let old = self.before.get(&target.path).into_iter().flat_map(Node::visible_files);
            let mut old: Vec<_> = old.map(Node::id).collect();
            old.sort();
            let files = self.after.get(&target.path).into_iter().flat_map(Node::visible_files);
            bytes = files.filter(|file| old.binary_search(&file.id()).is_err()).fold(bytes, add_size);
        }
        bytes
    }
}

/// Those of some calls, which are in order, that lie in the range.
pub fn among<'a>(
    calls: &[(EventId, &'a Call)],
    range: &Range<EventId>,
) -> impl Iterator<Item = (EventId, &'a Call)> {
    let count_before = |limit: EventId| calls.partition_point(|(id, _)| *id < limit);
    calls.get(count_before(range.start)..count_before(range.end)).unwrap_or_default().iter().copied()
}

/// Done for each file, and no finding looks for it.
fn is_routine(kind: WorkKind) -> bool {
    use WorkKind::*;
    matches!(kind, MoveFile | MvFile | RenameFile | Rename | DeleteTarget | Copy | ClientCopy)
}

pub fn call(event: &Event) -> Option<&Call> {
    match event {
        Event::Fs(FsEvent::Call(call)) => Some(call),
        _ => None,
    }
}

pub fn decision(event: &Event) -> Option<&Decision> {
    match event {
        Event::Decision(decision) => Some(decision),
        _ => None,
    }
}

pub fn fact(event: &Event) -> Option<&Fact> {
    match event {
        Event::Fact(fact) => Some(fact),
        _ => None,
    }
}

/// The source and the size, if the call wrote a copy of a file.
pub fn copy_made(call: &Call) -> Option<(&Path, u64)> {
    match (&call.operation, &call.outcome) {
        (Operation::Create { copy_of: Some(source), size, .. }, Outcome::Changed) => Some((source, *size)),
        _ => None,
    }
}

pub fn phase_of(run: &Run, id: EventId) -> Option<Phase> {
    run.trace.ancestors(id).find_map(|(_, event)| match event {
        Event::Phase(phase) => Some(*phase),
        _ => None,
    })
}

pub fn is_inside_work(run: &Run, id: EventId, kinds: &[WorkKind]) -> bool {
    run.trace.ancestors(id).any(|(_, event)| matches!(event, Event::Work(work) if kinds.contains(&work.kind)))
}

pub fn add_size(bytes: u64, node: Node<'_>) -> u64 {
    bytes.saturating_add(node.file().map_or(0, |file| file.size))
}
