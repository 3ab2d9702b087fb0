//! What the run left behind: staging directories, and directories full of small files.

use std::collections::BTreeMap;

use movelab_hdfs::{FsEvent, InodeId, Node, Path};
use movelab_hive::settings::MERGE_AVERAGE_SIZE;
use movelab_hive::{Event, Question, WorkKind};
use movelab_trace::EventId;

use super::transactions::current_entries;
use super::{Detail, Finding, FindingKind};
use crate::act::{Act, Target, add_size, is_inside_work};

/// Fewer small files than this in one directory cost too little to mention.
const MANY_FILES: usize = 5;
/// Or than this in all, where a statement leaves a few in each of many partitions.
const MANY_FILES_IN_ALL: usize = 20;

pub(super) fn staging(act: &Act) -> Option<Finding> {
    let latest = act.run.storage.latest();
    let made = act.works().filter(|(_, work)| work.kind == WorkKind::MakeStaging);
    let left: Vec<(EventId, Node)> =
        made.filter_map(|(id, work)| Some((id, latest.get(&work.target)?))).collect();
    let (making, _) = left.first()?;
    let death = act.landmarks().find(|(_, event)| matches!(event, Event::Fs(FsEvent::Killed { .. })));
    let refusal = act
        .calls()
        .find(|(id, call)| call.is_refused() && is_inside_work(act.run, *id, &[WorkKind::RemoveStaging]));
    let event = death.map(|(id, _)| id).or(refusal.map(|(id, _)| id)).unwrap_or(*making);
    let by_path: BTreeMap<Path, u64> =
        left.iter().map(|(_, node)| (node.path(), node.summary().bytes)).collect();
    let bytes = by_path.values().copied().fold(0, u64::saturating_add);
    let detail = Detail::LeftoverStaging { bytes, killed: death.is_some() };
    Some(act.finding(FindingKind::LeftoverStaging, event, by_path.into_keys().collect(), detail))
}

/// Each directory is judged once, as it ends up, and is laid to the last statement that wrote to it.
pub(super) fn small_files(acts: &[Act]) -> Vec<Finding> {
    let mut last_writer: BTreeMap<InodeId, usize> = BTreeMap::new();
    for (index, act) in acts.iter().enumerate() {
        last_writer.extend(written_directories(act).map(|(_, directory)| (directory.id(), index)));
    }
    let crowded = |(index, act): (usize, &Act)| {
        let directories =
            written_directories(act).filter(|(_, it)| last_writer.get(&it.id()) == Some(&index));
        crowded_directories(act, directories.collect())
    };
    acts.iter().enumerate().filter_map(crowded).collect()
}

fn written_directories<'a>(act: &'a Act) -> impl Iterator<Item = (&'a Target, Node<'a>)> {
    let on_cluster = |target: &&Target| target.aim.writes() && target.path.scheme() != Some("file");
    act.targets.iter().filter(on_cluster).filter_map(|target| {
        Some((target, act.run.storage.latest().node(act.after.get(&target.path)?.id())?))
    })
}

fn crowded_directories(act: &Act, directories: Vec<(&Target, Node)>) -> Option<Finding> {
    if directories.is_empty() {
        return None;
    }
    let (initial, limit) = (act.run.storage.initial(), small_size(act));
    let mut mergeable = Vec::new();
    for (target, directory) in directories {
        let started_here = |file: Node| {
            initial.node(file.id()).and_then(Node::parent).map(Node::id) == file.parent().map(Node::id)
        };
        let is_small = |it: &Node| !it.is_hidden() && it.file().is_some_and(|file| file.size < limit);
        let small: Vec<Node> =
            current_entries(directory).into_iter().filter(|it| is_small(it) && !started_here(*it)).collect();
        mergeable.extend((small.len() > 1).then_some((target, directory, small)));
    }
    let is_many = mergeable.iter().map(|(.., small)| small.len()).sum::<usize>() >= MANY_FILES_IN_ALL;
    let (mut paths, mut files, mut bytes, mut scope) = (Vec::new(), 0u64, 0, None);
    let mut in_deltas = false;
    for (target, directory, small) in mergeable {
        if is_many || small.len() >= MANY_FILES {
            in_deltas |= small.iter().filter_map(|file| file.parent()).any(|it| it.id() != directory.id());
            scope = scope.or(Some(target.scope));
            paths.push(directory.path());
            files += small.len() as u64;
            bytes = small.into_iter().fold(bytes, add_size);
        }
    }
    let declined = act.decisions().find(|(_, decision)| {
        !decision.answer
            && matches!(decision.question, Question::MergeIsOn { .. } | Question::FilesAreSmall { .. })
    });
    let event = declined.map_or(scope?, |(id, _)| id);
    scope.map(|_| {
        act.finding(FindingKind::SmallFiles, event, paths, Detail::SmallFiles { files, bytes, in_deltas })
    })
}

/// Hive's own idea of small, unless the user has said that less will do.
fn small_size(act: &Act) -> u64 {
    let usual = MERGE_AVERAGE_SIZE.default.parse().unwrap_or(0);
    let chosen = act.decisions().find_map(|(_, decision)| match &decision.question {
        Question::FilesAreSmall { average_limit, .. } => u64::try_from(average_limit.value).ok(),
        _ => None,
    });
    chosen.map_or(usual, |chosen| chosen.min(usual))
}
