//! How many tasks a query's job has, and what each of them writes.

use std::cmp::Reverse;

use movelab_engine::{Engine, Job, JobKind, Piece, Split, Splitting, total};
use movelab_sql::{Key, Reducers, Sorting, Source};

use super::input::Input;
use super::layout::Layout;
use super::writers::{SMALLEST_ROW, Writers};
use super::{JobOutput, Origin, OutputFile, Plan, PlannedOutput, QueryJob, Vertex, earlier};
use crate::metastore::Table;
use crate::session::Session;
use crate::thrown::Result;
use crate::{Fact, NotModelled, Written, settings};

/// The bytes that one task handles, by the partition that they were read from, in the order of the names.
pub(super) type TaskInput = Vec<OutputFile>;

/// A whole query, or on Tez one branch of its `UNION ALL`.
pub(super) struct Part<'a> {
    pub given: Option<&'a [Written]>,
    pub sources: &'a [(Table, &'a Source)],
    /// The splits of what earlier jobs have written.
    pub passed: &'a [TaskInput],
    pub reducers: Reducers,
    pub keys: &'a [Key],
    pub sorting: Sorting,
    pub outputs: &'a [JobOutput],
}

impl Session<'_> {
    pub(crate) fn engine(&self) -> Engine {
        if self.text(&settings::ENGINE).value.eq_ignore_ascii_case("tez") {
            Engine::Tez
        } else {
            Engine::MapReduce
        }
    }

    pub(super) fn plan_query(&mut self, query: &QueryJob<'_>, passed: &[TaskInput]) -> Result<Plan> {
        let engine = self.text(&settings::ENGINE);
        if !["mr", "tez"].iter().any(|known| engine.value.eq_ignore_ascii_case(known)) {
            self.note(Fact::NotModelled(NotModelled::Engine(engine)));
        }
        let QueryJob { rows, outputs, .. } = query;
        self.query.replaces_table = outputs.iter().any(|output| output.replaces_table);
        let given = if let Origin::Given(writes) = &rows.origin { Some(writes.as_slice()) } else { None };
        let read = rows.last_job().map(|(joined, job)| joined.read_by(job));
        let whole = Part {
            given,
            sources: read
                .as_deref()
                .filter(|it| !it.is_empty() || !passed.is_empty())
                .unwrap_or(rows.sources()),
            passed,
            reducers: rows.reducers(),
            keys: rows.keys(),
            sorting: rows.query.map_or(Sorting::Other, |query| query.sorting),
            outputs,
        };
        let plan = match self.writes_branches(rows, query.target_shuffles()) {
            true => self.plan_branches(query, &whole)?,
            false => self.plan_part(query, &whole)?,
        };
        self.add_held_vertices(rows, plan)
    }

    pub(super) fn plan_part(&mut self, query: &QueryJob<'_>, part: &Part<'_>) -> Result<Plan> {
        let (mut job, mut shares, input_directories) = match part.given {
            Some(writes) if query.rows.are_made => self.plan_one_mapper(writes),
            Some(writes) => self.plan_given(writes)?,
            None => self.plan_reading(part.sources)?,
        };
        earlier::add_splits(&mut job, &mut shares, part.passed);
        // On MapReduce each branch of constants has a mapper in the one job.
        let has_branches = job.engine == Engine::MapReduce && part.given.is_none();
        let constants = query.rows.branches().iter().filter(|it| has_branches && it.sources == 0);
        let one_row = |_| vec![OutputFile { partition: String::new(), size: SMALLEST_ROW }];
        let constants = Vec::from_iter(constants.map(one_row));
        earlier::add_splits(&mut job, &mut shares, &constants);
        let must_run = job.engine == Engine::Tez && part.outputs.iter().any(|output| output.replaces_table);
        let is_map_only = part.reducers == Reducers::None && !query.target_shuffles();
        // A query that can give no row still gets one mapper, unless that has pruned every partition.
        let is_null_scan = |(table, source): &(Table, &Source)| {
            source.gives_no_rows()
                && (table.partitioned_by.is_empty() || query.rows.query.is_some_and(|it| it.limit == Some(0)))
        };
        let gets_mapper = must_run && is_map_only && self.traits.empty_directory_gets_mapper;
        if shares.is_empty() && (gets_mapper || part.sources.iter().any(is_null_scan)) {
            job.splits.push(Split::default());
            shares.push(TaskInput::new());
        }
        let mut vertices: Vec<Vertex> = Vec::new();
        for (index, to) in part.outputs.iter().enumerate() {
            let own = query.rows.of_targets.get(index).copied();
            let Writers { reducers, dealing, files } = self.plan_writers(query, part, own, to, &shares)?;
            let (has_reducers, output) = (reducers.is_some(), PlannedOutput { to: to.clone(), files });
            let splits = if index == 0 { job.splits.len() } else { 0 };
            match vertices.last_mut().filter(|last| !last.has_reducers && !has_reducers) {
                Some(mappers) => mappers.outputs.push(output),
                None => vertices.push(Vertex { splits, has_reducers, outputs: vec![output] }),
            }
            if job.reducers.is_none() {
                (job.reducers, job.dealing) = (reducers, dealing);
            }
        }
        job.in_place = part.outputs.iter().any(JobOutput::is_in_place);
        let fed = query.rows.last_job().filter(|_| part.given.is_none()).map_or(0, |(_, job)| job.fed.len());
        let others =
            fed + if query.rows.are_made { query.rows.branches().len().max(1) } else { constants.len() };
        let preparations = self.preparations(input_directories + others, part.sources.len() + others);
        let preparations = if job.reducers.is_some() { 1 } else { preparations };
        Ok(Plan::new(job, preparations, vertices))
    }

    fn plan_one_mapper(&self, rows: &[Written]) -> (Job, Vec<TaskInput>, usize) {
        let share =
            task_input(&mut rows.iter().map(|it| (it.partition.as_str(), total(it.sizes.iter().copied()))));
        let splits = vec![Split { bytes: total(share.iter().map(|it| it.size)), pieces: Vec::new() }];
        let layout = Layout { splitting: Splitting::Given, splits, grouping: None };
        (self.job_of(JobKind::Query, Input::default(), layout), vec![share], 0)
    }

    fn plan_given(&mut self, writes: &[Written]) -> Result<(Job, Vec<TaskInput>, usize)> {
        let mut files: Vec<_> = writes
            .iter()
            .flat_map(|written| written.sizes.iter().map(|size| (*size, &written.partition)))
            .collect();
        self.check_task_count(files.len() as u64)?;
        // Two stable sorts by keys that others use too add no code to the page.
        files.sort_by_cached_key(|(_, partition)| partition.as_str());
        files.sort_by_cached_key(|(size, _)| Reverse(*size));
        let splits = files.iter().map(|(bytes, _)| Split { bytes: *bytes, pieces: Vec::new() }).collect();
        let shares = files
            .iter()
            .map(|(size, partition)| vec![OutputFile { partition: (*partition).clone(), size: *size }])
            .collect();
        let layout = Layout { splitting: Splitting::Given, splits, grouping: None };
        Ok((self.job_of(JobKind::Query, Input::default(), layout), shares, writes.len()))
    }

    pub(super) fn plan_reading(
        &mut self,
        sources: &[(Table, &Source)],
    ) -> Result<(Job, Vec<TaskInput>, usize)> {
        if self.engine() == Engine::Tez && sources.len() > 1 {
            return self.plan_each_source(sources);
        }
        if sources.is_empty() && self.engine() == Engine::MapReduce {
            return self.plan_given(&[]);
        }
        let input = self.list_input(sources)?;
        let mut layout = self.lay_out(&input)?;
        let shares = match self.engine() {
            Engine::Tez => shares_of(&input, &layout),
            _ => number_tasks(&input, &mut layout),
        };
        let directories = input.directories();
        Ok((self.job_of(JobKind::Query, input, layout), shares, directories))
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
            dealing: None,
            branches: 0,
            feeds_next_job: false,
            outputs: Vec::new(),
            in_place: false,
            umask: None,
        }
    }
}

/// In the order of the partitions' names, and within one as they came.
pub(super) fn by_partition<'a>(parts: &mut dyn Iterator<Item = (&'a str, u64)>) -> Vec<(&'a str, u64)> {
    let mut parts: Vec<(&str, u64)> = parts.collect();
    parts.sort_by_cached_key(|(partition, _)| *partition);
    parts
}

/// Sums the bytes of each partition.
pub(super) fn task_input(parts: &mut dyn Iterator<Item = (&str, u64)>) -> TaskInput {
    let mut share = TaskInput::with_capacity(1);
    for (partition, size) in by_partition(parts) {
        match share.last_mut().filter(|last| last.partition == partition) {
            Some(last) => last.size = last.size.saturating_add(size),
            None => share.push(OutputFile { partition: partition.to_owned(), size }),
        }
    }
    share
}

/// Puts the largest split first, as Hadoop numbers tasks, and returns what each one holds.
pub(super) fn number_tasks(input: &Input, layout: &mut Layout) -> Vec<TaskInput> {
    largest_first(&mut layout.splits);
    shares_of(input, layout)
}

pub(super) fn largest_first(splits: &mut [Split]) {
    splits.sort_by_cached_key(|split| Reverse(split.bytes));
}

fn shares_of(input: &Input, layout: &Layout) -> Vec<TaskInput> {
    let parts = |&Piece { file, bytes, .. }: &Piece| {
        let first = input.repeats.partition_point(|(files, _)| files.end <= file);
        let repeats = input.repeats.iter().skip(first).take_while(move |(files, _)| files.contains(&file));
        input
            .partitions
            .get(file)
            .into_iter()
            .chain(repeats.map(|(_, name)| name))
            .map(move |name| (&**name, bytes))
    };
    layout.splits.iter().map(|split| task_input(&mut split.pieces.iter().flat_map(parts))).collect()
}
