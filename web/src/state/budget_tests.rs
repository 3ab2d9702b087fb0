//! A run that is over budget asks before it goes on, however its text arrives.

use movelab_scenario::edit::StepKey;

use super::*;
use crate::examples::{BLANK, FIRST};

/// Each makes 900 directories, 900 levels deep. The budget allows one such step, and not two.
fn deep_mkdir(name: &str) -> String {
    format!("hdfs dfs -mkdir -p {}", format!("/{name}").repeat(900))
}

fn with_steps(commands: &[String]) -> Rc<str> {
    let step = |command| format!("[[steps]]\nuser = 'hdfs'\nrun = '{command}'\n");
    commands.iter().map(step).collect::<Vec<_>>().concat().into()
}

fn long_run() -> Rc<str> {
    with_steps(&[deep_mkdir("a"), deep_mkdir("b")])
}

fn after(actions: impl IntoIterator<Item = Action>) -> State {
    let mut state = State::new(FIRST.into(), Budget::Usual).unwrap();
    actions.into_iter().for_each(|action| state.apply(action));
    state
}

#[test]
fn a_long_run_keeps_its_text_and_the_last_run_until_it_is_told_to_go_on() {
    let link = Some(Rc::new(Shared::new(long_run())));
    for arrival in [Action::Open(long_run()), Action::TypeText(long_run()), Action::Visit(link)] {
        let mut state = after([arrival]);
        assert!(state.source.is_over_budget());
        assert_eq!((&state.source.text, &*state.played.text), (&long_run(), FIRST));
        state.apply(Action::GoOn);
        assert_eq!((&state.source.error, &state.played.text), (&None, &long_run()));
        assert!(state.played.walk.run().steps.iter().all(|step| step.ok));
    }
}

#[test]
fn each_change_in_a_form_asks_again_and_going_back_runs_nothing() {
    let mut state = after([Action::Open(long_run()), Action::GoOn]);
    let played = state.played.clone();
    for back in [Action::Undo, Action::Revert] {
        state.apply(Action::Type(Edit::SetStep { step: 1, key: StepKey::Run, value: Some(deep_mkdir("c")) }));
        assert!(state.source.is_over_budget());
        state.apply(back);
        assert_eq!((&state.source.text, &state.source.error), (&long_run(), &None));
        assert!(Rc::ptr_eq(&state.played, &played));
    }
}

#[test]
fn going_on_is_no_change_to_undo() {
    let state = after([Action::Open(long_run()), Action::GoOn, Action::Undo]);
    assert_eq!((&*state.source.text, &*state.played.text), (FIRST, FIRST));
}

#[test]
fn a_link_opens_at_its_place_once_it_has_run() {
    let at_end = after([Action::Open(long_run()), Action::GoOn, Action::SeekEnd]);
    assert_ne!(at_end.at, at_end.played.walk.opening());
    let link = Shared { position: at_end.played.walk.position(at_end.at), ..Shared::new(long_run()) };
    let mut state = after([Action::Visit(Some(link.into()))]);
    assert_eq!(state.at, after([]).at);
    state.apply(Action::GoOn);
    assert_eq!(state.at, at_end.at);
}

#[test]
fn a_reload_asks_again_over_the_last_run_that_did_not_ask() {
    let left = after([Action::Open(BLANK.into()), Action::Open(long_run()), Action::GoOn]);
    let mut state = State::restore(left.source.text.clone(), [left.fallback_text, FIRST.into()]).unwrap();
    assert!(state.source.is_over_budget());
    assert_eq!((&state.source.text, &*state.played.text), (&long_run(), BLANK));
    state.apply(Action::Undo);
    assert_eq!(&*state.source.text, BLANK);
}

#[test]
fn a_stored_last_good_text_that_is_over_budget_is_passed_over() {
    let state = State::restore("not TOML".into(), [long_run(), FIRST.into()]).unwrap();
    assert_eq!((&*state.source.text, &*state.played.text), ("not TOML", FIRST));
}
