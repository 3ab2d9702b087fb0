//! The cases of `scenarios.txt` and `pastes.txt`. Each starts with `## title`, and lines of
//! `#> key = value` say what is expected of it. All are invented, and their labels are model-labelled.

use movelab_findings::{Analysis, Finding, FindingKind};
use movelab_fixes::on_version;
use movelab_hive::HiveVersion;

pub const SCENARIOS: &str = include_str!("scenarios.txt");
pub const SLOW_EXPORT: &str = r#"
[users]
alice = ["analysts"]
bob = ["analysts"]
[hdfs]
"/data" = { owner = "alice", group = "analysts", mode = "775" }
"/data/out" = { mode = "750" }
"/data/out/old" = { size = "1K" }
[[steps]]
user = "alice"
run = "INSERT OVERWRITE DIRECTORY '/data/out' SELECT line FROM src"
writes = ["40M", "1K"]
"#;

pub struct Case {
    pub title: &'static str,
    pub labels: Vec<(&'static str, &'static str)>,
    pub text: String,
}

pub fn all(file: &'static str) -> Vec<Case> {
    let case = |block: &'static str| {
        let (title, rest) = block.split_once('\n').unwrap();
        let labels = rest.lines().filter_map(|line| line.strip_prefix("#> ")?.split_once(" = ")).collect();
        let lines = rest.split_inclusive('\n').filter(|line| !line.starts_with("#> "));
        Case { title, labels, text: lines.collect() }
    };
    file.strip_prefix("## ").unwrap().split("\n## ").map(case).collect()
}

pub fn on(text: &str, hive: &str) -> String {
    on_version(text, HiveVersion::parse(hive).unwrap()).unwrap()
}

/// The one scenario with these words in its title.
pub fn scenario(words: &str, hive: &str) -> String {
    let found = Vec::from_iter(all(SCENARIOS).into_iter().filter(|case| case.title.contains(words)));
    assert_eq!(found.len(), 1, "{words}");
    on(&found[0].text, hive)
}

pub fn analyse(text: &str) -> Analysis {
    Analysis::of_text(text).unwrap_or_else(|| panic!("no scenario:\n{text}"))
}

#[track_caller]
pub fn finding(analysis: &Analysis, kind: FindingKind) -> &Finding {
    analysis.findings.iter().find(|finding| finding.kind == kind).unwrap()
}

/// `1:failed 2:data-lost`, or `-` for none.
pub fn kinds(findings: &[Finding]) -> String {
    let names = Vec::from_iter(findings.iter().map(|it| format!("{}:{}", it.step + 1, it.kind.name())));
    if names.is_empty() { "-".to_owned() } else { names.join(" ") }
}
