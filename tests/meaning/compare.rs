use movelab_findings::{Analysis, Comparison};
use movelab_fixes::on_version;
use movelab_hdfs::FsEvent;
use movelab_hive::{HiveVersion, Question};
use movelab_scenario::{Event, Scenario};

use crate::cases;
use crate::cases::{SCENARIOS, SLOW_EXPORT, analyse, on, scenario};

/// The comparison, and each side's event where they part.
fn compare(left: &str, right: &str) -> (Comparison, [Option<Event>; 2]) {
    let (left, right) = (analyse(left), analyse(right));
    let comparison = Comparison::of(&left, &right);
    let [ours, theirs] = comparison.divergence.map(|divergence| divergence.events).unwrap_or_default();
    let event = |side: &Analysis, id: Option<_>| side.run.trace.get(id?).cloned();
    (comparison, [event(&left, ours), event(&right, theirs)])
}

fn answer(event: Option<&Event>, is_it: fn(&Question) -> bool) -> Option<bool> {
    match event? {
        Event::Decision(decision) if is_it(&decision.question) => Some(decision.answer),
        _ => None,
    }
}

#[test]
fn a_run_does_not_differ_from_itself() {
    for case in cases::all(SCENARIOS) {
        let text = on(&case.text, case.labels[0].0.split(' ').next().unwrap());
        let (comparison, _) = compare(&text, &format!("# a comment\n{text}"));
        assert_eq!((comparison.divergence, comparison.trees), (None, Vec::new()), "{}", case.title);
        assert!(!comparison.is_own_finding.concat().contains(&true), "{}", case.title);
    }
}

#[test]
fn runs_part_at_the_first_decision_that_a_change_reaches() {
    let (_, events) = compare(SLOW_EXPORT, &SLOW_EXPORT.replace("40M", "32M"));
    let answers = events.map(|it| answer(it.as_ref(), |it| matches!(it, Question::NeedsDistcp { .. })));
    assert_eq!(answers, [Some(true), Some(false)]);

    // Neither the statement nor the step that is put before it shifts the comparison.
    let staged = SLOW_EXPORT.replace("run = \"", "run = \"SET hive.exec.stagingdir=/tmp/s; ");
    let staged = staged.replace("[[steps]]", "[[steps]]\nuser = 'bob'\nrun = 'hdfs dfs -ls /'\n[[steps]]");
    let (comparison, events) = compare(SLOW_EXPORT, &staged);
    let answers =
        events.map(|it| answer(it.as_ref(), |it| matches!(it, Question::StagesInsideTarget { .. })));
    assert_eq!(answers, [Some(true), Some(false)]);
    assert_eq!(comparison.is_own_finding, [vec![true, false, true], vec![false]]);
}

#[test]
fn an_older_version_parts_at_its_staging_and_not_at_its_scratch_root() {
    let (_, events) = compare(SLOW_EXPORT, &on(SLOW_EXPORT, "0.13"));
    let answers =
        events.map(|it| answer(it.as_ref(), |it| matches!(it, Question::StagesInsideTarget { .. })));
    assert_eq!(answers, [Some(true), Some(false)]);
}

#[test]
fn hive_4_parts_from_3_where_it_writes_a_transactional_table_in_place() {
    let (_, events) = compare(&scenario("by design", "3.1"), &scenario("by design", "4.0"));
    let answers = events.map(|it| answer(it.as_ref(), |it| matches!(it, Question::WritesInPlace { .. })));
    assert_eq!(answers, [Some(false), Some(true)]);
}

#[test]
fn a_refusal_parts_two_runs() {
    let refused = scenario("refused overwrite with the trash", "1.2");
    let (_, [ours, theirs]) = compare(&refused, &refused.replace(r#"owner = "etl""#, r#"owner = "ana""#));
    assert!(matches!(ours, Some(Event::Fs(FsEvent::Call(call))) if call.path.path() == "/landing/new"));
    assert_eq!(theirs, None);
}

#[test]
fn trees_differ_by_path_and_many_alike_are_one_row() {
    let rows = |left: &str| {
        let trees = compare(left, &on(left, "2.3")).0.trees;
        let mode = |state: &Option<movelab_findings::NodeState>| {
            state.as_ref().map_or("-".into(), |it| it.attributes.mode.octal())
        };
        Vec::from_iter(trees.iter().map(|it| {
            format!("{} {} {} +{}", it.path.path(), mode(&it.states[0]), mode(&it.states[1]), it.more)
        }))
    };
    let many = SLOW_EXPORT.replace(r#""40M", "1K""#, "{ size = '20M', count = 30 }");
    assert_eq!(
        rows(&many),
        ["/data/out 775 750 +0", "/data/out/000000_0 775 750 +29", "/data/out/old 775 - +0"]
    );
}

#[test]
fn every_version_runs_on_its_usual_hadoop() {
    for hive in HiveVersion::ALL {
        let scenario =
            Scenario::parse(&on_version(&format!("hadoop = '2.10'\n{SLOW_EXPORT}"), hive).unwrap()).unwrap();
        let usual = if hive.name() < "3" { "2.7" } else { "3.3" };
        assert_eq!((scenario.hive, scenario.hadoop.name()), (hive, usual));
    }
}
