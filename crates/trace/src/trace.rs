//! The event tree and how it is recorded.

use std::ops::Range;
use std::slice;

/// An event's place in the order in which events began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub u32);

impl EventId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// Those of some items, which are in the order of their events, that lie in the range.
pub fn within<'a, T>(items: &'a [T], range: &Range<EventId>, event: impl Fn(&T) -> EventId) -> &'a [T] {
    let count_before = |limit: EventId| items.partition_point(|item| event(item) < limit);
    items.get(count_before(range.start)..count_before(range.end)).unwrap_or_default()
}

/// Where a layer of the model writes its own kind of event, without knowing the other layers' kinds.
pub trait Recorder<E> {
    /// Records an event that has no events inside it.
    fn record(&mut self, event: E) -> EventId;
    /// Records an event that holds all those recorded until the matching [`Recorder::close`].
    fn open(&mut self, event: E) -> EventId;
    fn close(&mut self);
    /// The id that the next event will get.
    fn next_id(&self) -> EventId;
}

#[derive(Clone, Debug, PartialEq)]
struct Node<E> {
    event: E,
    /// Its own id, if nothing holds it.
    parent: EventId,
    /// One past the last event inside this one.
    end: EventId,
}

/// Millions of events in one list would take twice their room, and be copied as it grows.
const CHUNK: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub struct Trace<E> {
    chunks: Vec<Vec<Node<E>>>,
    end: EventId,
    innermost_open: Option<EventId>,
}

impl<E> Default for Trace<E> {
    fn default() -> Self {
        Self { chunks: Vec::new(), end: EventId(0), innermost_open: None }
    }
}

impl<E> Trace<E> {
    pub fn len(&self) -> usize {
        self.end.index()
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// One past the last event.
    pub fn end(&self) -> EventId {
        self.end
    }

    fn node(&self, id: EventId) -> Option<&Node<E>> {
        self.chunks.get(id.index() / CHUNK)?.get(id.index() % CHUNK)
    }

    pub fn get(&self, id: EventId) -> Option<&E> {
        self.node(id).map(|node| &node.event)
    }

    pub fn parent(&self, id: EventId) -> Option<EventId> {
        Some(self.node(id)?.parent).filter(|parent| *parent != id)
    }

    /// The events that hold this one, innermost first.
    pub fn ancestors(&self, id: EventId) -> impl Iterator<Item = (EventId, &E)> {
        std::iter::successors(self.parent(id), |id| self.parent(*id))
            .filter_map(|id| Some((id, self.get(id)?)))
    }

    /// The events inside this one, at any depth.
    pub fn inside(&self, id: EventId) -> Range<EventId> {
        id.next()..self.node(id).map_or(id.next(), |node| node.end)
    }

    pub fn children(&self, id: EventId) -> impl Iterator<Item = (EventId, &E)> {
        self.outermost(self.inside(id))
    }

    /// The events of a range that are not inside another event of the range.
    pub fn outermost(&self, range: Range<EventId>) -> impl Iterator<Item = (EventId, &E)> {
        std::iter::successors(Some(range.start), |id| Some(self.inside(*id).end))
            .take_while(move |id| *id < range.end)
            .map_while(|id| Some((id, self.get(id)?)))
    }

    pub fn range(&self, range: Range<EventId>) -> Events<'_, E> {
        Events { trace: self, ids: range.start..range.end.min(self.end), ahead: [].iter() }
    }

    /// What is recorded until [`Trace::resume`] has no parent, though it lies between the ends of the open events.
    pub fn suspend(&mut self) -> Suspended {
        Suspended(self.innermost_open.take())
    }

    pub fn resume(&mut self, open: Suspended) {
        self.innermost_open = open.0;
    }

    pub fn iter(&self) -> Events<'_, E> {
        self.range(EventId(0)..self.end())
    }
}

/// The events that were open when a trace was suspended.
pub struct Suspended(Option<EventId>);

/// The events of a range, in order.
pub struct Events<'a, E> {
    trace: &'a Trace<E>,
    ids: Range<EventId>,
    /// The rest of the chunk that the next event is in, once it has been looked up.
    ahead: slice::Iter<'a, Node<E>>,
}

impl<'a, E> Events<'a, E> {
    /// The next event, and one past the last event inside it.
    #[inline(always)]
    pub fn next_with_end(&mut self) -> Option<(EventId, &'a E, EventId)> {
        let id = self.ids.start;
        let node = self.advance()?;
        Some((id, &node.event, node.end))
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<&'a Node<E>> {
        let id = self.ids.start;
        if id.0 >= self.ids.end.0 {
            return None;
        }
        if self.ahead.as_slice().is_empty() {
            self.ahead = self.trace.chunks.get(id.index() / CHUNK)?.get(id.index() % CHUNK..)?.iter();
        }
        self.ids.start.0 += 1;
        self.ahead.next()
    }
}

impl<'a, E> Iterator for Events<'a, E> {
    type Item = (EventId, &'a E);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.ids.start, &self.advance()?.event))
    }
}

impl<E> DoubleEndedIterator for Events<'_, E> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let last = EventId(self.ids.end.0.checked_sub(1)?);
        self.ids.end = Some(last).filter(|last| *last >= self.ids.start)?;
        Some((last, self.trace.get(last)?))
    }
}

impl<E, Part: Into<E>> Recorder<Part> for Trace<E> {
    fn record(&mut self, event: Part) -> EventId {
        let id = self.end();
        self.end = id.next();
        if id.index().is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(if self.chunks.is_empty() { 0 } else { CHUNK }));
        }
        if let Some(chunk) = self.chunks.last_mut() {
            chunk.push(Node {
                event: event.into(),
                parent: self.innermost_open.unwrap_or(id),
                end: self.end,
            });
        }
        id
    }

    fn open(&mut self, event: Part) -> EventId {
        let id = self.record(event);
        self.innermost_open = Some(id);
        id
    }

    fn close(&mut self) {
        let Some(id) = self.innermost_open else { return };
        let chunk = self.chunks.get_mut(id.index() / CHUNK);
        if let Some(node) = chunk.and_then(|chunk| chunk.get_mut(id.index() % CHUNK)) {
            node.end = self.end;
        }
        self.innermost_open = self.parent(id);
    }

    fn next_id(&self) -> EventId {
        self.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// a(b(c) d) e
    fn sample() -> Trace<char> {
        let mut trace = Trace::default();
        let recorder: &mut dyn Recorder<char> = &mut trace;
        recorder.open('a');
        recorder.open('b');
        recorder.record('c');
        recorder.close();
        recorder.record('d');
        recorder.close();
        recorder.record('e');
        trace
    }

    fn letters<'a>(events: impl Iterator<Item = (EventId, &'a char)>) -> String {
        events.map(|(_, letter)| letter).collect()
    }

    #[test]
    fn events_nest_like_the_calls() {
        let trace = sample();
        assert_eq!(letters(trace.outermost(EventId(0)..trace.end())), "ae");
        assert_eq!(letters(trace.children(EventId(0))), "bd");
        assert_eq!(letters(trace.range(trace.inside(EventId(0)))), "bcd");
        assert_eq!(letters(trace.ancestors(EventId(2))), "ba");
    }

    #[test]
    fn an_event_holds_more_than_one_chunk() {
        let mut trace = Trace::<usize>::default();
        let top = trace.open(0_usize);
        let last = (1..=2 * CHUNK).map(|number| trace.record(number)).max().unwrap();
        Recorder::<usize>::close(&mut trace);
        assert_eq!((trace.parent(top), trace.parent(last)), (None, Some(top)));
        assert!(trace.children(top).map(|(_, number)| *number).eq(1..=2 * CHUNK));
        let inside = || trace.range(trace.inside(top)).map(|(id, number)| (id.index(), *number));
        assert!(inside().eq((1..=2 * CHUNK).zip(1..)));
        assert!(inside().rev().map(|(_, number)| number).eq((1..=2 * CHUNK).rev()));
    }

    #[test]
    fn an_id_past_the_end_has_nothing() {
        let trace = sample();
        assert_eq!(trace.get(EventId(9)), None);
        assert_eq!(letters(trace.children(EventId(9))), "");
    }
}
