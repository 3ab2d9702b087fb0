//! What gathering column statistics adds to a query: a reducer, or a whole job.

use movelab_engine::{Engine, Job, JobKind, ReducerCount, Split, Splitting, total};

use super::input::{Input, Layout};
use super::{JobOutput, OutputFile, Plan, PlannedOutput, QueryJob, Rows};
use crate::session::Session;
use crate::settings;
use crate::thrown::Result;

/// About what one column takes. The real length depends on the rows.
const STATISTICS_BYTES: u64 = 512;

impl Session<'_> {
    /// Returns the second job, if the query's own reducers leave no room in the first.
    pub(super) fn plan_column_statistics(
        &mut self,
        query: &QueryJob<'_>,
        plan: &mut Plan,
    ) -> Result<Option<Plan>> {
        let Some(shuffle) = query.column_statistics.filter(|_| self.engine() == Engine::MapReduce) else {
            return Ok(None);
        };
        let file = OutputFile { partition: String::new(), size: STATISTICS_BYTES };
        let output = query
            .statistics_output
            .clone()
            .map(|to| PlannedOutput { to: JobOutput::plain(to), files: vec![vec![file]] });
        let writers = match &plan.job.reducers {
            None => {
                let bytes = total(plan.job.splits.iter().map(|split| split.bytes));
                plan.statistics_reducers = self.count_reducers(shuffle, bytes)?;
                None
            }
            Some(ReducerCount::Single) => None,
            Some(count) if query.rows.has_reducers() => Some(count.count()),
            // The sort by partition comes after the point at which the rows are counted.
            Some(_) => Some(plan.job.splits.len() as u64),
        };
        let Some(writers) = writers else {
            plan.outputs.extend(output);
            return Ok(None);
        };
        let combines = matches!(query.rows, Rows::Read { .. })
            && self.text(&settings::INPUT_FORMAT).value.ends_with("CombineHiveInputFormat");
        let splits = (0..if combines { 1 } else { writers }).map(|_| Split::default()).collect();
        let layout = Layout { splitting: Splitting::Given, splits, grouping: None };
        let job = Job {
            reducers: self.count_reducers(shuffle, 0)?,
            ..self.job_of(JobKind::Statistics, Input::default(), layout)
        };
        Ok(Some(Plan {
            job,
            input_directories: 1,
            outputs: Vec::from_iter(output),
            statistics_reducers: None,
        }))
    }
}
