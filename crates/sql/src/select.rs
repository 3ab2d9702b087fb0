//! Walks the clauses of a `SELECT`. Expressions are checked and searched, never evaluated.

use std::collections::BTreeMap;

use crate::cursor::Cursor;
use crate::dialect::Dialect;
use crate::error::{HqlErrorKind, Result};
use crate::flow::{equalities, give_keys, map_join_hint};
use crate::grammar::{self, Rule};
use crate::lexer::Token;
use crate::relation::Relation;
use crate::select_list::{aggregates, project};
use crate::transitive::equal_columns;
use crate::unselected::Outputs;
use crate::{
    Expected, Join, JoinPlanning, Key, Novelty, Query, Reducers, Sorting, Sought, Stage, Syntax, Width,
    conditions, keys, made_rows, novelty,
};

/// `WITH` can double a query with each name, so scans and conditions are counted as they are copied.
const WORK_PER_TOKEN: usize = 64;
const MAX_WORK: usize = 200_000;
const MAX_LOOKUPS: usize = 32;
pub(super) const CLAUSES: &[&str] = &[
    "FROM",
    "WHERE",
    "GROUP BY",
    "HAVING",
    "WINDOW",
    // Alone, the word may be a name.
    "QUALIFY row_number",
    "QUALIFY rank",
    "QUALIFY dense_rank",
    "ORDER BY",
    "CLUSTER BY",
    "DISTRIBUTE BY",
    "SORT BY",
    "LIMIT",
    "UNION",
    "INTERSECT",
    "EXCEPT",
    "MINUS ALL",
    "MINUS DISTINCT",
    "MINUS SELECT",
    "MINUS (",
    "INSERT",
    "SELECT",
    "LATERAL VIEW",
    // After a forgotten `;` these would be passed over as part of an expression, and never run.
    "ALTER TABLE",
    "CREATE DATABASE",
    "CREATE EXTERNAL",
    "CREATE TABLE",
    "DROP DATABASE",
    "DROP TABLE",
    "LOAD DATA",
    "SET",
    "TRUNCATE TABLE",
];
const UNIONS: &[&str] = &["UNION", "INTERSECT", "EXCEPT", "MINUS"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// The client stops fetching at the `LIMIT`, so that needs no reducer.
    Console,
    Files,
    OuterQuery,
}

pub(super) struct QueryReader {
    pub named: BTreeMap<String, Relation>,
    /// The database of each view that is being read, the innermost last.
    pub open_views: Vec<String>,
    pub is_past_planner: bool,
    syntax: Syntax,
    work_left: usize,
    lookups: usize,
    view_tokens: usize,
}

impl QueryReader {
    pub fn new(statement: &Cursor<'_>) -> Self {
        Self {
            named: BTreeMap::new(),
            open_views: Vec::new(),
            is_past_planner: false,
            syntax: Syntax::default(),
            view_tokens: 0,
            lookups: 0,
            work_left: statement.tokens.len().saturating_mul(WORK_PER_TOKEN).min(MAX_WORK),
        }
    }

    /// `from` is a `FROM` clause that was written before the query.
    pub fn query(
        &mut self,
        cursor: &mut Cursor<'_>,
        from: Option<&Relation>,
        destination: Destination,
    ) -> Result<Query> {
        if destination == Destination::Files && cursor.at("( SELECT") {
            self.sight(cursor, Novelty::BracketedQuery, cursor.peek());
        }
        let relation = self.union(cursor, from, destination)?;
        let mut query = relation.into_query(self.syntax.clone());
        if self.is_past_planner || query.sampled {
            query.leave_planner();
        }
        Ok(query)
    }

    /// A text with parts left out is not held to any version.
    pub fn sight(&mut self, cursor: &Cursor<'_>, novelty: Novelty, token: Option<&Token<'_>>) {
        if let Some(token) = token.filter(|_| cursor.dialect() == Dialect::Hive) {
            self.syntax.sight(novelty, token);
        }
    }

    pub fn alias(&mut self, cursor: &mut Cursor<'_>, is_of_table: bool) -> Result<String> {
        self.note_alias(cursor, is_of_table);
        cursor.name(Expected::TableName)
    }

    /// A view's own text was checked when it was created.
    pub fn note_alias(&mut self, cursor: &Cursor<'_>, is_of_table: bool) {
        if let Some(token) =
            cursor.peek().filter(|_| cursor.dialect() == Dialect::Hive && self.open_views.is_empty())
        {
            self.syntax.note_alias(token, is_of_table);
        }
    }

    pub fn with_clause(&mut self, cursor: &mut Cursor<'_>) -> Result<()> {
        let mut more = cursor.eat("WITH");
        while more {
            let name = self.alias(cursor, false)?;
            if cursor.at("(") && !cursor.at_any(&["( SELECT", "( WITH"]) {
                cursor.list(Cursor::column)?;
            }
            if !cursor.is_lenient() || !cursor.at("(") {
                cursor.expect("AS")?;
            }
            let relation = self.subquery(cursor)?;
            self.named.insert(name, relation);
            more = cursor.eat(",");
        }
        Ok(())
    }

    pub fn spend(&mut self, work: usize, cursor: &Cursor<'_>) -> Result<()> {
        self.work_left =
            self.work_left.checked_sub(work).ok_or_else(|| cursor.error(HqlErrorKind::TooComplex))?;
        Ok(())
    }

    /// Each lookup reads its clause again, so only the first few subqueries of a statement get one.
    pub fn may_look_up(&mut self) -> bool {
        self.lookups += 1;
        self.lookups <= MAX_LOOKUPS
    }

    /// A view's text allows for work as the statement's own does.
    pub fn spend_on_view(&mut self, tokens: usize, cursor: &Cursor<'_>) -> Result<()> {
        self.view_tokens += tokens;
        self.work_left = self.work_left.saturating_add(tokens.saturating_mul(WORK_PER_TOKEN)).min(MAX_WORK);
        if self.view_tokens > MAX_WORK { Err(cursor.error(HqlErrorKind::TooComplex)) } else { Ok(()) }
    }

    pub fn subquery(&mut self, cursor: &mut Cursor<'_>) -> Result<Relation> {
        self.inner_query(&mut cursor.bracket()?)
    }

    pub fn inner_query(&mut self, inside: &mut Cursor<'_>) -> Result<Relation> {
        let mut relation = self.union(inside, None, Destination::OuterQuery)?;
        if !inside.is_empty() {
            return Err(inside.unexpected(Expected::Keyword(")")));
        }
        relation.compound = true;
        relation.scans.iter_mut().for_each(|scan| scan.inner_conditions = scan.source.conditions.len());
        if let (None, Some(key)) = (relation.limit.take(), &mut relation.unselected) {
            key.is_dispensable |= key.is_of_sort;
        }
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
        if cursor.at_any(UNIONS) {
            tail.apply(&mut relation, Destination::Files);
        }
        while let Some(operator) = cursor.peek().filter(|_| cursor.eat_any(UNIONS)) {
            if !operator.is("UNION") {
                self.sight(cursor, Novelty::IntersectOrExcept, Some(operator));
            } else if !cursor.at("ALL") {
                self.sight(cursor, Novelty::UnionDistinct, cursor.peek());
            }
            let keeps_duplicates = cursor.eat("ALL");
            cursor.eat("DISTINCT");
            let mut branch = self.select(cursor, None)?;
            tail = self.ordering(cursor, &mut branch)?;
            // Only the clauses after the last branch belong to the whole union.
            if cursor.at_any(UNIONS) {
                tail.apply(&mut branch, Destination::Files);
            }
            // A union's columns have the names of its first branch.
            tail.unselected = None;
            relation.union(branch);
            if !keeps_duplicates {
                relation.shuffle(Reducers::ByKey);
            }
        }
        let is_idle = destination == Destination::OuterQuery && tail.only_sorts();
        if is_idle && cursor.rewrites().drops_idle_sorts {
            tail.drop_sort();
        }
        tail.apply(&mut relation, destination);
        if is_idle && tail.only_sorts() {
            (relation.has_idle_sort, relation.ends_in_idle_sort) = (true, true);
        }
        Ok(relation)
    }

    /// Reads from `SELECT` to the end of `HAVING` and `WINDOW`.
    fn select<'a>(&mut self, cursor: &mut Cursor<'a>, from: Option<&Relation>) -> Result<Relation> {
        if cursor.at("(") {
            return self.subquery(cursor);
        }
        if cursor.is_lenient() && cursor.eat("VALUES") {
            cursor.until(CLAUSES);
            return Ok(Relation::of_no_table());
        }
        self.spend(from.map_or(0, Relation::size), cursor)?;
        let mut from = if cursor.eat("FROM") { Some(self.tables(cursor)?) } else { from.cloned() };
        let is_script = cursor.eat_any(&["MAP", "REDUCE", "SELECT TRANSFORM"]);
        if !is_script {
            cursor.expect("SELECT")?;
        }
        let hinted = cursor.peek().map(|token| map_join_hint(token.hint)).unwrap_or_default();
        let distinct = !cursor.eat("ALL") && cursor.eat("DISTINCT");
        let list = expression(cursor, CLAUSES, if is_script { Rule::Script } else { Rule::SelectList })?;
        if !is_script {
            list.split(",")
                .into_iter()
                .filter_map(grammar::alias_of)
                .for_each(|it| self.note_alias(&it, false));
        }
        if from.is_none() && cursor.eat("FROM") {
            from = Some(self.tables(cursor)?);
        }
        // A shortened text may have lost its `FROM`.
        let is_known = !made_rows::is_placeholder(list) && cursor.dialect() != Dialect::Quoted;
        let mut relation =
            from.unwrap_or_else(if is_known { Relation::of_one_row } else { Relation::of_no_table });
        relation.compound |= is_script;
        self.is_past_planner |= is_script;
        relation.hint(&hinted);
        self.lateral_views(cursor, &mut relation)?;
        self.nested_queries(list, false, &mut relation)?;
        relation.takes_whole_table = relation.is_table() && !cursor.at("WHERE");
        if cursor.eat("WHERE") {
            self.where_clause(expression(cursor, CLAUSES, Rule::Expression)?, &mut relation)?;
        }
        relation.outer_joins.clear();
        relation.select_from_anti_joins(list, distinct || cursor.at("GROUP BY"));
        relation.made_rows =
            relation.made_rows.take().and_then(|rows| made_rows::select(list, &rows, &relation.selected));
        if !matches!(list.tokens, [star] if star.is("*")) {
            relation.select(list);
        }
        let gives = relation.lookup_by(list);
        let grouped = self.clause(cursor, "GROUP BY", Rule::Grouping, &mut relation)?;
        let having = self.clause(cursor, "HAVING", Rule::Expression, &mut relation)?;
        for of_keys in having.into_iter().flat_map(conditions::conjuncts).filter(|it| !aggregates(*it)) {
            self.filter(of_keys, conditions::is_unsteady(of_keys), &mut relation)?;
        }
        self.clause(cursor, "WINDOW", Rule::Windows, &mut relation)?;
        let qualifies = cursor.at("QUALIFY") && !cursor.is_lenient();
        let qualified =
            if qualifies { self.clause(cursor, "QUALIFY", Rule::Expression, &mut relation)? } else { None };
        if let Some(keys) = grouped.or(distinct.then_some(list)) {
            // A number here may stand for a column.
            let keys = keys::read(keys, &relation.selected).into_iter();
            let keys = keys.map(|key| if matches!(key, Key::Column { .. }) { key } else { Key::Other });
            relation.shuffle_by(Reducers::ByKey, keys.collect());
            // What an aggregate takes the distinct values of is sorted too.
            if !list.tokens.iter().any(|token| token.is("DISTINCT")) {
                relation.sorting = Sorting::Keys;
            }
        } else if aggregates(list) {
            relation.shuffle(Reducers::Single);
            relation.flow.push(Stage::FewRows);
            relation.gives_a_row = having.is_none();
        }
        let last_window = |clause: Cursor<'a>| {
            clause.tokens.get(clause.tokens.iter().rposition(|token| token.is("OVER"))? + 1..)
        };
        if let Some(window) = qualified.and_then(last_window).or_else(|| last_window(list)) {
            // A window over all rows sends them by a constant.
            let is_whole = matches!(window, [open, next, ..] if open.is("(") && next.is_any(&[")", "ORDER"]));
            let key =
                if is_whole { Key::Numbers { first: 0, count: 1, is_bigint: false } } else { Key::Other };
            relation.shuffle_by(Reducers::ByKey, vec![key]);
        }
        self.spend(relation.scan_count().saturating_mul(list.split(",").len()), cursor)?;
        let is_whole = having.is_none() && qualified.is_none() && !is_script;
        relation.gives = gives.filter(|it| is_whole && (grouped.is_none() || it.sought == Sought::Among));
        relation.has_summaries |= !is_whole || aggregates(list) || last_window(list).is_some();
        project(list, &mut relation);
        relation.widths =
            vec![(String::new(), Width::of_list(list, &relation.widths).filter(|_| !is_script))];
        if !is_script && cursor.at_any(&["ORDER BY", "CLUSTER BY", "DISTRIBUTE BY", "SORT BY"]) {
            relation.outputs = Outputs::of(list);
        }
        Ok(relation)
    }

    fn where_clause(&mut self, clause: Cursor<'_>, relation: &mut Relation) -> Result<()> {
        self.filter(clause, conditions::is_unsteady(clause), relation)?;
        let (all, planning) = (0..relation.scan_count(), clause.rewrites().joins);
        if all.len() > 1 {
            if !equalities(clause).is_empty() {
                give_keys(&mut relation.flow);
            }
            relation.link(&equal_columns(clause), &[all.clone(), all], None, planning);
            if planning == JoinPlanning::Full {
                relation.narrow_outer_joins(&conditions::read(clause));
            }
        }
        relation.find_anti_join(clause);
        self.nested_queries(clause, true, relation)?;
        self.find_exists(clause, relation)
    }

    pub fn clause<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        keywords: &str,
        rule: Rule,
        relation: &mut Relation,
    ) -> Result<Option<Cursor<'a>>> {
        let clause = cursor.eat(keywords).then(|| expression(cursor, CLAUSES, rule)).transpose()?;
        clause.map_or(Ok(()), |clause| self.nested_queries(clause, false, relation))?;
        Ok(clause)
    }

    pub fn filter(&mut self, clause: Cursor<'_>, is_unsteady: bool, relation: &mut Relation) -> Result<()> {
        let conditions = conditions::read(clause);
        self.spend((conditions.len() + 1).saturating_mul(relation.scan_count()), &clause)?;
        relation.filter(&conditions, is_unsteady, clause.rewrites().joins);
        Ok(())
    }

    /// Hive rewrites a subquery in an expression as a join.
    fn nested_queries(
        &mut self,
        mut expression: Cursor<'_>,
        is_filter: bool,
        relation: &mut Relation,
    ) -> Result<()> {
        let (whole, all, mut is_first) = (expression, expression.tokens, true);
        while !expression.is_empty() {
            if expression.at("( SELECT") {
                let before = all.get(..all.len() - expression.tokens.len()).unwrap_or_default();
                if let Some(novelty) = novelty::of_subquery(whole, before, std::mem::take(&mut is_first)) {
                    self.sight(&whole, novelty, expression.tokens.get(1));
                }
                let mut nested = self.subquery(&mut expression)?;
                let tests_expression = matches!(before, [.., last, word] if word.is("IN") && (last.is(")") || !nested.only_columns));
                // `NOT IN` is also joined with a count of the nulls, by no key.
                let has_keys = !matches!(before, [.., not, word] if not.is("NOT") && word.is("IN"));
                if let Some(lookup) = nested.gives.take().filter(|_| is_filter && self.may_look_up()) {
                    relation.look_up_in(whole, expression, lookup);
                }
                nested.hide_columns();
                relation.join(nested, Join { tests_expression, has_keys, ..Join::OF_SUBQUERY });
            } else if !expression.eat("(") {
                expression.skip();
            }
        }
        Ok(())
    }
}

pub(super) fn expression<'a>(cursor: &mut Cursor<'a>, stops: &[&str], rule: Rule) -> Result<Cursor<'a>> {
    let expression = cursor.until(stops);
    if expression.is_empty() {
        return Err(cursor.unexpected(Expected::Expression));
    }
    grammar::check(expression, rule).map(|()| expression)
}
