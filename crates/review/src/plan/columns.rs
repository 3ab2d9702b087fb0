//! Counts the columns that a write gives and that its target takes, where definitions show both.

use movelab_sql::{Input, Insert, Query, TableName, Target};

use super::{Known, Planner};
use crate::Words;
use crate::words::gaps;

impl Planner<'_> {
    /// The statement's tables have been looked up.
    pub(super) fn check_width(&mut self, Insert { target, input }: &Insert) {
        let Target::Table { table, partition, columns, .. } = target else { return };
        // The run refuses a clause that does not fit.
        let own = self.planned.columns.get(&self.name(table));
        if !partition.iter().all(|(column, _)| own.is_some_and(|own| own.contains(column))) {
            return;
        }
        let fixed = partition.iter().filter(|(_, value)| value.is_some()).count();
        let taken = match columns.len() {
            0 => self.width_of_table(table).and_then(|all| all.checked_sub(fixed)),
            // Versions differ in whether the list names the dynamic columns.
            listed => (fixed == partition.len()).then_some(listed),
        };
        let given = match input {
            Input::Query(query) => self.width_of(query),
            Input::Values(rows) => rows.first().map(Vec::len),
        };
        if let Some((taken, given)) = taken.zip(given).filter(|(taken, given)| taken != given) {
            let name = self.name(table);
            let why = Words::new(|lang| gaps::other_width(lang, &name, taken, given));
            self.planned.refusal.get_or_insert((why, "column-count".into()));
        }
    }

    pub(super) fn width_of(&self, query: &Query) -> Option<usize> {
        query.width.as_ref()?.count(&|table| self.width_of_table(table))
    }

    pub(super) fn width_of_table(&self, table: &TableName) -> Option<usize> {
        let name = self.name(table);
        let Known::Table(known) = self.known.get(&name)? else { return None };
        known.facts.width.filter(|_| !self.catalog.of_scripts.reshaped.contains(&name))
    }
}
