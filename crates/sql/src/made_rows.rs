//! Rows that a statement spells out, with `VALUES` or in a `SELECT` that reads no table.

use crate::cursor::Cursor;
use crate::keys::{Selected, aliased, given};
use crate::{DEFAULT_PARTITION, Given};

/// Stands for a value that depends on the rows, or is not evaluated.
pub const UNKNOWN_VALUE: &str = "unknown";
/// As a text file has it.
pub(super) const NULL: &str = "\\N";
/// `WITH` can double the rows with each name.
const MAX_BYTES: usize = 1 << 16;

/// Each value as text.
pub type MadeRows = Vec<Vec<String>>;

/// The partition that a row's last values name, and the bytes of the others, each with a separator after it.
pub fn split_row(row: &[String], dynamic_columns: usize) -> (Vec<String>, u64) {
    let (values, partition) = row.split_at(row.len().saturating_sub(dynamic_columns));
    let named = |value: &String| if value == NULL { DEFAULT_PARTITION.to_owned() } else { value.clone() };
    (partition.iter().map(named).collect(), values.iter().map(|value| value.len() as u64 + 1).sum())
}

/// `inner` are the items of the subquery that it may name.
pub(super) fn value(expression: Cursor<'_>, inner: &[Selected]) -> String {
    let mut rest = expression;
    match (rest.literal().ok().filter(|_| rest.is_empty()), given(expression, inner)) {
        _ if expression.at("NULL") => NULL.to_owned(),
        (_, Given::Constant(text)) => text,
        (Some(literal), _) => literal.text,
        _ => UNKNOWN_VALUE.to_owned(),
    }
}

/// The rows after a select list, unless they are too many to follow.
pub(super) fn select(list: Cursor<'_>, rows: &MadeRows, inner: &[Selected]) -> Option<MadeRows> {
    let items = list.split(",");
    let of_item = |item: &Cursor<'_>| aliased(item.tokens).map(|(it, _)| vec![value(item.only(it), inner)]);
    let values = Vec::from_iter(items.iter().map(of_item));
    let mut room = MAX_BYTES;
    let mut copied = |value: &String| {
        room = room.checked_sub(value.len() + size_of::<String>())?;
        Some(value.clone())
    };
    let of_row =
        |row| values.iter().flat_map(|value| value.as_ref().unwrap_or(row)).map(&mut copied).collect();
    rows.iter().map(of_row).collect()
}

/// With no `FROM`, this select list stands for any query.
pub(super) fn is_placeholder(list: Cursor<'_>) -> bool {
    matches!(list.tokens, [null] if null.is("NULL"))
}
