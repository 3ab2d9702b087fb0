//! Findings, cost, fixes and comparisons as plain text for a terminal.

use movelab_hive::HiveVersion;
use movelab_insight::{Appraisal, Comparison, Cost, Finding, Fix, findings_and_cost};
use movelab_scenario::{Run, Scenario};

use super::{
    compare, cost, finding_quote, finding_text, finding_title, fix_cautions, fix_summary, snippet_label,
    words,
};
use crate::report::{Page, labelled};
use crate::{Lang, Text, messages};

messages! {
    headed(title, step) = "{title}, {step}", "{title}，{step}";
    from_to(label, left, right) = "{label}: {left} → {right}", "{label}：{left} → {right}";
    only_in(side) = "only in {side}", "仅 {side} 有";
    in_both = "in both", "两者都有";
    no_fix = "No change that was tried removes this while the step still does its job.", "试过的改动都无法在完成该步骤的同时消除这个问题。";
}

const SIDES: [&str; 2] = ["A", "B"];

impl Page {
    fn finding(&mut self, lang: Lang, depth: usize, prefix: &str, scenario: &Scenario, finding: &Finding) {
        let heading = headed(lang, finding_title(lang, finding.kind), words::in_step(lang, finding.step + 1));
        self.line(depth, prefix, &heading.plain());
        self.line(depth + 1, "", &finding_text(lang, scenario, finding).plain());
        self.line(depth + 1, "| ", finding_quote(finding).unwrap_or_default());
    }

    fn findings(&mut self, lang: Lang, run: &Run, found: &[Finding]) {
        found.iter().for_each(|finding| self.finding(lang, 1, "", &run.scenario, finding));
        if found.is_empty() {
            self.line(1, "", words::nothing_to_notice(lang));
        }
    }

    fn cost(&mut self, lang: Lang, figures: &Cost) {
        for (label, value) in cost::row_labels(lang).into_iter().zip(cost::row_values(lang, figures)) {
            self.line(1, "", &labelled(lang, label, value).plain());
        }
        if let Err(setting) = figures.milliseconds {
            self.line(1, "! ", &cost::unusable(lang, setting.key).plain());
        }
    }
}

pub(crate) fn append_findings(page: &mut Page, lang: Lang, run: &Run) {
    let (found, figures) = findings_and_cost(run);
    page.section(cost::title(lang));
    page.cost(lang, &figures);
    page.section(words::to_notice(lang));
    page.findings(lang, run, &found);
}

/// Each finding of the run, with the fixes that were found for it.
pub fn fixes_report(lang: Lang, run: &Run, found: &[(Finding, Vec<Fix>)]) -> String {
    let mut page = Page::default();
    if found.is_empty() {
        page.line(0, "", words::nothing_to_notice(lang));
    }
    for (finding, fixes) in found {
        page.gap();
        page.finding(lang, 0, "", &run.scenario, finding);
        if fixes.is_empty() {
            page.line(1, "! ", no_fix(lang));
        }
        for (fix, place) in fixes.iter().zip(1..) {
            page.gap();
            page.line(1, &format!("{place}. "), &fix_summary(lang, fix).plain());
            for snippet in fix.changes.iter().flat_map(|change| &change.snippets) {
                page.line(2, "", labelled(lang, snippet_label(lang, snippet.kind), "").plain().trim_end());
                page.line(3, "", &snippet.text);
            }
            page.line(2, "! ", &fix_cautions(lang, fix).plain());
            let cured: Vec<Text> =
                fix.also_cures.iter().map(|kind| finding_title(lang, *kind).into()).collect();
            if !cured.is_empty() {
                page.line(2, "", &labelled(lang, words::also_cures(lang), Text::join(&cured, "; ")).plain());
            }
            for finding in &fix.brings {
                page.finding(
                    lang,
                    2,
                    &labelled(lang, words::brings(lang), "").plain(),
                    &fix.changed,
                    finding,
                );
            }
        }
    }
    page.0
}

pub fn comparison_report(lang: Lang, names: [&str; 2], sides: [&Appraisal; 2]) -> String {
    let [left, right] = sides;
    let (mut page, comparison) = (Page::default(), Comparison::of(left, right));
    for ((letter, name), side) in SIDES.iter().zip(names).zip(sides) {
        let about = [name.into(), compare::versions(lang, &side.run), compare::outcome(lang, &side.run)];
        page.line(0, "", &labelled(lang, letter, Text::join(&about, " · ")).plain());
    }

    page.section(compare::where_they_part(lang));
    if comparison.parting.is_none() {
        page.line(1, "", compare::never_part(lang));
    }
    let events = comparison.parting.iter().flat_map(|parting| parting.events);
    for ((letter, side), event) in SIDES.iter().zip(sides).zip(events) {
        let card = event.and_then(|event| compare::card_of(lang, &side.run, event));
        let summary =
            card.as_ref().map_or_else(|| compare::not_asked(lang).into(), |card| card.summary(lang));
        page.line(1, "", &labelled(lang, letter, summary).plain());
        page.line(2, "", &card.map(|card| card.body.plain()).unwrap_or_default());
    }

    page.section(compare::findings(lang));
    for (((letter, side), is_own), is_left) in
        SIDES.iter().zip(sides).zip(&comparison.is_own_finding).zip([true, false])
    {
        for (finding, is_own) in side.findings.iter().zip(is_own).filter(|(_, is_own)| is_left || **is_own) {
            let place = if *is_own { only_in(lang, letter) } else { in_both(lang).into() };
            page.finding(lang, 1, &format!("[{}] ", place.plain()), &side.run.scenario, finding);
        }
    }
    if sides.iter().all(|side| side.findings.is_empty()) {
        page.line(1, "", compare::none(lang));
    }

    page.section(compare::cost(lang));
    let [ours, theirs] = sides.map(|side| cost::row_values(lang, &side.cost));
    for ((label, ours), theirs) in cost::row_labels(lang).into_iter().zip(ours).zip(theirs) {
        let line =
            if ours == theirs { labelled(lang, label, ours) } else { from_to(lang, label, ours, theirs) };
        page.line(1, "", &line.plain());
    }

    page.section(compare::trees(lang));
    if comparison.trees.is_empty() {
        page.line(1, "", compare::same_trees(lang));
    }
    for difference in &comparison.trees {
        page.line(1, "", &compare::place(lang, difference).plain());
        for (letter, state) in SIDES.iter().zip(&difference.states) {
            page.line(2, "", &labelled(lang, letter, compare::state(lang, state.as_ref())).plain());
        }
    }
    page.0
}

/// One scenario on each version. `None` stands for a version that cannot run it.
pub fn versions_report(lang: Lang, runs: &[(HiveVersion, Option<Appraisal>)]) -> String {
    let mut page = Page::default();
    for (version, appraisal) in runs {
        page.gap();
        let Some(Appraisal { run, findings, cost }) = appraisal else {
            page.line(0, "", &labelled(lang, format!("Hive {version}"), words::cannot_run(lang)).plain());
            continue;
        };
        page.line(0, "", &labelled(lang, compare::versions(lang, run), compare::outcome(lang, run)).plain());
        page.cost(lang, cost);
        page.findings(lang, run, findings);
    }
    page.0
}
