//! The way of a query's result to its destination: staging, the job, the merge and the move.

use movelab_engine::{Aim, Phase};
use movelab_hdfs::Path;
use movelab_sql::Reducers;

use super::destination::Destination;
use crate::job::{JobOutput, QueryJob, Rows};
use crate::metastore::{Counted, Table};
use crate::moving::Load;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::transactions::{AcidWrite, WriteRoute};
use crate::write_ids::WriteLog;
use crate::{Fact, Question, Swallowed, Transactional, Upkeep, settings};

/// A destination with the directories that its files pass through.
struct Sink {
    destination: Destination,
    /// Where the job writes.
    written: Path,
    /// What the final move takes. It is `written` unless the plan has a merge stage.
    staged: Path,
    statistics: Path,
    /// For an encrypted table: where its column statistics are written, and that query's own statistics.
    column_staging: Option<[Path; 2]>,
    /// A write to a transactional table, or to buckets, is never merged.
    merge: Option<Question>,
    write: Option<AcidWrite>,
    /// How the names of the partitions start, if the job's rows will be all that they hold.
    counted: Option<String>,
}

impl Session<'_> {
    /// Compiles a query, runs its jobs and moves each result into place.
    pub(super) fn write_result<'q>(
        &mut self,
        analyse: impl FnOnce(&mut Self) -> Result<(Rows<'q>, Vec<Destination>)>,
    ) -> Result {
        let (rows, sorts_partitions, mut sinks) = self.phase(Phase::Prepare, |hive| {
            let (rows, destinations) = analyse(hive)?;
            let sorts = hive.sorts_partitions(&destinations, &rows);
            let sinks = hive.plan_sinks(destinations, &rows, sorts)?;
            hive.check_partition_filters(&rows)?;
            hive.note_overlooked_target(&rows);
            hive.note_anti_join_losses(&rows);
            rows.check_hints()?;
            let has_buckets = sinks.iter().any(|sink| hive.buckets_of(&sink.destination).is_some());
            if hive.writes_branches(&rows, sorts || has_buckets) {
                hive.refuse_base_of_branches(&sinks)?;
            }
            Ok::<_, Thrown>((rows, sorts, sinks))
        })?;
        if sinks.is_empty() {
            return Ok(());
        }
        let outputs = sinks.iter().map(|sink| self.job_output_of(sink)).collect();
        let column_statistics = sinks.iter().find_map(|sink| self.column_statistics(&sink.destination));
        let statistics_output =
            sinks.iter().find_map(|sink| sink.column_staging.clone()).map(|[result, _]| result);
        let query = QueryJob { rows: &rows, outputs, sorts_partitions, column_statistics, statistics_output };
        self.run_to_sinks(&query, &mut sinks)
    }

    /// Every branch would write the same buckets of the one base.
    fn refuse_base_of_branches(&mut self, sinks: &[Sink]) -> Result {
        if !sinks.iter().filter_map(|sink| sink.write).any(|it| it.is_base && it.kind == Transactional::Full)
        {
            return Ok(());
        }
        let refusal = format!(
            "QueryId={} is not supported due to OVERWRITE and UNION ALL.  Please use truncate + insert",
            self.query.execution_id()
        );
        self.note_failure(&Thrown::of("java.lang.UnsupportedOperationException", refusal.clone()));
        self.print(format!("FAILED: Error in acquiring locks: {refusal}"));
        Err(Thrown::Reported)
    }

    fn run_to_sinks(&mut self, query: &QueryJob<'_>, sinks: &mut [Sink]) -> Result {
        let statistics = self.statistics_directories(sinks);
        // Hive runs its tasks level by level, so a merge stage lets the statistics job in before the move.
        let has_merge_stage = sinks.iter().any(|sink| sink.written != sink.staged);
        let late_job = self.phase(Phase::Job, |hive| match hive.run_query_job(query, &statistics)? {
            Some(job) if has_merge_stage => hive.run_job(job, &[]).map(|()| None),
            job => Ok(job),
        })?;
        if sinks.iter().any(|sink| sink.merge.is_some()) {
            let has_branches = self.writes_branches(query.rows, query.target_shuffles());
            self.phase(Phase::Merge, |hive| {
                sinks.iter_mut().try_for_each(|sink| hive.merge_stage(sink, has_branches))
            })?;
        }
        self.phase(Phase::Move, |hive| sinks.iter().try_for_each(|sink| hive.final_move(sink)))?;
        for sink in &*sinks {
            if let Destination::NewTable { table, .. } = &sink.destination {
                let writes = sink.write.map(|write| WriteLog::starting_with(write.id)).unwrap_or_default();
                self.ddl_task(|hive| hive.register_table(&Table { writes, ..table.clone() }))?;
            }
            if let Some((table, start)) = sink.destination.table().zip(sink.counted.as_ref()) {
                let counted = match query.column_statistics {
                    Some(_) => Counted::Columns,
                    None if statistics.is_empty() => Counted::Nothing,
                    None => Counted::Rows,
                };
                self.world.metastore.set_counted(&table.name, start, counted);
            }
        }
        let collected = sinks.iter().filter(|sink| sink.destination.table().is_some()).filter_map(|sink| {
            statistics.iter().find(|directory| **directory == sink.statistics).or(statistics.first())
        });
        let collected: Vec<_> = collected.collect();
        self.phase(Phase::CleanUp, |hive| {
            late_job.map_or(Ok(()), |job| hive.run_job(job, &[]))?;
            collected.into_iter().try_for_each(|directory| hive.collect_statistics(directory))?;
            if query.column_statistics.is_some() {
                hive.store_column_statistics()?;
            }
            hive.remove_query_directories();
            Ok(())
        })
    }

    fn store_column_statistics(&mut self) -> Result {
        let unconverted = self.query.unconverted.take().filter(|_| self.traits.statistics_convert_values);
        let Some(partition) = unconverted else { return Ok(()) };
        self.note(Fact::Upkeep(Upkeep::StatisticsMissPartition { partition: partition.into() }));
        self.note_failure(&Thrown::hive("Failed to run stats task"));
        Err(self.report_task("exec.StatsTask", 1, None))
    }

    fn sorts_partitions(&mut self, destinations: &[Destination], rows: &Rows<'_>) -> bool {
        let query = rows.query.filter(|_| rows.of_targets.is_empty() && self.traits.sort_skips_constants);
        let is_fixed =
            |columns: &[String]| columns.is_empty() || query.is_some_and(|it| it.fixes_partition(columns));
        if destinations.iter().all(|destination| is_fixed(destination.dynamic_columns())) {
            return false;
        }
        let setting = match self.flag_if_any(&settings::SORT_PARTITIONS) {
            Some(switch) => switch.with(switch.value.to_string().into()),
            None => self.text(&settings::SORT_PARTITIONS_THRESHOLD),
        };
        self.decide(Question::SortsPartitions { setting })
    }

    /// Hive names every result and its statistics first, and adds the merge stages afterwards.
    fn plan_sinks(
        &mut self,
        destinations: Vec<Destination>,
        rows: &Rows<'_>,
        sorts: bool,
    ) -> Result<Vec<Sink>> {
        let (mut sinks, mut adds_reducer) = (Vec::new(), sorts);
        for (index, destination) in destinations.into_iter().enumerate() {
            let has_reducers =
                adds_reducer || rows.has_reducers_at(index, self.traits.plans_filtered_targets_last);
            let (base, staged, write) = self.stage_write(&destination)?;
            let statistics = match self.traits.statistics_for_each_output {
                true => self.intermediate_path(&base)?,
                false => self.staging_path(&staged)?,
            };
            let gathers = self.column_statistics(&destination).is_some();
            let column_staging = match &destination {
                Destination::Table(load) if gathers => self.stage_column_statistics(&load.table)?,
                _ => None,
            };
            destination.table().map_or(Ok(()), |table| self.require_transaction_manager(table))?;
            let is_local = matches!(destination, Destination::Directory { local: true, .. });
            let has_buckets = self.buckets_of(&destination).is_some();
            let merge =
                (write.is_none() && !has_buckets).then(|| self.merge_question(has_reducers, is_local));
            // The reducer for the statistics is in the plan when the next destination is looked at.
            adds_reducer |= gathers;
            let counted = match &destination {
                Destination::Table(load) => {
                    let old = self.world.storage.latest().get(&self.destination_of(load));
                    let is_empty = || old.is_none_or(|it| it.children().all(|entry| entry.is_hidden()));
                    (load.overwrite || is_empty()).then(|| load.static_name())
                }
                _ => Some(String::new()),
            };
            sinks.push(Sink {
                counted,
                destination,
                written: staged.clone(),
                staged,
                statistics,
                column_staging,
                merge,
                write,
            });
        }
        for sink in sinks.iter_mut().filter(|sink| sink.merge.as_ref().is_some_and(Question::answer)) {
            sink.written = match self.traits.merge_stages_under_result {
                true => self.staging_path(&sink.staged)?,
                false => self.path_beside(&sink.staged),
            };
        }
        Ok(sinks)
    }

    /// The directories that the job makes for statistics, if it writes to a table.
    fn statistics_directories(&self, sinks: &[Sink]) -> Vec<Path> {
        if !sinks.iter().any(|sink| sink.destination.table().is_some())
            || !self.flag(&settings::GATHER_STATISTICS).value
        {
            return Vec::new();
        }
        let all = sinks.iter().rev().map(|sink| sink.statistics.clone());
        let inner = sinks.iter().filter_map(|sink| sink.column_staging.clone()).map(|[_, own]| own);
        all.take(if self.traits.statistics_for_each_output { sinks.len() } else { 1 }).chain(inner).collect()
    }

    fn column_statistics(&self, destination: &Destination) -> Option<Reducers> {
        let table = match destination {
            Destination::NewTable { .. } if !self.traits.ctas_gathers_column_statistics => None,
            _ => destination.table(),
        }?;
        let is_on = self.flag_if_any(&settings::COLUMN_STATISTICS)?.value
            && self.flag(&settings::GATHER_STATISTICS).value;
        is_on.then_some(if table.partitioned_by.is_empty() { Reducers::Single } else { Reducers::ByKey })
    }

    /// Column statistics are a query on the table, so those of an encrypted one are staged like its rows.
    fn stage_column_statistics(&mut self, table: &Table) -> Result<Option<[Path; 2]>> {
        self.as_inner_query(self.traits.removes_statistics_staging, |hive| {
            let Some(result) = hive.encrypted_result_directory(&table.location)? else { return Ok(None) };
            Ok(Some([hive.staging_path(&result)?, hive.staging_path(&result)?]))
        })
    }

    fn job_output_of(&self, Sink { destination, written, write, .. }: &Sink) -> JobOutput {
        JobOutput {
            directory: written.clone(),
            dynamic_columns: destination.dynamic_columns().to_vec(),
            dynamic_types: match destination {
                Destination::Table(Load { table, static_values, .. }) => {
                    table.partition_types.iter().skip(static_values.len()).cloned().collect()
                }
                _ => Vec::new(),
            },
            branch: None,
            commits_apart: false,
            buckets: self.buckets_of(destination),
            extension: if self.writes_text(destination) { self.compressed_extension() } else { "" },
            replaces_table: matches!(destination, Destination::Table(load) if load.overwrite),
            appends_to: match destination {
                Destination::Table(load) if !load.overwrite => Some(self.destination_of(load)),
                _ => None,
            },
            write: write.zip(destination.table().map(|table| table.location.clone())),
        }
    }

    fn merge_stage(&mut self, sink: &mut Sink, has_branches: bool) -> Result {
        if sink.merge.clone().is_some_and(|question| self.decide(question)) {
            sink.staged = self.merge_or_move(&self.job_output_of(sink), &sink.staged, has_branches)?;
        }
        Ok(())
    }

    fn final_move(&mut self, Sink { destination, staged, write, .. }: &Sink) -> Result {
        self.move_task(|hive| match (destination, write) {
            (Destination::Table(load), _) => hive.load(staged, load, write.as_ref()),
            (Destination::Directory { path, local, .. }, _) => {
                hive.move_directory(staged, path, *local, Some(Aim::Export))
            }
            (Destination::NewTable { path, .. }, None) => {
                hive.move_directory(staged, path, false, Some(Aim::NewTable))
            }
            (Destination::NewTable { table, .. }, Some(write)) => {
                if write.route == WriteRoute::Staged {
                    hive.move_buckets(staged, &table.location, write)?;
                }
                hive.note_commit(table, write);
                Ok(())
            }
        })
    }

    /// `StatsTask` connects to its directory, which makes it anew, and deletes it when it is done.
    pub(super) fn collect_statistics(&mut self, directory: &Path) -> Result {
        let collected = self.fs().mkdirs(directory).and_then(|_| self.fs().delete(directory, true));
        self.swallow(Swallowed::Statistics, directory, collected).map(drop)
    }
}
