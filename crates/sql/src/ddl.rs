//! Reads `CREATE`, `DROP` and `TRUNCATE`.

use crate::create_table::create_table;
use crate::cursor::Cursor;
use crate::error::Result;
use crate::{CreateTable, Expected, PathLiteral, StatementKind, dialect, view};

pub(super) const DATABASE: [&str; 2] = ["DATABASE", "SCHEMA"];
pub(super) const OTHER_OBJECTS: &[&str] =
    &["MATERIALIZED VIEW", "INDEX", "SCHEDULED QUERY", "CONNECTOR", "REMOTE DATABASE", "RESOURCE PLAN"];
const OTHERS_TEMPORARY_VIEWS: &[&str] = &["TEMPORARY VIEW", "TEMP VIEW"];

pub(super) fn create(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    cursor.refuse("CREATE ", OTHER_OBJECTS)?;
    if let Some(view) = create_view(cursor)? {
        return Ok(view);
    }
    if cursor.eat_any(&DATABASE) {
        let if_not_exists = guard(cursor, "NOT EXISTS")?;
        let name = cursor.database_name()?;
        comment(cursor)?;
        let mut location = location(cursor)?;
        cursor.refuse("CREATE DATABASE … ", &["MANAGEDLOCATION"])?;
        properties(cursor, "WITH DBPROPERTIES")?;
        if cursor.is_lenient() && cursor.eat("WITH") {
            location = dialect::path_option(cursor, "location")?;
        }
        return Ok(StatementKind::CreateDatabase { name, if_not_exists, location });
    }
    let temporary = cursor.eat("TEMPORARY");
    cursor.refuse("CREATE ", &["TRANSACTIONAL TABLE", "MANAGED TABLE"])?;
    let external = cursor.eat("EXTERNAL");
    if !cursor.eat("TABLE") {
        return Err(cursor.unexpected(Expected::OneOf(&["TABLE", "EXTERNAL TABLE", "DATABASE"])));
    }
    Ok(StatementKind::CreateTable(Box::new(CreateTable { temporary, ..create_table(cursor, external)? })))
}

fn create_view(cursor: &mut Cursor<'_>) -> Result<Option<StatementKind>> {
    let or_replace = cursor.eat("OR REPLACE");
    if cursor.is_lenient() {
        cursor.refuse("CREATE ", &["GLOBAL TEMPORARY VIEW", "GLOBAL TEMP VIEW"])?;
    }
    let temporary = cursor.is_lenient() && cursor.eat_any(OTHERS_TEMPORARY_VIEWS);
    if temporary || cursor.eat("VIEW") {
        return view::create(cursor, or_replace, temporary).map(Some);
    }
    if or_replace && cursor.is_lenient() {
        cursor.refuse("CREATE OR REPLACE ", &["TABLE"])?;
    }
    if or_replace { Err(cursor.unexpected(Expected::Keyword("VIEW"))) } else { Ok(None) }
}

pub(super) fn drop(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    cursor.refuse("DROP ", OTHER_OBJECTS)?;
    if cursor.eat_any(&DATABASE) {
        let if_exists = guard(cursor, "EXISTS")?;
        let name = cursor.database_name()?;
        let cascade = !cursor.eat("RESTRICT") && cursor.eat("CASCADE");
        return Ok(StatementKind::DropDatabase { name, if_exists, cascade });
    }
    if cursor.eat("VIEW") {
        return Ok(StatementKind::DropView {
            if_exists: guard(cursor, "EXISTS")?,
            view: cursor.table_name()?,
        });
    }
    if !cursor.eat("TABLE") {
        return Err(cursor.unexpected(Expected::OneOf(&["TABLE", "DATABASE"])));
    }
    let if_exists = guard(cursor, "EXISTS")?;
    Ok(StatementKind::DropTable { if_exists, table: cursor.table_name()?, purge: cursor.eat("PURGE") })
}

pub(super) fn truncate(cursor: &mut Cursor<'_>) -> Result<StatementKind> {
    cursor.eat("TABLE");
    let (table, partition) = (cursor.table_name()?, cursor.partition()?);
    cursor.refuse("TRUNCATE TABLE … ", &["COLUMNS", "FORCE"])?;
    Ok(StatementKind::Truncate { table, partition })
}

/// Whether there is an `IF`, which these words must follow.
pub(super) fn guard(cursor: &mut Cursor<'_>, words: &'static str) -> Result<bool> {
    Ok(cursor.eat("IF").then(|| cursor.expect(words)).transpose()?.is_some())
}

pub(super) fn comment(cursor: &mut Cursor<'_>) -> Result<Option<String>> {
    cursor.eat("COMMENT").then(|| cursor.text()).transpose()
}

pub(super) fn location(cursor: &mut Cursor<'_>) -> Result<Option<PathLiteral>> {
    cursor.eat("LOCATION").then(|| cursor.path()).transpose()
}

pub(super) fn properties(cursor: &mut Cursor<'_>, keywords: &str) -> Result<Vec<(String, String)>> {
    if !cursor.eat(keywords) {
        return Ok(Vec::new());
    }
    cursor.list(|part| {
        let key = part.text()?;
        part.expect("=")?;
        Ok((key, part.text()?))
    })
}
