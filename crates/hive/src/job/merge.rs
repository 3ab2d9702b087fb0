//! Whether a job's small files are merged by a second job, and the move that happens if not.

use movelab_engine::{Engine, ItemKind, JobKind, total};
use movelab_hdfs::{Node, Path};

use super::input::{Input, size_of};
use super::plan::number_tasks;
use super::{JobOutput, Manifest, Plan, PlannedOutput};
use crate::paths::parent_of;
use crate::session::Session;
use crate::thrown::Result;
use crate::{Fact, Question, Upkeep, settings};

impl Session<'_> {
    /// Whether the plan has a merge stage. The question is recorded later, where the stage would run.
    pub(crate) fn merge_question(&self, has_reducers: bool, local_target: bool) -> Question {
        let switch = match (self.engine(), has_reducers) {
            (Engine::Tez, _) => &settings::MERGE_TEZ_FILES,
            (_, true) => &settings::MERGE_REDUCE_FILES,
            (_, false) => &settings::MERGE_MAP_FILES,
        };
        Question::MergeIsOn { switch: self.flag(switch), local_target }
    }

    /// Gets a job's files to `staged`, and returns where they then are.
    pub(crate) fn merge_or_move(
        &mut self,
        output: &JobOutput,
        staged: &Path,
        has_branches: bool,
    ) -> Result<Path> {
        let (written, partition_depth) = (&output.directory, output.dynamic_columns.len());
        let (mut input, mut large) = (Input::default(), Vec::new());
        let holder = self.query.manifest.directory().unwrap_or(written).clone();
        let directories = self.partition_directories(&holder, partition_depth)?;
        let mut judge = |hive: &mut Self, directory: &Path| {
            let (mut files, mut bytes) = hive.fs().count_where(directory, |_| true)?;
            let mut of_branches = None;
            if has_branches {
                let branches = hive.list_visible(directory)?;
                let listed = of_branches.insert(hive.files_under(branches)?);
                (files, bytes) =
                    (listed.len() as u64, total(listed.iter().filter_map(|it| Some(it.file?.size))));
            }
            let partition = directory.names().skip(written.depth()).collect::<Vec<_>>().join("/");
            if hive.files_are_small(directory, files, bytes)? {
                let listed = hive.world.storage.latest().get(directory).into_iter().flat_map(Node::children);
                input.add(
                    &of_branches.unwrap_or_else(|| listed.map(Node::status).collect()),
                    &partition,
                    true,
                );
                input.end_scan(1);
            } else {
                large.push((directory.clone(), partition));
            }
            Ok(())
        };
        match partition_depth {
            0 => directories.iter().try_for_each(|directory| judge(self, directory))?,
            _ => self.each(ItemKind::Partition, &directories, judge)?,
        }
        if input.scans.is_empty() {
            // On an object store Hive 2.3 saves this move, which would copy every byte once more.
            if self.is_listed_store(written) && self.flag(&settings::STORE_OPTIMIZATIONS).value {
                self.ignore_manifest();
                return Ok(written.clone());
            }
            return self
                .move_task(|hive| hive.move_directory(written, staged, false, None))
                .map(|()| staged.clone());
        }
        self.query.manifest = Manifest::None;
        let plan = self.submitting(|hive| {
            hive.plan_merge(
                input,
                JobOutput { extension: output.extension, ..JobOutput::plain(staged.clone()) },
            )
        })?;
        self.run_job(plan, &[])?;
        self.move_task(|hive| {
            hive.each(ItemKind::Partition, &large, |hive, (directory, partition)| {
                let target = staged.child(partition);
                if !hive.fs().exists(&parent_of(&target))? {
                    hive.fs().mkdirs(&parent_of(&target))?;
                }
                hive.move_directory(directory, &target, false, None)
            })
        })?;
        Ok(staged.clone())
    }

    fn files_are_small(&mut self, directory: &Path, files: u64, bytes: u64) -> Result<bool> {
        Ok(self.decide(Question::FilesAreSmall {
            directory: directory.clone(),
            files,
            bytes,
            average_limit: Box::new(self.number(&settings::MERGE_AVERAGE_SIZE)?),
        }))
    }

    fn plan_merge(&mut self, input: Input, to: JobOutput) -> Result<Plan> {
        let (per_task, average) =
            (self.number(&settings::MERGE_TASK_SIZE)?, self.number(&settings::MERGE_AVERAGE_SIZE)?);
        let size = if average.value > per_task.value { average } else { per_task };
        let stays_apart = input.compressed_text.is_some()
            && self.traits.compressed_text_stops_combining
            && !self.flag(&settings::COMBINE_COMPRESSED).value;
        let mut layout = if stays_apart {
            self.note(Fact::Upkeep(Upkeep::CompressedNotMerged));
            self.split_per_file(&input, self.requested_maps()?)?
        } else {
            self.combine(&input, size.clone(), size_of(&size))?
        };
        let files = number_tasks(&input, &mut layout);
        let (outputs, preparations) =
            (vec![PlannedOutput { to, files }], self.preparations(input.directories(), 1));
        Ok(Plan::of_one_vertex(self.job_of(JobKind::Merge, input, layout), preparations, outputs))
    }
}
