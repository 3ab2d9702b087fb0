//! Finds the conditions in a `WHERE` or `ON` clause that can prune partitions.

use std::rc::Rc;

use crate::DEFAULT_PARTITION;
use crate::cursor::Cursor;
use crate::error::Result;
use crate::transitive::Named;
use crate::{Comparison, Condition, Expected, Literal, Term, Test, terms, unknown_in};

const OPERATOR_WORDS: &[&str] = &[
    "AND", "OR", "NOT", "IN", "IS", "NULL", "LIKE", "RLIKE", "REGEXP", "BETWEEN", "TRUE", "FALSE", "CASE",
    "WHEN", "THEN", "ELSE", "END", "AS",
];

/// So many conditions of the first alternative are looked for in the others.
const MAX_TRIED: usize = 8;

/// A condition, with the table or alias that its column was written with.
pub(super) struct Qualified {
    pub qualifier: Option<String>,
    pub condition: Rc<Condition>,
}

#[derive(PartialEq)]
struct Column {
    qualifier: Option<String>,
    name: String,
}

impl Column {
    fn tested(self, test: Test) -> Qualified {
        Qualified { qualifier: self.qualifier, condition: Rc::new(Condition { column: self.name, test }) }
    }
}

pub(super) fn read(clause: Cursor<'_>) -> Vec<Qualified> {
    let clause = without_brackets(clause);
    let alternatives = clause.split("OR");
    let found = match (alternatives.as_slice(), conjuncts(clause).as_slice()) {
        ([one, other], _) if is_never(*other, "unix_timestamp") => read(*one),
        ([one, other], _) if is_never(*other, "rand") => {
            let of_rows = |it: Qualified| {
                named(
                    &(it.qualifier, it.condition.column.clone()),
                    Test::OfRows(it.condition.test.clone().into()),
                )
            };
            return read(*one).into_iter().map(of_rows).collect();
        }
        ([_, _, ..], _) => either(clause, &alternatives),
        (_, [only]) if is_false(*only) => return vec![never()],
        (_, [only]) => {
            simple(*only).map_or_else(|| unknown(*only), |(column, test)| vec![column.tested(test)])
        }
        (_, several) => return several.iter().flat_map(|conjunct| read(*conjunct)).collect(),
    };
    let is_unsteady = is_unsteady(clause);
    let marked = |it: Qualified| Qualified { condition: unsteady_if(is_unsteady, &it.condition), ..it };
    found.into_iter().map(marked).collect()
}

/// `false`, or a comparison of two texts or two whole numbers that does not hold.
fn is_false(mut clause: Cursor<'_>) -> bool {
    if matches!(clause.tokens, [word] if word.is("FALSE")) {
        return true;
    }
    // Other engines put a name in double quotes.
    if clause.is_lenient() && clause.tokens.iter().any(|token| token.text.starts_with('"')) {
        return false;
    }
    let mut read = || {
        let (left, comparison, right) =
            (clause.literal().ok()?, comparison(&mut clause).ok()?, clause.literal().ok()?);
        let is_known =
            |it: &Literal| unknown_in(&it.text).is_none() && (it.quoted || it.text.parse::<i64>().is_ok());
        let are_known = is_known(&left) && is_known(&right) && left.quoted == right.quoted;
        Test::Compare(comparison, right).accepts(&left.text).filter(|_| are_known && clause.is_empty())
    };
    read() == Some(false)
}

pub(super) fn named((qualifier, name): &Named, test: Test) -> Qualified {
    Column { qualifier: qualifier.clone(), name: name.clone() }.tested(test)
}

pub(super) fn never() -> Qualified {
    Column { qualifier: None, name: String::new() }.tested(Test::Never)
}

/// Tests the first column that each alternative tests. Which pairs of it and other columns pass is not known.
fn either(clause: Cursor<'_>, alternatives: &[Cursor<'_>]) -> Vec<Qualified> {
    let (all, mut others) = (Vec::from_iter(alternatives.iter().map(|it| read(*it))), unknown(clause));
    let is_same = |one: &Qualified, other: &Qualified| {
        one.qualifier == other.qualifier && one.condition.column == other.condition.column
    };
    let is_known = |it: &&Qualified| !matches!(it.condition.test.plain(), Test::Unknown | Test::Never);
    let is_shared =
        |one: &&Qualified| all.iter().all(|found| found.iter().filter(is_known).any(|it| is_same(one, it)));
    let Some(first) = all.iter().take(1).flatten().take(MAX_TRIED).find(is_shared) else { return others };
    let tests = |found: &Vec<Qualified>| {
        found.iter().filter(|it| is_same(first, it)).map(|it| it.condition.test.plain().clone()).collect()
    };
    others.retain(|it| !is_same(first, it));
    let column = Column { qualifier: first.qualifier.clone(), name: first.condition.column.clone() };
    others.push(column.tested(any_of(all.iter().map(tests).collect())));
    others
}

/// An outline has this beside a condition, in place of whatever kept it from pruning.
fn is_never(mut clause: Cursor<'_>, function: &str) -> bool {
    clause.eat(function) && clause.eat("( ) <") && matches!(clause.tokens, [zero] if zero.text == "0")
}

pub(super) fn is_unsteady(clause: Cursor<'_>) -> bool {
    clause.tokens.iter().any(|token| token.is("unix_timestamp"))
}

pub(super) fn unsteady_if(is_unsteady: bool, condition: &Rc<Condition>) -> Rc<Condition> {
    if !is_unsteady || condition.test == Test::Never {
        return Rc::clone(condition);
    }
    let test = Test::Unsteady(condition.test.plain().clone().into());
    Rc::new(Condition { column: condition.column.clone(), test })
}

pub(super) fn without_brackets(mut clause: Cursor<'_>) -> Cursor<'_> {
    loop {
        let mut rest = clause;
        match rest.bracket() {
            Ok(inside) if rest.is_empty() => clause = inside,
            _ => return clause,
        }
    }
}

/// The parts of a clause that must each hold.
pub(super) fn required(clause: Cursor<'_>) -> Vec<Cursor<'_>> {
    let clause = without_brackets(clause);
    match conjuncts(clause).as_slice() {
        parts @ [_, _, ..] if clause.split("OR").len() == 1 => {
            parts.iter().flat_map(|it| required(*it)).collect()
        }
        _ => vec![clause],
    }
}

/// Splits at each `AND` that belongs to no `BETWEEN` or `CASE`.
pub(super) fn conjuncts(mut clause: Cursor<'_>) -> Vec<Cursor<'_>> {
    let mut parts = Vec::new();
    let mut start = clause;
    let (mut open_cases, mut in_between) = (0_usize, false);
    while !clause.is_empty() {
        open_cases =
            (open_cases + usize::from(clause.at("CASE"))).saturating_sub(usize::from(clause.at("END")));
        in_between |= clause.at("BETWEEN");
        if clause.at("AND") && !std::mem::take(&mut in_between) && open_cases == 0 {
            start.tokens = start.tokens.split_at(start.tokens.len() - clause.tokens.len()).0;
            parts.push(start);
            clause.skip();
            start = clause;
        } else {
            clause.skip();
        }
    }
    parts.push(start);
    parts
}

/// `dt = 1 OR dt = 2` is `dt IN (1, 2)`.
fn any_of(alternatives: Vec<Vec<Test>>) -> Test {
    let mut values = Vec::new();
    for alternative in &alternatives {
        match alternative.as_slice() {
            [Test::Compare(Comparison::Equal, value)] => values.push(value.clone()),
            [Test::In(more)] => values.extend_from_slice(more),
            _ => return Test::Either(alternatives),
        }
    }
    Test::In(values)
}

fn simple(mut clause: Cursor<'_>) -> Option<(Column, Test)> {
    let is_negated = clause.eat("NOT");
    let (column, test) = [column_first, literal_first].into_iter().find_map(|form| {
        let mut rest = without_brackets(clause);
        form(&mut rest).ok().filter(|_| rest.is_empty())
    })?;
    Some((column, if is_negated { Test::Not(test.into()) } else { test }))
}

fn column_first(cursor: &mut Cursor<'_>) -> Result<(Column, Test)> {
    let (column, term) = subject(cursor)?;
    let is_negated = cursor.at_any(&["NOT BETWEEN", "NOT LIKE"]) && cursor.eat("NOT");
    let whole = |test: Test| if is_negated { Test::Not(test.into()) } else { test };
    let null = || Literal { text: DEFAULT_PARTITION.to_owned(), quoted: true };
    let test = if cursor.eat("IN") {
        Test::In(cursor.list(constant)?)
    } else if cursor.eat("NOT IN") {
        Test::NotIn(cursor.list(constant)?)
    } else if term == Term::Column && cursor.eat("IS NULL") {
        Test::Compare(Comparison::Equal, null())
    } else if term == Term::Column && cursor.eat("IS NOT NULL") {
        Test::NotIn(vec![null()])
    } else if cursor.eat("BETWEEN") {
        let low = constant(cursor)?;
        cursor.expect("AND")?;
        Test::Between(low, constant(cursor)?)
    } else if cursor.eat("LIKE") {
        let pattern = Some(constant(cursor)?.text).filter(|it| !it.contains('\\'));
        Test::Like(pattern.ok_or_else(|| cursor.unexpected(Expected::Value))?)
    } else {
        Test::Compare(comparison(cursor)?, constant(cursor)?)
    };
    Ok((column, whole(term.tested(test))))
}

fn literal_first(cursor: &mut Cursor<'_>) -> Result<(Column, Test)> {
    let literal = constant(cursor)?;
    let test = Test::Compare(comparison(cursor)?.mirrored(), literal);
    subject(cursor).map(|(column, term)| (column, term.tested(test)))
}

/// A column, or a function of one.
fn subject(cursor: &mut Cursor<'_>) -> Result<(Column, Term)> {
    let mut columns = Vec::new();
    let term = terms::read(cursor, &mut |cursor| column(cursor).map(|column| columns.push(column)))?;
    let only = columns.pop().filter(|last| columns.iter().all(|other| other == last));
    only.map(|column| (column, term)).ok_or_else(|| cursor.unexpected(Expected::ColumnName))
}

/// The same, or with no column a function of literals.
pub(super) fn function_of_column(cursor: &mut Cursor<'_>) -> Option<(Option<String>, Term)> {
    let mut rest = *cursor;
    let Ok((column, term)) = subject(cursor) else {
        let value = constant(&mut rest).ok()?;
        *cursor = rest;
        return Some((None, Term::Constant(value)));
    };
    Some((Some(column.name), term))
}

/// A literal, or functions of literals.
fn constant(cursor: &mut Cursor<'_>) -> Result<Literal> {
    let term = terms::read(cursor, &mut |cursor| Err(cursor.unexpected(Expected::Value)))?;
    term.value(None).ok_or_else(|| cursor.unexpected(Expected::Value))
}

fn column(cursor: &mut Cursor<'_>) -> Result<Column> {
    let mut column = Column { qualifier: None, name: cursor.column()? };
    while cursor.eat(".") {
        column = Column { qualifier: Some(column.name), name: cursor.column()? };
    }
    Ok(column)
}

pub(super) fn comparison(cursor: &mut Cursor<'_>) -> Result<Comparison> {
    let comparison = cursor.peek().and_then(|token| Comparison::of(token.text));
    let comparison =
        comparison.ok_or_else(|| cursor.unexpected(Expected::OneOf(&["=", "<>", "<", "<=", ">", ">="])))?;
    cursor.skip();
    Ok(comparison)
}

/// Marks each column of an expression that is not understood, outside its subqueries.
pub(super) fn unknown(mut clause: Cursor<'_>) -> Vec<Qualified> {
    let mut found = Vec::new();
    while let Some(token) = clause.peek() {
        if clause.at("( SELECT") || token.is_any(OPERATOR_WORDS) || token.name().is_none() && !clause.at("(")
        {
            clause.skip();
        } else if !clause.eat("(") {
            match column(&mut clause) {
                Ok(column) if !clause.at("(") => found.push(column.tested(Test::Unknown)),
                Ok(_) => {}
                Err(_) => clause.skip(),
            }
        }
    }
    found
}
