//! Finds the key decisions of a trace, and folds those that repeat.

use std::ops::Range;

use movelab_engine::{ItemKind, Phase};
use movelab_hdfs::{FsEvent, Outcome, TrashAnswer};
use movelab_hive::{Fact, Question, Work, WorkKind};
use movelab_scenario::Event;
use movelab_trace::{EventId, Trace};

use super::importance;
use super::importance::Attention;
use crate::chart;
use crate::subject::about;

#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub at: EventId,
    /// The stop shows the effects of the events before this one.
    pub until: EventId,
    /// How many events it stands for, itself included.
    pub count: u64,
    /// What the innermost loop that was folded runs over.
    pub unit: Option<ItemKind>,
    is_action: bool,
    /// Stops with the same way are alike: the event's name, and how it came out.
    way: (&'static str, u8),
}

/// An event whose end has not been reached.
struct Scope<'a> {
    event: &'a Event,
    end: EventId,
    attention: Attention,
    phase: Option<Phase>,
    first_stop: usize,
    first_way: usize,
}

pub(super) fn every_stop(trace: &Trace<Event>) -> Vec<EventId> {
    let only_gives_shape = |event: &Event| {
        matches!(
            event,
            Event::Step(_) | Event::Phase(_) | Event::Item { .. } | Event::Fs(FsEvent::Console(_))
        )
    };
    trace.iter().filter(|(_, event)| !only_gives_shape(event)).map(|(id, _)| id).collect()
}

pub(super) fn key_stops(trace: &Trace<Event>) -> Vec<Stop> {
    let (mut stops, mut scopes) = (Vec::new(), Vec::<Scope>::new());
    // The stops of each child that went a new way, for all the scopes.
    let mut ways: Vec<Range<usize>> = Vec::new();
    let mut events = trace.iter();
    while let Some((id, event, end)) = events.next_with_end() {
        while let Some(ended) = scopes.pop_if(|scope| scope.end <= id) {
            ways.truncate(ended.first_way);
            if let Some(parent) = scopes.last().filter(|_| ended.first_stop < stops.len()) {
                fold(&ended, parent, &mut ways, &mut stops);
            }
        }
        let (around, phase, is_in_copy) =
            scopes.last().map_or((Attention::Decisions, None, false), |scope| {
                (scope.attention, scope.phase, is_work(scope.event, WorkKind::Copy))
            });
        let first_stop = stops.len();
        // Each copy inherits, and then the move does it all again. Only the move's turn decides the result.
        if importance::is_key(trace, id, event, around) && !(is_in_copy && asks_to_inherit(event)) {
            stops.push(stop(trace, id, event, end));
        } else if end == id.next() {
            continue;
        }
        let phase = if let Event::Phase(phase) = event { Some(*phase) } else { phase };
        let attention = match is_in_copy && is_work(event, WorkKind::Inherit) {
            true => Attention::None,
            false => importance::inside(event, around, phase),
        };
        scopes.push(Scope { event, end, attention, phase, first_stop, first_way: ways.len() });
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

fn stop(trace: &Trace<Event>, at: EventId, event: &Event, end: EventId) -> Stop {
    let end_of = |id: EventId| trace.inside(id).end;
    let until = match event {
        // These only announce what follows.
        Event::Statement(_) | Event::Fs(FsEvent::Shell(_)) => at.next(),
        Event::Decision(_)
            if asks_to_inherit(event)
                && trace.get(end).is_some_and(|next| is_work(next, WorkKind::Inherit)) =>
        {
            end_of(end)
        }
        // A copy is shown with the inheritance that `FileUtils.copy` does after it.
        Event::Work(Work { kind: WorkKind::Distcp | WorkKind::ClientCopy, .. }) => trace
            .ancestors(at)
            .next()
            .filter(|(_, parent)| is_work(parent, WorkKind::Copy))
            .map_or(end, |(copy, _)| end_of(copy)),
        // The delete that stands in for the trash comes after the question, not inside it.
        Event::Fs(FsEvent::Trash(trash))
            if trash.answer != TrashAnswer::Move
                && matches!(trace.get(at.next()), Some(Event::Fs(FsEvent::Call(_)))) =>
        {
            end_of(at.next())
        }
        _ => end,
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
    let is_action = until > at.next() || matches!(event, Event::Fs(_));
    Stop { at, until, count: 1, unit: None, is_action, way: (about(event).name, outcome) }
}

/// If an earlier sibling of `ended` went the same way, counts `ended` there and drops its stops.
fn fold(ended: &Scope, parent: &Scope, ways: &mut Vec<Range<usize>>, stops: &mut Vec<Stop>) {
    let unit = match ended.event {
        Event::Item { kind, .. } => Some(*kind),
        Event::Fs(_) | Event::Decision(_) => None,
        Event::Work(work) if !matches!(work.kind, WorkKind::MoveTask | WorkKind::Load) => None,
        Event::Fact(fact) if matches!(**fact, Fact::Catalog(_) | Fact::Swallowed { .. }) => None,
        _ => return,
    };
    let (before, own) = stops.split_at_mut(ended.first_stop);
    for way in ways.get(parent.first_way..).unwrap_or_default() {
        let Some(earlier) = before.get_mut(way.clone()).filter(|earlier| are_alike(earlier, own)) else {
            continue;
        };
        for (earlier, repeat) in earlier.iter_mut().zip(own) {
            earlier.count += repeat.count;
            earlier.unit = earlier.unit.or(repeat.unit).or(unit);
            // An action shows what it did each time; a plain question goes on showing what it saw.
            if repeat.is_action {
                (earlier.until, earlier.is_action) = (repeat.until, true);
            }
        }
        return stops.truncate(ended.first_stop);
    }
    ways.push(ended.first_stop..stops.len());
}

fn are_alike(left: &[Stop], right: &[Stop]) -> bool {
    let is_alike = |(left, right): (&Stop, &Stop)| {
        let ((name, outcome), (other_name, other_outcome)) = (left.way, right.way);
        outcome == other_outcome && (std::ptr::eq(name, other_name) || name == other_name)
    };
    left.len() == right.len() && left.iter().zip(right).all(is_alike)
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
            stops.insert(place, stop(trace, id, event, id.next()));
        }
    }
}
