//! The examples of versions, object stores and faults.

use movelab_findings::findings_and_cost;
use movelab_hive::WorkKind::{ClientCopy, Distcp, Rename};
use movelab_scenario::{Outcome, Run, run};

use crate::{play, succeeded, ways};

fn files<'a>(outcome: &'a Outcome, directory: &str) -> Vec<&'a str> {
    let files = outcome.hdfs.iter().filter(|(_, node)| node.size.is_some());
    files.filter_map(|(path, _)| path.strip_prefix(directory)).collect()
}

/// The megabytes that each step copies when it is run alone.
fn copied(whole: &Run) -> Vec<u64> {
    let alone = |step| run(&movelab_scenario::Scenario { steps: vec![step], ..whole.scenario.clone() });
    whole
        .scenario
        .steps
        .iter()
        .map(|step| findings_and_cost(&alone(step.clone())).1.bytes_copied >> 20)
        .collect()
}

#[test]
fn each_version_moves_the_export_in_its_own_way() {
    for (hive, way, keeps_old) in [
        ("0.13", vec![Rename], false),
        ("1.2", vec![Distcp, ClientCopy], true),
        ("2.3", vec![Rename; 2], false),
        ("3.1", vec![Rename; 2], false),
        ("4.0", vec![Rename; 2], false),
    ] {
        let (run, outcome) = play("versions/same-export", &[("\"0.13\"", &format!("\"{hive}\""))]);
        assert_eq!(
            (ways(&run), outcome.hdfs.contains_key("/data/out/old")),
            (vec![way], keeps_old),
            "{hive}"
        );
    }
}

#[test]
fn hive_2_3_empties_the_table_that_1_2_fills() {
    let (_, lost) = play("versions/lost-table", &[]);
    assert_eq!((succeeded(&lost), files(&lost, "/")), (vec![false], vec![]));
    let (_, filled) = play("versions/lost-table", &[("\"2.3\"", "\"1.2\"")]);
    assert_eq!((succeeded(&filled), files(&filled, "/data/sales/")), (vec![true], vec!["000000_0"]));
}

#[test]
fn bob_can_read_only_where_permissions_are_inherited() {
    assert_eq!(succeeded(&play("versions/no-inheritance", &[]).1), [true, false]);
    assert_eq!(succeeded(&play("versions/no-inheritance", &[("\"3.1\"", "\"2.3\"")]).1), [true, true]);
}

#[test]
fn an_overwrite_keeps_the_delta_and_only_full_acid_on_3_1_is_moved() {
    for (hive, moved) in [("\"3.1\"", [true, true, false]), ("\"4.0\"", [false; 3])] {
        let (_, outcome) = play("versions/transactional", &[("\"3.1\"", hive)]);
        let renames_into_table = |line: &String| line.contains(" rename ") && line.contains("-ext-10000/");
        let moves: Vec<bool> =
            outcome.steps.iter().map(|step| step.audit.iter().any(renames_into_table)).collect();
        assert_eq!((succeeded(&outcome), moves), (vec![true; 3], moved.to_vec()), "{hive}");
        for directory in
            ["orders/delta_0000001_0000001", "orders/base_0000002", "events/delta_0000001_0000001"]
        {
            assert!(!files(&outcome, &format!("/data/{directory}")).is_empty(), "{hive} {directory}");
        }
    }
}

#[test]
fn the_load_renames_copies_or_refuses_by_the_owner() {
    let (run, outcome) = play("versions/load-owner", &[]);
    assert_eq!(
        (ways(&run), succeeded(&outcome)),
        (vec![vec![Rename], vec![ClientCopy], vec![]], vec![true, true, false])
    );
    assert_eq!(outcome.hdfs["/data/sales/by_alice"].owner.as_deref(), Some("hive"));
}

#[test]
fn a_store_gets_four_copies_and_staging_on_hdfs_makes_it_one() {
    assert_eq!(copied(&play("stores/renames-copy", &[]).0), [400]);
    assert_eq!(copied(&play("stores/staging", &[]).0), [300, 100, 400]);
}

#[test]
fn without_distcp_only_the_large_export_is_lost() {
    let (_, outcome) = play("faults/no-distcp", &[]);
    assert_eq!((succeeded(&outcome), files(&outcome, "/data/")), (vec![true, false], vec!["small/000000_0"]));
}

#[test]
fn the_kill_leaves_two_files_in_the_table_and_two_in_staging() {
    let (_, outcome) = play("faults/killed", &[]);
    let (hidden, visible): (Vec<_>, Vec<_>) =
        files(&outcome, "/data/sales/").into_iter().partition(|name| name.starts_with(".hive-staging"));
    assert_eq!((hidden.len(), visible), (2, vec!["000000_0", "000001_0"]));
}

#[test]
fn the_read_only_file_alone_fails_the_local_export() {
    assert_eq!(succeeded(&play("faults/local-target", &[]).1), [false]);
    assert_eq!(succeeded(&play("faults/local-target", &[(", read_only = true", "")]).1), [true]);
}
