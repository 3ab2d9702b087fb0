//! Every name that a directory ever held.
//!
//! Files mostly come in name order, or in a few such runs, and then need no index.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::history::{History, Moment};
use crate::cache::EntryCache;
use crate::path::compare_names;
use crate::{InodeId, Name};

const MAX_BREAKS: usize = 3;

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
    pub(crate) fn lifetime(&self) -> RangeInclusive<Moment> {
        let (first, last) = self.inode.first_and_last_change();
        first..=if self.inode.latest().is_some() { Moment::END } else { last }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    /// In the order of their first coming.
    all: Vec<Entry>,
    /// `None` while they are in name order.
    disorder: Option<Box<Disorder>>,
    cache: EntryCache,
}

#[derive(Clone, Debug, Default)]
struct Disorder {
    /// Where each run in name order but the first begins.
    breaks: Vec<usize>,
    /// The index of each name from the first that fitted into no run.
    unordered: FxHashMap<Name, usize>,
}

impl Entries {
    #[inline]
    pub(super) fn get(&self, name: &str) -> Option<&Entry> {
        self.all.get(self.place(name)?)
    }

    pub(super) fn set(&mut self, name: &Name, inode: Option<InodeId>, now: Moment) {
        let place = self.place(name).unwrap_or(self.all.len());
        if let Some(entry) = self.all.get_mut(place) {
            self.cache.note_change(place);
            return entry.inode.set(now, inode);
        }
        let is_in_runs = self.disorder.as_ref().is_none_or(|it| it.unordered.is_empty());
        if !is_in_runs || self.all.last().is_some_and(|last| compare_names(&last.name, name).is_gt()) {
            let starts_run = is_in_runs && self.run_around(name, 0).is_none();
            let disorder = self.disorder.get_or_insert_default();
            if starts_run && disorder.breaks.len() < MAX_BREAKS {
                disorder.breaks.push(place);
            } else {
                disorder.unordered.insert(name.clone(), place);
            }
        }
        if place == 0 {
            // Each task of a job may have a directory for its one file.
            self.all.reserve_exact(1);
        }
        self.cache.note_new(place);
        self.all.push(Entry { name: name.clone(), inode: History::new(now, inode) });
    }

    pub(super) fn shrink(&mut self) {
        self.all.shrink_to_fit();
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    fn is_in_order(&self) -> bool {
        self.disorder.is_none()
    }

    /// The one with so many names before its own.
    #[inline]
    pub(super) fn ranked(&self, rank: usize) -> Option<&Entry> {
        if self.is_in_order() {
            return self.all.get(rank);
        }
        self.all.get(*self.cache.name_order(&self.all).get(rank)?)
    }

    /// The `count` inodes that are there at this moment, in name order.
    pub(super) fn listing(&self, count: usize, moment: Moment) -> Listing<'_> {
        match self.cache.sparse_listing(&self.all, count, moment) {
            Some(inodes) => Listing::Gathered(inodes.into_iter()),
            None => Listing::Scanned { entries: self, ranks: 0..self.len(), moment },
        }
    }

    #[inline]
    fn place(&self, name: &str) -> Option<usize> {
        let unordered = || self.disorder.as_ref()?.unordered.get(name).copied();
        let search = || unordered().or_else(|| self.search_ordered(name));
        self.cache.place(&self.all, name, search)
    }

    fn search_ordered(&self, name: &str) -> Option<usize> {
        let mut from = 0;
        loop {
            let (start, run) = self.run_around(name, from)?;
            match run.binary_search_by(|entry| compare_names(&entry.name, name)) {
                Ok(index) => return Some(start + index),
                Err(_) => from = start + run.len(),
            }
        }
    }

    /// The first run from this place on that the name could be in, and where it starts.
    fn run_around(&self, name: &str, mut start: usize) -> Option<(usize, &[Entry])> {
        let (breaks, unordered) =
            self.disorder.as_ref().map_or((&[][..], 0), |it| (&it.breaks, it.unordered.len()));
        for end in breaks.iter().copied().chain([self.all.len() - unordered]) {
            let Some(run @ [first, ..]) = self.all.get(start..end) else { continue };
            if compare_names(&run.last()?.name, name).is_ge() && compare_names(&first.name, name).is_le() {
                return Some((start, run));
            }
            start = end;
        }
        None
    }
}

pub(super) enum Listing<'a> {
    Gathered(std::vec::IntoIter<InodeId>),
    /// The first few of a large directory are had without a look at the rest.
    Scanned {
        entries: &'a Entries,
        ranks: Range<usize>,
        moment: Moment,
    },
}

impl Listing<'_> {
    /// How many names must be sorted before it can begin.
    pub(super) fn names_to_sort(&self) -> usize {
        match self {
            Self::Scanned { entries, .. } if !entries.is_in_order() && !entries.cache.has_name_order() => {
                entries.len()
            }
            _ => 0,
        }
    }
}

impl Iterator for Listing<'_> {
    type Item = InodeId;

    fn next(&mut self) -> Option<InodeId> {
        match self {
            Self::Gathered(inodes) => inodes.next(),
            Self::Scanned { entries, ranks, moment } => {
                ranks.find_map(|rank| entries.ranked(rank)?.at(*moment))
            }
        }
    }
}
