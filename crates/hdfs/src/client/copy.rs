//! Copies that stream through the client, and the rename of an object store, which is one too.

use super::Client;
use crate::{ErrorKind, FsError, FsEvent, FsResult, Path, Status, Transfer};

enum Task {
    Copy(Status, Path),
    Delete(Path),
}

impl Client<'_> {
    /// `FileUtil.copy`, between any two file systems. It takes hidden files too, and a target that
    /// is a directory receives the source as a child.
    pub fn copy(
        &mut self,
        source: &Path,
        target: &Path,
        delete_source: bool,
        overwrite: bool,
    ) -> FsResult<bool> {
        let transfer = Transfer {
            source: self.qualify(source)?,
            target: self.qualify(target)?,
            delete_source,
            is_rename: false,
        };
        self.within(FsEvent::Copy(Box::new(transfer)), |client| {
            let mut tasks = vec![Task::Copy(client.status(source)?, target.clone())];
            let mut result = true;
            // Only the last task's answer counts: that of the top directory, as in Hadoop.
            while let Some(task) = tasks.pop() {
                result = match task {
                    Task::Delete(path) => client.delete(&path, true)?,
                    Task::Copy(source, target) => {
                        client.copy_entry(source, target, delete_source, overwrite, &mut tasks)?
                    }
                };
            }
            Ok(result)
        })
    }

    fn copy_entry(
        &mut self,
        source: Status,
        target: Path,
        delete_source: bool,
        overwrite: bool,
        tasks: &mut Vec<Task>,
    ) -> FsResult<bool> {
        let target = self.copy_target(&source.path, target, overwrite)?;
        let mut children = Vec::new();
        if source.is_directory() {
            let qualified = self.qualify(&target)?;
            if qualified.is_within(&source.path) {
                let place = if qualified == source.path {
                    "itself.".to_owned()
                } else {
                    format!("its subdirectory {target}")
                };
                return Err(FsError::io(format!("Cannot copy {} to {place}", source.path)));
            }
            if !self.mkdirs(&target)? {
                return Ok(false);
            }
            children = self.list(&source.path)?;
        } else {
            let opened = self.open(&source.path)?;
            self.create_copy(&opened, &target, overwrite)?;
        }
        if delete_source {
            tasks.push(Task::Delete(source.path));
        }
        tasks.extend(children.into_iter().rev().map(|child| {
            let target = target.child_named_like(&child.path);
            Task::Copy(child, target)
        }));
        Ok(true)
    }

    /// `FileUtil.checkDest`.
    fn copy_target(&mut self, source: &Path, mut target: Path, overwrite: bool) -> FsResult<Path> {
        let mut found = self.find(&target)?;
        if found.as_ref().is_some_and(Status::is_directory) {
            target = target.child_named_like(source);
            found = self.find(&target)?;
        }
        let traits = self.traits();
        let refuse = |kind, problem: &str, plain: String| {
            Err(if traits.copy_throws_path_exceptions {
                FsError::new(kind, format!("`{target}': {problem}"))
            } else {
                FsError::io(plain)
            })
        };
        match found {
            Some(status) if status.is_directory() && !(overwrite && traits.copy_overwrites_directory) => {
                refuse(
                    ErrorKind::PathIsDirectory,
                    "Is a directory",
                    format!("Target {target} is a directory"),
                )
            }
            Some(_) if !overwrite => {
                let problem = format!("Target {target} already exists");
                refuse(ErrorKind::PathExists, &problem.clone(), problem)
            }
            _ => Ok(target),
        }
    }

    /// Copies every object and then deletes the source, so a client that dies leaves both.
    pub(super) fn rename_by_copying(&mut self, source: &Path, target: &Path) -> FsResult<bool> {
        let nodes = self.storage.latest().get(source).into_iter().flat_map(|node| node.walk());
        let objects: Vec<Status> = nodes.map(|node| node.status()).collect();
        let transfer =
            Transfer { source: source.clone(), target: target.clone(), delete_source: true, is_rename: true };
        self.within(FsEvent::Copy(Box::new(transfer)), |client| {
            for object in objects {
                let copy = target.child(object.path.path().strip_prefix(source.path()).unwrap_or_default());
                if object.is_directory() {
                    client.mkdirs(&copy)?;
                } else {
                    client.create_copy(&object, &copy, true)?;
                }
            }
            client.delete(source, true)
        })
    }
}
