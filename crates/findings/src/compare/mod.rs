//! Two runs side by side.

mod parting;
mod trees;

use std::rc::Rc;

use movelab_scenario::{Command, Run, Scenario, Step, play};

pub use parting::Parting;
pub use trees::{NodeState, TreeDifference};

use crate::execution::Execution;
use crate::{Cost, Finding, finding};

/// A run with what it means, worked out once.
#[derive(Debug)]
pub struct Appraisal {
    pub run: Rc<Run>,
    pub findings: Vec<Finding>,
    pub cost: Cost,
}

/// Appraisals are equal when they are of the very same run, which is quick to tell.
impl PartialEq for Appraisal {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.run, &other.run)
    }
}

impl Appraisal {
    pub fn new(run: Rc<Run>) -> Self {
        let (findings, cost) = findings_and_cost(&run);
        Self { run, findings, cost }
    }

    /// `None` if the text is no scenario, or is past a limit.
    pub fn of_text(text: &str) -> Option<Self> {
        Some(Self::new(Rc::new(play(text).ok()?)))
    }
}

/// Both from one reading of the trace.
pub fn findings_and_cost(run: &Run) -> (Vec<Finding>, Cost) {
    let executions = Execution::of_run(run);
    (finding::of_executions(run, &executions), Cost::of_executions(run, &executions))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// `None` if both runs decide everything alike.
    pub parting: Option<Parting>,
    /// How the final trees differ.
    pub trees: Vec<TreeDifference>,
    /// For the left run and the right, whether each finding is its alone.
    pub is_own_finding: [Vec<bool>; 2],
}

impl Comparison {
    pub fn of(left: &Appraisal, right: &Appraisal) -> Self {
        let own = |one: &Appraisal, other: &Appraisal| {
            let steps = StepPairs::new(&one.run.scenario, &other.run.scenario);
            one.findings.iter().map(|finding| !steps.has_like(finding, &other.findings)).collect()
        };
        Self {
            parting: parting::first(&left.run, &right.run),
            trees: trees::differences(&left.run, &right.run),
            is_own_finding: [own(left, right), own(right, left)],
        }
    }
}

/// Which step of one scenario is which of another, when steps have been added or rewritten.
pub struct StepPairs(Vec<Option<usize>>);

impl StepPairs {
    /// Steps pair up in order. The longer list passes over as many unlike steps as it has to spare.
    pub fn new(from: &Scenario, to: &Scenario) -> Self {
        let (mut pairs, mut next) = (Vec::new(), 0);
        for (index, step) in from.steps.iter().enumerate() {
            let left = from.steps.len() - index;
            let likeness = |at: usize| {
                let other = to.steps.get(at);
                other.map(|it| (it.run == step.run, kind_of(it) == kind_of(step), it.user == step.user))
            };
            let spare = to.steps.len().saturating_sub(next + left);
            // The first of the likest, since `max_by_key` gives the last.
            let at = (next..=next + spare.min(MAX_PASSED_STEPS))
                .rev()
                .max_by_key(|at| likeness(*at))
                .unwrap_or(next);
            let is_extra = to.steps.len().saturating_sub(next) < left
                && likeness(at).is_none_or(|(same, same_kind, _)| {
                    !same
                        && (!same_kind
                            || from.steps.get(index + 1).map(|it| &it.run)
                                == to.steps.get(at).map(|it| &it.run))
                });
            pairs.push((!is_extra).then_some(at));
            next = if is_extra { next } else { at + 1 };
        }
        Self(pairs)
    }

    pub fn partner(&self, step: usize) -> Option<usize> {
        self.0.get(step).copied().flatten()
    }

    /// Whether the other run's findings, which are in order, have one of this kind in the same step.
    pub fn has_like(&self, finding: &Finding, others: &[Finding]) -> bool {
        self.partner(finding.step).is_some_and(|step| {
            others.binary_search_by_key(&(step, finding.kind), |other| (other.step, other.kind)).is_ok()
        })
    }
}

/// How far ahead a step looks for its partner.
const MAX_PASSED_STEPS: usize = 16;

/// A shell command's name, such as `-mkdir`. All Hive steps are of one kind.
fn kind_of(step: &Step) -> Option<&str> {
    step.run.split_whitespace().nth(2).filter(|_| matches!(step.command, Command::Shell(_)))
}
