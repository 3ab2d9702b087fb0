//! A fix that was found, and the order in which fixes are offered.

use std::collections::BTreeSet;
use std::rc::Rc;

use movelab_findings::{Cost, Finding, FindingKind};
use movelab_hdfs::settings::UMASK;
use movelab_scenario::Scenario;

use super::rounds::Rounds;
use crate::change::Reach;
use crate::{Change, Remedy, Snippet};

/// Changes that were run together, and that made the finding go away with the step's work done.
#[derive(Clone, Debug)]
pub struct Fix {
    pub changes: Vec<Change>,
    /// Where findings share a search, `changes` are for the first and these for the rest.
    pub like_changes: Vec<Change>,
    /// The scenario's text with the changes made.
    pub scenario: String,
    /// Findings of the changed scenario that the original does not have.
    pub brings: Vec<Finding>,
    /// `scenario` as it was read. Its run is let go, since a search makes dozens and each can be large.
    pub changed: Rc<Scenario>,
    /// The other kinds of finding that go away too.
    pub also_cures: Vec<FindingKind>,
    pub cost: Cost,
    pub(super) reach: Reach,
    pub(super) rounds: Rounds,
}

impl Fix {
    pub fn all_changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().chain(&self.like_changes)
    }

    /// The texts to copy. One that serves several steps stands once.
    pub fn snippets(&self) -> Vec<&Snippet> {
        let mut snippets = Vec::from_iter(self.changes.iter().flat_map(|change| &change.snippets));
        let mut seen: BTreeSet<&str> = snippets.iter().map(|snippet| snippet.text.as_str()).collect();
        let others = self.like_changes.iter().flat_map(|change| &change.snippets);
        snippets.extend(others.filter(|snippet| seen.insert(&snippet.text)));
        snippets
    }

    /// Versions and umasks are tried from the nearest on. One further off must do better to be listed.
    fn makes_needless(&self, later: &Self) -> bool {
        let is_same_knob = match (self.changes.as_slice(), later.changes.as_slice()) {
            ([ours], [theirs]) => match (&ours.remedy, &theirs.remedy) {
                (Remedy::Version(_), Remedy::Version(_)) => true,
                (Remedy::Setting { key, .. }, Remedy::Setting { key: other, .. }) => {
                    key == other && key == UMASK.key
                }
                _ => false,
            },
            _ => false,
        };
        is_same_knob
            && self.brings.len() <= later.brings.len()
            && self.also_cures.len() >= later.also_cures.len()
    }
}

/// Least invasive first. One that breaks a step or loses data comes after the rest.
pub(super) fn to_offer(found: &[Fix]) -> Vec<Fix> {
    let has_narrow = found.iter().any(|fix| fix.reach < Reach::LastResort);
    let offered = || found.iter().filter(|fix| fix.reach < Reach::LastResort || !has_narrow);
    // A round was added to it because it still left a refusal.
    let is_half = |fix: &Fix| offered().any(|it| it.rounds.go_beyond(&fix.rounds));
    let mut fixes: Vec<Fix> = Vec::new();
    for fix in offered().filter(|fix| !is_half(fix)) {
        if !fixes.iter().any(|earlier| earlier.makes_needless(fix)) {
            fixes.push(fix.clone());
        }
    }
    fixes.sort_by_key(|fix| {
        let harms = fix.brings.iter().any(|finding| finding.kind <= FindingKind::PlaintextOutsideZone);
        (harms, fix.reach, fix.brings.len(), fix.changes.len())
    });
    fixes
}
