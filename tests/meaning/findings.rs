use movelab_findings::{Detail, FindingKind, LossReason, Who};
use movelab_hdfs::FsEvent;
use movelab_hive::Question;
use movelab_scenario::Event;

use crate::cases;
use crate::cases::{SCENARIOS, SLOW_EXPORT, analyse, finding, kinds, on, scenario};

#[test]
fn each_scenario_has_its_findings_and_no_others() {
    let mut wrong = Vec::new();
    for case in cases::all(SCENARIOS) {
        assert!(!case.labels.is_empty(), "{}", case.title);
        for (versions, expected) in case.labels {
            for hive in versions.split(' ') {
                let found = kinds(&analyse(&on(&case.text, hive)).findings);
                wrong.extend((found != expected).then(|| format!("{} on {hive}: {found}", case.title)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_failure_gives_the_refusal_under_hives_return_code() {
    let analysis = analyse(&scenario("refused overwrite with the trash", "1.2"));
    let failure = finding(&analysis, FindingKind::Failed);
    let Detail::Failed { message: Some(message), .. } = &failure.detail else { panic!("{failure:?}") };
    assert!(message.starts_with("Permission denied: user=ana, access=WRITE, inode=\"/landing"), "{message}");
    let event = analysis.run.trace.get(failure.event).unwrap();
    assert!(matches!(event, Event::Fs(FsEvent::Call(call)) if call.refusal().is_some()));
    assert_eq!(
        Vec::from_iter(failure.paths.iter().map(|it| it.path())),
        ["/landing/new", "/warehouse/t/new"]
    );
}

#[test]
fn old_data_comes_with_the_error_that_was_swallowed() {
    let analysis = analyse(&scenario("metastore of its own", "2.3"));
    let stayed = finding(&analysis, FindingKind::OldDataStayed);
    let Detail::OldDataStayed { dropped: true, swallowed: Some(error), .. } = &stayed.detail else {
        panic!("{stayed:?}")
    };
    assert!(error.message().starts_with("Permission denied: user=hive"));
    assert_eq!(stayed.paths[0].path(), "/warehouse/t/old");
}

#[test]
fn a_change_of_access_names_who_and_leads_to_the_inheritance() {
    let analysis = analyse(SLOW_EXPORT);
    let widened = finding(&analysis, FindingKind::AccessWidened);
    let Detail::Access(change) = &widened.detail else { panic!("{widened:?}") };
    assert_eq!(change.writers, [Who::User("bob".into()), Who::Group("analysts".into())]);
    assert!(change.readers.contains(&Who::Others) && !change.readers.contains(&Who::User("bob".into())));
    let Some(Event::Decision(decision)) = analysis.run.trace.get(widened.event) else { panic!() };
    assert!(matches!(decision.question, Question::InheritsPermissions { .. }));

    let analysis = analyse(&scenario("costs a table its ACL", "1.2"));
    let Detail::Access(change) = &finding(&analysis, FindingKind::AccessLost).detail else { panic!() };
    assert_eq!(change.readers, [Who::User("bi".into()), Who::Group("bi".into())]);
}

#[test]
fn a_loss_names_its_files_and_its_reason() {
    for (words, hive, path, expected) in [
        (
            "aimed at a partitioned table",
            "2.3",
            "/data/events/dt=1/000000_0",
            LossReason::OfTable("events".into()),
        ),
        ("shares its directory", "1.2", "/data/raw/a", LossReason::OfTable("default.raw".into())),
        (
            "external table inside",
            "1.2",
            "/user/hive/warehouse/old.db/raw/a",
            LossReason::OfExternalTable("old.raw".into()),
        ),
        ("to refill it", "1.2", "/warehouse/t/old", LossReason::ThenFailed),
        ("may not say so", "1.2", "/local/reports/today/000000_0", LossReason::NeverArrived),
    ] {
        let analysis = analyse(&scenario(words, hive));
        let loss = finding(&analysis, FindingKind::DataLost);
        let Detail::DataLost { reason, .. } = &loss.detail else { panic!("{loss:?}") };
        assert_eq!((Vec::from_iter(loss.paths.iter().map(|it| it.path())), reason), (vec![path], &expected));
    }
}

#[test]
fn what_a_later_step_removes_was_not_left_behind() {
    let killed = scenario("killed while", "1.2");
    let tidied = format!(
        "{killed}\n[[steps]]\nuser = 'ana'\nrun = 'hdfs dfs -rm -r /warehouse/t/.hive-staging* /tmp/hive/ana'"
    );
    assert_eq!(kinds(&analyse(&tidied).findings), "1:failed");
}
