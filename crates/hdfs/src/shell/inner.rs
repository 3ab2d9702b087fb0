//! A command that a program hands to the shell's code.

use std::rc::Rc;

use super::Shell;
use super::acls::AclChange;
use super::owners::Edit;
use crate::{AclEntry, HadoopVersion, Path};

/// A command without its path, such as `-chmod -R 755`, read once for all the paths that it is run on.
pub struct InnerCommand {
    pub(super) text: Rc<str>,
    pub(super) name: String,
    arguments: Vec<String>,
    pub(super) is_sweep: bool,
    /// What it does to all under the path, if it is that simple.
    edit: Option<Change>,
}

enum Change {
    Plain(Edit),
    Acl(AclChange),
}

impl InnerCommand {
    pub fn new(name: &str, arguments: &[&str], version: HadoopVersion) -> Self {
        let edit = match (name, arguments) {
            (_, [_, .., value]) if value.starts_with('-') => None,
            ("-chmod", ["-R", mode]) => Edit::chmod(mode, version.traits()).ok().map(Change::Plain),
            ("-chgrp", ["-R", group]) => Edit::chgrp(group).ok().map(Change::Plain),
            ("-setfacl", ["-R", way @ "--set", spec]) => {
                let entries = AclEntry::parse_list(spec).ok().filter(|entries| !entries.is_empty());
                entries.map(|entries| Change::Acl(AclChange::new(way, entries, true)))
            }
            _ => None,
        };
        Self {
            text: [&[name], arguments].concat().join(" ").into(),
            name: name.to_owned(),
            arguments: arguments.iter().copied().map(str::to_owned).collect(),
            is_sweep: matches!((name, arguments), ("-chmod" | "-chgrp" | "-setfacl", ["-R", ..])),
            edit,
        }
    }

    pub(super) fn run(&self, shell: &mut Shell, path: &Path) {
        let Some(edit) = self.edit.as_ref().filter(|_| path.is_absolute()) else {
            let words = self.arguments.iter().map(String::as_str).chain([path.as_str()]);
            return shell.run(&self.name, &words.collect::<Vec<_>>());
        };
        let result = shell.expand_path(path).and_then(|items| match edit {
            Change::Plain(edit) => edit.apply_to(shell, items, true),
            Change::Acl(change) => change.apply_to(shell, items, true),
        });
        shell.conclude(&self.name, result);
    }
}
