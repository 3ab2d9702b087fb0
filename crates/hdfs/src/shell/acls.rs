//! `-getfacl` and `-setfacl`.

use std::rc::Rc;

use super::Shell;
use super::path_data::PathData;
use super::words::{Words, misuse};
use crate::{Access, AclEdit, AclEntry, AclKind, FsResult};

fn one_path(words: &Words) -> FsResult<()> {
    match words.operands.len() {
        0 => Err(misuse("<path> is missing")),
        1 => Ok(()),
        _ => Err(misuse("Too many arguments")),
    }
}

pub(super) fn getfacl(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    let words = Words::read(arguments, &["-R"], 0)?;
    one_path(&words)?;
    shell.visit(&words.operands, words.has("-R"), &mut |shell, item| {
        let attributes = item.attributes();
        shell.print(&format!("# file: {item}"));
        shell.print(&format!("# owner: {}", attributes.owner));
        shell.print(&format!("# group: {}", attributes.group));
        if attributes.mode.is_sticky() {
            shell.print(if attributes.mode.other().implies(Access::EXECUTE) {
                "# flags: --t"
            } else {
                "# flags: --T"
            });
        }
        let asks = !(attributes.acl.is_empty() && shell.dialect.getfacl_skips_paths_without_acl);
        let entries = if asks { shell.client.acl_status(&item.path)? } else { attributes }.full_acl();
        for entry in &entries {
            let mask = entries.iter().find(|mask| mask.kind == AclKind::Mask && mask.scope == entry.scope);
            match mask.filter(|mask| entry.is_masked() && !mask.access.implies(entry.access)) {
                Some(mask) => shell.print(&format!("{entry}\t#effective:{}", entry.access & mask.access)),
                None => shell.print(&entry.to_string()),
            }
        }
        Ok(())
    })
}

pub(super) fn setfacl(shell: &mut Shell, arguments: &[&str]) -> FsResult<()> {
    const WAYS: [&str; 5] = ["-b", "-k", "-m", "-x", "--set"];
    let mut words = Words::read(arguments, &[&WAYS[..], &["-R"]].concat(), 0)?;
    let ways: Vec<&str> = WAYS.into_iter().filter(|way| words.has(way)).collect();
    let mut entries = Vec::new();
    let strict = shell.dialect.strict_setfacl;
    let way = match ways[..] {
        [] => "",
        [way @ ("-b" | "-k")] => way,
        [_] if strict && words.operands.is_empty() => {
            return Err(misuse("Missing arguments: <acl_spec> <path>"));
        }
        [_] if strict && words.operands.len() < 2 => {
            return Err(misuse("Missing either <acl_spec> or <path>"));
        }
        [_] if words.operands.len() < 2 => return Err(misuse("<acl_spec> is missing")),
        [way] => {
            entries = AclEntry::parse_spec(words.shift(), way != "-x")?;
            if strict && entries.is_empty() {
                return Err(misuse("Missing <acl_spec> entry"));
            }
            way
        }
        _ => return Err(misuse("Specified flags contains both remove and modify flags")),
    };
    one_path(&words)?;
    if strict && way.is_empty() {
        return Err(misuse("Expected one of -b, -k, -m, -x or --set options"));
    }
    let (recursive, items) = (words.has("-R"), shell.expand_all(&words.operands)?);
    AclChange::new(way, entries, recursive).apply_to(shell, items, recursive)
}

/// What `-setfacl` does to each path.
pub(super) struct AclChange {
    for_files: Option<AclEdit>,
    for_directories: Option<AclEdit>,
}

impl AclChange {
    pub(super) fn new(way: &str, entries: Vec<AclEntry>, recursive: bool) -> Self {
        let edit = |entries: Rc<[AclEntry]>| match way {
            "-b" => Some(AclEdit::RemoveAll),
            "-k" => Some(AclEdit::RemoveDefault),
            _ if entries.is_empty() => None,
            "-m" => Some(AclEdit::Modify(entries)),
            "-x" => Some(AclEdit::Remove(entries)),
            _ => Some(AclEdit::Set(entries)),
        };
        // With -R, files are spared the default entries.
        let for_files =
            edit(entries.iter().filter(|entry| !recursive || !entry.is_default()).cloned().collect());
        Self { for_files, for_directories: edit(entries.into()) }
    }

    pub(super) fn apply_to(&self, shell: &mut Shell, items: Vec<PathData>, recursive: bool) -> FsResult<()> {
        shell.visit_items(items, recursive.then_some(&|_| true), &mut |shell, item| {
            let edit = if item.is_directory() { &self.for_directories } else { &self.for_files };
            edit.as_ref().map_or(Ok(()), |edit| shell.client.edit_acl(&item.path, edit))
        })
    }
}
