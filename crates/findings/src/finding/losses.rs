//! Files that are gone for good, although the user did not mean that.

use std::collections::{BTreeMap, BTreeSet};

use movelab_hdfs::{Call, ContentId, FsEvent, InodeId, Node, Operation, Path};
use movelab_hive::{CatalogChange, Event, Fact, Question};
use movelab_sql::{StatementKind, TableName};
use movelab_trace::EventId;

use super::{Detail, Finding, FindingKind};
use crate::act::{Act, Aim, Target, add_size, call, fact};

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
    /// The job wrote them, and the move succeeded without them.
    NeverArrived,
    /// The statement was to keep them, or to move them.
    NotAskedFor,
}

pub(super) fn find(act: &Act) -> Option<Finding> {
    let removed = removed_files(act);
    if removed.is_empty() {
        return None;
    }
    let stays_empty = refill_failed(act);
    let intentions = Intentions::of(act);
    let mut lost = removed.into_iter().filter_map(|(event, file)| {
        let reason = match (act.is_by_hand(), act.ok) {
            (true, true) => None,
            (true, false) => was_in_the_way(act, event).then_some(LossReason::ThenFailed),
            (false, false) => (!intentions.drops(file)).then_some(LossReason::ThenFailed),
            (false, true) => intentions.objection(file).or(stays_empty.then_some(LossReason::ThenFailed)),
        };
        Some((event, file, reason?))
    });
    let (event, first, reason) = lost.next()?;
    let files: Vec<Node> = std::iter::once(first).chain(lost.map(|(_, file, _)| file)).collect();
    let bytes = files.iter().copied().fold(0, add_size);
    let paths = files.into_iter().map(Node::path).collect();
    Some(act.finding(FindingKind::DataLost, event, paths, Detail::DataLost { bytes, reason }))
}

/// The files from before the act whose bytes it neither kept nor copied, each with the call that removed it.
fn removed_files<'a>(act: &Act<'a>) -> Vec<(EventId, Node<'a>)> {
    let mut removed = Vec::new();
    for &(id, call) in &act.removals {
        let view = act.run.storage.before(id);
        let top = match call.operation {
            Operation::Delete { .. } => call.inode.and_then(|inode| view.node(inode)),
            _ => view.get(&call.path),
        };
        let files = top.into_iter().flat_map(Node::visible_files);
        let old = files.filter_map(|file| act.before.node(file.id())).filter(|file| !file.is_hidden());
        removed.extend(old.map(|file| (id, file)));
    }
    if removed.is_empty() {
        return removed;
    }
    let whole_copy = |call: &Call| {
        let file = act.after.node(call.inode?)?.file()?;
        Some((file.content, file.size))
    };
    let copied: BTreeSet<(ContentId, u64)> =
        act.copies.iter().filter_map(|(_, call)| whole_copy(call)).collect();
    removed.retain(|(_, old)| old.file().is_some_and(|file| !copied.contains(&(file.content, file.size))));
    removed
}

/// Whether the act emptied or dropped a table that the step's failed statement was to fill again.
fn refill_failed(act: &Act) -> bool {
    let Some(StatementKind::Truncate { table, .. } | StatementKind::DropTable { table, .. }) =
        act.statement.map(|statement| &statement.kind)
    else {
        return false;
    };
    let is_failed = act.run.steps.get(act.step).is_some_and(|step| !step.ok);
    let acts = if is_failed { Act::all_of(act.run, act.step) } else { Vec::new() };
    let is_it = |other: &TableName| (&other.database, &other.name) == (&table.database, &table.name);
    match acts.last().filter(|last| !last.ok).and_then(|last| last.statement).map(|it| &it.kind) {
        Some(StatementKind::LoadData(load)) => is_it(&load.table),
        Some(StatementKind::CreateTable(new)) => is_it(&new.table),
        Some(StatementKind::Insert(inserts)) => inserts
            .iter()
            .any(|insert| matches!(&insert.target, movelab_sql::Target::Table { table, .. } if is_it(table))),
        _ => false,
    }
}

/// Whether a shell command removed a file to write another in its place, which it then could not.
fn was_in_the_way(act: &Act, removal: EventId) -> bool {
    let Some(Event::Fs(FsEvent::Call(removed))) = act.run.trace.get(removal) else { return false };
    let mut later = act.run.trace.range(removal..act.events.end).filter_map(|(_, event)| call(event));
    let writes_there = |call: &Call| match &call.operation {
        Operation::Rename { to, .. } => *to == removed.path,
        _ => call.path == removed.path,
    };
    later.nth(1).is_some_and(|next| writes_there(next) && next.is_refused())
}

/// What a statement was meant to remove.
struct Intentions<'a> {
    /// By the inode that each target had.
    targets: BTreeMap<InodeId, &'a Target>,
    /// The targets that are plainly not an export's own: they held directories, or are on the client's disk.
    mixed: BTreeSet<InodeId>,
    /// The targets whose source was there before the statement, as staging is not.
    old_sources: BTreeSet<InodeId>,
    /// The tables that outlive the statement, by the inode of their directory.
    tables: BTreeMap<InodeId, String>,
    /// The roots of partitioned tables, and the external tables that it drops.
    spared: Vec<(InodeId, LossReason)>,
}

impl<'a> Intentions<'a> {
    fn of(act: &'a Act) -> Self {
        let inode = |path: &Path| act.before.get(path).map(Node::id);
        let targets = act.targets.iter().filter(|target| target.aim.removes_old_data());
        let is_mixed = |node: &Node| {
            node.path().scheme() == Some("file")
                || node.children().any(|child| child.is_directory() && !child.is_hidden())
        };
        let mut spared = Vec::new();
        for table in act.run.scenario.tables.iter().filter(|table| !table.partitioned_by.is_empty()) {
            let is_replaced = |it: &Target| it.aim.writes() && it.path.path() == table.location.path();
            let root = inode(&table.location).filter(|_| targets.clone().any(is_replaced));
            spared.extend(root.map(|root| (root, LossReason::OfTable(table.name.clone()))));
        }
        for (_, decision) in act.decisions().filter(|(_, decision)| !decision.answer) {
            if let Question::DropRemovesFiles { name, location, .. } = &decision.question {
                spared.extend(
                    inode(location).map(|root| (root, LossReason::OfExternalTable(name.to_string()))),
                );
            }
        }
        let nodes = targets.clone().filter_map(|target| act.before.get(&target.path));
        Self {
            spared,
            old_sources: (targets.clone().filter(|target| target.source.as_ref().and_then(inode).is_some()))
                .filter_map(|target| inode(&target.path))
                .collect(),
            mixed: nodes.filter(is_mixed).map(Node::id).collect(),
            targets: targets.filter_map(|target| Some((inode(&target.path)?, target))).collect(),
            tables: tables_after(act)
                .into_iter()
                .filter_map(|(name, path)| Some((inode(path)?, name)))
                .collect(),
        }
    }

    /// Whether removing the file was the very purpose, whatever happened next.
    fn drops(&self, file: Node) -> bool {
        file.ancestors().filter_map(|node| self.targets.get(&node.id())).any(|target| !target.aim.writes())
    }

    fn objection(&self, file: Node) -> Option<LossReason> {
        let mut table = None;
        for (height, node) in file.ancestors().enumerate() {
            if let Some((_, reason)) = self.spared.iter().find(|(root, _)| *root == node.id()) {
                return Some(reason.clone());
            }
            let here = self.tables.get(&node.id());
            let Some(target) = self.targets.get(&node.id()) else {
                table = table.or(here);
                continue;
            };
            return match (table.or(here.filter(|_| target.aim == Aim::Drop)), target.aim) {
                (Some(table), _) => Some(LossReason::OfTable(table.clone())),
                (None, Aim::Export)
                    if self.mixed.contains(&node.id()) && (height > 1 || !is_task_output(file)) =>
                {
                    Some(LossReason::BelowExport(target.path.clone()))
                }
                _ => (self.old_sources.contains(&node.id()) && target.is_source(&file.path()))
                    .then_some(LossReason::NotAskedFor),
            };
        }
        Some(LossReason::NotAskedFor)
    }
}

/// Whether it is named like `000000_0`.
fn is_task_output(file: Node) -> bool {
    file.name()
        .split_once('_')
        .is_some_and(|(task, _)| task.len() >= 6 && task.bytes().all(|it| it.is_ascii_digit()))
}

/// Each table's full name and location.
fn tables_after<'a>(act: &Act<'a>) -> BTreeMap<String, &'a Path> {
    let full = |name: &str| if name.contains('.') { name.to_owned() } else { format!("default.{name}") };
    let mut tables: BTreeMap<String, &Path> =
        act.run.scenario.tables.iter().map(|table| (full(&table.name), &table.location)).collect();
    for (_, event) in act.run.landmarks(EventId(0)..act.events.end) {
        match fact(event) {
            Some(Fact::Catalog(CatalogChange::Created { name, location }))
                if name.contains('.') && !name.contains('/') =>
            {
                tables.insert(name.to_string(), location);
            }
            Some(Fact::Catalog(CatalogChange::Renamed { from, to, location })) => {
                tables.remove(&**from);
                tables.insert(to.to_string(), location);
            }
            Some(Fact::Catalog(CatalogChange::Dropped { name })) => {
                tables.remove(&**name);
            }
            _ => {}
        }
    }
    tables
}
