//! A finding in words, which need nothing more of its run.

use movelab_scenario::Scenario;
use movelab_text::{Lang, Text};
use serde::{Deserialize, Serialize};

use super::{finding_quote, finding_text};
use crate::{Finding, FindingKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingRow {
    pub kind: FindingKind,
    /// Counted from 1, and only if the scenario has several.
    pub step: Option<usize>,
    pub text: Text,
    /// Hive's or Hadoop's own words.
    pub quote: Option<String>,
}

impl FindingRow {
    pub fn new(lang: Lang, scenario: &Scenario, finding: &Finding) -> Self {
        Self {
            kind: finding.kind,
            step: (scenario.steps.len() > 1).then_some(finding.step + 1),
            text: finding_text(lang, scenario, finding),
            quote: finding_quote(finding).map(str::to_owned),
        }
    }
}
