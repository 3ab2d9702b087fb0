//! The form of a type. Which names a release has is judged later.

use super::expression::{Depth, word};
use crate::Expected;
use crate::cursor::Cursor;
use crate::error::Result;
use crate::lexer::Token;

pub(crate) fn column_type(cursor: &mut Cursor<'_>) -> Result<()> {
    nested_type(cursor, Depth::default())
}

fn nested_type(cursor: &mut Cursor<'_>, depth: Depth) -> Result<()> {
    let (name, depth) = (*cursor, depth.deeper(cursor)?);
    word(cursor, Expected::ColumnType)?;
    cursor.eat_any(&["PRECISION", "WITH LOCAL TIME ZONE"]);
    if cursor.at("(") {
        return cursor.list(count).map(drop);
    }
    if !cursor.eat("<") {
        return Ok(());
    }
    member(cursor, name.at("struct"), depth)?;
    if name.at("map") {
        cursor.expect(",")?;
        member(cursor, false, depth)?;
    }
    while !name.at_any(&["array", "map"]) && cursor.eat(",") {
        member(cursor, name.at("struct"), depth)?;
    }
    cursor.expect(">")
}

fn member(cursor: &mut Cursor<'_>, has_name: bool, depth: Depth) -> Result<()> {
    if has_name {
        word(cursor, Expected::ColumnName)?;
        cursor.expect(":")?;
    }
    nested_type(cursor, depth)?;
    if has_name && cursor.eat("COMMENT") { cursor.text().map(drop) } else { Ok(()) }
}

/// A whole number, or a template in its place.
pub(super) fn count(cursor: &mut Cursor<'_>) -> Result<()> {
    match cursor.peek().is_some_and(Token::is_template) {
        true => word(cursor, Expected::Number),
        false => cursor.number().map(drop),
    }
}
