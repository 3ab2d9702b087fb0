//! The proxy patches, and a client that is killed.

use movelab_hdfs::*;

use crate::world::{World, names, path};

fn patched(user: &str, proxy: &str, patches: Patches) -> World {
    let mut world =
        World::new(&[("use.custom.proxy", "true"), ("custom.proxy.user", proxy), ("fs.trash.interval", "1")]);
    world.seed("/user", Seed { mode: Some(Mode::DIRECTORY), ..Seed::default() });
    world.caller = Caller { patches, ..Caller::new(user) };
    world
}

const IDENTITY: Patches = Patches { client_identity: true, mkdir_owner: false };
const MKDIR: Patches = Patches { client_identity: false, mkdir_owner: true };

#[test]
fn the_identity_patch_moves_the_home_and_changes_no_owner() {
    let mut world = patched("alice", "bob", IDENTITY);
    assert!(world.dfs("-rm /data/a"));
    assert_eq!(&*world.node("/user/bob/.Trash/Current/data").attributes().owner, "alice");
    assert!(world.dfs("-D use.custom.proxy=false -rm -r /data/dir"));
    assert!(world.node("/user/alice/.Trash/Current/data/dir").is_directory());
    assert_eq!(patched("alice", "", IDENTITY).client().connect().unwrap_err().message(), "Null user");
}

#[test]
fn the_mkdir_patch_hands_over_leaves_only() {
    let mut world = patched("hdfs", "bob", MKDIR);
    assert_eq!(world.client().mkdirs(&path("/data/x/y")), Ok(true));
    assert_eq!(world.client().mkdirs(&path("/data/dir")), Ok(true));
    let owners = ["/data/x", "/data/x/y", "/data/dir"].map(|text| &*world.node(text).attributes().owner);
    assert_eq!(owners, ["hdfs", "bob", "bob"]);
}

#[test]
fn the_mkdir_patch_makes_mkdirs_false_for_an_ordinary_user() {
    let mut world = patched("alice", "bob", MKDIR);
    assert_eq!(world.client().mkdirs(&path("/data/x")), Ok(false));
    assert_eq!(&*world.node("/data/x").attributes().owner, "alice");
    for harmless in ["", "hdfs", "alice"] {
        assert_eq!(patched("alice", harmless, MKDIR).client().mkdirs(&path("/data/x")), Ok(true));
    }
}

#[test]
fn a_killed_client_leaves_its_work_half_done_and_says_nothing() {
    let mut world = World::new(&[]);
    world.storage.kill_after(Some(2));
    assert!(!world.dfs("-cp /data/dir /data/new"));
    assert_eq!(names(world.storage.latest(), "/data/new"), ["/data/new/b._COPYING_"]);
    assert!(world.client().exists(&path("/data")).unwrap_err().is_killed());
    let chmod = InProcessCommand::new("-chmod", &["-R", "700"], world.storage.version());
    assert!(!world.client().fs_shell(&chmod, &path("/data")));
    assert_eq!(world.console(), [""; 0]);
    assert_eq!(world.trace.iter().next_back().unwrap().1, &FsEvent::Killed { changes: 2 });

    world.storage.kill_after(None);
    assert!(world.dfs("-rm -r /data/new"));
}

#[test]
fn only_a_change_brings_the_death_nearer() {
    let mut world = World::new(&[]);
    world.storage.kill_after(Some(1));
    assert_eq!(world.client().mkdirs(&path("/data")), Ok(true));
    assert_eq!(world.client().delete(&path("/data/none"), true), Ok(false));
    world.client().mkdirs(&path("/top")).unwrap_err();
    assert!(!world.storage.is_killed());
    assert_eq!(world.client().delete(&path("/data/a"), true), Ok(true));
    assert!(world.storage.is_killed());
}
