//! Making, reading, testing and removing paths.

use super::Shell;
use super::path_data::{EXISTS, IO_ERROR, IS_DIRECTORY, NOT_FOUND, PathData};
use super::words::{Words, misuse};
use crate::{Access, ErrorKind, FsError, FsResult};

pub(super) fn mkdir(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let words = Words::read(arguments, &["-p"], 1)?;
    let items = shell.expand_all(&words.operands)?;
    shell.each(&items, &mut |shell, item| {
        if item.exists() {
            item.must_be_directory()?;
            return if words.has("-p") { Ok(()) } else { Err(item.error(EXISTS)) };
        }
        let parent = item.path.parent().unwrap_or_else(|| item.path.clone());
        let looks = !(words.has("-p") && shell.dialect.mkdir_p_skips_parent_check);
        if looks && !shell.client.exists(&parent)? && !words.has("-p") {
            let missing =
                if shell.dialect.mkdir_names_parent { parent.to_string() } else { item.to_string() };
            return Err(FsError::io(format!("`{missing}': {NOT_FOUND}")));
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
            Err(shell.no_parent(item))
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
    let words = shell.words(arguments, &FLAGS, 1)?;
    if words.operands.len() > 1 {
        return Err(misuse(format!("Too many arguments: expected 1 but got {}", words.operands.len())));
    }
    let mut flags = FLAGS.into_iter().chain(shell.added_flags.iter().copied()).filter(|flag| words.has(flag));
    let flag = flags.next().ok_or_else(|| misuse("No test flag given"))?;
    if flags.next().is_some() {
        return Err(misuse("Only one test flag is allowed"));
    }
    let may = |shell: &mut Shell, item: &PathData, access| match shell.client.check_access(&item.path, access)
    {
        Err(error) if error.kind() == ErrorKind::AccessControl => Ok(false),
        allowed => allowed.map(|()| true),
    };
    let items = shell.expand_all(&words.operands)?;
    shell.each(&items, &mut |shell, item| {
        let holds = item.exists()
            && match flag {
                "-d" => item.is_directory(),
                "-f" => !item.is_directory(),
                "-s" => item.size() > 0,
                "-z" => item.size() == 0,
                "-r" => may(shell, item, Access::READ)?,
                "-w" => may(shell, item, Access::WRITE)?,
                _ => true,
            };
        shell.failed |= !holds;
        Ok(())
    })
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
        if !words.has("-skipTrash")
            && let Some(place) = shell.client.trash(&item.path).map_err(suggest_skip_trash)?
        {
            if !shell.client.traits().prints_trash_moves {
                // The shell's log goes to the terminal.
                shell.print(&format!(
                    "INFO fs.TrashPolicyDefault: Moved: '{}' to trash at: {place}",
                    item.path
                ));
            }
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
