//! One scenario on every version of Hive.

use std::rc::Rc;

use movelab_findings::words::compare as words;
use movelab_findings::{Appraisal, Comparison, FindingKind};
use movelab_fixes::on_version;
use movelab_hive::HiveVersion;
use movelab_text::{Lang, Text};
use serde::{Deserialize, Serialize};

use crate::comparison::RunSummary;
use crate::{Job, Replies};

/// It has an output for each of [`HiveVersion::ALL`] in turn: `None` if that cannot run the scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AllVersions {
    pub scenario: Rc<str>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct VersionView {
    /// The scenario's text for this version.
    pub scenario: Rc<str>,
    pub is_current: bool,
    pub hadoop: String,
    pub summary: RunSummary,
    /// The kind of each finding.
    pub findings: Vec<FindingKind>,
    /// What it first does differently from the current version.
    pub parting: Text,
    /// How many paths end differently.
    pub differences: usize,
}

impl Job for AllVersions {
    const NAME: &str = "versions";
    type Output = Option<VersionView>;

    fn run(&self, replies: &mut Replies<Self::Output>) {
        replies.progress((0, HiveVersion::ALL.len()));
        let now = Appraisal::of_text(&self.scenario);
        for (done, version) in (1..).zip(HiveVersion::ALL) {
            let other = now.as_ref().and_then(|now| OnVersion::run(&self.scenario, now, version));
            replies.output(|lang| other.as_ref().map(|other| other.view(lang)));
            replies.progress((done, HiveVersion::ALL.len()));
        }
    }
}

struct OnVersion<'a> {
    now: &'a Appraisal,
    text: Rc<str>,
    other: Appraisal,
    comparison: Comparison,
}

impl<'a> OnVersion<'a> {
    fn run(text: &str, now: &'a Appraisal, version: HiveVersion) -> Option<Self> {
        let text = on_version(text, version)?;
        let other = Appraisal::of_text(&text)?;
        Some(Self { now, text: text.into(), comparison: Comparison::of(now, &other), other })
    }

    fn view(&self, lang: Lang) -> VersionView {
        let (now, other) = (&*self.now.run, &*self.other.run);
        VersionView {
            scenario: self.text.clone(),
            is_current: (other.scenario.hive, other.scenario.hadoop)
                == (now.scenario.hive, now.scenario.hadoop),
            hadoop: other.scenario.hadoop.name().into(),
            summary: RunSummary::new(lang, &self.other),
            findings: self.other.findings.iter().map(|finding| finding.kind).collect(),
            parting: words::departure(lang, [now, other], self.comparison.parting),
            differences: self.comparison.trees.iter().map(|difference| 1 + difference.more).sum(),
        }
    }
}
