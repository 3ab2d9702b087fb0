//! Every recording of real Hive and HDFS, replayed on the model.
#![cfg(test)]

mod diagnose;
mod fidelity;
mod findings;
mod recordings;

use movelab_replay::Level;
use recordings::Recording;

/// How many differing cases a failure prints, and how many differences of each.
const SHOWN: usize = 5;

fn differences(recording: &Recording, level: Level) -> Vec<String> {
    movelab_replay::differences(&recording.outcome, &recording.replay(), &recording.hive, level)
}

/// Named cases must also make the same calls. Generated ones are held to their results and messages.
fn check(wanted: impl Fn(&Recording) -> bool) {
    let recordings: Vec<Recording> = recordings::all().into_iter().filter(wanted).collect();
    assert!(!recordings.is_empty(), "no such recordings");
    let mut failures = Vec::new();
    for recording in &recordings {
        let mut found =
            differences(recording, if recording.is_named { Level::Calls } else { Level::Messages });
        found.truncate(SHOWN);
        if !found.is_empty() {
            failures.push(format!("{} on Hive {}\n  {}", recording.name, recording.hive, found.join("\n  ")));
        }
    }
    let shown = failures[..failures.len().min(SHOWN)].join("\n");
    assert!(failures.is_empty(), "{} of {} differ:\n{shown}", failures.len(), recordings.len());
}

#[test]
fn the_shell_does_what_was_recorded() {
    check(|recording| !recording.uses_hive());
}

#[test]
fn hive_does_what_was_recorded() {
    check(Recording::uses_hive);
}

#[test]
fn a_changed_recording_is_noticed() {
    let is_refused =
        |recording: &Recording| !recording.uses_hive() && recording.outcome["steps"][0]["ok"] == false;
    let original = recordings::all().into_iter().find(is_refused).unwrap();
    for (pointer, value, fact) in [
        ("/hdfs/~1/owner", "eve".into(), "hdfs /"),
        ("/steps/0/console", vec!["rm: other words"].into(), "step 1 errors"),
        ("/steps/0/audit", vec!["eve delete /"].into(), "step 1 call eve delete /"),
    ] {
        let mut changed = original.clone();
        *changed.outcome.pointer_mut(pointer).unwrap() = value;
        let found = differences(&changed, Level::Calls);
        assert!(
            found.iter().any(|difference| difference.lines().next() == Some(fact)),
            "{pointer}: {found:?}"
        );
    }
}
