//! An edit keeps the user's place.

use movelab_stepping::walkthrough::Detail::EveryCall;

use crate::{EXPORT, stop, summary, walk};

fn after_edit(words: &str, edited: &str) -> String {
    let (old, new) = (walk(EXPORT), walk(edited));
    summary(&new, new.follow(&old.trail(stop(&old, words))))
}

#[test]
fn a_smaller_file_stays_on_the_threshold() {
    let edited = EXPORT.replace("40M", "31M");
    assert_eq!(after_edit("000000_0 larger", &edited), "Is 000000_0 larger than the copy limit? → No");
}

#[test]
fn a_question_no_longer_asked_gives_the_one_where_the_runs_part() {
    let edited = EXPORT.replace("[users]", "[conf]\n'hive.exec.stagingdir' = '/tmp/staging'\n[users]");
    assert_eq!(after_edit("000000_0 larger", &edited), "Is the source inside the target? → No");
    assert_eq!(
        after_edit("distcp", &EXPORT.replace("40M", "31M")),
        "Is 000000_0 larger than the copy limit? → No"
    );
}

#[test]
fn another_target_does_not_lead_into_the_move_inside_staging() {
    let edited = EXPORT.replace("/data/out", "/data/x");
    assert_eq!(after_edit("deleted first", &edited), "Is the target x deleted first? → No");
    let (old, new) = (walk(EXPORT), walk(&edited));
    let position = old.position(stop(&old, "deleted first")).unwrap();
    assert_eq!(new.find(&position), stop(&new, "deleted first"));
}

#[test]
fn every_stop_is_found_again_by_its_position() {
    let walk = walk(EXPORT);
    for at in walk.stops(EveryCall) {
        assert_eq!(walk.find(&walk.position(*at).unwrap()), *at);
        assert_eq!(walk.follow(&walk.trail(*at)), *at);
    }
}
