//! The decisions behind a call, each with its inputs.

use std::rc::Rc;

use crate::{Access, AclEntry, Attributes, Mode, Name, Path, Reading, Zone};

/// Those of one call. Few calls have more than two.
pub type Checks = smallvec::SmallVec<[Check; 2]>;

#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// May the service account act as the user?
    Impersonation(Rc<Impersonation>),
    Permission(PermissionCheck),
    /// The path leads through this file. Hadoop 2.7 tests the file's `x` bit instead.
    UnderFile(Path),
    /// The call is for the superuser alone.
    Superuser {
        passed: bool,
    },
    /// The call is about ACLs, which the NameNode has switched off.
    AclsOff(Reading<bool>),
    /// What someone other than the superuser may set as owner and group.
    Chown(ChownAnswer),
    /// Made when either end of a rename is in an encryption zone.
    ZoneBorder(Box<ZoneBorder>),
    /// Made for each quota above a path that grows.
    Quota(Box<QuotaCheck>),
    /// How a new inode got its mode. `depth` names it on the call's path; see [`Path::ancestor`].
    NewInode {
        depth: usize,
        mode: Rc<NewMode>,
    },
    /// The client's disk cannot be changed at or under this path.
    ReadOnly(Path),
}

impl Check {
    pub fn passed(&self) -> bool {
        match self {
            Self::Impersonation(check) => check.answer == ImpersonationAnswer::Allowed,
            Self::Permission(check) => check.refusal().is_none(),
            Self::Superuser { passed } => *passed,
            Self::Chown(answer) => *answer == ChownAnswer::Allowed,
            Self::ZoneBorder(check) => matches!(check.answer, ZoneAnswer::SameZone | ZoneAnswer::WholeZone),
            Self::Quota(check) => check.needed() <= check.limit,
            Self::NewInode { .. } => true,
            Self::UnderFile(_) | Self::ReadOnly(_) | Self::AclsOff(_) => false,
        }
    }
}

/// One walk down a path by the NameNode's permission checker.
#[derive(Clone, Debug, PartialEq)]
pub struct PermissionCheck {
    pub path: Path,
    pub walk: Rc<PermissionWalk>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PermissionWalk {
    pub groups: Rc<[Name]>,
    /// Why nothing was looked at.
    pub bypass: Option<Bypass>,
    /// It ends at the first step that refuses.
    pub steps: Vec<WalkStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bypass {
    Superuser,
    /// `dfs.permissions.enabled` is false.
    PermissionsOff,
    /// The local disk and object stores.
    NoPermissions,
}

impl PermissionWalk {
    #[inline]
    pub(crate) fn refusal(&self) -> Option<&WalkStep> {
        self.steps.last().filter(|step| !step.passed())
    }
}

impl PermissionCheck {
    pub fn refusal(&self) -> Option<&WalkStep> {
        self.walk.refusal()
    }

    /// The inode that a step looked at.
    pub fn path_of(&self, step: &WalkStep) -> Path {
        match &step.place {
            Place::OnPath { depth } => self.path.ancestor(*depth),
            Place::Below(path) => path.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct WalkStep {
    pub place: Place,
    pub attributes: Rc<Attributes>,
    pub is_directory: bool,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    OnPath {
        depth: usize,
    },
    /// A directory under the path. Only one that refuses is kept.
    Below(Path),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Bits(BitsTest),
    /// The directory is sticky, so the user must own it or the child.
    Sticky {
        child_owner: Name,
        passed: bool,
    },
    /// The user must own the inode.
    Owner {
        passed: bool,
    },
}

impl WalkStep {
    #[inline]
    pub fn passed(&self) -> bool {
        match &self.test {
            Test::Bits(test) => test.missing() == Access::NONE,
            Test::Sticky { passed, .. } | Test::Owner { passed } => *passed,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BitsTest {
    pub purpose: Purpose,
    pub needed: Access,
    pub matched: Matched,
    /// What the matched class or entry says, before the mask.
    pub listed: Access,
    /// The ACL's mask, where it applies to the match.
    pub mask: Option<Access>,
}

impl BitsTest {
    pub fn granted(&self) -> Access {
        self.listed & self.mask.unwrap_or(Access::ALL)
    }

    pub fn missing(&self) -> Access {
        self.needed.without(self.granted())
    }
}

/// Why an inode's bits are looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To pass through a directory on the way.
    Traverse,
    /// To add an entry to the nearest existing directory.
    AddEntry,
    /// To take an entry out of its parent.
    RemoveEntry,
    /// To use the path itself.
    Target,
    /// To delete or measure all that is under the path.
    Subtree,
}

/// The class or ACL entry that decided.
#[derive(Clone, Debug, PartialEq)]
pub enum Matched {
    Owner,
    NamedUser,
    Group,
    NamedGroup(Name),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChownAnswer {
    Allowed,
    OwnerIsSomeoneElse,
    NotInGroup,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ZoneBorder {
    pub source: Option<Zone>,
    pub target: Option<Zone>,
    pub answer: ZoneAnswer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneAnswer {
    SameZone,
    /// The source is a zone's root, and takes the zone along.
    WholeZone,
    OutOfZone,
    IntoZone,
    BetweenZones,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuotaKind {
    Names,
    Space,
}

#[derive(Clone, Debug, PartialEq)]
pub struct QuotaCheck {
    pub directory: Path,
    pub kind: QuotaKind,
    pub limit: u64,
    pub used: u64,
    /// For a write, this counts the last block as whole, times the replication.
    pub added: u64,
}

impl QuotaCheck {
    pub fn needed(&self) -> u64 {
        self.used.saturating_add(self.added)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewMode {
    pub role: NewRole,
    pub requested: Mode,
    /// `None` where the mode does not come from the client's umask.
    pub umask: Option<Reading<Mode>>,
    /// The mode before any default ACL.
    pub masked: Mode,
    /// The default ACL was applied to `requested`, and not to `masked`.
    pub ignores_umask: bool,
    /// The parent's default entries, if it has any.
    pub default_acl: Vec<AclEntry>,
    /// The caller as owner, the parent's group, and the final mode and ACL.
    pub result: Rc<Attributes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewRole {
    File,
    Directory,
    /// Implied by `mkdirs`: the leaf's masked mode plus `u+wx`.
    ParentOfDirectory,
    /// Implied by `create`: `requested` is the nearest ancestor's mode, to which `u+wx` is added.
    ParentOfFile,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Impersonation {
    pub real_user: Name,
    pub user: Name,
    pub user_groups: Rc<[Name]>,
    /// `hadoop.proxyuser.REAL_USER.users`, `.groups` and `.hosts`.
    pub users: Option<Reading<Rc<str>>>,
    pub groups: Option<Reading<Rc<str>>>,
    pub hosts: Option<Reading<Rc<str>>>,
    pub answer: ImpersonationAnswer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpersonationAnswer {
    Allowed,
    UserNotAllowed,
    HostNotAllowed,
}
