//! What MapReduce adds to a query for its sort by partition and its column statistics: reducers, or whole jobs.

use movelab_engine::{Engine, Job, JobKind, ReducerCount, Split, Splitting, total};
use movelab_sql::Reducers;

use super::input::{Input, size_of};
use super::joins::Joined;
use super::layout::Layout;
use super::side::Draft;
use super::{JobOutput, Origin, OutputFile, Plan, PlannedOutput, QueryJob};
use crate::session::Session;
use crate::settings;
use crate::thrown::Result;

/// About what one column takes. The real length depends on the rows.
const STATISTICS_BYTES: u64 = 512;

impl Session<'_> {
    /// A job has one shuffle. If the sort needs its own, this returns the job before it, and leaves `plan` the sort.
    pub(super) fn plan_job_before_sort(
        &mut self,
        query: &QueryJob<'_>,
        plan: &mut Plan,
    ) -> Result<Option<Plan>> {
        let sorts =
            query.sorts_partitions && matches!(query.outputs.as_slice(), [only] if only.buckets.is_none());
        let Some(reducers) =
            plan.job.reducers.as_ref().filter(|_| sorts && plan.job.engine == Engine::MapReduce)
        else {
            return Ok(None);
        };
        // A map join takes in the job after it, unless there are two.
        let has_two_followers = query.column_statistics.is_some() && self.traits.statistics_precede_sort;
        let is_join_apart = |(joined, job): (&Joined<'_>, &Draft)| {
            joined.was_converted && (job.stands_alone || has_two_followers)
        };
        let shuffles = query.rows.has_reducers();
        let is_single = query.rows.reducers() == Reducers::Single;
        let is_ordered =
            is_single && query.rows.query.is_some_and(|it| it.unlimited_sort.is_some() && !it.ends_in_limit);
        let count = match shuffles {
            // The sort takes the place of an `ORDER BY`, unless the statistics branch off between them.
            true if is_ordered && query.column_statistics.is_none() => return Ok(None),
            true if is_single => 1,
            true if !self.shuffles_merge(query) => reducers.count(),
            false if query.rows.last_job().is_some_and(is_join_apart) => plan.job.splits.len() as u64,
            _ => return Ok(None),
        };
        let bytes = total(plan.job.outputs.iter().copied());
        let layout = self.intermediate_layout(query, count, bytes)?;
        let Job { reducers, dealing, outputs, in_place, .. } = plan.job.clone();
        let sort = Job {
            reducers,
            dealing,
            outputs,
            in_place,
            ..self.job_of(JobKind::Query, Input::default(), layout)
        };
        plan.vertices.iter_mut().for_each(|vertex| vertex.splits = sort.splits.len());
        let first = Job {
            dealing: None,
            in_place: false,
            feeds_next_job: true,
            ..std::mem::replace(&mut plan.job, sort)
        };
        let mut first = Plan::of_one_vertex(first, 1, Vec::new());
        first.job.reducers =
            if is_single { Some(ReducerCount::Single) } else { first.job.reducers.filter(|_| shuffles) };
        // With reducers, a vertex reads its splits whether or not it has outputs.
        first.vertices.iter_mut().for_each(|vertex| vertex.has_reducers = true);
        plan.held_splits = 0;
        first.job.outputs = (0..count).map(|_| bytes / count).collect();
        Ok(Some(first))
    }

    /// The splits of the files that an earlier job has left in scratch.
    fn intermediate_layout(&self, query: &QueryJob<'_>, files: u64, bytes: u64) -> Result<Layout> {
        let combines = matches!(query.rows.origin, Origin::Read(_))
            && self.text(&settings::INPUT_FORMAT).value.ends_with("CombineHiveInputFormat");
        let limit = size_of(&self.number(&settings::MAX_SPLIT_SIZE)?).max(1);
        let count = if combines { bytes.div_ceil(limit).clamp(1, files.max(1)) } else { files };
        let splits = (0..count).map(|_| Split { bytes: bytes / count, pieces: Vec::new() }).collect();
        Ok(Layout { splitting: Splitting::Given, splits, grouping: None })
    }

    /// Returns the second job, if the query's own reducers leave no room in the first.
    pub(super) fn plan_column_statistics(
        &mut self,
        query: &QueryJob<'_>,
        plan: &mut Plan,
    ) -> Result<Option<Plan>> {
        let Some(shuffle) = query.column_statistics else {
            return Ok(None);
        };
        let file = OutputFile { partition: String::new(), size: STATISTICS_BYTES };
        let output = query
            .statistics_output
            .clone()
            .map(|to| PlannedOutput { to: JobOutput::plain(to), files: vec![vec![file]] });
        let writers = match &plan.job.reducers {
            // Tez has room for any number of stages in one job.
            _ if self.engine() == Engine::Tez => None,
            None if query.rows.drafted_reducers() => Some(plan.job.splits.len() as u64),
            None => {
                let bytes = total(plan.job.splits.iter().map(|split| split.bytes));
                plan.statistics_reducers = self.count_reducers(shuffle, bytes)?;
                None
            }
            // The one reducer sums them up too, unless a `LIMIT` stands between.
            Some(ReducerCount::Single) => query.rows.query.filter(|it| it.ends_in_limit).map(|_| 1),
            Some(_) if query.sorts_partitions => {
                let is_apart = self.traits.statistics_precede_sort && !self.shuffle_serves_statistics(query);
                is_apart.then_some(plan.job.splits.len() as u64)
            }
            Some(_) if self.shuffle_serves_statistics(query) => None,
            Some(count) => Some(count.count()),
        };
        let summing = plan.job.reducers.as_ref().or(plan.statistics_reducers.as_ref());
        plan.statistics_files = writers.unwrap_or(summing.map_or(0, ReducerCount::count));
        let Some(writers) = writers else {
            plan.vertices.iter_mut().zip(output).for_each(|(vertex, output)| vertex.outputs.push(output));
            return Ok(None);
        };
        let layout = self.intermediate_layout(query, writers, 0)?;
        let job = Job {
            reducers: self.count_reducers(shuffle, 0)?,
            ..self.job_of(JobKind::Statistics, Input::default(), layout)
        };
        let mut plan = Plan::of_one_vertex(job, 1, Vec::from_iter(output));
        plan.job.outputs.clear();
        Ok(Some(plan))
    }
}
