//! Runs the readings of a paste on one version, and keeps the one that ends most like it.

use movelab_hive::HiveVersion;
use movelab_paste::Paste;
use movelab_scenario::{Run, ScenarioError, play};

use crate::task::Task;
use crate::world::{Guess, World};
use crate::{Assumption, Damage, Likeness, Versions, has_error, likeness, write};

/// Readings are tried until they have laid down this many paths for one version.
const MAX_PATHS_TRIED: usize = 5000;

pub(super) struct Attempt {
    pub scenario: String,
    pub run: Run,
    pub likeness: Likeness,
    pub assumptions: Vec<Assumption>,
    pub damage: Option<Damage>,
}

impl Attempt {
    /// Failing in some other way than the paste is no reason to prefer a reading.
    pub fn is_likelier_than(&self, other: &Self, paste: &Paste) -> bool {
        match has_error(paste) {
            true => self.likeness > other.likeness.max(Likeness::Fails),
            false => self.likeness == Likeness::Succeeds && other.likeness != Likeness::Succeeds,
        }
    }
}

pub(super) fn best_attempt(
    paste: &Paste,
    tasks: &[Task],
    versions: &Versions,
    hive: HiveVersion,
) -> Result<Attempt, ScenarioError> {
    let attempt = |task: Option<&Task>, guess: Guess| {
        let world = World::new(paste, task, hive, guess);
        let scenario = write::scenario(&world, versions.hadoop);
        let run = play(&scenario)?;
        let likeness = likeness::of(paste, &run);
        let damage = Damage::of(&world, &run, likeness);
        Ok(Attempt { scenario, run, likeness, damage, assumptions: world.assumptions })
    };
    let guesses = Guess::all(paste);
    let readings = tasks.iter().flat_map(|task| guesses.iter().map(move |guess| (task, *guess)));
    let mut best = attempt(tasks.first(), Guess::default())?;
    for (task, guess) in readings.skip(1).take(MAX_PATHS_TRIED / paste.nodes.len().max(100)) {
        if best.likeness == Likeness::SameWords || !has_error(paste) {
            break;
        }
        if let Some(better) = attempt(Some(task), guess).ok().filter(|it| it.is_likelier_than(&best, paste)) {
            best = better;
        }
    }
    Ok(best)
}
