//! What a query may hold that an older Hive does not take.

use crate::conditions::{conjuncts, without_brackets};
use crate::cursor::Cursor;
use crate::lexer::{Kind, Token};
use crate::{Place, made_rows};

/// In the order in which they came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    ShortInsert,
    UnionDistinct,
    InsertWithoutFrom,
    BracketedQuery,
    IntersectOrExcept,
    JoinUsing,
    UnequalJoin,
    EitherJoin,
    SecondSubquery,
    SubqueryUnderOr,
    ScalarSubquery,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub novelty: Novelty,
    pub place: Place,
    pub word: String,
}

impl Novelty {
    pub fn sample(self) -> &'static str {
        match self {
            Self::ShortInsert => "INSERT INTO t / INSERT INTO TABLE t (a, b)",
            Self::UnionDistinct => "UNION DISTINCT",
            Self::InsertWithoutFrom => "INSERT … SELECT 1",
            Self::BracketedQuery => "INSERT … (SELECT …) / AS (SELECT …)",
            Self::IntersectOrExcept => "INTERSECT / EXCEPT",
            Self::JoinUsing => "JOIN … USING",
            Self::UnequalJoin => "JOIN … ON a.x < b.y",
            Self::EitherJoin => "JOIN … ON … OR …",
            Self::SecondSubquery => "IN (SELECT …) AND … IN (SELECT …)",
            Self::SubqueryUnderOr => "OR … IN (SELECT …)",
            Self::ScalarSubquery => "= (SELECT …)",
        }
    }
}

const UNEQUAL: &[&str] = &["<", "<=", ">", ">=", "<>", "!=", "BETWEEN", "LIKE", "RLIKE"];

fn has_at_top(clause: Cursor<'_>, words: &[&str]) -> bool {
    words.iter().any(|word| clause.split(word).len() > 1)
}

/// The parts of `ON` that cannot be keys of the join.
fn kind_of(part: Cursor<'_>) -> Option<Novelty> {
    let part = without_brackets(part);
    match () {
        () if has_at_top(part, &["CASE"]) => None,
        () if has_at_top(part, &["OR"]) => Some(Novelty::EitherJoin),
        () => has_at_top(part, UNEQUAL).then_some(Novelty::UnequalJoin),
    }
}

/// Whether the `ON` clause surely has no key.
pub(super) fn is_keyless(clause: Cursor<'_>) -> bool {
    let is_constant =
        |part: Cursor<'_>| part.tokens.iter().all(|it| it.kind == Kind::Number || it.is_any(&["=", "TRUE"]));
    conjuncts(without_brackets(clause)).into_iter().all(|part| is_constant(part) || kind_of(part).is_some())
}

/// An inequality counts only between the table that is being joined and another.
pub(super) fn of_join<'a>(clause: Cursor<'a>, right: &str) -> Option<(Novelty, &'a Token<'a>)> {
    conjuncts(without_brackets(clause)).into_iter().find_map(|part| {
        let has_table = |is_right: bool| {
            let is_it = |table: &Token<'_>| table.name().is_some_and(|it| (it == right) == is_right);
            part.tokens.windows(2).any(|pair| matches!(pair, [table, dot] if dot.is(".") && is_it(table)))
        };
        let novelty =
            kind_of(part).filter(|it| *it == Novelty::EitherJoin || has_table(true) && has_table(false));
        novelty.zip(part.tokens.first())
    })
}

/// Whether the rest of a statement is one `SELECT` that reads no table.
pub(super) fn lacks_from(mut query: Cursor<'_>) -> bool {
    query.eat("SELECT") && !made_rows::is_placeholder(query.until(&["FROM", "UNION"])) && query.is_empty()
}

/// For a subquery of an expression that follows `before`, and is the first there or not.
pub(super) fn of_subquery(expression: Cursor<'_>, before: &[Token<'_>], is_first: bool) -> Option<Novelty> {
    match before.last() {
        Some(word) if word.is_any(&["IN", "EXISTS"]) && !is_first => Some(Novelty::SecondSubquery),
        Some(word) if word.is_any(&["IN", "EXISTS"]) => (has_at_top(expression, &["OR"])
            && !has_at_top(expression, &["CASE"]))
        .then_some(Novelty::SubqueryUnderOr),
        // `IN ((SELECT …))`
        Some(bracket) if bracket.is("(") => None,
        _ => Some(Novelty::ScalarSubquery),
    }
}
