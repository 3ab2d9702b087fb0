//! Statements that write the result of a query: `INSERT`, and the query of `CREATE TABLE AS SELECT`.

use movelab_hdfs::Path;

use super::names::{check_columns, leading_values};
use crate::hql::{Input, Insert, PartitionSpec, Place, TableName, Target};
use crate::job::Rows;
use crate::metastore::Table;
use crate::moving::Load;
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown};
use crate::{Fact, HiveVersion, NotModelled, Phase, Question, Swallowed, Written, settings};

const STRICT_MODE: &str = "Dynamic partition strict mode requires at least one static partition column. \
                           To turn this off set hive.exec.dynamic.partition.mode=nonstrict";
const DYNAMIC_PARTITIONS_OFF: &str = "Dynamic partition is disabled. Either enable it by setting \
                                      hive.exec.dynamic.partition=true or specify partition column values";
pub(super) const NEED_PARTITION: &str =
    "Need to specify partition columns because the destination table is partitioned";

/// Where one result of a query goes.
pub(super) enum Destination {
    Table(Load),
    /// The path is as the statement wrote it.
    Directory {
        path: Path,
        local: bool,
    },
    /// CTAS stages under `staged_in`. The table is registered once its directory is in place.
    NewTable {
        table: Table,
        path: Path,
        staged_in: Path,
    },
}

/// A destination with the directories that its files pass through.
pub(super) struct Sink {
    destination: Destination,
    /// Where the job writes.
    written: Path,
    /// What the final move takes. It is `written` unless the plan has a merge stage.
    staged: Path,
    statistics: Path,
    merge: Question,
}

impl Destination {
    fn dynamic_columns(&self) -> &[String] {
        match self {
            Self::Table(load) => load.dynamic_columns(),
            _ => &[],
        }
    }

    fn is_table(&self) -> bool {
        !matches!(self, Self::Directory { .. })
    }
}

impl Session<'_> {
    pub(super) fn insert(&mut self, inserts: &[Insert]) -> Result {
        let Some(first) = inserts.first() else {
            return Ok(());
        };
        self.write_result(|hive| {
            let mut destinations = Vec::new();
            for insert in inserts {
                destinations.extend(hive.destination(&insert.target)?);
            }
            let rows = match &first.input {
                Input::Query(query) => hive.rows_of(query),
                Input::Values(rows) => hive.rows_of_values(rows)?,
            };
            Ok((rows, destinations))
        })
    }

    /// Compiles a query, runs its jobs and moves each result into place.
    pub(super) fn write_result<'q>(
        &mut self,
        analyse: impl FnOnce(&mut Self) -> Result<(Rows<'q>, Vec<Destination>)>,
    ) -> Result {
        let (rows, mut sinks) = self.phase(Phase::Prepare, |hive| {
            let (rows, destinations) = analyse(hive)?;
            let sinks = hive.plan_sinks(destinations, &rows)?;
            Ok::<_, Thrown>((rows, sinks))
        })?;
        if sinks.is_empty() {
            return Ok(());
        }
        let statistics = self.statistics_directories(&sinks);
        let outputs: Vec<_> =
            sinks.iter().map(|sink| (sink.written.clone(), sink.destination.dynamic_columns())).collect();
        self.phase(Phase::Job, |hive| hive.run_query_job(&rows, &outputs, &statistics))?;
        self.phase(Phase::Merge, |hive| sinks.iter_mut().try_for_each(|sink| hive.merge_stage(sink)))?;
        self.phase(Phase::Move, |hive| sinks.iter().try_for_each(|sink| hive.final_move(sink)))?;
        for sink in &sinks {
            if let Destination::NewTable { table, .. } = &sink.destination {
                self.ddl_task(|hive| hive.register_table(table))?;
            }
        }
        let collected = sinks.iter().filter(|sink| sink.destination.is_table()).filter_map(|sink| {
            statistics.iter().find(|directory| **directory == sink.statistics).or(statistics.first())
        });
        let collected: Vec<_> = collected.collect();
        self.phase(Phase::CleanUp, |hive| {
            collected.into_iter().try_for_each(|directory| hive.collect_statistics(directory))?;
            hive.remove_query_directories();
            Ok(())
        })
    }

    /// `None` when `IF NOT EXISTS` finds the partition there.
    fn destination(&mut self, target: &Target) -> Result<Option<Destination>> {
        match target {
            Target::Directory { path, local, .. } => {
                Ok(Some(Destination::Directory { path: Path::parse(&path.value)?, local: *local }))
            }
            Target::Table { table: name, partition, partition_place, overwrite, if_not_exists, .. } => {
                let table = self.insert_target(name, partition)?;
                let static_values = self.static_values(&table, name, partition, *partition_place)?;
                if table.bucketed {
                    self.note(Fact::NotModelled(NotModelled::Buckets));
                }
                let load = Load { table, static_values, overwrite: *overwrite, local_source: false };
                if *if_not_exists
                    && self.world.metastore.partition(&load.table.name, &load.static_name()).is_some()
                {
                    self.note_skipped(format!("{}/{}", load.table.name, load.static_name()));
                    return Ok(None);
                }
                Ok(Some(Destination::Table(load)))
            }
        }
    }

    fn insert_target(&self, name: &TableName, spec: &PartitionSpec) -> Result<Table> {
        let table = match self.require_target(name) {
            Err(_) if name.database.is_some() => {
                let class = "org.apache.hadoop.hive.ql.metadata.InvalidTableException";
                return Err(Thrown::semantic(format!("{class}: Table not found {}", name.name)));
            }
            table => table?,
        };
        match check_columns(&table, spec) {
            Err(thrown) if !self.traits.later_wording => Err(Thrown::semantic(thrown.message())),
            checked => checked.map(|()| table),
        }
    }

    fn static_values(
        &mut self,
        table: &Table,
        name: &TableName,
        spec: &PartitionSpec,
        clause: Place,
    ) -> Result<Vec<String>> {
        let (values, place) = (leading_values(table, spec), name.place);
        if spec.is_empty() && !table.partitioned_by.is_empty() {
            return Err(Thrown::semantic(format!(
                "{place} {NEED_PARTITION}. Error encountered near token '{}'",
                name.name
            )));
        }
        let last_value = spec.iter().rev().find_map(|(_, value)| value.as_deref());
        let given = spec.iter().filter(|(_, value)| value.is_some()).count();
        if given < spec.len() && given == 0 {
            let mode = self.text(&settings::DYNAMIC_PARTITION_MODE);
            if !self.decide(Question::AllowsOnlyDynamicColumns { table: table.name.to_string().into(), mode })
            {
                return Err(Thrown::numbered(10096, STRICT_MODE));
            }
        }
        let refusal = |code, text| {
            Thrown::numbered(code, format!("Line {clause} {text} ''{}''", last_value.unwrap_or_default()))
        };
        if spec.len() < table.partitioned_by.len() {
            Err(refusal(10006, "Partition not found"))
        } else if values.len() < given {
            Err(refusal(10094, "Dynamic partition cannot be the parent of a static partition"))
        } else if given < spec.len() && !self.flag(&settings::DYNAMIC_PARTITIONS).value {
            Err(Thrown::semantic(format!(
                "{place} {DYNAMIC_PARTITIONS_OFF}. Error encountered near token '{}'",
                name.name
            )))
        } else {
            Ok(values)
        }
    }

    /// One mapper writes the rows as text: a byte after each value, as its separator or the line's end.
    fn rows_of_values(&self, rows: &[Vec<String>]) -> Result<Rows<'static>> {
        if self.version() == HiveVersion::V0_13 {
            let class = "org.apache.hadoop.hive.ql.parse.ParseException";
            return Err(Thrown::of(class, "cannot recognize input near 'VALUES' in select clause"));
        }
        let size = rows.iter().flatten().map(|value| value.len() as u64 + 1).sum();
        let written = [Written { partition: String::new(), sizes: vec![size] }];
        Ok(Rows::Given(self.request.writes.unwrap_or(&written).to_vec()))
    }

    /// Hive names every result and its statistics first, and adds the merge stages afterwards.
    fn plan_sinks(&mut self, destinations: Vec<Destination>, rows: &Rows<'_>) -> Result<Vec<Sink>> {
        let mut sinks = Vec::new();
        for destination in destinations {
            let (target, staged) = self.stage(&destination)?;
            let statistics = match self.traits.statistics_for_each_output {
                true => self.intermediate_path(&target)?,
                false => self.staging_path(&staged)?,
            };
            let is_local = matches!(destination, Destination::Directory { local: true, .. });
            let merge = self.merge_question(rows.has_reducers(), is_local);
            sinks.push(Sink { destination, written: staged.clone(), staged, statistics, merge });
        }
        for sink in sinks.iter_mut().filter(|sink| sink.merge.answer()) {
            sink.written = self.path_beside(&sink.staged);
        }
        Ok(sinks)
    }

    /// Returns the path that Hive stages for, and the staged directory.
    fn stage(&mut self, destination: &Destination) -> Result<(Path, Path)> {
        match destination {
            Destination::Table(load) => {
                let target = self.destination_of(load);
                self.report.targets.push(target.clone());
                Ok((target.clone(), self.stage_result(&target, &target)?))
            }
            Destination::Directory { path, local: true } => {
                let target = self.on_local_disk(path)?;
                self.report.targets.push(target);
                Ok((path.clone(), self.scratch_path()?))
            }
            Destination::Directory { path, local: false } => {
                let staged = self.fs().qualify(path).map_err(Thrown::from).and_then(|target| {
                    self.report.targets.push(target.clone());
                    self.stage_result(&target, &target)
                });
                let refusal =
                    |_: &Thrown| Thrown::semantic(format!("Error creating temporary folder on: {path}"));
                Ok((path.clone(), staged.catch_all(refusal)?))
            }
            Destination::NewTable { table, staged_in, .. } => {
                self.report.targets.push(table.location.clone());
                let first = self.stage_result(staged_in, &table.location).catch_all(|_| {
                    Thrown::semantic(format!(
                        "0:0 Error creating temporary folder on: {staged_in}. Error encountered near token 'TOK_TMP_FILE'"
                    ))
                })?;
                Ok((first.clone(), self.path_beside(&first)))
            }
        }
    }

    /// The directories that the job makes for statistics, if it writes to a table.
    fn statistics_directories(&self, sinks: &[Sink]) -> Vec<Path> {
        if !sinks.iter().any(|sink| sink.destination.is_table())
            || !self.flag(&settings::GATHER_STATISTICS).value
        {
            return Vec::new();
        }
        let all = sinks.iter().rev().map(|sink| sink.statistics.clone());
        all.take(if self.traits.statistics_for_each_output { sinks.len() } else { 1 }).collect()
    }

    fn merge_stage(&mut self, sink: &mut Sink) -> Result {
        if self.decide(sink.merge.clone()) {
            sink.staged =
                self.merge_or_move(&sink.written, &sink.staged, sink.destination.dynamic_columns().len())?;
        }
        Ok(())
    }

    fn final_move(&mut self, Sink { destination, staged, .. }: &Sink) -> Result {
        self.move_task(|hive| match destination {
            Destination::Table(load) => hive.load(staged, load),
            Destination::Directory { path, local } => hive.move_directory(staged, path, *local),
            Destination::NewTable { path, .. } => hive.move_directory(staged, path, false),
        })
    }

    /// `StatsTask` connects to its directory, which makes it anew, and deletes it when it is done.
    fn collect_statistics(&mut self, directory: &Path) -> Result {
        let collected = self.fs().mkdirs(directory).and_then(|_| self.fs().delete(directory, true));
        self.swallow(Swallowed::Statistics, directory, collected).map(drop)
    }
}
