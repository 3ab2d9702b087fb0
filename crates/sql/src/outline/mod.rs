//! Prints a statement from its parsed parts, so that nothing else in its text can be stored or shared.

mod command;
mod ddl;
mod joins;
mod query;
mod spark;
mod spelling;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeMap;

use crate::select::Destination;
use crate::spark::{Command, Shape};
use crate::{
    Input, Insert, LoadData, PartitionSpec, PathLiteral, Statement, StatementKind, TableName, Target,
    split_row,
};
use spelling::{clauses, list, quoted, table, when};
pub use spelling::{dotted_name, name, show_create_table};
use wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// HiveQL that writes, moves and deletes what the statement does. Its rows may be quite different.
    pub text: String,
    /// It differs from the statement only in spacing, case, quote marks and the spelling of paths.
    pub is_whole: bool,
}

/// Keeps keywords, the names of tables and partition columns, paths as `path` respells them, partition
/// values, and the table properties that decide where files go. Fixed stand-ins take the place of the rest.
///
/// Only the caller can tell a setting's value from a secret, so `SET` and `dfs -D` keep none but `true` or `false`.
pub fn outline(
    statement: &Statement,
    path: &dyn Fn(&str) -> String,
    partition_columns: &dyn Fn(&TableName) -> Vec<String>,
) -> Outline {
    printed(statement, path, partition_columns, None)
}

/// The same in Spark SQL. It also keeps the data source, and a hint on partitioning.
pub fn spark_outline(
    statement: &Statement,
    path: &dyn Fn(&str) -> String,
    partition_columns: &dyn Fn(&TableName) -> Vec<String>,
) -> Outline {
    printed(
        statement,
        path,
        partition_columns,
        Some(&Shape::of(&statement.text).into_iter().next().unwrap_or_default()),
    )
}

fn printed(
    statement: &Statement,
    path: &dyn Fn(&str) -> String,
    partition_columns: &dyn Fn(&TableName) -> Vec<String>,
    on_spark: Option<&Shape>,
) -> Outline {
    let wording = Wording::of(statement);
    let print =
        |path| Printer { wording: &wording, path, partition_columns, on_spark }.statement(&statement.kind);
    Outline { text: print(path), is_whole: wording.is_all_in(&print(&str::to_owned)) }
}

struct Printer<'a> {
    wording: &'a Wording<'a>,
    path: &'a dyn Fn(&str) -> String,
    partition_columns: &'a dyn Fn(&TableName) -> Vec<String>,
    on_spark: Option<&'a Shape>,
}

impl Printer<'_> {
    fn statement(&self, kind: &StatementKind) -> String {
        match kind {
            StatementKind::Set(set) => command::set(set),
            StatementKind::Use { database } => format!("USE {}", name(database)),
            StatementKind::Dfs { arguments } => command::dfs(arguments, self.path),
            StatementKind::CreateDatabase { name: database, if_not_exists, location } => clauses(&[
                "CREATE",
                self.wording.either("SCHEMA", "DATABASE"),
                when(*if_not_exists, "IF NOT EXISTS"),
                &name(database),
                &self.location(location.as_ref()),
            ]),
            StatementKind::DropDatabase { name: database, if_exists, cascade } => clauses(&[
                "DROP",
                self.wording.either("SCHEMA", "DATABASE"),
                when(*if_exists, "IF EXISTS"),
                &name(database),
                if *cascade { "CASCADE" } else { self.wording.either("RESTRICT", "") },
            ]),
            StatementKind::CreateTable(create) => self.create_table(create),
            StatementKind::DropTable { table: dropped, if_exists, purge } => clauses(&[
                "DROP TABLE",
                when(*if_exists, "IF EXISTS"),
                &table(dropped),
                when(*purge, "PURGE"),
            ]),
            StatementKind::Truncate { table: emptied, partition } => {
                clauses(&["TRUNCATE TABLE", &table(emptied), &self.partition(partition)])
            }
            StatementKind::AlterTable { table: altered, change } => {
                clauses(&["ALTER TABLE", &table(altered), &self.alteration(change)])
            }
            StatementKind::CreateView(create) => self.create_view(create),
            StatementKind::DropView { view, if_exists } => {
                clauses(&["DROP VIEW", when(*if_exists, "IF EXISTS"), &table(view)])
            }
            StatementKind::Repair { table: repaired, adds, drops } => {
                let only = when(*drops, if *adds { "SYNC PARTITIONS" } else { "DROP PARTITIONS" });
                clauses(&["MSCK REPAIR TABLE", &table(repaired), only])
            }
            StatementKind::Analyze(analyze) => self.analyze(analyze),
            StatementKind::Reset { keys } => command::reset(keys),
            StatementKind::Harmless(_) | StatementKind::NotModelled(_) => kind.name().to_owned(),
            StatementKind::LoadData(load) => self.load(load),
            StatementKind::Insert(inserts) => self.inserts(inserts),
            StatementKind::Select(query) => self.select(query, Destination::Console, &[]).text(),
            StatementKind::Spark(Command::Refresh(known)) => clauses(&["REFRESH TABLE", &table(known)]),
            StatementKind::Spark(Command::ShowPartitions(shown, partition)) => {
                clauses(&["SHOW PARTITIONS", &table(shown), &self.partition(partition)])
            }
            StatementKind::Spark(Command::ShowTables { .. }) => "SHOW TABLES".to_owned(),
        }
    }

    fn load(&self, LoadData { local, path, overwrite, table: target, partition }: &LoadData) -> String {
        clauses(&[
            "LOAD DATA",
            when(*local, "LOCAL"),
            "INPATH",
            &self.path(path),
            when(*overwrite, "OVERWRITE"),
            "INTO TABLE",
            &table(target),
            &self.partition(partition),
        ])
    }

    /// One scan serves all the targets of a multi-insert.
    fn inserts(&self, inserts: &[Insert]) -> String {
        let mut shared: Option<String> = None;
        let mut printed = Vec::new();
        for insert in inserts {
            let Insert { target, input } = &*insert.in_table_order(self.partition_columns);
            let spec = if let Target::Table { partition, .. } = target { partition.as_slice() } else { &[] };
            let dynamic =
                Vec::from_iter(spec.iter().filter(|(_, value)| value.is_none()).map(|(it, _)| it.clone()));
            let rows = match input {
                Input::Values(rows) => format!("VALUES ({})", made(rows, dynamic.len()).join("), (")),
                Input::Query(query) if inserts.len() == 1 => {
                    self.select(query, Destination::Files, &dynamic).text()
                }
                Input::Query(query) => {
                    let select = self.select(query, Destination::Files, &dynamic);
                    shared.get_or_insert_with(|| select.shared_from());
                    select.text_after_from(!query.takes_whole_table)
                }
            };
            printed.push(clauses(&["INSERT", &self.target(target), &rows]));
        }
        clauses(&[&shared.unwrap_or_default(), &printed.join(" ")])
    }

    fn target(&self, target: &Target) -> String {
        match target {
            Target::Table { table: written, partition, overwrite, if_not_exists, .. } => clauses(&[
                if *overwrite { "OVERWRITE TABLE" } else { self.wording.either("INTO TABLE", "INTO") },
                &table(written),
                &self.partition(partition),
                when(*if_not_exists, "IF NOT EXISTS"),
            ]),
            Target::Directory { path, local, stored_as } => clauses(&[
                "OVERWRITE",
                when(*local, "LOCAL"),
                "DIRECTORY",
                &self.path(path),
                &self
                    .using(self.on_spark.and_then(|shape| shape.using.as_deref()))
                    .unwrap_or_else(|| ddl::stored_as(stored_as.as_deref())),
            ]),
        }
    }

    fn partition(&self, spec: &PartitionSpec) -> String {
        let column = |(column, value): &(String, Option<String>)| match value {
            Some(value) if self.wording.has_number(value) => format!("{}={value}", name(column)),
            Some(value) => format!("{}={}", name(column), quoted(value)),
            None => name(column),
        };
        list("PARTITION", spec.iter().map(column))
    }

    fn path(&self, literal: &PathLiteral) -> String {
        quoted(&(self.path)(&literal.value))
    }

    fn location(&self, location: Option<&PathLiteral>) -> String {
        location.map(|location| format!("LOCATION {}", self.path(location))).unwrap_or_default()
    }
}

/// A row for each partition, with one value that makes a file of the same size.
fn made(rows: &[Vec<String>], dynamic_columns: usize) -> Vec<String> {
    let mut sizes = BTreeMap::new();
    for (partition, bytes) in rows.iter().map(|row| split_row(row, dynamic_columns)) {
        *sizes.entry(partition).or_insert(0) += usize::try_from(bytes).unwrap_or_default();
    }
    let row = |(partition, bytes): (Vec<String>, usize)| {
        let values = ["x".repeat(bytes.saturating_sub(1))].into_iter().chain(partition);
        Vec::from_iter(values.map(|value| quoted(&value))).join(", ")
    };
    sizes.into_iter().map(row).collect()
}
