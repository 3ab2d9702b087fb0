//! Gives the values of a statement's `PARTITION` clauses their columns' types, as Hive will.

use movelab_sql::{
    AlterTable, PartitionSpec, Statement, StatementKind, TableName, Target, Test, is_bare_number,
};

use super::catalog::Origin;
use super::{Known, Planner};
use crate::words::assumed;

type Given<'a> = Vec<(&'a String, &'a mut String)>;

fn of_spec(spec: &mut PartitionSpec) -> Given<'_> {
    spec.iter_mut().filter_map(|(column, value)| Some((&*column, value.as_mut()?))).collect()
}

fn of_change(change: &mut AlterTable) -> Given<'_> {
    match change {
        AlterTable::Concatenate { partition }
        | AlterTable::SetLocation { partition, .. }
        | AlterTable::SetFormat { partition, .. } => of_spec(partition),
        AlterTable::AddPartitions { partitions, .. } => partitions
            .iter_mut()
            .flat_map(|new| &mut new.values)
            .map(|(column, value)| (&*column, value))
            .collect(),
        AlterTable::DropPartitions { partitions, .. } => {
            Vec::from_iter(partitions.iter_mut().flatten().filter_map(|it| match &mut it.test {
                Test::Compare(_, value) => Some((&it.column, &mut value.text)),
                _ => None,
            }))
        }
        _ => Vec::new(),
    }
}

impl Planner<'_> {
    pub(super) fn convert_partition_values(&mut self, Statement { kind, text, .. }: &mut Statement) {
        let converts_on_truncate = self.catalog.setup.hive.traits().truncate_converts_values;
        match kind {
            _ if self.planned.is_on_spark => {}
            StatementKind::Insert(inserts) => {
                for insert in inserts {
                    if let Target::Table { table, partition, .. } = &mut insert.target {
                        self.convert(table, of_spec(partition), text);
                    }
                }
            }
            StatementKind::LoadData(load) => self.convert(&load.table, of_spec(&mut load.partition), text),
            StatementKind::Analyze(it) => self.convert(&it.table, of_spec(&mut it.partition), text),
            StatementKind::Truncate { table, partition } if converts_on_truncate => {
                self.convert(table, of_spec(partition), text);
            }
            StatementKind::AlterTable { table, change } => self.convert(table, of_change(change), text),
            _ => {}
        }
    }

    /// A value that does not fit a defined type stays, for the run to refuse.
    fn convert(&mut self, table: &TableName, given: Given<'_>, text: &str) {
        let (name, traits) = (self.name(table), self.catalog.setup.hive.traits());
        let columns = Vec::from_iter(given.iter().map(|(column, _)| (*column).clone()));
        let Some(mut table) = (!given.is_empty()).then(|| self.table(&name, &columns)).flatten() else {
            return;
        };
        let is_guessed = matches!(table.origin, Origin::Listed) || table.facts.is_described;
        for (column, value) in given {
            let its_type = table.facts.partition_types.get(column).map_or("string", String::as_str);
            let is_bare = is_bare_number(text, column, value);
            match traits.partition_value(its_type, value, is_bare) {
                Some(converted) if converted != *value => {
                    if is_guessed && !is_bare {
                        self.assume(|lang| assumed::holds_numbers(lang, column, &name, &*value, &converted));
                    }
                    *value = converted;
                }
                None if is_guessed => drop(table.facts.partition_types.remove(column)),
                _ => {}
            }
        }
        self.known.insert(name, Known::Table(table.into()));
    }
}
