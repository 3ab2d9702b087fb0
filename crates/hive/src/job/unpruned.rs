//! Where Hive reads other partitions than a query wants: more of them, or fewer.

use std::collections::HashSet;

use movelab_sql::{Condition, Source};

use super::Rows;
use crate::metastore::Table;
use crate::session::Session;
use crate::{Fact, Upkeep};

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
}
