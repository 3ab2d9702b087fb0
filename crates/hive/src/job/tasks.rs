//! Running a job: submitting it, its tasks writing their files, and the commit.

use movelab_hdfs::settings::CUSTOM_PROXY_USER;
use movelab_hdfs::{Mode, Path};

use super::{Output, OutputFile, Plan, Rows};
use crate::inherit::parent_of;
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown};
use crate::{Engine, Event, ItemKind, Job, ReducerCount, Swallowed, WorkKind};

fn sibling(path: &Path, prefix: &str) -> Path {
    parent_of(path).child(&format!("{prefix}{}", path.name()))
}

impl Output {
    /// Where finished tasks put their files.
    fn pending(&self) -> Path {
        sibling(&self.directory, "_tmp.")
    }

    /// Where running tasks write.
    fn in_progress(&self) -> Path {
        sibling(&self.directory, "_task_tmp.")
    }
}

impl OutputFile {
    fn path_in(&self, directory: &Path, name: &str) -> Path {
        if self.partition.is_empty() {
            directory.child(name)
        } else {
            directory.child(&self.partition).child(name)
        }
    }
}

impl Session<'_> {
    /// `outputs` are the directories to write, each with its dynamic partition columns.
    pub(crate) fn run_query_job(
        &mut self,
        rows: &Rows<'_>,
        outputs: &[(Path, &[String])],
        statistics: &[Path],
    ) -> Result {
        let planned = self.submitting(|hive| {
            hive.scratch_directory()?;
            hive.uncached_fs().connect().catch_all(|error| {
                Thrown::runtime(format!("Error caching map.xml: {}", error.described()))
            })?;
            hive.plan_query(rows, outputs)
        })?;
        self.run_job(planned, statistics)
    }

    pub(super) fn run_job(
        &mut self,
        Plan { job, input_directories, outputs }: Plan,
        statistics: &[Path],
    ) -> Result {
        let (mappers, reducers) = (job.splits.len(), job.reducers.as_ref().map_or(0, ReducerCount::count));
        let reads = files_read_by_tasks(&job);
        self.print(reducer_announcement(job.reducers.as_ref()));
        self.within(Event::Job(Box::new(job)), |hive| {
            hive.submitting(|hive| hive.prepare_outputs(&outputs, input_directories, statistics))?;
            hive.report.mappers.push(mappers);
            let stage = hive.report.mappers.len();
            hive.print(format!(
                "Hadoop job information for Stage-{stage}: number of mappers: {mappers}; number of reducers: {reducers}"
            ));
            let ran = hive.run_tasks(&reads, &outputs, reducers > 0);
            if let Err(thrown) = &ran {
                hive.note_failure(thrown);
                hive.print("Error during job, obtaining debugging information...");
            }
            let committed = outputs.iter().try_for_each(|output| hive.commit_job(output, ran.is_ok()));
            match (ran, committed) {
                (Ok(()), Ok(())) => Ok(()),
                (Err(_), _) => Err(hive.report_task(hive.job_task(), 2, None)),
                (Ok(()), Err(thrown)) => Err(hive.report_job_failure("Job Commit", 3, &thrown)),
            }
        })
    }

    pub(super) fn submitting<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        body(self).map_err(|thrown| match thrown {
            Thrown::Reported => thrown,
            thrown => self.report_job_failure("Job Submission", 1, &thrown),
        })
    }

    fn report_job_failure(&mut self, stage: &str, code: i16, thrown: &Thrown) -> Thrown {
        self.note_failure(thrown);
        self.print(thrown.described());
        self.print(format!(
            "{stage} failed with exception '{}({}{}",
            thrown.class(),
            thrown.message(),
            thrown.closing(")'")
        ));
        self.report_task(
            self.job_task(),
            code,
            self.traits.failure_line_has_message.then(|| thrown.message()),
        )
    }

    fn job_task(&self) -> &'static str {
        match self.engine() {
            Engine::MapReduce => "mr.MapRedTask",
            Engine::Tez => "tez.TezTask",
        }
    }

    /// `Utilities.createTmpDirs`, after the directories for statistics.
    fn prepare_outputs(
        &mut self,
        outputs: &[Output],
        input_directories: usize,
        statistics: &[Path],
    ) -> Result {
        for directory in statistics {
            let made = self.fs().mkdirs(directory);
            self.swallow(Swallowed::Statistics, directory, made)?;
        }
        let rounds = if self.traits.prepares_output_for_each_input { input_directories.max(1) } else { 1 };
        for pending in (0..rounds).flat_map(|_| outputs).map(Output::pending) {
            if self.traits.has_session_directory {
                self.fs().mkdirs(&pending)?;
            } else {
                self.create_dirs_with_permission(&pending, Mode::DIRECTORY, false)?;
            }
            self.hand_to_proxy_user(&pending)?;
        }
        Ok(())
    }

    /// The `temp-dir-owner` patch.
    fn hand_to_proxy_user(&mut self, directory: &Path) -> Result {
        if !self.world.installation.patches.temp_dir_owner
            || !self.custom_proxy_switch().is_some_and(|switch| switch.value)
        {
            return Ok(());
        }
        let proxy = self.text(&CUSTOM_PROXY_USER).value;
        self.work(WorkKind::HandToProxyUser, directory, |hive| {
            let handed = hive.fs().set_owner(directory, Some(&*proxy).filter(|name| !name.is_empty()), None);
            hive.swallow(Swallowed::HandingToProxyUser, directory, handed).map(drop)
        })
    }

    fn run_tasks(&mut self, reads: &[Vec<Path>], outputs: &[Output], has_reducers: bool) -> Result {
        let read = |hive: &mut Self, paths: &[Path]| {
            paths.iter().try_for_each(|path| hive.fs().open(path).map(drop))
        };
        if has_reducers {
            reads.iter().try_for_each(|paths| read(self, paths))?;
        }
        let tasks: Vec<usize> = (0..outputs.first().map_or(0, |output| output.files.len())).collect();
        let places: Vec<_> = outputs.iter().map(|output| [output.in_progress(), output.pending()]).collect();
        self.each(if has_reducers { ItemKind::Reducer } else { ItemKind::Mapper }, &tasks, |hive, &task| {
            read(hive, reads.get(task).filter(|_| !has_reducers).map_or(&[], Vec::as_slice))?;
            hive.write_task_files(task, outputs, &places)
        })
    }

    fn write_task_files(&mut self, task: usize, outputs: &[Output], places: &[[Path; 2]]) -> Result {
        let temporary = format!("_tmp.{task:06}_0");
        let name = temporary.strip_prefix("_tmp.").unwrap_or_default();
        let mut written = Vec::new();
        for (output, [in_progress, pending]) in outputs.iter().zip(places) {
            for file in output.files.get(task).into_iter().flatten() {
                let path = file.path_in(in_progress, &temporary);
                self.fs().create(&path, file.size, true)?;
                written.push((path, file.path_in(pending, name), !file.partition.is_empty()));
            }
        }
        for (path, finished, in_partition) in written {
            if in_partition && !self.fs().exists(&parent_of(&finished))? {
                self.fs().mkdirs(&parent_of(&finished))?;
            }
            if !self.fs().rename(&path, &finished)? {
                return Err(Thrown::hive(format!("Unable to rename output from: {path} to: {finished}")));
            }
        }
        Ok(())
    }

    /// `Utilities.mvFileToFinalPath`.
    fn commit_job(&mut self, output: &Output, succeeded: bool) -> Result {
        let pending = output.pending();
        self.transfer(WorkKind::CommitJob, &pending, &output.directory, |hive| {
            if !succeeded {
                hive.fs().delete(&pending, true)?;
            } else if hive.fs().exists(&pending)? {
                let is_empty = hive.list_visible(&pending)?.is_empty();
                if !is_empty || hive.traits.commits_empty_output {
                    hive.rename_or_move_entries(&pending, &output.directory)?;
                }
            }
            hive.fs().delete(&output.in_progress(), true)?;
            Ok(())
        })
    }

    fn rename_or_move_entries(&mut self, source: &Path, target: &Path) -> Result {
        if self.fs().exists(target)? && self.fs().is_directory(source)? {
            let entries = self.fs().list(source)?;
            return entries.iter().try_for_each(|entry| {
                self.rename_or_move_entries(&entry.path, &target.child(entry.path.name()))
            });
        }
        if self.fs().rename(source, target)? {
            Ok(())
        } else {
            Err(Thrown::hive(format!("Unable to move: {source} to: {target}")))
        }
    }
}

fn files_read_by_tasks(job: &Job) -> Vec<Vec<Path>> {
    let paths_of = |split: &crate::Split| {
        let files = split
            .pieces
            .iter()
            .filter(|piece| piece.bytes > 0)
            .filter_map(|piece| job.inputs.get(piece.file));
        files.map(|file| file.path.clone()).collect()
    };
    job.splits.iter().map(paths_of).collect()
}

fn reducer_announcement(reducers: Option<&ReducerCount>) -> String {
    match reducers {
        None => "Number of reduce tasks is set to 0 since there's no reduce operator".to_owned(),
        Some(ReducerCount::Single) => "Number of reduce tasks determined at compile time: 1".to_owned(),
        Some(ReducerCount::Set(count)) => {
            format!("Number of reduce tasks not specified. Defaulting to jobconf value of: {}", count.value)
        }
        Some(ReducerCount::Estimated { count, .. }) => {
            format!("Number of reduce tasks not specified. Estimated from input data size: {count}")
        }
    }
}
