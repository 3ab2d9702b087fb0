//! Every name that a directory ever held.
//!
//! Files mostly come in name order and are then visited in that order, which needs no search at all.

use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::history::{History, Moment};
use crate::{InodeId, Name};

/// So many names can be passed over at once by a listing of the past.
const BLOCK: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    name: Name,
    inode: History<Option<InodeId>>,
}

impl Entry {
    pub(super) fn at(&self, moment: Moment) -> Option<InodeId> {
        *self.inode.at(moment)?
    }

    fn lifetime(&self) -> Range<Moment> {
        let (first, last) = self.inode.first_and_last_change();
        first..if self.inode.latest().is_some() { Moment::END } else { last }
    }

    fn is_named(&self, name: &str) -> bool {
        // Neighbours mostly differ in a number, which ends the name or is followed by `_0`.
        let (own, other) = (self.name.as_bytes(), name.as_bytes());
        std::ptr::eq(own, other) || own.last_chunk::<4>() == other.last_chunk() && own == other
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    /// In the order of their first coming.
    all: Vec<Entry>,
    /// The index of each name from the first that came out of order.
    unordered: FxHashMap<Name, usize>,
    /// Worked out for a listing, if any came out of order.
    name_order: OnceCell<Vec<usize>>,
    /// For each block of ranks, a time outside which none of its names is there.
    lifetimes: OnceCell<Vec<Range<Moment>>>,
    last_found: Cell<usize>,
}

impl Entries {
    pub(super) fn get(&self, name: &str) -> Option<&Entry> {
        self.all.get(self.place(name)?)
    }

    pub(super) fn set(&mut self, name: &Name, inode: Option<InodeId>, now: Moment) {
        self.lifetimes.take();
        if let Some(entry) = self.place(name).and_then(|place| self.all.get_mut(place)) {
            return entry.inode.set(now, inode);
        }
        if !self.unordered.is_empty() || self.all.last().is_some_and(|last| last.name > *name) {
            self.unordered.insert(name.clone(), self.all.len());
            self.name_order.take();
        }
        self.last_found.set(self.all.len());
        self.all.push(Entry { name: name.clone(), inode: History::new(now, inode) });
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// The one with so many names before its own.
    pub(super) fn ranked(&self, rank: usize) -> Option<&Entry> {
        if self.unordered.is_empty() {
            return self.all.get(rank);
        }
        let places = self.name_order.get_or_init(|| {
            let mut places: Vec<usize> = (0..self.all.len()).collect();
            places.sort_by_key(|place| self.all.get(*place).map(|entry| &entry.name));
            places
        });
        self.all.get(*places.get(rank)?)
    }

    /// The first of these ranks whose name is there at that moment. It and all before it are taken.
    pub(super) fn next_present(&self, ranks: &mut Range<usize>, moment: Moment) -> Option<InodeId> {
        loop {
            let rank = ranks.next()?;
            if let Some(inode) = self.ranked(rank)?.at(moment) {
                return Some(inode);
            }
            if rank.is_multiple_of(BLOCK) && self.is_vacant(rank / BLOCK, moment) {
                ranks.start = ranks.end.min(rank + BLOCK);
            }
        }
    }

    fn is_vacant(&self, block: usize, moment: Moment) -> bool {
        // The present keeps changing, so nothing could be kept for it.
        if moment == Moment::END || self.all.len() <= BLOCK {
            return false;
        }
        let lifetimes = self.lifetimes.get_or_init(|| {
            let mut lifetimes = vec![Moment::END..Moment::START; self.all.len().div_ceil(BLOCK)];
            for rank in 0..self.all.len() {
                if let (Some(entry), Some(block)) = (self.ranked(rank), lifetimes.get_mut(rank / BLOCK)) {
                    let own = entry.lifetime();
                    *block = block.start.min(own.start)..block.end.max(own.end);
                }
            }
            lifetimes
        });
        lifetimes.get(block).is_some_and(|lifetime| !lifetime.contains(&moment))
    }

    fn place(&self, name: &str) -> Option<usize> {
        let last = self.last_found.get();
        if self.all.get(last)?.is_named(name) {
            return Some(last);
        }
        let place = match self.all.get(last + 1) {
            Some(next) if next.is_named(name) => last + 1,
            _ => self.unordered.get(name).copied().or_else(|| self.search_ordered(name))?,
        };
        self.last_found.set(place);
        Some(place)
    }

    fn search_ordered(&self, name: &str) -> Option<usize> {
        let ordered = self.all.get(..self.all.len() - self.unordered.len())?;
        let compare = |entry: &Entry| (*entry.name).cmp(name);
        if compare(ordered.last()?) == Ordering::Less || compare(ordered.first()?) == Ordering::Greater {
            return None;
        }
        ordered.binary_search_by(compare).ok()
    }
}
