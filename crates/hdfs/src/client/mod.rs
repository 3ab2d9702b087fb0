//! Hadoop's `FileSystem` API for one user. The scheme of a path picks the file system.

mod call;
mod changes;
mod copy;
mod glob;
mod reads;
mod stores;
mod trash;

use movelab_trace::Recorder;

pub(crate) use reads::LISTING_BATCH;
pub use stores::TakenObject;

use crate::{
    Chore, Conf, Effort, ErrorKind, FileSystem, FsError, FsEvent, FsResult, HadoopTraits, Mode, Name,
    PatchEffect, Path, Reading, Storage, settings,
};

/// Who makes the calls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caller {
    /// Whom HDFS sees.
    pub user: Name,
    /// The service account that acts as `user`.
    pub real_user: Option<Name>,
    pub patches: Patches,
}

impl Caller {
    pub fn new(user: &str) -> Self {
        Self { user: user.into(), ..Self::default() }
    }
}

/// The home-made patches to `DFSClient` that are installed. They act when `use.custom.proxy` is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patches {
    /// The client believes that it is the proxy user. The NameNode does not.
    pub client_identity: bool,
    /// Every `mkdirs` is followed by a `setOwner` to the proxy user.
    pub mkdir_owner: bool,
}

/// It holds no state of its own, so make one whenever it is needed.
pub struct Client<'a> {
    pub(crate) storage: &'a mut Storage,
    pub(crate) trace: &'a mut dyn Recorder<FsEvent>,
    pub(crate) conf: &'a Conf,
    pub(crate) caller: &'a Caller,
    cached_umask: Option<&'a Reading<Mode>>,
}

impl<'a> Client<'a> {
    pub fn new(
        storage: &'a mut Storage,
        trace: &'a mut dyn Recorder<FsEvent>,
        conf: &'a Conf,
        caller: &'a Caller,
    ) -> Self {
        Self { storage, trace, conf, caller, cached_umask: None }
    }

    /// A real client keeps the umask that it read in [`Client::connect`]. If the setting changes
    /// later, directories get the old umask, and files get both.
    pub fn with_cached_umask(self, umask: &'a Reading<Mode>) -> Self {
        Self { cached_umask: Some(umask), ..self }
    }

    /// What happens when a process first opens HDFS: a malformed setting throws. Gives the umask.
    pub fn connect(&mut self) -> FsResult<Reading<Mode>> {
        self.alive()?;
        self.conf.quietly().bytes(&settings::BLOCK_SIZE)?;
        self.conf.quietly().int(&settings::REPLICATION)?;
        let umask = self.conf.umask(self.storage.version())?;
        if let Some(proxy) = self.proxy_user(self.caller.patches.client_identity) {
            if proxy.is_empty() {
                return Err(FsError::new(ErrorKind::IllegalArgument, "Null user"));
            }
            let home = self.home(&FileSystem::Hdfs);
            self.trace.record(FsEvent::Patch(Box::new(PatchEffect::Home { proxy, home })));
        }
        Ok(umask)
    }

    pub fn traits(&self) -> &'static HadoopTraits {
        self.storage.traits()
    }

    /// Shows the user a line, unless the client is dead.
    pub fn print(&mut self, line: &str) {
        self.storage.count_chores(Chore::ConsoleLine, 1);
        self.storage.budget.spend(Effort::ConsoleBytes, line.len());
        if self.alive().is_ok() {
            self.trace.record(FsEvent::Console(line.into()));
        }
    }

    /// Also the directory that a relative path starts from.
    pub fn home(&self, system: &FileSystem) -> Path {
        let user = if matches!(system, FileSystem::Hdfs | FileSystem::OtherHdfs(_)) {
            self.apparent_user()
        } else {
            self.caller.user.clone()
        };
        let homes = if *system == FileSystem::Local { "home" } else { "user" };
        system.root().child(homes).child(&user)
    }

    /// Who the HDFS client believes that it is.
    fn apparent_user(&self) -> Name {
        self.proxy_user(self.caller.patches.client_identity).unwrap_or_else(|| self.caller.user.clone())
    }

    /// The absolute path with its scheme.
    #[inline]
    pub fn qualify(&self, path: &Path) -> FsResult<Path> {
        if path.is_qualified_on_default_fs() { Ok(path.clone()) } else { self.complete_path(path) }
    }

    #[inline(never)]
    fn complete_path(&self, path: &Path) -> FsResult<Path> {
        let elsewhere = self.storage.on_other_namenode(path);
        let path = elsewhere.as_ref().unwrap_or(path);
        if path.is_absolute() && path.is_on_default_fs() {
            return Ok(path.on_default_fs().clone());
        }
        let system = path.file_system().ok_or_else(|| {
            let scheme = path.scheme().unwrap_or_default();
            if self.traits().throws_unsupported_file_system {
                return FsError::new(
                    ErrorKind::UnsupportedFileSystem,
                    format!("No FileSystem for scheme \"{scheme}\""),
                );
            }
            FsError::io(format!("No FileSystem for scheme: {scheme}"))
        })?;
        if system == FileSystem::Local && path.authority().is_some() {
            return Err(FsError::new(
                ErrorKind::IllegalArgument,
                format!("Wrong FS: {path}, expected: file:///"),
            ));
        }
        Ok(if path.is_absolute() { path.clone() } else { self.home(&system).child(path.path()) })
    }

    /// Qualifies a path that a live client is about to use.
    pub(crate) fn locate(&mut self, path: &Path) -> FsResult<Path> {
        self.storage.budget.spend(Effort::Calls, 1);
        self.alive()?;
        let qualified = self.qualify(path)?;
        if qualified.is_on_hdfs() && !qualified.is_valid_name() {
            return Err(invalid_name(path, &qualified));
        }
        Ok(qualified)
    }

    #[inline]
    pub(crate) fn alive(&mut self) -> FsResult<()> {
        self.storage.budget.check(Effort::Events, self.trace.next_id().0.into());
        if self.storage.is_killed() { Err(self.killed()) } else { Ok(()) }
    }

    #[cold]
    fn killed(&mut self) -> FsError {
        if let Some(changes) = self.storage.kill.announce() {
            self.trace.record(FsEvent::Killed { changes });
        }
        FsError::new(ErrorKind::Killed, "")
    }

    /// Records an event that holds all that `work` does.
    pub(crate) fn within<T>(
        &mut self,
        event: FsEvent,
        work: impl FnOnce(&mut Self) -> FsResult<T>,
    ) -> FsResult<T> {
        self.alive()?;
        self.trace.open(event);
        let result = work(self);
        self.trace.close();
        result
    }

    /// The user whom an installed patch acts for, if it is switched on.
    pub(super) fn proxy_user(&self, installed: bool) -> Option<Name> {
        (installed && self.conf.bool(&settings::USE_CUSTOM_PROXY).value)
            .then(|| self.conf.text(&settings::CUSTOM_PROXY_USER).value)
    }
}

#[cold]
fn invalid_name(path: &Path, qualified: &Path) -> FsError {
    let message = format!("Pathname {} from {path} is not a valid DFS filename.", qualified.path());
    FsError::new(ErrorKind::IllegalArgument, message)
}
