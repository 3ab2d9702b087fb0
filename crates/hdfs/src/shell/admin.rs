//! `hdfs crypto`, and the quota commands of `hdfs dfsadmin`.

use super::listing::padded;
use super::words::{Words, misuse};
use super::{Shell, is_misuse};
use crate::units::{parse_bytes, parse_integer};
use crate::{ErrorKind, FsResult, Path, QuotaEdit};

pub(super) fn crypto(shell: &mut Shell, arguments: &[&str]) {
    let result =
        if shell.name == "listZones" { list_zones(shell, arguments) } else { create_zone(shell, arguments) };
    match result {
        Ok(None) => {}
        Ok(Some(complaint)) => shell.fail(&complaint),
        Err(error) => {
            let class = error.class().rsplit('.').next().unwrap_or_default();
            shell.fail(&format!("{class}: {}", error.message()));
        }
    }
}

/// Like [`create_zone`], it gives the complaint about its arguments, if it has one.
fn list_zones(shell: &mut Shell, arguments: &[&str]) -> FsResult<Option<String>> {
    if let Some(extra) = arguments.first() {
        return Ok(Some(not_understood(extra)));
    }
    shell.connect()?;
    let zones = shell.client.list_zones()?;
    let width = zones.iter().map(|zone| zone.root.path().chars().count()).max().unwrap_or(0);
    for zone in zones {
        shell.print(&format!("{}  {} ", padded(zone.root.path(), width), zone.key));
    }
    Ok(None)
}

fn create_zone(shell: &mut Shell, arguments: &[&str]) -> FsResult<Option<String>> {
    let mut arguments = arguments.to_vec();
    let Some(path) = take_option(&mut arguments, "-path")? else {
        return Ok(Some("You must specify a path with -path.".into()));
    };
    let Some(key) = take_option(&mut arguments, "-keyName")? else {
        return Ok(Some("You must specify a key name with -keyName.".into()));
    };
    if let Some(extra) = arguments.first() {
        return Ok(Some(not_understood(extra)));
    }
    shell.connect()?;
    let root = Path::parse(path)?;
    shell.client.create_zone(&root, key)?;
    if shell.client.traits().trash_inside_zones {
        shell.client.provision_trash(&root)?;
    }
    shell.print(&format!("Added encryption zone {path}"));
    Ok(None)
}

fn not_understood(argument: &str) -> String {
    format!("Can't understand argument: {argument}")
}

fn take_option<'a>(arguments: &mut Vec<&'a str>, name: &str) -> FsResult<Option<&'a str>> {
    match arguments.iter().position(|word| *word == name) {
        None => Ok(None),
        Some(at) if at + 1 == arguments.len() => Err(misuse(format!("option {name} requires 1 argument."))),
        Some(at) => Ok(arguments.drain(at..at + 2).next_back()),
    }
}

pub(super) fn quota_usage(command: &str) -> Option<&'static str> {
    match command {
        "-setQuota" => Some("<quota> "),
        "-clrQuota" => Some(""),
        "-setSpaceQuota" => Some("<quota> [-storageType <storagetype>] "),
        "-clrSpaceQuota" => Some("[-storageType <storagetype>] "),
        _ => None,
    }
}

pub(super) fn quota(shell: &mut Shell, command: &str, arguments: &[&str]) {
    let Err(error) = set_quotas(shell, arguments) else { return };
    shell.fail(&format!("{}: {}", shell.name, error.message()));
    if let Some(usage) = quota_usage(command).filter(|_| is_misuse(&error)) {
        shell.print(&format!("Usage: hdfs dfsadmin [{command} {usage}<dirname>...<dirname>]"));
    }
}

fn set_quotas(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    const CLEAR: i64 = -1;
    const LEAVE: i64 = i64::MAX;
    shell.connect()?;
    let (is_set, is_space) = (shell.name.starts_with("set"), shell.name.contains("Space"));
    let mut words = Words::read(arguments, &[], 1 + usize::from(is_set))?;
    let number = match (is_set, is_space) {
        (false, _) => CLEAR,
        (true, false) if shell.dialect.name_quota_takes_unit => parse_bytes(words.shift())?,
        (true, false) => parse_integer(words.shift())?,
        (true, true) => space_quota(words.shift().trim())?,
    };
    let limit = u64::try_from(number).ok();
    let edit = if is_space { QuotaEdit::Space(limit) } else { QuotaEdit::Names(limit) };
    let least = i64::from(!(is_space && shell.client.traits().allows_zero_space_quota));
    for word in &words.operands {
        let result = shell.matches(word).and_then(|items| {
            if !items.is_empty() && number < least && number != CLEAR {
                let (names, space) = if is_space { (LEAVE, number) } else { (number, LEAVE) };
                return Err(misuse(format!("Invalid values for quota : {names} and {space}")));
            }
            items.iter().try_for_each(|item| shell.client.set_quota(&item.path, edit))
        });
        shell.report(result)?;
    }
    Ok(())
}

fn space_quota(text: &str) -> FsResult<i64> {
    parse_bytes(text).map_err(|error| match error.kind() {
        ErrorKind::NumberFormat => misuse(format!("\"{text}\" is not a valid value for a quota.")),
        _ => error,
    })
}
