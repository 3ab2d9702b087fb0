//! A grant as edits of the scenario's starting tree, so that a fix adds no step.

use movelab_hdfs::{AclKind, Node, Path, QuotaKind};
use movelab_scenario::edit::{Edit, EntryKey, Store};

use super::{EventContext, Grant};

/// Each edit rewrites the scenario's text, so a directory with more entries gets a step instead.
const MAX_PINNED: usize = 16;

impl EventContext<'_> {
    /// `None` unless they say exactly what the command does.
    pub(super) fn starting_edits(&self, node: Node, grant: &Grant) -> Option<Vec<Edit>> {
        is_as_it_started(self, node).then_some(())?;
        let (path, entries) = (node.path(), &self.run.scenario.entries);
        let declared =
            entries.iter().find(|entry| entry.path.path() == path.path() && entry.path.is_on_hdfs());
        let is_counted = |pattern: &Path| {
            pattern.names().position(|name| name.contains('*')).is_some_and(|at| at < path.depth())
        };
        if declared.is_none() && entries.iter().any(|entry| entry.count.is_some() && is_counted(&entry.path))
        {
            return None;
        }
        let (key, value) = match grant {
            Grant::Acl { user, access, recursive: false } => {
                let old = declared.into_iter().flat_map(|entry| &entry.seed.acl).filter(|entry| {
                    let is_replaced = entry.kind == AclKind::User && entry.name.as_ref() == Some(user);
                    entry.is_default() || (entry.kind != AclKind::Mask && !is_replaced)
                });
                let entries: Vec<String> =
                    old.map(ToString::to_string).chain([format!("user:{user}:{access}")]).collect();
                (EntryKey::Acl, entries.join(","))
            }
            Grant::Chmod { to, .. } if node.attributes().acl.is_empty() => (EntryKey::Mode, to.octal()),
            Grant::Chgrp(group) => (EntryKey::Group, group.to_string()),
            Grant::Chown(user) => (EntryKey::Owner, user.to_string()),
            Grant::Quota { kind: QuotaKind::Names, limit } => {
                (EntryKey::NameQuota, limit.saturating_sub(self.names_left_out(&path)).to_string())
            }
            Grant::Quota { kind: QuotaKind::Space, limit } => (EntryKey::SpaceQuota, limit.to_string()),
            _ => return None,
        };
        let mut edits = match key {
            EntryKey::Owner | EntryKey::Group => self.pin_children(&path, key)?,
            _ => Vec::new(),
        };
        edits.push(entry_edit(&path, key, value));
        Some(edits)
    }

    pub(super) fn names_left_out(&self, directory: &Path) -> u64 {
        let key = names_left_out_key(directory);
        let setting = self.run.scenario.settings.iter().find(|(name, _)| *name == key);
        setting.and_then(|(_, count)| count.parse().ok()).unwrap_or(0)
    }

    /// In the text, a child with no owner or group of its own takes its parent's, which a command would not change.
    fn pin_children(&self, directory: &Path, key: EntryKey) -> Option<Vec<Edit>> {
        let node = self.run.storage.initial().get(directory).filter(|it| it.child_count() <= MAX_PINNED)?;
        let entries = &self.run.scenario.entries;
        let pin = |child: Node| {
            let (path, inode) = (child.path(), child.attributes());
            let is_written = entries.iter().any(|entry| entry.path.is_within(&path));
            let value = if key == EntryKey::Owner { &inode.owner } else { &inode.group };
            is_written.then(|| entry_edit(&path, key, value.to_string()))
        };
        node.children().map(pin).collect()
    }
}

/// A diagnosis lowers a large name quota and its use alike, and notes here by how much. A fix must add
/// that again, or its command would lower the real quota.
pub fn names_left_out_key(directory: &Path) -> String {
    format!("movelab.names.left.out.of.{}", directory.path())
}

/// Whether no earlier step has made, moved or changed the inode.
fn is_as_it_started(context: &EventContext, node: Node) -> bool {
    let first = context.run.storage.initial().get(&node.path());
    first.is_some_and(|first| first.id() == node.id() && first.attributes() == node.attributes())
}

pub(super) fn entry_edit(path: &Path, key: EntryKey, value: String) -> Edit {
    Edit::SetEntry { store: Store::Hdfs, path: path.path().into(), key, value: Some(value) }
}
