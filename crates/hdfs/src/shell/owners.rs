//! `-chmod`, `-chown` and `-chgrp`. Each skips a path that is already as asked.

use super::Shell;
use super::items::Item;
use super::words::{Words, misuse};
use crate::mode_change::ModeChange;
use crate::{FsError, FsResult, HadoopTraits, Name};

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

    pub(super) fn apply(&self, shell: &mut Shell, item: &Item) -> FsResult<()> {
        let old = item.attributes();
        match self {
            Self::Mode(change) => match change.apply(old.mode, item.is_directory()) {
                new if new == old.mode => Ok(()),
                new => shell
                    .client
                    .set_permission(&item.path, new)
                    .map_err(|it| changing("permissions", item, it)),
            },
            Self::Owners { owner, group } => {
                match [(owner, &old.owner), (group, &old.group)]
                    .map(|(new, old)| (!new.is_empty() && new != old).then_some(&**new))
                {
                    [None, None] => Ok(()),
                    [owner, group] => shell
                        .client
                        .set_owner(&item.path, owner, group)
                        .map_err(|it| changing("ownership", item, it)),
                }
            }
        }
    }

    fn run(&self, shell: &mut Shell, words: &Words) -> FsResult<()> {
        shell.visit(&words.operands, words.has("-R"), &mut |shell, item| self.apply(shell, item))
    }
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

fn changing(what: &str, item: &Item, error: FsError) -> FsError {
    if error.is_io() {
        FsError::io(format!("changing {what} of '{item}': {}", error.message()))
    } else {
        error
    }
}
