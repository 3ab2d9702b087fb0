//! What a user does to tables, users, settings and steps.

use movelab_hdfs::{AclKind, Path, SettingKind};
use movelab_scenario::edit::{Draft, Edit, FilesChange, StepKey, TableKey, WritesChange, split_setting};
use movelab_scenario::{Table, play};

use super::Sitting;
use super::files::Action;
use super::start::is_within;

pub const ACTIONS: &[Action] =
    &[add_table, point_table_elsewhere, rename_table, rename_user, setting, statement, output];

/// It is then given another location, which leaves nothing behind.
fn add_table(it: &mut Sitting) -> Option<()> {
    let (name, parent) = (it.fresh_name(), it.path_where(|_, inode| inode.size.is_none())?);
    let location = format!("{}/{name}", parent.trim_end_matches('/'));
    it.edit(Edit::AddTable(name.clone()));
    it.edit(Edit::SetTable { table: name.clone(), key: TableKey::Location, value: Some(location.clone()) });
    let folder = it.actual().inodes[&location].clone();
    assert_eq!(*folder.attributes.owner, it.expected.scenario.users[0].name);
    it.expected.inodes.insert(location.clone(), folder);
    let location = Path::parse(&location).unwrap();
    let table = Table {
        name,
        location,
        partitioned_by: Vec::new(),
        external: false,
        transactional: None,
        format: None,
        data_source: false,
    };
    it.expected.scenario.tables.push(table);
    Some(())
}

/// From a folder that holds something, to one that is there.
fn point_table_elsewhere(it: &mut Sitting) -> Option<()> {
    let index = it.dice.below(it.expected.scenario.tables.len());
    let Table { name, location, .. } = it.expected.scenario.tables[index].clone();
    let draft = Draft::read(&it.text)?;
    draft.entries.iter().find(|entry| entry.is_file() && is_within(&entry.path, location.as_str()))?;
    let new = it.path_where(|_, inode| inode.size.is_none())?;
    it.edit(Edit::SetTable { table: name, key: TableKey::Location, value: Some(new.clone()) });
    it.expected.scenario.tables[index].location = Path::parse(&new).unwrap();
    Some(())
}

fn rename_table(it: &mut Sitting) -> Option<()> {
    let to = it.fresh_name();
    let from = std::mem::replace(&mut it.expected.scenario.tables[0].name, to.clone());
    it.edit(Edit::RenameTable { from, to });
    Some(())
}

/// Every step ends as it did.
fn rename_user(it: &mut Sitting) -> Option<()> {
    let endings = |text: &str| Vec::from_iter(play(text).unwrap().steps.iter().map(|step| step.ok));
    let (index, to, before) = (it.dice.below(3), it.fresh_name(), it.text.clone());
    let from = std::mem::replace(&mut it.expected.scenario.users[index].name, to.clone());
    it.edit(Edit::RenameUser { from: from.clone(), to: to.clone() });
    assert_eq!(endings(&it.text), endings(&before), "{before}\nbecame\n{}", it.text);

    let (old_home, new_home) = (format!("/user/{from}"), format!("/user/{to}"));
    let moved = |path: &str| {
        if is_within(path, &old_home) { path.replacen(&old_home, &new_home, 1) } else { path.into() }
    };
    let renamed = |name: &str| if name == from { &to } else { name }.to_owned();
    it.expected.inodes =
        it.expected.inodes.iter().map(|(path, inode)| (moved(path), inode.clone())).collect();
    for attributes in it.expected.inodes.values_mut().map(|inode| &mut inode.attributes) {
        attributes.owner = renamed(&attributes.owner).into();
        let mut acl = attributes.acl.to_vec();
        for entry in acl.iter_mut().filter(|entry| entry.kind == AclKind::User) {
            entry.name = entry.name.as_deref().map(|name| renamed(name).into());
        }
        acl.sort();
        attributes.acl = acl.into();
    }
    let actual = it.actual().scenario;
    let scenario = &mut it.expected.scenario;
    scenario.metastore = scenario.metastore.as_deref().map(renamed);
    for table in &mut scenario.tables {
        table.location = Path::parse(&moved(table.location.as_str())).unwrap();
    }
    for (name, value) in &mut scenario.settings {
        if [".user", ".users", ".owner"].iter().any(|ending| name.ends_with(ending)) {
            *value = renamed(value);
        }
        *name = name.replace(&format!("proxyuser.{from}."), &format!("proxyuser.{to}."));
    }
    for (step, actual) in scenario.steps.iter_mut().zip(actual.steps) {
        (step.user, step.through) = (renamed(&step.user), step.through.as_deref().map(renamed));
        if let Some(spark) = &mut step.spark {
            spark.executors = spark.executors.as_deref().map(renamed);
        }
        (step.run, step.command) = (step.run.replace(&from, &to), actual.command);
    }
    Some(())
}

fn setting(it: &mut Sitting) -> Option<()> {
    let name = it.fresh_name();
    let typed = it.dice.word("NAME=a b|SET NAME = a b;").replace("NAME", &name);
    let (typed_name, value) = split_setting(&typed);
    it.edit(Edit::typed_setting(typed_name, SettingKind::Text, value.unwrap()));
    it.expected.scenario.settings.push((name, "a b".into()));
    Some(())
}

/// Types something before the statement or over it, and takes that back.
fn statement(it: &mut Sitting) -> Option<()> {
    let step = it.dice.below(it.expected.scenario.steps.len());
    let run = it.expected.scenario.steps[step].run.clone();
    let (typed, rest) = it.one_of(&[("SET a=1 ", run.as_str()), ("USE d;", ""), ("hdfs dfs -ls", "")])?;
    let edit = |text: String| Edit::SetStep { step, key: StepKey::Run, value: Some(text) };
    it.type_in(typed, |text| edit(text.unwrap_or_default() + rest));
    it.edit(edit(run.clone()));
    Some(())
}

fn output(it: &mut Sitting) -> Option<()> {
    let step = it.expected.scenario.steps.iter().position(|step| step.writes.is_some())?;
    let written = it.expected.scenario.steps[step].writes.as_mut()?.last_mut()?;
    let (partition, file) =
        (Some(written.partition.clone()).filter(|name| !name.is_empty()), written.sizes.len());
    written.sizes.push(7168);
    let edit = |change| Edit::ChangeWrites { step, change: WritesChange::Files(partition.clone(), change) };
    it.edit(edit(FilesChange::Add));
    it.type_in("7 KB", |text| edit(FilesChange::SetSize(file, text.unwrap_or_default())));
    Some(())
}
