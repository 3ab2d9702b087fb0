//! Commands that a program runs through the shell's code.
//!
//! Hive repeats `chmod -R` and the like over a directory after each file that it copies there.
//! In a large directory, a repeat visits only the children that have changed since the last time.

use std::rc::Rc;

use super::Shell;
use crate::client::LISTING_BATCH;
use crate::storage::Sweep;
use crate::{Client, FsEvent, InodeId, Node, Path, Recursive, Status, Summary, sort_by};

/// Up to this many entries, every repeat is played in full.
const LARGE_DIRECTORY: u64 = 100;

struct Repeat {
    changed: Vec<Status>,
    skipped: Summary,
    refused: Option<InodeId>,
}

impl Client<'_> {
    /// `FsShell.run` inside this process, with words such as `["-chmod", "-R", "755"]` and then the
    /// path. It prints its own errors, and says whether there were none.
    pub fn fs_shell(&mut self, words: &[&str], path: &Path) -> bool {
        let (Some((name, arguments)), Ok(qualified)) = (words.split_first(), self.qualify(path)) else {
            return false;
        };
        let command: Rc<str> = words.join(" ").into();
        let is_sweep = matches!(words, ["-chmod" | "-chgrp" | "-setfacl", "-R", ..]);
        let top = self
            .storage
            .latest()
            .get(&qualified)
            .filter(|top| is_sweep && top.summary().names() > LARGE_DIRECTORY);
        let repeat = top.and_then(|top| self.repeat(top, &qualified, &command));
        let directory = top.map(Node::id);

        let skipped = repeat.as_ref().map(|repeat| repeat.skipped).unwrap_or_default();
        if path.is_on_hdfs() {
            let edits = if *name == "-setfacl" { skipped.names() } else { 0 };
            self.storage.count_calls(skipped.directories + skipped.names() / LISTING_BATCH + edits);
        }
        let event = Recursive { command: command.clone(), path: qualified, skipped: skipped.names() };
        let run = |client: &mut Self| {
            let refused = repeat.as_ref().and_then(|repeat| repeat.refused);
            let (failed, changed_children) = (refused.is_some(), repeat.map(|repeat| repeat.changed));
            let given = Some(path);
            let mut shell = Shell {
                connected: true,
                failed,
                refused,
                given,
                changed_children,
                ..Shell::new(client, name)
            };
            shell.run(name, &[arguments, &[path.as_str()]].concat());
            Ok((!shell.failed, shell.refused))
        };
        let (succeeded, refused) = self.within(FsEvent::Recursive(Box::new(event)), run).unwrap_or_default();
        if let Some(directory) = directory.filter(|_| !self.storage.is_killed()) {
            let (user, journal_length) = (self.caller.user.clone(), self.storage.tree.journal.len());
            self.storage.recent.sweeps.keep(Rc::new(Sweep {
                user,
                command,
                directory,
                journal_length,
                refused,
            }));
        }
        succeeded
    }

    /// `None` the first time, and when something has changed that is not just a child of `top`.
    fn repeat(&self, top: Node, path: &Path, command: &str) -> Option<Repeat> {
        let is_same = |last: &Sweep| {
            last.directory == top.id() && *last.command == *command && last.user == self.caller.user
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
        sort_by(&mut changed, |left, right| left.name().cmp(right.name()));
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
        Some(Repeat {
            changed: changed.into_iter().map(|node| node.status_as(node.path_in(path))).collect(),
            skipped,
            refused: last.refused,
        })
    }
}
