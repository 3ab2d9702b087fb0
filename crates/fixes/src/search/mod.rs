//! Finding fixes by trial: each candidate is written into the scenario's text, and that text is run.

mod candidates;

use std::collections::{BTreeSet, VecDeque};
use std::mem::discriminant;
use std::rc::Rc;

use movelab_findings::Execution;
use movelab_findings::{Appraisal, Cost, Detail, Finding, FindingKind, StepPairs, Who, findings};
use movelab_hdfs::settings::{PROXY_USER_PREFIX, UMASK};
use movelab_scenario::{Event, Run, Scenario};

use crate::change::{Reach, Spot};
use crate::{Change, Grant, Remedy};

/// How many refusals in a row one fix may answer.
const MAX_ROUNDS: usize = 8;

/// Changes that were run together, and that made the finding go away with the step's work done.
#[derive(Clone, Debug)]
pub struct Fix {
    pub changes: Vec<Change>,
    /// The scenario's text with the changes made.
    pub scenario: String,
    /// Findings of the changed scenario that the original does not have.
    pub brings: Vec<Finding>,
    /// `scenario` as it was read. Its run is let go, since a search makes dozens and each can be large.
    pub changed: Rc<Scenario>,
    /// The other kinds of finding that go away too.
    pub also_cures: Vec<FindingKind>,
    pub cost: Cost,
    reach: Reach,
    /// The changes as they were tried, one for each round.
    rounds: Vec<Change>,
}

/// Changes that are waiting to be run.
#[derive(Debug)]
struct Trial {
    /// The text with all but the last of them made.
    text: Rc<str>,
    changes: Vec<Change>,
    reach: Reach,
}

/// A search that makes one run at a time, so that a page can draw in between.
#[derive(Debug)]
pub struct FixSearch {
    scenario: Scenario,
    findings: Vec<Finding>,
    sought: Finding,
    /// The bytes that the step must put in place, or `None` if it may go on failing.
    duty: Option<u64>,
    waiting: VecDeque<Trial>,
    tried: BTreeSet<String>,
    done: usize,
    found: Vec<Fix>,
}

/// All the fixes, least invasive first. `run` is that of `text`.
pub fn find_fixes(text: &str, run: &Run, finding: &Finding) -> Vec<Fix> {
    let mut search = FixSearch::new(text, run, finding);
    while search.advance() {}
    search.fixes()
}

impl FixSearch {
    pub fn new(text: &str, run: &Run, finding: &Finding) -> Self {
        let findings = findings(run);
        let failure =
            findings.iter().find(|other| other.step == finding.step && other.kind == FindingKind::Failed);
        let tidies = matches!(finding.detail, Detail::LeftoverStaging { .. });
        let obstacle = failure.filter(|_| finding.kind == FindingKind::DataLost).unwrap_or(finding);
        let text: Rc<str> = text.into();
        let trial =
            |change: Change| Trial { text: text.clone(), reach: change.reach(run), changes: vec![change] };
        Self {
            waiting: candidates::all(run, finding, obstacle).into_iter().map(trial).collect(),
            duty: (failure.is_none() || !tidies).then(|| duty(run, finding.step)),
            scenario: run.scenario.clone(),
            sought: finding.clone(),
            findings,
            tried: BTreeSet::new(),
            done: 0,
            found: Vec::new(),
        }
    }

    /// Runs one candidate. Returns whether any is left.
    pub fn advance(&mut self) -> bool {
        if let Some(trial) = self.waiting.pop_front() {
            self.done += 1;
            self.attempt(trial);
        }
        !self.waiting.is_empty()
    }

    /// How many candidates have been run, and how many are known. A refusal can add more.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.done + self.waiting.len())
    }

    /// Those found so far, least invasive first. One that breaks a step or loses data comes after the rest.
    pub fn fixes(&self) -> Vec<Fix> {
        let has_narrow = self.found.iter().any(|fix| fix.reach < Reach::LastResort);
        let offered = || self.found.iter().filter(|fix| fix.reach < Reach::LastResort || !has_narrow);
        // A round was added to it because it still left a refusal.
        let is_half = |fix: &Fix| {
            offered().any(|it| it.rounds.len() > fix.rounds.len() && it.rounds.starts_with(&fix.rounds))
        };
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

    fn attempt(&mut self, Trial { text, changes, reach }: Trial) -> Option<()> {
        let text = changes.last()?.apply(&text).filter(|text| self.tried.insert(text.clone()))?;
        let result = Appraisal::of_text(&text)?;
        let forth = StepPairs::new(&self.scenario, &result.run.scenario);
        let step = forth.partner(self.sought.step)?;
        let remains = |finding: &Finding| forth.has_like(finding, &result.findings);
        let works = self.duty.is_none_or(|bytes| does_its_job(&result.run, step, bytes));
        self.follow(&text, &changes, reach, &result, step);
        if remains(&self.sought) || !works {
            return None;
        }
        let cured = self.findings.iter().filter(|it| !remains(it) && it.kind != self.sought.kind);
        let cured: BTreeSet<FindingKind> = cured.map(|finding| finding.kind).collect();
        let is_new = |new: &&Finding| {
            !self.findings.iter().any(|old| forth.partner(old.step) == Some(new.step) && covers(old, new))
        };
        let brings: Vec<Finding> = result.findings.iter().filter(is_new).cloned().collect();
        // A change that only hands the trouble to its own step, or to a later one, is no fix.
        let is_added =
            |step: usize| (0..self.scenario.steps.len()).all(|old| forth.partner(old) != Some(step));
        let is_handed_on = |new: &Finding| match new.kind {
            FindingKind::Failed => is_added(new.step),
            kind => kind == self.sought.kind && (kind.is_grave() || is_added(new.step)),
        };
        if brings.iter().any(is_handed_on) {
            return None;
        }
        self.found.push(Fix {
            changes: without_superseded(changes.clone()),
            rounds: changes,
            changed: Rc::new(result.run.scenario.clone()),
            brings,
            also_cures: cured
                .into_iter()
                .filter(|kind| result.findings.iter().all(|it| it.kind != *kind))
                .collect(),
            cost: result.cost,
            scenario: text,
            reach,
        });
        Some(())
    }

    /// A grant often only moves the refusal on. The next one is answered in the same manner if it can be.
    fn follow(
        &mut self,
        text: &str,
        changes: &[Change],
        reach: Reach,
        result: &Appraisal,
        step: usize,
    ) -> Option<()> {
        let last = changes.last().filter(|_| changes.len() < MAX_ROUNDS)?;
        let is_refusal = |it: &&Finding| matches!(it.kind, FindingKind::Failed | FindingKind::OldDataStayed);
        let obstacle = result.findings.iter().filter(|it| it.step == step).find(is_refusal)?;
        let next = Spot::of(&result.run, obstacle.event)?.grants();
        let next = match (manner(last), &last.remedy) {
            (Some(Grant::Acl { recursive: false, .. }), _) => next.iter().rfind(|it| is_acl(it)),
            (Some(Grant::Chgrp(_)), _) => {
                next.iter().find(|it| matches!(manner(it), Some(Grant::Chgrp(_) | Grant::Chmod { .. })))
            }
            (Some(grant), _) => {
                next.iter().find(|it| manner(it).map(discriminant) == Some(discriminant(grant)))
            }
            (None, Remedy::Setting { key, .. }) if key.starts_with(PROXY_USER_PREFIX) => None,
            (None, _) => return None,
        }
        .or(next.first())
        .filter(|next| !changes.contains(next))?;
        let reach = reach.max(next.reach(&result.run));
        let changes = changes.iter().chain([next]).cloned().collect();
        self.waiting.push_back(Trial { text: text.into(), changes, reach });
        Some(())
    }
}

impl Fix {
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

/// Whether the new finding is nothing that the old one did not already say.
fn covers(old: &Finding, new: &Finding) -> bool {
    let among =
        |some: &[Who], all: &[Who]| all.contains(&Who::Others) || some.iter().all(|who| all.contains(who));
    old.kind == new.kind
        && match (&old.detail, &new.detail) {
            (Detail::Access(old), Detail::Access(new)) => {
                among(&new.readers, &old.readers) && among(&new.writers, &old.writers)
            }
            (Detail::DataLost { bytes: old, .. }, Detail::DataLost { bytes: new, .. }) => new <= old,
            _ => true,
        }
}

fn manner(change: &Change) -> Option<&Grant> {
    match &change.remedy {
        Remedy::Grant { grant, .. } => Some(grant),
        _ => None,
    }
}

fn is_acl(change: &Change) -> bool {
    matches!(manner(change), Some(Grant::Acl { .. }))
}

/// A later grant of the same kind on the same path includes the earlier one.
fn without_superseded(changes: Vec<Change>) -> Vec<Change> {
    let place = |change: &Change| match &change.remedy {
        Remedy::Grant { grant: Grant::Quota { kind, .. }, path, .. } => {
            Some((None, Some(*kind), path.clone()))
        }
        Remedy::Grant { grant: Grant::Acl { recursive: true, .. }, .. } => None,
        Remedy::Grant { grant, path, .. } => Some((Some(discriminant(grant)), None, path.clone())),
        _ => None,
    };
    let mut kept: Vec<Change> = Vec::new();
    for change in changes {
        kept.retain(|earlier| place(earlier).is_none() || place(earlier) != place(&change));
        kept.push(change);
    }
    kept
}

fn delivered(run: &Run, step: usize) -> u64 {
    Execution::of_step(run, step).iter().map(Execution::delivered).fold(0, u64::saturating_add)
}

/// What the step put in place, and at least one byte if a job wrote any for a target.
fn duty(run: &Run, step: usize) -> u64 {
    let has_output = |execution: &Execution| {
        execution.writes.iter().any(|write| write.aim.writes())
            && execution.landmarks().any(
                |(_, event)| matches!(event, Event::Job(job) if job.outputs.iter().any(|size| *size > 0)),
            )
    };
    delivered(run, step).max(Execution::of_step(run, step).iter().any(has_output).into())
}

fn does_its_job(run: &Run, step: usize, bytes: u64) -> bool {
    run.steps.get(step).is_some_and(|step| step.ok) && delivered(run, step) >= bytes.max(duty(run, step))
}
