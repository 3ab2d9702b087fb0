//! Files that are gone for good, although the user did not mean that.

use movelab_engine::{Aim, Consequence, Write};
use movelab_hdfs::{Call, ContentId, FsEvent, InodeId, Node, Operation, Path};
use movelab_scenario::Event;
use movelab_sql::{StatementKind, TableName, Target};
use movelab_trace::EventId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tables::Tables;
use super::{Detail, Finding, FindingKind};
use crate::execution::{Execution, add_size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LossReason {
    /// They were removed to make room for data that never came.
    ThenFailed,
    /// An export replaced this directory as a whole, and it held more than an earlier export.
    BelowExport(Path),
    /// They belonged to this table, which the statement did not name.
    OfTable(String),
    /// They belonged to this external table, whose files a drop is to leave.
    OfExternalTable(String),
    /// They were in partitions under this directory that the overwrite had no rows for.
    OtherPartitions(Path),
    /// This step, counted from 0, deleted the job's results while they waited in staging.
    RemovedMeanwhile(usize),
    /// The job wrote them, and the move succeeded without them.
    NeverArrived,
    /// A target wanted their rows, and the job did not read them.
    NeverRead,
    /// An anti join filtered their rows out by mistake.
    AntiJoin,
    /// The same for those of their rows that fail a test. Only the rows can tell how many do.
    AntiJoinByRow,
    /// The statement was to keep them, or to move them.
    NotAskedFor,
}

/// `tables` are those that outlive it.
pub(super) fn find(execution: &Execution, tables: &Tables) -> Option<Finding> {
    let removed = removed_files(execution);
    if removed.is_empty() {
        return None;
    }
    let stays_empty = refill_failed(execution);
    let intentions = Intentions::of(execution, tables, &removed);
    let mut lost = removed.into_iter().filter_map(|(event, file)| {
        let reason = match (execution.is_by_hand(), execution.ok) {
            (true, true) => None,
            (true, false) => was_in_the_way(execution, event).then_some(LossReason::ThenFailed),
            (false, false) => (!intentions.drops(file)).then_some(LossReason::ThenFailed),
            (false, true) => intentions.objection(file).or(stays_empty.then_some(LossReason::ThenFailed)),
        };
        Some((event, file, reason?))
    });
    let (event, first, reason) = lost.next()?;
    let files: Vec<Node> = std::iter::once(first).chain(lost.map(|(_, file, _)| file)).collect();
    let bytes = files.iter().copied().fold(0, add_size);
    let paths = files.into_iter().map(Node::path).collect();
    Some(execution.finding(FindingKind::DataLost, event, paths, Detail::DataLost { bytes, reason }))
}

/// The files from before the execution whose bytes it neither kept nor copied, each with the call that removed it.
fn removed_files<'a>(execution: &Execution<'a>) -> Vec<(EventId, Node<'a>)> {
    let mut removed = Vec::new();
    for &(id, call) in &execution.removals {
        let view = execution.run.storage.before(id);
        let top = match call.operation {
            Operation::Delete { .. } => call.inode.and_then(|inode| view.node(inode)),
            _ => view.get(&call.path),
        };
        let files = top.into_iter().flat_map(Node::visible_files);
        let old = files.filter_map(|file| execution.before.node(file.id())).filter(|file| !file.is_hidden());
        removed.extend(old.map(|file| (id, file)));
    }
    if removed.is_empty() {
        return removed;
    }
    let whole_copy = |call: &Call| {
        let file = execution.after.node(call.inode?)?.file()?;
        Some((file.content, file.size))
    };
    let copied: FxHashSet<(ContentId, u64)> =
        execution.copies.iter().filter_map(|(_, call)| whole_copy(call)).collect();
    removed.retain(|(_, old)| old.file().is_some_and(|file| !copied.contains(&(file.content, file.size))));
    removed
}

/// Whether the execution emptied or dropped a table that the step's failed statement was to fill again.
fn refill_failed(execution: &Execution) -> bool {
    let Some(StatementKind::Truncate { table, .. } | StatementKind::DropTable { table, .. }) =
        execution.statement.map(|statement| &statement.kind)
    else {
        return false;
    };
    let is_failed = execution.run.steps.get(execution.step).is_some_and(|step| !step.ok);
    let executions = if is_failed { Execution::of_step(execution.run, execution.step) } else { Vec::new() };
    let is_it = |other: &TableName| (&other.database, &other.name) == (&table.database, &table.name);
    match executions.last().filter(|last| !last.ok).and_then(|last| last.statement).map(|it| &it.kind) {
        Some(StatementKind::LoadData(load)) => is_it(&load.table),
        Some(StatementKind::CreateTable(new)) => is_it(&new.table),
        Some(StatementKind::Insert(inserts)) => {
            inserts.iter().any(|insert| matches!(&insert.target, Target::Table { table, .. } if is_it(table)))
        }
        _ => false,
    }
}

/// Whether a shell command removed a file to write another in its place, which it then could not.
fn was_in_the_way(execution: &Execution, removal: EventId) -> bool {
    let Some(Event::Fs(FsEvent::Call(removed))) = execution.run.trace.get(removal) else { return false };
    let mut later =
        execution.run.trace.range(removal..execution.events.end).filter_map(|(_, event)| event.call());
    let writes_there = |call: &Call| match &call.operation {
        Operation::Rename { to, .. } => *to == removed.path,
        _ => call.path == removed.path,
    };
    later.nth(1).is_some_and(|next| writes_there(next) && next.is_refused())
}

/// What a statement was meant to remove.
struct Intentions<'a> {
    /// By the inode that each target had.
    writes: FxHashMap<InodeId, &'a Write>,
    /// The targets that are plainly not an export's own: they held directories, or are on the client's disk.
    mixed: FxHashSet<InodeId>,
    /// The targets whose source was there before the statement, as staging is not.
    old_sources: FxHashSet<InodeId>,
    /// The tables that held a removed file and outlive the statement, by the inode of their directory.
    tables: FxHashMap<InodeId, &'a str>,
    /// The roots of partitioned tables, and the external tables that it drops.
    spared: Vec<(InodeId, LossReason)>,
}

impl<'a> Intentions<'a> {
    fn of(execution: &'a Execution, tables: &'a Tables, removed: &[(EventId, Node)]) -> Self {
        let inode = |path: &Path| execution.before.get(path).map(Node::id);
        let writes = execution.writes.iter().filter(|write| write.aim.removes_old_data());
        let is_mixed = |node: &Node| {
            node.path().scheme() == Some("file")
                || node.children().any(|child| child.is_directory() && !child.is_hidden())
        };
        let mut spared = Vec::new();
        for table in execution.run.scenario.tables.iter().filter(|table| !table.partitioned_by.is_empty()) {
            let is_replaced = |it: &Write| it.aim.writes() && it.target.path() == table.location.path();
            let root = inode(&table.location).filter(|_| writes.clone().any(is_replaced));
            spared.extend(root.map(|root| (root, LossReason::OfTable(table.name.clone()))));
        }
        for (_, consequence) in execution.consequences() {
            let (root, reason) = match consequence {
                Consequence::KeepsFiles { name, location } => {
                    (location, LossReason::OfExternalTable(name.to_string()))
                }
                Consequence::ClearsAllPartitions(root) => (root, LossReason::OtherPartitions(root.clone())),
                _ => continue,
            };
            spared.extend(inode(root).map(|root| (root, reason)));
        }
        let mut seen = FxHashSet::default();
        let mut holding = FxHashMap::default();
        let mut last_parent = None;
        for (_, file) in removed {
            let parent = file.parent().map(Node::id);
            if std::mem::replace(&mut last_parent, parent) == parent {
                continue;
            }
            let directories = file.ancestors().skip(1).take_while(|directory| seen.insert(directory.id()));
            holding.extend(directories.filter_map(|it| Some((it.id(), tables.at(&it.path())?))));
        }
        let nodes = writes.clone().filter_map(|write| execution.before.get(&write.target));
        Self {
            spared,
            old_sources: (writes.clone().filter(|write| write.source.as_ref().and_then(inode).is_some()))
                .filter_map(|write| inode(&write.target))
                .collect(),
            mixed: nodes.filter(is_mixed).map(Node::id).collect(),
            writes: writes.filter_map(|write| Some((inode(&write.target)?, write))).collect(),
            tables: holding,
        }
    }

    /// Whether removing the file was the very purpose, whatever happened next.
    fn drops(&self, file: Node) -> bool {
        file.ancestors().filter_map(|node| self.writes.get(&node.id())).any(|write| !write.aim.writes())
    }

    fn objection(&self, file: Node) -> Option<LossReason> {
        let mut table = None;
        for (height, node) in file.ancestors().enumerate() {
            if let Some((_, reason)) = self.spared.iter().find(|(root, _)| *root == node.id()) {
                return Some(reason.clone());
            }
            let here = self.tables.get(&node.id());
            let Some(write) = self.writes.get(&node.id()) else {
                table = table.or(here);
                continue;
            };
            return match (table.or(here.filter(|_| write.aim == Aim::Drop)), write.aim) {
                (Some(table), _) => Some(LossReason::OfTable(table.to_string())),
                (None, Aim::Export)
                    if self.mixed.contains(&node.id()) && (height > 1 || !is_task_output(file)) =>
                {
                    Some(LossReason::BelowExport(write.target.clone()))
                }
                _ => (self.old_sources.contains(&node.id()) && write.is_source(&file.path()))
                    .then_some(LossReason::NotAskedFor),
            };
        }
        Some(LossReason::NotAskedFor)
    }
}

/// Whether it is named like `000000_0`, or like `part-00000-` with a UUID.
fn is_task_output(file: Node) -> bool {
    let is_number = |task: &str| task.len() >= 6 && task.bytes().all(|it| it.is_ascii_digit());
    let name = file.name();
    name.split_once('_').is_some_and(|(task, _)| is_number(task))
        || (name.starts_with("part-") && name.matches('-').count() >= 6)
}
