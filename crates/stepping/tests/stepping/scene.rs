//! What the card, the chart, the tree and the logs show at a stop.

use movelab_stepping::chart::State;
use movelab_stepping::logs::{Log, lines};
use movelab_stepping::tree::{Row, Shape, Unfolding, listings};
use movelab_stepping::walkthrough::Detail::KeyDecisions;
use movelab_stepping::walkthrough::Walkthrough;
use movelab_text::Lang::English;

use crate::{EXPORT, REFUSED, stop, walk};

fn boxes(walk: &Walkthrough, words: &str, state: State) -> Vec<String> {
    let chart = walk.chart(English, stop(walk, words)).unwrap();
    chart.boxes.into_iter().filter(|each| each.state == state).map(|each| each.label).collect()
}

fn rows(walk: &Walkthrough, words: &str, unfolding: &Unfolding) -> Vec<Row> {
    listings(English, walk, stop(walk, words), KeyDecisions, unfolding)
        .into_iter()
        .flat_map(|each| each.rows)
        .collect()
}

fn marked(walk: &Walkthrough, words: &str) -> Vec<String> {
    let mark = |row: Row| Some(format!("{} {}", row.name, row.mark?.label(English)));
    rows(walk, words, &Unfolding::default()).into_iter().filter_map(mark).collect()
}

#[test]
fn the_threshold_compares_the_size_with_the_setting() {
    let walk = walk(EXPORT);
    let at = stop(&walk, "000000_0 larger");
    let card = walk.card(English, at, KeyDecisions).unwrap();
    let facts: Vec<_> = card.facts.iter().map(|fact| (&*fact.value, fact.note.plain())).collect();
    let origin = "hive.exec.copyfile.maxsize · default".to_owned();
    assert_eq!(facts, [("40 MB (41,943,040)", String::new()), ("32 MB (33,554,432)", origin)]);
    assert_eq!(walk.settings_used(at), ["hive.exec.copyfile.maxsize"]);
}

#[test]
fn the_chart_lights_the_question_and_then_its_outcome() {
    let walk = walk(EXPORT);
    assert_eq!(boxes(&walk, "000000_0 larger", State::Current), ["Larger than 32 MB?"]);
    assert_eq!(boxes(&walk, "000000_0 larger", State::Next), ["Launch a distcp job"]);
    assert_eq!(boxes(&walk, "distcp", State::Current), ["Launch a distcp job"]);
    let not_taken = ["Wipe it, copy to local", "Delete it, without trash", "Copy from local", "Rename"];
    assert_eq!(boxes(&walk, "distcp", State::NotTaken)[..4], not_taken);
    assert_eq!(boxes(&walk, "inherit", State::NotTaken), not_taken);
}

#[test]
fn a_query_without_a_job_lights_the_fetch() {
    let walk = walk(
        "[tables]\nt = { location = '/t' }\n[hdfs]\n'/t/a' = { size = 1 }\n[[steps]]\nuser = 'hdfs'\nrun = 'SELECT * FROM t'",
    );
    assert_eq!(boxes(&walk, "without a job", State::Current), ["The client reads the files"]);
    assert_eq!(
        boxes(&walk, "ended", State::Passed),
        ["Does the query need a job?", "The client reads the files"]
    );
}

#[test]
fn a_statement_that_does_not_compile_lights_its_failure() {
    let walk = walk("[[steps]]\nuser = 'hdfs'\nrun = \"LOAD DATA INPATH '/a' INTO TABLE missing\"");
    assert_eq!(boxes(&walk, "ended", State::Passed), ["Does Hive accept the statement?", "Fail"]);
}

#[test]
fn the_tree_marks_what_a_stop_does() {
    let walk = walk(EXPORT);
    assert_eq!(marked(&walk, "000000_0 larger"), ["000000_0 looked at", "000000_0 about to be written"]);
    assert_eq!(marked(&walk, "distcp"), ["000000_0 deleted", "000000_0 made", "old changed"]);
    assert_eq!(marked(&walk, "ended"), ["out changed", "000000_0 made", "000001_0 made", "old changed"]);
}

#[test]
fn a_directory_that_was_replaced_shows_what_it_lost() {
    let walk = walk(
        &EXPORT
            .replace("DIRECTORY '/data/out'", "LOCAL DIRECTORY '/work'")
            .replace("[hdfs]", "[local]\n'/work/notes' = { size = 1 }\n[hdfs]"),
    );
    assert!(marked(&walk, "Wipe").contains(&"notes deleted".to_owned()));
}

#[test]
fn a_rename_on_an_object_store_is_not_called_free() {
    let walk = walk(&EXPORT.replace("1.2", "2.3").replace("'/data/out'", "'s3a://bucket/out'"));
    let body = |words| walk.card(English, stop(&walk, words), KeyDecisions).unwrap().body.plain();
    assert!(body("source inside").ends_with("each rename is a copy and a delete."));
    assert!(body("Rename").starts_with("An object store has no rename"));
}

#[test]
fn the_last_card_says_what_changed() {
    let walk = walk(EXPORT);
    let card = walk.card(English, stop(&walk, "ended"), KeyDecisions).unwrap();
    let changes: Vec<_> =
        card.facts.iter().map(|fact| format!("{} {}", fact.label.plain(), fact.value)).collect();
    assert_eq!(
        changes,
        ["Changed /data/out", "Changed /data/out/old", "New /data/out/000000_0", "New /data/out/000001_0"]
    );
}

#[test]
fn a_long_directory_is_folded_until_more_is_asked_for() {
    let walk = walk(
        "[hdfs]\n'/a/f*' = { size = 1, count = 500 }\n[[steps]]\nuser = 'hdfs'\nrun = 'hdfs dfs -rm /a/f00400'",
    );
    let folded = rows(&walk, "Delete", &Unfolding::default());
    assert!(folded.iter().any(|row| row.name == "f00400" && row.mark.is_some()));
    let more = folded.iter().find(|row| row.shape == Shape::More).unwrap();
    assert_eq!(more.name, "… 493 more");
    let unfolded = rows(&walk, "Delete", &Unfolding::default().toggled(&more.path, more.shape));
    assert_eq!(unfolded.len(), folded.len() + 100);
}

#[test]
fn a_refusal_shows_who_was_matched_and_the_missing_bit() {
    let walk = walk(REFUSED);
    let card = walk.card(English, stop(&walk, "Refused"), KeyDecisions).unwrap();
    let steps: Vec<_> = card
        .walk
        .iter()
        .map(|row| format!("{}: {}: {}", row.path, row.matched.plain(), row.verdict.plain()))
        .collect();
    assert_eq!(steps, ["/: other r-x: has x", "/data: ACL group guests rwx, mask r-x: lacks w"]);
    assert_eq!(boxes(&walk, "Refused", State::Current), ["Permission denied"]);
    assert_eq!(marked(&walk, "Refused"), ["data refuses"]);
}

#[test]
fn the_logs_go_as_far_as_the_stop() {
    let walk = walk(REFUSED);
    let log =
        |log, words| lines(log, &walk, stop(&walk, words), KeyDecisions).into_iter().map(|line| line.text);
    assert_eq!(log(Log::Audit, "shell").count(), 0);
    assert_eq!(log(Log::Audit, "Refused").collect::<Vec<_>>(), ["bob mkdirs /data/new DENIED"]);
    assert!(log(Log::Console, "ended").next_back().unwrap().starts_with("mkdir: Permission denied"));
}
