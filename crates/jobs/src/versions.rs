//! One scenario on every version of Hive.

use std::rc::Rc;

use movelab_findings::words::compare as words;
use movelab_findings::{Analysis, Comparison, FindingKind};
use movelab_fixes::on_version;
use movelab_hive::HiveVersion;
use movelab_text::Text;
use serde::{Deserialize, Serialize};

use crate::comparison::RunSummary;
use crate::{Job, Replies, Translated, WithScenario};

/// It has an output for each of [`HiveVersion::ALL`] in turn: `None` if that cannot run the scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AllVersions {
    pub scenario: Rc<str>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct VersionView {
    pub is_current: bool,
    pub hadoop: String,
    pub summary: RunSummary,
    /// The kind of each finding.
    pub findings: Vec<FindingKind>,
    /// What it first does differently from the current version.
    pub divergence: Text,
    /// How many paths end differently.
    pub differences: usize,
}

impl Job for AllVersions {
    const NAME: &str = "versions";
    type Output = Option<WithScenario<VersionView>>;

    fn run(&self, replies: &mut Replies<Self::Output>) {
        replies.progress((0, HiveVersion::ALL.len()));
        let now = Analysis::of_text(&self.scenario);
        for (done, version) in (1..).zip(HiveVersion::ALL) {
            replies.output(now.as_ref().and_then(|now| run_on(version, &self.scenario, now)));
            replies.progress((done, HiveVersion::ALL.len()));
        }
    }
}

fn run_on(version: HiveVersion, text: &str, now: &Analysis) -> Option<WithScenario<VersionView>> {
    let text = on_version(text, version)?;
    let other = Analysis::of_text(&text)?;
    let comparison = Comparison::of(now, &other);
    let [ours, theirs] = [&now.run.scenario, &other.run.scenario];
    let view = Translated::new(|lang| VersionView {
        is_current: (theirs.hive, theirs.hadoop) == (ours.hive, ours.hadoop),
        hadoop: theirs.hadoop.name().into(),
        summary: RunSummary::new(lang, &other),
        findings: other.findings.iter().map(|finding| finding.kind).collect(),
        divergence: words::departure(lang, [&now.run, &other.run], comparison.divergence),
        differences: comparison.trees.iter().map(|difference| 1 + difference.more).sum(),
    });
    Some(WithScenario { scenario: text.into(), view })
}
