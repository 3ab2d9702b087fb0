//! A learner's progress: its file, and merging two.

use movelab_lesson::{Attempt, Progress, wording};
use movelab_text::Lang;

use crate::SAMPLE;

/// Format 1 as it was first released. This file must never change.
const FROZEN: &str = include_str!("../frozen/progress-1.toml");

fn attempt(answer: usize, scenario: Option<&str>, solved: bool) -> Attempt {
    Attempt { answers: vec![answer], scenario: scenario.map(str::to_owned), solved, ..Attempt::new("a") }
}

fn of(attempts: &[Attempt]) -> Progress {
    Progress { lessons: Vec::new(), attempts: attempts.to_vec() }
}

#[test]
fn the_frozen_sample_opens_however_it_was_saved() {
    let solved = Attempt {
        lesson: "two-destinations".into(),
        answers: vec![2, 0],
        watched: true,
        hints: 2,
        solved: true,
        scenario: Some("hive = \"1.2\"\n".into()),
    };
    let expected = Progress {
        lessons: vec!["lesson_format = 1\ntitle = \"我们的导出\"\n".into()],
        attempts: vec![solved, Attempt { answers: vec![1], ..Attempt::new("from-a-later-release") }],
    };
    for text in [FROZEN.to_owned(), format!("\u{feff}{}", FROZEN.replace('\n', "\r\n"))] {
        assert_eq!(Progress::parse(&text).unwrap(), expected);
    }
}

#[test]
fn any_text_survives_the_file() {
    for text in [SAMPLE, "", "'''\"\"\"\\", "\r\n\0\u{feff}```", "\n[[attempts]]\nx = 022\u{3000}'"] {
        let progress = Progress { lessons: vec![text.into(); 2], ..of(&[attempt(0, Some(text), false)]) };
        assert_eq!(Progress::parse(&progress.text()).unwrap(), progress);
    }
}

#[test]
fn another_kind_of_file_and_a_newer_format_are_told_apart() {
    let refusal = |text: &str| wording::error(Lang::English, &Progress::parse(text).unwrap_err()).plain();
    assert!(refusal(SAMPLE).starts_with("This is not a progress file."));
    assert!(
        refusal("progress_format = 2\nbadges = 1").starts_with("Line 1: Format 2 is from a newer MoveLab.")
    );
}

#[test]
fn a_merge_keeps_both_sides_and_leads_with_the_furthest() {
    let (here, there) = (attempt(0, Some("mine"), false), attempt(1, Some("theirs"), true));
    for (mut progress, other) in [([&here], [&there]), ([&there], [&here])]
        .map(|(a, b)| (of(&a.map(Clone::clone)), of(&b.map(Clone::clone))))
    {
        progress.merge(other.clone());
        progress.merge(other);
        assert_eq!(progress.attempts, [there.clone(), here.clone()]);
    }
}

#[test]
fn an_earlier_state_of_an_attempt_adds_nothing() {
    let (earlier, later) = (of(&[attempt(0, None, false)]), of(&[attempt(0, Some("mine"), true)]));
    for (mut progress, other) in [(earlier.clone(), later.clone()), (later.clone(), earlier)] {
        progress.merge(other);
        assert_eq!(progress, later);
    }
}

#[test]
fn what_another_tab_saved_meanwhile_stays() {
    let (shared, theirs, mine) =
        (attempt(0, Some("1"), false), attempt(0, Some("2"), false), attempt(0, Some("3"), false));
    let mut progress = of(std::slice::from_ref(&shared));
    progress.replace(&shared, theirs.clone());
    progress.replace(&shared, mine.clone());
    assert_eq!(progress.attempts, [mine, theirs]);
}

/// Progress is stored under this name, so it must not change between releases.
#[test]
fn a_trainers_lesson_is_known_by_its_text() {
    assert_eq!(Progress::name_of("\u{feff}a\r\n"), "own-af63dc4c8601ec8c");
    let mut progress = Progress::default();
    for text in [SAMPLE, &SAMPLE.replace('\n', "\r\n"), "another"] {
        progress.add_lesson(text);
    }
    assert_eq!(progress.lessons, [SAMPLE, "another"]);
}
