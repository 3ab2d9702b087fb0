//! Every coming and going of a file during one statement, summed by where from, where to and how.

use std::ops::Range;

use movelab_engine::{Activity, JobKind, Phase};
use movelab_hdfs::{Call, FsEvent, InodeId, Node, Operation, Outcome, Path, View};
use movelab_scenario::{Event, Run};
use movelab_trace::EventId;

use super::places::{self, Places};
use super::series::Series;
use super::{Age, Carrier, Role, Way};

/// The files of a place that are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lot {
    pub place: u16,
    pub age: Age,
    pub came: Way,
}

#[derive(Debug)]
pub(super) struct Stream {
    pub from: Option<Lot>,
    pub to: Option<Lot>,
    pub way: Way,
    pub passed: Series,
    /// Of a copy: the originals that were deleted afterwards.
    originals: Series,
}

impl Stream {
    /// The files that are no longer where it starts.
    pub fn departures(&self) -> &Series {
        if matches!(self.way, Way::Copied(_)) { &self.originals } else { &self.passed }
    }
}

#[derive(Debug)]
pub(super) struct Ledger {
    pub events: Range<EventId>,
    pub places: Places,
    pub streams: Vec<Stream>,
}

#[derive(Clone, Copy, Default)]
struct Tracked {
    lot: Option<Lot>,
    /// Its latest whole copy, and the stream that this took.
    copy: Option<(InodeId, u16)>,
    is_incoming: bool,
    /// Its bytes are older than the statement, which cannot make them again.
    is_found: bool,
}

struct Keeper<'a> {
    run: &'a Run,
    ledger: Ledger,
    /// By inode.
    files: Vec<Tracked>,
    now: EventId,
    /// The events of the latest merge job.
    merge: Option<Range<EventId>>,
    has_failed: bool,
    /// The client ends, and takes its temporary tables with it.
    is_leaving: bool,
}

impl Ledger {
    pub fn new(run: &Run, events: Range<EventId>) -> Self {
        let ledger = Self { places: places::find(run, &events), events: events.clone(), streams: Vec::new() };
        let mut keeper = Keeper {
            run,
            ledger,
            files: Vec::new(),
            now: events.start,
            merge: None,
            has_failed: false,
            is_leaving: false,
        };
        keeper.take_stock();
        let (mut carrier, mut carries_until) = (Carrier::Client, events.start);
        for (id, event) in run.trace.range(events) {
            keeper.now = id;
            match event {
                Event::Fs(FsEvent::Call(call)) if call.outcome == Outcome::Changed => {
                    keeper.follow(call, if id < carries_until { carrier } else { Carrier::Client });
                }
                // The rename of distcp's temporary object is a part of its copy.
                Event::Fs(FsEvent::Copy(transfer)) if transfer.is_rename && id >= carries_until => {
                    (carrier, carries_until) = (Carrier::Store, run.trace.inside(id).end);
                }
                Event::Work(_) if event.activity() == Some(Activity::Distcp) => {
                    (carrier, carries_until) = (Carrier::Distcp, run.trace.inside(id).end);
                }
                Event::Job(job) if job.kind == JobKind::Merge => keeper.merge = Some(run.trace.inside(id)),
                Event::Phase(phase) => keeper.is_leaving = *phase == Phase::Disconnect,
                Event::Step(_) | Event::Statement(_) => keeper.is_leaving = false,
                Event::Fact(_) | Event::SiblingFact(_) => keeper.has_failed |= event.is_failure(),
                _ => {}
            }
        }
        keeper.ledger
    }
}

fn size_of(file: Node) -> u64 {
    file.file().map_or(0, |file| file.size)
}

fn for_each_file(top: Option<Node>, visit: &mut dyn FnMut(Node)) {
    match top {
        Some(top) if top.is_directory() => top.walk().filter(|node| !node.is_directory()).for_each(visit),
        file => file.into_iter().for_each(visit),
    }
}

impl<'a> Keeper<'a> {
    fn get(&self, file: InodeId) -> Tracked {
        self.files.get(file.index()).copied().unwrap_or_default()
    }

    fn set(&mut self, file: InodeId, tracked: Tracked) {
        if self.files.len() <= file.index() {
            self.files.resize(2 * file.index() + 1, Tracked::default());
        }
        self.files.get_mut(file.index()).into_iter().for_each(|slot| *slot = tracked);
    }

    fn place_of(&self, path: &Path) -> Option<u16> {
        self.ledger.places.of(path)?.try_into().ok()
    }

    fn role_of(&self, place: u16) -> Option<Role> {
        Some(self.ledger.places.all.get(usize::from(place))?.role)
    }

    /// Visits each file at or under the path, with its place.
    fn place_files(
        &mut self,
        top_node: Option<Node>,
        top: &Path,
        visit: &mut dyn FnMut(&mut Self, Node, u16),
    ) {
        let (own, Some(top_node)) = (self.place_of(top), top_node) else { return };
        if !top_node.is_directory() {
            return own.into_iter().for_each(|place| visit(self, top_node, place));
        }
        let is_inner = |path: &Path| path.depth() > top.depth() && path.is_within(top);
        let inner = (0u16..).zip(&self.ledger.places.all).filter(|(_, place)| is_inner(&place.path));
        let inner = Vec::from_iter(
            inner.filter_map(|(index, it)| Some((top_node.view().get(&it.path)?.id(), index))),
        );
        let place_at = |node: Node| inner.iter().find(|(id, _)| *id == node.id()).map(|(_, index)| *index);
        for_each_file(Some(top_node), &mut |file| {
            let mut below_top =
                file.ancestors().take_while(|node| !inner.is_empty() && node.id() != top_node.id());
            below_top.find_map(place_at).or(own).into_iter().for_each(|place| visit(self, file, place));
        });
    }

    fn take_stock(&mut self) {
        let view = self.run.storage.before(self.now);
        for top in std::mem::take(&mut self.ledger.places.incoming) {
            for_each_file(view.node(top), &mut |file| {
                self.set(file.id(), Tracked { is_incoming: true, ..Tracked::default() });
            });
        }
        let tops: Vec<Path> = self.ledger.places.all.iter().map(|place| place.path.clone()).collect();
        for top in &tops {
            self.place_files(view.get(top), top, &mut |keeper, file, place| {
                let known = keeper.get(file.id());
                if known.lot.is_none() {
                    let lot = Lot {
                        place,
                        age: if known.is_incoming { Age::New } else { Age::Old },
                        came: Way::Found,
                    };
                    keeper.set(file.id(), Tracked { is_found: true, ..known });
                    keeper.pass(file, None, Some(lot), Way::Found);
                }
            });
        }
    }

    /// Gives the stream that the file took.
    fn pass(&mut self, file: Node, from: Option<Lot>, to: Option<Lot>, way: Way) -> usize {
        self.set(file.id(), Tracked { lot: to, ..self.get(file.id()) });
        let Ledger { streams, places, .. } = &mut self.ledger;
        let known =
            streams.iter().rposition(|stream| (stream.from, stream.to, stream.way) == (from, to, way));
        let index = known.unwrap_or(streams.len());
        if known.is_none() {
            streams.push(Stream { from, to, way, passed: Series::default(), originals: Series::default() });
            let entered =
                to.filter(|_| way != Way::Found).and_then(|lot| places.all.get_mut(usize::from(lot.place)));
            entered.into_iter().for_each(|place| place.since = place.since.min(self.now));
        }
        streams.get_mut(index).into_iter().for_each(|it| it.passed.add(self.now, file.id(), size_of(file)));
        index
    }

    fn follow(&mut self, call: &Call, carrier: Carrier) {
        let storage = &self.run.storage;
        let (before, after) = (storage.before(self.now), storage.at(self.now));
        let subject = |view: View<'a>| view.load(call.inode?);
        match &call.operation {
            Operation::Create { copy_of, overwrite, .. } => {
                if *overwrite {
                    self.remove(before.get(&call.path), Way::Overwritten);
                }
                let Some((file, place)) = subject(after).zip(self.place_of(&call.path)) else {
                    return;
                };
                self.create(file, place, copy_of.as_ref().and_then(|source| before.get(source)), carrier);
            }
            Operation::Rename { to, option, .. } => {
                // HDFS's plain rename never replaces.
                if option.is_some() || !to.is_on_hdfs() {
                    self.remove(before.get(to).filter(|old| Some(old.id()) != call.inode), Way::Overwritten);
                }
                self.place_files(subject(after), to, &mut Self::rename);
            }
            Operation::Delete { .. } => {
                self.remove(subject(before), if self.is_leaving { Way::Tidied } else { Way::Lost });
            }
            _ => {}
        }
    }

    fn create(&mut self, file: Node, place: u16, original: Option<Node>, carrier: Carrier) {
        let known = original.map(|original| self.get(original.id())).unwrap_or_default();
        let came = match original {
            Some(_) => Way::Copied(carrier),
            None if self.merge.as_ref().is_some_and(|merge| merge.contains(&self.now)) => Way::Merged,
            None => Way::Written,
        };
        let lot = Lot { place, age: known.lot.map_or(Age::New, |lot| lot.age), came };
        let stream = self.pass(file, known.lot, Some(lot), came);
        if let Some(original) = original.filter(|original| size_of(*original) == size_of(file)) {
            self.set(
                original.id(),
                Tracked { copy: stream.try_into().ok().map(|it| (file.id(), it)), ..known },
            );
        }
    }

    fn rename(&mut self, file: Node, place: u16) {
        let from = self.get(file.id()).lot;
        let way = if self.role_of(place) == Some(Role::Trash) { Way::Trashed } else { Way::Renamed };
        // A copy that is given its final name is still a copy.
        let stays = from.filter(|from| from.place == place && from.came != Way::Found);
        let to = stays.unwrap_or(Lot { place, age: from.map_or(Age::Old, |lot| lot.age), came: way });
        self.pass(file, from, Some(to), way);
    }

    fn discarding(&self, lot: Lot) -> Way {
        match self.role_of(lot.place) {
            Some(Role::Staging) if self.has_failed => Way::Abandoned,
            Some(Role::Staging) if self.merge.is_some() && lot.came == Way::Written => Way::Superseded,
            Some(Role::Staging) => Way::Tidied,
            _ => Way::Discarded,
        }
    }

    fn remove(&mut self, top: Option<Node>, loss: Way) {
        for_each_file(top, &mut |file| {
            let known = self.get(file.id());
            let Some(lot) = known.lot else { return };
            let mut copies = std::iter::successors(known.copy, |(copy, _)| self.get(*copy).copy);
            let survivor = copies.find(|(copy, _)| self.get(*copy).lot.is_some());
            let (Some((copy, _)), Some((_, stream))) = (survivor, known.copy) else {
                self.pass(file, Some(lot), None, if known.is_found { loss } else { self.discarding(lot) });
                return;
            };
            self.set(copy, Tracked { is_found: known.is_found, ..self.get(copy) });
            self.set(file.id(), Tracked { lot: None, ..known });
            let (now, bytes) = (self.now, size_of(file));
            match self.ledger.streams.get_mut(usize::from(stream)).filter(|stream| stream.from == Some(lot)) {
                Some(stream) => stream.originals.add(now, file.id(), bytes),
                // It has moved since it was copied.
                None => drop(self.pass(file, Some(lot), None, Way::Discarded)),
            }
        });
    }
}
