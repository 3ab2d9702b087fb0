//! Follows a table's columns up through select lists, so that a condition further out can find its way down.

use std::collections::HashMap;
use std::rc::Rc;

use crate::conditions::{self, Qualified};
use crate::cursor::Cursor;
use crate::keys::aliased;
use crate::select_list::aggregates;
use crate::{Condition, Test};

/// Few tables have more partition columns, and an expression of any other column prunes nothing.
const MAX_COLUMNS: usize = 4;
/// A `*` copies the names so far. Past this many, the new ones beside it are not followed.
const MAX_COPIED: usize = 64;

/// The columns of one table as some level of a query names them.
#[derive(Clone, Default)]
pub(super) struct Lineage {
    named: HashMap<String, Origin>,
    /// Otherwise a name that is not in `named` is the table's own.
    hides_others: bool,
}

#[derive(Clone)]
struct Origin {
    columns: Vec<String>,
    is_unchanged: bool,
}

/// An item of a select list whose value comes from the columns of one row.
pub(super) struct Item {
    name: String,
    /// Each with the table or alias that it is written with.
    columns: Vec<(Option<String>, String)>,
    is_unchanged: bool,
}

impl Item {
    /// A column that keeps its name counts for every table that has it: they are mostly joined by it.
    pub fn bare(name: String) -> Self {
        Self { columns: vec![(None, name.clone())], name, is_unchanged: true }
    }

    pub fn with_alias(item: Cursor<'_>) -> Option<Self> {
        let (expression, alias) = aliased(item.tokens)?;
        let item = item.only(expression);
        let name = alias.filter(|_| !aggregates(item) && !expression.iter().any(|it| it.is("OVER")))?;
        let found = conditions::unknown(item).into_iter().take(MAX_COLUMNS);
        let columns = found.map(|Qualified { qualifier, condition }| (qualifier, condition.column.clone()));
        let is_unchanged = matches!(expression, [_]) || matches!(expression, [_, dot, _] if dot.is("."));
        Some(Self { name, columns: columns.collect(), is_unchanged })
    }
}

impl Lineage {
    fn none() -> Self {
        Self { hides_others: true, ..Self::default() }
    }

    fn origin(&self, name: &str) -> Option<Origin> {
        let own = || Origin { columns: vec![name.to_owned()], is_unchanged: true };
        self.named.get(name).cloned().or_else(|| (!self.hides_others).then(own))
    }

    /// The table's column that has this name here, with its values unchanged.
    pub fn own(&self, name: &str) -> Option<String> {
        self.origin(name).filter(|origin| origin.is_unchanged)?.columns.pop()
    }

    /// After a select list, to which the table is known as `alias`.
    pub fn through(self: &Rc<Self>, items: &[Item], has_star: bool, alias: &str) -> Rc<Self> {
        if has_star && self.named.len() > MAX_COPIED {
            return Rc::clone(self);
        }
        let mut after = if has_star { Self::clone(self) } else { Self::none() };
        for item in items {
            let own = item.columns.iter().filter(|(table, _)| table.as_ref().is_none_or(|it| it == alias));
            let mut whole = Origin { columns: Vec::new(), is_unchanged: item.is_unchanged };
            for origin in own.filter_map(|(_, column)| self.origin(column)) {
                whole.is_unchanged &= origin.is_unchanged;
                whole.columns.extend(origin.columns);
            }
            whole.columns.truncate(MAX_COLUMNS);
            after.named.insert(item.name.clone(), whole);
        }
        Rc::new(after)
    }

    /// What a condition at this level says of the table's own columns.
    pub fn of_table(&self, condition: &Rc<Condition>) -> Vec<Rc<Condition>> {
        if condition.test == Test::Never {
            return vec![Rc::clone(condition)];
        }
        let Some(Origin { columns, is_unchanged }) = self.origin(&condition.column) else {
            return Vec::new();
        };
        let renamed = |column: String| match is_unchanged {
            true if column == condition.column => Rc::clone(condition),
            true => Rc::new(Condition { column, test: condition.test.clone() }),
            false => Rc::new(Condition { column, test: Test::Unknown }),
        };
        columns.into_iter().map(renamed).collect()
    }
}
