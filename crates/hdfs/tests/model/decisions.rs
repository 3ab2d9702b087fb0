//! The checks that a call carries.

use movelab_hdfs::*;

use crate::world::{World, names, path};

#[test]
fn a_refusal_names_the_inode_the_entry_and_the_missing_bit() {
    let mut world = World::new(&[("dfs.namenode.acls.enabled", "true")]);
    assert!(world.dfs("-setfacl -m user:bob:rwx,mask::r-x /data/dir"));
    let target = path("hdfs://nn:8020/data/dir/new/leaf");
    let asked = world.storage.latest().may("bob", Intent::Create, &target);
    world.caller = Caller::new("bob");
    assert_eq!(world.client().mkdirs(&target).unwrap_err().kind(), ErrorKind::AccessControl);

    assert_eq!(world.last_call().refusal(), Some(&Check::Permission(asked.clone())));
    let walked: Vec<_> = asked.walk.steps.iter().map(|step| asked.path_of(step).path().to_owned()).collect();
    assert_eq!(walked, ["/", "/data", "/data/dir", "/data/dir"]);
    let Test::Bits(test) = &asked.refusal().unwrap().test else { panic!("not a test of bits") };
    assert_eq!((&test.matched, test.listed), (&Matched::NamedUser, Access::ALL));
    assert_eq!((test.mask, test.missing()), (Some(Access::READ_EXECUTE), Access::WRITE));
    assert_eq!(names(world.storage.latest(), "/data/dir"), ["/data/dir/b"]);
}

#[test]
fn with_permissions_off_only_ownership_counts() {
    let mut world = World::new(&[("dfs.permissions", "false")]);
    world.caller = Caller::new("bob");
    assert!(world.dfs("-rm -r /data/dir"));
    assert!(!world.dfs("-chmod 777 /data/a"));
}

#[test]
fn the_namenode_ignores_a_clients_settings() {
    let mut world = World::new(&[]);
    assert!(!world.dfs("-D dfs.permissions.enabled=false -mkdir /top"));
    assert!(!world.dfs("-D dfs.permissions.superusergroup=analysts -mkdir /top"));
    world.storage.set_groups("alice", &["supergroup"]);
    assert!(world.dfs("-mkdir /top"));
}

#[test]
fn a_new_inode_says_where_its_mode_came_from() {
    let mut world = World::new(&[]);
    assert!(world.dfs("-D dfs.umaskmode=277 -mkdir -p /data/x/y"));
    let made = world.last_call().checks.iter().filter_map(|check| match check {
        Check::NewInode { depth, mode } => {
            Some((*depth, mode.role, mode.result.mode.octal(), mode.umask.clone()?.alias))
        }
        _ => None,
    });
    let alias = Some("dfs.umaskmode");
    assert_eq!(
        made.collect::<Vec<_>>(),
        [(2, NewRole::ParentOfDirectory, "700".into(), alias), (3, NewRole::Directory, "500".into(), alias)]
    );
}

#[test]
fn a_client_keeps_the_umask_that_it_connected_with() {
    let mut world = World::new(&[]);
    let umask = world.client().connect().unwrap();
    world.conf.set("fs.permissions.umask-mode", "007", Origin::Set);
    let mut client = world.client().with_cached_umask(&umask);
    client.mkdirs(&path("/data/d")).unwrap();
    client.create(&path("/data/f"), 1, false).unwrap();
    assert_eq!(["/data/d", "/data/f"].map(|text| world.node(text).attributes().mode.octal()), ["755", "640"]);
}

#[test]
fn a_space_quota_leaves_the_blocks_that_fitted() {
    let mut world = World::new(&[("dfs.blocksize", "1k"), ("dfs.replication", "1")]);
    world.seed("/data/small", Seed { space_quota: Some(2500), ..Seed::default() });
    let error = world.client().create(&path("/data/small/f"), 2400, false).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SpaceQuota);
    assert_eq!(world.node("/data/small/f").file().unwrap().size, 2048);
    let Some(Check::Quota(quota)) = world.last_call().refusal() else { panic!("no quota refused") };
    assert_eq!((quota.used, quota.added, quota.limit), (2048, 1024, 2500));
}

#[test]
fn reads_are_counted_and_only_refusals_recorded() {
    let mut world = World::new(&[]);
    world.seed("/closed", Seed { mode: Some(Mode::new(0o700)), ..Seed::default() });
    assert!(world.client().exists(&path("/data/a")).unwrap());
    assert!(world.client().status(&path("/data/none")).unwrap_err().is_not_found());
    assert!(world.trace.is_empty());
    world.client().list(&path("/closed")).unwrap_err();
    assert_eq!(
        world.last_call().audit_line(world.storage.version()).unwrap(),
        "alice listStatus /closed DENIED"
    );
    assert_eq!(world.storage.namenode_calls(), 3);
}

#[test]
fn a_rename_that_returns_false_says_why() {
    let mut world = World::new(&[]);
    for (source, target, reason) in [
        ("/data/none", "/data/x", FalseReason::SourceMissing),
        ("/data/a", "/data/no/x", FalseReason::TargetParentMissing),
        ("/data/a", "/data/dir/b", FalseReason::TargetExists),
        ("/data/dir", "/data/dir/x", FalseReason::TargetInsideSource),
    ] {
        assert_eq!(world.client().rename(&path(source), &path(target)), Ok(false));
        assert_eq!(world.last_call().outcome, Outcome::ReturnedFalse(reason));
    }
    assert_eq!(world.client().rename(&path("/data/a"), &path("hdfs://other/data/dir")), Ok(true));
    assert_eq!(names(world.storage.latest(), "/data/dir"), ["/data/dir/a", "/data/dir/b"]);
}

#[test]
fn impersonation_needs_the_user_and_the_host() {
    let attempt = |settings: &[(&str, &str)]| {
        let mut world = World::new(settings);
        world.caller.real_user = Some("hive".into());
        world.client().mkdirs(&path("/data/x")).map_err(|error| error.message().to_owned())
    };
    let (groups, hosts) =
        (("hadoop.proxyuser.hive.groups", "etl, analysts"), ("hadoop.proxyuser.hive.hosts", "*"));
    assert_eq!(attempt(&[groups, hosts]), Ok(true));
    assert_eq!(attempt(&[("hadoop.proxyuser.hive.users", "alice"), hosts]), Ok(true));
    assert_eq!(attempt(&[hosts]).unwrap_err(), "User: hive is not allowed to impersonate alice");
    assert_eq!(
        attempt(&[groups]).unwrap_err(),
        "Unauthorized connection for super-user: hive from IP 127.0.0.1"
    );
}
