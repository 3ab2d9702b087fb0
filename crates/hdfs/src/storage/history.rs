//! A value and its few earlier values.

use movelab_trace::EventId;

/// A moment between events: the number of events that have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(u32);

impl Moment {
    pub(crate) const START: Self = Self(0);
    pub(crate) const END: Self = Self(u32::MAX);

    pub(crate) fn before(event: EventId) -> Self {
        Self(event.0)
    }

    pub(crate) fn after(event: EventId) -> Self {
        Self(event.next().0)
    }
}

/// Most values never change, so the first is kept without an allocation.
#[derive(Clone, Debug)]
pub(super) struct History<T> {
    first: (Moment, T),
    later: Vec<(Moment, T)>,
}

impl<T> History<T> {
    pub(super) fn new(since: Moment, value: T) -> Self {
        Self { first: (since, value), later: Vec::new() }
    }

    pub(super) fn set(&mut self, since: Moment, value: T) {
        let newest = self.later.last_mut().unwrap_or(&mut self.first);
        if newest.0 == since {
            newest.1 = value;
            return;
        }
        if self.later.is_empty() {
            self.later.reserve_exact(1);
        }
        self.later.push((since, value));
    }

    /// `None` before the first value.
    pub(super) fn at(&self, moment: Moment) -> Option<&T> {
        let (since, newest) = self.later.last().unwrap_or(&self.first);
        if *since <= moment {
            return Some(newest);
        }
        let known = self.later.partition_point(|(since, _)| *since <= moment);
        let (since, value) = known.checked_sub(1).and_then(|at| self.later.get(at)).unwrap_or(&self.first);
        (*since <= moment).then_some(value)
    }

    pub(super) fn first_and_last_change(&self) -> (Moment, Moment) {
        (self.first.0, self.later.last().unwrap_or(&self.first).0)
    }

    pub(super) fn latest(&self) -> &T {
        &self.later.last().unwrap_or(&self.first).1
    }
}
