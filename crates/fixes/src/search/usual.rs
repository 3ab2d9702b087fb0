//! What an engineer would do about a finding. A trial alone also passes what only hides it from the model.

use movelab_findings::FindingKind;
use movelab_hdfs::settings::TRASH_INTERVAL;
use movelab_hive::settings::{COST_BASED, FRAMEWORK, INPUT_FORMAT, SET_UGI, TRANSACTION_MANAGER};
use movelab_spark::settings::{OTHER_COMMITTERS, PARALLELISM_FIRST};

use crate::Remedy;

/// These describe the model's cluster, and no real one reads them.
const MODEL_PREFIX: &str = "movelab.";

/// How the keys start that decide how many files a job writes.
const SHAPE_THE_JOB: [&str; 12] = [
    "hive.merge.",
    "hive.input.format",
    "hive.hadoop.supports.splittable.",
    "hive.exec.reducers.",
    "hive.optimize.sort.",
    "mapreduce.input.",
    "mapreduce.job.",
    "spark.default.parallelism",
    "spark.sql.adaptive.",
    "spark.sql.files.",
    "spark.sql.shuffle.",
    "tez.grouping.",
];

/// `is_refused` says that a right or a quota stood in the way.
pub(super) fn is_usual(remedy: &Remedy, kind: FindingKind, is_refused: bool) -> bool {
    match remedy {
        Remedy::Setting { key, value, .. } => is_usual_setting(key, value, kind),
        Remedy::Version(_) | Remedy::SparkVersion(_) => kind != FindingKind::SmallFiles && !is_refused,
        _ => true,
    }
}

fn is_usual_setting(key: &str, value: &str, kind: FindingKind) -> bool {
    // Nobody runs jobs off the cluster, or takes everyone's trash or transactions away, to mend one statement.
    let gives_up = key == FRAMEWORK.key
        // The model plays the usual committer whichever is named.
        || OTHER_COMMITTERS.iter().any(|it| key == it.key)
        // Without it, every user drops and makes directories with the rights of the metastore.
        || key == SET_UGI.key && value == "false"
        || [TRASH_INTERVAL, TRANSACTION_MANAGER].iter().any(|it| key == it.key && value == it.default);
    let shapes_the_job = SHAPE_THE_JOB.iter().any(|start| key.starts_with(start));
    let stops_gathering = value == if key == PARALLELISM_FIRST.key { "true" } else { "false" }
        || key == INPUT_FORMAT.key && value != INPUT_FORMAT.default;
    match kind {
        _ if gives_up || key.starts_with(MODEL_PREFIX) => false,
        // One rule of the planner loses the rows, and that has a switch of its own.
        FindingKind::DataLost if key == COST_BASED.key => false,
        FindingKind::SmallFiles => shapes_the_job && !stops_gathering,
        // A value that Hive cannot read fails the step, and so may more files than a quota allows.
        FindingKind::Failed => true,
        _ => !shapes_the_job,
    }
}
