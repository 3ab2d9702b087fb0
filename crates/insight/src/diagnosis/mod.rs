//! From a paste to a scenario, and to whether its run ends in the pasted error.
//!
//! What the paste leaves open is filled in harmlessly, so that a failure comes from what it states.
//! Where it allows several readings, each is run and the one most like the paste is kept.

mod actor;
mod assumption;
mod causes;
mod damage;
mod evidence;
mod likely;
mod likeness;
mod places;
mod task;
mod tree;
mod versions;
mod world;
mod write;

use std::rc::Rc;

use movelab_hive::HiveVersion;
use movelab_scenario::{Run, ScenarioError, play};

pub use assumption::{Assumption, Missing};
pub use causes::Cause;
pub use damage::Damage;
pub use likeness::{Likeness, error_of};
pub use versions::Versions;
pub use world::is_modelled_setting;

use crate::paste::{FailureKind, Outside, Paste};
use task::Task;
use world::{Guess, World};

/// Readings are tried until they have laid down this many paths for one version.
const MAX_PATHS_TRIED: usize = 5000;

#[derive(Debug)]
pub struct Diagnosis {
    pub verdict: Verdict,
    /// It holds nothing of the paste but what the model reads.
    pub scenario: Rc<str>,
    pub run: Rc<Run>,
    pub versions: Versions,
    /// How each version did, when the paste names none.
    pub by_version: Vec<(HiveVersion, Likeness)>,
    pub assumptions: Vec<Assumption>,
    pub missing: Missing,
    pub damage: Option<Damage>,
    /// What could be behind an error that gives no cause.
    pub possible_causes: &'static [Cause],
    /// Those that the paste names, or all of them beside the possible causes.
    pub outside: Vec<Outside>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Reproduced,
    /// The run fails, with another error than the pasted one.
    FailsDifferently,
    /// The run succeeds.
    NotReproduced,
    /// The paste names a cause that the model does not cover.
    OutsideTheModel,
    /// The paste has no error, so the run's findings are the diagnosis.
    NoError,
    /// Neither a statement nor an error says what was run.
    NothingToRun,
}

struct Attempt {
    scenario: String,
    run: Run,
    likeness: Likeness,
    assumptions: Vec<Assumption>,
    damage: Option<Damage>,
}

/// An error means that the facts go past a limit of scenarios.
pub fn diagnose(paste: &Paste) -> Result<Diagnosis, ScenarioError> {
    let versions = Versions::of(paste);
    let tasks = Task::candidates(paste);
    let first = versions.hive.unwrap_or_default();
    let mut best = best_attempt(paste, &tasks, &versions, first)?;
    let mut by_version = Vec::new();
    if versions.hive.is_none() && !tasks.is_empty() {
        let of_first = best.likeness;
        for hive in HiveVersion::ALL {
            if hive == first {
                by_version.push((hive, of_first));
            } else if let Ok(attempt) = best_attempt(paste, &tasks, &versions, hive) {
                by_version.push((hive, attempt.likeness));
                if likeness::has_error(paste) && attempt.likeness > best.likeness {
                    best = attempt;
                }
            }
        }
    }
    let has_no_cause = paste.failure.as_ref().is_none_or(|failure| failure.kind == FailureKind::MoveFailed);
    let verdict = match best.likeness {
        _ if !paste.outside.is_empty() && has_no_cause => Verdict::OutsideTheModel,
        _ if tasks.is_empty() => Verdict::NothingToRun,
        _ if !likeness::has_error(paste) => Verdict::NoError,
        Likeness::SameCause | Likeness::SameWords => Verdict::Reproduced,
        Likeness::Fails => Verdict::FailsDifferently,
        Likeness::Succeeds => Verdict::NotReproduced,
    };
    let is_open = has_no_cause
        && paste.failure.is_some()
        && !matches!(verdict, Verdict::Reproduced | Verdict::OutsideTheModel);
    Ok(Diagnosis {
        verdict,
        missing: Missing::of(paste, &best.assumptions, &best.run, &versions),
        damage: best.damage.filter(|_| likeness::has_error(paste)),
        scenario: best.scenario.into(),
        run: best.run.into(),
        versions,
        by_version,
        assumptions: best.assumptions,
        possible_causes: if is_open { &Cause::ALL } else { &[] },
        outside: if is_open { Outside::ALL.to_vec() } else { paste.outside.iter().copied().collect() },
    })
}

fn best_attempt(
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
        if best.likeness == Likeness::SameWords || !likeness::has_error(paste) {
            break;
        }
        // Failing in some other way is no reason to prefer a bolder guess.
        let is_better = |other: &Attempt| other.likeness > best.likeness.max(Likeness::Fails);
        if let Some(better) = attempt(Some(task), guess).ok().filter(is_better) {
            best = better;
        }
    }
    Ok(best)
}
