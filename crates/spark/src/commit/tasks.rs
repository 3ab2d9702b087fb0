//! What each task reads and writes, and its own commit.

use movelab_engine::{ItemKind, Job};
use movelab_hdfs::{ErrorKind, FsError, Path};

use super::{Committer, under};
use crate::Event;
use crate::format::Format;
use crate::names::{TEMPORARY, uuid};
use crate::rows::File;
use crate::session::Session;
use crate::thrown::{IO_EXCEPTION, Result, Thrown};

const HIVE_EXCEPTION: &str = "org.apache.hadoop.hive.ql.metadata.HiveException";

/// What all the tasks of a job share.
struct Stage {
    job_directory: Path,
    /// Holds a directory for each attempt.
    attempts: Path,
    extension: String,
}

/// The files that each split has bytes of.
pub(crate) fn reads_of(job: &Job) -> Vec<Vec<Path>> {
    let splits = job.splits.iter().take_while(|_| !job.inputs.is_empty());
    let path_of = |piece: &movelab_engine::Piece| Some(job.inputs.get(piece.file)?.path.clone());
    splits.map(|split| split.pieces.iter().filter_map(path_of).collect()).collect()
}

impl Session<'_> {
    /// The tasks are played one after another, so none has begun when an earlier one fails.
    pub(super) fn run_tasks(
        &mut self,
        committer: &mut Committer<'_>,
        job: Job,
        files: &[Vec<File>],
    ) -> Result {
        let job_directory = committer.job_directory();
        let extension = self.extension(&committer.output.format);
        let stage = Stage { attempts: job_directory.child(TEMPORARY), job_directory, extension };
        let (mut reads, has_shuffle, attempts) = (reads_of(&job), job.reducers.is_some(), self.attempts()?);
        self.in_job(job, |spark| {
            if has_shuffle {
                spark.read_all(&std::mem::take(&mut reads), committer.stage)?;
            }
            spark.each(ItemKind::Task, files.iter().enumerate(), |spark, (task, files)| {
                spark.trying(task, committer.stage, attempts, |spark, attempt| {
                    spark.read(reads.get(task).map_or(&[], Vec::as_slice))?;
                    spark.run_attempt(committer, &stage, (task, attempt), files)
                })
            })
        })
    }

    pub(crate) fn in_job(&mut self, job: Job, tasks: impl FnOnce(&mut Self) -> Result) -> Result {
        self.report.mappers.extend((!self.is_killed()).then_some(job.splits.len()));
        self.within(Event::Job(Box::new(job)), |spark| spark.as_executors(tasks))
    }

    pub(crate) fn read_all(&mut self, reads: &[Vec<Path>], stage: usize) -> Result {
        let attempts = self.attempts()?;
        let mut tasks = reads.iter().enumerate();
        tasks.try_for_each(|(task, files)| self.trying(task, stage, attempts, |spark, _| spark.read(files)))
    }

    fn read(&mut self, files: &[Path]) -> Result {
        Ok(files.iter().try_for_each(|file| self.fs().open(file).map(drop))?)
    }

    fn trying(
        &mut self,
        task: usize,
        stage: usize,
        attempts: usize,
        mut run: impl FnMut(&mut Self, usize) -> Result,
    ) -> Result {
        let mut result = run(self, 0);
        for attempt in 1..attempts {
            if result.is_ok() || self.is_killed() {
                break;
            }
            result = run(self, attempt);
        }
        result.map_err(|thrown| self.refusals.stage_failed(task, stage, attempts, thrown))
    }

    fn run_attempt(
        &mut self,
        committer: &mut Committer<'_>,
        stage: &Stage,
        (task, attempt): (usize, usize),
        files: &[File],
    ) -> Result {
        let names = committer.names.of_attempt(task, attempt);
        let directory = stage.attempts.child(&names.attempt);
        let (output, earlier) = (committer.output, committer.displaced.len());
        let mut result = Ok(());
        for (index, file) in files.iter().enumerate() {
            let name = file_name(committer, stage, &names.file_stem, file);
            let path = match output.own_locations.get(&*file.partition) {
                Some(location) => {
                    let staged =
                        committer.staging.child(&format!("{}-{name}", uuid(!committer.displaced.len())));
                    committer.displaced.push((staged.clone(), location.child(&name)));
                    staged
                }
                None if committer.bypasses_temporary => {
                    under(&committer.staging, &file.partition).child(&name)
                }
                None => under(&directory, &file.partition).child(&name),
            };
            let Err(error) = self.fs().create(&path, file.bytes, false) else { continue };
            let is_unopened = error.kind() != ErrorKind::SpaceQuota;
            let thrown = opening_failure(error, is_unopened && output.format == Format::Hive);
            // A task opens its one file before the part that is guarded, and so cleans nothing up.
            if is_unopened && index == 0 && output.layout.is_flat() {
                return Err(thrown);
            }
            result = Err(thrown);
            break;
        }
        let result = result.and_then(|()| {
            self.commit_task(committer, stage, &names.task, &directory)
                .inspect_err(|_| _ = self.fs().delete(&directory, true))
        });
        result.map_err(|thrown| {
            let thrown = match self.fs().delete(&directory, true) {
                Err(later) if !self.traits.abort_ignores_errors => thrown.suppressing(later),
                _ => thrown,
            };
            committer.displaced.drain(earlier..).for_each(|(file, _)| _ = self.fs().delete(&file, false));
            self.refusals.task_failed(&committer.directory, thrown)
        })
    }

    fn commit_task(
        &mut self,
        committer: &Committer<'_>,
        stage: &Stage,
        task: &str,
        attempt: &Path,
    ) -> Result {
        let Some(written) = self.fs().find(attempt)? else { return Ok(()) };
        if committer.is_direct {
            return self.merge(&written, &committer.directory, true);
        }
        let committed = stage.job_directory.child(task);
        if self.fs().exists(&committed)? {
            self.fs().delete(&committed, true)?;
        }
        match self.fs().rename(attempt, &committed)? {
            true => Ok(()),
            false => Err(Thrown::new(IO_EXCEPTION, &format!("Could not rename {attempt} to {committed}"))),
        }
    }
}

fn opening_failure(error: FsError, is_wrapped_by_hive: bool) -> Thrown {
    let (message, thrown) = (error.to_string(), Thrown::from(error));
    if is_wrapped_by_hive { thrown.wrapped(HIVE_EXCEPTION, &message) } else { thrown }
}

fn file_name(committer: &Committer<'_>, stage: &Stage, stem: &str, file: &File) -> String {
    let (number, extension) = (file.number, &stage.extension);
    match file.bucket {
        Some(bucket) if committer.output.format == Format::Hive => {
            format!("{bucket:05}_0_{stem}_{bucket:05}.c{number:03}{extension}")
        }
        Some(bucket) => format!("{stem}_{bucket:05}.c{number:03}{extension}"),
        None => {
            let mark = if committer.output.layout.is_flat() { "-c" } else { ".c" };
            [stem, mark, &format!("{number:03}"), extension].concat()
        }
    }
}
