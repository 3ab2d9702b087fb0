//! The jobs on MapReduce that come before the one that writes the result.

use movelab_engine::{InputFile, Job, Split, total};
use movelab_hdfs::Path;
use movelab_hdfs::settings::BLOCK_SIZE;

use super::input::size_of;
use super::plan::{TaskInput, task_input};
use super::row_filters::wanted_rows;
use super::splits::{self, CombineLimits};
use super::{Plan, Rows, Vertex};
use crate::session::Session;
use crate::settings;
use crate::thrown::Result;

fn bytes_of(share: &TaskInput) -> u64 {
    total(share.iter().map(|part| part.size))
}

/// Gives a job a mapper for each of these splits of an earlier job's output, with the largest still first.
pub(super) fn add_splits(job: &mut Job, shares: &mut Vec<TaskInput>, passed: &[TaskInput]) {
    for share in passed {
        let bytes = bytes_of(share);
        let place = job.splits.partition_point(|split| split.bytes >= bytes);
        job.splits.insert(place, Split { bytes, pieces: Vec::new() });
        shares.insert(place.min(shares.len()), share.clone());
    }
}

impl Session<'_> {
    /// Returns the splits that they leave for the last job, whose small sides are read too.
    pub(super) fn run_earlier_jobs(&mut self, rows: &Rows<'_>) -> Result<Vec<TaskInput>> {
        let (Some(joined), mut left) = (&rows.joined, Vec::<Vec<TaskInput>>::new()) else {
            return Ok(Vec::new());
        };
        for draft in &joined.jobs {
            self.run_local_task(&joined.pick(&draft.held))?;
            let mut passed = Vec::new();
            draft
                .fed
                .iter()
                .for_each(|job| passed.extend(left.get_mut(*job).map(std::mem::take).unwrap_or_default()));
            if left.len() + 1 == joined.jobs.len() {
                return Ok(passed);
            }
            self.prepare_query_job()?;
            let (mut job, mut shares, _) =
                self.submitting(|hive| hive.plan_reading(&joined.read_by(draft)))?;
            add_splits(&mut job, &mut shares, &passed);
            job.reducers = self.count_reducers(draft.reducers, total(shares.iter().map(bytes_of)))?;
            shares = wanted_rows(&shares).unwrap_or(shares);
            if let Some(reducers) = &job.reducers {
                self.check_task_count(reducers.count())?;
                (shares, _) = self.shuffle(&[], None, None).deal(&shares, reducers);
            }
            job.feeds_next_job = true;
            // With reducers, a vertex reads its splits whether or not it has outputs.
            let vertex = Vertex { splits: job.splits.len(), has_reducers: true, outputs: Vec::new() };
            let mut plan = Plan::new(job, 1, vec![vertex]);
            plan.job.outputs = shares.iter().map(bytes_of).collect();
            self.run_job(plan, &[])?;
            left.push(if draft.has_few_rows { shares } else { self.split_passed(&shares)? });
        }
        Ok(Vec::new())
    }

    /// The splits of the files that an earlier job has left in scratch.
    pub(super) fn split_passed(&mut self, files: &[TaskInput]) -> Result<Vec<TaskInput>> {
        let block_size = size_of(&self.number(&BLOCK_SIZE)?);
        // Even a file without rows has a header.
        let as_file = |share| InputFile {
            path: Path::root(),
            size: bytes_of(share).max(1),
            block_size,
            splittable: true,
        };
        let inputs = Vec::from_iter(files.iter().map(as_file));
        let numbered = Vec::from_iter(inputs.iter().enumerate());
        let splits = match self.text(&settings::INPUT_FORMAT).value.ends_with("CombineHiveInputFormat") {
            true => {
                let max = size_of(&self.number(&settings::MAX_SPLIT_SIZE)?);
                splits::combined(&numbered, &CombineLimits { max, min_per_node: 1 })
            }
            false => splits::per_file(&numbered, 1, size_of(&self.number(&settings::MIN_SPLIT_SIZE)?)),
        };
        let splits = splits.map_err(|_| self.too_many_tasks())?;
        self.check_task_count(splits.len() as u64)?;
        let mut passed = Vec::new();
        for split in &splits {
            let mut parts = Vec::new();
            for piece in &split.pieces {
                let whole = inputs.get(piece.file).map_or(1, |file| file.size);
                for part in files.get(piece.file).into_iter().flatten() {
                    let size = (u128::from(part.size) * u128::from(piece.bytes)).div_ceil(u128::from(whole));
                    parts.push((part.partition.as_str(), size as u64));
                }
            }
            passed.push(task_input(&mut parts.into_iter()));
        }
        Ok(passed)
    }
}
