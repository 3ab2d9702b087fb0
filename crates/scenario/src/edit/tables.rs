//! Edits of the Hive tables.

use toml_edit::DocumentMut;

use super::error::EditError;
use super::{entries, layout, sections, spelling};
use crate::Scenario;
use crate::schema::{EntryKey, Store, TableKey, TopKey};

pub(super) fn add(document: &mut DocumentMut, name: &str) -> Result<(), EditError> {
    sections::add(document, TopKey::Tables, name, spelling::inline([]))?;
    // Only reading tells whether the name is good, and where such a table lies.
    let Ok(scenario) = Scenario::parse(&document.to_string()) else { return Ok(()) };
    let Some(location) = scenario.tables.last().map(|table| table.location.as_str()) else { return Ok(()) };
    set(document, name, TableKey::Location, Some(location))?;
    let is_new = location.starts_with('/')
        && entries::check_free(sections::open(document, TopKey::Hdfs)?, location).is_ok();
    let Some(user) = scenario.users.first().filter(|_| is_new) else { return Ok(()) };
    entries::set(document, Store::Hdfs, location, EntryKey::Owner, Some(&user.name))?;
    entries::set(document, Store::Hdfs, location, EntryKey::Group, user.groups.first().map(String::as_str))
}

pub(super) fn set(
    document: &mut DocumentMut,
    table: &str,
    key: TableKey,
    value: Option<&str>,
) -> Result<(), EditError> {
    let tables = layout::table(sections::open(document, TopKey::Tables)?)?;
    let (key, value) = spelling::assignment(key, value)?;
    layout::set(tables.get_mut(table).ok_or(EditError::Gone)?, key, value)
}
