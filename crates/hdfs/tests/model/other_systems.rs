//! The client's disk, object stores, and copies between file systems.

use movelab_hdfs::*;

use crate::world::{World, file, names, path};

fn with_bucket() -> World {
    let mut world = World::new(&[]);
    world.seed("ks3://bucket/old/one", file(1));
    world.seed("ks3://bucket/old/sub/two", file(2));
    world
}

#[test]
fn a_store_renames_by_copying() {
    let mut world = with_bucket();
    assert!(world.dfs("-mv ks3://bucket/old ks3://bucket/new"));
    assert_eq!(
        names(world.storage.latest(), "ks3://bucket/"),
        ["/new", "/new/one", "/new/sub", "/new/sub/two"]
    );
    let copied = world.calls().into_iter().filter_map(|(_, call)| match &call.operation {
        Operation::Create { size, copy_of: Some(source), .. } => Some((source.path(), *size)),
        _ => None,
    });
    assert_eq!(copied.collect::<Vec<_>>(), [("/old/one", 1), ("/old/sub/two", 2)]);
    assert!(world.calls().iter().all(|(_, call)| call.audit_line(world.storage.version()).is_none()));
    assert_eq!(world.storage.namenode_calls(), 0);
}

#[test]
fn a_rename_on_a_store_is_not_atomic() {
    let mut world = with_bucket();
    world.storage.kill_after(Some(2));
    assert!(!world.dfs("-mv ks3://bucket/old ks3://bucket/new"));
    assert_eq!(names(world.storage.latest(), "ks3://bucket/new"), ["/new/one"]);
    assert_eq!(world.node("ks3://bucket/old").summary().files, 2);
}

#[test]
fn a_store_has_no_permissions_and_buckets_are_apart() {
    let mut world = with_bucket();
    assert!(world.dfs("-chmod -R 000 ks3://bucket/old") && world.dfs("-chown bob ks3://bucket/old"));
    assert_eq!(world.node("ks3://bucket/old").attributes().mode, Mode::DIRECTORY);
    assert_eq!(world.client().list(&path("ks3://other/")), Ok(Vec::new()));
    let across = world.client().rename(&path("ks3://bucket/old"), &path("ks3://other/old"));
    assert_eq!(across.unwrap_err().message(), "Wrong FS: ks3://other/old, expected: ks3://bucket");
}

#[test]
fn a_read_only_place_can_be_neither_written_nor_deleted() {
    let mut world = World::new(&[]);
    world.seed("file:/local/out", Seed { read_only: true, ..Seed::default() });
    world.seed("file:/local/out/old", file(1));
    for text in ["file:/local/out/old", "file:/local"] {
        assert_eq!(world.client().delete(&path(text), true), Ok(false));
        assert_eq!(world.last_call().refusal(), Some(&Check::ReadOnly(path("file:/local/out"))));
    }
    assert_eq!(world.client().mkdirs(&path("file:/local/out/new")), Ok(false));
    assert!(!world.dfs("-get /data/a /local/out"));
    assert_eq!(world.console(), ["get: /local/out/a._COPYING_ (Permission denied)"]);
    assert_eq!(names(world.storage.latest(), "file:/local"), ["/local/out", "/local/out/old"]);
}

#[test]
fn put_takes_a_local_pattern_as_a_login_shell_would() {
    let mut world = World::new(&[]);
    for name in ["x.csv", "y.csv", ".hidden.csv", "z.txt"] {
        world.seed(&format!("file:/local/{name}"), file(1));
    }
    assert!(world.dfs("-put /local/*.csv /data/dir"));
    assert_eq!(
        names(world.storage.latest(), "/data/dir"),
        ["/data/dir/b", "/data/dir/x.csv", "/data/dir/y.csv"]
    );
}

#[test]
fn a_copy_goes_into_a_directory_and_may_delete_its_source() {
    let mut world = World::new(&[]);
    world.seed("/data/dir/_SUCCESS", file(0));
    world.seed("file:/out", Seed::default());
    let (source, target) = (path("/data/dir"), path("file:/out"));
    let inside = world.client().copy(&source, &path("/data/dir/x"), false, true);
    assert_eq!(
        inside.unwrap_err().message(),
        "Cannot copy hdfs://nn:8020/data/dir to its subdirectory /data/dir/x"
    );
    assert_eq!(world.client().copy(&source, &target, true, true), Ok(true));
    assert_eq!(names(world.storage.latest(), "file:/out"), ["/out/dir", "/out/dir/_SUCCESS", "/out/dir/b"]);
    assert_eq!(names(world.storage.latest(), "/data"), ["/data/a"]);
    let clash = world.client().copy(&path("/data/a"), &path("file:/out/dir/b"), false, false);
    assert_eq!(clash.unwrap_err().message(), "Target file:/out/dir/b already exists");
}
