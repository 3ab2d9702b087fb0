//! What each kind of read requires.

use super::{Request, not_found};
use crate::{Access, FsResult, Intent, Path, Read};

impl Request<'_> {
    /// Passes for a missing path where the NameNode would answer with nothing.
    pub(crate) fn read(&mut self, read: Read, path: &Path) -> FsResult<()> {
        // The superuser is spared the error for a path under a file, and told that nothing is there.
        if self.traits.resolves_paths_first && (read != Read::Status || !self.storage.is_superuser(self.user))
        {
            self.resolve(path)?;
        }
        if read == Read::Status {
            return self.require_quietly(Intent::Reach, path);
        }
        let is_directory = self.storage.latest().get(path).map(|node| node.is_directory());
        let (intent, if_missing) = match (read, is_directory) {
            (Read::Open, None) => return Err(not_found("File does not exist: ", path)),
            (Read::Open, Some(true)) => return Err(not_found("Path is not a file: ", path)),
            (Read::Open | Read::Zone, _) => (Intent::Use(Access::READ), None),
            (Read::List, Some(true)) => (Intent::Use(Access::READ_EXECUTE), None),
            (Read::List | Read::Status, _) => (Intent::Reach, None),
            (Read::AclStatus, _) => (Intent::Reach, Some("cannot find ")),
            (Read::ContentSummary, _) => (Intent::Measure, Some("File does not exist: ")),
            (Read::CheckAccess(_), None) => return Err(not_found("Path not found: ", path)),
            (Read::CheckAccess(access), _) => (Intent::Use(access), None),
        };
        self.require_quietly(intent, path)?;
        if_missing.filter(|_| is_directory.is_none()).map_or(Ok(()), |words| Err(not_found(words, path)))
    }
}
