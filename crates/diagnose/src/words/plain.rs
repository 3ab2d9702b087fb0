//! The diagnosis as plain text for a terminal.

use movelab_findings::words::labels::to_notice;
use movelab_findings::words::{finding_quote, finding_text, finding_title};
use movelab_findings::{Finding, findings};
use movelab_paste::{Paste, Topic};
use movelab_text::{Lang, Page, Text, labelled};

use super::{
    advice, assumption, cause, damage, line_numbers, on_version, outside, page, remedies, understood,
    verdict, versions,
};
use crate::Diagnosis;

/// Skipped lines are given by number, as they may hold secrets.
pub fn report(lang: Lang, paste: &Paste, diagnosis: &Diagnosis) -> String {
    let mut report = Page::default();
    report.section(verdict(lang, diagnosis));
    advice(lang, paste, diagnosis).iter().for_each(|line| report.line(1, "", &line.plain()));
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            report.section(title);
            lines.iter().for_each(|line| report.line(1, "", line));
        }
    };
    let labelled = |(label, text): (&str, Text)| labelled(lang, label, text).plain();
    if let Some(lost) = &diagnosis.damage {
        let remedies =
            remedies(lang, lost).into_iter().flat_map(|remedy| [Some(remedy.text.plain()), remedy.commands]);
        section(
            page::destroyed(lang, lost),
            [damage(lang, lost).plain()].into_iter().chain(remedies.flatten()).collect(),
        );
    }
    let found = findings(&diagnosis.run).into_iter().filter(|finding| diagnosis.tells_of(finding));
    let told = |finding: Finding| {
        let text = labelled((
            finding_title(lang, finding.kind),
            finding_text(lang, &diagnosis.run.scenario, &finding),
        ));
        finding_quote(&finding).into_iter().flat_map(str::lines).fold(text, |text, line| text + "\n| " + line)
    };
    section(to_notice(lang), found.map(told).collect());
    section(
        page::possible_causes(lang),
        diagnosis.possible_causes.iter().map(|it| labelled(cause(lang, *it))).collect(),
    );
    section(
        page::not_modelled(lang),
        diagnosis.outside.iter().map(|it| labelled(outside(lang, *it))).collect(),
    );
    section(page::version(lang), versions(lang, diagnosis).iter().map(Text::plain).collect());
    let by_version =
        diagnosis.by_version.iter().map(|it| format!("Hive {}  {}", it.hive, on_version(lang, it).plain()));
    section(page::each_version(lang), by_version.collect());
    section(page::understood(lang), understood(lang, paste).into_iter().map(labelled).collect());
    section(
        page::skipped(lang),
        Vec::from_iter(line_numbers(lang, paste, Topic::Skipped).map(|it| it.plain())),
    );
    section(
        page::assumed(lang),
        diagnosis.assumptions.iter().map(|it| assumption(lang, it).plain()).collect(),
    );
    section(page::in_a_shell(lang), diagnosis.missing.shell.clone());
    section(page::in_hive(lang), diagnosis.missing.hive.clone());
    report.0
}
