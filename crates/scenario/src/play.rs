//! From a scenario's text to its run, or to the place in the text that asks for too much.

use movelab_hdfs::Effort;

use crate::{Budget, Limit, Run, Scenario, ScenarioError, ScenarioErrorKind, read_toml, run_within};

/// Reads a scenario and runs it, unless it is past a limit.
pub fn play(text: &str) -> Result<Run, ScenarioError> {
    play_within(text, Budget::Lifted)
}

pub fn play_within(text: &str, budget: Budget) -> Result<Run, ScenarioError> {
    run_within(&Scenario::parse(text)?, budget).within_limits(text)
}

impl Run {
    /// Refuses a run that was stopped at a limit, and points at that step in the scenario's text.
    pub fn within_limits(self, text: &str) -> Result<Self, ScenarioError> {
        let Some((step, limit)) = self.stopped else { return Ok(self) };
        read_toml(text, |root| {
            let steps = root.table()?.into_iter().find(|field| field.name == "steps");
            let steps = steps.and_then(|field| field.items()).unwrap_or_default();
            Err(steps.get(step).unwrap_or(root).error(ScenarioErrorKind::PastLimit(limit)))
        })
    }
}

impl ScenarioErrorKind {
    /// Whether nothing is wrong but the run's length, so that [`Budget::Lifted`] may yet play it.
    pub fn is_over_budget(&self) -> bool {
        *self == Self::PastLimit(Limit::Run(Effort::Work))
    }
}
