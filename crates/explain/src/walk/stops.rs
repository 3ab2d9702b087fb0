//! Finds the key decisions of a trace, and folds those that repeat.

use std::ops::Range;

use movelab_hdfs::{FsEvent, Outcome, TrashAnswer};
use movelab_hive::{Event, Fact, ItemKind, Phase, Question, WorkKind};
use movelab_trace::{EventId, Trace};

use super::importance::{self, Attention};
use super::subject::about;
use crate::chart;

#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub at: EventId,
    /// The stop shows the effects of the events before this one.
    pub until: EventId,
    /// How many events it stands for, itself included.
    pub count: u64,
    /// What the innermost loop that was folded runs over.
    pub unit: Option<ItemKind>,
    /// Stops with the same way are alike: the event's name, and how it came out.
    way: (&'static str, u8),
}

/// An event whose end has not been reached.
struct Scope {
    id: EventId,
    end: EventId,
    attention: Attention,
    phase: Option<Phase>,
    first_stop: usize,
    /// The stops of each child that went a new way.
    ways: Vec<Range<usize>>,
}

pub(super) fn key_stops(trace: &Trace<Event>) -> Vec<Stop> {
    let mut stops: Vec<Stop> = Vec::new();
    let mut scopes: Vec<Scope> = Vec::new();
    for (id, event) in trace.iter() {
        while let Some(ended) = scopes.pop_if(|scope| scope.end <= id) {
            fold(trace, &ended, scopes.last_mut(), &mut stops);
        }
        let (around, phase) =
            scopes.last().map_or((Attention::Decisions, None), |scope| (scope.attention, scope.phase));
        let first_stop = stops.len();
        if importance::is_key(trace, id, event, around) && !repeats_within_copy(trace, id, event) {
            stops.push(stop(trace, id, event));
        }
        let end = trace.inside(id).end;
        if end == id.next() && first_stop == stops.len() {
            continue;
        }
        let phase = if let Event::Phase(phase) = event { Some(*phase) } else { phase };
        let attention = match trace.parent(id).and_then(|parent| trace.get(parent)) {
            Some(parent) if is_work(parent, WorkKind::Copy) && is_work(event, WorkKind::Inherit) => {
                Attention::None
            }
            _ => importance::inside(event, around, phase),
        };
        scopes.push(Scope { id, end, attention, phase, first_stop, ways: Vec::new() });
    }
    add_fatal_refusals(trace, &mut stops);
    let mut next = trace.end();
    for stop in stops.iter_mut().rev() {
        stop.until = stop.until.min(next);
        next = stop.at;
    }
    stops
}

pub(super) fn is_work(event: &Event, kind: WorkKind) -> bool {
    matches!(event, Event::Work(work) if work.kind == kind)
}

fn asks_to_inherit(event: &Event) -> bool {
    matches!(event, Event::Decision(decision) if matches!(decision.question, Question::InheritsPermissions { .. }))
}

/// Each copy inherits, and then the move does it all again. Only the move's turn decides the result.
fn repeats_within_copy(trace: &Trace<Event>, id: EventId, event: &Event) -> bool {
    asks_to_inherit(event)
        && trace.ancestors(id).next().is_some_and(|(_, parent)| is_work(parent, WorkKind::Copy))
}

fn stop(trace: &Trace<Event>, at: EventId, event: &Event) -> Stop {
    let shown = match event {
        // These only announce what follows.
        Event::Statement(_) | Event::Fs(FsEvent::Shell(_)) => None,
        _ if asks_to_inherit(event)
            && trace.get(at.next()).is_some_and(|next| is_work(next, WorkKind::Inherit)) =>
        {
            Some(at.next())
        }
        // A copy is shown with the inheritance that `FileUtils.copy` does after it.
        _ if is_work(event, WorkKind::Distcp) || is_work(event, WorkKind::ClientCopy) => trace
            .ancestors(at)
            .next()
            .filter(|(_, parent)| is_work(parent, WorkKind::Copy))
            .map_or(Some(at), |(copy, _)| Some(copy)),
        // The delete that stands in for the trash comes after the question, not inside it.
        Event::Fs(FsEvent::Trash(trash))
            if trash.answer != TrashAnswer::Move
                && matches!(trace.get(at.next()), Some(Event::Fs(FsEvent::Call(_)))) =>
        {
            Some(at.next())
        }
        _ => Some(at),
    };
    let outcome = match event {
        Event::Decision(decision) => u8::from(decision.answer),
        Event::Fs(FsEvent::Call(call)) => {
            chart::refusal(call).map_or(u8::from(call.outcome == Outcome::Changed), |node| node as u8)
        }
        Event::Fs(FsEvent::Trash(trash)) => trash.answer as u8,
        // The job's own rename is not one more task's.
        Event::Fs(FsEvent::Copy(_)) => {
            u8::from(trace.ancestors(at).any(|(_, around)| is_work(around, WorkKind::CommitJob)))
        }
        Event::Fact(fact) => match **fact {
            Fact::Swallowed { what, .. } => what as u8,
            _ => 0,
        },
        _ => 0,
    };
    let until = shown.map_or(at.next(), |shown| trace.inside(shown).end);
    Stop { at, until, count: 1, unit: None, way: (about(event).name, outcome) }
}

/// If an earlier sibling of `ended` went the same way, counts `ended` there and drops its stops.
fn fold(trace: &Trace<Event>, ended: &Scope, parent: Option<&mut Scope>, stops: &mut Vec<Stop>) {
    let unit = match trace.get(ended.id) {
        Some(Event::Item { kind, .. }) => Some(*kind),
        Some(Event::Fs(_) | Event::Decision(_)) => None,
        Some(Event::Work(work)) if !matches!(work.kind, WorkKind::MoveTask | WorkKind::Load) => None,
        Some(Event::Fact(fact)) if matches!(**fact, Fact::Catalog(_) | Fact::Swallowed { .. }) => None,
        _ => return,
    };
    let Some(parent) = parent.filter(|_| ended.first_stop < stops.len()) else { return };
    let (before, own) = stops.split_at_mut(ended.first_stop);
    let is_alike = |range: &&Range<usize>| {
        let earlier = before.get((*range).clone()).unwrap_or_default();
        earlier.iter().map(|stop| stop.way).eq(own.iter().map(|stop| stop.way))
    };
    let Some(alike) = parent.ways.iter().find(is_alike).cloned() else {
        parent.ways.push(ended.first_stop..stops.len());
        return;
    };
    for (earlier, repeat) in before.get_mut(alike).unwrap_or_default().iter_mut().zip(own) {
        earlier.count += repeat.count;
        earlier.unit = earlier.unit.or(repeat.unit).or(unit);
        // An action shows what it did each time; a plain question goes on showing what it saw.
        if repeat.until > repeat.at.next() || matches!(trace.get(repeat.at), Some(Event::Fs(_))) {
            earlier.until = repeat.until;
        }
    }
    stops.truncate(ended.first_stop);
}

/// The call that a failure came from is a stop, wherever it is.
fn add_fatal_refusals(trace: &Trace<Event>, stops: &mut Vec<Stop>) {
    let fatal_call = |failure: &Stop| {
        let Event::Fact(fact) = trace.get(failure.at)? else { return None };
        let Fact::Failed { cause: Some(cause), .. } = &**fact else { return None };
        let (step, _) = trace.ancestors(failure.at).last()?;
        trace.range(step..failure.at).rev().find(|(_, event)| {
            matches!(event, Event::Fs(FsEvent::Call(call)) if call.error().is_some_and(|error| error.message() == cause.message()))
        })
    };
    for (id, event) in stops.iter().filter_map(fatal_call).collect::<Vec<_>>() {
        if let Err(place) = stops.binary_search_by_key(&id, |stop| stop.at) {
            stops.insert(place, stop(trace, id, event));
        }
    }
}
