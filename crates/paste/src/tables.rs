//! What `SHOW CREATE TABLE` and `DESCRIBE FORMATTED` say of a table.

use movelab_hive::{Transactional, is_whole_number};
use movelab_scenario::schema::FILE_FORMATS;
use movelab_sql::{CreateTable, TableName, unknown_in};

use crate::{Reader, TableFacts, Topic, alarm, line, words};

const SKIPS_TRASH: [&str; 2] = ["auto.purge", "skip.trash"];
const PROVIDER: &str = "spark.sql.sources.provider";
const OWNS_FILES: &str = "external.table.purge";

pub(super) fn record(reader: &mut Reader, line: usize, table: &CreateTable) {
    let TableName { database, name, .. } = &table.table;
    let facts = TableFacts { line, ..TableFacts::of(table) };
    reader.paste.tables.insert(reader.script.qualify(database.as_deref(), name), facts);
}

impl TableFacts {
    pub fn of(table: &CreateTable) -> Self {
        let typed = table.partitioned_by.iter().zip(&table.partition_types);
        let typed = typed.filter(|(_, its_type)| is_whole_number(its_type) || *its_type == "date");
        // Hive prints a table that Spark made with `USING` as one of its own, with a property.
        let provider = table.properties.iter().find(|(key, _)| key == PROVIDER).map(|(_, value)| value);
        let using = table.using.as_ref().or(provider);
        Self {
            line: 0,
            partition_types: typed.map(|(column, its_type)| (column.clone(), its_type.clone())).collect(),
            location: table.location.as_ref().and_then(|location| words::path(&location.value)),
            partitioned_by: table.partitioned_by.clone(),
            width: width(table).filter(|_| provider.is_none()),
            is_described: false,
            external: table.external,
            transactional: transactional(&table.properties),
            is_data_source: using.is_some_and(|format| !format.eq_ignore_ascii_case("hive")),
            format: using.and_then(|it| format_in(it)).or(table.stored_as.as_deref().and_then(format_in)),
            buckets: table.buckets,
            skips_trash: SKIPS_TRASH.iter().any(|key| has(&table.properties, key, "true")),
            owns_files: has(&table.properties, OWNS_FILES, "true"),
        }
    }
}

/// Avro takes its columns from a schema, whatever the list says.
fn width(table: &CreateTable) -> Option<usize> {
    const CONSTRAINTS: [&str; 5] = ["constraint", "primary", "foreign", "unique", "check"];
    let is_column = |name: &String| !CONSTRAINTS.contains(&name.as_str()) && unknown_in(name).is_none();
    let is_avro = table.stored_as.as_ref().is_some_and(|it| it.to_ascii_lowercase().contains("avro"));
    let is_sure = !table.columns.is_empty() && table.columns.iter().all(is_column) && !is_avro;
    is_sure.then_some(table.columns.len() + table.partitioned_by.len())
}

/// In the name of a data source, or in the word or class after `STORED AS`.
fn format_in(name: &str) -> Option<&'static str> {
    FILE_FORMATS.into_iter().find(|format| name.to_ascii_lowercase().contains(format))
}

fn has(properties: &[(String, String)], key: &str, wanted: &str) -> bool {
    properties
        .iter()
        .any(|(name, value)| name.eq_ignore_ascii_case(key) && value.eq_ignore_ascii_case(wanted))
}

fn transactional(properties: &[(String, String)]) -> Option<Transactional> {
    let is = |key, wanted| has(properties, key, wanted);
    let kind = if is("transactional_properties", "insert_only") {
        Transactional::InsertOnly
    } else {
        Transactional::Full
    };
    is("transactional", "true").then_some(kind)
}

/// A line of `DESCRIBE FORMATTED`.
pub(super) fn read_description(reader: &mut Reader, name: String, text: &str) -> bool {
    if line::is_output(text) || alarm::is_error(text, text) {
        return false;
    }
    let table = reader.paste.tables.entry(name).or_insert(TableFacts {
        line: reader.line,
        is_described: true,
        ..TableFacts::default()
    });
    let is_on = text.to_ascii_lowercase().contains("true");
    table.skips_trash |= is_on && words::has_any(text, &SKIPS_TRASH);
    table.owns_files |= is_on && text.contains(OWNS_FILES);
    table.is_data_source |= text.contains(PROVIDER) || text.starts_with("Provider") && !text.contains("hive");
    if words::starts_with_any(text, &["Provider", "InputFormat"])
        && (table.format.is_none() || !table.is_data_source)
    {
        table.format = format_in(text);
    }
    if let Some(location) = text.strip_prefix("Location") {
        table.location =
            words::path(words::before(location.trim_start_matches([':', ' ', '\t', '|']), &['|', '\t']));
    }
    if let Some(count) = text.strip_prefix("Num Buckets") {
        // A table without buckets has -1.
        let count = count.split([':', ' ', '\t', '|']).find(|word| !word.is_empty());
        table.buckets = count.and_then(|count| count.parse().ok());
    }
    table.external |= text.contains("EXTERNAL_TABLE");
    if text.contains("insert_only") {
        table.transactional = Some(Transactional::InsertOnly);
    } else if text.contains("transactional") && text.contains("true") {
        table.transactional.get_or_insert(Transactional::Full);
    }
    reader.mark(reader.line, Topic::Table);
    true
}
