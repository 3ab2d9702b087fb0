//! Running a program's command, and repeating one cheaply.
//!
//! Hive repeats `chmod -R` and the like over a directory after each file that it copies there.
//! In a large directory, a repeat visits only the children that have changed since the last time.

use std::rc::Rc;

use super::{InnerCommand, Shell};
use crate::client::LISTING_BATCH;
use crate::storage::Sweep;
use crate::{Client, FsEvent, InodeId, Node, Path, Recursive, Summary};

/// Up to this many entries, every repeat is played in full.
const LARGE_DIRECTORY: u64 = 100;

struct Repeat {
    changed: Vec<InodeId>,
    skipped: Summary,
    refused: Option<InodeId>,
}

impl Client<'_> {
    /// `FsShell.run` inside this process. It prints its own errors, and says whether there were none.
    pub fn fs_shell(&mut self, command: &InnerCommand, path: &Path) -> bool {
        let Ok(qualified) = self.qualify(path) else { return false };
        let is_large = |top: &Node| top.is_directory() && top.summary().names() > LARGE_DIRECTORY;
        let top = self.storage.latest().get(&qualified).filter(|top| command.is_sweep && is_large(top));
        let repeat = top.and_then(|top| self.repeat(top, &command.text));
        let directory = top.map(Node::id);

        let skipped = repeat.as_ref().map(|repeat| repeat.skipped).unwrap_or_default();
        if path.is_on_hdfs() {
            let edits = if command.name == "-setfacl" { skipped.names() } else { 0 };
            self.storage.count_calls(skipped.directories + skipped.names() / LISTING_BATCH + edits);
        }
        let event = Recursive { command: command.text.clone(), path: qualified, skipped: skipped.names() };
        let run = |client: &mut Self| {
            let refused = repeat.as_ref().and_then(|repeat| repeat.refused);
            let (failed, changed_children) = (refused.is_some(), repeat.map(|repeat| repeat.changed));
            let mut shell = Shell {
                connected: true,
                failed,
                refused,
                changed_children,
                ..Shell::new(client, &command.name)
            };
            command.run(&mut shell, path);
            Ok((!shell.failed, shell.refused))
        };
        let (succeeded, refused) = self.within(FsEvent::Recursive(Box::new(event)), run).unwrap_or_default();
        if let Some(directory) = directory.filter(|_| !self.storage.is_killed()) {
            let (user, journal_length) = (self.caller.user.clone(), self.storage.tree.journal.len());
            let sweep = Sweep { user, command: command.text.clone(), directory, journal_length, refused };
            self.storage.recent.sweeps.keep(Rc::new(sweep));
        }
        succeeded
    }

    /// `None` the first time, and when something has changed that is not just a child of `top`.
    fn repeat(&self, top: Node, command: &str) -> Option<Repeat> {
        let is_same = |last: &Sweep| {
            last.directory == top.id()
                && (std::ptr::eq(&*last.command, command) || *last.command == *command)
                && last.user == self.caller.user
        };
        let last = self.storage.recent.sweeps.find(is_same)?;
        let touched = self.storage.tree.journal.get(last.journal_length..)?;
        let is_above = |node: Node, below: Node| below.ancestors().any(|ancestor| ancestor.id() == node.id());
        let still_refuses = |id| {
            !touched.contains(&id) && self.storage.latest().node(id).is_some_and(|node| is_above(top, node))
        };
        if !last.refused.is_none_or(still_refuses) {
            return None;
        }
        let mut changed = Vec::new();
        for node in touched.iter().filter_map(|id| self.storage.latest().node(*id)) {
            if node.parent().map(Node::id) == Some(top.id()) {
                changed.push(node);
            } else if is_above(node, top) || is_above(top, node) {
                return None;
            }
        }
        changed.sort_by(|left, right| left.name().cmp(right.name()));
        changed.dedup_by_key(|node| node.id());
        let mut skipped = top.summary();
        for visited in changed
            .iter()
            .map(|node| node.summary())
            .chain([Summary { directories: 1, ..Summary::default() }])
        {
            skipped.directories -= visited.directories;
            skipped.files -= visited.files;
        }
        Some(Repeat { changed: changed.into_iter().map(Node::id).collect(), skipped, refused: last.refused })
    }
}
