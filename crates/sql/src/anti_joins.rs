//! Finds the anti joins whose `ON` tests the kept side alone. A row that fails such a test has no match, and so
//! belongs in the result. Hive 4.0 filters it out.

use std::ops::Range;
use std::rc::Rc;

use crate::conditions::{self, Qualified, named, required, without_brackets};
use crate::cursor::Cursor;
use crate::error::Result;
use crate::keys::{aliased, place_of};
use crate::lexer::{Kind, Token};
use crate::relation::{Relation, Scan};
use crate::select::{CLAUSES, QueryReader};
use crate::select_list::aggregates;
use crate::transitive::{Named, equal_columns};
use crate::{Comparison, Condition, Given, JoinPlanning, Literal, Lookup, Sought, Test};

/// Later parts of one `ON` are not examined.
const MAX_TESTS: usize = 16;
/// Words in an expression that look like columns.
const NOT_COLUMNS: &str = "current_date current_timestamp interval year month day hour minute second string \
    date timestamp int bigint double boolean";

/// What an anti join's `ON` asks of a column of its kept side, whatever the other side holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptSideTest {
    pub condition: Rc<Condition>,
    basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Basis {
    Written,
    /// Written with no table, so the column may as well be the other side's.
    Unqualified,
    /// The column is joined to one that has a single value.
    Implied,
}

impl KeptSideTest {
    /// Whether Hive applies it. A text and a number are compared as decimals, which carries no value across a join.
    pub fn is_applied(&self, is_of_partition: bool, is_of_text: bool) -> bool {
        let is_number = matches!(&self.condition.test, Test::Compare(_, value) if !value.quoted);
        match self.basis {
            Basis::Written => true,
            Basis::Unqualified => is_of_partition,
            Basis::Implied => !(is_of_partition && is_of_text && is_number),
        }
    }
}

/// A left join, until it is known whether the planner makes it an anti join.
#[derive(Clone, Default)]
pub(super) struct LeftJoin {
    right: Range<usize>,
    /// Each with the index of its scan.
    tests: Vec<(usize, KeptSideTest)>,
    /// If it goes by one column alone: what that asks of a row without a match.
    unmatched: Option<(Named, Lookup)>,
    /// The length of the flow up to it.
    stages: usize,
    /// The columns of its right side are among those of the relation.
    shows_right: bool,
    /// A `WHERE` keeps only its rows without a match.
    is_anti: bool,
    /// The planner leaves a join alone if the select list right above it has a constant.
    has_constant: bool,
}

fn is_of(scan: &Scan, column: &Qualified) -> bool {
    column.qualifier.as_ref().is_none_or(|alias| *alias == scan.alias)
        && !scan.lineage.of_table(&column.condition).is_empty()
}

fn columns_of(expression: Cursor<'_>) -> Vec<Qualified> {
    let mut all = conditions::unknown(expression);
    all.retain(|it| {
        it.qualifier.is_some() || NOT_COLUMNS.split_whitespace().all(|word| word != it.condition.column)
    });
    all
}

fn only_value(conditions: &[Rc<Condition>], column: &str) -> Option<Literal> {
    conditions.iter().filter(|it| it.column == column).find_map(|it| match &it.test {
        Test::Compare(Comparison::Equal, value) => Some(value.clone()),
        Test::In(values) if values.len() == 1 => values.first().cloned(),
        _ => None,
    })
}

impl Scan {
    fn fixed_value(&self, column: &Qualified) -> Option<Literal> {
        let own = self.lineage.own(&column.condition.column).filter(|_| is_of(self, column))?;
        only_value(&self.source.conditions, &own)
    }
}

impl Relation {
    /// For a left join with `right`, which its `ON` has already filtered.
    pub fn left_join(&self, right: &Self, on: Cursor<'_>) -> LeftJoin {
        let is_left = |column: &Qualified| self.scans.iter().any(|scan| is_of(scan, column));
        let value_of = |column: &Qualified| {
            let selected =
                place_of(&column.condition.column, &right.selected).and_then(|it| right.selected.get(it));
            match selected.map(|it| &it.value) {
                _ if is_left(column) => None,
                Some(Given::Constant(text)) => Some(Literal { text: text.clone(), quoted: true }),
                _ => right.scans.iter().find_map(|scan| scan.fixed_value(column)),
            }
        };
        let mut tests = Vec::new();
        for part in required(on).into_iter().take(MAX_TESTS) {
            let (own, others): (Vec<_>, Vec<_>) = columns_of(part).into_iter().partition(is_left);
            let implied = |[one, other]: &[_; 2]| {
                let equal = |column, fixed| {
                    Some(named(
                        column,
                        Test::Compare(Comparison::Equal, value_of(&named(fixed, Test::Unknown))?),
                    ))
                };
                equal(one, other).or_else(|| equal(other, one))
            };
            let (basis, found) = if others.is_empty() {
                let is_sure = |it: &Qualified| !right.scans.iter().any(|scan| is_of(scan, it));
                (
                    if own.iter().all(is_sure) { Basis::Written } else { Basis::Unqualified },
                    conditions::read(part),
                )
            } else if others.iter().all(|it| value_of(it).is_some()) {
                (Basis::Implied, equal_columns(part).first().and_then(implied).map_or(own, |it| vec![it]))
            } else {
                continue;
            };
            for (index, scan) in self.scans.iter().enumerate() {
                let reaching = found.iter().filter(|it| is_of(scan, it) && it.condition.test != Test::Never);
                let own = reaching.flat_map(|it| scan.lineage.of_table(&it.condition));
                tests.extend(own.take(MAX_TESTS).map(|condition| (index, KeptSideTest { condition, basis })));
            }
        }
        let mut about_left = required(on).into_iter().filter(|part| columns_of(*part).iter().any(is_left));
        let only = about_left.next().filter(|_| about_left.next().is_none());
        let first = self.scans.len();
        LeftJoin {
            right: first..first + right.scans.len(),
            tests,
            stages: self.flow.len() + right.flow.len() + 1,
            unmatched: only.and_then(|it| right.keys_looked_up(it, Sought::NotAmong).pop()),
            shows_right: true,
            ..LeftJoin::default()
        }
    }

    /// For each equality of one of its columns with another table's, that column and what it is held to.
    fn keys_looked_up(&self, clause: Cursor<'_>, sought: Sought) -> Vec<(Named, Lookup)> {
        let held = |other: &Named, own: &Named| {
            let mut lookup = self.lookup(own, sought)?;
            // The equality itself was taken for a test that is not evaluated.
            let conditions = &mut lookup.source.conditions;
            let itself =
                conditions.iter().position(|it| it.column == lookup.column && it.test == Test::Unknown);
            itself.map(|index| conditions.remove(index));
            Some((other.clone(), lookup))
        };
        let either = |[one, other]: &[Named; 2]| held(one, other).or_else(|| held(other, one));
        equal_columns(clause).iter().filter_map(either).collect()
    }

    fn is_right_of(&self, join: &LeftJoin, column: &Qualified) -> bool {
        let mut owners = self.scans.iter().enumerate().filter(|(_, scan)| is_of(scan, column)).peekable();
        owners.peek().is_some() && owners.all(|(index, _)| join.right.contains(&index))
    }

    /// A `WHERE` makes an anti join if all that it asks of the right side is `IS NULL`. Of several, only the last
    /// becomes one.
    pub fn find_anti_join(&mut self, filter: Cursor<'_>) {
        // No select list further out merges with one below such a filter.
        if filter.tokens.iter().any(|token| token.is("rand")) {
            self.settle_anti_joins();
        }
        let parts = required(filter);
        let mut joins = std::mem::take(&mut self.left_joins);
        joins.retain_mut(|join| {
            let is_about =
                |part: &&Cursor<'_>| columns_of(**part).iter().any(|it| self.is_right_of(join, it));
            let about = Vec::from_iter(parts.iter().filter(is_about));
            join.is_anti |= !about.is_empty();
            about.into_iter().all(|part| tests_for_null(*part))
        });
        for (column, lookup) in joins.iter_mut().filter(|it| it.is_anti).filter_map(|it| it.unmatched.take())
        {
            self.look_up(&column, lookup, JoinPlanning::Plain);
        }
        let last = joins.iter().rfind(|it| it.is_anti).map(|it| it.stages);
        joins.retain(|it| !it.is_anti || Some(it.stages) == last);
        self.left_joins = joins;
    }

    /// For a select list, before its stages are added. Of an aggregate, only what it takes in counts.
    pub fn select_from_anti_joins(&mut self, list: Cursor<'_>, has_groups: bool) {
        if self.left_joins.is_empty() {
            return;
        }
        let is_grouped = has_groups || aggregates(list);
        let mut joins = std::mem::take(&mut self.left_joins);
        let items = list.split(",");
        // A `*` has none.
        let columns = |item: &Cursor<'_>| aliased(item.tokens).map(|(it, _)| columns_of(item.only(it)));
        let is_fixed = |column: &Qualified| {
            self.scans.iter().any(|scan| !scan.is_padded && scan.fixed_value(column).is_some())
        };
        let is_constant = |item: &Cursor<'_>| columns(item).is_some_and(|it| it.iter().all(is_fixed));
        let sums_constant = |window: &[Token<'_>]| matches!(window, [call, _, number, end] if call.is("sum") && number.kind == Kind::Number && end.is(")"));
        let has_constant = match is_grouped {
            true => !has_groups && items.iter().all(is_constant) || list.tokens.windows(4).any(sums_constant),
            false => items.iter().any(is_constant),
        };
        let only_passes_on = items.iter().all(|it| matches!(it.tokens, [_] | [_, _, _]));
        joins.retain_mut(|join| {
            if join.stages == self.flow.len() {
                join.has_constant = has_constant || join.has_constant && only_passes_on;
            }
            let right = self.scans.get(join.right.clone()).unwrap_or_default();
            // Its column has another name from here on.
            join.unmatched = None;
            join.shows_right = items.iter().any(|item| match (columns(item), item.tokens) {
                (Some(all), _) => all.iter().any(|it| self.is_right_of(join, it)),
                (None, [alias, _, _]) => join.shows_right && right.iter().any(|it| alias.is(&it.alias)),
                (None, _) => join.shows_right,
            });
            if join.is_anti { !join.shows_right } else { join.shows_right && !is_grouped }
        });
        self.left_joins = joins;
    }

    /// Hands their tests to the scans. A test that a `WHERE` decides or repeats does no harm.
    pub fn settle_anti_joins(&mut self) {
        let due = self.left_joins.extract_if(.., |it| it.is_anti);
        for (index, test) in due.filter(|it| !it.has_constant).flat_map(|it| it.tests) {
            let Some(source) = self.scans.get_mut(index).map(|it| &mut it.source) else { continue };
            let is_decided = only_value(&source.conditions, &test.condition.column).is_some();
            if !is_decided && !source.conditions.contains(&test.condition) {
                source.kept_side_tests.push(test);
            }
        }
    }
}

impl QueryReader {
    /// Each `EXISTS` that a `WHERE` requires is a join. Of a `NOT EXISTS`, only a test for one value stays in `ON`.
    pub fn find_exists(&mut self, filter: Cursor<'_>, relation: &mut Relation) -> Result<()> {
        for mut part in required(filter) {
            let is_anti = part.eat("NOT");
            let Some(mut inner) = part.eat("EXISTS").then(|| part.bracket().ok()).flatten() else {
                continue;
            };
            inner.until(&["FROM"]);
            if !part.is_empty() || !inner.eat("FROM") || !self.may_look_up() {
                continue;
            }
            let mut right = self.tables(&mut inner)?;
            let on = if inner.eat("WHERE") { inner.until(CLAUSES) } else { continue };
            self.filter(on, false, &mut right)?;
            let LeftJoin { mut tests, unmatched, .. } = relation.left_join(&right, on);
            let held =
                if is_anti { Vec::from_iter(unmatched) } else { right.keys_looked_up(on, Sought::Among) };
            for (column, lookup) in held.into_iter().filter(|_| inner.is_empty()) {
                relation.look_up(&column, lookup, filter.rewrites().joins);
            }
            if !is_anti {
                continue;
            }
            tests.retain(|(_, KeptSideTest { condition, basis })| {
                *basis != Basis::Unqualified && matches!(condition.test, Test::Compare(Comparison::Equal, _))
            });
            relation.left_joins.push(LeftJoin {
                tests,
                stages: relation.flow.len(),
                is_anti: true,
                ..LeftJoin::default()
            });
        }
        Ok(())
    }
}

fn tests_for_null(mut part: Cursor<'_>) -> bool {
    let is_call = part.eat("isnull");
    let mut column = if is_call { without_brackets(part) } else { part };
    while column.column().is_ok() && column.eat(".") {}
    (is_call || column.eat("IS NULL")) && column.is_empty()
}
