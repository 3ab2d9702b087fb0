//! The least that would let a refused call through.

use movelab_engine::Activity;
use movelab_findings::is_part_of;
use movelab_findings::written;
use movelab_hdfs::settings::{PROXY_USER_PREFIX, SUPERUSER_GROUP};
use movelab_hdfs::{
    Access, Attributes, BitsTest, Call, Check, FsEvent, Impersonation, ImpersonationAnswer, Matched, Mode,
    Name, Operation, Path, PermissionCheck, QuotaKind, SUPERUSER, Test, WalkStep,
};
use movelab_hive::SCRATCH_ROOT_MODE;
use movelab_scenario::Event;
use movelab_scenario::edit::{Edit, EntryKey, Store};

use super::snippet::{operand, word};
use super::starting_tree::entry_edit;
use super::{Change, EventContext, Grant, Remedy, Snippet};

impl EventContext<'_> {
    /// For the call at this event, if it was refused. The narrowest come first.
    pub fn grants(&self) -> Vec<Change> {
        let Some((call, check)) =
            self.run.trace.get(self.event).and_then(Event::call).and_then(|it| Some((it, it.refusal()?)))
        else {
            return Vec::new();
        };
        match check {
            Check::Permission(check) => match self.missing_home(call) {
                Some(home) => self.grant(&home, Grant::Home(call.user.clone())).into_iter().collect(),
                None => {
                    let own = self.own_directory_for(call, check);
                    own.into_iter().chain(self.permissions(&call.user, check)).collect()
                }
            },
            Check::Quota(check) => {
                // The next file would hit an exact fit again.
                let limit = check.needed().max(check.limit.saturating_mul(2));
                let unseen =
                    if check.kind == QuotaKind::Names { self.names_left_out(&check.directory) } else { 0 };
                let limit = limit.saturating_add(unseen);
                self.grant(&check.directory, Grant::Quota { kind: check.kind, limit }).into_iter().collect()
            }
            Check::ReadOnly(path) => self.grant(path, Grant::Writable).into_iter().collect(),
            Check::Impersonation(check) => vec![self.proxy_rule(check)],
            _ => Vec::new(),
        }
    }

    /// Who could make the refused call as things are.
    pub fn other_users(&self) -> Vec<Change> {
        let owner = match self.run.trace.get(self.event).and_then(Event::call).and_then(Call::refusal) {
            Some(Check::Permission(check)) => check.refusal().map(|step| step.attributes.owner.clone()),
            Some(Check::Superuser { .. } | Check::Chown(_)) => None,
            _ => return Vec::new(),
        };
        let users = owner.filter(|owner| **owner != *SUPERUSER).into_iter().chain([SUPERUSER.into()]);
        users.filter(|user| **user != *self.step.user).map(|user| self.run_as(&user)).collect()
    }

    pub fn open_scratch_root(&self, path: &Path, from: Mode) -> Option<Change> {
        self.grant(path, Grant::Chmod { from, to: SCRATCH_ROOT_MODE })
    }

    pub fn give(&self, path: &Path, owner: &Name) -> Option<Change> {
        self.grant(path, Grant::Chown(owner.clone()))
    }

    fn missing_home(&self, call: &Call) -> Option<Path> {
        let home = self.run.trace.ancestors(self.event).find_map(|(_, event)| match event {
            Event::Fs(FsEvent::Trash(trash)) => trash.root.parent(),
            _ => None,
        })?;
        (call.path.is_within(&home) && self.run.storage.before(self.event).get(&home).is_none())
            .then_some(home)
    }

    /// Someone who may not make a directory needs only that one, and no right on what lies beside it.
    fn own_directory_for(&self, call: &Call, check: &PermissionCheck) -> Option<Change> {
        let refusing = check.path_of(check.refusal()?);
        let is_staging = is_part_of(self.run, self.event, Activity::MakeStaging);
        let wanted = if is_staging { call.path.parent()? } else { call.path.clone() };
        let in_home = wanted.path().strip_prefix("/user/").and_then(|rest| rest.split('/').next());
        let made =
            if in_home == Some(&call.user) && refusing.depth() < 2 { wanted.ancestor(2) } else { wanted };
        let is_missing = self.run.storage.before(self.event).get(&made).is_none();
        (call.operation == Operation::Mkdirs && is_missing && !self.is_local_export()).then_some(())?;
        self.grant(&made, Grant::Directory(call.user.clone()))
    }

    /// The group that has the right already.
    pub fn join_group(&self) -> Option<Change> {
        let call = self.run.trace.get(self.event)?.call()?;
        let Check::Permission(check) = call.refusal()? else { return None };
        let WalkStep { test: Test::Bits(test), attributes, .. } = check.refusal()? else { return None };
        let (user, group) = (call.user.clone(), attributes.group.clone());
        let is_ordinary = *group != *self.run.scenario.conf().text(&SUPERUSER_GROUP).value;
        (is_ordinary && test.matched == Matched::Other && attributes.mode.group().implies(test.needed))
            .then_some(())?;
        let groups = check.walk.groups.iter().chain([&group]).map(ToString::to_string).collect();
        let commands = [
            format!("sudo usermod -a -G {} {}", word(&group), word(&user)),
            "hdfs dfsadmin -refreshUserToGroupsMappings".to_owned(),
        ];
        Some(Change {
            snippets: vec![Snippet::shell(&commands)],
            edits: vec![Edit::SetGroups { user: user.to_string(), groups }],
            remedy: Remedy::Join { user, group },
        })
    }

    fn permissions(&self, user: &Name, check: &PermissionCheck) -> Vec<Change> {
        let Some(step) = check.refusal() else { return Vec::new() };
        let (path, from) = (check.path_of(step), step.attributes.mode);
        let grants = match &step.test {
            Test::Bits(test) if !step.is_directory && test.matched != Matched::Owner => {
                // Its neighbours would be refused next, one by one.
                let access = test.granted() | test.needed;
                let all =
                    Grant::Acl { user: user.clone(), access: access | Access::EXECUTE, recursive: true };
                let one = Grant::Acl { user: user.clone(), access, recursive: false };
                let directory = path.parent().unwrap_or_else(Path::root);
                let has_neighbours = self
                    .run
                    .storage
                    .before(self.event)
                    .get(&directory)
                    .is_some_and(|it| it.child_count() > 1);
                [(path, one)].into_iter().chain(has_neighbours.then_some((directory, all))).collect()
            }
            Test::Bits(test) => {
                let grants = bit_grants(user, &check.walk.groups, &step.attributes, test);
                grants.into_iter().map(|grant| (path.clone(), grant)).collect()
            }
            Test::Sticky { .. } => {
                let to = Mode::new(from.bits() & 0o777);
                vec![(check.path.clone(), Grant::Chown(user.clone())), (path, Grant::Chmod { from, to })]
            }
            Test::Owner { .. } => vec![(path, Grant::Chown(user.clone()))],
        };
        grants.into_iter().filter_map(|(path, grant)| self.grant(&path, grant)).collect()
    }

    fn proxy_rule(&self, check: &Impersonation) -> Change {
        let (list, value) =
            match (check.answer, check.users.as_ref().filter(|it| !it.value.trim().is_empty())) {
                (ImpersonationAnswer::HostNotAllowed, _) => ("hosts", "*".to_owned()),
                (_, Some(users)) => ("users", format!("{},{}", users.value, check.user)),
                (_, None) => ("users", check.user.to_string()),
            };
        let mut change =
            self.set_everywhere(&format!("{PROXY_USER_PREFIX}{}.{list}", check.real_user), &value);
        let refresh =
            ["hdfs dfsadmin", "yarn rmadmin"].map(|it| format!("{it} -refreshSuperUserGroupsConfiguration"));
        change.snippets.push(Snippet::shell(&refresh));
        change
    }

    /// `None` if the path is not there when the step begins, so that nobody could prepare it.
    fn grant(&self, path: &Path, grant: Grant) -> Option<Change> {
        let storage = &self.run.storage;
        let node = storage.before(self.run.steps.get(self.index)?.events.start).get(path);
        let owner = node.map(|node| node.attributes().owner.clone());
        let by: Name = match &grant {
            Grant::Home(_) | Grant::Directory(_) => SUPERUSER.into(),
            Grant::Writable => self.step.user.as_str().into(),
            Grant::Chown(_) | Grant::Quota { .. } => owner.map(|_| SUPERUSER.into())?,
            Grant::Chgrp(group) if !storage.groups_of(owner.as_ref()?).contains(group) => SUPERUSER.into(),
            _ => owner?,
        };
        let commands = commands(&grant, path);
        let edits = match (&grant, node) {
            (Grant::Writable, _) => vec![Edit::SetEntry {
                store: Store::Local,
                path: path.path().into(),
                key: EntryKey::ReadOnly,
                value: None,
            }],
            (Grant::Home(user) | Grant::Directory(user), _) => {
                vec![entry_edit(path, EntryKey::Owner, user.to_string())]
            }
            _ => (node.and_then(|node| self.starting_edits(node, &grant)))
                .unwrap_or_else(|| self.insert_steps(self.index, &by, &commands)),
        };
        let remedy = Remedy::Grant { grant, path: path.clone(), by };
        Some(Change { remedy, snippets: vec![Snippet::shell(&commands)], edits })
    }
}

fn bit_grants(user: &Name, groups: &[Name], inode: &Attributes, test: &BitsTest) -> Vec<Grant> {
    let from = inode.mode;
    let chmod = |shift: u16| Grant::Chmod { from, to: Mode::new(from.bits() | test.needed.bits() << shift) };
    let acl = Grant::Acl { user: user.clone(), access: test.granted() | test.needed, recursive: false };
    match test.matched {
        Matched::Owner => vec![chmod(6)],
        Matched::Group => vec![acl, chmod(3)],
        Matched::NamedUser | Matched::NamedGroup(_) => vec![acl],
        Matched::Other => {
            // A group of one's own would only be an ACL entry that shuts the present group out.
            let shared = groups.iter().find(|group| *group != user).cloned();
            [acl].into_iter().chain(shared.map(Grant::Chgrp)).chain([chmod(0)]).collect()
        }
    }
}

fn commands(grant: &Grant, path: &Path) -> Vec<String> {
    let dfs = |command: &str, value: &str| format!("hdfs dfs {command} {} {}", word(value), operand(path));
    vec![match grant {
        Grant::Acl { user, access, recursive } => {
            dfs(if *recursive { "-setfacl -R -m" } else { "-setfacl -m" }, &format!("user:{user}:{access}"))
        }
        // An octal mode of three digits would leave the sticky bit as it is.
        Grant::Chmod { from, to } if from.is_sticky() && !to.is_sticky() => {
            dfs("-chmod", &format!("0{}", to.octal()))
        }
        Grant::Chmod { to, .. } => dfs("-chmod", &to.octal()),
        Grant::Chgrp(group) => dfs("-chgrp", group),
        Grant::Chown(user) => dfs("-chown", user),
        Grant::Quota { kind, limit } => {
            let command = if *kind == QuotaKind::Names { "-setQuota" } else { "-setSpaceQuota" };
            format!("hdfs dfsadmin {command} {limit} {}", operand(path))
        }
        Grant::Home(user) | Grant::Directory(user) => {
            return vec![format!("hdfs dfs -mkdir -p {}", word(written(path))), dfs("-chown", user)];
        }
        Grant::Writable => format!("chmod -R u+w {}", word(path.path())),
    }]
}
