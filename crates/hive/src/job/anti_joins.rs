//! Hive 4.0 filters the kept side of an anti join by what `ON` asks of that side alone (HIVE-29175).

use movelab_engine::total;
use movelab_hdfs::Reading;
use movelab_sql::{Condition, KeptSideTest, Source};

use super::Rows;
use crate::metastore::{Table, fails};
use crate::session::Session;
use crate::{Fact, Upkeep, settings};

fn is_applied(table: &Table, test: &KeptSideTest) -> bool {
    let column = &test.condition.column;
    test.is_applied(table.partitioned_by.contains(column), !table.has_numbers_in(column))
}

impl Session<'_> {
    fn converts_anti_joins(&self) -> Option<Reading<bool>> {
        let converts = self.flag_if_any(&settings::ANTI_JOINS).filter(|it| it.value && !self.is_carried)?;
        self.flag(&settings::COST_BASED).value.then_some(converts)
    }

    /// The tests by which the source loses rows. They prune nothing: the job reads the rows, and then drops them.
    pub(super) fn misapplied_tests<'s>(&self, table: &Table, source: &'s Source) -> Vec<&'s Condition> {
        let applied = source.kept_side_tests.iter().filter(|it| is_applied(table, it));
        applied.filter(|_| self.converts_anti_joins().is_some()).map(|it| &*it.condition).collect()
    }

    pub(crate) fn note_anti_join_losses(&mut self, rows: &Rows<'_>) {
        let sources = rows.query.iter().flat_map(|query| &query.sources);
        for source in sources.filter(|it| !it.kept_side_tests.is_empty()) {
            let Some(table) = self.find_table(&source.table) else { continue };
            let (tests, view) = (self.misapplied_tests(&table, source), self.world.storage.latest());
            let read = self.directories_passing(&table, &source.conditions);
            let dropped = read.iter().filter(|(name, _)| fails(&tests, name));
            let dropped = Vec::from_iter(
                dropped.filter_map(|(_, path)| view.get(path)).filter(|it| it.summary().bytes > 0),
            );
            let is_by_row = |test: &&Condition| {
                !table.partitioned_by.contains(&test.column)
                    || self.world.metastore.cannot_prune(&table, test)
            };
            let (paths, bytes) = match dropped.as_slice() {
                [] if read.is_empty() || !tests.iter().any(is_by_row) => continue,
                [] => (vec![table.location.clone()], None),
                all => (
                    all.iter().map(|it| it.path()).collect(),
                    Some(total(all.iter().map(|it| it.summary().bytes))),
                ),
            };
            let Some(converts) = self.converts_anti_joins() else { continue };
            let table = table.name.to_string().into();
            self.note(Fact::Upkeep(Upkeep::AntiJoinFilters { table, paths, bytes, converts }));
        }
    }
}
