//! The recordings under a path, laid out as in `tests/recordings`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use movelab_scenario::edit::Edit;
use movelab_scenario::{
    Scenario, ScenarioError, Versions, parse_hadoop_version, parse_hive_version, parse_spark_version, run,
};
use serde_json::{Value, json};

use crate::{Level, set_up};

pub const RECORDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../recordings");

const ON_SPARKS_BUILD: &str = include_str!("../../recordings/spark-build.txt");

const BY_CHANCE: &str = include_str!("../../recordings/chance.txt");

type Loaded<T> = Result<T, Box<dyn Error>>;

#[derive(Clone)]
pub struct Recording {
    pub name: String,
    /// Written to ask one question, and not generated.
    pub is_named: bool,
    pub hive: String,
    /// `hive` is then the one that it carries.
    pub spark: Option<String>,
    pub hadoop: String,
    pub scenario: String,
    pub outcome: Value,
    versions: Versions,
}

impl Recording {
    /// Those of a folder, of a named case's `.toml` file, or of a `.jsonl` file.
    pub fn under(path: &Path) -> Loaded<Vec<Self>> {
        let found = match path.extension().and_then(|extension| extension.to_str()) {
            _ if !path.exists() => Err("it does not exist".into()),
            _ if path.is_dir() => {
                let each: Loaded<Vec<_>> = entries(path)?.iter().map(|entry| Self::under(entry)).collect();
                return Ok(each?.into_iter().flatten().collect());
            }
            Some("toml") => Self::named(path),
            Some("jsonl") => Self::generated(path),
            _ => Ok(Vec::new()),
        };
        found.map_err(|error| format!("{}: {error}", path.display()).into())
    }

    /// Its scenario, on the versions that were recorded and with the recorder's set-up.
    pub fn parse(&self) -> Result<Scenario, ScenarioError> {
        Scenario::parse_with(&self.scenario, self.versions).map(|scenario| set_up::stated(scenario, self))
    }

    /// Its scenario's text with the recorder's set-up, for another build to run.
    pub fn text_as_played(&self) -> String {
        let edits = Scenario::parse_with(&self.scenario, self.versions)
            .map(|it| set_up::edits(&it, self))
            .unwrap_or_default();
        Edit::apply_all(&Vec::from_iter(&edits), &self.scenario).unwrap_or_else(|_| self.scenario.clone())
    }

    /// The model's outcome, or `{"error": …}`, as `movelab run --json` prints them.
    pub fn replay(&self) -> Value {
        match self.parse() {
            Ok(scenario) => without_sizes_from_rows(&self.scenario, json!(run(&scenario).outcome())),
            Err(error) => json!({ "error": format!("{error:?}") }),
        }
    }

    /// What sets the Hive that was played apart from Apache's release, as the end of a release's name.
    pub fn build(&self) -> &'static str {
        let file = self.name.split(':').next().unwrap_or_default();
        match self.hive.as_str() {
            "1.2" if self.outcome.get("distcp_job").is_some() => "+distcp",
            "1.2" if self.spark.is_some() => "+spark",
            "1.2" if ON_SPARKS_BUILD.lines().any(|line| line == file) => "+spark",
            _ => "",
        }
    }

    /// The strictest comparison that it must pass. Hive's generated cases are held to their results and messages.
    pub fn level(&self) -> Level {
        let has_calls = self.is_named || self.spark.is_some();
        if has_calls && self.chance() != Some("late") { Level::Calls } else { Level::Messages }
    }

    /// How a race came out, where that was not as the model plays it. `docs/recording.md` has the words.
    pub(crate) fn chance(&self) -> Option<&'static str> {
        BY_CHANCE.lines().find_map(|line| line.strip_prefix(&self.name)?.strip_prefix(' '))
    }

    /// Whether a service whose name starts so was real. In other recordings the recorder stood in for it.
    pub fn was_played_with(&self, service: &str) -> bool {
        let names = self.outcome.get("played_with").and_then(Value::as_array).into_iter().flatten();
        names.filter_map(Value::as_str).any(|name| name.starts_with(service))
    }

    /// `Hive 2.3` or `Spark 3.5`.
    pub fn engine(&self) -> String {
        self.spark.as_ref().map_or_else(|| format!("Hive {}", self.hive), |spark| format!("Spark {spark}"))
    }

    /// Whether a step runs on Hive or Spark, and not only in the shell.
    pub fn runs_statements(&self) -> bool {
        let steps = self.outcome.get("steps").and_then(Value::as_array);
        steps.into_iter().flatten().any(|step| step.get("distcp").is_some())
    }

    fn named(case: &Path) -> Loaded<Vec<Self>> {
        let (case, scenario) = (case.canonicalize()?, fs::read_to_string(case)?);
        let (topic, stem) = (case.parent().unwrap_or(&case), file_name(&case.with_extension("")));
        let mut recordings = Vec::new();
        for file in entries(topic)? {
            let name = file_name(&file);
            let label = name.strip_prefix(&format!("{stem}.")).and_then(|rest| rest.strip_suffix(".json"));
            let Some(("hive" | "spark", label)) = label.and_then(|label| label.split_once('-')) else {
                continue;
            };
            let hive = Some(label.split_once(".hadoop-").map_or(label, |(hive, _)| hive));
            let outcome = serde_json::from_str(&fs::read_to_string(&file)?)?;
            recordings.push(Self::new(
                format!("{}/{stem}", file_name(topic)),
                true,
                hive,
                &scenario,
                outcome,
            )?);
        }
        Ok(recordings)
    }

    fn generated(file: &Path) -> Loaded<Vec<Self>> {
        let recording = |line| {
            let case: Value = serde_json::from_str(line)?;
            let name = format!("{}:{}", file_name(file), text(&case, "name")?);
            let scenario = text(&case, "scenario")?;
            let hive = scenario.lines().find_map(|line| line.strip_prefix("hive = \"")?.strip_suffix('"'));
            let outcome = case.get("outcome").ok_or("a case has no `outcome`")?.clone();
            Self::new(name, false, hive, scenario, outcome)
        };
        fs::read_to_string(file)?.lines().map(recording).collect()
    }

    fn new(name: String, is_named: bool, hive: Option<&str>, scenario: &str, outcome: Value) -> Loaded<Self> {
        let spark = outcome.get("spark").and_then(Value::as_str).map(str::to_owned);
        let (hive, scenario) = match &spark {
            Some(spark) => {
                let version =
                    parse_spark_version(spark).map_err(|_| format!("Spark {spark} is not modelled"))?;
                (version.traits().hive.name(), &on_spark(scenario, spark))
            }
            None => (hive.ok_or("a scenario has no `hive`")?, &scenario.to_owned()),
        };
        let hadoop = text(&outcome, "hadoop")?.to_owned();
        let versions = Versions {
            hive: Some(parse_hive_version(hive).map_err(|_| format!("Hive {hive} is not modelled"))?),
            hadoop: Some(
                parse_hadoop_version(&hadoop).map_err(|_| format!("Hadoop {hadoop} is not modelled"))?,
            ),
        };
        Ok(Self {
            name,
            is_named,
            hive: hive.to_owned(),
            spark,
            hadoop,
            scenario: scenario.clone(),
            outcome: without_sizes_from_rows(scenario, outcome),
            versions,
        })
    }
}

fn on_spark(scenario: &str, version: &str) -> String {
    let line = |line: &str| {
        if line.starts_with("spark = ") { format!("spark = \"{version}\"\n") } else { line.to_owned() }
    };
    scenario.split_inclusive('\n').map(line).collect()
}

/// Where an `INSERT` groups or joins its rows, or deals them out at random or to buckets, they decide how large each task's file is.
fn without_sizes_from_rows(scenario: &str, mut outcome: Value) -> Value {
    let is_by_rows = |line: &str| {
        line.contains("INSERT")
            && ["GROUP BY", "rand(", "BUCKETS", " JOIN "].iter().any(|words| line.contains(words))
            || line.contains("ALTER TABLE") && line.contains("BUCKETS")
    };
    // How long an ORC or compressed file is depends on its rows too.
    let is_orc = scenario.contains("CONCATENATE");
    let is_compressed = scenario.contains("hive.exec.compress.output");
    if is_orc || is_compressed || scenario.lines().any(is_by_rows) {
        let nodes = outcome.get_mut("hdfs").and_then(Value::as_object_mut).into_iter().flatten();
        let of_tasks = nodes.filter(|(path, _)| {
            path.ends_with("_0")
                || is_orc && path.contains("_0_copy_")
                || is_compressed && path.contains("_0")
        });
        of_tasks.filter_map(|(_, node)| node.get_mut("size")).for_each(|size| *size = "any".into());
    }
    outcome
}

/// In name order.
fn entries(folder: &Path) -> Loaded<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Loaded<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn text<'a>(object: &'a Value, key: &str) -> Loaded<&'a str> {
    Ok(object[key].as_str().ok_or_else(|| format!("a case has no `{key}`"))?)
}
