//! How the final trees of two runs differ, folded so that a person can read it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use movelab_hdfs::{Attributes, FileSystem, Node, Path};
use movelab_scenario::Run;

/// Of the entries in one directory that differ in one way, more than this many become one row.
const MAX_ALIKE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct TreeDifference {
    pub path: Path,
    /// What the left run and the right have there.
    pub states: [Option<NodeState>; 2],
    /// How many more entries beside it differ in the same way.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeState {
    pub attributes: Rc<Attributes>,
    /// `None` for a directory.
    pub size: Option<u64>,
    /// For a directory that only one run has, the files under it.
    pub files: Option<u64>,
}

type Pair<'a> = [Option<Node<'a>>; 2];
/// How an entry differs: on each side, whether it is a directory, and its attributes.
type Way<'a> = [Option<(bool, &'a Rc<Attributes>)>; 2];

/// Empty scratch directories are left out: they differ between versions and mean nothing.
pub(super) fn differences(left: &Run, right: &Run) -> Vec<TreeDifference> {
    let views = [left.storage.latest(), right.storage.latest()];
    let scratch = [left, right].map(Run::scratch_prefix);
    let is_scratch = |node: Node| {
        node.summary().files == 0 && scratch.iter().any(|root| node.path().path().starts_with(root.as_str()))
    };
    let systems: BTreeSet<&FileSystem> = views.iter().flat_map(|view| view.file_systems()).collect();
    let mut waiting: Vec<Pair> =
        systems.iter().rev().map(|it| views.map(|view| Some(view.root(it)))).collect();
    let mut found = Vec::new();
    while let Some(directory) = waiting.pop() {
        let mut entries: BTreeMap<&str, Pair> = BTreeMap::new();
        let [ours, theirs] = directory.map(|side| side.into_iter().flat_map(Node::children));
        ours.for_each(|node| entries.entry(node.name()).or_default()[0] = Some(node));
        theirs.for_each(|node| entries.entry(node.name()).or_default()[1] = Some(node));
        let mut alike: BTreeMap<Way, Vec<Pair>> = BTreeMap::new();
        for pair in entries.values().copied() {
            let [ours, theirs] =
                pair.map(|side| side.map(|node| (node.attributes(), node.file().map(|it| it.size))));
            if ours != theirs && !pair.into_iter().flatten().all(is_scratch) {
                let way = pair.map(|side| side.map(|node| (node.is_directory(), node.attributes())));
                alike.entry(way).or_default().push(pair);
            }
        }
        for pairs in alike.into_values() {
            let shown = if pairs.len() > MAX_ALIKE { 1 } else { pairs.len() };
            found.extend(pairs.iter().take(shown).filter_map(|pair| difference(*pair, pairs.len() - shown)));
        }
        let both_directories = |pair: &Pair| pair.iter().all(|side| side.is_some_and(Node::is_directory));
        waiting.extend(entries.into_values().filter(both_directories));
    }
    found.sort_by(|one, other| one.path.cmp(&other.path));
    found
}

fn difference(pair: Pair, more: usize) -> Option<TreeDifference> {
    let is_alone = pair.iter().any(Option::is_none);
    let state = |node: Node| NodeState {
        attributes: node.attributes().clone(),
        size: node.file().map(|file| file.size),
        files: (is_alone && node.is_directory()).then(|| node.summary().files),
    };
    Some(TreeDifference {
        path: pair.into_iter().flatten().next()?.path(),
        states: pair.map(|it| it.map(state)),
        more,
    })
}
