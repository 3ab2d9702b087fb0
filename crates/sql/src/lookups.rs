//! Finds a column that is held to `(SELECT max(dt) FROM t)`, the usual way to ask for the latest partition.

use std::rc::Rc;

use crate::conditions::{self, Qualified, named, required};
use crate::cursor::Cursor;
use crate::keys::aliased;
use crate::relation::Relation;
use crate::transitive::Named;
use crate::{Condition, Source, Test};

/// The greatest value of a column in the rows of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Greatest {
    pub source: Source,
    pub column: String,
}

impl Greatest {
    fn test(&self) -> Test {
        Test::OfRows(Test::Greatest(self.clone().into()).into())
    }
}

/// If the subquery gives nothing else, and reads one table.
pub(super) fn of_subquery(mut cursor: Cursor<'_>) -> Option<Greatest> {
    let mut inside = cursor.bracket().ok()?;
    inside.eat("SELECT").then_some(())?;
    let list = inside.until(&["FROM"]);
    let mut call = list.only(aliased(list.tokens)?.0);
    let (_, column) =
        call.eat("max").then(|| only_column(call.bracket().ok()?))?.filter(|_| call.is_empty())?;
    let table = inside.eat("FROM").then(|| inside.table_name().ok())??;
    let is_plain = matches!(inside.until(&["WHERE"]).tokens, [] | [_] | [_, _]);
    let filter = inside.eat("WHERE").then(|| inside.until(&["GROUP BY", "UNION"]));
    let found = filter.into_iter().flat_map(conditions::read).map(|it| it.condition).collect::<Vec<Rc<_>>>();
    (is_plain && inside.is_empty()).then(|| Greatest { source: Source::of(table, found), column })
}

/// Each `column = (…)` or `column IN (…)` that a `WHERE` requires.
pub(super) fn in_filter(clause: Cursor<'_>) -> Vec<Qualified> {
    let tested = |mut part: Cursor<'_>| {
        let column = only_column(part.until(&["=", "IN"]))?;
        part.skip();
        let test = of_subquery(part)?.test();
        part.skip();
        part.is_empty().then(|| named(&column, test))
    };
    required(clause).into_iter().filter_map(tested).collect()
}

/// For an inner join with such a subquery, which has the alias `own`.
pub(super) fn in_join(pairs: &[[Named; 2]], own: &str, greatest: &Greatest) -> Vec<Qualified> {
    let is_own = |(alias, _): &Named| alias.as_deref() == Some(own);
    let joined = pairs.iter().filter(|pair| pair.iter().any(is_own)).flatten().filter(|it| !is_own(it));
    joined.map(|column| named(column, greatest.test())).collect()
}

/// The subquery's one row counts as being of the greatest partition.
pub(super) fn keep_own_row(subquery: &mut Relation, greatest: &Greatest) {
    let condition =
        Condition { column: greatest.column.clone(), test: Test::Greatest(greatest.clone().into()) };
    subquery.scans.iter_mut().for_each(|scan| scan.source.row_filters.push(condition.clone()));
}

fn only_column(cursor: Cursor<'_>) -> Option<Named> {
    match cursor.tokens {
        [name] => Some((None, name.name()?)),
        [table, dot, name] if dot.is(".") => Some((Some(table.name()?), name.name()?)),
        _ => None,
    }
}
