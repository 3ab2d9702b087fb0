//! Where a query's rows come from, and a `SELECT` whose result only goes to the screen.

use movelab_engine::{Phase, total};
use movelab_hdfs::{Access, ErrorKind, FsError, Path};
use movelab_sql::{MadeRows, Query, Source, UNKNOWN_VALUE, split_row};

use crate::job::{JobOutput, Origin, QueryJob, Rows};
use crate::metastore::{Table, partition_name};
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown};
use crate::{ASSUMED_WRITES, Fact, NotModelled, Written, settings};

impl Session<'_> {
    /// `dynamic` are the partition columns that the last values of each row fill.
    pub(super) fn rows_of<'q>(&mut self, query: &'q Query, dynamic: &[String]) -> Result<Rows<'q>> {
        self.check_query(query)?;
        match &query.made_rows {
            Some(rows) => Ok(self.made_rows(rows, Some(query), dynamic)),
            None => self.rows_unchecked(query),
        }
    }

    pub(super) fn made_rows<'q>(
        &mut self,
        rows: &MadeRows,
        query: Option<&'q Query>,
        dynamic: &[String],
    ) -> Rows<'q> {
        if let Some(writes) = self.request.writes_of(self.query.statement) {
            return Rows::of(Origin::Given(writes.to_vec()), query);
        }
        let is_folded = |it: &&Query| !it.branches.is_empty() && self.traits.folds_constant_branches;
        let query = if query.filter(is_folded).is_some() && self.is_cost_based() { None } else { query };
        let written = |row: &Vec<String>| {
            let (values, bytes) = split_row(row, dynamic.len());
            let known = values.iter().take_while(|value| *value != UNKNOWN_VALUE).count();
            Written { partition: partition_name(dynamic.split_at(known).0, &values), sizes: vec![bytes] }
        };
        Rows { are_made: true, ..Rows::of(Origin::Given(rows.iter().map(written).collect()), query) }
    }

    pub(super) fn rows_unchecked<'q>(&mut self, query: &'q Query) -> Result<Rows<'q>> {
        match self.origin_of(query) {
            Origin::Read(_) if !query.flow.is_empty() => self.plan_stages(query, None),
            Origin::Given(writes) if query.has_join() => self.plan_stages(query, Some(writes)),
            origin => Ok(Rows::of(origin, Some(query))),
        }
    }

    fn origin_of<'q>(&mut self, query: &'q Query) -> Origin<'q> {
        if let Some(writes) = self.request.writes_of(self.query.statement) {
            return Origin::Given(writes.to_vec());
        }
        let mut sources = Vec::new();
        for source in &query.sources {
            match self.find_table(&source.table) {
                Some(table) => sources.push((table, source)),
                None => return self.assumed_rows(&source.table.to_string()),
            }
        }
        if sources.is_empty() {
            return self.assumed_rows("");
        }
        if query.sampled {
            self.note(Fact::NotModelled(NotModelled::Sampling));
        }
        Origin::Read(sources)
    }

    fn assumed_rows(&mut self, table: &str) -> Origin<'static> {
        self.note(Fact::AssumedWrites { table: table.into(), sizes: ASSUMED_WRITES.to_vec() });
        Origin::Given(vec![Written { partition: String::new(), sizes: ASSUMED_WRITES.to_vec() }])
    }

    pub(super) fn select(&mut self, query: &Query) -> Result {
        let (rows, output) = self.phase(Phase::Prepare, |hive| {
            let made = query.made_rows.as_ref().map(|rows| hive.made_rows(rows, Some(query), &[]));
            let rows = made.map_or_else(|| hive.rows_unchecked(query), Ok)?;
            let result = hive.result_directory(&rows)?;
            hive.check_query(query)?;
            rows.check_hints()?;
            let output = hive.staging_path(&result)?;
            hive.check_partition_filters(&rows)?;
            Ok::<_, Thrown>((rows, output))
        })?;
        self.phase(Phase::Job, |hive| match &rows.origin {
            Origin::Read(sources) if query.fetchable && hive.fetches(query, sources)? => {
                sources.iter().try_for_each(|(table, source)| hive.fetch(table, source))
            }
            _ => {
                let outputs = vec![JobOutput::plain(output)];
                hive.run_query_job(
                    &QueryJob {
                        rows: &rows,
                        outputs,
                        sorts_partitions: false,
                        column_statistics: None,
                        statistics_output: None,
                    },
                    &[],
                )
                .map(drop)
            }
        })
    }

    fn result_directory(&mut self, rows: &Rows<'_>) -> Result<Path> {
        for (table, _) in rows.sources().iter().chain(rows.held()) {
            self.require_transaction_manager(table)?;
            if let Some(directory) = self.encrypted_result_directory(&table.location)? {
                return Ok(directory);
            }
        }
        self.scratch_path()
    }

    /// Rows from a zone are staged inside their own table, where the user can write to it.
    pub(super) fn encrypted_result_directory(&mut self, table: &Path) -> Result<Option<Path>> {
        if !self.is_table_encrypted(table).catch_all(|error| Thrown::semantic(error.message()))? {
            return Ok(None);
        }
        match self.fs().check_access(table, Access::WRITE) {
            Err(error) if error.kind() == ErrorKind::AccessControl => self.encrypted_scratch_path(),
            _ => self.scratch_path_under(table),
        }
        .map(Some)
    }

    pub(super) fn is_table_encrypted(&mut self, table: &Path) -> Result<bool> {
        self.is_encrypted(table).catch_all(|error| {
            Thrown::hive(format!("Unable to determine if {table} is encrypted: {}", error.described()))
        })
    }

    fn encrypted_scratch_path(&mut self) -> Result<Path> {
        let path = self.scratch_path()?;
        if self.is_encrypted(&path)? {
            return Ok(path);
        }
        Err(Thrown::semantic(
            "Read-only encrypted tables cannot be read if the scratch directory is not encrypted (or encryption is weak)",
        ))
    }

    /// Whether `hive.fetch.task.conversion` lets the client read the rows without a job.
    fn fetches(&mut self, query: &Query, sources: &[(Table, &Source)]) -> Result<bool> {
        let only_prunes = query.only_columns
            && sources.iter().all(|(table, source)| {
                source.conditions.iter().all(|test| table.partitioned_by.contains(&test.column))
            });
        match &*self.text(&settings::FETCH_CONVERSION).value {
            "none" => return Ok(false),
            "more" if !only_prunes => {}
            _ => return Ok(only_prunes),
        }
        let bytes = total(sources.iter().map(|(table, source)| self.stored_bytes(table, source)));
        let threshold = self.number(&settings::FETCH_THRESHOLD)?.value;
        Ok(!u64::try_from(threshold).is_ok_and(|threshold| bytes > threshold))
    }

    fn fetch(&mut self, table: &Table, source: &Source) -> Result {
        self.note(Fact::Fetched { table: table.name.to_string().into() });
        let read = self.pruned_directories(table, source).iter().try_for_each(|(_, directory)| {
            let files = self.files_of_partition(table, directory)?;
            if let Some(directory) = files.iter().find(|file| file.is_directory()) {
                return Err(FsError::io(format!("Not a file: {}", directory.path)));
            }
            files.iter().try_for_each(|file| self.fs().open(&file.path).map(drop))
        });
        read.map_err(|error| {
            self.note_failure(&error.clone().into());
            self.print(format!("Failed with exception java.io.IOException:{error}"));
            Thrown::Reported
        })
    }
}
