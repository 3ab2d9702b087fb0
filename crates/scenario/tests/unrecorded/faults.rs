//! A missing distcp, a killed client, and a local target that cannot be changed.

use std::collections::BTreeSet;

use movelab_hive::HiveVersion;

use crate::{assert_fails_with, play, visible};

#[test]
fn a_missing_distcp_fails_the_move_and_staging_is_still_removed() {
    let export = |hive| {
        let statement = "INSERT OVERWRITE DIRECTORY '/data/t' SELECT line FROM src";
        play(hive, "distcp = 'missing'", "alice", statement, "writes = ['40M', '20M']").outcome()
    };
    let failed = export("1.2");
    assert_fails_with(&failed, "Cannot find DistCp class");
    assert_eq!(
        failed.hdfs.keys().filter(|path| path.starts_with("/data/t/")).collect::<Vec<_>>(),
        ["/data/t/old"]
    );
    assert!(export("0.13").steps[0].ok && export("2.3").steps[0].ok, "these rename");
}

#[test]
fn hive_2_3_needs_distcp_for_several_files_between_file_systems() {
    let export = |writes: &str| {
        let statements = "SET hive.blobstore.optimizations.enabled=false; INSERT OVERWRITE DIRECTORY 's3a://b/out' SELECT 1 FROM src";
        play("2.3", "distcp = 'missing'", "alice", statements, writes).outcome()
    };
    assert!(export("writes = ['80M']").steps[0].ok);
    assert_fails_with(&export("writes = ['40M', '40M']"), "DistCp");
}

/// What readers of the table can be left with, by a kill at any moment.
fn states_after_a_kill(hive: &str) -> BTreeSet<String> {
    let mut states = BTreeSet::new();
    for changes in 1.. {
        let after = format!("writes = ['20M', '20M']\nkilled_after = {changes}");
        let outcome =
            play(hive, "", "alice", "INSERT OVERWRITE TABLE t SELECT line FROM src", &after).outcome();
        if outcome.steps[0].ok {
            break;
        }
        assert!(!outcome.steps[0].console.iter().any(|line| line.starts_with("FAILED")), "{hive} {changes}");
        let state = visible(&outcome, "/data/t").join(" ");
        if state == "000000_0" {
            let waits = |path: &String| path.contains("hive-staging") && path.ends_with("/000001_0");
            assert!(outcome.hdfs.keys().any(waits), "{hive} {changes}");
        }
        states.insert(state);
    }
    states
}

#[test]
fn a_kill_leaves_half_a_table_wherever_files_move_one_by_one() {
    for hive in HiveVersion::ALL {
        let half = (hive != HiveVersion::V0_13).then_some("000000_0");
        let expected = ["old", "", "000000_0 000001_0"].into_iter().chain(half).map(str::to_owned);
        assert_eq!(states_after_a_kill(hive.name()), expected.collect(), "{hive}");
    }
}

#[test]
fn a_read_only_local_target_fails_in_each_versions_words_and_keeps_its_files() {
    let statement = "INSERT OVERWRITE LOCAL DIRECTORY '/tmp/out' SELECT line FROM src";
    let before = "[local]\n'/tmp/out' = { read_only = true }\n'/tmp/out/kept' = { size = 1 }";
    for (hive, words) in [
        ("0.13", "Unable to delete the existing destination directory"),
        ("1.2", "Unable to delete the existing destination directory"),
        ("2.3", "Unable to clean the destination directory"),
    ] {
        let outcome = play(hive, before, "alice", statement, "").outcome();
        assert_fails_with(&outcome, words);
        assert_eq!(outcome.local.keys().collect::<Vec<_>>(), ["/tmp", "/tmp/out", "/tmp/out/kept"]);
    }
}

/// `copyToLocalFile` returns nothing, so before 2.3 Hive cannot see that its `mkdirs` returned false.
#[test]
fn a_local_target_that_cannot_be_made_is_noticed_only_from_2_3() {
    let statement = "INSERT OVERWRITE LOCAL DIRECTORY '/tmp/out' SELECT line FROM src";
    for (hive, ok) in [("0.13", true), ("1.2", true), ("2.3", false)] {
        let outcome = play(hive, "[local]\n'/tmp' = { read_only = true }", "alice", statement, "").outcome();
        assert_eq!((outcome.steps[0].ok, outcome.local.len()), (ok, 1), "{hive}");
        if !ok {
            assert_fails_with(&outcome, "to destination /tmp/out");
        }
    }
}
