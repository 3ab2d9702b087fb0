//! `FileUtils.copy`: through the Hive process, or by a distcp job.

use movelab_hdfs::{FsResult, Path, Status};

use crate::inherit::parent_of;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::{DonorRole, Fact, MoveFlow, Question, WorkKind, settings};

impl Session<'_> {
    /// Copies, then deletes the source. A target that is a directory receives the source as a child.
    pub(super) fn copy(&mut self, source: &Path, target: &Path, overwrite: bool) -> Result<bool> {
        self.transfer(WorkKind::Copy, source, target, |hive| {
            let copied = if hive.needs_distcp(source, target)? {
                hive.transfer(WorkKind::Distcp, source, target, |hive| hive.distcp(source, target))?
            } else {
                hive.transfer(WorkKind::ClientCopy, source, target, |hive| {
                    hive.fs().copy(source, target, true, overwrite)
                })?
            };
            if copied {
                let inheritance = match hive.traits.move_flow {
                    MoveFlow::Pooled => hive.inheritance(&parent_of(target), DonorRole::Parent)?,
                    _ => hive.inheritance(target, DonorRole::Target)?,
                };
                hive.inherit(&inheritance, target)?;
            }
            Ok(copied)
        })
    }

    fn needs_distcp(&mut self, source: &Path, target: &Path) -> FsResult<bool> {
        let status = self.fs().status(source)?;
        let (bytes, files) = if self.traits.distcp_counts_files {
            let summary = self.fs().content_summary(source)?;
            (summary.bytes, Some((summary.files, self.number(&settings::COPY_MAX_FILES)?)))
        } else {
            (status.size(), None)
        };
        Ok(self.decide(Question::NeedsDistcp {
            source: source.clone(),
            target: target.clone(),
            is_directory: status.is_directory(),
            bytes,
            byte_limit: self.number(&settings::COPY_MAX_SIZE)?,
            files,
        }))
    }

    fn distcp(&mut self, source: &Path, target: &Path) -> Result<bool> {
        if self.world.installation.distcp_missing {
            self.note(Fact::DistcpMissing);
            return Err(self.missing_distcp());
        }
        self.report.distcp_jobs += 1;
        let status = self.fs().status(source)?;
        match self.distcp_job(&status, target) {
            Ok(()) => self.fs().delete(source, true).map(|_| true).map_err(Into::into),
            Err(error) if error.is_io() => {
                self.log_cause(error.to_string());
                self.print(format!("distcp: {error}"));
                Ok(false)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn missing_distcp(&self) -> Thrown {
        match self.traits.move_flow {
            // Hive 2.3 links the class, so its absence is an error that no `catch` of the move stops.
            MoveFlow::Pooled => {
                Thrown::of("java.lang.NoClassDefFoundError", "org/apache/hadoop/tools/DistCpOptions")
            }
            _ => Thrown::io("Cannot find DistCp class package: org.apache.hadoop.tools.DistCp".to_owned()),
        }
    }

    /// A plain copy with the layout of `distcp -update`: a directory's contents land in the target.
    fn distcp_job(&mut self, source: &Status, target: &Path) -> FsResult<()> {
        if source.is_directory() {
            self.fs().mkdirs(target)?;
            let children = self.fs().list(&source.path)?;
            return children
                .iter()
                .try_for_each(|child| self.distcp_job(child, &target.child(child.path.name())));
        }
        let target = self.fs().qualify(target)?;
        let old = self.world.storage.latest().get(&target);
        let old = old
            .and_then(|node| if node.is_directory() { node.child(source.path.name()) } else { Some(node) });
        if let Some(old) = old.filter(|old| old.file().is_some_and(|file| file.size == source.size())) {
            self.note(Fact::DistcpWouldSkip { path: old.path() });
        }
        self.fs().copy(&source.path, &target, false, true).map(drop)
    }
}
