//! Refuses the clauses of a query that no Hive's parser takes. It keeps nothing of what it reads.
//!
//! What only some versions take, or only some reserve, is let through.

mod expression;
mod slip;
#[cfg(test)]
mod tests;
mod types;

use crate::Expected;
use crate::cursor::Cursor;
use crate::error::Result;
use crate::release::reserved;
pub(super) use expression::at_name;
use expression::{Depth, expression};
pub use slip::{Slip, Unparsable};
pub(super) use types::column_type;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    SelectList,
    /// What follows `TRANSFORM`, `MAP` or `REDUCE`.
    Script,
    /// The inside of `TABLESAMPLE`.
    Sample,
    Expression,
    Expressions,
    Grouping,
    Ordering,
    Windows,
}

pub(super) fn check(mut clause: Cursor<'_>, rule: Rule) -> Result<()> {
    if !clause.checks_expressions() {
        return Ok(());
    }
    let (cursor, depth) = (&mut clause, Depth::default());
    match rule {
        Rule::SelectList => separated(cursor, depth, select_item),
        Rule::Script => return script(cursor, depth),
        Rule::Sample => sample(cursor, depth),
        Rule::Expression => expression(cursor, depth),
        Rule::Expressions => separated(cursor, depth, expression),
        Rule::Grouping => grouping(cursor, depth),
        Rule::Ordering => separated(cursor, depth, sort_key),
        Rule::Windows => separated(cursor, depth, named_window),
    }?;
    // Hive 4.0 has this clause after any of the others.
    if cursor.eat("QUALIFY") {
        expression(cursor, depth)?;
    }
    let expected = match rule {
        Rule::SelectList => Expected::OneOf(&[",", "FROM"]),
        _ => Expected::OperatorOrClause,
    };
    if cursor.is_empty() { Ok(()) } else { Err(cursor.unexpected(expected)) }
}

fn separated(
    cursor: &mut Cursor<'_>,
    depth: Depth,
    item: fn(&mut Cursor<'_>, Depth) -> Result<()>,
) -> Result<()> {
    item(cursor, depth)?;
    while cursor.eat(",") {
        item(cursor, depth)?;
    }
    Ok(())
}

fn select_item(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    if cursor.eat("*") {
        return Ok(());
    }
    expression(cursor, depth)?;
    if cursor.at("AS (") {
        cursor.skip();
        return cursor.list(Cursor::column).map(drop);
    }
    if cursor.eat("AS") || expression::at_name(cursor) {
        expression::word(cursor, Expected::ColumnName)?;
    }
    Ok(())
}

/// What an item of a select list has after its expression and `AS`, if it ends in a keyword.
pub(super) fn alias_of(mut item: Cursor<'_>) -> Option<Cursor<'_>> {
    item.tokens.last().filter(|it| reserved::is_keyword(it.text))?;
    expression(&mut item, Depth::default()).ok()?;
    item.eat("AS");
    Some(item)
}

fn script(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    let mut inputs = if cursor.at("(") { cursor.bracket()? } else { *cursor };
    separated(
        &mut inputs,
        depth,
        |input, depth| if input.eat("*") { Ok(()) } else { expression(input, depth) },
    )?;
    cursor.until(&["USING"]);
    cursor.expect("USING")?;
    cursor.text()?;
    if !cursor.eat("AS") {
        return if cursor.at("(") { cursor.expect("AS") } else { Ok(()) };
    }
    if !cursor.at("(") {
        return cursor.column().map(drop);
    }
    let mut outputs = cursor.bracket()?;
    separated(&mut outputs, depth, |output, _| {
        expression::word(output, Expected::ColumnName)?;
        if output.is_empty() || output.at(",") { Ok(()) } else { column_type(output) }
    })?;
    outputs.finish()
}

fn sample(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    let is_of_buckets = cursor.eat("BUCKET");
    // A number, a size such as `10M`, or a variable.
    cursor.skip();
    if !is_of_buckets {
        cursor.eat_any(&["PERCENT", "ROWS"]);
        return Ok(());
    }
    cursor.expect("OUT OF")?;
    cursor.skip();
    if cursor.eat("ON") { separated(cursor, depth, expression) } else { Ok(()) }
}

fn grouping(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    // Hive wants the columns before the sets, and Spark does not.
    if cursor.at("GROUPING SETS") {
        return Err(cursor.unexpected(Expected::Expression));
    }
    if !cursor.eat("( )") {
        separated(cursor, depth, expression)?;
    }
    cursor.eat_any(&["WITH ROLLUP", "WITH CUBE"]);
    if !cursor.eat("GROUPING SETS") {
        return Ok(());
    }
    let mut sets = cursor.bracket()?;
    separated(&mut sets, depth, |set, depth| if set.eat("( )") { Ok(()) } else { expression(set, depth) })?;
    sets.finish()
}

fn sort_key(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    expression(cursor, depth)?;
    cursor.eat_any(&["ASC", "DESC"]);
    cursor.eat_any(&["NULLS FIRST", "NULLS LAST"]);
    Ok(())
}

fn named_window(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    cursor.column()?;
    cursor.expect("AS")?;
    window(cursor, depth)
}

/// What follows `OVER`.
fn window(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    const PARTS: [&str; 5] = ["PARTITION BY", "DISTRIBUTE BY", "CLUSTER BY", "ORDER BY", "SORT BY"];
    if !cursor.at("(") {
        return cursor.column().map(drop);
    }
    let mut inside = cursor.bracket()?;
    if !inside.is_empty() && !inside.at_any(&PARTS) && !inside.at_any(&["ROWS", "RANGE"]) {
        inside.column()?;
    }
    for part in PARTS {
        if inside.eat(part) {
            separated(&mut inside, depth, sort_key)?;
        }
    }
    if inside.eat_any(&["ROWS", "RANGE"]) {
        if inside.eat("BETWEEN") {
            frame_end(&mut inside)?;
            inside.expect("AND")?;
        }
        frame_end(&mut inside)?;
    }
    inside.finish()
}

fn frame_end(cursor: &mut Cursor<'_>) -> Result<()> {
    if cursor.eat("CURRENT ROW") {
        return Ok(());
    }
    if !cursor.eat("UNBOUNDED") {
        types::count(cursor)?;
    }
    if cursor.eat("FOLLOWING") { Ok(()) } else { cursor.expect("PRECEDING") }
}
