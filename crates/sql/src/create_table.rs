//! Reads what follows `CREATE TABLE`.

use crate::cursor::Cursor;
use crate::ddl::{comment, guard, location, properties};
use crate::error::{HqlErrorKind, Result};
use crate::select::{Destination, QueryReader};
use crate::{CreateTable, Expected, dialect, grammar};

const TABLE_CONSTRAINTS: &[&str] = &["CONSTRAINT", "PRIMARY KEY", "FOREIGN KEY", "UNIQUE (", "CHECK ("];
const AFTER_TYPES: &[&str] =
    &[",", "COMMENT", "NOT", "CONSTRAINT", "PRIMARY", "REFERENCES", "UNIQUE", "DEFAULT", "CHECK"];

pub(super) fn create_table(cursor: &mut Cursor<'_>, external: bool) -> Result<CreateTable> {
    let mut table = CreateTable {
        external,
        temporary: false,
        if_not_exists: guard(cursor, "NOT EXISTS")?,
        table: cursor.table_name()?,
        like: cursor.eat("LIKE").then(|| cursor.table_name()).transpose()?,
        columns: Vec::new(),
        partitioned_by: Vec::new(),
        partition_types: Vec::new(),
        buckets: None,
        stored_as: None,
        using: None,
        location: None,
        properties: Vec::new(),
        as_select: None,
    };
    if cursor.is_lenient() {
        dialect::table_clauses(cursor, &mut table)
    } else {
        table_clauses(cursor, &mut table)
    }?;
    if cursor.eat("AS") || cursor.is_lenient() && cursor.at("SELECT") {
        if let [query @ .., with, data] = cursor.tokens
            && cursor.is_lenient()
            && with.is("WITH")
            && data.is("DATA")
        {
            cursor.tokens = query;
        }
        table.as_select = Some(QueryReader::new(cursor).query(cursor, None, Destination::Files)?);
    }
    Ok(table)
}

fn table_clauses(cursor: &mut Cursor<'_>, table: &mut CreateTable) -> Result<()> {
    if cursor.at("(") {
        table.columns = typed_columns(cursor)?;
    }
    comment(cursor)?;
    cursor.refuse("CREATE TABLE … ", &["PARTITIONED BY SPEC"])?;
    if cursor.eat("PARTITIONED BY") {
        // From Hive 4.0 the query may give the columns' types.
        if { *cursor }.list(Cursor::column).is_ok() && cursor.tokens.iter().any(|token| token.is("SELECT")) {
            return Err(
                cursor.error(HqlErrorKind::NotModelled("CREATE TABLE … PARTITIONED BY … AS".to_owned()))
            );
        }
        (table.partitioned_by, table.partition_types) = columns_and_types(cursor)?;
    }
    table.buckets = cursor.eat("CLUSTERED BY").then(|| buckets(cursor)).transpose()?;
    cursor.refuse("CREATE TABLE … ", &["SKEWED BY"])?;
    table.stored_as = storage_format(cursor)?;
    table.location = location(cursor)?;
    table.properties = properties(cursor, "TBLPROPERTIES")?;
    Ok(())
}

/// The names in `(id int, tags map<string,string> COMMENT '…')`.
pub(super) fn typed_columns(cursor: &mut Cursor<'_>) -> Result<Vec<String>> {
    columns_and_types(cursor).map(|(names, _)| names)
}

fn columns_and_types(cursor: &mut Cursor<'_>) -> Result<(Vec<String>, Vec<String>)> {
    let mut inside = cursor.bracket()?;
    let (mut names, mut types) = (Vec::new(), Vec::new());
    while names.is_empty() || inside.eat(",") {
        if !names.is_empty() && inside.at_any(TABLE_CONSTRAINTS) {
            inside.until(&[","]);
            continue;
        }
        names.push(inside.column()?);
        let mut whole_type = inside;
        types.push(inside.name(Expected::ColumnType)?);
        if inside.checks_expressions() {
            grammar::column_type(&mut whole_type)?;
            if !whole_type.is_empty() && !whole_type.at_any(AFTER_TYPES) {
                return Err(whole_type.unexpected(Expected::OneOf(&[",", "COMMENT"])));
            }
        }
        let mut angle_depth = 0_usize;
        while !inside.is_empty() && (angle_depth > 0 || !inside.at(",")) {
            if angle_depth == 0 && inside.checks_expressions() && comment(&mut inside)?.is_some() {
                break;
            }
            angle_depth =
                (angle_depth + usize::from(inside.at("<"))).saturating_sub(usize::from(inside.at(">")));
            inside.skip();
        }
    }
    if inside.is_empty() { Ok((names, types)) } else { Err(inside.unexpected(Expected::OneOf(&[",", ")"]))) }
}

pub(super) fn buckets(cursor: &mut Cursor<'_>) -> Result<u64> {
    cursor.list(Cursor::column)?;
    if cursor.eat("SORTED BY") {
        cursor.bracket()?;
    }
    cursor.expect("INTO")?;
    let count = cursor.number()?;
    cursor.expect("BUCKETS")?;
    Ok(count)
}

/// Reads the optional `ROW FORMAT` and `STORED AS` clauses, and returns the latter's format.
pub(super) fn storage_format(cursor: &mut Cursor<'_>) -> Result<Option<String>> {
    if cursor.eat("ROW") {
        cursor.expect("FORMAT")?;
        row_format(cursor)?;
    }
    cursor.refuse("CREATE TABLE … ", &["STORED BY"])?;
    if !cursor.eat("STORED") {
        return Ok(None);
    }
    cursor.expect("AS")?;
    format_name(cursor).map(Some)
}

pub(super) fn format_name(cursor: &mut Cursor<'_>) -> Result<String> {
    if !cursor.eat("INPUTFORMAT") {
        return Ok(cursor.name(Expected::FileFormat)?.to_ascii_uppercase());
    }
    let class = cursor.text()?;
    cursor.expect("OUTPUTFORMAT")?;
    cursor.text()?;
    Ok(class)
}

fn row_format(cursor: &mut Cursor<'_>) -> Result<()> {
    const DELIMITERS: [&str; 6] = [
        "FIELDS TERMINATED BY",
        "ESCAPED BY",
        "COLLECTION ITEMS TERMINATED BY",
        "MAP KEYS TERMINATED BY",
        "LINES TERMINATED BY",
        "NULL DEFINED AS",
    ];
    if cursor.eat("SERDE") {
        cursor.text()?;
    } else if cursor.eat("DELIMITED") {
        while cursor.eat_any(&DELIMITERS) {
            cursor.text()?;
        }
    } else {
        return Err(cursor.unexpected(Expected::OneOf(&["DELIMITED", "SERDE"])));
    }
    properties(cursor, "WITH SERDEPROPERTIES").map(|_| ())
}
