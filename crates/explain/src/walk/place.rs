//! Keeps the user's place when the scenario changes, or a link is opened.

use movelab_trace::{EventId, Position, Subject};

use super::subject::about;
use super::{Detail, Walk};

impl Walk {
    /// The stable name of an event.
    pub fn position(&self, at: EventId) -> Option<Position> {
        self.position_among(at, Detail::EveryCall)
    }

    /// The event that a position names, or else the nearest: a key decision before any other event.
    pub fn find(&self, position: &Position) -> EventId {
        let is_exact = |id: &EventId| self.subject(*id).as_ref() == Some(&position.subject);
        let nearest = self.find_among(position, Detail::EveryCall);
        (nearest.filter(is_exact))
            .or_else(|| self.find_among(position, Detail::KeyDecisions))
            .or(nearest)
            .unwrap_or_else(|| self.start_of(position.subject.step))
    }

    /// The event of this run that matches `at` in the run before an edit. If this run no longer asks
    /// that question, it is the last key decision before it that both runs share: there they part.
    pub fn follow(&self, old: &Self, at: EventId) -> EventId {
        let step = old.step_of(at);
        let matching = |id: EventId, detail| self.find_among(&old.position_among(id, detail)?, detail);
        let earlier = old.stops_of(step, Detail::KeyDecisions).iter().rev().filter(|id| **id <= at);
        Some(at)
            .filter(|at| old.key_stop(*at).is_none())
            .and_then(|at| matching(at, Detail::EveryCall))
            .or_else(|| earlier.into_iter().find_map(|id| matching(*id, Detail::KeyDecisions)))
            .unwrap_or_else(|| self.start_of(step))
    }

    fn start_of(&self, step: usize) -> EventId {
        let step = step.min(self.run.steps.len().saturating_sub(1));
        self.stops_of(step, Detail::KeyDecisions).first().copied().unwrap_or_default()
    }

    fn position_among(&self, at: EventId, detail: Detail) -> Option<Position> {
        Position::of(at, &self.subjects_like(&self.subject(at)?, detail))
    }

    fn find_among(&self, position: &Position, detail: Detail) -> Option<EventId> {
        position.find(&self.subjects_like(&position.subject, detail))
    }

    fn subject(&self, at: EventId) -> Option<Subject> {
        let about = about(self.run.trace.get(at)?);
        let path = about.path.map_or("", |path| path.path());
        Some(Subject { step: self.step_of(at), question: about.name.to_owned(), path: path.to_owned() })
    }

    fn subjects_like(&self, like: &Subject, detail: Detail) -> Vec<(EventId, Subject)> {
        let asks_it =
            |id: &&EventId| self.run.trace.get(**id).is_some_and(|event| about(event).name == like.question);
        self.stops_of(like.step, detail)
            .iter()
            .filter(asks_it)
            .filter_map(|id| Some((*id, self.subject(*id)?)))
            .collect()
    }
}
