//! Every name that a directory ever held.
//!
//! Files mostly come in name order, and such a directory needs no index and no sort.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::history::{History, Moment};
use crate::cache::EntryCache;
use crate::{InodeId, Name};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: Name,
    inode: History<Option<InodeId>>,
}

impl Entry {
    pub(crate) fn at(&self, moment: Moment) -> Option<InodeId> {
        *self.inode.at(moment)?
    }

    /// A time outside which the name is not there.
    pub(crate) fn lifetime(&self) -> Range<Moment> {
        let (first, last) = self.inode.first_and_last_change();
        first..if self.inode.latest().is_some() { Moment::END } else { last }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    /// In the order of their first coming.
    all: Vec<Entry>,
    /// The index of each name from the first that came out of order.
    unordered: FxHashMap<Name, usize>,
    cache: EntryCache,
}

impl Entries {
    pub(super) fn get(&self, name: &str) -> Option<&Entry> {
        self.all.get(self.place(name)?)
    }

    pub(super) fn set(&mut self, name: &Name, inode: Option<InodeId>, now: Moment) {
        let place = self.place(name).unwrap_or(self.all.len());
        self.cache.note_change(place);
        if let Some(entry) = self.all.get_mut(place) {
            return entry.inode.set(now, inode);
        }
        if !self.unordered.is_empty() || self.all.last().is_some_and(|last| last.name > *name) {
            self.unordered.insert(name.clone(), place);
        }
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
        self.all.get(*self.cache.name_order(&self.all).get(rank)?)
    }

    /// The next inode of a listing in name order. `cursor` starts at 0.
    pub(super) fn next_present(&self, cursor: &mut usize, moment: Moment) -> Option<InodeId> {
        if moment == Moment::END && !self.unordered.is_empty() {
            let place = self.cache.present(&self.all).get(*cursor)?;
            *cursor += 1;
            return self.all.get(*place)?.at(moment);
        }
        loop {
            let inode = self.ranked(*cursor)?.at(moment);
            *cursor += 1;
            if inode.is_some() {
                return inode;
            }
            *cursor += self.cache.absent_from(*cursor, moment, (0..).map_while(|rank| self.ranked(rank)));
        }
    }

    fn place(&self, name: &str) -> Option<usize> {
        let search = || self.unordered.get(name).copied().or_else(|| self.search_ordered(name));
        self.cache.place(&self.all, name, search)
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
