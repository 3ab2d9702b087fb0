//! The list of columns of an `INSERT` may put those of the partition anywhere. All else here expects them last.

use std::borrow::Cow;

use crate::{Given, Input, Insert, TableName, Target};

impl Insert {
    /// The same with its dynamic partition columns last, if the list has them elsewhere.
    pub fn in_table_order(&self, partition_columns: &dyn Fn(&TableName) -> Vec<String>) -> Cow<'_, Self> {
        let Target::Table { table, columns, .. } = &self.target else { return Cow::Borrowed(self) };
        let partitioned_by = if columns.is_empty() { Vec::new() } else { partition_columns(table) };
        let place_of = |column: &String| columns.iter().position(|it| it == column);
        let others = (0..columns.len()).zip(columns).filter(|(_, it)| !partitioned_by.contains(it));
        let order =
            Vec::from_iter(others.map(|(place, _)| place).chain(partitioned_by.iter().filter_map(place_of)));
        if order.is_sorted() {
            return Cow::Borrowed(self);
        }
        let reorder =
            |row: &mut Vec<String>| *row = order.iter().filter_map(|it| row.get(*it).cloned()).collect();
        let reorder_last = |values: &mut Vec<Given>| {
            let value =
                |place: &usize| values.get(columns.len() - 1 - place).cloned().unwrap_or(Given::Unknown);
            *values = order.iter().rev().map(value).collect();
        };
        let mut ordered = self.clone();
        match &mut ordered.input {
            Input::Values(rows) => rows.iter_mut().for_each(reorder),
            Input::Query(query) => {
                query.made_rows.iter_mut().flatten().for_each(reorder);
                let of_branches = query.sources.iter_mut().map(|source| &mut source.last_values);
                of_branches
                    .chain([&mut query.last_values])
                    .filter(|it| !it.is_empty())
                    .for_each(reorder_last);
            }
        }
        if let Target::Table { columns, .. } = &mut ordered.target {
            reorder(columns);
        }
        Cow::Owned(ordered)
    }
}
