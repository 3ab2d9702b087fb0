//! Calls that change a file system.

use super::Client;
use super::reads::supports_acls;
use crate::namenode::{NewFile, Request};
use crate::{
    AclEdit, ErrorKind, FileSystem, FsError, FsEvent, FsResult, Mode, Name, Operation, Outcome, PatchEffect,
    Path, QuotaEdit, Reading, RenameOption, SUPERUSER, Status, settings,
};

const BYTES_PER_CHECKSUM: i64 = 512;

impl Client<'_> {
    pub fn mkdirs(&mut self, path: &Path) -> FsResult<bool> {
        self.mkdirs_with(path, Mode::DIRECTORY)
    }

    /// The umask still applies to `mode`.
    pub fn mkdirs_with(&mut self, path: &Path, mode: Mode) -> FsResult<bool> {
        let path = self.locate(path)?;
        if !path.is_on_hdfs() {
            return self.call(&path, Operation::Mkdirs, &mut |request| request.mkdirs_outside_hdfs(&path));
        }
        let umask = self.cached_umask.cloned().map_or_else(|| self.conf.umask(self.storage.version()), Ok)?;
        self.call(&path, Operation::Mkdirs, &mut |request| request.mkdirs(&path, mode, &umask))?;
        let proxy = self.proxy_user(self.caller.patches.mkdir_owner);
        let Some(proxy) = proxy.filter(|proxy| !matches!(&**proxy, "" | SUPERUSER)) else { return Ok(true) };
        let patch = PatchEffect::MkdirOwner { proxy: proxy.clone(), path: path.clone() };
        self.within(FsEvent::Patch(Box::new(patch)), |client| {
            Ok(client.set_owner(&path, Some(&proxy), None).is_ok())
        })
    }

    /// Makes a file and its missing parents, and writes it. If a space quota stops the writing, the
    /// file stays with the blocks that fitted.
    pub fn create(&mut self, path: &Path, size: u64, overwrite: bool) -> FsResult<()> {
        self.write(path, size, overwrite, None)
    }

    /// As [`Client::create`], with the bytes of a file that [`Client::open`] gave.
    pub fn create_copy(&mut self, source: &Status, path: &Path, overwrite: bool) -> FsResult<()> {
        self.write(path, source.size(), overwrite, Some(source))
    }

    fn write(&mut self, path: &Path, size: u64, overwrite: bool, source: Option<&Status>) -> FsResult<()> {
        let path = self.locate(path)?;
        let operation =
            Operation::Create { size, overwrite, copy_of: source.map(|source| source.path.clone()) };
        let content = source.and_then(|source| source.file).map(|file| file.content);
        let mut file = NewFile { size, block_size: 0, replication: 1, content, overwrite };
        if !path.is_on_hdfs() {
            file.block_size = self.reported_block_size(&path)?;
            return self
                .call(&path, operation, &mut |request| request.create_outside_hdfs(&path, file))
                .map(drop);
        }
        let (block_size, replication, umask) = self.new_file_settings()?;
        let is_valid_block_size = block_size > 0 && block_size % BYTES_PER_CHECKSUM == 0;
        file.block_size = block_size.unsigned_abs();
        file.size = if is_valid_block_size { size } else { 0 };
        file.replication = replication;
        let umask = self.file_umask(&umask);
        let creation = self.trace.next_id();
        self.call(&path, operation, &mut |request| request.create(&path, file, &umask))?;
        if !is_valid_block_size {
            let message = format!(
                "Invalid values: dfs.bytes-per-checksum (={BYTES_PER_CHECKSUM}) must divide block size (={block_size})."
            );
            return Err(FsError::new(ErrorKind::HadoopIllegalArgument, message));
        }
        let written =
            self.storage.latest().get(&path).and_then(|node| node.file()).map_or(0, |file| file.size);
        // One call for each block, and one to close the file.
        self.storage.count_calls(creation, written.div_ceil(file.block_size) + 1);
        if written < size {
            self.call(&path, Operation::Write, &mut |request| {
                request.add_block(&path, &file).map(|()| Outcome::Unchanged)
            })?;
        }
        Ok(())
    }

    /// The block size, the replication and the umask.
    fn new_file_settings(&self) -> FsResult<(i64, u16, Reading<Mode>)> {
        let (conf, version) = (self.conf, self.storage.version());
        conf.cache.new_files.get(version, || {
            let block_size = conf.bytes(&settings::BLOCK_SIZE)?.value;
            Ok((block_size, conf.int(&settings::REPLICATION)?.value as u16, conf.umask(version)?))
        })
    }

    /// `FileSystem.create` applies the umask of the moment, and an older `DFSClient` then its own.
    fn file_umask(&self, current: &Reading<Mode>) -> Reading<Mode> {
        let cached = self
            .cached_umask
            .filter(|_| self.traits().masks_files_twice)
            .map_or(0, |umask| umask.value.bits());
        current.with(Mode::new(current.value.bits() | cached))
    }

    /// A target that is a directory receives the source as a child. A missing source, a missing
    /// parent or a file in the way gives false; permissions, quotas and zones throw.
    pub fn rename(&mut self, source: &Path, target: &Path) -> FsResult<bool> {
        let (source, named) = (self.locate(source)?, self.locate(target)?);
        let system = source.file_system();
        if system != named.file_system() {
            let expected = if source.scheme() == Some("file") { "file:///" } else { source.prefix() };
            return Err(wrong_file_system(target, expected));
        }
        if !source.is_on_hdfs() && source.scheme() == Some("s3a") {
            return self.rename_on_s3a(&source, &named);
        }
        let view = self.storage.latest();
        let into_directory = !source.is_root() && view.get(&named).is_some_and(|node| node.is_directory());
        let to = if into_directory { named.child_named_like(&source) } else { named.clone() };
        let operation = Operation::Rename { to: to.clone(), into_directory, option: None };
        match system {
            Some(FileSystem::Store(_)) => match view.rename_ends(&source, &to) {
                Ok(_) => self.rename_by_copying(&source, &to),
                Err(outcome) => self.call(&source, operation, &mut |_| Ok(outcome.clone())),
            },
            Some(FileSystem::Local) => {
                self.call(&source, operation, &mut |request| request.local_rename(&source, &to))
            }
            _ => self.call(&source, operation, &mut |request| request.rename(&source, &named, &to)),
        }
    }

    /// `DistributedFileSystem.rename` with `Options.Rename.OVERWRITE`. The target is the new path
    /// itself, and a file or an empty directory there is replaced. It throws, never returns false.
    pub fn rename_overwriting(&mut self, source: &Path, target: &Path) -> FsResult<()> {
        self.rename_with(source, target, RenameOption::Overwrite)
    }

    pub(super) fn rename_with(&mut self, source: &Path, target: &Path, option: RenameOption) -> FsResult<()> {
        let (source, to) = (self.locate(on_hdfs(source)?)?, self.locate(on_hdfs(target)?)?);
        if source.file_system() != to.file_system() {
            return Err(wrong_file_system(target, source.prefix()));
        }
        let operation = Operation::Rename { to: to.clone(), into_directory: false, option: Some(option) };
        self.call(&source, operation, &mut |request| request.rename_with(&source, &to, option)).map(drop)
    }

    /// False if there is nothing to delete. It never uses the trash.
    pub fn delete(&mut self, path: &Path, recursive: bool) -> FsResult<bool> {
        let path = self.locate(path)?;
        self.call(&path, Operation::Delete { recursive }, &mut |request| {
            if path.is_on_hdfs() {
                request.delete(&path, recursive)
            } else {
                request.delete_outside_hdfs(&path, recursive)
            }
        })
    }

    pub fn set_permission(&mut self, path: &Path, mode: Mode) -> FsResult<()> {
        self.edit(path, Operation::SetPermission(mode), &|request, path| request.set_permission(path, mode))
    }

    /// `None` leaves that name as it is.
    pub fn set_owner(&mut self, path: &Path, owner: Option<&str>, group: Option<&str>) -> FsResult<()> {
        let (owner, group) = (owner.map(Name::from), group.map(Name::from));
        let operation = Operation::SetOwner(Box::new([owner.clone(), group.clone()]));
        self.edit(path, operation, &|request, path| request.set_owner(path, owner.clone(), group.clone()))
    }

    /// `setAcl`, `modifyAclEntries` and the three calls that remove entries.
    pub fn edit_acl(&mut self, path: &Path, edit: &AclEdit) -> FsResult<()> {
        let operation = Operation::EditAcl(edit.clone());
        supports_acls(path, operation.name())?;
        self.edit(path, operation, &|request, path| request.edit_acl(path, edit))
    }

    pub fn set_times(&mut self, path: &Path) -> FsResult<()> {
        self.edit(path, Operation::SetTimes, &|request, path| request.set_times(path))
    }

    pub fn set_quota(&mut self, path: &Path, edit: QuotaEdit) -> FsResult<()> {
        self.edit(on_hdfs(path)?, Operation::SetQuota(Box::new(edit)), &|request, path| {
            request.set_quota(path, edit)
        })
    }

    pub fn create_zone(&mut self, path: &Path, key: &str) -> FsResult<()> {
        let operation = Operation::CreateZone { key: key.into() };
        self.edit(on_hdfs(path)?, operation, &|request, path| request.create_zone(path, key.into()))
    }

    fn edit(
        &mut self,
        path: &Path,
        operation: Operation,
        serve: &dyn Fn(&mut Request, &Path) -> FsResult<Outcome>,
    ) -> FsResult<()> {
        let path = self.locate(path)?;
        let mut serve = |request: &mut Request| {
            if path.is_on_hdfs() { serve(request, &path) } else { request.ignore_edit(&path) }
        };
        self.call(&path, operation, &mut serve).map(drop)
    }
}

fn on_hdfs(path: &Path) -> FsResult<&Path> {
    if path.is_on_hdfs() { Ok(path) } else { Err(wrong_file_system(path, crate::DEFAULT_FS)) }
}

fn wrong_file_system(path: &Path, expected: &str) -> FsError {
    FsError::new(ErrorKind::IllegalArgument, format!("Wrong FS: {path}, expected: {expected}"))
}
