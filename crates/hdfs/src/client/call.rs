//! One call: it is served, and then written into the trace.

use std::rc::Rc;

use super::Client;
use crate::namenode::Request;
use crate::storage::Moment;
use crate::{
    Attributes, Call, Checks, Chore, Effort, ErrorKind, FsEvent, FsResult, InodeId, Operation, Outcome, Path,
    Read,
};

/// As deep as a scenario may declare a path. Only a runaway goes far below.
const USUAL_DEPTH: usize = 100;

/// What a call's event will say.
struct Served {
    result: FsResult<Outcome>,
    checks: Checks,
    inode: Option<InodeId>,
    audited: Option<Rc<Attributes>>,
}

impl Client<'_> {
    /// Makes one call and records it. Gives what Java's method returns.
    pub(crate) fn call(
        &mut self,
        path: &Path,
        operation: Operation,
        serve: &mut dyn FnMut(&mut Request) -> FsResult<Outcome>,
    ) -> FsResult<bool> {
        if path.is_on_hdfs() {
            self.storage.kill.count_call(&operation);
        }
        self.alive()?;
        let first_new = self.storage.tree.next_id().index();
        let makes_directories = matches!(operation, Operation::Mkdirs);
        let served = self.serve(path, serve);
        let has_changed = served.inode.is_some();
        let result = self.record(path, operation, served);
        if has_changed {
            let made = self.storage.tree.next_id().index() - first_new;
            self.storage.kill.count_change();
            self.storage.budget.spend(Effort::Inodes, made);
            self.storage.count_chores(Chore::ChangedLevels, path.depth() / 2);
            if makes_directories {
                self.storage
                    .count_chores(Chore::ExtremeLevel, made * path.depth().saturating_sub(USUAL_DEPTH));
            }
            // This call is complete. If it was the client's last, the next one fails.
            self.alive().ok();
        }
        result
    }

    /// Makes a read of HDFS, and records it only if a check refuses it.
    pub(super) fn call_to_read(&mut self, path: &Path, read: Read) -> FsResult<()> {
        let served = self.serve(path, |request| request.read(read, path).map(|()| Outcome::Unchanged));
        if served.checks.last().is_some_and(|check| !check.passed()) {
            return self.record(path, Operation::Read(read), served).map(drop);
        }
        served.result.map(drop).map_err(|error| {
            let unwrapped = is_unwrapped(error.kind(), &Operation::Read(read));
            error.received(unwrapped)
        })
    }

    /// Counts calls on a path that would each end as the last one did, and change nothing.
    pub fn count_unrecorded_calls(&mut self, path: &Path, calls: usize) {
        self.storage.budget.spend(Effort::Calls, calls);
        if path.is_on_hdfs() {
            self.storage.count_calls(self.trace.next_id(), calls as u64);
        }
    }

    #[inline(always)]
    fn serve(&mut self, path: &Path, serve: impl FnOnce(&mut Request) -> FsResult<Outcome>) -> Served {
        let (is_remote, event) = (path.is_on_hdfs(), self.trace.next_id());
        self.storage.count_calls(event, is_remote.into());
        let (user, now, traits) = (&self.caller.user, Moment::after(event), self.traits());
        let checks = Checks::new();
        let mut request =
            Request { storage: self.storage, traits, user, now, checks, inode: None, audited: None };
        let real_user = self.caller.real_user.as_ref().filter(|_| is_remote);
        let result =
            real_user.map_or(Ok(()), |real| request.authorize(real)).and_then(|()| serve(&mut request));
        let Request { checks, inode, audited, .. } = request;
        Served { result, checks, inode, audited }
    }

    fn record(&mut self, path: &Path, mut operation: Operation, served: Served) -> FsResult<bool> {
        self.storage.count_chores(Chore::RecordedCall, 1);
        let Served { result, checks, inode, audited } = served;
        let outcome = result.unwrap_or_else(|error| {
            let unwrapped = is_unwrapped(error.kind(), &operation);
            Outcome::Failed(if path.is_on_hdfs() { error.received(unwrapped) } else { error })
        });
        let returned = match &outcome {
            Outcome::Failed(error) => Err(error.clone()),
            outcome => Ok(!matches!(outcome, Outcome::ReturnedFalse(_))),
        };
        if let (Operation::Create { size, .. }, Ok(_)) = (&mut operation, &returned) {
            *size = self.storage.latest().get(path).and_then(|node| node.file()).map_or(0, |file| file.size);
        }
        self.trace.record(FsEvent::Call(Box::new(Call {
            user: self.caller.user.clone(),
            path: path.clone(),
            operation,
            checks,
            outcome,
            inode,
            audited,
        })));
        returned
    }
}

/// Whether `DFSClient` turns this `RemoteException` back into its own class.
fn is_unwrapped(kind: ErrorKind, operation: &Operation) -> bool {
    use ErrorKind::*;
    match kind {
        FileNotFound => !matches!(operation, Operation::CreateZone { .. }),
        AccessControl => *operation != Operation::ListZones,
        Acl | FileAlreadyExists | ParentNotDirectory | NameQuota | SpaceQuota => true,
        _ => false,
    }
}
