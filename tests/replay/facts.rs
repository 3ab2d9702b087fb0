//! What is compared between a recording and the model, one fact to a key.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    /// Each step's result, error lines and listings, and the final trees.
    Messages,
    /// Also the audit log, in any order, in steps without distcp.
    Calls,
}

type Facts = BTreeMap<String, Value>;

macro_rules! patterns {
    ($($(#[$comment:meta])* $name:ident = $pattern:literal;)*) => {
        $($(#[$comment])* static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());)*
    };
}

patterns! {
    NAMENODE = r"hdfs://[\w.:-]*";
    EXECUTION_ID = r"hive_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_\d{3}_\d+(-\d+)?";
    UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    MILLISECONDS = r"(\D)1\d{12}(\D|$)";
    OUTPUT_NUMBER = r"-ext-1\d{4}";
    /// Files whose length depends on the rows: ORC buckets, and the column statistics that Hive 3.1 leaves.
    BUCKET = r"/bucket_\d+(_\d+)?$";
    LEFT_STATISTICS = r"_hive_ID/-ext-N/000000_0$";
    /// How a launcher or a nested exception dresses a message is not compared.
    WRAPPERS = r#"^Exception in thread "main" |^Error: |java\.lang\.RuntimeException: "#;
    LISTING = r"^([-d][-rwxtT]{9}|Found \d+ items|# \w+: |(default:)?(user|group|mask|other):\w*:)";
    DATE_OR_REPLICAS = r"\d{4}-\d\d-\d\d \d\d:\d\d|(^-[-rwxtT]{9}[ +]) *\d+";
    /// The lines that a user would search the web for.
    ERROR_LINE = r"^(FAILED: |Failed with exception |-?[a-zA-Z]+: |[\w.]*Exception\b|The root scratch dir)";
    NOT_AN_ERROR = r"^(Moved|Usage|WARNING|Warning): ";
}

/// The text with whatever changes from run to run replaced.
fn steady(text: &str) -> String {
    let has_long_number = text.bytes().filter(u8::is_ascii_digit).count() >= 13;
    // The cheap test before each pattern keeps a debug build quick.
    let replacements = [
        (text.contains("hdfs://"), &NAMENODE, "hdfs://nn"),
        (text.contains("hive_2"), &EXECUTION_ID, "hive_ID"),
        (text.matches('-').count() >= 4, &UUID, "UUID"),
        (has_long_number, &MILLISECONDS, "${1}TIME${2}"),
        (text.contains("-ext-"), &OUTPUT_NUMBER, "-ext-N"),
    ];
    let applying = replacements.into_iter().filter(|(may_match, ..)| *may_match);
    applying.fold(text.to_owned(), |text, (_, pattern, name)| pattern.replace_all(&text, name).into_owned())
}

fn lines(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|line| steady(line.as_str().unwrap())).collect()
}

fn sorted(list: &Value) -> Value {
    let mut lines = lines(list);
    lines.sort();
    lines.into()
}

/// `recorded` says which facts this case has.
pub fn facts(outcome: &Value, recorded: &Value, hive: &str, level: Level) -> Facts {
    let steps = outcome["steps"].as_array().unwrap();
    let mut facts = Facts::from([("steps".to_owned(), steps.len().into())]);
    for (number, (step, real)) in (1..).zip(steps.iter().zip(recorded["steps"].as_array().unwrap())) {
        facts.extend(
            step_facts(step, real, level)
                .into_iter()
                .map(|(key, fact)| (format!("step {number} {key}"), fact)),
        );
    }
    for side in ["hdfs", "local"] {
        for (path, node) in outcome[side].as_object().unwrap() {
            let mut node = node.clone();
            if let Some(acl) = node.get_mut("acl") {
                *acl = sorted(acl);
            }
            let path = steady(path);
            let is_statistics = hive == "3.1" && LEFT_STATISTICS.is_match(&path);
            if let Some(size) = node.get_mut("size").filter(|_| is_statistics || BUCKET.is_match(&path)) {
                *size = "any".into();
            }
            facts.insert(format!("{side} {path}"), node);
        }
    }
    facts
}

fn step_facts(step: &Value, real: &Value, level: Level) -> Facts {
    let mut facts = vec![("ok", step["ok"].clone())];
    let console = lines(&step["console"]);
    if real.get("distcp").is_some() {
        facts.extend(["mappers", "distcp"].map(|key| (key, step[key].clone())));
        facts.push(("files copied", sorted(&step["copied"])));
    } else {
        let rows = console
            .iter()
            .filter(|line| LISTING.is_match(line))
            .map(|row| DATE_OR_REPLICAS.replace_all(row, "${1} "));
        facts.push((
            "listing",
            rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect(),
        ));
    }
    if real["ok"] == false {
        let unwrapped = console.iter().map(|line| WRAPPERS.replace_all(line, ""));
        facts.push((
            "errors",
            unwrapped.filter(|line| ERROR_LINE.is_match(line) && !NOT_AN_ERROR.is_match(line)).collect(),
        ));
    }
    let mut facts: Facts = facts.into_iter().map(|(key, fact)| (key.to_owned(), fact)).collect();
    if level == Level::Calls && real.get("audit").is_some() && real["distcp"].as_u64().unwrap_or(0) == 0 {
        for call in
            lines(&step["audit"]).iter().filter(|line| !line.contains("UUID") && !line.contains("DENIED"))
        {
            let count = facts.entry(format!("call {call}")).or_default();
            *count = (count.as_u64().unwrap_or(0) + 1).into();
        }
    }
    facts
}
