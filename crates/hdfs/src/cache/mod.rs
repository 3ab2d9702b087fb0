//! Every cache of this crate. Thousands of files in one directory go the same way, so the answer for
//! one serves the next. No rule is decided here, and `docs/caches.md` says what each cache saves.

mod entries;
mod memo;
mod paths;
mod permissions;
mod repeats;
mod settings;

use std::rc::Rc;

pub(crate) use entries::EntryCache;
pub use memo::Memo;
pub(crate) use paths::directory_path;
pub(crate) use repeats::Repeat;
pub(crate) use settings::SettingCache;

use crate::{AclEdit, Attributes, FsResult, Impersonation, Mode, Name, NewMode, NewRole, Path, Reading};

/// The parent's attributes, the caller, and the role, mode and umask that were asked for.
type NewModeKey = (Rc<Attributes>, Name, NewRole, Mode, Option<Reading<Mode>>);

/// Those of one directory. They go when it moves or gets other attributes.
#[derive(Clone, Debug, Default)]
pub(crate) struct DirectoryCaches {
    path: paths::KnownPath,
    way: permissions::KnownWay,
}

/// Those of a [`crate::Storage`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Caches {
    pub(crate) lookups: paths::LastLookups,
    pub(crate) ways: permissions::Ways,
    pub(crate) permissions: permissions::PermissionCache,
    pub(crate) repeats: repeats::RepeatCache,
    pub(crate) new_modes: Memo<NewModeKey, Rc<NewMode>>,
    /// By the old attributes, whether they are a directory's, and the edit.
    pub(crate) edited_acls: Memo<(Rc<Attributes>, bool, AclEdit), FsResult<Attributes>>,
    /// By the service account and the user.
    pub(crate) impersonations: Memo<(Name, Name), Rc<Impersonation>>,
    /// By the user.
    pub(crate) home_trashes: Memo<Name, Path>,
    /// Where a directory's entries go, by the directory and the trash.
    pub(crate) trash_directories: Memo<(Path, Path), Path>,
}
