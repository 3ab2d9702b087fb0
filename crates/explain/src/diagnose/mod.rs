//! The sentences of Diagnose: what was read, what was assumed, and what the run shows.

mod assumed;
mod causes;
mod damage;
pub mod page;
mod understood;
mod verdict;

use movelab_insight::diagnosis::Diagnosis;
use movelab_insight::paste::{MAX_PASTE_BYTES, Paste, Topic};
use movelab_insight::{Finding, findings};
use movelab_scenario::ScenarioError;

pub use assumed::assumption;
pub use causes::{cause, outside};
pub use damage::{Remedy, damage, remedies};
pub use understood::{line_numbers, understood, versions};
pub use verdict::{advice, on_version, verdict};

use crate::insight::words::to_notice;
use crate::insight::{finding_text, finding_title};
use crate::{Lang, Text, errors, size};

crate::messages! {
    longer_than(limit) = "The paste is longer than {limit}. Keep the statement, the error, and the listings of the paths that they name.",
        "粘贴的内容超过 {limit}。请只保留语句、报错，以及其中涉及路径的列表。";
    pub nothing_read() = "Nothing here was recognised. Paste the statement and its error, or the output of `hdfs dfs -ls`.",
        "没有识别出任何内容。请粘贴语句及其报错，或 `hdfs dfs -ls` 的输出。";
    cannot_build(why) = "No scenario can be built from this. {why}", "无法据此生成场景。{why}";
}

pub fn too_long(lang: Lang) -> Text {
    longer_than(lang, size(MAX_PASTE_BYTES as u64))
}

pub fn no_scenario(lang: Lang, error: &ScenarioError) -> Text {
    cannot_build(lang, errors::scenario_problem(lang, &error.kind))
}

/// The diagnosis for a terminal. Skipped lines are given by number, as they may hold secrets.
pub fn report(lang: Lang, paste: &Paste, diagnosis: &Diagnosis) -> String {
    let mut report = format!("\n{}\n", verdict(lang, diagnosis));
    report.extend(advice(lang, paste, diagnosis).iter().map(|line| format!("  {}\n", line.plain())));
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            report.extend(["\n", title, "\n"]);
            report.extend(lines.iter().flat_map(|text| text.lines()).flat_map(|line| ["  ", line, "\n"]));
        }
    };
    let plain = |texts: Vec<Text>| Vec::from_iter(texts.iter().map(Text::plain));
    let labelled = |(label, text): (&str, Text)| format!("{label}{}{}", lang.pick(": ", "："), text.plain());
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
        labelled((finding_title(lang, finding.kind), finding_text(lang, &diagnosis.run, &finding)))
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
    section(page::version(lang), plain(versions(lang, diagnosis)));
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
    report
}
