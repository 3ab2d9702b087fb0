//! How many tasks a query's job has, and what each of them writes.

use std::cmp::Reverse;

use movelab_engine::{Engine, Job, JobKind, Piece, ReducerCount, Split, Splitting, total};
use movelab_hdfs::Path;
use movelab_sql::{Reducers, Source};

use super::input::{Input, Layout, size_of};
use super::{JobOutput, OutputFile, Plan, PlannedOutput};
use crate::metastore::{Table, partition_name, partition_values};
use crate::session::Session;
use crate::thrown::Result;
use crate::{Fact, NotModelled, Written, settings};

/// The value given to a dynamic partition column when the real one depends on the rows.
const UNKNOWN_VALUE: &str = "unknown";

/// Where a query's rows come from.
pub(crate) enum Rows<'a> {
    /// The scenario says what the job writes.
    Given(Vec<Written>),
    Read {
        sources: Vec<(Table, &'a Source)>,
        reducers: Reducers,
    },
}

impl Rows<'_> {
    pub fn has_reducers(&self) -> bool {
        matches!(self, Self::Read { reducers, .. } if *reducers != Reducers::None)
    }
}

/// The job that writes a query's rows.
pub(crate) struct QueryJob<'a> {
    pub rows: &'a Rows<'a>,
    pub outputs: Vec<JobOutput>,
    /// All rows of a dynamic partition go to one reducer.
    pub sorts_partitions: bool,
    /// How column statistics are summed up, if they are gathered: for the table, or by partition.
    pub column_statistics: Option<Reducers>,
    /// Where they are written, if that is not in scratch.
    pub statistics_output: Option<Path>,
}

/// The bytes that one task handles, by the partition that they were read from, in the order of the names.
type TaskInput = Vec<OutputFile>;

impl Session<'_> {
    pub(crate) fn engine(&self) -> Engine {
        if &*self.text(&settings::ENGINE).value == "tez" { Engine::Tez } else { Engine::MapReduce }
    }

    pub(super) fn plan_query(&mut self, query: &QueryJob<'_>) -> Result<Plan> {
        let engine = self.text(&settings::ENGINE);
        if !matches!(&*engine.value, "mr" | "tez") {
            self.note(Fact::NotModelled(NotModelled::Engine(engine)));
        }
        let (mut job, shares, input_directories) = match query.rows {
            Rows::Given(writes) => self.plan_given(writes)?,
            Rows::Read { sources, reducers } => self.plan_reading(sources, *reducers)?,
        };
        if query.sorts_partitions && job.reducers.is_some() {
            self.note(Fact::NotModelled(NotModelled::EarlierJobs));
        } else if query.sorts_partitions {
            job.reducers =
                self.count_reducers(Reducers::ByKey, total(job.splits.iter().map(|split| split.bytes)))?;
        }
        let sorters = job.reducers.as_ref().filter(|_| query.sorts_partitions).map(ReducerCount::count);
        self.check_task_count(sorters.unwrap_or(0))?;
        let mut outputs = Vec::new();
        for output in &query.outputs {
            let files = self.files_of(&shares, &output.dynamic_columns);
            let files = if let Some(count) = sorters { one_file_each(&files, count) } else { files };
            outputs.push(PlannedOutput { to: output.clone(), files });
        }
        job.outputs = output_sizes(&outputs);
        job.in_place = query.outputs.iter().any(JobOutput::is_in_place);
        let input_directories = if job.reducers.is_some() { 1 } else { input_directories };
        Ok(Plan { job, input_directories, outputs, statistics_reducers: None })
    }

    fn plan_given(&mut self, writes: &[Written]) -> Result<(Job, Vec<TaskInput>, usize)> {
        let mut files: Vec<_> = writes
            .iter()
            .flat_map(|written| written.sizes.iter().map(|size| (*size, &written.partition)))
            .collect();
        self.check_task_count(files.len() as u64)?;
        files.sort_by_key(|(size, partition)| (Reverse(*size), *partition));
        let splits = files.iter().map(|(bytes, _)| Split { bytes: *bytes, pieces: Vec::new() }).collect();
        let shares = files
            .iter()
            .map(|(size, partition)| vec![OutputFile { partition: (*partition).clone(), size: *size }])
            .collect();
        let layout = Layout { splitting: Splitting::Given, splits, grouping: None };
        Ok((self.job_of(JobKind::Query, Input::default(), layout), shares, writes.len()))
    }

    fn plan_reading(
        &mut self,
        sources: &[(Table, &Source)],
        reducers: Reducers,
    ) -> Result<(Job, Vec<TaskInput>, usize)> {
        let input = self.list_input(sources)?;
        let reducers = self.count_reducers(reducers, input.bytes())?;
        let mut layout = self.lay_out(&input, self.engine())?;
        let mut shares = number_tasks(&input, &mut layout);
        if let Some(reducers) = &reducers {
            self.check_task_count(reducers.count())?;
            shares = spread_evenly(&shares, reducers.count());
        }
        let divisor = size_of(&self.number(&movelab_engine::settings::OUTPUT_DIVISOR)?).max(1);
        shares.iter_mut().flatten().for_each(|part| part.size = part.size.div_ceil(divisor));
        let directories = input.directories();
        Ok((Job { reducers, ..self.job_of(JobKind::Query, input, layout) }, shares, directories))
    }

    pub(super) fn job_of(
        &self,
        kind: JobKind,
        input: Input,
        Layout { splitting, splits, grouping }: Layout,
    ) -> Job {
        let (engine, user) = (self.engine(), self.caller.user.clone());
        Job {
            kind,
            engine,
            user,
            inputs: input.files,
            splitting,
            splits,
            grouping,
            reducers: None,
            outputs: Vec::new(),
            in_place: false,
        }
    }

    pub(super) fn count_reducers(
        &self,
        reducers: Reducers,
        input_bytes: u64,
    ) -> Result<Option<ReducerCount>> {
        Ok(match reducers {
            Reducers::None => None,
            Reducers::Single => Some(ReducerCount::Single),
            Reducers::ByKey => Some(match self.number(&settings::REDUCERS)? {
                set if set.value > 0 => ReducerCount::Set(set),
                _ => {
                    let (bytes_per_reducer, most) =
                        (self.number(&settings::BYTES_PER_REDUCER)?, self.number(&settings::MAX_REDUCERS)?);
                    let count =
                        input_bytes.div_ceil(size_of(&bytes_per_reducer).max(1)).min(size_of(&most)).max(1);
                    ReducerCount::Estimated { count, input_bytes, bytes_per_reducer, most }
                }
            }),
        })
    }

    /// A dynamic column takes its value from the source's partition column of the same name.
    fn files_of(&mut self, shares: &[TaskInput], dynamic_columns: &[String]) -> Vec<Vec<OutputFile>> {
        let mut assumed = None;
        let mut target_of = |source: &str| {
            let value_of = |column: &String| {
                partition_values(source).find(|(name, _)| name == column).map(|(_, value)| value)
            };
            let known: Vec<_> = dynamic_columns.iter().map(value_of).collect();
            let values: Vec<_> =
                known.iter().map(|value| value.as_deref().unwrap_or(UNKNOWN_VALUE).to_owned()).collect();
            let name = partition_name(dynamic_columns, &values);
            if known.contains(&None) {
                assumed = Some(name.as_str().into());
            }
            name
        };
        let files_of_task = |share: &TaskInput| {
            // With no dynamic partitions a task writes its file even when it has no rows.
            if dynamic_columns.is_empty() {
                return vec![OutputFile {
                    partition: String::new(),
                    size: total(share.iter().map(|part| part.size)),
                }];
            }
            let filled = share.iter().filter(|part| part.size > 0);
            sum_of(&[filled
                .map(|part| OutputFile { partition: target_of(&part.partition), size: part.size })
                .collect()])
        };
        let files = shares.iter().map(files_of_task).collect();
        if let Some(assumed) = assumed {
            self.note(Fact::NotModelled(NotModelled::PartitionValues { assumed }));
        }
        files
    }
}

/// Sums the bytes of each partition.
fn task_input(parts: &mut dyn Iterator<Item = (&str, u64)>) -> TaskInput {
    let mut parts: Vec<(&str, u64)> = parts.collect();
    parts.sort_by_key(|(partition, _)| *partition);
    let mut share = TaskInput::with_capacity(1);
    for (partition, size) in parts {
        match share.last_mut().filter(|last| last.partition == partition) {
            Some(last) => last.size = last.size.saturating_add(size),
            None => share.push(OutputFile { partition: partition.to_owned(), size }),
        }
    }
    share
}

fn sum_of(shares: &[TaskInput]) -> TaskInput {
    task_input(&mut shares.iter().flatten().map(|part| (part.partition.as_str(), part.size)))
}

/// Puts the largest split first, as Hadoop numbers tasks, and returns what each one holds.
pub(super) fn number_tasks(input: &Input, layout: &mut Layout) -> Vec<TaskInput> {
    layout.splits.sort_by_key(|split| Reverse(split.bytes));
    let part = |piece: &Piece| (input.partitions.get(piece.file).map_or("", |name| name), piece.bytes);
    layout.splits.iter().map(|split| task_input(&mut split.pieces.iter().map(part))).collect()
}

/// Real shares depend on the keys of the rows, which files here do not have.
fn spread_evenly(mappers: &[TaskInput], reducers: u64) -> Vec<TaskInput> {
    let whole = sum_of(mappers);
    let part = |bytes: u64, reducer: u64| bytes / reducers + u64::from(reducer < bytes % reducers);
    (0..reducers)
        .map(|reducer| {
            whole
                .iter()
                .map(|all| OutputFile { partition: all.partition.clone(), size: part(all.size, reducer) })
                .collect()
        })
        .collect()
}

/// Deals the partitions to the reducers in turn. Real Hive goes by a hash of their values.
fn one_file_each(tasks: &[Vec<OutputFile>], reducers: u64) -> Vec<Vec<OutputFile>> {
    let mut dealt: Vec<_> = (0..reducers).map(|_| Vec::new()).collect();
    for (turn, file) in (0..dealt.len()).cycle().zip(sum_of(tasks)) {
        if let Some(files) = dealt.get_mut(turn) {
            files.push(file);
        }
    }
    dealt
}

pub(super) fn output_sizes(outputs: &[PlannedOutput]) -> Vec<u64> {
    outputs.iter().flat_map(|output| output.files.iter().flatten()).map(|file| file.size).collect()
}
