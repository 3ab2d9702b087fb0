//! Tells statements apart, and reads those that move data: `INSERT`, `LOAD` and `SELECT`.

use crate::create_table::storage_format;
use crate::cursor::Cursor;
use crate::dialect::Dialect;
use crate::error::Result;
use crate::grammar::{self, Rule};
use crate::select::{Destination, QueryReader};
use crate::{
    Expected, Input, Insert, LoadData, MadeRows, Novelty, StatementKind, Target, alter, ddl, dialect,
    harmless, made_rows, novelty, upkeep, view,
};

const MODELLED: [&str; 16] = [
    "MSCK", "ANALYZE", "MERGE", "ADD", "INSERT", "SELECT", "FROM", "WITH", "LOAD", "CREATE", "DROP", "ALTER",
    "TRUNCATE", "USE", "SET", "DFS",
];
const NOT_MODELLED: &[&str] = &[
    "ABORT",
    "COMMIT",
    "DELETE FROM",
    "EXPLAIN ANALYZE",
    "EXPORT",
    "IMPORT",
    "KILL QUERY",
    "MERGE",
    "REPL",
    "ROLLBACK",
    "START TRANSACTION",
    "UPDATE",
];
/// Spark's, with Delta Lake and Iceberg.
const OTHERS_NOT_MODELLED: &[&str] =
    &["CALL", "OPTIMIZE", "REPLACE TABLE", "RESTORE", "VACUUM", "DECLARE", "VALUES"];
/// Unless it names a target, a statement that starts so changes no file.
pub(super) const CHANGING_NOTHING: &[&str] = &[
    "SELECT", "WITH", "VALUES", "SHOW", "DESC", "DESCRIBE", "EXPLAIN", "ANALYZE", "COMMIT", "START", "KILL",
];

/// For a statement that cannot be read: the keyword that it starts with, if any.
pub(super) fn first_word(cursor: &Cursor<'_>) -> &'static str {
    MODELLED.into_iter().find(|word| cursor.at(word)).unwrap_or("…")
}

/// Whether a line begins with the first word of a statement.
pub(super) fn starts_one(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_some_and(|first| MODELLED.iter().any(|word| first.eq_ignore_ascii_case(word)))
}

pub(super) fn read(mut cursor: Cursor<'_>) -> Result<StatementKind> {
    cursor.refuse("", NOT_MODELLED)?;
    if cursor.is_lenient() {
        cursor.refuse("", OTHERS_NOT_MODELLED)?;
    }
    let kind = if eat_cached_query(&mut cursor) {
        view::create(&mut cursor, false, true)?
    } else if let Some(harmless) = harmless::read(&mut cursor)? {
        harmless
    } else if cursor.eat("MSCK") || cursor.is_lenient() && cursor.at("REPAIR") {
        upkeep::repair(&mut cursor)?
    } else if cursor.eat("ANALYZE") {
        upkeep::analyze(&mut cursor)?
    } else if cursor.eat("USE") {
        StatementKind::Use { database: cursor.database_name()? }
    } else if cursor.eat("CREATE") {
        ddl::create(&mut cursor)?
    } else if cursor.eat("DROP") {
        ddl::drop(&mut cursor)?
    } else if cursor.eat("ALTER") {
        alter::alter(&mut cursor)?
    } else if cursor.eat("TRUNCATE") {
        ddl::truncate(&mut cursor)?
    } else if cursor.eat("LOAD") {
        StatementKind::LoadData(load(&mut cursor)?)
    } else if cursor.at_any(&["WITH", "FROM", "INSERT", "SELECT", "("]) {
        insert_or_select(&mut cursor)?
    } else {
        return Err(cursor.unexpected(Expected::Statement));
    };
    cursor.finish()?;
    Ok(kind)
}

/// Spark's `CACHE TABLE` with a query makes a temporary view.
fn eat_cached_query(cursor: &mut Cursor<'_>) -> bool {
    cursor.is_lenient()
        && cursor.tokens.iter().any(|token| token.is("SELECT"))
        && cursor.eat_any(&["CACHE TABLE", "CACHE LAZY TABLE"])
}

fn load(cursor: &mut Cursor<'_>) -> Result<LoadData> {
    cursor.expect("DATA")?;
    let local = cursor.eat("LOCAL");
    cursor.expect("INPATH")?;
    let path = cursor.path()?;
    let overwrite = cursor.eat("OVERWRITE");
    cursor.expect("INTO TABLE")?;
    let (table, partition) = (cursor.table_name()?, cursor.partition()?);
    cursor.refuse("LOAD DATA … ", &["INPUTFORMAT"])?;
    Ok(LoadData { local, path, overwrite, table, partition })
}

fn insert_or_select(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    let mut reader = QueryReader::new(cursor);
    reader.with_clause(cursor)?;
    let from = cursor.eat("FROM").then(|| reader.tables(cursor)).transpose()?;
    if !cursor.at("INSERT") {
        return Ok(StatementKind::Select(reader.query(cursor, from.as_ref(), Destination::Console)?));
    }
    let mut inserts = Vec::new();
    while (inserts.is_empty() || from.is_some()) && cursor.eat("INSERT") {
        let (start, lacks_table) = (cursor.tokens.get(1), cursor.at("INTO") && !cursor.at("INTO TABLE"));
        let target = target(cursor)?;
        if lacks_table || matches!(&target, Target::Table { columns, .. } if !columns.is_empty()) {
            reader.sight(cursor, Novelty::ShortInsert, start);
        }
        // Spark then fills in the columns that the query lacks.
        let is_by_name = cursor.is_lenient() && cursor.eat("BY NAME");
        let input = if from.is_none() && matches!(target, Target::Table { .. }) && cursor.eat("VALUES") {
            Input::Values(values(cursor)?)
        } else if cursor.at("WITH") && cursor.dialect() == Dialect::Hive {
            // Hive wants it before `INSERT`.
            return Err(cursor.unexpected(Expected::Keyword("SELECT")));
        } else {
            if from.is_none() && novelty::lacks_from(*cursor) {
                reader.sight(cursor, Novelty::InsertWithoutFrom, cursor.peek());
            }
            let mut query = reader.query(cursor, from.as_ref(), Destination::Files)?;
            query.width.take_if(|_| is_by_name);
            Input::Query(query)
        };
        inserts.push(Insert { target, input });
    }
    let (has_several, mut kind) = (inserts.len() > 1, StatementKind::Insert(inserts));
    // A join that several targets share never becomes an anti join.
    let shared = kind.queries_mut().filter(|_| has_several).flat_map(|query| &mut query.sources);
    shared.for_each(|source| source.kept_side_tests.clear());
    Ok(kind)
}

fn target(cursor: &mut Cursor<'_>) -> Result<Target> {
    let overwrite = cursor.eat("OVERWRITE");
    if !overwrite && !cursor.eat("INTO") {
        return Err(cursor.unexpected(Expected::OneOf(&["OVERWRITE", "INTO"])));
    }
    if overwrite && cursor.at_any(&["LOCAL", "DIRECTORY"]) {
        let local = cursor.eat("LOCAL");
        cursor.expect("DIRECTORY")?;
        return directory(cursor, local);
    }
    if !cursor.eat("TABLE") && overwrite && !cursor.is_lenient() {
        return Err(cursor.unexpected(Expected::OneOf(&["TABLE", "DIRECTORY", "LOCAL DIRECTORY"])));
    }
    let table = cursor.table_name()?;
    let (partition_place, partition) = (cursor.partition_place(), cursor.partition()?);
    let if_not_exists = (overwrite || cursor.is_lenient()) && cursor.eat("IF NOT EXISTS");
    if cursor.is_lenient() {
        cursor.refuse("INSERT … ", &["REPLACE WHERE", "TABLE"])?;
    }
    let has_columns = cursor.at("(") && !cursor.at_any(&["( SELECT", "( WITH", "( FROM", "( ("]);
    let columns = if has_columns { cursor.list(Cursor::column)? } else { Vec::new() };
    Ok(Target::Table { table, partition, partition_place, overwrite, if_not_exists, columns })
}

/// With Spark's `USING`, the path may be among the options.
fn directory(cursor: &mut Cursor<'_>, local: bool) -> Result<Target> {
    let path = cursor.path();
    if !(cursor.is_lenient() && cursor.eat("USING")) {
        return Ok(Target::Directory { local, path: path?, stored_as: storage_format(cursor)? });
    }
    let stored_as = Some(dialect::provider(cursor)?.to_ascii_uppercase());
    let option = if cursor.eat("OPTIONS") { dialect::path_option(cursor, "path")? } else { None };
    Ok(Target::Directory { local, path: path.or_else(|error| option.ok_or(error))?, stored_as })
}

fn values(cursor: &mut Cursor<'_>) -> Result<MadeRows> {
    let mut rows = Vec::new();
    while rows.is_empty() || cursor.eat(",") {
        rows.push(cursor.list(|cursor| match cursor.until(&[]) {
            value if value.is_empty() => Err(cursor.unexpected(Expected::Value)),
            value => {
                grammar::check(value, Rule::Expression)?;
                Ok(made_rows::value(value, &[]))
            }
        })?);
    }
    Ok(rows)
}
