//! Reads `CREATE`, `DROP`, `ALTER` and `TRUNCATE`.

use crate::conditions::comparison;
use crate::cursor::Cursor;
use crate::error::Result;
use crate::select::{Destination, QueryReader};
use crate::{AlterTable, Condition, CreateTable, Expected, NewPartition, PathLiteral, StatementKind, Test};

const DATABASE: [&str; 2] = ["DATABASE", "SCHEMA"];
const OTHER_OBJECTS: &[&str] = &[
    "VIEW",
    "MATERIALIZED VIEW",
    "OR REPLACE VIEW",
    "INDEX",
    "FUNCTION",
    "ROLE",
    "TEMPORARY FUNCTION",
    "TEMPORARY MACRO",
    "TEMPORARY TABLE",
    "TEMPORARY EXTERNAL TABLE",
    "TRANSACTIONAL TABLE",
];
const OTHER_ALTERATIONS: &[&str] = &[
    "ADD COLUMNS",
    "ADD CONSTRAINT",
    "DROP CONSTRAINT",
    "ARCHIVE",
    "CHANGE",
    "CLUSTERED BY",
    "COMPACT",
    "CONCATENATE",
    "DISABLE",
    "ENABLE",
    "EXCHANGE",
    "NOT",
    "PARTITION",
    "RECOVER",
    "REPLACE COLUMNS",
    "SET FILEFORMAT",
    "SET LOCATION",
    "SET OWNER",
    "SET SERDE",
    "SET SERDEPROPERTIES",
    "SET SKEWED",
    "SKEWED BY",
    "TOUCH",
    "UNARCHIVE",
    "UNSET",
    "UPDATE",
];

pub(super) fn create(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    cursor.refuse("CREATE ", OTHER_OBJECTS)?;
    if cursor.eat_any(&DATABASE) {
        let if_not_exists = guard(cursor, "NOT EXISTS")?;
        let name = cursor.name(Expected::DatabaseName)?;
        comment(cursor)?;
        let location = location(cursor)?;
        properties(cursor, "WITH DBPROPERTIES")?;
        return Ok(StatementKind::CreateDatabase { name, if_not_exists, location });
    }
    let external = cursor.eat("EXTERNAL");
    if !cursor.eat("TABLE") {
        return Err(cursor.unexpected(Expected::OneOf(&["TABLE", "EXTERNAL TABLE", "DATABASE"])));
    }
    create_table(cursor, external).map(StatementKind::CreateTable)
}

fn create_table(cursor: &mut Cursor<'_>, external: bool) -> Result<CreateTable> {
    let if_not_exists = guard(cursor, "NOT EXISTS")?;
    let table = cursor.table_name()?;
    let like = cursor.eat("LIKE").then(|| cursor.table_name()).transpose()?;
    let columns = if cursor.at("(") { typed_columns(cursor)? } else { Vec::new() };
    comment(cursor)?;
    let partitioned_by = if cursor.eat("PARTITIONED BY") { typed_columns(cursor)? } else { Vec::new() };
    let buckets = cursor.eat("CLUSTERED BY").then(|| buckets(cursor)).transpose()?;
    cursor.refuse("CREATE TABLE … ", &["SKEWED BY"])?;
    let stored_as = storage_format(cursor)?;
    let location = location(cursor)?;
    let properties = properties(cursor, "TBLPROPERTIES")?;
    let as_select = cursor
        .eat("AS")
        .then(|| QueryReader::new(cursor).query(cursor, None, Destination::Files))
        .transpose()?;
    Ok(CreateTable {
        table,
        external,
        if_not_exists,
        columns,
        partitioned_by,
        buckets,
        stored_as,
        location,
        properties,
        like,
        as_select,
    })
}

/// The names in `(id int, tags map<string,string> COMMENT '…')`.
fn typed_columns(cursor: &mut Cursor<'_>) -> Result<Vec<String>> {
    let mut inside = cursor.bracket()?;
    let mut names = Vec::new();
    while names.is_empty() || inside.eat(",") {
        names.push(inside.column()?);
        inside.name(Expected::ColumnType)?;
        let mut angle_depth = 0_usize;
        while !inside.is_empty() && (angle_depth > 0 || !inside.at(",")) {
            angle_depth =
                (angle_depth + usize::from(inside.at("<"))).saturating_sub(usize::from(inside.at(">")));
            inside.skip();
        }
    }
    Ok(names)
}

fn buckets(cursor: &mut Cursor<'_>) -> Result<u64> {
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
    cursor.refuse("", &["STORED BY"])?;
    if !cursor.eat("STORED") {
        return Ok(None);
    }
    cursor.expect("AS")?;
    if !cursor.eat("INPUTFORMAT") {
        return Ok(Some(cursor.name(Expected::FileFormat)?.to_uppercase()));
    }
    let class = cursor.text()?;
    cursor.expect("OUTPUTFORMAT")?;
    cursor.text()?;
    Ok(Some(class))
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

pub(super) fn drop(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    cursor.refuse("DROP ", OTHER_OBJECTS)?;
    if cursor.eat_any(&DATABASE) {
        let if_exists = guard(cursor, "EXISTS")?;
        let name = cursor.name(Expected::DatabaseName)?;
        let cascade = !cursor.eat("RESTRICT") && cursor.eat("CASCADE");
        return Ok(StatementKind::DropDatabase { name, if_exists, cascade });
    }
    if !cursor.eat("TABLE") {
        return Err(cursor.unexpected(Expected::OneOf(&["TABLE", "DATABASE"])));
    }
    let if_exists = guard(cursor, "EXISTS")?;
    Ok(StatementKind::DropTable { if_exists, table: cursor.table_name()?, purge: cursor.eat("PURGE") })
}

pub(super) fn truncate(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    cursor.expect("TABLE")?;
    let (table, partition) = (cursor.table_name()?, cursor.partition()?);
    cursor.refuse("TRUNCATE TABLE … ", &["COLUMNS"])?;
    Ok(StatementKind::Truncate { table, partition })
}

pub(super) fn alter(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    cursor.refuse("ALTER ", OTHER_OBJECTS)?;
    cursor.refuse("ALTER ", &DATABASE)?;
    cursor.expect("TABLE")?;
    let table = cursor.table_name()?;
    cursor.refuse("ALTER TABLE … ", OTHER_ALTERATIONS)?;
    let change = if cursor.eat("RENAME") {
        cursor.expect("TO")?;
        AlterTable::Rename { to: cursor.table_name()? }
    } else if cursor.eat("ADD") {
        add_partitions(cursor)?
    } else if cursor.eat("DROP") {
        drop_partitions(cursor)?
    } else if cursor.at("SET TBLPROPERTIES") {
        AlterTable::SetProperties(properties(cursor, "SET TBLPROPERTIES")?)
    } else {
        let choices = &["ADD PARTITION", "DROP PARTITION", "RENAME TO", "SET TBLPROPERTIES"];
        return Err(cursor.unexpected(Expected::OneOf(choices)));
    };
    Ok(StatementKind::AlterTable { table, change })
}

fn add_partitions(cursor: &mut Cursor<'_>) -> Result<AlterTable> {
    let if_not_exists = guard(cursor, "NOT EXISTS")?;
    let mut partitions = Vec::new();
    while partitions.is_empty() || cursor.at("PARTITION") {
        cursor.expect("PARTITION")?;
        let values = cursor.list(|part| {
            let column = part.column()?;
            part.expect("=")?;
            Ok((column, part.literal()?.text))
        })?;
        partitions.push(NewPartition { values, location: location(cursor)? });
    }
    Ok(AlterTable::AddPartitions { if_not_exists, partitions })
}

fn drop_partitions(cursor: &mut Cursor<'_>) -> Result<AlterTable> {
    let if_exists = guard(cursor, "EXISTS")?;
    let mut partitions = Vec::new();
    while partitions.is_empty() || cursor.eat(",") {
        cursor.expect("PARTITION")?;
        partitions.push(cursor.list(|part| {
            Ok(Condition { column: part.column()?, test: Test::Compare(comparison(part)?, part.literal()?) })
        })?);
    }
    cursor.eat("IGNORE PROTECTION");
    Ok(AlterTable::DropPartitions { if_exists, partitions, purge: cursor.eat("PURGE") })
}

/// Whether there is an `IF`, which these words must follow.
fn guard(cursor: &mut Cursor<'_>, words: &'static str) -> Result<bool> {
    Ok(cursor.eat("IF").then(|| cursor.expect(words)).transpose()?.is_some())
}

fn comment(cursor: &mut Cursor<'_>) -> Result<Option<String>> {
    cursor.eat("COMMENT").then(|| cursor.text()).transpose()
}

fn location(cursor: &mut Cursor<'_>) -> Result<Option<PathLiteral>> {
    cursor.eat("LOCATION").then(|| cursor.path()).transpose()
}

fn properties(cursor: &mut Cursor<'_>, keywords: &str) -> Result<Vec<(String, String)>> {
    if !cursor.eat(keywords) {
        return Ok(Vec::new());
    }
    cursor.list(|part| {
        let key = part.text()?;
        part.expect("=")?;
        Ok((key, part.text()?))
    })
}
