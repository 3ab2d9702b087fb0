//! `movelab fix`: the changes that remove each finding.

use std::io;
use std::path::PathBuf;

use clap::Args;
use movelab_findings::{Finding, FindingOutcome};
use movelab_fixes::words::{fix_cautions, fix_summary, fixes_report};
use movelab_fixes::{Fix, fix_all};
use movelab_text::Lang;
use serde::Serialize;

use crate::input::{VersionFlags, play_file};
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<usize>>,
    summary: String,
    commands: Vec<&'a str>,
    caution: String,
    brings: Vec<FindingOutcome>,
    scenario: &'a str,
}

pub fn print(arguments: &Arguments, lang: Lang, all_read: &mut bool) -> io::Result<()> {
    let searched =
        play_file(&arguments.file, &arguments.versions, lang).map(|(text, run)| (fix_all(&text, &run), run));
    if !arguments.json {
        return terminal::print_or_complain(
            searched.map(|(found, run)| fixes_report(lang, &run, &found)),
            all_read,
        );
    }
    *all_read = searched.is_ok();
    let found = match searched {
        Ok((found, _)) => found,
        Err(message) => return terminal::write_json_error(&mut io::stdout(), &message),
    };
    let lines =
        found.iter().flat_map(|it| it.fixes.iter().filter_map(|fix| fix_line(lang, &it.findings, fix)));
    terminal::write_json(&mut io::stdout(), &serde_json::json!({ "fixes": Vec::from_iter(lines) }))
}

fn fix_line<'a>(lang: Lang, findings: &[Finding], fix: &'a Fix) -> Option<FixLine<'a>> {
    let finding = findings.first()?;
    let mut steps = Vec::from_iter(findings.iter().map(|finding| finding.step + 1));
    steps.dedup();
    Some(FixLine {
        finding: finding.kind.name(),
        step: finding.step + 1,
        steps: Some(steps).filter(|steps| steps.len() > 1),
        summary: fix_summary(lang, fix).plain(),
        commands: fix.snippets().into_iter().map(|it| it.text.as_str()).collect(),
        caution: fix_cautions(lang, fix).plain(),
        brings: fix.brings.iter().map(FindingOutcome::of).collect(),
        scenario: &fix.scenario,
    })
}
