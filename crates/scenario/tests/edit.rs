//! Edits change what they name, and leave the rest of the text as it was.

use movelab_scenario::edit::{
    Draft, Edit, EditError, EntryKey, OutputDraft, StepKey, Store, TableKey, TopKey, WritesDraft,
};

const TEXT: &str = r#"# An export.
title = "Export" # shown in the header

[users]
alice = ["analysts"]  # the author

[hdfs]
# Where it goes.
"/data/" = { owner = "alice", mode = 775, acl = "user:alice:r-x,group:alice:r--" }
"/data/out/old" = { size = "1K" } # from yesterday
"/database" = {}

[tables]
out = { location = "hdfs:///data/out" }
other = { location = "/database" }

# First the export.
[[steps]]
user = "alice"
run = "INSERT OVERWRITE DIRECTORY '/data/out' SELECT line FROM src"
writes = ["40M"]

[[steps]]
user = "hdfs"
run = "hdfs dfs -ls /data"
"#;

/// The edit makes these replacements in `TEXT`, and no other change.
#[track_caller]
fn check(edit: Edit, replacements: &[(&str, &str)]) {
    let expected = replacements.iter().fold(TEXT.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    assert_eq!(edit.apply(TEXT), Ok(expected));
}

fn setting(name: &str, value: Option<&str>) -> Edit {
    Edit::SetSetting { name: name.into(), value: value.map(Into::into) }
}

fn set_entry(path: &str, key: EntryKey, value: Option<&str>) -> Edit {
    Edit::SetEntry { store: Store::Hdfs, path: path.into(), key, value: value.map(Into::into) }
}

fn move_entry(from: &str, to: &str) -> Edit {
    Edit::MoveEntry { store: Store::Hdfs, from: from.into(), to: to.into() }
}

#[test]
fn a_value_changes_and_its_comment_stays() {
    check(Edit::SetTop(TopKey::Title, Some("导出".into())), &[("\"Export\"", "\"导出\"")]);
    check(Edit::SetGroups { user: "alice".into(), groups: vec![] }, &[("[\"analysts\"]", "[]")]);
    check(set_entry("/data", EntryKey::Mode, Some("750")), &[("775", "\"750\"")]);
    check(set_entry("/data/out/old", EntryKey::Count, Some("3")), &[("\"1K\" }", "\"1K\", count = 3 }")]);
}

#[test]
fn a_section_comes_in_its_usual_place_and_goes_with_its_last_key() {
    let edit = setting("fs.permissions.umask-mode", Some("027"));
    check(edit.clone(), &[("[hdfs]", "[conf]\n\"fs.permissions.umask-mode\" = \"027\"\n\n[hdfs]")]);
    assert_eq!(setting("fs.permissions.umask-mode", None).apply(&edit.apply(TEXT).unwrap()).unwrap(), TEXT);
}

#[test]
fn a_setting_written_without_quotes_is_changed_in_place() {
    let text = "[conf]\n# Merge.\nhive.merge.mapfiles = true # off later\n";
    assert_eq!(Draft::read(text).unwrap().settings, [("hive.merge.mapfiles".into(), "true".into())]);
    assert_eq!(
        setting("hive.merge.mapfiles", Some("false")).apply(text),
        Ok(text.replace("hive.merge.mapfiles = true", "\"hive.merge.mapfiles\" = false"))
    );
}

#[test]
fn an_implied_directory_is_declared_when_it_is_changed() {
    let declared = "\"/database\" = {}\n\"/data/out\" = { zone = \"key1\" }";
    check(set_entry("/data/out", EntryKey::Zone, Some("key1")), &[("\"/database\" = {}", declared)]);
}

#[test]
fn a_renamed_directory_carries_its_children_and_its_tables() {
    check(
        move_entry("/data", "/lake"),
        &[
            ("\"/data/\"", "\"/lake\""),
            ("\"/data/out/old", "\"/lake/out/old"),
            ("///data/out", "///lake/out"),
        ],
    );
}

#[test]
fn a_rename_never_overwrites() {
    assert_eq!(move_entry("/database", "/data/out").apply(TEXT), Err(EditError::Taken("/data/out".into())));
    assert_eq!(move_entry("/data", "/data/in").apply(TEXT), Err(EditError::InsideItself("/data".into())));
    assert_eq!(move_entry("/data/out", "/data/").apply(TEXT), Err(EditError::EmptyName));
    let rename = Edit::RenameTable { from: "out".into(), to: "other".into() };
    assert_eq!(rename.apply(TEXT), Err(EditError::Taken("other".into())));
}

#[test]
fn a_deleted_directory_takes_its_children_and_leaves_its_parent() {
    let paths_without = |path: &str| {
        let text = Edit::RemoveEntry { store: Store::Hdfs, path: path.into() }.apply(TEXT).unwrap();
        Draft::read(&text).unwrap().entries.into_iter().map(|entry| entry.path).collect::<Vec<_>>()
    };
    assert_eq!(paths_without("/data"), ["/database"]);
    assert_eq!(paths_without("/data/out/old"), ["/data", "/database", "/data/out"]);
}

#[test]
fn a_renamed_user_keeps_steps_files_and_acl_entries() {
    check(
        Edit::RenameUser { from: "alice".into(), to: "ann".into() },
        &[("alice = [", "ann = ["), ("= \"alice\"", "= \"ann\""), ("user:alice", "user:ann")],
    );
}

#[test]
fn steps_change_places_with_their_comments() {
    let swapped = Edit::SwapSteps(0, 1).apply(TEXT).unwrap();
    assert!(swapped.contains("-ls /data\"\n\n# First the export.\n[[steps]]\nuser = \"alice\""), "{swapped}");
    assert_eq!(Edit::SwapSteps(1, 0).apply(&swapped).unwrap(), TEXT);
    assert_eq!(Edit::RemoveStep(2).apply(TEXT), Err(EditError::Gone));
}

#[test]
fn a_table_of_writes_stays_with_its_step() {
    let text = "[[steps]]\nrun = 'a'\n[steps.writes]\n'dt=1' = [1]\n[[steps]]\nrun = 'b'\n";
    let mut expected = Draft::read(text).unwrap().steps;
    expected.reverse();
    let swapped = Draft::read(&Edit::SwapSteps(0, 1).apply(text).unwrap()).unwrap().steps;
    let writes = |steps: &[movelab_scenario::edit::StepDraft]| {
        steps.iter().map(|step| step.writes.clone()).collect::<Vec<_>>()
    };
    assert_eq!(writes(&swapped), writes(&expected));
}

#[test]
fn what_is_typed_is_read_back_letter_for_letter() {
    let run = "SELECT '\"\"\"', \"\\n\" -- # [x]\nFROM t";
    let writes = WritesDraft::Partitions(vec![(
        "dt=1".into(),
        vec![
            OutputDraft { size: "40 M".into(), count: Some("x".into()) },
            OutputDraft { size: "007".into(), count: None },
        ],
    )]);
    let edits = [
        Edit::AddStep { user: "bob".into(), run: String::new() },
        Edit::SetStep { step: 0, key: StepKey::Run, value: Some(run.into()) },
        Edit::SetWrites { step: 0, writes: Some(writes.clone()) },
    ];
    let draft =
        Draft::read(&edits.iter().fold(String::new(), |text, edit| edit.apply(&text).unwrap())).unwrap();
    assert_eq!(draft.steps[0].get(StepKey::Run), Some(run));
    assert_eq!(draft.steps[0].writes, Some(writes));
}

#[test]
fn a_count_brings_its_star_and_takes_it_away() {
    let count = |path: &str, count: Option<&str>| Edit::SetCount {
        store: Store::Hdfs,
        path: path.into(),
        count: count.map(Into::into),
    };
    let counted = count("/data/out/old", Some("3"));
    check(counted.clone(), &[("old\" = { size = \"1K\"", "old*\" = { size = \"1K\", count = 3")]);
    assert_eq!(count("/data/out/old*", None).apply(&counted.apply(TEXT).unwrap()).unwrap(), TEXT);
    assert_eq!(movelab_scenario::edit::counted_path("/a.b/log.gz", true), "/a.b/log*.gz");
}

#[test]
fn a_new_table_gets_a_directory_that_its_user_can_write() {
    let draft = Draft::read(&Edit::AddTable("temp.test".into()).apply(TEXT).unwrap()).unwrap();
    let location = "/user/hive/warehouse/temp.db/test";
    assert_eq!(draft.tables[2].values.get(TableKey::Location), Some(location));
    assert_eq!(draft.entry(Store::Hdfs, location).unwrap().get(EntryKey::Owner), Some("alice"));
}

#[test]
fn a_table_in_its_default_place_follows_a_rename_too() {
    let text = move_entry("/user/hive", "/apps").apply("[tables]\ndb.sales = {}\n").unwrap();
    assert_eq!(text, "[tables]\n\"db.sales\" = { location = \"/apps/warehouse/db.db/sales\" }\n");
}

#[test]
fn a_file_as_people_save_it_can_be_edited() {
    let text = "\u{feff}[hdfs]\r\n\"/a\" = { size = 32MB }\r\n";
    let edited = set_entry("/a", EntryKey::Owner, Some("bob")).apply(text);
    assert_eq!(edited.unwrap(), "[hdfs]\n\"/a\" = { size = \"32MB\", owner = \"bob\" }\n");
}

#[test]
fn a_renamed_user_is_followed_past_every_separator_of_an_acl() {
    let text = "[users]\nal = []\n[hdfs]\n'/a' = { acl = 'user:al:r-x，default:user:al:r-x' }";
    let renamed = Edit::RenameUser { from: "al".into(), to: "bo".into() }.apply(text).unwrap();
    assert!(renamed.contains("user:bo:r-x，default:user:bo:r-x"), "{renamed}");
}

#[test]
fn a_value_is_spelled_as_its_kind_is() {
    let set = |key, value: &str| Edit::SetTable { table: "other".into(), key, value: Some(value.into()) };
    let with = |pair: &str| format!("\"/database\", {pair} }}");
    check(set(TableKey::External, "true"), &[("\"/database\" }", &with("external = true"))]);
    check(set(TableKey::External, "yes"), &[("\"/database\" }", &with("external = \"yes\""))]);
    check(
        set(TableKey::PartitionedBy, "dt,hr"),
        &[("\"/database\" }", &with("partitioned_by = [\"dt\", \"hr\"]"))],
    );
}

#[test]
fn no_value_takes_the_place_of_a_section() {
    for key in [TopKey::Users, TopKey::Steps] {
        assert_eq!(Edit::SetTop(key, None).apply(TEXT), Err(EditError::Unreadable));
    }
}

#[test]
fn a_step_is_put_in_at_its_index_whatever_stands_between_the_steps() {
    let text = "[hdfs]\n[[steps]]\nuser = 'a'\n[steps.writes]\n'dt=1' = [1]\n[[steps]]\nuser = 'b'\n[hdfs.'/late']\n";
    let users_with = |at: usize| {
        let edit = Edit::InsertStep { at, user: "new".into(), run: String::new() };
        let steps = Draft::read(&edit.apply(text).unwrap()).unwrap().steps;
        let user = |step: &movelab_scenario::edit::StepDraft| {
            format!("{}{}", step.get(StepKey::User).unwrap(), if step.writes.is_some() { "+" } else { "" })
        };
        Vec::from_iter(steps.iter().map(user)).join(" ")
    };
    assert_eq!([0, 1, 2, 9].map(users_with), ["new a+ b", "a+ new b", "a+ b new", "a+ b new"]);
}
