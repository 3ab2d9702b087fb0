//! Reads `[tables]`.

use movelab_engine::warehouse::{short_name, table_location};
use movelab_hdfs::{Conf, Path};
use movelab_hive::Transactional;
use movelab_hive::settings::WAREHOUSE_DIR;

use super::entries::{absolute_path, check_length};
use super::field::Field;
use super::{Distinct, Result};
use crate::{Conflict, ScenarioErrorKind, Table, Wanted};

const KEYS: &[&str] = &["location", "partitioned_by", "external", "transactional"];

pub(super) fn read<'a>(section: Option<&Field<'a>>, conf: &Conf) -> Result<Vec<(Field<'a>, Table)>> {
    // In an unquoted `db.table = { … }`, what `db` holds is tables and nothing else.
    let is_table =
        |inside: &[Field<'_>]| inside.is_empty() || inside.iter().any(|field| field.members().is_none());
    let fields = section.map(|section| section.dotted_members(is_table)).transpose()?.unwrap_or_default();
    let mut names = Distinct::default();
    let mut tables = Vec::new();
    for field in fields {
        let table = table(&field, conf)?;
        names.add(&field, short_name(&table.name))?;
        tables.push((field, table));
    }
    Ok(tables)
}

fn table(field: &Field<'_>, conf: &Conf) -> Result<Table> {
    if field.members().is_none() {
        field.refuse_top_level_key()?;
    }
    let name = field.name.trim().replace('`', "").to_lowercase();
    if !name.splitn(2, '.').all(is_identifier) {
        return Err(field.wrong_key(Wanted::TableName));
    }
    let record = field.record(KEYS, Wanted::Table)?;
    let external = record.read("external", Field::boolean)?.unwrap_or(false);
    let transactional = record.read("transactional", transactional_kind)?;
    if let Some(key) = record.get("transactional").filter(|_| external) {
        return Err(key.key_error(ScenarioErrorKind::Conflict(Conflict::ExternalTransactional)));
    }
    let written = record.read("location", |location| location.parsed(Wanted::Location, absolute_path))?;
    let location = written.or_else(|| default_location(&name, conf));
    let location = location.ok_or_else(|| field.key_error(ScenarioErrorKind::MissingKey("location")))?;
    check_length(field, &location)?;
    Ok(Table {
        name,
        location: if location.is_on_hdfs() { location.without_scheme() } else { location },
        partitioned_by: record.read("partitioned_by", columns)?.unwrap_or_default(),
        external,
        transactional,
    })
}

fn transactional_kind(field: &Field<'_>) -> Result<Transactional> {
    let is_full = field.choice(&["full", "insert_only"])? == 0;
    Ok(if is_full { Transactional::Full } else { Transactional::InsertOnly })
}

fn columns(field: &Field<'_>) -> Result<Vec<String>> {
    let columns = field.list(|column| {
        column.parsed(Wanted::ColumnName, |name| is_identifier(name).then(|| name.to_lowercase()))
    })?;
    let mut names = Distinct::default();
    columns.iter().try_for_each(|column| names.add(field, column))?;
    Ok(columns)
}

/// Where `CREATE TABLE` would put it.
fn default_location(name: &str, conf: &Conf) -> Option<Path> {
    let warehouse = absolute_path(&conf.text(&WAREHOUSE_DIR).value)?;
    Some(table_location(&warehouse, name))
}

pub(super) fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}
