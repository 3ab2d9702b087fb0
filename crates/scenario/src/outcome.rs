//! The result of a run in the shape that the recorder of real clusters also prints.

use std::collections::BTreeMap;

use movelab_hdfs::{Call, FileSystem, FsEvent, Node, Operation, Path};
use movelab_spark::SparkVersion;
use serde::Serialize;

use crate::{Event, Run, Step, StepRun, audit_lines};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    pub hive: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spark: Option<&'static str>,
    pub hadoop: &'static str,
    pub steps: Vec<StepOutcome>,
    pub hdfs: BTreeMap<String, NodeOutcome>,
    pub local: BTreeMap<String, NodeOutcome>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub objects: BTreeMap<String, NodeOutcome>,
}

/// The optional keys are there for steps of Hive and Spark.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StepOutcome {
    pub ok: bool,
    /// The number of map tasks of each of Hive's jobs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mappers: Option<Vec<usize>>,
    /// The HDFS files that were written by copying bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copied: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distcp: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub causes: Option<Vec<String>>,
    pub console: Vec<String>,
    pub audit: Vec<String>,
    /// How many of those lines came before the step that overlaps this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit_before_wait: Option<usize>,
    /// Each object that was uploaded, or copied within its store as a rename does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects_written: Vec<String>,
}

/// Outside HDFS a node has at most a size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct NodeOutcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub acl: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
}

impl Run {
    pub fn outcome(&self) -> Outcome {
        let view = self.storage.latest();
        let below_root = |system: &FileSystem| view.root(system).walk().skip(1);
        let stores = view.file_systems().filter(|system| matches!(system, FileSystem::Store(_)));
        Outcome {
            hive: self.scenario.hive.name(),
            spark: self.scenario.spark.map(SparkVersion::name),
            hadoop: self.scenario.hadoop.name(),
            steps: self
                .scenario
                .steps
                .iter()
                .zip(&self.steps)
                .map(|(written, step)| self.step_outcome(written, step))
                .collect(),
            hdfs: view
                .file_systems()
                .filter(|system| matches!(system, FileSystem::Hdfs | FileSystem::OtherHdfs(_)))
                .flat_map(|system| view.root(system).walk())
                .map(|node| (as_written(&node.path()).to_owned(), owned(node)))
                .collect(),
            local: below_root(&FileSystem::Local)
                .map(|node| (node.path().path().to_owned(), unowned(node)))
                .collect(),
            objects: stores
                .flat_map(below_root)
                .map(|node| (node.path().to_string(), unowned(node)))
                .collect(),
        }
    }

    fn step_outcome(&self, written: &Step, step: &StepRun) -> StepOutcome {
        let (mut console, mut audit, mut copied) = (Vec::new(), Vec::new(), Vec::new());
        let (mut objects_written, mut audit_before_wait) = (Vec::new(), None);
        for (_, event) in self.events_of(step) {
            audit.extend(audit_lines(self, event));
            match event {
                Event::Fs(FsEvent::Console(text)) => {
                    console.extend(text.lines().filter(|line| !line.is_empty()).map(str::to_owned))
                }
                Event::Fs(FsEvent::Call(call)) => {
                    copied.extend(is_copy(call).then(|| call.path.path().to_owned()));
                    objects_written.extend(writes_object(call).then(|| call.path.to_string()));
                }
                Event::Waits => audit_before_wait = Some(audit.len()),
                _ => {}
            }
        }
        copied.sort();
        objects_written.sort();
        let report = step.report.as_ref();
        StepOutcome {
            ok: step.ok,
            mappers: report.filter(|_| written.spark.is_none()).map(|report| report.mappers.clone()),
            copied: report.map(|_| copied),
            distcp: report.map(|report| report.distcp_jobs),
            causes: report.map(|report| report.causes.clone()),
            console,
            audit,
            audit_before_wait,
            objects_written,
        }
    }
}

fn as_written(path: &Path) -> &str {
    if path.is_on_default_fs() { path.path() } else { path.as_str() }
}

fn is_copy(call: &Call) -> bool {
    matches!(call.operation, Operation::Create { copy_of: Some(_), .. })
        && call.path.is_on_hdfs()
        && call.error().is_none()
}

fn writes_object(call: &Call) -> bool {
    matches!(call.operation, Operation::Create { .. })
        && matches!(call.path.file_system(), Some(FileSystem::Store(_)))
        && call.error().is_none()
}

fn unowned(node: Node<'_>) -> NodeOutcome {
    NodeOutcome { size: node.file().map(|file| file.size), ..NodeOutcome::default() }
}

fn owned(node: Node<'_>) -> NodeOutcome {
    let attributes = node.attributes();
    NodeOutcome {
        mode: Some(attributes.mode.octal()),
        owner: Some(attributes.owner.to_string()),
        group: Some(attributes.group.to_string()),
        acl: attributes.acl.iter().map(ToString::to_string).collect(),
        zone: attributes.zone.as_deref().map(str::to_owned),
        ..unowned(node)
    }
}
