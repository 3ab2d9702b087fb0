//! Walks the clauses of a `SELECT`. Expressions are only searched, never parsed.

use std::collections::{BTreeMap, BTreeSet};

use super::conditions;
use super::cursor::Cursor;
use super::error::{HqlErrorKind, Result};
use super::lexer::Token;
use super::relation::Relation;
use super::{Expected, Query, Reducers};

/// `WITH` can double a query with each name, so scans and conditions are counted as they are copied.
const MAX_WORK: usize = 200_000;
const CLAUSES: &[&str] = &[
    "FROM",
    "WHERE",
    "GROUP BY",
    "HAVING",
    "WINDOW",
    "ORDER BY",
    "CLUSTER BY",
    "DISTRIBUTE BY",
    "SORT BY",
    "LIMIT",
    "UNION",
    "INTERSECT",
    "EXCEPT",
    "MINUS",
    "INSERT",
    "SELECT",
    "LATERAL VIEW",
];
const JOINS: &[&str] = &[
    ",",
    "JOIN",
    "INNER JOIN",
    "CROSS JOIN",
    "LEFT JOIN",
    "LEFT OUTER JOIN",
    "LEFT SEMI JOIN",
    "LEFT ANTI JOIN",
    "RIGHT JOIN",
    "RIGHT OUTER JOIN",
    "FULL JOIN",
    "FULL OUTER JOIN",
];
const AGGREGATES: &[&str] = &[
    "count",
    "sum",
    "avg",
    "min",
    "max",
    "variance",
    "var_pop",
    "var_samp",
    "std",
    "stddev",
    "stddev_pop",
    "stddev_samp",
    "covar_pop",
    "covar_samp",
    "corr",
    "percentile",
    "percentile_approx",
    "histogram_numeric",
    "collect_set",
    "collect_list",
    "ngrams",
    "context_ngrams",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// The client stops fetching at the `LIMIT`, so that needs no reducer.
    Console,
    Files,
}

#[derive(Default)]
pub(super) struct QueryReader {
    named: BTreeMap<String, Relation>,
    work: usize,
}

impl QueryReader {
    /// `from` is a `FROM` clause that was written before the query.
    pub fn query(
        &mut self,
        cursor: &mut Cursor<'_>,
        from: Option<&Relation>,
        destination: Destination,
    ) -> Result<Query> {
        self.union(cursor, from, destination).map(Relation::into_query)
    }

    pub fn with_clause(&mut self, cursor: &mut Cursor<'_>) -> Result<()> {
        let mut more = cursor.eat("WITH");
        while more {
            let name = cursor.name(Expected::TableName)?;
            cursor.expect("AS")?;
            let relation = self.subquery(cursor)?;
            self.named.insert(name, relation);
            more = cursor.eat(",");
        }
        Ok(())
    }

    fn spend(&mut self, work: usize, cursor: &Cursor<'_>) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK { Err(cursor.error(HqlErrorKind::TooComplex)) } else { Ok(()) }
    }

    fn subquery(&mut self, cursor: &mut Cursor<'_>) -> Result<Relation> {
        let mut inside = cursor.bracket()?;
        let mut relation = self.union(&mut inside, None, Destination::Files)?;
        if !inside.is_empty() {
            return Err(inside.unexpected(Expected::Keyword(")")));
        }
        relation.compound = true;
        relation.limit = None;
        Ok(relation)
    }

    fn union(
        &mut self,
        cursor: &mut Cursor<'_>,
        from: Option<&Relation>,
        destination: Destination,
    ) -> Result<Relation> {
        self.with_clause(cursor)?;
        let mut relation = self.select(cursor, from)?;
        let mut tail = self.ordering(cursor, &mut relation)?;
        while cursor.eat_any(&["UNION", "INTERSECT", "EXCEPT", "MINUS"]) {
            let keeps_duplicates = cursor.eat("ALL");
            cursor.eat("DISTINCT");
            tail.apply(&mut relation, Destination::Files);
            relation.union(self.select(cursor, None)?);
            if !keeps_duplicates {
                relation.shuffle(Reducers::ByKey);
            }
            tail = self.ordering(cursor, &mut relation)?;
        }
        tail.apply(&mut relation, destination);
        Ok(relation)
    }

    /// Reads from `SELECT` to the end of `HAVING` and `WINDOW`.
    fn select(&mut self, cursor: &mut Cursor<'_>, from: Option<&Relation>) -> Result<Relation> {
        if cursor.at("(") {
            return self.subquery(cursor);
        }
        self.spend(from.map_or(0, Relation::size), cursor)?;
        let mut from = if cursor.eat("FROM") { Some(self.tables(cursor)?) } else { from.cloned() };
        let is_script = cursor.eat_any(&["MAP", "REDUCE", "SELECT TRANSFORM"]);
        if !is_script {
            cursor.expect("SELECT")?;
        }
        let distinct = !cursor.eat("ALL") && cursor.eat("DISTINCT");
        let list = expression(cursor, CLAUSES)?;
        if from.is_none() && cursor.eat("FROM") {
            from = Some(self.tables(cursor)?);
        }
        let mut relation = from.unwrap_or_default();
        relation.compound |= is_script;
        lateral_views(cursor, &mut relation)?;
        self.nested_queries(list, &mut relation)?;
        if cursor.eat("WHERE") {
            let clause = expression(cursor, CLAUSES)?;
            self.filter(clause, &mut relation)?;
            self.nested_queries(clause, &mut relation)?;
        }
        let grouped = self.clause(cursor, "GROUP BY", &mut relation)?;
        self.clause(cursor, "HAVING", &mut relation)?;
        self.clause(cursor, "WINDOW", &mut relation)?;
        if grouped || distinct {
            relation.shuffle(Reducers::ByKey);
        } else if aggregates(list) {
            relation.shuffle(Reducers::Single);
        }
        if list.tokens.iter().any(|token| token.is("OVER")) {
            relation.shuffle(Reducers::ByKey);
        }
        self.spend(relation.scan_count().saturating_mul(list.split(",").len()), cursor)?;
        project(list, &mut relation);
        Ok(relation)
    }

    fn clause(&mut self, cursor: &mut Cursor<'_>, keywords: &str, relation: &mut Relation) -> Result<bool> {
        let found = cursor.eat(keywords);
        if found {
            self.nested_queries(expression(cursor, CLAUSES)?, relation)?;
        }
        Ok(found)
    }

    fn ordering(&mut self, cursor: &mut Cursor<'_>, relation: &mut Relation) -> Result<Ordering> {
        let total = self.clause(cursor, "ORDER BY", relation)?;
        let clustered = self.clause(cursor, "CLUSTER BY", relation)?;
        let distributed = self.clause(cursor, "DISTRIBUTE BY", relation)?;
        let sorted = self.clause(cursor, "SORT BY", relation)? || clustered;
        let mut limit = cursor.eat("LIMIT").then(|| cursor.number()).transpose()?;
        if limit.is_some() && cursor.eat(",") {
            limit = Some(cursor.number()?);
        } else if limit.is_some() && cursor.eat("OFFSET") {
            cursor.number()?;
        }
        Ok(Ordering { total, sorted, distributed, limit })
    }

    /// Reads what follows `FROM`.
    pub fn tables(&mut self, cursor: &mut Cursor<'_>) -> Result<Relation> {
        let stops = [CLAUSES, JOINS].concat();
        let mut relation = self.table(cursor, &stops)?;
        loop {
            // An outer join keeps the rows of its preserved side whatever `ON` says.
            let keeps_left = cursor.at_any(&["LEFT", "FULL"]);
            let keeps_right = cursor.at_any(&["RIGHT", "FULL"]);
            if !cursor.eat_any(JOINS) {
                return Ok(relation);
            }
            let mut right = self.table(cursor, &stops)?;
            if cursor.eat_any(&["ON", "USING"]) {
                let clause = expression(cursor, &stops)?;
                for (side, kept) in [(&mut relation, keeps_left), (&mut right, keeps_right)] {
                    if !kept {
                        self.filter(clause, side)?;
                    }
                }
            }
            relation.join(right);
            lateral_views(cursor, &mut relation)?;
        }
    }

    fn table(&mut self, cursor: &mut Cursor<'_>, stops: &[&str]) -> Result<Relation> {
        let mut relation = if cursor.at_any(&["( SELECT", "( FROM", "( WITH", "( MAP", "( ("]) {
            self.subquery(cursor)?
        } else if cursor.at("(") {
            self.tables(&mut cursor.bracket()?)?
        } else {
            let table = cursor.table_name()?;
            let named = self.named.get(&table.name).filter(|_| table.database.is_none());
            let name = table.name.clone();
            let mut relation = named.cloned().unwrap_or_else(|| Relation::table(table));
            relation.alias(&name);
            relation
        };
        self.spend(relation.size(), cursor)?;
        cursor.refuse("", &["TABLESAMPLE"])?;
        if cursor.eat("AS")
            || !(cursor.is_empty()
                || cursor.at_any(stops)
                || cursor.at_any(&["ON", "USING", "MAP", "REDUCE"]))
        {
            relation.alias(&cursor.name(Expected::TableName)?);
        }
        lateral_views(cursor, &mut relation)?;
        Ok(relation)
    }

    fn filter(&mut self, clause: Cursor<'_>, relation: &mut Relation) -> Result<()> {
        let conditions = conditions::read(clause);
        self.spend(conditions.len().saturating_mul(relation.scan_count()), &clause)?;
        relation.filter(&conditions);
        Ok(())
    }

    /// Hive rewrites a subquery in an expression as a join.
    fn nested_queries(&mut self, mut expression: Cursor<'_>, relation: &mut Relation) -> Result<()> {
        while !expression.is_empty() {
            if expression.at("( SELECT") {
                let mut nested = self.subquery(&mut expression)?;
                nested.keep_columns(&BTreeSet::new());
                relation.join(nested);
            } else if !expression.eat("(") {
                expression.skip();
            }
        }
        Ok(())
    }
}

/// The clauses that may end a `SELECT` or a whole union.
struct Ordering {
    total: bool,
    sorted: bool,
    distributed: bool,
    limit: Option<u64>,
}

impl Ordering {
    fn apply(&self, relation: &mut Relation, destination: Destination) {
        if self.total {
            relation.shuffle(Reducers::Single);
        } else if self.sorted || self.distributed {
            relation.shuffle(Reducers::ByKey);
        }
        if self.limit.is_some() {
            relation.limit = self.limit;
            relation.keep_columns(&BTreeSet::new());
            if !self.total && (self.sorted || destination == Destination::Files) {
                relation.shuffle(Reducers::Single);
            }
        }
    }
}

fn expression<'a>(cursor: &mut Cursor<'a>, stops: &[&str]) -> Result<Cursor<'a>> {
    let expression = cursor.until(stops);
    if expression.is_empty() { Err(cursor.unexpected(Expected::Expression)) } else { Ok(expression) }
}

fn lateral_views(cursor: &mut Cursor<'_>, relation: &mut Relation) -> Result<()> {
    while cursor.eat("LATERAL VIEW") {
        relation.compound = true;
        cursor.until(&["("]);
        cursor.bracket()?;
        cursor.name(Expected::TableName)?;
        let mut more = cursor.eat("AS");
        while more {
            cursor.column()?;
            more = cursor.eat(",");
        }
    }
    Ok(())
}

/// Whether the select list calls an aggregate outside a window and outside its subqueries.
fn aggregates(mut list: Cursor<'_>) -> bool {
    while let Some(token) = list.peek() {
        if list.at("( SELECT") || !list.eat("(") {
            list.skip();
        }
        let mut after = list;
        if token.is_any(AGGREGATES) && after.bracket().is_ok() && !after.at("OVER") {
            return true;
        }
    }
    false
}

fn project(list: Cursor<'_>, relation: &mut Relation) {
    let items = list.split(",");
    let bare = |item: &Cursor<'_>| match item.tokens {
        [column] => column.name().or_else(|| column.is("*").then(|| "*".to_owned())),
        [_, dot, column] if dot.is(".") => Token::name(column).or_else(|| Some("*".to_owned())),
        _ => None,
    };
    relation.only_columns = items.iter().all(|item| bare(item).is_some());
    let columns: BTreeSet<String> = items.iter().filter_map(bare).collect();
    if !columns.contains("*") {
        relation.keep_columns(&columns);
    }
}
