//! The NameNode's rules: what each call checks, in which order, and what it then changes.

mod attributes;
mod create;
mod denial;
mod impersonation;
mod quota;
mod reads;
mod remove;

use std::rc::Rc;

pub(crate) use create::{MAX_REPLICATION, NewFile};

use crate::storage::Moment;
use crate::{
    Attributes, Check, Checks, ErrorKind, FsError, FsResult, HadoopTraits, InodeId, Intent, MAX_PATH_DEPTH,
    MAX_PATH_LENGTH, Name, Path, PermissionCheck, PermissionWalk, Storage,
};

/// The longest name, in bytes.
const MAX_NAME_LENGTH: usize = 255;
/// The address from which the client connects.
const CLIENT_ADDRESS: &str = "127.0.0.1";

/// One call while it is being served. It gathers what the call's event will say.
pub(crate) struct Request<'a> {
    pub(crate) storage: &'a mut Storage,
    pub(crate) traits: &'static HadoopTraits,
    pub(crate) user: &'a Name,
    pub(crate) now: Moment,
    pub(crate) checks: Checks,
    /// Set once the call has changed something.
    pub(crate) inode: Option<InodeId>,
    pub(crate) audited: Option<Rc<Attributes>>,
}

impl Request<'_> {
    pub(crate) fn require(&mut self, intent: Intent, path: &Path) -> FsResult<()> {
        let walk = self.storage.permission_walk(self.user, intent, path);
        self.enforce(walk, path)
    }

    /// As [`Request::require`], but it leaves a check only if it refuses.
    #[inline]
    fn require_quietly(&mut self, intent: Intent, path: &Path) -> FsResult<()> {
        let walk = self.storage.permission_walk(self.user, intent, path);
        if walk.refusal().is_none() { Ok(()) } else { self.enforce(walk, path) }
    }

    fn enforce(&mut self, walk: Rc<PermissionWalk>, path: &Path) -> FsResult<()> {
        let check = PermissionCheck { path: path.clone(), walk };
        let error = check.refusal().and_then(|step| self.denial(&check, step));
        self.checks.push(Check::Permission(check));
        error.map_or(Ok(()), Err)
    }

    /// The walk with which newer versions begin. It leaves a check only if it refuses.
    fn resolve(&mut self, path: &Path) -> FsResult<()> {
        self.resolve_as(path, ErrorKind::AccessControl)
    }

    /// The same for a path that is to be made.
    fn resolve_new(&mut self, path: &Path) -> FsResult<()> {
        self.resolve_as(path, ErrorKind::ParentNotDirectory)
    }

    fn resolve_as(&mut self, path: &Path, under_file: ErrorKind) -> FsResult<()> {
        if !self.traits.resolves_paths_first {
            return Ok(());
        }
        let Some(file) = self.storage.latest().file_above(path) else {
            return self.require_quietly(Intent::Reach, path);
        };
        self.require(Intent::Reach, path)?;
        let message = format!("{} (is not a directory)", file.path());
        self.checks.push(Check::UnderFile(file));
        Err(FsError::new(under_file, message))
    }

    pub(crate) fn require_superuser(&mut self) -> FsResult<()> {
        let passed = !self.storage.permissions_enabled || self.storage.is_superuser(self.user);
        self.checks.push(Check::Superuser { passed });
        let message = || format!("Access denied for user {}. Superuser privilege is required", self.user);
        if passed { Ok(()) } else { Err(FsError::new(ErrorKind::AccessControl, message())) }
    }

    fn require_acls(&mut self) -> FsResult<()> {
        let enabled = self.storage.takes_acls();
        if enabled.value {
            return Ok(());
        }
        let message = format!(
            "The ACL operation has been rejected.  Support for ACLs has been disabled by setting {} to false.",
            enabled.key
        );
        self.checks.push(Check::AclsOff(enabled));
        Err(FsError::new(ErrorKind::Acl, message))
    }

    /// Notes what the audit log shows of a path.
    fn audit(&mut self, path: &Path) {
        self.audited = self.storage.latest().get(path).map(|node| node.attributes().clone());
    }
}

pub(crate) fn verify_path_length(call: &str, path: &Path) -> FsResult<()> {
    if path.is_within_limits() {
        return Ok(());
    }
    Err(FsError::io(format!(
        "{call}: Pathname too long.  Limit {MAX_PATH_LENGTH} characters, {MAX_PATH_DEPTH} levels."
    )))
}

fn verify_name_length(path: &Path) -> FsResult<()> {
    let name = path.name();
    let Some(parent) = path.above().filter(|_| name.len() > MAX_NAME_LENGTH) else { return Ok(()) };
    let message = format!(
        "The maximum path component name limit of {name} in directory {} is exceeded: \
         limit={MAX_NAME_LENGTH} length={}",
        parent.path(),
        name.len()
    );
    Err(FsError::new(ErrorKind::NameTooLong, message))
}

fn not_found(words: &str, path: &Path) -> FsError {
    FsError::new(ErrorKind::FileNotFound, [words, path.path()].concat())
}

/// What the NameNode throws when it takes this file for a directory.
fn not_a_directory(file: &Path) -> FsError {
    let parent = file.parent().map(|parent| parent.name().to_owned()).unwrap_or_default();
    let message =
        format!("Current inode is not a directory: {}(INodeFile@5e9f23b4), parentDir={parent}/", file.name());
    FsError::new(ErrorKind::IllegalState, message)
}
