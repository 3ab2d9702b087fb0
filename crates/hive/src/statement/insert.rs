//! `INSERT`: checking its targets and their partition clauses.

use movelab_hdfs::Path;
use movelab_sql::{Input, Insert, MadeRows, PartitionSpec, Place, Query, TableName, Target};

use super::destination::Destination;
use super::names::leading_values;
use crate::job::Rows;
use crate::metastore::Table;
use crate::moving::Load;
use crate::session::Session;
use crate::thrown::{Catch, PARSE_EXCEPTION, Result, Thrown};
use crate::{HiveVersion, Question, settings};

const STRICT_MODE: &str = "Dynamic partition strict mode requires at least one static partition column. \
                           To turn this off set hive.exec.dynamic.partition.mode=nonstrict";
const DYNAMIC_PARTITIONS_OFF: &str = "Dynamic partition is disabled. Either enable it by setting \
                                      hive.exec.dynamic.partition=true or specify partition column values";
pub(super) const NEED_PARTITION: &str =
    "Need to specify partition columns because the destination table is partitioned";

impl Session<'_> {
    pub(super) fn insert(&mut self, inserts: &[Insert]) -> Result {
        let columns = |table: &_| self.find_table(table).map(|it| it.partitioned_by).unwrap_or_default();
        let inserts = Vec::from_iter(inserts.iter().map(|insert| insert.in_table_order(&columns)));
        let Some(first) = inserts.first() else {
            return Ok(());
        };
        let queries = Vec::from_iter(inserts.iter().filter_map(|insert| match &insert.input {
            Input::Query(query) if inserts.len() > 1 => Some(query),
            _ => None,
        }));
        let shared = Query::serving(&queries);
        self.write_result(|hive| {
            let (mut destinations, mut of_targets) = (Vec::new(), Vec::new());
            for (index, insert) in inserts.iter().enumerate() {
                if let Some(destination) = hive.destination(&insert.target)? {
                    refuse_second_write(&destinations, &destination)?;
                    destinations.push(destination);
                    of_targets.extend(queries.get(index));
                }
            }
            queries.iter().try_for_each(|query| hive.check_query(query))?;
            let dynamic = destinations.first().map_or(&[][..], Destination::dynamic_columns);
            let rows = match (&shared, &first.input) {
                (Some(shared), _) => hive.rows_unchecked(shared)?,
                (None, Input::Query(query)) => hive.rows_of(query, dynamic)?,
                (None, Input::Values(rows)) => hive.rows_of_values(rows, dynamic)?,
            };
            Ok((Rows { of_targets, ..rows }, destinations))
        })
    }

    /// `None` when `IF NOT EXISTS` finds the partition there.
    fn destination(&mut self, target: &Target) -> Result<Option<Destination>> {
        match target {
            Target::Directory { path, local, stored_as } => Ok(Some(Destination::Directory {
                path: self.world.storage.placed(&Path::parse(&path.value)?),
                local: *local,
                is_text: stored_as.as_ref().is_none_or(|it| it.to_ascii_uppercase().contains("TEXT")),
            })),
            Target::Table { table: name, partition, partition_place, overwrite, if_not_exists, .. } => {
                let table = self.insert_target(name, partition, *overwrite)?;
                // With no clause at all, every partition column is dynamic, even in strict mode.
                let static_values = match partition.is_empty() && self.traits.infers_partition_clause {
                    true => Vec::new(),
                    false => self.static_values(&table, name, partition, *partition_place)?,
                };
                let load = Load::new(table, static_values, *overwrite, false);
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

    fn insert_target(&mut self, name: &TableName, spec: &PartitionSpec, overwrite: bool) -> Result<Table> {
        if !overwrite && self.traits.inspects_insert_target && !self.is_view(name) {
            let class = "org.apache.hadoop.hive.ql.metadata.InvalidTableException";
            let table = self
                .find_table(name)
                .ok_or_else(|| Thrown::of(class, format!("Table not found {}", name.name)));
            table
                .and_then(|table| self.is_table_encrypted(&table.location))
                .catch_all(|error| Thrown::semantic(error.described()))?;
        }
        let table = self.require_target(name)?;
        match self.check_columns(&table, spec) {
            Err(thrown) if !self.traits.insert_keeps_partition_spec_exception => {
                Err(Thrown::semantic(thrown.message()))
            }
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
        let (values, place) = (leading_values(table, &self.converted_spec(table, spec)?), name.place);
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
        if spec.len() < table.partitioned_by.len() || values.iter().any(String::is_empty) {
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

    fn rows_of_values(&mut self, rows: &MadeRows, dynamic: &[String]) -> Result<Rows<'static>> {
        if self.version() == HiveVersion::V0_13 {
            return Err(Thrown::of(PARSE_EXCEPTION, "cannot recognize input near 'VALUES' in select clause"));
        }
        Ok(self.made_rows(rows, None, dynamic))
    }
}

fn refuse_second_write(earlier: &[Destination], next: &Destination) -> Result {
    let Destination::Table(load) = next else { return Ok(()) };
    let is_same = |other: &Destination| matches!(other, Destination::Table(it) if it.table.name == load.table.name && it.static_name() == load.static_name());
    if next.dynamic_columns().is_empty() && earlier.iter().any(is_same) {
        let name = &load.table.name.table;
        return Err(Thrown::numbered(
            10087,
            format!("The same output cannot be present multiple times:  {name}"),
        ));
    }
    Ok(())
}
