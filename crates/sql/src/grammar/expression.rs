//! The form of an expression: operands and operators in turn. Precedence does not matter here.

use super::{column_type, separated, sort_key, window};
use crate::Expected;
use crate::cursor::Cursor;
use crate::error::{HqlErrorKind, Result};
use crate::lexer::{Kind, Token};

const PREFIXES: &[&str] = &["+", "-", "~", "!", "NOT"];
const OPERATORS: &[&str] = &[
    "+",
    "-",
    "*",
    "/",
    "%",
    "| |",
    "|",
    "&",
    "^",
    "=",
    "==",
    "<=>",
    "<>",
    "!=",
    "<",
    "<=",
    ">",
    ">=",
    "DIV",
    "OR",
    "IS DISTINCT FROM",
    "IS NOT DISTINCT FROM",
];
/// The operators that `NOT` may stand before, but for `IN` and `BETWEEN`.
const MATCHES: &[&str] = &["LIKE", "RLIKE", "REGEXP"];
const TRUTHS: &[&str] = &["NULL", "TRUE", "FALSE", "UNKNOWN"];
const TIME_UNITS: &[&str] = &[
    "YEAR", "YEARS", "MONTH", "MONTHS", "WEEK", "WEEKS", "DAY", "DAYS", "HOUR", "HOURS", "MINUTE", "MINUTES",
    "SECOND", "SECONDS",
];
/// No version takes these for a name.
const RESERVED: &[&str] = &[
    "AND", "OR", "NOT", "CASE", "WHEN", "THEN", "ELSE", "END", "SELECT", "FROM", "WHERE", "HAVING", "JOIN",
    "ON", "DISTINCT", "AS",
];
const MAX_DEPTH: usize = 200;

/// How many expressions or types lie around this one. `CASE`, `[` and `<` nest without round brackets.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth(usize);

impl Depth {
    pub(super) fn deeper(self, cursor: &Cursor<'_>) -> Result<Self> {
        if self.0 < MAX_DEPTH {
            Ok(Self(self.0 + 1))
        } else {
            Err(cursor.error(HqlErrorKind::TooDeep { limit: MAX_DEPTH }))
        }
    }
}

pub(super) fn expression(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    let (depth, mut open_betweens) = (depth.deeper(cursor)?, 0_usize);
    loop {
        while cursor.eat_any(PREFIXES) {}
        operand(cursor, depth)?;
        while suffix(cursor, depth)? {}
        let is_negated = cursor.eat_any(&["NOT", "!"]);
        if cursor.eat("BETWEEN") {
            open_betweens += 1;
        } else if cursor.eat_any(MATCHES) {
        } else if is_negated {
            return Err(cursor.unexpected(Expected::OneOf(&["IN", "BETWEEN", "LIKE", "RLIKE"])));
        } else if cursor.eat("AND") {
            open_betweens = open_betweens.saturating_sub(1);
        } else if !cursor.eat_any(OPERATORS) {
            return if open_betweens == 0 { Ok(()) } else { cursor.expect("AND") };
        }
    }
}

pub(crate) fn at_name(cursor: &Cursor<'_>) -> bool {
    cursor
        .peek()
        .is_some_and(|token| matches!(token.kind, Kind::Word | Kind::Backticked) && !token.is_any(RESERVED))
}

/// Passes a name, which here may be a keyword.
pub(super) fn word(cursor: &mut Cursor<'_>, expected: Expected) -> Result<()> {
    let is_word = eat_kind(cursor, Kind::Word) || eat_kind(cursor, Kind::Backticked);
    if is_word { Ok(()) } else { Err(cursor.unexpected(expected)) }
}

fn eat_kind(cursor: &mut Cursor<'_>, kind: Kind) -> bool {
    let found = cursor.peek().is_some_and(|token| token.kind == kind);
    if found {
        cursor.skip();
    }
    found
}

/// Texts that follow each other are one.
fn eat_texts(cursor: &mut Cursor<'_>) -> bool {
    let found = eat_kind(cursor, Kind::Text);
    while eat_kind(cursor, Kind::Text) {}
    found
}

fn operand(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    if cursor.eat("CASE") {
        return case(cursor, depth);
    }
    if cursor.at("CAST (") {
        cursor.skip();
        return cast(cursor.bracket()?, depth);
    }
    if at_name(cursor) && !is_interval(*cursor) {
        let is_typed = cursor.at_any(&["DATE", "TIMESTAMP", "TIMESTAMPLOCALTZ"])
            || cursor.peek().is_some_and(|charset| charset.text.starts_with('_'));
        cursor.skip();
        return if is_typed && eat_texts(cursor) { Ok(()) } else { call(cursor, depth) };
    }
    cursor.eat("INTERVAL");
    if cursor.at("(") {
        bracketed(cursor, depth)?;
    } else if eat_kind(cursor, Kind::Number) {
        // `1.5BD`, which comes as several tokens.
        if cursor.eat(".") && cursor.peek().is_some_and(|rest| rest.text.starts_with(char::is_numeric)) {
            cursor.skip();
        }
    } else if !cursor.at(". .") && cursor.eat(".") {
        // `.5`
        cursor.number()?;
    } else if !eat_texts(cursor) {
        return Err(cursor.unexpected(Expected::Expression));
    }
    if cursor.eat_any(TIME_UNITS) && cursor.eat("TO") {
        word(cursor, Expected::Expression)?;
    }
    Ok(())
}

/// Before Hive 1.2, `interval` is a name like any other.
fn is_interval(mut cursor: Cursor<'_>) -> bool {
    cursor.eat("INTERVAL") && {
        cursor.skip();
        cursor.at_any(TIME_UNITS)
    }
}

/// Passes one of the things that may follow an operand, if there is one.
fn suffix(cursor: &mut Cursor<'_>, depth: Depth) -> Result<bool> {
    if cursor.eat(".") {
        if !cursor.eat("*") {
            word(cursor, Expected::ColumnName)?;
            call(cursor, depth)?;
        }
    } else if cursor.eat("[") {
        expression(cursor, depth)?;
        cursor.expect("]")?;
    } else if cursor.eat_any(&["IN", "NOT IN", "! IN"]) {
        match cursor.peek().is_some_and(Token::is_template) {
            true => cursor.skip(),
            false => bracketed(cursor, depth)?,
        }
    } else if !cursor.at_any(OPERATORS) && cursor.eat_any(&["IS NOT", "IS"]) {
        if !cursor.eat_any(TRUTHS) {
            return Err(cursor.unexpected(Expected::OneOf(&["NULL", "NOT NULL"])));
        }
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn case(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    if !cursor.at("WHEN") {
        expression(cursor, depth)?;
    }
    cursor.expect("WHEN")?;
    loop {
        expression(cursor, depth)?;
        cursor.expect("THEN")?;
        expression(cursor, depth)?;
        if !cursor.eat("WHEN") {
            break;
        }
    }
    if cursor.eat("ELSE") {
        expression(cursor, depth)?;
    }
    cursor.expect("END")
}

/// A subquery is checked when it is read as one.
fn at_query(inside: &Cursor<'_>) -> bool {
    inside.at_any(&["SELECT", "WITH", "FROM"])
}

/// One expression, a row, or the keys of a sort.
fn bracketed(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    let mut inside = cursor.bracket()?;
    if at_query(&inside) {
        return Ok(());
    }
    // Only a row names its members. Anywhere else, `AS` lacks its `CAST`.
    let is_row = inside.split(",").len() > 1;
    separated(&mut inside, depth, if is_row { member } else { sort_key })?;
    if inside.at_any(&["UNION", "INTERSECT", "EXCEPT"]) { Ok(()) } else { inside.finish() }
}

fn member(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    sort_key(cursor, depth)?;
    if cursor.eat("AS") { word(cursor, Expected::ColumnName) } else { Ok(()) }
}

/// The arguments after a name, if it has any, and the window after those.
fn call(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    const NULLS: &[&str] = &["IGNORE NULLS", "RESPECT NULLS"];
    if !cursor.at("(") {
        return Ok(());
    }
    let mut inside = cursor.bracket()?;
    if !inside.is_empty() && !at_query(&inside) {
        inside.eat_any(&["DISTINCT", "ALL", "LEADING FROM", "TRAILING FROM", "BOTH FROM"]);
        inside.eat_any(&["LEADING", "TRAILING", "BOTH"]);
        separated(&mut inside, depth, argument)?;
        inside.eat_any(NULLS);
        inside.finish()?;
    }
    cursor.eat_any(NULLS);
    let has_window = cursor.eat_any(&["OVER", "WITHIN GROUP"]);
    if has_window { window(cursor, depth) } else { Ok(()) }
}

fn cast(mut inside: Cursor<'_>, depth: Depth) -> Result<()> {
    expression(&mut inside, depth)?;
    inside.expect("AS")?;
    column_type(&mut inside)?;
    if inside.eat("FORMAT") {
        inside.text()?;
    }
    inside.finish()
}

/// With the words that `EXTRACT`, `FLOOR` and `TRIM` have in place of commas.
fn argument(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    if cursor.eat("*") {
        return Ok(());
    }
    expression(cursor, depth)?;
    while cursor.eat_any(&["FROM", "FOR", "TO"]) {
        expression(cursor, depth)?;
    }
    Ok(())
}
