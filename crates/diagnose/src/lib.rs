//! From a paste to a scenario, and to whether its run ends in the pasted error.
//!
//! What the paste leaves open is filled in harmlessly, so that a failure comes from what it states.
//! Where it allows several readings, each is run and the one most like the paste is kept.

mod actor;
mod assumption;
mod attempt;
mod catalog;
mod causes;
mod damage;
mod evidence;
mod gaps;
mod likely;
mod likeness;
mod missing;
mod outputs;
mod places;
mod quotas;
mod task;
mod tree;
mod versions;
pub mod words;
mod world;
mod write;

use std::rc::Rc;

use movelab_hive::HiveVersion;
use movelab_scenario::{Run, ScenarioError};

pub use assumption::Assumption;
pub use causes::Cause;
pub use damage::Damage;
pub use likeness::{Likeness, error_of, has_error};
pub use missing::Missing;
pub use versions::Versions;

use movelab_findings::{Finding, FindingKind, findings};
use movelab_paste::{FailureKind, Outside, Paste};

use attempt::{Attempt, best_attempt};
use task::Task;

const CAUSES_IN_THE_LOG: &str =
    r#"grep -E 'Failed with exception|Caused by|FAILED' "/tmp/$USER/hive.log" | tail"#;

#[derive(Debug)]
pub struct Diagnosis {
    pub verdict: Verdict,
    /// It holds nothing of the paste but what the model reads.
    pub scenario: Rc<str>,
    pub run: Rc<Run>,
    pub versions: Versions,
    /// How each version did, when the paste names none.
    pub by_version: Vec<OnVersion>,
    pub assumptions: Vec<Assumption>,
    pub missing: Missing,
    pub damage: Option<Damage>,
    /// What could be behind an error that gives no cause.
    pub possible_causes: &'static [Cause],
    /// Those that the paste names, or those of any move beside the possible causes.
    pub outside: Vec<Outside>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnVersion {
    pub hive: HiveVersion,
    pub likeness: Likeness,
    pub findings: Vec<FindingKind>,
}

impl Diagnosis {
    /// Whether a finding of the run says anything about the pasted one. Lost files are told as
    /// [`Self::damage`], which speaks of the user's own and not of stand-ins.
    pub fn tells_of(&self, finding: &Finding) -> bool {
        matches!(self.verdict, Verdict::Reproduced | Verdict::FailsDifferently | Verdict::NoError)
            && (self.damage.is_none() || finding.kind != FindingKind::DataLost)
    }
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

/// A diagnosis that runs one version at a time, so that its progress can be shown.
pub struct Inquiry {
    versions: Versions,
    tasks: Vec<Task>,
    /// The last is run next.
    waiting: Vec<HiveVersion>,
    done: Vec<OnVersion>,
    best: Option<Result<Attempt, ScenarioError>>,
}

/// An error means that the facts go past a limit of scenarios.
pub fn diagnose(paste: &Paste) -> Result<Diagnosis, ScenarioError> {
    let mut inquiry = Inquiry::new(paste);
    loop {
        if let Some(diagnosis) = inquiry.advance(paste) {
            return diagnosis;
        }
    }
}

impl Inquiry {
    pub fn new(paste: &Paste) -> Self {
        let (versions, tasks) = (Versions::of(paste), Task::candidates(paste));
        let first = versions.hive.unwrap_or_else(|| versions.likeliest(paste));
        let runs_all = versions.hive.is_none() && !tasks.is_empty();
        let others = HiveVersion::ALL.into_iter().rev().filter(|hive| runs_all && *hive != first);
        Self { waiting: others.chain([first]).collect(), versions, tasks, done: Vec::new(), best: None }
    }

    /// How many versions have been run, and of how many.
    pub fn progress(&self) -> (usize, usize) {
        (self.done.len(), self.done.len() + self.waiting.len())
    }

    /// Runs one version. After the last it gives the diagnosis.
    pub fn advance(&mut self, paste: &Paste) -> Option<Result<Diagnosis, ScenarioError>> {
        let hive = self.waiting.pop()?;
        let attempt = best_attempt(paste, &self.tasks, &self.versions, hive);
        if let Ok(Attempt { run, likeness, .. }) = &attempt {
            let findings = findings(run).iter().map(|finding| finding.kind).collect();
            let place = self.done.partition_point(|other| other.hive < hive);
            self.done.insert(place, OnVersion { hive, likeness: *likeness, findings });
        }
        let is_better = match (&attempt, &self.best) {
            (Ok(attempt), Some(Ok(best))) => attempt.is_likelier_than(best, paste),
            (Ok(_), _) | (_, None) => true,
            (Err(_), Some(_)) => false,
        };
        if is_better {
            self.best = Some(attempt);
        }
        let best = self.best.take_if(|_| self.waiting.is_empty())?;
        Some(best.map(|best| self.conclude(paste, best)))
    }

    fn conclude(&self, paste: &Paste, best: Attempt) -> Diagnosis {
        let has_no_cause =
            paste.failure.as_ref().is_none_or(|failure| failure.kind == FailureKind::MoveFailed);
        let is_reproduced = best.likeness >= Likeness::SameCause;
        // The model fails a job or a change of the metastore too, for causes within it.
        let is_explained = |cause: &Outside| {
            is_reproduced && matches!(cause, Outside::Job | Outside::NoHome | Outside::Metastore)
        };
        let mut outside: Vec<Outside> =
            paste.outside.iter().copied().filter(|cause| !is_explained(cause)).collect();
        let is_of_format = outside == [Outside::FileFormat] && paste.failure.is_none();
        let verdict = match best.likeness {
            _ if !outside.is_empty() && (has_no_cause && !is_of_format || !is_reproduced) => {
                Verdict::OutsideTheModel
            }
            _ if self.tasks.is_empty() => Verdict::NothingToRun,
            _ if !has_error(paste) => Verdict::NoError,
            Likeness::SameCause | Likeness::SameWords => Verdict::Reproduced,
            Likeness::Fails => Verdict::FailsDifferently,
            Likeness::Succeeds => Verdict::NotReproduced,
        };
        let is_open = has_no_cause
            && paste.failure.is_some()
            && !matches!(verdict, Verdict::Reproduced | Verdict::OutsideTheModel);
        if is_open {
            outside = Outside::OF_A_MOVE.to_vec();
        } else if paste.progress.name_was_taken && !outside.contains(&Outside::TwoWriters) {
            outside.push(Outside::TwoWriters);
        }
        let mut missing = Missing::of(paste, &best.assumptions, &best.run, &self.versions);
        missing.shell.extend(is_open.then(|| CAUSES_IN_THE_LOG.to_owned()));
        Diagnosis {
            verdict,
            missing,
            damage: best.damage.filter(|_| has_error(paste)),
            scenario: best.scenario.into(),
            run: best.run.into(),
            versions: self.versions.clone(),
            by_version: if self.done.len() > 1 && verdict != Verdict::OutsideTheModel {
                self.done.clone()
            } else {
                Vec::new()
            },
            assumptions: best.assumptions,
            possible_causes: if is_open { &Cause::ALL } else { &[] },
            outside,
        }
    }
}
