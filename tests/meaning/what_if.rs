use movelab_findings::Comparison;
use movelab_fixes::{Remedy, what_ifs};
use movelab_hive::Question;
use movelab_scenario::Event;
use movelab_scenario::edit::Draft;

use crate::cases::{SLOW_EXPORT, analyse, on, scenario};

#[test]
fn a_decision_offers_other_values_of_its_own_inputs() {
    let run = analyse(SLOW_EXPORT).run;
    let is_threshold = |event: &Event| matches!(event, Event::Decision(it) if matches!(it.question, Question::NeedsDistcp { .. }));
    let (threshold, _) = run.trace.iter().find(|(_, event)| is_threshold(event)).unwrap();
    let remedies = Vec::from_iter(
        what_ifs(&Draft::read(SLOW_EXPORT).unwrap(), &run, threshold).into_iter().map(|it| it.remedy),
    );
    assert!(
        matches!(remedies.as_slice(), [Remedy::Setting { key, .. }, Remedy::Resize(0x1F0_0000), Remedy::Version(_)] if key == "hive.exec.stagingdir"),
        "{remedies:?}"
    );
}

#[test]
fn every_change_that_is_offered_can_be_run_and_changes_a_decision() {
    let mut checked = 0;
    for text in [
        on(SLOW_EXPORT, "1.2"),
        scenario("refused overwrite with the trash", "2.3"),
        scenario("small result", "1.2"),
    ] {
        let (now, draft) = (analyse(&text), Draft::read(&text).unwrap());
        let mut tried = Vec::new();
        for (id, _) in now.run.trace.iter() {
            for change in what_ifs(&draft, &now.run, id) {
                if matches!(change.remedy, Remedy::Version(_)) || tried.contains(&change) {
                    continue;
                }
                let other = analyse(&change.apply(&text).unwrap());
                assert!(Comparison::of(&now, &other).divergence.is_some(), "{:?}", change.remedy);
                tried.push(change);
                checked += 1;
            }
        }
    }
    assert!(checked > 8, "{checked}");
}
