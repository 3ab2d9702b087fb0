//! The conditions that prune nothing, and yet drop all rows of a partition once the job has read it.

use std::collections::HashSet;
use std::rc::Rc;

use movelab_hdfs::Path;
use movelab_sql::{Comparison, Condition, DEFAULT_PARTITION, Literal, Lookup, Sought, Source, Test};

use super::OutputFile;
use super::plan::TaskInput;
use crate::metastore::{Table, fails, partition_values};
use crate::session::Session;
use crate::{Fact, Upkeep};

/// Stands for the name of a partition that is read, and gives no rows.
pub(super) const UNWANTED: &str = "#unwanted";

#[derive(Default)]
pub(super) struct RowFilters<'s> {
    tests: Vec<Condition>,
    /// A column, the values of another, and whether it must be among those.
    lists: Vec<(&'s str, HashSet<String>, bool)>,
    /// The column of each join and subquery that is evaluated.
    looked_up: Vec<&'s str>,
}

impl RowFilters<'_> {
    /// Each join or subquery leaves one condition that cannot be evaluated alone. This ticks it off.
    pub fn account_for(&mut self, condition: &Condition) -> bool {
        let place = self.looked_up.iter().position(|column| *column == condition.column);
        place.map(|place| self.looked_up.remove(place)).is_some()
    }

    pub fn drop_all_of(&self, partition: &str) -> bool {
        let is_unlisted = |(column, value): (&str, String)| {
            self.lists
                .iter()
                .any(|(own, values, is_among)| *own == column && values.contains(&value) != *is_among)
        };
        fails(&self.tests, partition) || partition_values(partition).any(is_unlisted)
    }
}

/// What the mappers put out, if they read partitions that give no rows.
pub(super) fn wanted_rows(mappers: &[TaskInput]) -> Option<Vec<TaskInput>> {
    let is_wanted = |part: &&OutputFile| part.partition != UNWANTED;
    let wanted = |share: &TaskInput| share.iter().filter(is_wanted).cloned().collect();
    (!mappers.iter().flatten().all(|it| is_wanted(&it))).then(|| mappers.iter().map(wanted).collect())
}

impl Session<'_> {
    /// All that the rows of a source must pass once they are read.
    pub(super) fn row_filters<'s>(&self, table: &Table, source: &'s Source) -> RowFilters<'s> {
        let mut filters = self.filters_of_joins(table, source);
        let unsteady = source.conditions.iter().map(|it| &**it).filter(|it| it.test.is_unsteady());
        filters.tests.extend(unsteady.chain(self.misapplied_tests(table, source)).cloned());
        filters
    }

    /// Those that come from its joins and subqueries.
    pub(super) fn filters_of_joins<'s>(&self, table: &Table, source: &'s Source) -> RowFilters<'s> {
        let mut filters = RowFilters::default();
        // A stand-in for a partition's value may stand for any.
        let is_told =
            |it: &&Condition| table.partitioned_by.contains(&it.column) && !table.has_assumed_values;
        for condition in source.row_filters.iter().filter(is_told) {
            let (Test::Lookup(lookup), column) = (&condition.test, &condition.column) else {
                filters.tests.push(condition.clone());
                continue;
            };
            let quoted = !table.has_numbers_in(column);
            let Some(values) = self.values_of(lookup, quoted) else { continue };
            filters.looked_up.push(column);
            let (beats, sign) = match lookup.sought {
                Sought::Greatest(sign) => (Comparison::Greater, sign),
                Sought::Least(sign) => (Comparison::Less, sign),
                listed => {
                    filters.lists.push((column, values, listed == Sought::Among));
                    continue;
                }
            };
            let extreme = values.into_iter().map(|text| Literal { text, quoted }).reduce(|best, next| {
                if Test::Compare(beats, best.clone()).accepts(&next.text) == Some(true) { next } else { best }
            });
            let test = extreme.map_or(Test::In(Vec::new()), |value| Test::Compare(sign, value));
            filters.tests.push(Condition { column: column.clone(), test });
        }
        filters
    }

    /// If the partitions tell them. More values than the rows have do no harm where a value must be among them.
    fn values_of(
        &self,
        Lookup { source, column, sought }: &Lookup,
        are_texts: bool,
    ) -> Option<HashSet<String>> {
        let table = self.find_table(&source.table).filter(|it| !it.has_assumed_values)?;
        let is_known = |it: &Rc<Condition>| {
            table.partitioned_by.contains(&it.column) && !self.world.metastore.cannot_prune(&table, it)
        };
        let is_told = table.partitioned_by.contains(column) && table.has_numbers_in(column) != are_texts;
        (is_told && (*sought == Sought::Among || source.conditions.iter().all(is_known))).then_some(())?;
        let has_rows =
            |path: &Path| self.world.storage.latest().get(path).is_some_and(|it| it.summary().bytes > 0);
        let filled =
            self.directories_passing(&table, &source.conditions).into_iter().filter(|it| has_rows(&it.1));
        let mut values: HashSet<String> = filled
            .filter_map(|(name, _)| Some(partition_values(&name).find(|it| it.0 == column)?.1))
            .collect();
        // A null makes `NOT IN` unlike the other ways to ask for no match.
        (!values.remove(DEFAULT_PARTITION) || *sought != Sought::NotAmong).then_some(values)
    }

    /// Says so if the job reads a partition only for a join to drop its rows.
    pub(super) fn note_late_filter(
        &mut self,
        table: &Table,
        filters: &RowFilters<'_>,
        read: &[(String, Path)],
    ) {
        let idle = read.iter().filter(|(name, _)| filters.drop_all_of(name)).count();
        if idle > 0 {
            let table = table.name.to_string().into();
            self.note(Fact::Upkeep(Upkeep::FilteredLate { table, read: read.len(), idle }));
        }
    }
}
