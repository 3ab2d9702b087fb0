//! Writes a reading of a paste down as a scenario.

use std::collections::BTreeMap;

use movelab_hdfs::{FileSystem, HadoopVersion, Seed};
use movelab_hive::Transactional;
use movelab_paste::FailureKind;

use crate::tree::account;
use crate::world::World;

pub(super) fn scenario(world: &World<'_>, hadoop: Option<HadoopVersion>) -> String {
    let mut top = vec![
        "format = 1".to_owned(),
        pair("title", "From my cluster"),
        pair("title_zh", "来自我的集群"),
        pair("hive", world.hive.name()),
    ];
    top.extend(hadoop.map(|hadoop| pair("hadoop", hadoop.name())));
    if world.error().is_some_and(|failure| failure.kind == FailureKind::DistcpMissing) {
        top.push(pair("distcp", "missing"));
    }
    let mut text = top.join("\n");
    let mut section = |name: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            text.extend(["\n\n", name, "\n", &lines.join("\n")]);
        }
    };
    section("[users]", users(world));
    section("[conf]", world.settings.iter().map(|(key, value)| pair(key, value)).collect());
    section("[hdfs]", entries(world, |system| *system == FileSystem::Hdfs));
    section("[local]", entries(world, |system| *system == FileSystem::Local));
    section("[objects]", entries(world, |system| matches!(system, FileSystem::Store(_))));
    section("[tables]", tables(world));
    section(
        "[[steps]]",
        world
            .preparation
            .iter()
            .flat_map(|(user, run)| [pair("user", &account(user)), pair("run", run)])
            .collect(),
    );
    section("[[steps]]", step(world));
    text + "\n"
}

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

fn key(text: &str) -> String {
    toml_edit::Key::new(text).to_string()
}

fn pair(name: &str, value: &str) -> String {
    format!("{} = {}", key(name), quoted(value))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn record(name: &str, fields: &[Option<String>]) -> String {
    let fields = Vec::from_iter(fields.iter().flatten().map(String::as_str)).join(", ");
    format!("{} = {}", key(name), if fields.is_empty() { "{}".to_owned() } else { format!("{{ {fields} }}") })
}

fn users(world: &World<'_>) -> Vec<String> {
    let mut users: BTreeMap<String, &[String]> =
        world.users.iter().map(|(user, groups)| (account(user), &**groups)).collect();
    // A scenario takes `Alice` beside `alice` for a slip, unless it lists both.
    let owners = world.seeds.values().filter_map(|seed| seed.owner.as_deref());
    let names =
        Vec::from_iter(owners.chain(world.task.map(|_| world.user.as_str())).chain(world.through.as_deref()));
    if names.iter().copied().chain(world.users.keys().map(String::as_str)).any(|name| !is_plain(name)) {
        for name in names {
            users.entry(account(name)).or_default();
        }
    }
    let line = |(user, groups): (&String, &&[String])| {
        format!("{} = {}", key(user), list(groups.iter().map(|group| quoted(&account(group)))))
    };
    users.iter().map(line).collect()
}

fn is_plain(name: &str) -> bool {
    name.is_ascii() && !name.contains(char::is_uppercase) && !name.ends_with('.')
}

fn entries(world: &World<'_>, belongs: fn(&FileSystem) -> bool) -> Vec<String> {
    let seeds = world.seeds.iter().filter(|(path, _)| path.file_system().as_ref().is_some_and(belongs));
    seeds
        .map(|(path, seed)| {
            let bare = Seed { size: seed.size, read_only: seed.read_only, ..Seed::default() };
            let seed = if path.is_on_hdfs() { seed } else { &bare };
            let text = |key: &str, value: Option<&str>| value.map(|value| pair(key, value));
            let number = |key: &str, value: Option<u64>| value.map(|value| format!("{key} = {value}"));
            let fields = [
                number("size", seed.size),
                number("count", world.counts.get(path).copied()),
                text("owner", seed.owner.as_deref()),
                text("group", seed.group.as_deref()),
                seed.mode.map(|mode| pair("mode", &mode.octal())),
                (!seed.acl.is_empty())
                    .then(|| format!("acl = {}", list(seed.acl.iter().map(|it| quoted(&it.to_string()))))),
                text("zone", seed.zone.as_deref()),
                number("name_quota", seed.name_quota),
                number("space_quota", seed.space_quota),
                seed.read_only.then(|| "read_only = true".to_owned()),
            ];
            record(if path.scheme() == Some("file") { path.path() } else { path.as_str() }, &fields)
        })
        .collect()
}

fn tables(world: &World<'_>) -> Vec<String> {
    let tables = world.tables.iter().map(|(name, table)| {
        let columns = list(table.partitioned_by.iter().map(|column| quoted(column)));
        let fields = [
            table.location.as_ref().map(|location| pair("location", location.as_str())),
            (!table.partitioned_by.is_empty()).then(|| format!("partitioned_by = {columns}")),
            table.external.then(|| "external = true".to_owned()),
            table.transactional.filter(|_| !table.external).map(|kind| {
                pair("transactional", if kind == Transactional::Full { "full" } else { "insert_only" })
            }),
        ];
        record(name.strip_prefix("default.").unwrap_or(name), &fields)
    });
    tables.collect()
}

fn step(world: &World<'_>) -> Vec<String> {
    let Some(task) = world.task else { return Vec::new() };
    let in_database =
        |database: &&String| world.tables.keys().any(|name| name.starts_with(&format!("{database}.")));
    let switch = task.database.as_ref().filter(in_database).map(|database| {
        let quote = if database.starts_with(char::is_alphabetic) { "" } else { "`" };
        format!("USE {quote}{database}{quote};\n")
    });
    let mut lines = vec![pair("user", &account(&world.user))];
    lines.extend(world.through.as_deref().map(|service| pair("through", &account(service))));
    lines.push(pair("run", &(switch.unwrap_or_default() + task.run.trim())));
    let sizes = |sizes: &Vec<u64>| list(sizes.iter().map(u64::to_string));
    match world.writes.get("") {
        Some(plain) => lines.push(format!("writes = {}", sizes(plain))),
        None => lines.extend(
            world.writes.iter().map(|(partition, it)| format!("writes.{} = {}", key(partition), sizes(it))),
        ),
    }
    lines
}
