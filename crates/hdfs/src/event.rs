//! What the file systems write into the trace.
//!
//! A [`Call`] is one event that carries its checks, so the tree just before the event is the one
//! that they saw, and the tree at the event shows what the call did.

use std::rc::Rc;

use crate::{
    Access, AclEdit, Attributes, Check, Checks, ErrorKind, FsError, HadoopVersion, InodeId, Mode, Name, Path,
    Reading,
};

#[derive(Clone, Debug, PartialEq)]
pub enum FsEvent {
    /// A call that changes something or tries to, or a read that is refused.
    Call(Box<Call>),
    /// A line that the user sees.
    Console(Rc<str>),
    /// Holds a command line that a user ran.
    Shell(Rc<str>),
    /// Holds a command that a program ran through the shell's code, such as Hive's `-chmod -R`.
    Recursive(Box<Recursive>),
    /// Holds the calls of a `FileUtil.copy`, or of a rename on an object store.
    Copy(Box<Transfer>),
    /// Trash or delete? Holds the calls that move the path to the trash, if there are any.
    Trash(Box<Trash>),
    /// A proxy patch acts.
    Patch(Box<PatchEffect>),
    /// The client dies, after this many changes.
    Killed { changes: u64 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub user: Name,
    /// Qualified.
    pub path: Path,
    pub operation: Operation,
    /// In the order in which they were made. Only the last can have refused.
    pub checks: Checks,
    pub outcome: Outcome,
    /// The inode that was made, moved, changed or deleted.
    pub inode: Option<InodeId>,
    /// The owner, group and mode that the audit log shows.
    pub audited: Option<Rc<Attributes>>,
}

/// What is rare and large is boxed, since a run holds millions of calls.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Mkdirs,
    /// Makes a file and writes `size` bytes: fewer than wanted, if a [`Operation::Write`] follows.
    Create {
        size: u64,
        overwrite: bool,
        copy_of: Option<Path>,
    },
    /// Asks for another block of a new file. Recorded only when that is refused.
    Write,
    /// `to` is the new path. It is inside the directory that the caller named, if `into_directory`.
    Rename {
        to: Path,
        into_directory: bool,
        /// Set for `rename2`, which throws where the plain rename returns false.
        option: Option<RenameOption>,
    },
    Delete {
        recursive: bool,
    },
    SetPermission(Mode),
    /// The owner and the group. `None` leaves that name as it is.
    SetOwner(Box<[Option<Name>; 2]>),
    EditAcl(AclEdit),
    SetTimes,
    SetQuota(Box<QuotaEdit>),
    CreateZone {
        key: Name,
    },
    /// The one read that is an event even when it succeeds: it is an administrator's act.
    ListZones,
    Read(Read),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenameOption {
    /// Replaces a file or an empty directory.
    Overwrite,
    /// Needs the permissions that a delete would.
    ToTrash,
}

/// A quota to set, or with `None` to clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuotaEdit {
    Names(Option<u64>),
    Space(Option<u64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Read {
    Status,
    List,
    Open,
    AclStatus,
    Zone,
    ContentSummary,
    CheckAccess(Access),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Changed,
    /// It succeeded, and there was nothing to do.
    Unchanged,
    /// It returned false, with no exception and no message.
    ReturnedFalse(FalseReason),
    /// Nothing changed, except that parents made before a quota was reached stay, as in HDFS.
    Failed(FsError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FalseReason {
    SourceMissing,
    SourceIsRoot,
    TargetInsideSource,
    TargetExists,
    TargetParentMissing,
    /// A read-only place on the client's disk.
    ReadOnly,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recursive {
    /// The command without its path, as in `-chmod -R 755`.
    pub command: Rc<str>,
    pub path: Path,
    /// When the same command is repeated over a large directory, the entries that have not changed
    /// since the last time are only counted here. They would go the same way again.
    pub skipped: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transfer {
    pub source: Path,
    pub target: Path,
    pub delete_source: bool,
    /// The caller asked an object store for a rename.
    pub is_rename: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trash {
    pub path: Path,
    /// Whether `fs.trash.interval` is other than zero.
    pub enabled: Reading<bool>,
    /// The user's `.Trash` directory, or that user's directory in the `.Trash` of a zone.
    pub root: Path,
    pub answer: TrashAnswer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrashAnswer {
    Move,
    /// The caller deletes instead.
    Disabled,
    /// The caller deletes instead.
    AlreadyInTrash,
    /// An error: the trash is under the path.
    ContainsTrash,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PatchEffect {
    /// The client took the proxy user's home directory, and so that user's trash.
    Home { proxy: Name, home: Path },
    /// Holds the `setOwner` that follows a `mkdirs`. If that is refused, `mkdirs` returns false.
    MkdirOwner { proxy: Name, path: Path },
}

impl Operation {
    /// The name of the call in the audit log.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Mkdirs => "mkdirs",
            Self::Create { .. } => "create",
            Self::Write => "addBlock",
            Self::Rename { .. } => "rename",
            Self::Delete { .. } => "delete",
            Self::SetPermission(_) => "setPermission",
            Self::SetOwner(_) => "setOwner",
            Self::EditAcl(AclEdit::Modify(_)) => "modifyAclEntries",
            Self::EditAcl(AclEdit::Remove(_)) => "removeAclEntries",
            Self::EditAcl(AclEdit::Set(_)) => "setAcl",
            Self::EditAcl(AclEdit::RemoveDefault) => "removeDefaultAcl",
            Self::EditAcl(AclEdit::RemoveAll) => "removeAcl",
            Self::SetTimes => "setTimes",
            Self::SetQuota(_) => "setQuota",
            Self::CreateZone { .. } => "createEncryptionZone",
            Self::Read(Read::Status) => "getfileinfo",
            Self::Read(Read::List) => "listStatus",
            Self::Read(Read::Open) => "open",
            Self::Read(Read::AclStatus) => "getAclStatus",
            Self::Read(Read::Zone) => "getEZForPath",
            Self::ListZones => "listEncryptionZones",
            Self::Read(Read::ContentSummary) => "contentSummary",
            Self::Read(Read::CheckAccess(_)) => "checkAccess",
        }
    }
}

impl Call {
    pub fn error(&self) -> Option<&FsError> {
        match &self.outcome {
            Outcome::Failed(error) => Some(error),
            _ => None,
        }
    }

    /// Deleting what is not there returns false too, but is routine.
    pub fn is_refused(&self) -> bool {
        match self.outcome {
            Outcome::Changed | Outcome::Unchanged => false,
            Outcome::ReturnedFalse(FalseReason::SourceMissing) => {
                !matches!(self.operation, Operation::Delete { .. })
            }
            Outcome::ReturnedFalse(_) | Outcome::Failed(_) => true,
        }
    }

    /// The check that refused the call.
    pub fn refusal(&self) -> Option<&Check> {
        self.checks.last().filter(|check| !check.passed())
    }

    /// Its line in the NameNode's audit log, if it has one:
    /// `user call source [target] [owner:group:permissions] [DENIED]`.
    pub fn audit_line(&self, version: HadoopVersion) -> Option<String> {
        let traits = version.traits();
        let denied = match (&self.outcome, &self.operation) {
            _ if !self.path.is_on_hdfs() => return None,
            (Outcome::Failed(error), _) if error.kind() == ErrorKind::Authorization => return None,
            (Outcome::Failed(_), Operation::Write | Operation::ListZones) => return None,
            (_, Operation::ListZones) => {
                return Some(format!("{} {} null", self.user, self.operation.name()));
            }
            (Outcome::Failed(_), Operation::SetQuota(_)) if !traits.audits_quota_by_kind => true,
            (Outcome::Failed(error), _) if error.kind() == ErrorKind::AccessControl => true,
            (Outcome::Failed(_), Operation::Read(Read::AclStatus)) if traits.audits_failed_acl_read => true,
            (Outcome::Failed(_), _) => return None,
            (Outcome::ReturnedFalse(_), Operation::Rename { .. }) if !traits.audits_false_rename => {
                return None;
            }
            (Outcome::ReturnedFalse(_), Operation::Rename { .. }) => true,
            (Outcome::ReturnedFalse(_), Operation::Delete { .. }) => traits.audits_false_delete,
            _ => false,
        };
        let name = match self.operation {
            Operation::Rename { option: Some(RenameOption::Overwrite), .. } => "rename (options=[OVERWRITE])",
            Operation::Rename { option: Some(RenameOption::ToTrash), .. } => "rename (options=[TO_TRASH])",
            Operation::SetQuota(ref edit) if traits.audits_quota_by_kind => match **edit {
                QuotaEdit::Names(Some(_)) => "setQuota",
                QuotaEdit::Names(None) => "clearQuota",
                QuotaEdit::Space(Some(_)) => "setSpaceQuota",
                QuotaEdit::Space(None) => "clearSpaceQuota",
            },
            _ => self.operation.name(),
        };
        let mut line = format!("{} {name} {}", self.user, self.path.path());
        if let Operation::Rename { to, into_directory, .. } = &self.operation {
            let named = to.parent().filter(|_| *into_directory);
            line = format!("{line} {}", named.as_ref().unwrap_or(to).path());
        }
        if let Some(shown) = &self.audited {
            line = format!("{line} {}:{}:{}", shown.owner, shown.group, shown.mode);
        }
        Some(if denied { line + " DENIED" } else { line })
    }
}
