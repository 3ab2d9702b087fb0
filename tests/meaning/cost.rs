use movelab_engine::settings::SLOTS;
use movelab_findings::Cost;

use crate::cases::{SLOW_EXPORT, analyse, on, scenario};

const MEGABYTE: u64 = 1 << 20;

/// With every assumption costing nothing but these.
fn cost_with(text: &str, settings: &[(&str, u64)]) -> Cost {
    let free = [
        ("job.start.seconds", 0),
        ("task.start.seconds", 0),
        ("call.milliseconds", 0),
        ("bytes.per.second", 1 << 60),
    ];
    let unset = free.iter().filter(|(key, _)| settings.iter().all(|(other, _)| other != key));
    let lines =
        Vec::from_iter(unset.chain(settings).map(|(key, value)| format!("'movelab.{key}' = {value}")));
    analyse(&format!("{text}\n[conf]\n{}", lines.join("\n"))).cost
}

#[test]
fn copies_jobs_and_tasks_are_counted() {
    let counts = |text: &str| {
        let cost = analyse(text).cost;
        (cost.bytes_copied, cost.jobs, cost.distcp_jobs, cost.tasks)
    };
    assert_eq!(counts(SLOW_EXPORT), (40 * MEGABYTE + 1024, 2, 1, 3));
    assert_eq!(counts(&on(SLOW_EXPORT, "2.3")), (0, 1, 0, 2));
    // Thirty mappers, and one more in the merge job.
    assert_eq!(counts(&scenario("small result in one file", "1.2")), (0, 2, 0, 31));
    assert_eq!(counts(&scenario("many reducers", "1.2")), (0, 1, 0, 101));
    assert_eq!(counts(&scenario("may not enter", "1.2")), (0, 0, 0, 0));
    assert_eq!(counts(&format!("distcp = 'missing'\n{SLOW_EXPORT}")), (0, 1, 0, 2));
}

#[test]
fn every_file_more_is_more_calls() {
    let calls = |count: u32| {
        analyse(&SLOW_EXPORT.replace(r#""1K"]"#, &format!("{{ size = '20M', count = {count} }}]")))
            .cost
            .namenode_calls
    };
    let [one, two, three] = [1, 2, 3].map(calls);
    assert!(two > one && three - two == two - one, "{one} {two} {three}");
}

#[test]
fn the_time_follows_from_the_assumptions_alone() {
    let time = |settings: &[(&str, u64)]| cost_with(SLOW_EXPORT, settings).milliseconds;
    assert_eq!(time(&[]), Ok(0));
    assert_eq!(time(&[("job.start.seconds", 10)]), Ok(20_000));
    // The job's two mappers make one wave or two, and distcp has one more.
    assert_eq!(time(&[("task.start.seconds", 5)]), Ok(10_000));
    assert_eq!(time(&[("task.start.seconds", 5), ("slots", 1)]), Ok(15_000));
    // The large file is written by its mapper and again by distcp.
    assert_eq!(time(&[("bytes.per.second", 10 * MEGABYTE)]), Ok(8_000));
    assert_eq!(time(&[("call.milliseconds", 3)]), Ok(3 * analyse(SLOW_EXPORT).cost.namenode_calls));
    assert_eq!(time(&[("slots", 0)]), Err(SLOTS));
}
