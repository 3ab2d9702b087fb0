//! What must be so for the pasted error to arise, where no listing shows it.

use movelab_hdfs::settings::{BLOCK_SIZE, REPLICATION, TRASH_INTERVAL};
use movelab_hdfs::{Mode, Path, SUPERUSER, Seed, Storage};

use super::likely::staging_parent;
use super::tree::{OLD_DATA, seed_of};
use super::world::World;
use super::{Assumption, likeness};
use crate::change::names_left_out_key;
use crate::paste::{Failure, FailureKind, NodeFacts, words};

/// The owner of a file of which an error only says that it is not the user's.
const SOMEONE_ELSE: &str = "someone-else";
/// Stands for the files under a quota that were not listed. Hive overlooks a name with a dot.
pub(super) const FILLER: &str = ".not-listed";
/// In the minutes of `fs.trash.interval`.
const A_DAY: &str = "1440";
/// More names in use are not laid down; the quota is lowered by as many.
const MAX_FILLER_NAMES: u64 = 2000;

impl World<'_> {
    pub(super) fn explain_error(&mut self) {
        if self.paste.progress.uses_trash {
            self.assume_setting(TRASH_INTERVAL.key, A_DAY);
        }
        if self.paste.failed_with("is in an encryption zone") {
            self.add_zone(self.places.first().and_then(|place| place.root.parent()), "key1");
        }
        // With the default options, checksums differ where one end is encrypted.
        if self.paste.progress.checksums_differ && self.seeds.values().all(|seed| seed.zone.is_none()) {
            self.add_zone(self.places.first().and_then(|place| place.root.parent()), "key1");
        }
        let Some(failure) = likeness::error_of(self.paste) else { return };
        match failure.kind {
            FailureKind::PermissionDenied => {
                self.place_quoted(failure);
                // Only a directory with something in it is asked for every right before it is deleted.
                let refused = failure.path.as_ref().filter(|_| failure.access.as_deref() == Some("ALL"));
                if let Some(directory) = refused.filter(|it| !self.has_files(it)) {
                    self.stand_in(&directory.child(OLD_DATA));
                    self.assume(Assumption::OldData(directory.clone()));
                }
            }
            FailureKind::StickyBit | FailureKind::NotOwner => self.give_away(failure),
            FailureKind::ZoneBoundary => self.add_zones(failure),
            FailureKind::ScratchDir => {
                let root = failure.path.as_ref().map(Path::as_str).unwrap_or_default();
                if root != self.setting(&movelab_hive::settings::SCRATCH_DIR) {
                    self.assume_setting(movelab_hive::settings::SCRATCH_DIR.key, root);
                }
            }
            _ => {}
        }
    }

    pub(super) fn is_stated(&self, path: &Path) -> bool {
        self.seeds.get(path).is_some_and(|seed| seed.mode.is_some())
    }

    /// Finds a directory for attributes that the error quotes with a bare name or another's path.
    fn place_quoted(&mut self, failure: &Failure) {
        let Some(quoted) = &failure.quoted else { return };
        let start = match &failure.path {
            Some(path) if failure.quotes_an_ancestor => staging_parent(path).or_else(|| path.parent()),
            Some(_) => None,
            None => self.find_named(failure.name.as_deref().unwrap_or_default()),
        };
        let Some(start) = start else { return };
        let ancestors = || (0..=start.depth()).rev().map(|depth| start.ancestor(depth));
        if ancestors().any(|path| self.paste.nodes.get(&path).is_some_and(|node| quoted.describes(node))) {
            return;
        }
        let mut open = ancestors().filter(|path| !self.is_stated(path) && !self.paste.lacks(path));
        let Some(path) = open.nth(self.guess.variant as usize) else { return };
        let mut node = NodeFacts {
            zone: self.paste.nodes.get(&path).and_then(|it| it.zone.clone()),
            ..NodeFacts::default()
        };
        quoted.fill(&mut node);
        self.seeds.insert(path.clone(), seed_of(&node, true));
        self.assume(Assumption::Refusing(path));
    }

    /// The path with this last name among those that the statement touches.
    fn find_named(&self, name: &str) -> Option<Path> {
        let moved = self.paste.progress.source.iter().filter(|path| words::staging_depth(path).is_none());
        let touched =
            || moved.clone().chain(&self.source).chain(self.places.iter().map(|place| &place.directory));
        let along = touched().flat_map(|path| (1..=path.depth()).rev().map(|depth| path.ancestor(depth)));
        let listed =
            self.seeds.keys().filter(|path| touched().any(|directory| path.is_within(directory))).cloned();
        along.chain(listed).find(|path| path.name() == name)
    }

    /// The error says that a file is not the user's, and perhaps that its directory is sticky.
    fn give_away(&mut self, failure: &Failure) {
        let name = failure.name.as_deref().unwrap_or_default();
        let target = self.places.first().map(|place| place.directory.child(name));
        let Some(mut path) = failure.path.clone().or_else(|| self.find_named(name)).or(target) else {
            return;
        };
        // Hive sets the permissions of a loaded file after it has moved it.
        if let Some(source) = self
            .source
            .as_ref()
            .filter(|it| failure.kind == FailureKind::NotOwner && it.name() == path.name())
        {
            path = source.clone();
        }
        if !self.is_stated(&path) && !self.paste.lacks(&path) {
            let is_directory = self.places.iter().any(|place| place.directory.is_within(&path));
            let seed =
                if is_directory { self.seeds.entry(path.clone()).or_default() } else { self.stand_in(&path) };
            seed.owner = Some(SOMEONE_ELSE.into());
            seed.mode = Some(if is_directory { Mode::DIRECTORY } else { Mode::FILE });
            self.assume(Assumption::Foreign(path.clone()));
        }
        if let Some(parent) =
            path.parent().filter(|it| failure.kind == FailureKind::StickyBit && !self.is_stated(it))
        {
            let seed = self.seeds.entry(parent.clone()).or_default();
            (seed.owner, seed.mode) = (Some(SUPERUSER.into()), Some(Mode::new(0o1777)));
            self.assume(Assumption::Sticky(parent));
        }
    }

    fn add_zones(&mut self, failure: &Failure) {
        let source = failure.path.as_ref().and_then(|path| staging_parent(path).or_else(|| path.parent()));
        // A zone's own root may be deleted and made anew outside the zone, so its parent is tried too.
        let target = self.places.first().map(|place| &place.root);
        let target =
            target.map(|root| root.ancestor(root.depth().saturating_sub(self.guess.variant as usize).max(1)));
        let ends = [source, target];
        for ((named, end), key) in failure.zones.iter().zip(ends).zip(["key1", "key2"]) {
            self.add_zone(named.clone().and_then(|named| named.or(end)), key);
        }
    }

    fn add_zone(&mut self, root: Option<Path>, key: &str) {
        let Some(root) = root else { return };
        let is_zone = |depth| self.seeds.get(&root.ancestor(depth)).is_some_and(|seed| seed.zone.is_some());
        if !(0..=root.depth()).any(is_zone) {
            self.seeds.entry(root.clone()).or_default().zone = Some(key.into());
            self.assume(Assumption::Zone(root));
        }
    }

    /// Adds what counts against each quota and was not listed. `laid` holds the rest of the tree.
    pub(super) fn fill_quotas(&mut self, laid: &mut Storage) {
        let number = |setting| words::size(self.setting(setting)).filter(|number| *number > 0).unwrap_or(1);
        let (replication, block) = (number(&REPLICATION), number(&BLOCK_SIZE));
        let written = self.writes.values().flatten().fold(block, |sum, size| sum.saturating_add(*size));
        // Either the job fits and the copy does not, or nothing fits.
        let space_left = if self.guess.variant == 0 { written.saturating_mul(replication) - 1 } else { 0 };
        let is_used = |directory: &Path| self.places.iter().any(|place| place.directory.is_within(directory));
        let quotas: Vec<_> =
            self.paste.quotas.iter().rev().filter(|(directory, _)| is_used(directory)).collect();
        for (directory, quotas) in quotas {
            let Some(listed) = laid.latest().get(directory).map(|node| node.summary()) else { continue };
            let names = quotas
                .names
                .map(|quota| quota.used.unwrap_or(quota.limit.saturating_sub(self.guess.variant)));
            let space =
                quotas.space.map(|quota| quota.used.unwrap_or(quota.limit.saturating_sub(space_left)));
            let bytes = space.map_or(0, |used| used.saturating_sub(listed.space));
            let all_names =
                names.map_or(0, |used| used.saturating_sub(listed.names())).max(u64::from(bytes > 0));
            let count = all_names.min(MAX_FILLER_NAMES);
            if count == 0 {
                continue;
            }
            // A starting file counts once, whatever the replication.
            let seed = Seed { size: Some(bytes / count), ..Seed::default() };
            let filler = directory.child(&format!("{FILLER}-*"));
            for index in 0..count {
                laid.lay(&directory.child(&format!("{FILLER}-{index:05}")), &seed).ok();
            }
            self.counts.insert(filler.clone(), count);
            self.seeds.insert(filler, seed);
            if let Some(limit) = self.seeds.get_mut(directory).and_then(|seed| seed.name_quota.as_mut()) {
                *limit = limit.saturating_sub(all_names - count).max(1);
            }
            if all_names > count {
                self.settings.push((names_left_out_key(directory), (all_names - count).to_string()));
            }
            let is_counted = quotas.names.iter().chain(&quotas.space).all(|quota| quota.used.is_some());
            self.assume(Assumption::Usage {
                directory: directory.clone(),
                is_counted,
                names_left_out: all_names - count,
            });
        }
    }
}
