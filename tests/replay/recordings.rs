//! Finds the recordings under `tests/recordings`.

use std::fs;
use std::path::Path;

use movelab_scenario::{Scenario, ScenarioError, Versions, parse_hadoop_version, parse_hive_version};
use serde_json::Value;

#[derive(Clone)]
pub struct Recording {
    pub name: String,
    /// Written to ask one question, and not generated.
    pub is_named: bool,
    pub hive: String,
    pub scenario: String,
    pub outcome: Value,
}

impl Recording {
    /// Its scenario, on the versions that were recorded.
    pub fn parse(&self) -> Result<Scenario, ScenarioError> {
        let hive = Some(parse_hive_version(&self.hive).unwrap());
        let hadoop = Some(parse_hadoop_version(self.outcome["hadoop"].as_str().unwrap()).unwrap());
        Scenario::parse_with(&self.scenario, Versions { hive, hadoop })
    }

    pub fn uses_hive(&self) -> bool {
        self.outcome["steps"].as_array().unwrap().iter().any(|step| step.get("distcp").is_some())
    }
}

pub fn all() -> Vec<Recording> {
    under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../recordings"))
}

fn under(path: &Path) -> Vec<Recording> {
    if path.is_dir() {
        let mut entries: Vec<_> = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).collect();
        entries.sort();
        return entries.iter().flat_map(|entry| under(entry)).collect();
    }
    let file = path.file_name().unwrap().to_str().unwrap();
    if file.ends_with(".jsonl") {
        return fs::read_to_string(path).unwrap().lines().map(|line| generated(file, line)).collect();
    }
    let named = file.strip_suffix(".json").and_then(|stem| stem.split_once(".hive-"));
    Vec::from_iter(named.map(|(name, versions)| Recording {
        name: format!("{}/{name}", path.parent().unwrap().file_name().unwrap().display()),
        is_named: true,
        hive: versions.split_once(".hadoop-").map_or(versions, |(hive, _)| hive).to_owned(),
        scenario: fs::read_to_string(path.with_file_name(format!("{name}.toml"))).unwrap(),
        outcome: serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap(),
    }))
}

fn generated(file: &str, line: &str) -> Recording {
    let mut case: Value = serde_json::from_str(line).unwrap();
    let scenario = case["scenario"].as_str().unwrap().to_owned();
    let hive = scenario.lines().find_map(|line| line.strip_prefix("hive = \"")?.strip_suffix('"')).unwrap();
    Recording {
        name: format!("{file}:{}", case["name"].as_str().unwrap()),
        is_named: false,
        hive: hive.to_owned(),
        outcome: case["outcome"].take(),
        scenario,
    }
}
