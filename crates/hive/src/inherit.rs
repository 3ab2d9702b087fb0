//! `hive.warehouse.subdir.inherit.perms`: giving a path the group and permissions of another.

use std::rc::Rc;

use movelab_engine::{PermissionSource, SourceRole};
use movelab_hdfs::{AclEdit, AclEntry, Attributes, FsResult, InnerCommand, Path, Reading};

use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::{Question, Swallowed, WorkKind, settings};

/// A copy inherits from its own target, and then from the directory.
const KEPT_BEQUESTS: usize = 4;

/// The setting as Hive read it, and the source that it looked up if the setting was on.
#[derive(Clone)]
pub(crate) struct Inheritance {
    /// Absent where Hive inherits whatever the setting says, or never does.
    pub setting: Option<Reading<bool>>,
    pub permission_source: Option<Rc<PermissionSource>>,
}

/// The commands that pass on the permissions of this source, and of any that has the same.
pub(crate) struct Bequest {
    permission_source: Rc<PermissionSource>,
    copies_acls: bool,
    commands: Vec<InnerCommand>,
}

pub(crate) fn parent_of(path: &Path) -> Path {
    path.parent().unwrap_or_else(|| path.clone())
}

/// The named entries, and those that the mode holds.
fn acl_spec(attributes: &Attributes) -> Rc<str> {
    let named = attributes.acl.iter().filter(|entry| entry.name.is_some()).cloned();
    let entries: Vec<String> =
        named.chain(AclEntry::of_mode(attributes.mode)).map(|entry| entry.to_string()).collect();
    entries.join(",").into()
}

impl Session<'_> {
    /// Looks up the source of permissions now, if the setting is on.
    pub(crate) fn inheritance(
        &mut self,
        permission_source: &Path,
        role: SourceRole,
    ) -> FsResult<Inheritance> {
        let setting = self.flag_if_any(&settings::INHERIT_PERMS);
        let permission_source = setting
            .as_ref()
            .filter(|setting| setting.value)
            .map(|_| self.permission_source(permission_source, role));
        Ok(Inheritance { setting, permission_source: permission_source.transpose()? })
    }

    pub(crate) fn permission_source(
        &mut self,
        path: &Path,
        role: SourceRole,
    ) -> FsResult<Rc<PermissionSource>> {
        let status = self.fs().status(path)?;
        let has_acl = self.copies_acls() && self.fs().acl_status(path).is_ok();
        let last = self
            .last_permission_source
            .take()
            .filter(|(of, last)| Rc::ptr_eq(of, &status.attributes) && last.acl.is_some() == has_acl);
        let permission_source = match last {
            Some((_, last)) if last.path == status.path && last.role == role => last,
            _ => {
                let Attributes { group, mode, .. } = &*status.attributes;
                let acl = last.map_or_else(
                    || has_acl.then(|| acl_spec(&status.attributes)),
                    |(_, last)| last.acl.clone(),
                );
                Rc::new(PermissionSource {
                    path: status.path,
                    role,
                    group: Some(group.clone()),
                    mode: *mode,
                    acl,
                })
            }
        };
        self.last_permission_source = Some((status.attributes, permission_source.clone()));
        Ok(permission_source)
    }

    fn copies_acls(&self) -> bool {
        self.traits.inherits_full_status
            && self.flag(&self.world.storage.version().traits().acls_enabled).value
    }

    /// Inherits through the shell's `-chgrp -R` and `-chmod -R`, whose refusals only reach the console.
    pub(crate) fn inherit(&mut self, inheritance: &Inheritance, target: &Path) -> Result {
        self.inherit_with(inheritance, target, true, |hive, permission_source| {
            hive.bequest(permission_source)
                .commands
                .iter()
                .try_for_each(|command| hive.shell(command, target))
        })
    }

    fn bequest(&mut self, permission_source: &Rc<PermissionSource>) -> Rc<Bequest> {
        let (copies_acls, version) = (self.copies_acls(), self.world.storage.version());
        let is_same = |known: &&Rc<Bequest>| {
            let PermissionSource { group, mode, acl, .. } = &*known.permission_source;
            (group, *mode, acl, known.copies_acls)
                == (&permission_source.group, permission_source.mode, &permission_source.acl, copies_acls)
        };
        if let Some(known) = self.bequests.iter().find(is_same) {
            return known.clone();
        }
        let group = permission_source.group.as_deref().filter(|group| !group.is_empty());
        let chgrp = group.map(|group| InnerCommand::new("-chgrp", &["-R", group], version));
        let permit = match &permission_source.acl {
            Some(acl) => Some(InnerCommand::new("-setfacl", &["-R", "--set", acl], version)),
            None if copies_acls => None,
            None => Some(InnerCommand::new(
                "-chmod",
                &["-R", &format!("{:o}", permission_source.mode.bits())],
                version,
            )),
        };
        let commands = chgrp.into_iter().chain(permit).collect();
        let bequest =
            Rc::new(Bequest { permission_source: permission_source.clone(), copies_acls, commands });
        self.bequests.truncate(KEPT_BEQUESTS - 1);
        self.bequests.insert(0, bequest.clone());
        bequest
    }

    /// Inherits on one path, by direct calls. The first refusal ends it.
    pub(crate) fn inherit_directly(
        &mut self,
        inheritance: &Inheritance,
        target: &Path,
        present_group: &str,
    ) -> Result {
        self.inherit_with(inheritance, target, false, |hive, permission_source| {
            let applied = hive.apply_directly(permission_source, target, present_group);
            hive.swallow(Swallowed::Inheriting, target, applied).map(drop)
        })
    }

    fn apply_directly(
        &mut self,
        permission_source: &PermissionSource,
        target: &Path,
        present_group: &str,
    ) -> FsResult<()> {
        if let Some(group) =
            permission_source.group.as_deref().filter(|group| !group.is_empty() && *group != present_group)
        {
            self.fs().set_owner(target, None, Some(group))?;
        }
        match &permission_source.acl {
            Some(acl) => self.fs().edit_acl(target, &AclEdit::Set(AclEntry::parse_list(acl)?.into())),
            None if self.copies_acls() => Ok(()),
            None => self.fs().set_permission(target, permission_source.mode),
        }
    }

    fn inherit_with(
        &mut self,
        Inheritance { setting, permission_source }: &Inheritance,
        target: &Path,
        recursive: bool,
        apply: impl FnOnce(&mut Self, &Rc<PermissionSource>) -> Result,
    ) -> Result {
        let question = Question::InheritsPermissions {
            target: target.clone(),
            setting: setting.clone(),
            permission_source: permission_source.clone(),
            recursive,
        };
        match (self.decide(question), permission_source) {
            (true, Some(permission_source)) => {
                self.transfer(WorkKind::Inherit, &permission_source.path, target, |hive| {
                    apply(hive, permission_source)
                })
            }
            _ => Ok(()),
        }
    }

    /// Runs a shell command inside Hive, which ignores its exit status.
    pub(crate) fn shell(&mut self, command: &InnerCommand, path: &Path) -> Result {
        self.fs().fs_shell(command, path);
        if self.world.storage.is_killed() { Err(Thrown::Reported) } else { Ok(()) }
    }

    /// `FileUtils.mkdir`: the topmost new directory inherits from the nearest one that existed.
    pub(crate) fn mkdir_inheriting(&mut self, path: &Path, setting: Option<Reading<bool>>) -> Result<bool> {
        if !self.traits.inherits_permissions || setting.as_ref().is_some_and(|setting| !setting.value) {
            return Ok(self.fs().mkdirs(path)?);
        }
        let Some(topmost) = self.topmost_missing(path)? else {
            return Ok(self.fs().is_directory(path)?);
        };
        if !self.fs().mkdirs(path)? {
            return Ok(false);
        }
        let permission_source = self.permission_source(&parent_of(&topmost), SourceRole::Ancestor)?;
        self.inherit(&Inheritance { setting, permission_source: Some(permission_source) }, &topmost)?;
        Ok(true)
    }

    /// The highest of the path and its ancestors that does not exist.
    pub(crate) fn topmost_missing(&mut self, path: &Path) -> FsResult<Option<Path>> {
        let mut topmost = None;
        for candidate in std::iter::successors(Some(path.clone()), Path::parent) {
            if self.fs().exists(&candidate)? {
                break;
            }
            topmost = Some(candidate);
        }
        Ok(topmost)
    }

    /// Makes the directory of a database, table or partition, as this version does.
    pub(crate) fn make_directory(&mut self, path: &Path) -> Result<bool> {
        let setting = self.flag_if_any(&settings::INHERIT_PERMS);
        self.work(WorkKind::MakeDirectory, path, |hive| {
            if hive.traits.inherits_full_status {
                return hive.mkdir_inheriting(path, setting);
            }
            let made = hive.fs().mkdirs(path)?;
            if made {
                let mut inheritance = hive.inheritance(&parent_of(path), SourceRole::Parent)?;
                inheritance.permission_source = inheritance.permission_source.map(|permission_source| {
                    Rc::new(PermissionSource { group: None, ..PermissionSource::clone(&permission_source) })
                });
                hive.inherit_with(&inheritance, path, false, |hive, permission_source| {
                    Ok(hive.fs().set_permission(path, permission_source.mode)?)
                })?;
            }
            Ok(made)
        })
    }

    /// Hive 1.2's `inheritFromTable`: each directory from the partition up takes the table's permissions.
    pub(crate) fn inherit_from_table(&mut self, table: &Path, partition: &Path) -> Result {
        if partition == table || !partition.is_within(table) {
            return Ok(());
        }
        let looked_up = self.inheritance(table, SourceRole::Table);
        let Some(inheritance) = self.swallow(Swallowed::Inheriting, partition, looked_up)? else {
            return Ok(());
        };
        std::iter::successors(Some(partition.clone()), Path::parent)
            .take_while(|directory| directory != table)
            .try_for_each(|directory| self.inherit(&inheritance, &directory))
    }
}
