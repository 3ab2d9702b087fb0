//! Running a job from its submission to its commit, and how it fails.

use movelab_engine::{Engine, Job, ReducerCount};
use movelab_hdfs::settings::CUSTOM_PROXY_USER;
use movelab_hdfs::{Mode, Path};

use super::{Plan, PlannedOutput, QueryJob};
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown};
use crate::{Event, Swallowed, WorkKind};

impl Session<'_> {
    /// Returns the job for column statistics, if one is still to run.
    pub(crate) fn run_query_job(
        &mut self,
        query: &QueryJob<'_>,
        statistics: &[Path],
    ) -> Result<Option<Plan>> {
        let (planned, follower) = self.submitting(|hive| {
            hive.scratch_directory()?;
            hive.uncached_fs().connect().catch_all(|error| {
                Thrown::runtime(format!("Error caching map.xml: {}", error.described()))
            })?;
            let mut planned = hive.plan_query(query)?;
            let follower = hive.plan_column_statistics(query, &mut planned)?;
            Ok((planned, follower))
        })?;
        self.run_job(planned, statistics)?;
        Ok(follower)
    }

    pub(crate) fn run_job(&mut self, plan: Plan, statistics: &[Path]) -> Result {
        let Plan { job, input_directories, outputs, statistics_reducers } = plan;
        let (mappers, reducers_write) = (job.splits.len(), job.reducers.is_some());
        let announced = job.reducers.as_ref().or(statistics_reducers.as_ref());
        let (reducers, reads) = (announced.map_or(0, ReducerCount::count), files_read_by_tasks(&job));
        self.print(reducer_announcement(announced));
        self.within(Event::Job(Box::new(job)), |hive| {
            hive.submitting(|hive| hive.prepare_outputs(&outputs, input_directories, statistics))?;
            hive.report.mappers.push(mappers);
            let stage = hive.report.mappers.len();
            hive.print(format!(
                "Hadoop job information for Stage-{stage}: number of mappers: {mappers}; number of reducers: {reducers}"
            ));
            let ran = hive.run_tasks(&reads, &outputs, reducers_write);
            if let Err(thrown) = &ran {
                hive.note_failure(thrown);
                hive.print("Error during job, obtaining debugging information...");
            }
            let committed = outputs.iter().try_for_each(|output| hive.commit_job(&output.to, ran.is_ok()));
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

    fn report_job_failure(&mut self, stage: &str, code: i64, thrown: &Thrown) -> Thrown {
        self.note_failure(thrown);
        if self.traits.prints_submission_exception {
            self.print(thrown.described());
        }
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
            Engine::MapReduce => "exec.mr.MapRedTask",
            Engine::Tez => "exec.tez.TezTask",
        }
    }

    /// `Utilities.createTmpDirs`, after the directories for statistics.
    fn prepare_outputs(
        &mut self,
        outputs: &[PlannedOutput],
        input_directories: usize,
        statistics: &[Path],
    ) -> Result {
        for directory in statistics {
            let made = self.fs().mkdirs(directory);
            self.swallow(Swallowed::Statistics, directory, made)?;
        }
        let rounds = if self.traits.prepares_output_for_each_input { input_directories.max(1) } else { 1 };
        for PlannedOutput { to: output, .. } in
            (0..rounds).flat_map(|_| outputs).filter(|it| !it.to.is_in_place())
        {
            let pending = self.pending_directory(output);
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
}

fn files_read_by_tasks(job: &Job) -> Vec<Vec<Path>> {
    let paths_of = |split: &movelab_engine::Split| {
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
