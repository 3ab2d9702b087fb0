//! What the run left behind: staging directories, and directories full of small files.

use std::collections::BTreeMap;

use movelab_engine::warehouse::write_of;
use movelab_engine::{Activity, Consequence};
use movelab_hdfs::{FsEvent, InodeId, Node, Path};
use movelab_scenario::Event;
use movelab_trace::EventId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::transactions::current_entries;
use super::{Detail, Finding, FindingKind};
use crate::execution::{Execution, add_size, is_part_of};

/// What Hive merges by default.
pub const SMALL_FILE_BYTES: u64 = 16_000_000;
/// Fewer small files than this in one directory cost too little to mention.
const MANY_FILES: usize = 5;
/// Or than this in all, where a statement leaves a few in each of many partitions.
const MANY_FILES_IN_ALL: usize = 20;

pub(super) fn staging(execution: &Execution) -> Option<Finding> {
    let latest = execution.run.storage.latest();
    let made = execution.doing(Activity::MakeStaging);
    // A later job may make a directory of the same name.
    let stays = |path| latest.get(path).filter(|node| execution.after.node(node.id()).is_some());
    let left: Vec<(EventId, Node)> = made.filter_map(|(id, path)| Some((id, stays(path)?))).collect();
    let (making, _) = left.first()?;
    let death = execution.landmarks().find(|(_, event)| matches!(event, Event::Fs(FsEvent::Killed { .. })));
    let refusal = execution
        .calls()
        .find(|(id, call)| call.is_refused() && is_part_of(execution.run, *id, Activity::RemoveStaging));
    let event = death.map(|(id, _)| id).or(refusal.map(|(id, _)| id)).unwrap_or(*making);
    let mut by_path: BTreeMap<Path, u64> = BTreeMap::new();
    let all = FxHashSet::<InodeId>::from_iter(left.iter().map(|(_, node)| node.id()));
    for (_, node) in
        left.iter().filter(|(_, node)| !node.ancestors().skip(1).any(|above| all.contains(&above.id())))
    {
        by_path.insert(node.path(), node.summary().bytes);
    }
    let bytes = by_path.values().copied().fold(0, u64::saturating_add);
    let detail = Detail::LeftoverStaging { bytes, killed: death.is_some() };
    Some(execution.finding(FindingKind::LeftoverStaging, event, by_path.into_keys().collect(), detail))
}

/// Each directory is judged once, as it ends up, and is laid to the last statement that wrote to it.
pub(super) fn small_files(executions: &[Execution]) -> Vec<Finding> {
    let mut last_writer: FxHashMap<InodeId, usize> = FxHashMap::default();
    for (index, execution) in executions.iter().enumerate() {
        last_writer.extend(written_directories(execution).map(|(_, directory)| (directory.id(), index)));
    }
    let crowded = |(index, execution): (usize, &Execution)| {
        let directories =
            written_directories(execution).filter(|(_, it)| last_writer.get(&it.id()) == Some(&index));
        crowded_directories(execution, directories.collect())
    };
    executions.iter().enumerate().filter_map(crowded).collect()
}

/// Each with the event that holds the work on it.
fn written_directories<'a>(execution: &'a Execution) -> impl Iterator<Item = (EventId, Node<'a>)> {
    let on_cluster =
        execution.writes.iter().filter(|it| it.aim.writes() && it.target.scheme() != Some("file"));
    on_cluster.filter_map(|write| {
        Some((write.scope, execution.run.storage.latest().node(execution.after.get(&write.target)?.id())?))
    })
}

fn crowded_directories(execution: &Execution, directories: Vec<(EventId, Node)>) -> Option<Finding> {
    if directories.is_empty() {
        return None;
    }
    let (initial, limit) = (execution.run.storage.initial(), small_size(execution));
    let mut mergeable = Vec::new();
    for (writing, directory) in directories {
        let started_here = |file: Node| {
            initial.node(file.id()).and_then(Node::parent).map(Node::id) == file.parent().map(Node::id)
        };
        let is_small = |it: &Node| !it.is_hidden() && it.file().is_some_and(|file| file.size < limit);
        let small: Vec<Node> = current_entries(directory)
            .into_iter()
            .flat_map(with_branch_files)
            .filter(|it| is_small(it) && !started_here(*it))
            .collect();
        mergeable.extend((small.len() > 1).then_some((writing, directory, small)));
    }
    let is_many = mergeable.iter().map(|(.., small)| small.len()).sum::<usize>() >= MANY_FILES_IN_ALL;
    let (mut paths, mut files, mut bytes, mut scope) = (Vec::new(), 0u64, 0, None);
    let mut in_deltas = false;
    for (writing, directory, small) in mergeable {
        if is_many || small.len() >= MANY_FILES {
            in_deltas |=
                small.iter().filter_map(|file| file.parent()).any(|it| write_of(it.name()).is_some());
            scope = scope.or(Some(writing));
            paths.push(directory.path());
            files += small.len() as u64;
            bytes = small.into_iter().fold(bytes, add_size);
        }
    }
    let declined =
        execution.consequences().find(|(_, it)| matches!(it, Consequence::Merge { goes_on: false, .. }));
    let event = declined.map_or(scope?, |(id, _)| id);
    scope.map(|_| {
        execution.finding(
            FindingKind::SmallFiles,
            event,
            paths,
            Detail::SmallFiles { files, bytes, in_deltas },
        )
    })
}

/// On Tez each branch of a `UNION ALL` writes into a directory of its own, which readers take as part of the result.
fn with_branch_files(entry: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_branch =
        entry.is_directory() && entry.name().trim_start_matches("HIVE_UNION_SUBDIR_").parse::<u16>().is_ok();
    entry.children().take_while(move |_| is_branch).chain([entry])
}

/// The usual idea of small, unless the user has said that less will do.
fn small_size(execution: &Execution) -> u64 {
    let chosen = execution.consequences().find_map(|(_, consequence)| match consequence {
        Consequence::Merge { small_size, .. } => small_size,
        _ => None,
    });
    chosen.map_or(SMALL_FILE_BYTES, |chosen| chosen.min(SMALL_FILE_BYTES))
}
