//! Conditions that hold a column to the values of another, such as `dt = (SELECT max(dt) FROM t)` or a join's key.
//! Where both are partition columns, the partitions alone decide them.

use crate::conditions::{named, required};
use crate::cursor::Cursor;
use crate::keys::aliased;
use crate::relation::Relation;
use crate::transitive::Named;
use crate::{Comparison, Condition, JoinPlanning, Source, Stage, Test};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lookup {
    pub source: Source,
    pub column: String,
    pub sought: Sought,
}

/// How a value must stand to those of the other column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Among,
    NotAmong,
    Greatest(Comparison),
    Least(Comparison),
}

impl Lookup {
    pub(super) fn of(source: &Source, column: String, sought: Sought) -> Self {
        Self { source: Source::of(source.table.clone(), source.conditions.clone()), column, sought }
    }

    pub(super) fn for_column(self, column: String) -> Condition {
        Condition { column, test: Test::Lookup(self.into()) }
    }
}

impl Relation {
    /// For a column of its one table, if its conditions tell all about its rows.
    pub fn lookup(&self, (alias, name): &Named, sought: Sought) -> Option<Lookup> {
        let [scan] = self.scans.as_slice() else { return None };
        let is_told = !self.sampled
            && !self.has_summaries
            && self.flow.iter().all(|it| matches!(it, Stage::Scan { .. } | Stage::Shuffle(_)));
        let column = scan
            .lineage
            .own(name)
            .filter(|_| is_told && alias.as_ref().is_none_or(|it| *it == scan.alias))?;
        Some(Lookup::of(&scan.source, column, sought))
    }

    /// What a select list of one column, or of its `max` or `min`, gives.
    pub fn lookup_by(&self, list: Cursor<'_>) -> Option<Lookup> {
        let mut item = list.only(aliased(list.tokens)?.0);
        let sought = match () {
            () if item.at("max (") => Sought::Greatest(Comparison::Equal),
            () if item.at("min (") => Sought::Least(Comparison::Equal),
            () => return self.lookup(&only_column(item)?, Sought::Among),
        };
        item.skip();
        self.lookup(&only_column(item.bracket().ok()?).filter(|_| item.is_empty())?, sought)
    }

    /// The planner prunes by the other column's conditions, as it does across a join.
    pub fn look_up(&mut self, column: &Named, lookup: Lookup, planning: JoinPlanning) {
        let handed = lookup.source.conditions.iter().filter(|it| {
            lookup.sought == Sought::Among && it.column == lookup.column && planning.hands_on(&it.test, true)
        });
        let mut found = Vec::from_iter(handed.map(|it| named(column, it.test.clone())));
        found.push(named(column, Test::OfRows(Test::Lookup(lookup.into()).into())));
        self.filter(&found, false, JoinPlanning::Plain);
    }

    /// For a subquery that `rest` follows, if a `WHERE` requires a column to be in it, or compares one with it.
    pub fn look_up_in(&mut self, filter: Cursor<'_>, rest: Cursor<'_>, mut lookup: Lookup) -> Option<()> {
        let end = filter.tokens.get(filter.tokens.len().checked_sub(rest.tokens.len() + 1)?)?.offset;
        let mut part =
            required(filter).into_iter().find(|it| it.tokens.last().is_some_and(|it| it.offset == end))?;
        let column = only_column(part.until(&["NOT", "IN", "=", "<>", "!=", "<", "<=", ">", ">="]))?;
        let is_negated = part.eat("NOT");
        let sign = if is_negated {
            Comparison::NotEqual
        } else {
            Comparison::of(part.peek()?.text).unwrap_or(Comparison::Equal)
        };
        part.skip();
        part.bracket().ok().filter(|_| part.is_empty())?;
        lookup.sought = match (lookup.sought, sign) {
            (Sought::Greatest(_), _) => Sought::Greatest(sign),
            (Sought::Least(_), _) => Sought::Least(sign),
            (_, Comparison::Equal) => Sought::Among,
            _ => is_negated.then_some(Sought::NotAmong)?,
        };
        self.look_up(&column, lookup, filter.rewrites().joins);
        Some(())
    }

    /// For an inner join with `right`, if that is a `max` or a `min`. Its one row counts as being of that partition.
    pub fn join_extreme(&mut self, right: &mut Self, pairs: &[[Named; 2]]) {
        let Some(lookup) = right.gives.take().filter(|it| it.sought != Sought::Among) else { return };
        let is_right = |(alias, _): &Named| alias.as_deref() == Some(right.last_alias());
        for column in
            pairs.iter().filter(|pair| pair.iter().any(is_right)).flatten().filter(|it| !is_right(it))
        {
            self.look_up(column, lookup.clone(), JoinPlanning::Plain);
        }
        let own = lookup.clone().for_column(lookup.column);
        right.scans.iter_mut().for_each(|scan| scan.source.row_filters.push(own.clone()));
    }
}

fn only_column(cursor: Cursor<'_>) -> Option<Named> {
    match cursor.tokens {
        [name] => Some((None, name.name()?)),
        [table, dot, name] if dot.is(".") => Some((Some(table.name()?), name.name()?)),
        _ => None,
    }
}
