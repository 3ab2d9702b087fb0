//! `-chmod`, `-chown` and `-chgrp`. Each skips a path that is already as asked.

use super::Shell;
use super::items::Item;
use super::words::{Words, misuse};
use crate::mode_change::ModeChange;
use crate::{FsError, FsResult};

pub(super) fn chmod(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let mut words = Words::read_leniently(arguments, &["-R"]).at_least(2)?;
    let text = words.shift();
    let change = ModeChange::parse(text, shell.client.traits())
        .ok_or_else(|| misuse(format!("chmod : mode '{text}' does not match the expected pattern.")))?;
    shell.visit(&words.operands, words.has("-R"), &mut |shell, item| {
        let old = item.attributes().mode;
        let new = change.apply(old, item.is_directory());
        if new == old {
            return Ok(());
        }
        shell.client.set_permission(&item.path, new).map_err(|error| changing("permissions", item, error))
    })
}

pub(super) fn chown(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let mut words = Words::read(arguments, &["-R"], 2)?;
    let text = words.shift();
    let (owner, group) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
    if !is_name(owner) || !is_name(group) {
        return Err(misuse(format!("'{text}' does not match expected pattern for [owner][:group].")));
    }
    if owner.is_empty() && group.is_empty() {
        return Err(misuse(format!("'{text}' does not specify owner or group.")));
    }
    set_owners(shell, &words, owner, group)
}

pub(super) fn chgrp(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let mut words = Words::read(arguments, &["-R"], 2)?;
    let text = words.shift();
    if text.trim().is_empty() || !is_name(text.trim()) {
        return Err(misuse(format!("'{text}' does not match expected pattern for group")));
    }
    set_owners(shell, &words, "", text.trim())
}

/// An empty name is left as it is.
fn set_owners(shell: &mut Shell, words: &Words, owner: &str, group: &str) -> FsResult<()> {
    shell.visit(&words.operands, words.has("-R"), &mut |shell, item| {
        let old = item.attributes();
        let [owner, group] = [(owner, &old.owner), (group, &old.group)]
            .map(|(new, old)| (!new.is_empty() && *new != **old).then_some(new));
        if owner.is_none() && group.is_none() {
            return Ok(());
        }
        shell.client.set_owner(&item.path, owner, group).map_err(|error| changing("ownership", item, error))
    })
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
