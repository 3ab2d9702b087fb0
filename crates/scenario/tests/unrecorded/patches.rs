//! The three proxy patches, each on its own.

use movelab_scenario::Outcome;

use crate::{assert_fails_with, owned, play};

const OVERWRITE: &str = "INSERT OVERWRITE TABLE t SELECT line FROM src";

fn patched(hive: &str, patch: &str, proxy: &str, user: &str, statement: &str) -> Outcome {
    let before = format!(
        "patches = '{patch}'\n[conf]\nuse.custom.proxy = true\ncustom.proxy.user = '{proxy}'\nfs.trash.interval = 60"
    );
    play(hive, &before, user, statement, "").outcome()
}

#[test]
fn no_patch_acts_until_it_is_switched_on() {
    let all =
        "patches = ['client-identity', 'temp-dir-owner', 'mkdir-owner']\n[conf]\ncustom.proxy.user = 'bob'";
    assert_eq!(
        play("0.13", all, "hdfs", OVERWRITE, "").outcome(),
        play("0.13", "", "hdfs", OVERWRITE, "").outcome()
    );
}

#[test]
fn the_client_identity_changes_the_trash_and_no_owner() {
    let outcome = patched("0.13", "client-identity", "bob", "hdfs", OVERWRITE);
    assert_eq!([owned(&outcome, "/data/t"), owned(&outcome, "/data/t/000000_0")], ["hdfs 777", "hdfs 644"]);
    assert!(outcome.hdfs.contains_key("/user/bob/.Trash/Current/data/t/old"));
    assert!(outcome.hdfs.values().all(|node| node.owner.as_deref() != Some("bob")));
}

#[test]
fn the_client_identity_gives_none_of_the_proxy_users_rights() {
    let outcome = patched("0.13", "client-identity", "alice", "bob", "hdfs dfs -mkdir /data/new");
    assert_fails_with(&outcome, "Permission denied: user=bob");
    assert_fails_with(&patched("0.13", "client-identity", "", "hdfs", OVERWRITE), "Null user");
}

#[test]
fn the_temporary_directory_alone_is_handed_over() {
    let outcome = patched("0.13", "temp-dir-owner", "bob", "hdfs", OVERWRITE);
    let of_bob = outcome.hdfs.iter().filter(|(_, node)| node.owner.as_deref() == Some("bob"));
    assert_eq!(of_bob.map(|(path, _)| path).collect::<Vec<_>>(), ["/data/t"]);
    assert_eq!(owned(&outcome, "/data/t"), "bob 777");
}

#[test]
fn a_refused_handover_of_the_temporary_directory_stops_nothing() {
    let outcome = patched(
        "0.13",
        "temp-dir-owner",
        "bob",
        "alice",
        "INSERT OVERWRITE DIRECTORY '/data/out' SELECT 1 FROM src",
    );
    assert_eq!((outcome.steps[0].ok, owned(&outcome, "/data/out").as_str()), (true, "alice 777"));
}

#[test]
fn mkdirs_hands_over_its_leaf_even_if_that_was_there() {
    let outcome = patched("0.13", "mkdir-owner", "bob", "hdfs", "hdfs dfs -mkdir -p /data/a/b");
    assert_eq!([owned(&outcome, "/data/a"), owned(&outcome, "/data/a/b")], ["hdfs 755", "bob 755"]);
    assert_eq!(outcome.hdfs["/data/a/b"].group.as_deref(), Some("analysts"));
    // Hive 2.3 calls mkdirs on the table's directory, which exists, unless inheritance is on.
    let statements = format!("SET hive.warehouse.subdir.inherit.perms=false; {OVERWRITE}");
    assert_eq!(owned(&patched("2.3", "mkdir-owner", "bob", "hdfs", &statements), "/data/t"), "bob 755");
}

#[test]
fn mkdirs_fails_the_query_of_anyone_but_the_superuser_and_the_proxy_user() {
    assert_fails_with(&patched("0.13", "mkdir-owner", "bob", "alice", OVERWRITE), "Cannot make directory");
    assert_fails_with(
        &patched("1.2", "mkdir-owner", "bob", "alice", OVERWRITE),
        "Cannot create staging directory",
    );
    for proxy in ["alice", "hdfs", ""] {
        assert!(patched("1.2", "mkdir-owner", proxy, "alice", OVERWRITE).steps[0].ok, "{proxy}");
    }
}

#[test]
fn a_step_can_have_patches_of_its_own() {
    let before = "patches = 'mkdir-owner'\n[conf]\nuse.custom.proxy = true\ncustom.proxy.user = 'bob'";
    let after = "client_patches = []\n[[steps]]\nuser = 'hdfs'\nrun = 'hdfs dfs -mkdir /b'";
    let outcome = play("0.13", before, "hdfs", "hdfs dfs -mkdir /a", after).outcome();
    assert_eq!([owned(&outcome, "/a"), owned(&outcome, "/b")], ["hdfs 755", "bob 755"]);
}
