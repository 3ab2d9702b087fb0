//! A recursive command that a program repeats over a large directory.

use movelab_hdfs::*;

use crate::world::{World, file, path};

const CHMOD: [&str; 3] = ["-chmod", "-R", "750"];

fn large() -> World {
    let mut world = World::new(&[]);
    for number in 0..200 {
        world.seed(&format!("/data/{number}"), file(1));
    }
    world
}

/// Whether it succeeded, and how many entries it skipped.
fn repeat(world: &mut World, [name, arguments @ ..]: &[&str; 3]) -> (bool, Option<u64>) {
    let id = world.trace.end();
    let command = InProcessCommand::new(name, arguments, world.storage.version());
    let succeeded = world.client().fs_shell(&command, &path("/data"));
    match world.trace.get(id) {
        Some(FsEvent::Recursive(event)) => (succeeded, Some(event.skipped)),
        _ => (succeeded, None),
    }
}

fn conforms(world: &World) -> bool {
    world.node("/data").walk().all(|node| node.attributes().mode == Mode::new(0o750))
}

#[test]
fn a_repeat_visits_only_the_children_that_changed() {
    let mut world = large();
    assert_eq!(repeat(&mut world, &CHMOD), (true, Some(0)));
    assert!(world.dfs("-touchz /data/new") && world.dfs("-chmod 600 /data/7"));
    assert_eq!(repeat(&mut world, &CHMOD), (true, Some(202)));
    assert!(conforms(&world));
}

#[test]
fn a_deeper_change_brings_back_the_full_walk() {
    let mut world = large();
    repeat(&mut world, &CHMOD);
    assert!(world.dfs("-touchz /data/dir/new"));
    assert_eq!(repeat(&mut world, &CHMOD), (true, Some(0)));
    assert!(conforms(&world));
}

#[test]
fn a_repeat_still_fails_for_what_it_skips() {
    let mut world = large();
    world.seed("/data/foreign", Seed { owner: Some("bob".into()), ..file(1) });
    assert_eq!(repeat(&mut world, &CHMOD), (false, Some(0)));
    assert_eq!(repeat(&mut world, &CHMOD), (false, Some(204)));
    assert!(world.dfs("-rm /data/foreign"));
    assert!(repeat(&mut world, &CHMOD).0);
}
