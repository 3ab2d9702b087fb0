//! What the pasted statements and tables show by themselves.

use movelab_engine::warehouse::{short_name, write_of};
use movelab_paste::{Action, Event, Paste};
use movelab_sql::{AlterTable, StatementKind};
use movelab_text::messages;

use super::Sighting;
use crate::lead::Lead;
use crate::task::Task;
use crate::{Certainty, Command};

/// Of a longer script, the last statements are looked at.
const MAX_STATEMENTS: usize = 200;

messages! {
    purges = "This drop deletes the files", "这次 DROP 会删除文件";
    although_external(table) = "`{table}` is external, but it has `external.table.purge`. So a drop deletes its files as it would a managed table's.",
        "`{table}` 是外部表，但设置了 `external.table.purge`。因此 DROP 会像对待内部表一样删除它的文件。";
    keep_files() = "To keep them, turn that off before the drop.", "如需保留文件，请在 DROP 之前关闭该属性。";
    if_dropped() = "If it has run, look in the trash soon. With `PURGE` or `auto.purge` they did not go there.", "如果已经执行，请尽快到回收站中查找。使用了 `PURGE` 或 `auto.purge` 时，文件不会进入回收站。";
    old_writes = "Old writes stay until they are cleaned", "旧的写入会保留到被清理为止";
    until_cleaned() = "An overwrite or a compaction of a transactional table adds a new `base_` directory. Readers ignore the older `base_` and `delta_` directories, which stay until the compactor's cleaner removes them.",
        "覆盖写入或合并事务表会新增一个 `base_` 目录。更早的 `base_` 和 `delta_` 目录不会被读取，会一直保留到 compactor 的清理线程删除它们。";
    not_by_hand() = "Do not delete them by hand. If they stay for long, see whether the compactor runs, and whether an open transaction holds it back.",
        "请不要手工删除。如果它们长期存在，请检查 compactor 是否在运行，以及是否被未结束的事务阻塞。";
}

type Found<'a> = (&'a Action, &'a StatementKind, Task);

pub(super) fn find(paste: &Paste) -> Vec<Sighting> {
    let of_event = |event| Vec::from_iter(statements_of(event));
    let mut statements = Vec::from_iter(paste.events.iter().rev().flat_map(of_event).take(MAX_STATEMENTS));
    statements.sort_by_key(|(action, ..)| action.line);
    let found = [
        purging_drop(paste, &statements),
        dropped_then_overwritten(paste, &statements),
        superseded_writes(paste),
    ];
    found.into_iter().flatten().collect()
}

fn statements_of(event: &Event) -> impl Iterator<Item = Found<'_>> {
    let last = event.actions.iter().rev().take(MAX_STATEMENTS);
    last.filter_map(|action| Some((action, &action.statement()?.kind, Task::pasted(event, action)?)))
}

fn drops(kind: &StatementKind) -> bool {
    matches!(
        kind,
        StatementKind::DropTable { .. }
            | StatementKind::AlterTable { change: AlterTable::DropPartitions { .. }, .. }
    )
}

fn table_of(task: &Task) -> Option<&String> {
    task.outputs.first()?.table.as_ref()
}

fn purging_drop(paste: &Paste, statements: &[Found<'_>]) -> Option<Sighting> {
    let mut dropping = statements.iter().filter(|(_, kind, _)| drops(kind));
    let (action, name, table) = dropping.find_map(|(action, _, task)| {
        let (name, table) = paste.tables.get_key_value(table_of(task)?)?;
        (table.external && table.owns_files).then_some((action, short_name(name), table))
    })?;
    let mut lead = Lead::new(
        "drop-deletes-files",
        Certainty::Shown,
        purges,
        |lang| although_external(lang, name),
        vec![action.line, table.line],
    );
    lead.advise(
        keep_files,
        Some(Command::sql(format!(
            "ALTER TABLE {} SET TBLPROPERTIES ('external.table.purge'='false');",
            movelab_sql::dotted_name(name)
        ))),
    );
    lead.advise(if_dropped, None);
    Some(Sighting::of("drop-deletes-files", table.location.as_ref(), lead))
}

/// Only an external table's files outlive a drop.
fn dropped_then_overwritten(paste: &Paste, statements: &[Found<'_>]) -> Option<Sighting> {
    let keeps_files = |(_, kind, task): &&Found<'_>| {
        let table = table_of(task).and_then(|name| paste.tables.get(name));
        let is_of_partition = !matches!(kind, StatementKind::DropTable { .. });
        drops(kind)
            && table.map_or(is_of_partition, |it| {
                it.external || it.location.is_some() && !it.partitioned_by.is_empty()
            })
    };
    let lines = statements.iter().filter(keeps_files).find_map(|(dropping, _, dropped)| {
        let (overwriting, ..) = statements.iter().find(|(action, kind, task)| {
            let replaces =
                matches!(kind, StatementKind::Insert(_)) && task.outputs.iter().any(|output| output.replaces);
            action.line > dropping.line && replaces && table_of(task) == table_of(dropped)
        })?;
        Some(vec![dropping.line, overwriting.line])
    })?;
    Some(Sighting { sign: "dropped-then-overwritten", path: None, lines, lead: None })
}

fn superseded_writes(paste: &Paste) -> Option<Sighting> {
    let writes = Vec::from_iter(
        paste
            .nodes
            .iter()
            .filter_map(|(path, node)| Some((path.parent()?, write_of(path.name())?, node.line))),
    );
    let (directory, lines) = writes.chunk_by(|one, other| one.0 == other.0).find_map(|siblings| {
        let (directory, (newest, _), line) =
            siblings.iter().filter(|(_, (_, is_base), _)| *is_base).max_by_key(|it| it.1)?;
        let older = Vec::from_iter(siblings.iter().filter(|(_, (id, _), _)| id < newest).map(|it| it.2));
        (!older.is_empty()).then(|| (directory, [vec![*line], older].concat()))
    })?;
    let mut lead = Lead::new("old-writes-stay", Certainty::Likely, old_writes, until_cleaned, lines);
    lead.advise(not_by_hand, Some(Command::sql("SHOW COMPACTIONS;")));
    Some(Sighting::of("old-writes-stay", Some(directory), lead))
}
