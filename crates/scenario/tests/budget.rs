//! The usual budget of work stops a runaway scenario early, and no ordinary one of 100,000 files.
#![cfg(test)]

use std::fs;
use std::path::Path;

use movelab_hdfs::Effort;
use movelab_hive::HiveVersion;
use movelab_scenario::{Budget, Scenario, Versions, play, play_within, run_within};

const BENCHMARKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bench/scenarios");

/// The most work that a benchmark takes on any version. It grows in step with the files.
fn work_of(benchmark: &Path, files: u64) -> u64 {
    const FILES_RUN: u64 = 1_000;
    let text = fs::read_to_string(benchmark).unwrap();
    assert!(text.contains("count = 10000 "), "{benchmark:?}");
    let text = text.replace("count = 10000 ", &format!("count = {FILES_RUN} "));
    let work = |hive| {
        let scenario = Scenario::parse_with(&text, Versions { hive: Some(hive), hadoop: None }).unwrap();
        run_within(&scenario, Budget::Usual).storage.work()
    };
    HiveVersion::ALL.into_iter().map(work).max().unwrap() * (files / FILES_RUN)
}

#[test]
fn no_benchmark_of_100_000_files_is_over_budget() {
    let plain = ["insert-into", "load", "merge", "overwrite-directory", "overwrite-table", "read"];
    for name in plain.into_iter().chain(["heavier/acl", "heavier/trash", "heavier/zone"]) {
        let work = work_of(&Path::new(BENCHMARKS).join(format!("{name}.toml")), 100_000);
        assert!(work < Effort::Work.most(), "{name}: {work}");
    }
}

#[test]
fn partitions_cost_more_than_files() {
    let partitions = Path::new(BENCHMARKS).join("heavier/partitions.toml");
    assert!(work_of(&partitions, 20_000) < Effort::Work.most());
    assert!(work_of(&partitions, 100_000) > Effort::Work.most());
}

#[test]
fn a_run_over_budget_is_refused_at_its_step_and_plays_once_the_budget_is_lifted() {
    // Each step makes 900 directories, 900 levels deep: 900 × 900 × 10 is 81% of the budget.
    let step =
        |top: &str| format!("[[steps]]\nuser = 'hdfs'\nrun = 'hdfs dfs -mkdir -p {}'\n", top.repeat(900));
    let text = ["/a", "/b", "/c"].map(step).concat();
    let error = play_within(&text, Budget::Usual).unwrap_err();
    assert!(error.kind.is_over_budget());
    assert_eq!((error.line, error.key.join(" ").as_str()), (4, "steps 1"));
    assert!(play(&text).unwrap().steps.iter().all(|step| step.ok));
}
