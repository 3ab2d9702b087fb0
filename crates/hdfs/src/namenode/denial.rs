//! The words of "Permission denied".

use super::Request;
use crate::{Attributes, ErrorKind, FsError, Node, PermissionCheck, Test, WalkStep};

impl Request<'_> {
    pub(super) fn denial(&self, check: &PermissionCheck, step: &WalkStep) -> Option<FsError> {
        let (user, traits) = (self.user, self.traits);
        let (view, refusing) = (self.storage.latest(), check.path_of(step));
        let message = match &step.test {
            Test::Owner { .. } => {
                let name =
                    if traits.owner_denial_gives_full_path { check.path.path() } else { check.path.name() };
                format!("Permission denied. user={user} is not the owner of inode={name}")
            }
            Test::Sticky { .. } if !traits.sticky_denial_describes_inodes => {
                format!("Permission denied by sticky bit setting: user={user}, inode={}", check.path.name())
            }
            Test::Sticky { .. } => {
                let (top, directory) = (view.get(&check.path)?, view.get(&refusing)?);
                // Under the path, the parent is shown with the owner and mode of the path itself.
                let (child, parent) = if refusing.is_within(&check.path) {
                    (directory.protected_from(user)?, top)
                } else {
                    (top, directory)
                };
                let shown = |path: &str, node: Node| described(path, node.attributes(), node.is_directory());
                format!(
                    "Permission denied by sticky bit: user={user}, path={}, parent={}",
                    shown(child.path().path(), child),
                    shown(refusing.path(), parent)
                )
            }
            Test::Bits(test) => {
                let path = if traits.names_refusing_inode { &refusing } else { &check.path };
                format!(
                    "Permission denied: user={user}, access={}, inode={}",
                    test.needed.java_name(),
                    described(path.path(), &step.attributes, step.is_directory)
                )
            }
        };
        Some(FsError::new(ErrorKind::AccessControl, message))
    }
}

fn described(path: &str, attributes: &Attributes, is_directory: bool) -> String {
    let Attributes { owner, group, mode, .. } = attributes;
    format!("\"{path}\":{owner}:{group}:{}{mode}", if is_directory { 'd' } else { '-' })
}
