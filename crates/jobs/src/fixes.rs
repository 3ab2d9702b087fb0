//! Find a fix.

use std::rc::Rc;

use movelab_findings::words::FindingRow;
use movelab_findings::{Analysis, FindingKind};
use movelab_fixes::words::{fix_cautions, fix_summary, snippet_label};
use movelab_fixes::{Fix, FixSearch};
use movelab_text::{Lang, Text};
use serde::{Deserialize, Serialize};

use crate::{Job, Replies, Translated, WithScenario};

/// Its progress counts the changes that were run. Its outputs are the fixes, least invasive first, each made in the scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindFixes {
    pub scenario: Rc<str>,
    /// Which of the run's findings. The same text always gives the same ones.
    pub finding: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FixView {
    pub summary: Text,
    /// Where each is typed, and its text.
    pub snippets: Vec<(String, String)>,
    pub cautions: Text,
    pub also_cures: Vec<FindingKind>,
    pub brings: Vec<FindingRow>,
}

impl Job for FindFixes {
    const NAME: &str = "fixes";
    type Output = WithScenario<FixView>;

    fn run(&self, replies: &mut Replies<Self::Output>) {
        let Some(mut search) = self.search() else { return };
        replies.progress(search.progress());
        while search.advance() {
            replies.progress(search.progress());
        }
        replies.progress(search.progress());
        for fix in search.fixes() {
            let view = Translated::new(|lang| FixView::new(lang, &fix));
            replies.output(WithScenario { scenario: fix.scenario.into(), view });
        }
    }
}

impl FindFixes {
    fn search(&self) -> Option<FixSearch> {
        let analysis = Analysis::of_text(&self.scenario)?;
        Some(FixSearch::new(&self.scenario, &analysis.run, analysis.findings.get(self.finding)?))
    }
}

impl FixView {
    fn new(lang: Lang, fix: &Fix) -> Self {
        let snippets = fix.snippets().into_iter();
        Self {
            summary: fix_summary(lang, fix),
            snippets: snippets.map(|it| (snippet_label(lang, it.kind).into(), it.text.clone())).collect(),
            cautions: fix_cautions(lang, fix),
            also_cures: fix.also_cures.clone(),
            brings: fix.brings.iter().map(|finding| FindingRow::new(lang, &fix.changed, finding)).collect(),
        }
    }
}
