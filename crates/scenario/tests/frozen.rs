//! Scenarios that a release has saved open in every later one, and mean the same.

use movelab_scenario::edit::Draft;
use movelab_scenario::play;

#[test]
fn format_1_still_opens() {
    let text = include_str!("frozen/format-1.toml");
    assert_eq!(Draft::read(text).unwrap().steps.len(), 2);
    let run = play(text).unwrap();
    let (scenario, outcome) = (&run.scenario, run.outcome());
    assert_eq!(
        [scenario.title.pick(true), scenario.note.pick(false)],
        [Some("所有的键"), Some("One of each.")]
    );
    assert_eq!((outcome.hive, outcome.hadoop, scenario.metastore.as_deref()), ("1.2", "2.7", Some("hive")));
    assert!(scenario.distcp_missing && scenario.patches.mkdir_owner && scenario.tables[0].external);
    assert_eq!(scenario.steps[0].caption.pick(true), Some("两个分区"));

    assert_eq!([outcome.steps[0].ok, outcome.steps[1].ok], [true, false]);
    let size = |path: &str| outcome.hdfs[path].size;
    assert_eq!(size("/data/in/part-00001"), Some(32 << 20));
    assert_eq!(
        [size("/data/日志/dt=1/000000_0"), size("/data/日志/dt=1/000002_0")],
        [Some(2048), Some(1024)]
    );
    assert_eq!(outcome.hdfs["/data/日志/dt=2"].owner.as_deref(), Some("hive"));
    assert_eq!(outcome.hdfs["/data"].acl, ["user:bob:r-x", "group::rwx"]);
    assert_eq!(outcome.hdfs["/secure"].zone.as_deref(), Some("key1"));
    assert!(outcome.hdfs.contains_key("/data/first") && !outcome.hdfs.contains_key("/data/second"));
    assert_eq!([outcome.local["/local/a"].size, outcome.objects["s3a://bucket/key"].size], [Some(1024); 2]);
}
