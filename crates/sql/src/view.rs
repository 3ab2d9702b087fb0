//! Views: reading their definitions, and reading a query through them.

use crate::cursor::{Context, Cursor};
use crate::ddl::{comment, guard};
use crate::dialect::Dialect;
use crate::error::{HqlErrorKind, Result};
use crate::lexer::tokenize_with;
use crate::relation::Relation;
use crate::script::compiled;
use crate::select::{Destination, QueryReader};
use crate::{JoinPlanning, Language, Query, Rewrites, Statement, StatementKind, TableName};

/// Views within views go no deeper, which also ends a view that reads itself.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreateView {
    pub view: TableName,
    pub or_replace: bool,
    pub if_not_exists: bool,
    /// Spark's: it ends with the session.
    pub temporary: bool,
    pub query: Query,
    /// The query as written, for [`View::text`].
    pub text: String,
    pub(super) query_start: usize,
}

/// A view that exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub text: String,
    /// The one that was current when it was created.
    pub database: String,
}

impl Statement {
    /// The statement with each view replaced by the tables that it reads, to which conditions then reach.
    /// A condition that the planner does not hand on across a join still filters the rows there.
    pub fn through_views(&self, language: Language, context: &Context<'_>) -> Result<StatementKind> {
        let planned = |joins| {
            self.reread(language, &Context { rewrites: Rewrites { joins, ..context.rewrites }, ..*context })
        };
        let full = planned(JoinPlanning::Full)?;
        let is_past_planner = language == Language::Hive && full.queries().any(|it| it.is_past_planner);
        let joins = if is_past_planner { JoinPlanning::Plain } else { context.rewrites.joins };
        if joins == JoinPlanning::Full || !full.queries().any(Query::has_join) {
            return Ok(full);
        }
        let mut kind = planned(joins)?;
        kind.queries_mut().zip(full.queries()).for_each(|(query, full)| query.filter_rows_as(full));
        Ok(kind)
    }

    fn reread(&self, language: Language, context: &Context<'_>) -> Result<StatementKind> {
        let read = |dialect, context| compiled(&self.text, dialect, Some(context));
        let without_views = Context { views: &|_| None, ..*context };
        read(language.dialect(), context).or_else(|error| match language {
            // A step with a slip, or with `...`, was read as a quotation.
            Language::Hive if read(Dialect::Hive, &without_views).is_err() => read(Dialect::Quoted, context),
            _ => Err(error),
        })
    }
}

/// Reads what follows `CREATE VIEW`, `ALTER VIEW` or `CACHE TABLE`.
pub(super) fn create(cursor: &mut Cursor<'_>, or_replace: bool, temporary: bool) -> Result<StatementKind> {
    let (if_not_exists, view) = (guard(cursor, "NOT EXISTS")?, cursor.table_name()?);
    loop {
        cursor.eat_any(&["PARTITIONED ON", "TBLPROPERTIES", "OPTIONS"]);
        if cursor.at("(") && !cursor.at_any(&["( SELECT", "( WITH"]) {
            cursor.skip();
        } else if comment(cursor)?.is_none() {
            break;
        }
    }
    cursor.refuse("CREATE VIEW … ", &["USING"])?;
    if !cursor.is_lenient() || !cursor.at_any(&["SELECT", "WITH", "("]) {
        cursor.expect("AS")?;
    }
    let query_start = cursor.peek().map_or(0, |token| token.offset);
    let query = QueryReader::new(cursor).query(cursor, None, Destination::Files)?;
    Ok(StatementKind::CreateView(Box::new(CreateView {
        view,
        or_replace,
        if_not_exists,
        temporary,
        query,
        text: String::new(),
        query_start,
    })))
}

impl QueryReader {
    /// A table, or what the view of that name reads.
    pub fn table_or_view(&mut self, mut table: TableName, cursor: &Cursor<'_>) -> Result<Relation> {
        let find = |table: &TableName| cursor.context().and_then(|context| (context.views)(table));
        // Spark's temporary views are in no database.
        let bare = table.database.is_none() && !self.open_views.is_empty() && cursor.is_lenient();
        let temporary = bare.then(|| find(&table)).flatten();
        table.database = table.database.or_else(|| self.open_views.last().cloned());
        let Some(view) = temporary.or_else(|| find(&table)) else { return Ok(Relation::table(table)) };
        if self.open_views.len() == MAX_DEPTH {
            return Err(cursor.error(HqlErrorKind::TooDeep { limit: MAX_DEPTH }));
        }
        let tokens = tokenize_with(&view.text, cursor.dialect(), true)?;
        self.spend_on_view(tokens.len(), cursor)?;
        let mut inside = Cursor::new(&tokens, view.text.len(), cursor.dialect()).within(cursor.context());
        let named = std::mem::take(&mut self.named);
        self.open_views.push(view.database.clone());
        let relation = self.inner_query(&mut inside);
        self.open_views.pop();
        self.named = named;
        relation
    }
}
