//! Facts of a cluster as the parts of a scenario. A review's scenarios are made of the same.

use std::collections::BTreeMap;

use movelab_engine::warehouse::{short_name, split_name};
use movelab_hdfs::{DEFAULT_FS, FileSystem, Path, Seed};
use movelab_hive::HiveVersion;
use movelab_paste::{TableFacts, words};
use movelab_scenario::edit::{EntryDraft, TableDraft, Values};
use movelab_scenario::schema::{EntryKey, Store, TableKey, transactional_name};
use movelab_sql::{dotted_name, spelt_name};

use super::tree::account;

/// A path or a setting's value with no login, and with the model's NameNode.
pub fn without_host(path: &str) -> String {
    with_one_name_node(&words::plain_uri(path))
}

/// The model has one NameNode, whatever the cluster calls it. The scheme stays: Hive looks at it.
pub(super) fn with_one_name_node(text: &str) -> String {
    let text = ["viewfs://", "swebhdfs://", "webhdfs://"]
        .iter()
        .fold(text.to_owned(), |text, it| text.replace(it, "hdfs://"));
    let mut pieces = text.split("hdfs://");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    let is_in_host = |letter: char| letter.is_alphanumeric() || ".:-_".contains(letter);
    plain.extend(pieces.flat_map(|piece| [DEFAULT_FS, piece.trim_start_matches(is_in_host)]));
    plain
}

/// `names` are all the other users that the scenario names.
pub fn users(known: &BTreeMap<String, Vec<String>>, names: &[&str]) -> Vec<(String, Vec<String>)> {
    let mut users: BTreeMap<String, &[String]> =
        known.iter().map(|(user, groups)| (account(user), &**groups)).collect();
    // A scenario takes `Alice` beside `alice` for a slip, unless it lists both.
    if names.iter().copied().chain(known.keys().map(String::as_str)).any(|name| !is_plain(name)) {
        for name in names {
            users.entry(account(name)).or_default();
        }
    }
    users
        .into_iter()
        .map(|(user, groups)| (user, groups.iter().map(|group| account(group)).collect()))
        .collect()
}

fn is_plain(name: &str) -> bool {
    name.is_ascii() && !name.contains(char::is_uppercase) && !name.ends_with('.')
}

pub fn entry(path: &Path, seed: &Seed, count: Option<u64>) -> Option<EntryDraft> {
    let (store, key) = match path.file_system()? {
        FileSystem::Hdfs | FileSystem::OtherHdfs(_) => (Store::Hdfs, path.as_str()),
        FileSystem::Local => (Store::Local, path.path()),
        FileSystem::Store(_) => (Store::Objects, path.as_str()),
    };
    let values = Values::default()
        .with(EntryKey::Size, seed.size)
        .with(EntryKey::Count, count)
        .with(EntryKey::Owner, seed.owner.as_deref())
        .with(EntryKey::Group, seed.group.as_deref())
        .with(EntryKey::Mode, seed.mode.map(|mode| mode.octal()))
        .with_list(EntryKey::Acl, &seed.acl)
        .with(EntryKey::Zone, seed.zone.as_deref())
        .with(EntryKey::NameQuota, seed.name_quota)
        .with(EntryKey::SpaceQuota, seed.space_quota)
        .with(EntryKey::ReadOnly, seed.read_only.then_some(true));
    Some(EntryDraft::new(store, key, values))
}

pub fn table(name: &str, facts: &TableFacts) -> TableDraft {
    let values = Values::default()
        .with(TableKey::Location, facts.location.as_ref().map(Path::as_str))
        .with_list(TableKey::PartitionedBy, &facts.partitioned_by)
        .with(TableKey::External, facts.external.then_some(true))
        .with(
            TableKey::Transactional,
            facts.transactional.filter(|_| !facts.external).map(transactional_name),
        );
    TableDraft { name: short_name(name).to_owned(), values }
}

/// The statements that make a change of `ALTER TABLE` to the table.
pub fn alter(hive: HiveVersion, name: &str, change: &str) -> String {
    let (database, table) = split_name(name);
    match hive.traits().alters_in_any_database {
        true => format!("ALTER TABLE {} {change}", dotted_name(name)),
        false => format!("USE {}; ALTER TABLE {} {change}", spelt_name(database), spelt_name(table)),
    }
}

/// A scenario's tables start with no properties, so these changes set those that decide a deletion.
pub fn purging(table: &TableFacts) -> Vec<String> {
    let properties = [("auto.purge", table.skips_trash), ("external.table.purge", table.owns_files)];
    let set = properties.into_iter().filter(|(_, is_on)| *is_on);
    set.map(|(key, _)| format!("SET TBLPROPERTIES ('{key}'='true')")).collect()
}

/// Nor do they start with buckets.
pub fn bucketing(table: &TableFacts) -> Option<String> {
    let count = table.buckets.filter(|count| *count > 0)?;
    Some(format!("CLUSTERED BY (line) INTO {count} BUCKETS"))
}

/// And their partition columns start as text, by which `hr < 10` would not take `hr=9`.
pub fn typing(table: &TableFacts) -> Vec<String> {
    let columns = table.partition_types.iter().filter(|(column, _)| !column.contains('`'));
    columns.map(|(column, its_type)| format!("PARTITION COLUMN (`{column}` {its_type})")).collect()
}
