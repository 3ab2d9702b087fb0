//! Edits of the starting files, where a path stands for everything under it.

use toml_edit::{DocumentMut, Item, Value};

use super::document::{self, Section, inline, number_or_text, pairs};
use super::{EditError, EntryKey, names};

/// Where starting files are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    Hdfs,
    Local,
    Objects,
}

impl Store {
    pub const ALL: [Self; 3] = [Self::Hdfs, Self::Local, Self::Objects];

    pub(super) fn section(self) -> Section {
        match self {
            Self::Hdfs => Section::Hdfs,
            Self::Local => Section::Local,
            Self::Objects => Section::Objects,
        }
    }

    /// The name of its table in the text.
    pub fn name(self) -> &'static str {
        self.section().name()
    }
}

/// Splits `s3a://bucket/a` into `s3a://bucket` and `/a`. A bare path has no prefix.
fn split_prefix(path: &str) -> (&str, &str) {
    let names =
        path.split_once("://").map_or(path, |(_, rest)| rest.trim_start_matches(|letter| letter != '/'));
    (path.strip_suffix(names).unwrap_or_default(), names)
}

/// One spelling for each path: no doubled or trailing slash, and no `hdfs://`.
pub fn normal_path(path: &str) -> String {
    let (prefix, names) = split_prefix(path.trim());
    let mut normal = if prefix.starts_with("hdfs:") { "" } else { prefix }.to_owned();
    for name in names.split('/').filter(|name| !name.is_empty()) {
        normal.extend(["/", name]);
    }
    if normal.is_empty() { "/".to_owned() } else { normal }
}

/// What follows `directory` in `path`, if `path` is that directory or lies under it.
fn below(path: &str, directory: &str) -> Option<String> {
    let path = normal_path(path);
    let rest = path.strip_prefix(normal_path(directory).trim_end_matches('/'))?;
    (rest.is_empty() || rest.starts_with('/')).then(|| rest.to_owned())
}

pub(super) fn check_free(section: &Item, path: &str) -> Result<(), EditError> {
    match pairs(Some(section)).any(|(key, _)| below(key, path).is_some()) {
        _ if path.trim().is_empty() || path.ends_with('/') => Err(EditError::EmptyName),
        true => Err(EditError::Taken(normal_path(path))),
        false => Ok(()),
    }
}

pub(super) fn value(key: EntryKey, text: &str) -> Value {
    match key {
        EntryKey::Size
        | EntryKey::Count
        | EntryKey::BlockSize
        | EntryKey::NameQuota
        | EntryKey::SpaceQuota => number_or_text(text),
        EntryKey::Owner | EntryKey::Group | EntryKey::Mode | EntryKey::Acl | EntryKey::Zone => text.into(),
    }
}

pub(super) fn add(
    document: &mut DocumentMut,
    store: Store,
    path: &str,
    size: Option<&str>,
) -> Result<(), EditError> {
    let section = store.section().open(document)?;
    check_free(section, path)?;
    document::set(section, path, Some(inline(size.map(|size| ("size", number_or_text(size))))))
}

pub(super) fn set(
    document: &mut DocumentMut,
    store: Store,
    path: &str,
    key: &str,
    value: Option<Value>,
) -> Result<(), EditError> {
    let section = store.section().open(document)?;
    let wanted = normal_path(path);
    let written = pairs(Some(section)).map(|(name, _)| name).find(|name| normal_path(name) == wanted);
    let name = written.unwrap_or(path).to_owned();
    let entry = document::table(section)?.entry(&name).or_insert(Item::Value(inline([])));
    document::set(entry, key, value)
}

/// The path with a `*` for the number before its extension, or with none.
pub fn counted_path(path: &str, is_counted: bool) -> String {
    let (directory, name) = path.rsplit_once('/').unwrap_or_default();
    match name.rsplit_once('.') {
        _ if is_counted == path.contains('*') => path.to_owned(),
        _ if !is_counted => {
            format!("{directory}/{}", name.replace('*', if name == "*" { "00000" } else { "" }))
        }
        Some((stem, extension)) => format!("{directory}/{stem}*.{extension}"),
        None => format!("{path}*"),
    }
}

pub(super) fn set_count(
    document: &mut DocumentMut,
    store: Store,
    path: &str,
    count: Option<&str>,
) -> Result<(), EditError> {
    set(document, store, path, EntryKey::Count.name(), count.map(number_or_text))?;
    relocate(document, store, path, &counted_path(path, count.is_some()))
}

pub(super) fn relocate(
    document: &mut DocumentMut,
    store: Store,
    from: &str,
    to: &str,
) -> Result<(), EditError> {
    if normal_path(from) == normal_path(to) {
        return Ok(());
    }
    let tables = names::tables_as_read(document);
    let section = store.section().open(document)?;
    if !to.ends_with('/') && below(to, from).is_some() {
        return Err(EditError::InsideItself(normal_path(from)));
    }
    check_free(section, to)?;
    let moved = |path: &str| below(path, from).map(|rest| format!("{to}{rest}"));
    document::rename_keys(section, &|path| Some(moved(path).unwrap_or_else(|| path.to_owned())))?;
    if store == Store::Local {
        return Ok(());
    }
    for (index, (_, table)) in document::table(Section::Tables.open(document)?)?.iter_mut().enumerate() {
        let written = table.as_table_like().and_then(|table| table.get("location")?.as_str());
        let Some(location) = written.or_else(|| Some(tables.get(index)?.location.as_str())) else { continue };
        let Some(path) = moved(location) else { continue };
        // Hive treats `hdfs:///a` and `/a` differently, so the spelling stays.
        let prefix = if store == Store::Hdfs { split_prefix(location).0 } else { "" };
        let location = format!("{prefix}{path}");
        document::set(table, "location", Some(location.into()))?;
    }
    Ok(())
}

pub(super) fn remove(document: &mut DocumentMut, store: Store, path: &str) -> Result<(), EditError> {
    let section = store.section().open(document)?;
    document::rename_keys(section, &|key| below(key, path).is_none().then(|| key.to_owned()))?;
    // A parent that was only implied by this entry would vanish with it.
    match normal_path(path).rsplit_once('/') {
        Some((parent, _)) if store == Store::Hdfs && check_free(section, parent).is_ok() => {
            document::set(section, parent, Some(inline([])))
        }
        _ => Ok(()),
    }
}
