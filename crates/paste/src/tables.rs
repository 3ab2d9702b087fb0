//! What `SHOW CREATE TABLE` and `DESCRIBE FORMATTED` say of a table.

use movelab_hive::Transactional;
use movelab_sql::{CreateTable, TableName};

use crate::{Reader, TableFacts, Topic, line, words};

pub(super) fn record(reader: &mut Reader, table: &CreateTable) {
    let TableName { database, name, .. } = &table.table;
    let facts = TableFacts {
        location: table.location.as_ref().and_then(|location| words::path(&location.value)),
        partitioned_by: table.partitioned_by.clone(),
        external: table.external,
        transactional: transactional(&table.properties),
    };
    reader.paste.tables.insert(reader.script.qualify(database.as_deref(), name), facts);
}

fn transactional(properties: &[(String, String)]) -> Option<Transactional> {
    let is = |key: &str, wanted: &str| {
        properties
            .iter()
            .any(|(name, value)| name.eq_ignore_ascii_case(key) && value.eq_ignore_ascii_case(wanted))
    };
    let kind = if is("transactional_properties", "insert_only") {
        Transactional::InsertOnly
    } else {
        Transactional::Full
    };
    is("transactional", "true").then_some(kind)
}

/// A line of `DESCRIBE FORMATTED`.
pub(super) fn read_description(reader: &mut Reader, name: String, text: &str) -> bool {
    let table = reader.paste.tables.entry(name).or_default();
    if let Some(location) = text.strip_prefix("Location") {
        table.location =
            words::path(words::before(location.trim_start_matches([':', ' ', '\t', '|']), &['|', '\t']));
    }
    table.external |= text.contains("EXTERNAL_TABLE");
    if text.contains("insert_only") {
        table.transactional = Some(Transactional::InsertOnly);
    } else if text.contains("transactional") && text.contains("true") {
        table.transactional.get_or_insert(Transactional::Full);
    }
    if line::is_output(text) {
        return false;
    }
    reader.mark(reader.line, Topic::Table);
    true
}
