//! `INSERT` into a table, and a DataFrame's `insertInto`.

use movelab_engine::{Aim, Phase};
use movelab_hive::Table;
use movelab_sql::spark::Shape;
use movelab_sql::{Insert, PartitionSpec, Target};

use super::own_commit::OwnWrite;
use crate::format::Format;
use crate::refusal::NamedBy;
use crate::rows::{Layout, Rows};
use crate::session::Session;
use crate::statement::leading_values;
use crate::thrown::Result;

impl Session<'_> {
    /// The targets of a multi-insert are written one after another, each by a job of its own.
    pub(crate) fn insert(&mut self, inserts: &[Insert], shapes: &[Shape]) -> Result {
        for (index, (insert, shape)) in inserts.iter().zip(shapes).enumerate() {
            let columns = |table: &_| self.find_table(table).map(|it| it.partitioned_by).unwrap_or_default();
            let Insert { target, input } = &*insert.in_table_order(&columns);
            let rows = Rows { target: index, ..Rows::of_input(input, shape) };
            match target {
                Target::Directory { path, local, stored_as } => {
                    self.write_directory(rows, &path.value, *local, stored_as.as_deref())?;
                }
                Target::Table { table, partition, overwrite, if_not_exists, .. } => {
                    self.refuse_view_as_target(table)?;
                    let table = self.table_named_by(NamedBy::Insert, table)?;
                    let layout = self.layout_of(&table, partition)?;
                    let name = layout.static_name();
                    if *if_not_exists && self.world.metastore.partition(&table.name, &name).is_some() {
                        self.note_skipped(&format!("{}/{name}", table.name));
                        continue;
                    }
                    self.write_table(
                        rows,
                        &table,
                        layout,
                        if *overwrite { Aim::Overwrite } else { Aim::Append },
                        false,
                    )?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn write_table(
        &mut self,
        rows: Rows<'_>,
        table: &Table,
        layout: Layout,
        aim: Aim,
        is_ctas: bool,
    ) -> Result {
        match self.phase(Phase::Prepare, |spark| Ok(spark.format_of_table(table, is_ctas)))? {
            Format::Hive => self.write_through_hive(rows, table, &layout, aim),
            format => {
                self.check_converted(table)?;
                // A converted table that is new is overwritten only where a Hive table would be.
                let aim =
                    if aim == Aim::NewTable && !self.traits.ctas_overwrites { Aim::Append } else { aim };
                let directory = table.location.clone();
                self.write_own(OwnWrite {
                    rows,
                    directory,
                    format,
                    layout,
                    aim,
                    table: Some(table),
                    checks_source: !is_ctas,
                })
            }
        }
    }

    /// With no clause, every partition column is dynamic.
    pub(super) fn layout_of(&self, table: &Table, spec: &PartitionSpec) -> Result<Layout> {
        self.check_partition_columns(table, spec)?;
        if !spec.is_empty() && spec.len() != table.partitioned_by.len() {
            let named = Vec::from_iter(spec.iter().map(|(column, _)| column.as_str()));
            return Err(self.refusals.analysis(&format!(
                "Requested partitioning does not match the table {}: Requested partitions: {}. Table partitions: {}",
                self.refusals.quoted(&table.name),
                named.join(","),
                table.partitioned_by.join(",")
            )));
        }
        let static_values = leading_values(table, spec);
        if static_values.len() < spec.iter().filter(|(_, value)| value.is_some()).count() {
            return Err(self
                .refusals
                .analysis("Dynamic partition cannot be the parent of a static partition"));
        }
        Ok(Layout {
            columns: table.partitioned_by.clone(),
            static_values,
            is_by_name: false,
            buckets: table.buckets,
        })
    }
}
