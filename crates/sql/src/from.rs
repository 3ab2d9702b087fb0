//! Reads a `FROM` clause: tables, subqueries, joins and lateral views.

use crate::cursor::Cursor;
use crate::dialect::Dialect;
use crate::error::Result;
use crate::flow::{SharedKeys, equalities};
use crate::grammar::{self, Rule};
use crate::relation::Relation;
use crate::select::{CLAUSES, QueryReader, expression};
use crate::transitive::{OuterJoin, equal_columns};
use crate::{Expected, Join, JoinKind, JoinPlanning, Novelty, Reducers, Width, novelty};

const JOINS: &[&str] = &[
    ",",
    "JOIN",
    "INNER JOIN",
    "CROSS JOIN",
    "NATURAL JOIN",
    "LEFT JOIN",
    "LEFT OUTER JOIN",
    "LEFT SEMI JOIN",
    "LEFT ANTI JOIN",
    "ANTI JOIN",
    "SEMI JOIN",
    "RIGHT JOIN",
    "RIGHT OUTER JOIN",
    "FULL JOIN",
    "FULL OUTER JOIN",
];
/// Later ones are not examined for anti joins.
const MAX_LEFT_JOINS: usize = 32;
/// Spark has these, and no Hive does.
const FOREIGN_JOINS: &[&str] = &["NATURAL JOIN", "LEFT ANTI JOIN", "ANTI JOIN", "SEMI JOIN"];

impl QueryReader {
    /// Reads what follows `FROM`.
    pub fn tables(&mut self, cursor: &mut Cursor<'_>) -> Result<Relation> {
        let stops = [CLAUSES, JOINS].concat();
        let mut relation = self.table(cursor, &stops)?;
        let mut shared = SharedKeys::default();
        loop {
            if cursor.dialect() == Dialect::Hive && cursor.at_any(FOREIGN_JOINS) {
                let known = cursor.at("LEFT").then_some(Expected::OneOf(&["LEFT JOIN", "LEFT SEMI JOIN"]));
                return Err(cursor.unexpected(known.unwrap_or(Expected::OperatorOrClause)));
            }
            // An outer join keeps the rows of its preserved side whatever `ON` says.
            let keeps_left = cursor.at_any(&["LEFT", "FULL"]);
            let keeps_right = cursor.at_any(&["RIGHT", "FULL"]);
            let kind = JoinKind::keeping(keeps_left || cursor.at("ANTI"), keeps_right);
            let prunes_both = cursor.at("LEFT SEMI") && cursor.rewrites().joins > JoinPlanning::Plain;
            let (is_cross, is_natural) = (cursor.at_any(&["CROSS", ","]), cursor.at("NATURAL"));
            let only_filters = cursor.at_any(&["LEFT SEMI", "LEFT ANTI", "SEMI", "ANTI"]);
            let takes_condition = !cursor.at(",") || !cursor.checks_expressions();
            if !cursor.eat_any(JOINS) {
                return Ok(relation);
            }
            let mut right = self.table(cursor, &stops)?;
            let (is_using, mut keys) = (cursor.at("USING"), Vec::new());
            let (word, mut has_condition, mut pairs) = (cursor.peek(), false, Vec::new());
            let mut left_join = None;
            if takes_condition && cursor.eat_any(&["ON", "USING"]) {
                let clause = expression(cursor, &stops, Rule::Expression)?;
                has_condition = !novelty::is_keyless(clause);
                let using = word.filter(|_| is_using).map(|it| (Novelty::JoinUsing, it));
                if let Some((novelty, token)) = using.or_else(|| novelty::of_join(clause, right.last_alias()))
                {
                    self.sight(cursor, novelty, Some(token));
                }
                keys = match is_using {
                    true => {
                        Vec::from_iter(clause.tokens.iter().filter_map(|it| Some([it.name()?, it.name()?])))
                    }
                    false => equalities(clause),
                };
                pairs = match is_using {
                    true => Vec::from_iter(keys.iter().map(|pair| pair.clone().map(|it| (None, it)))),
                    false => equal_columns(clause),
                };
                for (side, kept) in [(&mut relation, keeps_left), (&mut right, keeps_right)] {
                    if !kept {
                        self.filter(clause, false, side)?;
                    }
                }
                if kind == JoinKind::Inner {
                    relation.join_extreme(&mut right, &pairs);
                }
                let may_be_anti = kind == JoinKind::Left
                    && !only_filters
                    && !is_using
                    && relation.left_joins.len() < MAX_LEFT_JOINS;
                left_join = may_be_anti.then(|| relation.left_join(&right, clause));
            }
            let has_keys = is_natural || has_condition && !is_cross || !keys.is_empty();
            if !only_filters {
                relation.widths.append(&mut right.widths);
                // A `*` gives their shared columns once.
                relation.widths.extend((is_using || is_natural).then(Default::default));
            }
            for (side, is_padded) in [(&mut relation, keeps_right), (&mut right, keeps_left)] {
                side.scans.iter_mut().for_each(|scan| scan.is_padded |= is_padded);
            }
            let first = relation.scan_count();
            let sides = [0..first, first..first + right.scan_count()];
            relation.join(
                right,
                Join { kind, has_keys, has_same_keys: shared.follow(keys), tests_expression: false },
            );
            let stage = relation.flow.len() - 1;
            relation.link(&pairs, &sides, Some(stage).filter(|_| !prunes_both), cursor.rewrites().joins);
            relation.outer_joins.extend((!only_filters).then_some(OuterJoin { stage, sides }));
            relation.left_joins.extend(left_join);
            self.lateral_views(cursor, &mut relation)?;
        }
    }

    fn table(&mut self, cursor: &mut Cursor<'_>, stops: &[&str]) -> Result<Relation> {
        let needs_alias = cursor.dialect() == Dialect::Hive && is_subquery(*cursor);
        let is_table = !cursor.at("(");
        let mut relation = if eat_made_rows(cursor) {
            Relation::of_no_table()
        } else if is_subquery(*cursor) {
            self.subquery(cursor)?
        } else if cursor.at("(") {
            let mut inside = cursor.bracket()?;
            let joined = self.tables(&mut inside)?;
            if inside.checks_expressions() {
                inside.finish()?;
            }
            joined
        } else {
            let table = cursor.table_name()?;
            let named = self.named.get(&table.name).filter(|_| table.database.is_none());
            let name = table.name.clone();
            let mut relation = named.cloned().map_or_else(|| self.table_or_view(table, cursor), Ok)?;
            relation.alias(&name);
            relation
        };
        self.spend(relation.size(), cursor)?;
        if cursor.eat("TABLESAMPLE") {
            grammar::check(cursor.bracket()?, Rule::Sample)?;
            relation.sampled = true;
        }
        cursor.refuse(
            "FROM … ",
            &["FOR SYSTEM_TIME", "FOR SYSTEM_VERSION", "TIMESTAMP AS OF", "VERSION AS OF"],
        )?;
        pivots(cursor, &mut relation);
        let has_alias = cursor.eat("AS")
            || !(cursor.is_empty()
                || cursor.at_any(stops)
                || cursor.at_any(&["ON", "USING", "MAP", "REDUCE"]));
        if needs_alias && !has_alias {
            return Err(cursor.unexpected(Expected::Alias));
        }
        if has_alias {
            relation.alias(&self.alias(cursor, is_table)?);
            if cursor.at("(") && !(is_table && cursor.checks_expressions()) {
                cursor.list(Cursor::column)?;
            }
        }
        pivots(cursor, &mut relation);
        self.lateral_views(cursor, &mut relation)?;
        Ok(relation)
    }

    pub fn lateral_views(&mut self, cursor: &mut Cursor<'_>, relation: &mut Relation) -> Result<()> {
        while cursor.eat("LATERAL VIEW") {
            relation.compound = true;
            if cursor.checks_expressions() {
                cursor.eat("OUTER");
                cursor.table_name()?;
            } else {
                cursor.until(&["("]);
            }
            let arguments = cursor.bracket()?;
            if !arguments.is_empty() {
                grammar::check(arguments, Rule::Expressions)?;
            }
            let has_alias = !cursor.is_lenient() || !cursor.at("AS");
            let alias = has_alias.then(|| self.alias(cursor, false)).transpose()?;
            let mut columns = 0;
            while cursor.eat(if columns == 0 { "AS" } else { "," }) {
                self.note_alias(cursor, false);
                cursor.column()?;
                columns += 1;
            }
            relation
                .widths
                .push((alias.unwrap_or_default(), (columns > 0).then(|| Width::of_named(columns))));
        }
        Ok(())
    }
}

/// Rows that come from no table: `(VALUES …)`, and Spark's `VALUES (1), (2)` or a function such as `range(9)`.
fn eat_made_rows(cursor: &mut Cursor<'_>) -> bool {
    if cursor.at("( VALUES") {
        cursor.skip();
        return true;
    }
    let is_call = matches!(cursor.tokens, [name, bracket, ..] if name.name().is_some() && bracket.is("("));
    let is_there = cursor.is_lenient() && is_call;
    if is_there {
        cursor.skip();
        cursor.skip();
        while cursor.at(", (") && !cursor.at(", ( SELECT") && cursor.eat(",") {
            cursor.skip();
        }
    }
    is_there
}

/// Spark's `PIVOT` groups the rows, and `UNPIVOT` only spreads them out.
fn pivots(cursor: &mut Cursor<'_>, relation: &mut Relation) {
    while cursor.is_lenient() && cursor.at_any(&["PIVOT (", "UNPIVOT ("]) {
        if cursor.at("PIVOT") {
            relation.shuffle(Reducers::ByKey);
        }
        (relation.compound, relation.widths) = (true, vec![Default::default()]);
        cursor.skip();
        cursor.skip();
    }
}

/// Tells `((SELECT …) UNION …)` from a join in brackets, which may also start with a subquery.
fn is_subquery(mut cursor: Cursor<'_>) -> bool {
    let Ok(mut inside) = cursor.bracket() else { return false };
    if !inside.at("(") {
        return inside.at_any(&["SELECT", "FROM", "WITH", "MAP"]);
    }
    let first = inside;
    inside.skip();
    (inside.is_empty() || inside.at_any(CLAUSES)) && is_subquery(first)
}
