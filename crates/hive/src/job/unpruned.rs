//! Where Hive reads other partitions than a query wants: more of them, or fewer.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::rc::Rc;

use movelab_hdfs::Path;
use movelab_sql::{Comparison, Condition, DEFAULT_PARTITION, Greatest, Literal, Source, Test};

use super::plan::TaskInput;
use super::{OutputFile, Rows};
use crate::metastore::{Table, partition_values};
use crate::session::Session;
use crate::{Fact, Upkeep};

/// Stands for the name of a partition that is read, and gives no rows.
pub(super) const UNWANTED: &str = "#unwanted";

impl Session<'_> {
    /// The conditions that choose the partitions to read. The others only test rows: old Hive takes
    /// `unix_timestamp` for a function whose result may change.
    pub(super) fn pruning<'s>(&self, source: &'s Source) -> Vec<&'s Condition> {
        let all = source.conditions.iter().map(|it| &**it);
        all.filter(|it| self.traits.prunes_by_unix_timestamp || !it.test.is_unsteady()).collect()
    }

    pub(super) fn reads_more_than_it_wants(&self, table: &Table, source: &Source) -> bool {
        !self.traits.prunes_by_unix_timestamp
            && source
                .conditions
                .iter()
                .any(|it| it.test.is_unsteady() && table.partitioned_by.contains(&it.column))
    }

    /// A target with no `WHERE` gets only the partitions that the other targets of its statement choose.
    pub(crate) fn note_overlooked_target(&mut self, rows: &Rows<'_>) {
        let overlooked =
            rows.of_targets.iter().find(|it| it.takes_whole_table).and_then(|it| it.sources.first());
        let Some((whole, chosen)) = overlooked.zip(rows.query.and_then(|it| it.sources.first())) else {
            return;
        };
        let Some(table) = self.find_table(&whole.table) else { return };
        let [all, read] = [whole, chosen].map(|it| self.directories_passing(&table, &self.pruning(it)));
        let read: HashSet<String> = read.into_iter().map(|(name, _)| name).collect();
        let unread = all.into_iter().filter(|(name, _)| !read.contains(name)).map(|(_, path)| path).collect();
        let bytes = self.stored_bytes(&table, whole).saturating_sub(self.stored_bytes(&table, chosen));
        if bytes > 0 {
            self.note(Fact::Upkeep(Upkeep::Overlooked {
                table: table.name.to_string().into(),
                unread,
                bytes,
            }));
        }
    }

    /// What the rows of a source must pass once they are read.
    pub(super) fn row_filters(&self, table: &Table, source: &Source) -> Vec<Condition> {
        let unsteady = source.conditions.iter().map(|it| &**it).filter(|it| it.test.is_unsteady());
        let others = unsteady.chain(self.misapplied_tests(table, source)).cloned();
        source.row_filters.iter().filter_map(|it| self.evaluated(it)).chain(others).collect()
    }

    /// With the value of its subquery, if the partitions alone decide that.
    pub(super) fn evaluated(&self, condition: &Condition) -> Option<Condition> {
        let Test::Greatest(greatest) = &condition.test else { return Some(condition.clone()) };
        let (Greatest { source, column }, view) = (&**greatest, self.world.storage.latest());
        let table = self.find_table(&source.table).filter(|it| !it.has_assumed_values)?;
        let is_known = |it: &Rc<Condition>| {
            table.partitioned_by.contains(&it.column) && !self.world.metastore.cannot_prune(&table, it)
        };
        source.conditions.iter().all(is_known).then_some(())?;
        let quoted = !table.has_numbers_in(column);
        let filled = self
            .directories_passing(&table, &source.conditions)
            .into_iter()
            .filter(|(_, path)| view.get(path).is_some_and(|it| it.summary().bytes > 0));
        let values =
            filled.filter_map(|(name, _)| Some(partition_values(&name).find(|it| it.0 == column)?.1));
        let value = values.filter(|it| it != DEFAULT_PARTITION).map(|text| Literal { text, quoted }).reduce(
            |most, next| {
                let is_greater =
                    Test::Compare(Comparison::Greater, most.clone()).accepts(&next.text) == Some(true);
                if is_greater { next } else { most }
            },
        )?;
        Some(Condition { column: condition.column.clone(), test: Test::Compare(Comparison::Equal, value) })
    }

    /// Says so if the job reads a partition for nothing, by a condition that never reaches the table.
    pub(super) fn note_late_filter(&mut self, table: &Table, source: &Source, read: &[(String, Path)]) {
        let filters = Vec::from_iter(source.row_filters.iter().filter_map(|it| self.evaluated(it)));
        let idle = read.iter().filter(|(name, _)| fails(&filters, name)).count();
        if idle > 0 {
            self.note(Fact::Upkeep(Upkeep::FilteredLate {
                table: table.name.to_string().into(),
                read: read.len(),
                idle,
            }));
        }
    }
}

/// Whether one of them surely fails every row of the partition.
pub(super) fn fails(tests: &[impl Borrow<Condition>], partition: &str) -> bool {
    partition_values(partition).any(|(column, value)| {
        tests
            .iter()
            .map(Borrow::borrow)
            .any(|it| it.column == column && it.test.accepts(&value) == Some(false))
    })
}

/// What the mappers put out, if they read partitions that give no rows.
pub(super) fn wanted_rows(mappers: &[TaskInput]) -> Option<Vec<TaskInput>> {
    let is_wanted = |part: &&OutputFile| part.partition != UNWANTED;
    let wanted = |share: &TaskInput| share.iter().filter(is_wanted).cloned().collect();
    (!mappers.iter().flatten().all(|it| is_wanted(&it))).then(|| mappers.iter().map(wanted).collect())
}
