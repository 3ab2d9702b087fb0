//! Making, reading, testing and removing paths.

use super::Shell;
use super::items::{EXISTS, IO_ERROR, IS_DIRECTORY, Item, NOT_FOUND};
use super::words::{Words, misuse};
use crate::{FsError, FsResult};

pub(super) fn mkdir(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let words = Words::read(arguments, &["-p"], 1)?;
    let items = shell.expand_all(&words.operands)?;
    shell.each(&items, &mut |shell, item| {
        if item.exists() {
            item.must_be_directory()?;
            return if words.has("-p") { Ok(()) } else { Err(item.error(EXISTS)) };
        }
        if !shell.client.exists(&item.path.parent().unwrap_or_else(|| item.path.clone()))? && !words.has("-p")
        {
            return Err(item.error(NOT_FOUND));
        }
        if shell.client.mkdirs(&item.path)? { Ok(()) } else { Err(item.error(IO_ERROR)) }
    })
}

pub(super) fn touchz(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let items = shell.expand_all(&Words::read(arguments, &[], 1)?.operands)?;
    shell.each(&items, &mut |shell, item| {
        if item.is_directory() {
            Err(item.error(IS_DIRECTORY))
        } else if item.size() > 0 {
            Err(item.error("Not a zero-length file"))
        } else if !item.exists() && !shell.parent_exists(item)? {
            Err(item.error(NOT_FOUND))
        } else {
            shell.client.create(&item.path, 0, true)
        }
    })
}

/// Files have no bytes, so it prints only its errors.
pub(super) fn cat(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let words = Words::read(arguments, &["-ignoreCrc"], 1)?;
    shell.visit(&words.operands, false, &mut |shell, item| {
        if item.is_directory() {
            Err(item.error(IS_DIRECTORY))
        } else {
            shell.client.open(&item.path).map(drop)
        }
    })
}

pub(super) fn test(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    const FLAGS: [&str; 5] = ["-e", "-d", "-f", "-s", "-z"];
    let words = Words::read(arguments, &FLAGS, 1)?;
    if words.operands.len() > 1 {
        return Err(misuse(format!("Too many arguments: expected 1 but got {}", words.operands.len())));
    }
    let mut flags = FLAGS.into_iter().filter(|flag| words.has(flag));
    let flag = flags.next().ok_or_else(|| misuse("No test flag given"))?;
    if flags.next().is_some() {
        return Err(misuse("Only one test flag is allowed"));
    }
    let holds = |item: &Item| match flag {
        "-d" => item.is_directory(),
        "-f" => !item.is_directory(),
        "-s" => item.size() > 0,
        "-z" => item.size() == 0,
        _ => true,
    };
    let items = shell.expand_all(&words.operands)?;
    shell.failed |= !items.iter().all(|item| item.exists() && holds(item));
    Ok(())
}

pub(super) fn rm(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let words = Words::read(arguments, &["-f", "-r", "-R", "-skipTrash"], 1)?;
    let (force, recursive) = (words.has("-f"), words.has("-r") || words.has("-R"));
    let mut items = Vec::new();
    for word in &words.operands {
        let found = if force { shell.matches(word) } else { shell.expand(word) };
        items.extend(shell.report(found)?.into_iter().flatten().filter(|item| item.exists() || !force));
    }
    shell.each(&items, &mut |shell, item| {
        item.must_exist()?;
        if item.is_directory() && !recursive {
            return Err(item.error(IS_DIRECTORY));
        }
        if !words.has("-skipTrash") && shell.client.move_to_trash(&item.path).map_err(suggest_skip_trash)? {
            return Ok(());
        }
        if !shell.client.delete(&item.path, recursive)? {
            return Err(item.error(IO_ERROR));
        }
        shell.print(&format!("Deleted {item}"));
        Ok(())
    })
}

/// The advice is lost behind the stack trace of an error from the NameNode.
fn suggest_skip_trash(error: FsError) -> FsError {
    if !error.is_io() || error.is_not_found() {
        return error;
    }
    let cause = error.cause().map(|cause| format!(": {}", cause.message())).unwrap_or_default();
    let advice =
        if error.cause().unwrap_or(&error).is_remote() { "" } else { ". Consider using -skipTrash option" };
    FsError::io(format!("{}{cause}{advice}", error.message()))
}

pub(super) fn rmdir(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    const IGNORE_NON_EMPTY: &str = "--ignore-fail-on-non-empty";
    let words = Words::read(arguments, &[IGNORE_NON_EMPTY], 1)?;
    shell.visit(&words.operands, false, &mut |shell, item| {
        item.must_be_directory()?;
        if !shell.client.list(&item.path)?.is_empty() {
            return if words.has(IGNORE_NON_EMPTY) {
                Ok(())
            } else {
                Err(item.error("Directory is not empty"))
            };
        }
        if shell.client.delete(&item.path, false)? { Ok(()) } else { Err(item.error(IO_ERROR)) }
    })
}
