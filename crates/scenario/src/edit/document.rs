//! Changing a TOML document's keys without disturbing their neighbours or their comments.

use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::EditError;
use crate::Limit;
use crate::source::Toml;

pub(super) fn parse(text: &str) -> Option<DocumentMut> {
    Limit::TextBytes.check(text.len() as u64).ok()?;
    Toml::new(text).text.parse().ok()
}

/// The tables of the format, in the order in which a file usually has them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Users,
    Conf,
    Hdfs,
    Local,
    Objects,
    Tables,
}

impl Section {
    pub const ALL: [Self; 6] =
        [Self::Users, Self::Conf, Self::Hdfs, Self::Local, Self::Objects, Self::Tables];

    pub fn name(self) -> &'static str {
        match self {
            Self::Users => "users",
            Self::Conf => "conf",
            Self::Hdfs => "hdfs",
            Self::Local => "local",
            Self::Objects => "objects",
            Self::Tables => "tables",
        }
    }

    /// The section, which is made in its usual place if it is missing.
    pub fn open(self, document: &mut DocumentMut) -> Result<&mut Item, EditError> {
        if !document.contains_key(self.name()) {
            let later = Self::ALL.into_iter().skip_while(|section| *section != self).map(Self::name);
            let next = later.chain(["steps"]).filter_map(|name| position(document.get(name)?)).min();
            let mut table = Table::new();
            table.set_position(next.map(|position| position - 1));
            document.insert(self.name(), Item::Table(table));
        }
        self.join_dotted_names(document);
        document.get_mut(self.name()).ok_or(EditError::Unreadable)
    }

    /// Written without quotes, `hive.merge.mapfiles` or `temp.test` is a table in a table. This puts
    /// the quotes in, so that every name is one key.
    pub fn join_dotted_names(self, document: &mut DocumentMut) {
        let is_nest = |item: &Item| match self {
            Self::Users | Self::Conf => item.is_table_like(),
            Self::Tables => pairs(Some(item)).any(|(_, inside)| inside.is_table_like()),
            Self::Hdfs | Self::Local | Self::Objects => false,
        };
        let Some(section) = document.get_mut(self.name()).and_then(Item::as_table_like_mut) else { return };
        while section.iter().any(|(_, item)| is_nest(item)) {
            let mut entries = Vec::new();
            for (key, item) in section.iter().filter_map(|(name, _)| section.get_key_value(name)) {
                match item.as_table_like().filter(|_| is_nest(item)) {
                    None => entries.push((key.clone(), item.clone())),
                    Some(nest) => entries.extend(nest.iter().filter_map(|(name, item)| {
                        Some((respelled(nest.key(name)?, format!("{}.{name}", key.get())), item.clone()))
                    })),
                }
            }
            refill(section, entries);
        }
    }

    pub fn add(self, document: &mut DocumentMut, name: &str, value: Value) -> Result<(), EditError> {
        let section = self.open(document)?;
        check_free(section, name)?;
        set(section, name, Some(value))
    }

    pub fn rename(self, document: &mut DocumentMut, from: &str, to: &str) -> Result<(), EditError> {
        let section = self.open(document)?;
        if from != to {
            check_free(section, to)?;
        }
        rename_keys(section, &|name| Some(if name == from { to } else { name }.to_owned()))
    }
}

fn position(item: &Item) -> Option<isize> {
    item.as_table().or_else(|| item.as_array_of_tables()?.get(0))?.position()
}

fn check_free(section: &Item, name: &str) -> Result<(), EditError> {
    match section.get(name) {
        _ if name.is_empty() => Err(EditError::EmptyName),
        Some(_) => Err(EditError::Taken(name.to_owned())),
        None => Ok(()),
    }
}

/// An empty section goes, unless a comment stands above it.
pub(super) fn drop_empty_sections(document: &mut DocumentMut) {
    let has_comment = |table: &Table| {
        table.decor().prefix().and_then(|raw| raw.as_str()).is_some_and(|text| text.contains('#'))
    };
    for section in Section::ALL {
        let table = document.get(section.name()).and_then(Item::as_table);
        if table.is_some_and(|table| table.is_empty() && !has_comment(table)) {
            document.remove(section.name());
        }
    }
}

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
fn respelled(key: &Key, name: String) -> Key {
    Key::new(name).with_leaf_decor(key.leaf_decor().clone())
}

fn refill(table: &mut dyn TableLike, entries: Vec<(Key, Item)>) {
    table.clear();
    for (key, item) in entries {
        table.entry_format(&key).or_insert(item);
    }
}

pub(super) fn list(items: &[String]) -> Value {
    items.iter().collect()
}

pub(super) fn inline<'a>(pairs: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    pairs.into_iter().collect::<InlineTable>().into()
}

/// A number if the text is exactly how that number is written, so that `022` stays `022`.
pub(super) fn number_or_text(text: &str) -> Value {
    text.parse::<i64>()
        .ok()
        .filter(|number| number.to_string() == text)
        .map_or_else(|| text.into(), Value::from)
}
