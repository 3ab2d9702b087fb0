//! Changing a TOML document's keys without disturbing their neighbours or their comments.

use toml_edit::{InlineTable, Item, Key, TableLike, Value};

use super::error::EditError;

pub(super) fn table(item: &mut Item) -> Result<&mut dyn TableLike, EditError> {
    item.as_table_like_mut().ok_or(EditError::Unreadable)
}

/// The keys of a table with their items; nothing for anything else.
pub(super) fn pairs(item: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    item.and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter)
}

pub(super) fn set(parent: &mut Item, key: &str, value: Option<Value>) -> Result<(), EditError> {
    set_in(table(parent)?, key, value);
    if let Some(inline) = parent.as_inline_table_mut() {
        tidy(inline);
    }
    Ok(())
}

pub(super) fn set_in(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(value)) => replace(old, value),
        (None, Some(value)) => {
            // A key that headed a table of its own is spaced for that.
            table.remove(key);
            table.insert(key, Item::Value(value));
        }
        (_, None) => {
            table.remove(key);
        }
    }
}

/// Keeps the spacing and the comment around the old value.
pub(super) fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// Evens the spaces of a one-line table, whose last value may have changed.
fn tidy(inline: &mut InlineTable) {
    if !inline.to_string().trim().contains('\n') {
        inline.fmt();
    }
}

/// Gives each key the name that `rename` returns, or drops it, in place and in one pass.
pub(super) fn rename_keys(
    section: &mut Item,
    rename: &dyn Fn(&str) -> Option<String>,
) -> Result<(), EditError> {
    let table = table(section)?;
    let kept = |(name, item): (&str, &Item)| {
        let (old, new) = (table.key(name)?, rename(name)?);
        let key = if new == name { old.clone() } else { respelled(old, new) };
        Some((key, item.clone()))
    };
    let entries: Vec<_> = table.iter().filter_map(kept).collect();
    refill(table, entries);
    Ok(())
}

/// Another name under the same comment.
pub(super) fn respelled(key: &Key, name: String) -> Key {
    Key::new(name).with_leaf_decor(key.leaf_decor().clone())
}

pub(super) fn refill(table: &mut dyn TableLike, entries: Vec<(Key, Item)>) {
    table.clear();
    for (key, item) in entries {
        table.entry_format(&key).or_insert(item);
    }
}

/// Changes a text, or each text of a list.
pub(super) fn rewrite(item: Option<&mut Item>, change: &dyn Fn(&str) -> String) {
    let values = match item.and_then(Item::as_value_mut) {
        Some(Value::Array(array)) => array.iter_mut().collect(),
        value => Vec::from_iter(value),
    };
    for value in values {
        if let Some(new) = value.as_str().map(change).filter(|new| value.as_str() != Some(new)) {
            replace(value, new.into());
        }
    }
}
