//! How many calls the NameNode got, and when. Most are reads, which are no events.

use movelab_trace::{EventId, within};

use super::Storage;

/// Room is made for so many events at once.
const AHEAD: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct CallCounts {
    total: u64,
    latest: EventId,
    /// A byte each, since a large run has millions of events.
    by_event: Vec<u8>,
    /// What is more than a full byte there.
    surplus: Vec<(EventId, u64)>,
}

impl CallCounts {
    #[inline]
    fn at(&self, event: EventId) -> u64 {
        let fitted = self.by_event.get(event.index()).copied().unwrap_or(0);
        if fitted < u8::MAX {
            return fitted.into();
        }
        let surplus = within(&self.surplus, &(event..event.next()), |(event, _)| *event);
        surplus.first().map_or(0, |(_, calls)| *calls).saturating_add(fitted.into())
    }

    fn before(&self, end: EventId) -> u64 {
        let fitted: u64 = self.by_event.iter().take(end.index()).map(|calls| u64::from(*calls)).sum();
        let surplus = within(&self.surplus, &(EventId(0)..end), |(event, _)| *event);
        surplus.iter().fold(fitted, |sum, (_, calls)| sum.saturating_add(*calls))
    }

    fn add(&mut self, event: EventId, calls: u64) {
        self.total = self.total.saturating_add(calls);
        self.latest = self.latest.max(event);
        if self.by_event.len() <= self.latest.index() {
            self.by_event.resize(self.latest.index() + AHEAD, 0);
        }
        let Some(count) = self.by_event.get_mut(self.latest.index()) else { return };
        let sum = calls.saturating_add((*count).into());
        *count = u8::try_from(sum).unwrap_or(u8::MAX);
        if let surplus @ 1.. = sum - u64::from(*count) {
            self.add_surplus(surplus);
        }
    }

    #[cold]
    fn add_surplus(&mut self, calls: u64) {
        let earlier = self.surplus.pop_if(|(event, _)| *event == self.latest).map_or(0, |(_, calls)| calls);
        self.surplus.push((self.latest, earlier.saturating_add(calls)));
    }
}

impl Storage {
    /// All calls to the NameNode so far, reads included.
    pub fn namenode_calls(&self) -> u64 {
        self.call_counts.total
    }

    /// Those of this event, and the reads just before it.
    #[inline]
    pub fn namenode_calls_at(&self, event: EventId) -> u64 {
        self.call_counts.at(event)
    }

    pub fn namenode_calls_before(&self, end: EventId) -> u64 {
        self.call_counts.before(end)
    }

    /// `event` is the one that they belong to, or else the next to be recorded.
    pub(crate) fn count_calls(&mut self, event: EventId, calls: u64) {
        self.call_counts.add(event, calls);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_keeps_more_calls_than_a_byte_holds() {
        let mut counts = CallCounts::default();
        (0..1000).for_each(|_| counts.add(EventId(1), 1));
        counts.add(EventId(3), 70_000);
        counts.add(EventId(3), 2);
        assert_eq!([0, 1, 2, 3, 4].map(|event| counts.at(EventId(event))), [0, 1000, 0, 70_002, 0]);
        assert_eq!([1, 2, 3, 9].map(|end| counts.before(EventId(end))), [0, 1000, 1000, 71_002]);
        assert_eq!(counts.total, 71_002);
    }
}
