//! What spares one directory a search or a sort of all the names that it ever held.
//!
//! A place is an entry's index in the order of first coming, and a rank its index in name order.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use crate::storage::{Entry, Moment};

/// So many names can be passed over at once by a listing of the past.
const BLOCK: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct EntryCache {
    last_found: Cell<usize>,
    /// The places of all names, by rank.
    name_order: OnceCell<Vec<usize>>,
    /// The places of the names that are there now, in name order.
    present: OnceCell<Vec<usize>>,
    /// Those of the last listing of the present, and all that have come since.
    maybe_present: Option<Vec<usize>>,
    /// For each block of ranks, a time outside which none of its names is there.
    lifetimes: OnceCell<Vec<Range<Moment>>>,
}

impl EntryCache {
    /// The entry at this place has come or gone.
    pub(crate) fn note_change(&mut self, place: usize) {
        self.last_found.set(place);
        self.name_order.take();
        self.lifetimes.take();
        if let Some(listed) = self.present.take() {
            self.maybe_present = Some(listed);
        }
        if let Some(places) = &mut self.maybe_present {
            places.push(place);
        }
    }

    /// Files are mostly visited in the order in which they came, which needs no `search`.
    pub(crate) fn place(
        &self,
        all: &[Entry],
        name: &str,
        search: impl FnOnce() -> Option<usize>,
    ) -> Option<usize> {
        let last = self.last_found.get();
        // Neighbours mostly differ in a number, which ends the name or is followed by `_0`.
        let is_named =
            |own: &[u8]| own.last_chunk::<4>() == name.as_bytes().last_chunk() && own == name.as_bytes();
        let is_there = |place: &usize| {
            all.get(*place)
                .is_some_and(|entry| std::ptr::eq(&*entry.name, name) || is_named(entry.name.as_bytes()))
        };
        let place = [last, last + 1].into_iter().find(is_there).or_else(search)?;
        self.last_found.set(place);
        Some(place)
    }

    pub(crate) fn name_order(&self, all: &[Entry]) -> &[usize] {
        self.name_order.get_or_init(|| in_name_order(all, (0..all.len()).collect()))
    }

    /// Every statement leaves a table's directory the name of a staging directory that is gone.
    pub(crate) fn present(&self, all: &[Entry]) -> &[usize] {
        self.present.get_or_init(|| {
            let is_present =
                |place: &usize| all.get(*place).and_then(|entry| entry.at(Moment::END)).is_some();
            let places = match &self.maybe_present {
                Some(places) => places.iter().copied().filter(is_present).collect(),
                None => (0..all.len()).filter(is_present).collect(),
            };
            in_name_order(all, places)
        })
    }

    /// How many ranks from this one on are sure to be absent at that moment.
    pub(crate) fn absent_from<'a>(
        &self,
        rank: usize,
        moment: Moment,
        by_rank: impl Iterator<Item = &'a Entry>,
    ) -> usize {
        // The present keeps changing, so nothing could be kept for it.
        if moment == Moment::END || !rank.is_multiple_of(BLOCK) {
            return 0;
        }
        let lifetimes = self.lifetimes.get_or_init(|| {
            let each: Vec<_> = by_rank.map(Entry::lifetime).collect();
            let join =
                |all: Range<Moment>, own: &Range<Moment>| all.start.min(own.start)..all.end.max(own.end);
            each.chunks(BLOCK).map(|block| block.iter().fold(Moment::END..Moment::START, join)).collect()
        });
        let blocks = lifetimes.iter().skip(rank / BLOCK);
        blocks.take_while(|lifetime| !lifetime.contains(&moment)).count() * BLOCK
    }
}

fn in_name_order(all: &[Entry], mut places: Vec<usize>) -> Vec<usize> {
    places.sort_by_key(|place| all.get(*place).map(|entry| &entry.name));
    places.dedup();
    places
}
