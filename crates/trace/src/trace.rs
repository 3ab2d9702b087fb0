//! The event tree and how it is recorded.

use std::ops::Range;

/// An event's place in the order in which events began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub u32);

impl EventId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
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
    parent: Option<EventId>,
    /// One past the last event inside this one.
    end: EventId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace<E> {
    nodes: Vec<Node<E>>,
    innermost_open: Option<EventId>,
}

impl<E> Default for Trace<E> {
    fn default() -> Self {
        Self { nodes: Vec::new(), innermost_open: None }
    }
}

impl<E> Trace<E> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// One past the last event.
    pub fn end(&self) -> EventId {
        EventId(u32::try_from(self.nodes.len()).unwrap_or(u32::MAX))
    }

    pub fn get(&self, id: EventId) -> Option<&E> {
        self.nodes.get(id.index()).map(|node| &node.event)
    }

    pub fn parent(&self, id: EventId) -> Option<EventId> {
        self.nodes.get(id.index())?.parent
    }

    /// The events that hold this one, innermost first.
    pub fn ancestors(&self, id: EventId) -> impl Iterator<Item = (EventId, &E)> {
        std::iter::successors(self.parent(id), |id| self.parent(*id))
            .filter_map(|id| Some((id, self.get(id)?)))
    }

    /// The events inside this one, at any depth.
    pub fn inside(&self, id: EventId) -> Range<EventId> {
        id.next()..self.nodes.get(id.index()).map_or(id.next(), |node| node.end)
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

    pub fn range(&self, range: Range<EventId>) -> impl DoubleEndedIterator<Item = (EventId, &E)> {
        (range.start.0..range.end.min(self.end()).0).map(EventId).filter_map(|id| Some((id, self.get(id)?)))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (EventId, &E)> {
        self.range(EventId(0)..self.end())
    }
}

impl<E, Part: Into<E>> Recorder<Part> for Trace<E> {
    fn record(&mut self, event: Part) -> EventId {
        let id = self.end();
        self.nodes.push(Node { event: event.into(), parent: self.innermost_open, end: id.next() });
        id
    }

    fn open(&mut self, event: Part) -> EventId {
        let id = self.record(event);
        self.innermost_open = Some(id);
        id
    }

    fn close(&mut self) {
        let end = self.end();
        if let Some(node) = self.innermost_open.and_then(|id| self.nodes.get_mut(id.index())) {
            node.end = end;
            self.innermost_open = node.parent;
        }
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
    fn an_id_past_the_end_has_nothing() {
        let trace = sample();
        assert_eq!(trace.get(EventId(9)), None);
        assert_eq!(letters(trace.children(EventId(9))), "");
    }
}
