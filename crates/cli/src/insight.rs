//! `movelab compare`, `movelab fix`, and the findings in `movelab run --json`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use movelab_explain::Lang;
use movelab_explain::insight::{comparison_report, fix_cautions, fix_summary, fixes_report, versions_report};
use movelab_hive::HiveVersion;
use movelab_insight::{Appraisal, Finding, FindingOutcome, Fix, find_fixes, findings, on_version};
use serde::Serialize;

use crate::input::{VersionFlags, play_file};
use crate::terminal;

#[derive(Args)]
pub struct CompareArguments {
    #[command(flatten)]
    versions: VersionFlags,
    /// A scenario file; - is standard input
    #[arg(value_name = "A")]
    left: PathBuf,
    /// The other scenario. Without it, A runs on every version of Hive
    #[arg(value_name = "B")]
    right: Option<PathBuf>,
}

#[derive(Args)]
pub struct FixArguments {
    /// Print the fixes as one line of JSON, each with the changed scenario
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    versions: VersionFlags,
    /// A scenario file; - is standard input
    file: PathBuf,
}

#[derive(Serialize)]
struct FixLine<'a> {
    finding: &'static str,
    step: usize,
    summary: String,
    commands: Vec<&'a str>,
    caution: String,
    brings: Vec<FindingOutcome>,
    scenario: &'a str,
}

pub fn compare(arguments: &CompareArguments, lang: Lang, all_read: &mut bool) -> io::Result<()> {
    let read = |file| play_file(file, &arguments.versions, lang);
    let report = read(&arguments.left).and_then(|(text, left)| {
        let Some(other) = &arguments.right else {
            let on =
                |version| (version, on_version(&text, version).and_then(|text| Appraisal::of_text(&text)));
            return Ok(versions_report(lang, &HiveVersion::ALL.iter().copied().map(on).collect::<Vec<_>>()));
        };
        let (_, right) = read(other)?;
        let names = [&arguments.left, other].map(|file| file.to_string_lossy());
        Ok(comparison_report(
            lang,
            names.each_ref().map(|name| &**name),
            [&Appraisal::new(left.into()), &Appraisal::new(right.into())],
        ))
    });
    print(report, all_read)
}

pub fn fix(arguments: &FixArguments, lang: Lang, all_read: &mut bool) -> io::Result<()> {
    let searched = play_file(&arguments.file, &arguments.versions, lang).map(|(text, run)| {
        let with_fixes = |finding: Finding| {
            let fixes = find_fixes(&text, &run, &finding);
            (finding, fixes)
        };
        let found: Vec<(Finding, Vec<Fix>)> = findings(&run).into_iter().map(with_fixes).collect();
        (run, found)
    });
    if !arguments.json {
        return print(searched.map(|(run, found)| fixes_report(lang, &run, &found)), all_read);
    }
    *all_read = searched.is_ok();
    let line = match &searched {
        Err(message) => serde_json::json!({ "error": message }),
        Ok((_, found)) => {
            let pairs = found.iter().flat_map(|(finding, fixes)| fixes.iter().map(move |fix| (finding, fix)));
            serde_json::json!({ "fixes": pairs.map(|(finding, fix)| fix_line(lang, finding, fix)).collect::<Vec<_>>() })
        }
    };
    terminal::write_json(&mut io::stdout(), &line)
}

fn fix_line<'a>(lang: Lang, finding: &Finding, fix: &'a Fix) -> FixLine<'a> {
    FixLine {
        finding: finding.kind.name(),
        step: finding.step + 1,
        summary: fix_summary(lang, fix).plain(),
        commands: fix.changes.iter().flat_map(|change| &change.snippets).map(|it| it.text.as_str()).collect(),
        caution: fix_cautions(lang, fix).plain(),
        brings: fix.brings.iter().map(FindingOutcome::of).collect(),
        scenario: &fix.scenario,
    }
}

fn print(report: Result<String, String>, all_read: &mut bool) -> io::Result<()> {
    *all_read = report.is_ok();
    match report {
        Ok(text) => io::stdout().write_all(terminal::harmless(&text).as_bytes()),
        Err(message) => {
            terminal::complain(&message);
            Ok(())
        }
    }
}
