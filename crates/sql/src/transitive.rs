//! A join by `a.dt = b.dt` lets a condition on one side prune the other.

use std::ops::Range;
use std::rc::Rc;

use crate::conditions::{Qualified, required, without_brackets};
use crate::cursor::Cursor;
use crate::relation::Relation;
use crate::{Comparison, Condition, JoinKind, Lookup, Sought, Stage, Test};

const MAX_LINKS: usize = 128;
/// So many conditions on one column are handed on.
const MAX_HANDED: usize = 8;

/// What the planner changes in a query before its jobs are planned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rewrites {
    /// A subquery's `ORDER BY` or `SORT BY` counts only with a `LIMIT`.
    pub drops_idle_sorts: bool,
    pub joins: JoinPlanning,
}

/// Each does all that those before it do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum JoinPlanning {
    /// Conditions of `ON` and `WHERE` are handed on.
    #[default]
    Plain,
    /// So are those on the right of a semi join, and those inside a subquery, unless they leave one value.
    Wider,
    /// All are. An outer join becomes an inner one if `WHERE` would drop the rows that it adds.
    Full,
}

impl JoinPlanning {
    /// `is_inner` says that the test stands inside a subquery.
    pub(super) fn hands_on(self, test: &Test, is_inner: bool) -> bool {
        match test {
            Test::Unknown | Test::Unsteady(_) => false,
            Test::OfRows(_) => true,
            Test::Compare(Comparison::Equal, _) => !is_inner || self == Self::Full,
            _ => !is_inner || self > Self::Plain,
        }
    }
}

/// A column of each scan that stands behind one alias.
type End = Vec<Column>;

#[derive(Clone)]
struct Column {
    scan: usize,
    name: String,
    /// So many of the scan's conditions are from inside a subquery.
    inner: usize,
}

/// An equality of two columns. The first end is on the join's left.
#[derive(Clone)]
pub(super) struct Link {
    ends: [End; 2],
    /// The join's place in the flow. With none, it holds both ways.
    stage: Option<usize>,
    planning: JoinPlanning,
}

/// An outer join of the `FROM` clause that is being read.
#[derive(Clone)]
pub(super) struct OuterJoin {
    pub stage: usize,
    pub sides: [Range<usize>; 2],
}

/// A column, with the alias that it is written with.
pub(super) type Named = (Option<String>, String);

/// The two sides of each `a.x = b.y` that must hold.
pub(super) fn equal_columns(clause: Cursor<'_>) -> Vec<[Named; 2]> {
    let pair = |conjunct| match without_brackets(conjunct).tokens {
        [one, dot, left, sign, other, second_dot, right]
            if dot.is(".") && sign.is_any(&["=", "=="]) && second_dot.is(".") =>
        {
            Some([(Some(one.name()?), left.name()?), (Some(other.name()?), right.name()?)])
        }
        _ => None,
    };
    required(clause).into_iter().filter_map(pair).collect()
}

impl Link {
    pub fn moved(mut self, scans: usize, stages: usize) -> Self {
        self.ends.iter_mut().flatten().for_each(|column| column.scan += scans);
        Self { stage: self.stage.map(|stage| stage + stages), ..self }
    }
}

impl Relation {
    /// `sides` are the scans in which the columns are looked for.
    pub fn link(
        &mut self,
        pairs: &[[Named; 2]],
        sides: &[Range<usize>; 2],
        stage: Option<usize>,
        planning: JoinPlanning,
    ) {
        let end = |(alias, column): &Named, side: &Range<usize>| {
            let scans = self.scans.iter().enumerate().filter(|(index, scan)| {
                side.contains(index) && alias.as_ref().is_none_or(|alias| *alias == scan.alias)
            });
            let all: Option<End> = scans
                .map(|(index, it)| {
                    Some(Column { scan: index, name: it.lineage.own(column)?, inner: it.inner_conditions })
                })
                .collect();
            all.filter(|all| !all.is_empty())
        };
        let [left, right] = sides;
        let link = |[one, other]: &[Named; 2]| {
            let ends = |one, other| Some([end(one, left)?, end(other, right)?]);
            ends(one, other).or_else(|| ends(other, one)).map(|ends| Link { ends, stage, planning })
        };
        let room = MAX_LINKS.saturating_sub(self.links.len());
        let links = Vec::from_iter(pairs.iter().take(room).filter_map(link));
        self.links.extend(links);
    }

    /// For the conditions of `WHERE`. One that no `NULL` passes drops the rows that had no match.
    pub fn narrow_outer_joins(&mut self, conditions: &[Qualified]) {
        let rejects_nulls = |side: &Range<usize>| {
            let is_there = |alias: &String| {
                self.scans.get(side.clone()).into_iter().flatten().any(|it| it.alias == *alias)
            };
            (conditions.iter().filter(|it| it.condition.test.rejects_null()))
                .any(|it| it.qualifier.as_ref().is_some_and(is_there))
        };
        for OuterJoin { stage, sides: [left, right] } in self.outer_joins.iter().take(MAX_LINKS) {
            let Some(Stage::Join(join)) = self.flow.get_mut(*stage) else { continue };
            join.kind = JoinKind::keeping(
                join.kind.keeps_left() && !rejects_nulls(right),
                join.kind.keeps_right() && !rejects_nulls(left),
            );
        }
    }

    /// A side whose rows an outer join keeps is never pruned by the other.
    pub fn hand_on_conditions(&mut self) {
        let (links, mut ways, mut has_news) = (std::mem::take(&mut self.links), Vec::new(), true);
        for Link { ends: [left, right], stage, planning } in &links {
            let kind = match stage.and_then(|stage| self.flow.get(stage)) {
                Some(Stage::Join(join)) => join.kind,
                _ => JoinKind::Inner,
            };
            ways.extend((!kind.keeps_right()).then_some((left, right, *planning)));
            ways.extend((!kind.keeps_left()).then_some((right, left, *planning)));
        }
        while std::mem::take(&mut has_news) {
            ways.iter().for_each(|(from, to, planning)| has_news |= self.hand_on(from, to, *planning));
        }
        for (from, to, _) in ways {
            self.hold_to_values(from, to);
        }
    }

    /// A row finds no match if the other table has no partition with its value.
    fn hold_to_values(&mut self, from: &End, to: &End) -> Option<()> {
        let [only] = from.as_slice() else { return None };
        let lookup = Lookup::of(&self.scans.get(only.scan)?.source, only.name.clone(), Sought::Among);
        to.iter().try_for_each(|Column { scan, name, .. }| {
            self.scans
                .get_mut(*scan)
                .map(|it| it.source.row_filters.push(lookup.clone().for_column(name.clone())))
        })
    }

    /// Whether that added a condition.
    fn hand_on(&mut self, from: &End, to: &End, planning: JoinPlanning) -> bool {
        let tests_of = |Column { scan, name, inner }: &Column| {
            let all = self.scans.get(*scan).into_iter().flat_map(|it| &it.source.conditions).enumerate();
            let own =
                all.filter(|(index, it)| it.column == *name && planning.hands_on(&it.test, index < inner));
            Vec::from_iter(own.take(MAX_HANDED).map(|(_, it)| it.test.clone()))
        };
        let shared = from.iter().map(tests_of).reduce(|mut shared, more| {
            shared.retain(|test| more.contains(test));
            shared
        });
        let mut has_added = false;
        for Column { scan, name: column, .. } in to {
            let Some(own) = self.scans.get_mut(*scan).map(|it| &mut it.source.conditions) else { continue };
            for test in shared.iter().flatten() {
                if !own.iter().any(|it| it.column == *column && it.test == *test) {
                    own.push(Rc::new(Condition { column: column.clone(), test: test.clone() }));
                    has_added = true;
                }
            }
        }
        has_added
    }
}
