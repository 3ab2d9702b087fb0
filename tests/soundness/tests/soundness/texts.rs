//! A scenario stays the same scenario on each way into a text and back.

use std::rc::Rc;

use movelab_link::{Route, Shared};
use movelab_scenario::Scenario;
use movelab_scenario::edit::{Draft, Edit, EntryKey, StepKey};
use movelab_soundness::scenario;

use crate::for_each_text;

#[test]
fn a_link_gives_its_scenario_back() {
    for_each_text(100, scenario, |text| {
        let route = Route::Lab(Some(Rc::new(Shared::new(text))));
        assert_eq!(Route::read(&route.fragment()), Ok(route));
    });
}

#[test]
fn forms_that_write_back_what_they_show_change_nothing() {
    for_each_text(15, scenario, |text| {
        let draft = Draft::read(text).unwrap();
        let mut edits = Vec::new();
        for (name, value) in &draft.settings {
            edits.push(Edit::SetSetting { name: name.clone(), value: Some(value.clone()) });
        }
        for entry in &draft.entries {
            for key in [EntryKey::Size, EntryKey::Mode, EntryKey::Acl, EntryKey::NameQuota] {
                let Some(value) = entry.get(key) else { continue };
                edits.push(Edit::SetEntry {
                    store: entry.store,
                    path: entry.path.clone(),
                    key,
                    value: Some(value.into()),
                });
            }
        }
        for (step, shown) in draft.steps.iter().enumerate() {
            edits.push(Edit::SetStep {
                step,
                key: StepKey::Run,
                value: shown.get(StepKey::Run).map(Into::into),
            });
            edits.push(Edit::SetWrites { step, writes: shown.writes.clone() });
        }
        let rewritten = edits.iter().fold(text.to_owned(), |text, edit| edit.apply(&text).unwrap());
        assert_ne!(rewritten, text);
        assert_eq!(Scenario::parse(&rewritten), Ok(Scenario::parse(text).unwrap()));
    });
}

#[test]
fn a_draft_written_anew_is_the_same_scenario() {
    for_each_text(100, scenario, |text| {
        let written = Draft::read(text).unwrap().to_toml();
        assert_eq!(Scenario::parse(&written), Ok(Scenario::parse(text).unwrap()));
    });
}

#[test]
fn a_file_as_people_save_and_type_it_is_the_same_scenario() {
    let habits = [
        ("\n", "\r\n"),
        ("'755'", "755"),
        ("'1777'", "1777"),
        ("'32M'", "32MB"),
        ("'20M'", "20 m"),
        ("'/data/out' =", "'/data/out/' ="),
        ("location = '/w/t'", "location = '/w/t/'"),
    ];
    for_each_text(100, scenario, |text| {
        let saved =
            habits.iter().fold(format!("\u{feff}{text}"), |text, (clean, typed)| text.replace(clean, typed));
        assert_eq!(Scenario::parse(&saved), Ok(Scenario::parse(text).unwrap()));
    });
}
