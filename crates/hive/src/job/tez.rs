//! What a job does differently on Tez: its session, its groups of splits, its unions and its console.

use movelab_engine::{Engine, Job, TezGrouping};
use movelab_hdfs::settings::BLOCK_SIZE;
use movelab_sql::{Branch, Source};

use super::input::{Input, size_of};
use super::layout::Layout;
use super::plan::{Part, TaskInput, largest_first};
use super::writers::SMALLEST_ROW;
use super::{JobOutput, Plan, QueryJob, Rows, splits};
use crate::metastore::Table;
use crate::paths::parent_of;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::transactions::AcidWrite;
use crate::{WorkKind, Written, settings};

pub(super) const TEZ_TASK: &str = "exec.tez.TezTask";
/// Stands in for the time at which YARN was started.
const CLUSTER_START: u64 = 1_538_000_000_000;

impl Session<'_> {
    /// The Hive CLI opens its session at once. HiveServer2 waits for the first job.
    pub(crate) fn start_engine(&mut self) -> Result {
        if self.request.through.is_none() && self.engine() == Engine::Tez {
            self.open_tez_session()
        } else {
            Ok(())
        }
    }

    pub(super) fn open_tez_session(&mut self) -> Result {
        if self.tez_session.is_some() || !self.traits.has_session_directory {
            return Ok(());
        }
        let directory = parent_of(&self.scratch).child("_tez_session_dir").child(self.scratch.name());
        let mode = self.scratch_mode()?;
        self.work(WorkKind::MakeStaging, &directory, |hive| hive.fs().mkdirs_with(&directory, mode))?;
        self.tez_session = Some(directory);
        Ok(())
    }

    /// `HiveSplitGenerator`.
    pub(super) fn group_for_tez(&mut self, input: &Input) -> Result<Layout> {
        let (slots, waves) =
            (self.number(&movelab_engine::settings::SLOTS)?, self.conf.float(&settings::TEZ_WAVES)?);
        let (least, most) = (self.number(&settings::TEZ_MIN_GROUP)?, self.number(&settings::TEZ_MAX_GROUP)?);
        let wanted = ((slots.value as f32 * waves.value as f32) as i64).max(1);
        let mut min_size = self.number(&settings::MIN_SPLIT_SIZE)?;
        if min_size.value <= 1 {
            let block = self.number(&BLOCK_SIZE)?;
            min_size =
                if block.value / 2 < least.value { block.with(block.value / 2) } else { least.clone() };
        }
        let cuts = if self.traits.cuts_for_whole_waves {
            slots.value.saturating_mul(waves.value as i64)
        } else {
            wanted
        };
        let mut layout = self.cut_files(input, slots.with(cuts), min_size)?;
        largest_first(&mut layout.splits);
        let count = self.number(&settings::TEZ_GROUP_COUNT)?;
        let (is_counted, mean) = (count.value > 0, input.bytes() / wanted.unsigned_abs());
        if !is_counted && !layout.splits.is_empty() && (most.value < least.value || least.value <= 0) {
            let refusal = format!(
                "Invalid max/min group lengths. Required min>0, max>=min.  max: {} min: {}",
                most.value, least.value
            );
            return Err(Thrown::of("org.apache.tez.dag.api.TezUncheckedException", refusal));
        }
        let limit = match () {
            () if is_counted => Some(count),
            () if mean > size_of(&most) => Some(most),
            () => Some(least).filter(|least| mean < size_of(least)),
        };
        let aim = match &limit {
            Some(count) if is_counted => size_of(count),
            Some(limit) => (input.bytes() / size_of(limit).max(1)).saturating_add(1),
            None => wanted.unsigned_abs(),
        };
        let grouping =
            TezGrouping { splits_before: layout.splits.len(), slots, waves, limit, is_counted, aim };
        Ok(Layout { splits: splits::grouped(layout.splits, aim), grouping: Some(grouping), ..layout })
    }

    /// Each scan of a table is a vertex, with splits and groups of its own.
    pub(super) fn plan_each_source(
        &mut self,
        sources: &[(Table, &Source)],
    ) -> Result<(Job, Vec<TaskInput>, usize)> {
        let (first, later) = sources.split_at(sources.len().min(1));
        let (mut job, mut shares, directories) = self.plan_reading(first)?;
        for source in later.chunks(1) {
            let (other, more, _) = self.plan_reading(source)?;
            join(&mut job, other);
            shares.extend(more);
            self.check_task_count(shares.len() as u64)?;
        }
        Ok((job, shares, directories))
    }

    /// Whether each branch of a `UNION ALL` writes the result itself.
    pub(crate) fn writes_branches(&self, rows: &Rows<'_>, target_shuffles: bool) -> bool {
        !rows.branches().is_empty() && !target_shuffles && self.engine() == Engine::Tez
    }

    /// Sizes that the step gives are dealt to the branches in turn.
    pub(super) fn plan_branches(&mut self, query: &QueryJob<'_>, whole: &Part<'_>) -> Result<Plan> {
        let (branches, mut later_sources) = (query.rows.branches(), whole.sources);
        let mut all: Option<Plan> = None;
        for (index, branch) in branches.iter().enumerate() {
            let sources;
            (sources, later_sources) = later_sources.split_at(branch.sources.min(later_sources.len()));
            let own = |Written { partition, sizes }: &Written| Written {
                partition: partition.clone(),
                sizes: sizes.iter().copied().skip(index).step_by(branches.len()).collect(),
            };
            let given = whole.given.map(|writes| match query.rows.are_made {
                true => Vec::from_iter(writes.iter().skip(index).step_by(branches.len()).cloned()),
                false => Vec::from_iter(writes.iter().map(own)),
            });
            let one_row = || vec![Written { partition: String::new(), sizes: vec![SMALLEST_ROW] }];
            let given = given.or_else(|| (branch.sources == 0).then(one_row));
            let outputs =
                Vec::from_iter(whole.outputs.iter().map(|output| self.of_branch(output, index + 1)));
            let Branch { reducers, ref keys, sorting, .. } = *branch;
            let plan = self.plan_part(
                query,
                &Part {
                    given: given.as_deref(),
                    sources,
                    passed: &[],
                    reducers,
                    keys,
                    sorting,
                    outputs: &outputs,
                },
            )?;
            match &mut all {
                Some(all) => {
                    join(&mut all.job, plan.job);
                    all.vertices.extend(plan.vertices);
                }
                None => all = Some(plan),
            }
            self.check_task_count(all.as_ref().map_or(0, |all| all.job.splits.len() as u64))?;
        }
        let mut all = all.ok_or(Thrown::Reported)?;
        all.job.branches = branches.len();
        Ok(all)
    }

    fn of_branch(&self, output: &JobOutput, branch: usize) -> JobOutput {
        JobOutput {
            branch: Some(format!("{}{branch}", self.traits.union_prefix)),
            commits_apart: self.traits.commits_branches_apart,
            write: output.write.clone().map(|(write, table)| (AcidWrite { branch, ..write }, table)),
            ..output.clone()
        }
    }

    fn application(&self) -> String {
        format!("{}_0001", CLUSTER_START + self.request.number as u64)
    }

    pub(super) fn announce_dag(&mut self) {
        self.print(format!(
            "Status: Running (Executing on YARN cluster with App id application_{})",
            self.application()
        ));
    }

    /// `reason` is Tez's word for what failed: a task, or the making of splits. The stack traces are left out.
    pub(super) fn report_vertex_failure(&mut self, vertex: &str, reason: &str, thrown: &Thrown) -> Thrown {
        let id = format!("vertex_{}_{}_00", self.application(), self.report.mappers.len());
        let diagnostics = format!(
            "Vertex failed, vertexName={vertex}, vertexId={id}, diagnostics=[{}, Vertex {id} [{vertex}] killed/failed due to:{reason}]",
            thrown.described()
        );
        self.print("Status: Failed");
        self.print(&diagnostics);
        self.report_task(TEZ_TASK, 2, self.traits.failure_line_has_message.then_some(&diagnostics))
    }
}

/// Takes in the input and the tasks of a later vertex.
pub(super) fn join(job: &mut Job, mut other: Job) {
    let earlier_files = job.inputs.len();
    other.splits.iter_mut().flat_map(|split| &mut split.pieces).for_each(|piece| piece.file += earlier_files);
    job.inputs.append(&mut other.inputs);
    job.splits.append(&mut other.splits);
    job.outputs.append(&mut other.outputs);
    if let (Some(grouping), Some(other)) = (&mut job.grouping, other.grouping) {
        grouping.splits_before += other.splits_before;
        grouping.aim = grouping.aim.saturating_add(other.aim);
    }
    if job.reducers.is_none() {
        (job.reducers, job.dealing) = (other.reducers, other.dealing);
    }
}
