//! Edits of what has a name: settings, users and tables.

use toml_edit::{DocumentMut, Item, Value};

use super::document::{self, Section, number_or_text};
use super::{EditError, Store, entries, steps};
use crate::{Scenario, Table};

pub(super) fn set_setting(
    document: &mut DocumentMut,
    name: &str,
    value: Option<&str>,
) -> Result<(), EditError> {
    if name.is_empty() {
        return Err(EditError::EmptyName);
    }
    let value = value.map(|text| text.parse::<bool>().map_or_else(|_| number_or_text(text), Value::from));
    document::set(Section::Conf.open(document)?, name, value)
}

/// The tables with their default locations worked out. None, if the scenario has an error.
pub(super) fn tables_as_read(document: &DocumentMut) -> Vec<Table> {
    Scenario::parse(&document.to_string()).map(|scenario| scenario.tables).unwrap_or_default()
}

pub(super) fn add_table(document: &mut DocumentMut, name: &str) -> Result<(), EditError> {
    Section::Tables.add(document, name, document::inline([]))?;
    let Ok(scenario) = Scenario::parse(&document.to_string()) else { return Ok(()) };
    let Some(location) = scenario.tables.last().map(|table| table.location.as_str()) else { return Ok(()) };
    set_table(document, name, "location", Some(location.into()))?;
    let is_new =
        location.starts_with('/') && entries::check_free(Section::Hdfs.open(document)?, location).is_ok();
    let Some(user) = scenario.users.first().filter(|_| is_new) else { return Ok(()) };
    entries::set(document, Store::Hdfs, location, "owner", Some((&user.name).into()))?;
    entries::set(document, Store::Hdfs, location, "group", user.groups.first().map(Value::from))
}

pub(super) fn set_table(
    document: &mut DocumentMut,
    table: &str,
    key: &str,
    value: Option<Value>,
) -> Result<(), EditError> {
    let tables = document::table(Section::Tables.open(document)?)?;
    document::set(tables.get_mut(table).ok_or(EditError::Gone)?, key, value)
}

pub(super) fn rename_user(document: &mut DocumentMut, from: &str, to: &str) -> Result<(), EditError> {
    Section::Users.rename(document, from, to)?;
    let user = |name: &str| if name == from { to } else { name }.to_owned();
    let acl = |spec: &str| spec.replace(&format!("user:{from}:"), &format!("user:{to}:"));
    rewrite(document.get_mut("metastore"), &user);
    for step in steps::all(document)?.iter_mut() {
        rewrite(step.get_mut("user"), &user);
        rewrite(step.get_mut("through"), &user);
    }
    for (_, entry) in document::table(Section::Hdfs.open(document)?)?.iter_mut() {
        let entry = document::table(entry)?;
        rewrite(entry.get_mut("owner"), &user);
        rewrite(entry.get_mut("acl"), &acl);
    }
    Ok(())
}

/// Changes a text, or each text of a list.
fn rewrite(item: Option<&mut Item>, change: &dyn Fn(&str) -> String) {
    let values = match item.and_then(Item::as_value_mut) {
        Some(Value::Array(array)) => array.iter_mut().collect(),
        value => Vec::from_iter(value),
    };
    for value in values {
        if let Some(new) = value.as_str().map(change).filter(|new| value.as_str() != Some(new)) {
            document::replace(value, new.into());
        }
    }
}
