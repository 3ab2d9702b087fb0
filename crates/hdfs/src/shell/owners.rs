//! `-chmod`, `-chown` and `-chgrp`. Each skips a path that is already as asked.

use super::Shell;
use super::path_data::PathData;
use super::words::{Words, misuse};
use crate::mode_change::ModeChange;
use crate::{Attributes, FsError, FsResult, HadoopTraits, Name, Node};

/// What one of the commands does to each path.
pub(super) enum Edit {
    Mode(ModeChange),
    /// An empty name is left as it is.
    Owners {
        owner: Name,
        group: Name,
    },
}

impl Edit {
    pub(super) fn chmod(text: &str, traits: &HadoopTraits) -> FsResult<Self> {
        ModeChange::parse(text, traits)
            .map(Self::Mode)
            .ok_or_else(|| misuse(format!("chmod : mode '{text}' does not match the expected pattern.")))
    }

    fn chown(text: &str) -> FsResult<Self> {
        let (owner, group) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        if !is_name(owner) || !is_name(group) {
            return Err(misuse(format!("'{text}' does not match expected pattern for [owner][:group].")));
        }
        if owner.is_empty() && group.is_empty() {
            return Err(misuse(format!("'{text}' does not specify owner or group.")));
        }
        Ok(Self::Owners { owner: owner.into(), group: group.into() })
    }

    pub(super) fn chgrp(text: &str) -> FsResult<Self> {
        if text.trim().is_empty() || !is_name(text.trim()) {
            return Err(misuse(format!("'{text}' does not match expected pattern for group")));
        }
        Ok(Self::Owners { owner: "".into(), group: text.trim().into() })
    }

    fn is_needed(&self, old: &Attributes, is_directory: bool) -> bool {
        match self {
            Self::Mode(change) => change.apply(old.mode, is_directory) != old.mode,
            Self::Owners { owner, group } => other(owner, &old.owner).or(other(group, &old.group)).is_some(),
        }
    }

    fn apply(&self, shell: &mut Shell, item: &PathData) -> FsResult<()> {
        let (old, client) = (item.attributes(), &mut shell.client);
        match self {
            _ if !self.is_needed(&old, item.is_directory()) => Ok(()),
            Self::Mode(change) => client
                .set_permission(&item.path, change.apply(old.mode, item.is_directory()))
                .map_err(|error| changing("permissions", item, error)),
            Self::Owners { owner, group } => client
                .set_owner(&item.path, other(owner, &old.owner), other(group, &old.group))
                .map_err(|error| changing("ownership", item, error)),
        }
    }

    pub(super) fn apply_to(&self, shell: &mut Shell, items: Vec<PathData>, recursive: bool) -> FsResult<()> {
        let is_wanted = |node: Node| node.is_directory() || self.is_needed(node.attributes(), false);
        shell.visit_items(items, recursive.then_some(&is_wanted), &mut |shell, item| self.apply(shell, item))
    }

    fn run(&self, shell: &mut Shell, words: &Words) -> FsResult<()> {
        let items = shell.expand_all(&words.operands)?;
        self.apply_to(shell, items, words.has("-R"))
    }
}

/// The name, if it is one and differs from the old.
fn other<'a>(new: &'a Name, old: &Name) -> Option<&'a str> {
    (!new.is_empty() && new != old).then_some(new)
}

pub(super) fn chmod(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let mut words = Words::read_leniently(arguments, &["-R"]).at_least(2)?;
    Edit::chmod(words.shift(), shell.client.traits())?.run(shell, &words)
}

pub(super) fn chown(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let mut words = Words::read(arguments, &["-R"], 2)?;
    Edit::chown(words.shift())?.run(shell, &words)
}

pub(super) fn chgrp(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let mut words = Words::read(arguments, &["-R"], 2)?;
    Edit::chgrp(words.shift())?.run(shell, &words)
}

fn is_name(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./@".contains(letter))
}

fn changing(what: &str, item: &PathData, error: FsError) -> FsError {
    if error.is_io() {
        FsError::io(format!("changing {what} of '{item}': {}", error.message()))
    } else {
        error
    }
}
