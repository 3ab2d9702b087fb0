//! Prints the plainest `SELECT` that reads the same partitions with the same kind of job.

use std::rc::Rc;

use super::Printer;
use super::joins;
use super::spelling::{clauses, condition, name, quoted, table, term, when};
use crate::select::Destination;
use crate::{Branch, Condition, Given, KeptSideTest, Key, Query, Reducers, Sorting, Source, Term, Test};

const BY_KEY: &str = "DISTRIBUTE BY rand()";
const SORTED: &str = "CLUSTER BY rand()";
const ORDERED: &str = "ORDER BY rand()";
/// A larger number would say nothing about files.
const MAX_DRAWN: u32 = 999;
/// More tables are printed as a union, which takes less work to read.
const MAX_JOINED: usize = 16;
/// A condition is repeated for each scan that it reaches. Past this, the rest are printed as not evaluated.
const MAX_CONDITION_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Select {
    hint: String,
    list: String,
    from: String,
    filter: String,
    ending: String,
}

/// A table, and the conditions on its partition columns.
pub(super) struct Scan {
    pub table: String,
    pub conditions: Vec<String>,
    /// What an anti join tests of its rows alone, each after the alias that the table will have.
    pub kept_side_tests: Vec<Condition>,
    /// Each starts with its column, and prunes as well from a `WHERE` further out.
    pub is_plain: bool,
}

impl Scan {
    /// As a subquery with this ending, and the conditions that are left for outside.
    fn inside(&self, ending: &str) -> (String, Vec<String>) {
        let (inner, outer) = self.conditions.split_at(if self.is_plain { 0 } else { self.conditions.len() });
        (format!("({}) q", clauses(&["SELECT * FROM", &self.table, &filter(inner), ending])), outer.to_vec())
    }
}

impl Select {
    fn of_no_table(query: &Query, dynamic: &[String]) -> Self {
        let Some(rows) = &query.made_rows else { return Self { list: "NULL".to_owned(), ..Self::default() } };
        let each = rows.iter().flat_map(|row| super::made(std::slice::from_ref(row), dynamic.len()));
        let rows = Vec::from_iter(each).join(" UNION ALL SELECT ");
        Self { list: "*".to_owned(), from: format!("FROM (SELECT {rows}) q"), ..Self::default() }
    }

    pub fn text(&self) -> String {
        clauses(&["SELECT", &self.hint, &self.list, &self.from, &self.filter, &self.ending])
    }

    /// The `FROM` clause, to stand before a multi-insert.
    pub fn shared_from(&self) -> String {
        if self.from.is_empty() { "FROM (SELECT NULL) q".to_owned() } else { self.from.clone() }
    }

    /// Hive treats a target that has no `WHERE` differently, so `needs_filter` gives it one that prunes nothing.
    pub fn text_after_from(&self, needs_filter: bool) -> String {
        let idle = when(needs_filter && self.filter.is_empty(), "WHERE rand() < 1");
        clauses(&["SELECT", &self.list, &self.filter, idle, &self.ending])
    }
}

impl Printer<'_> {
    /// `dynamic` are the partition columns of the target that the rows give.
    pub(super) fn select(&self, query: &Query, destination: Destination, dynamic: &[String]) -> Select {
        let Query { sources, reducers, more_stages, fetchable, sampled, only_columns, limit, .. } = query;
        let by_partition = self.distribution(query, dynamic);
        let scans = self.scans(sources, *sampled);
        let shuffles = *reducers != Reducers::None;
        let is_fetched = destination == Destination::Console && *fetchable;
        let is_joined = query.has_join() && (2..=MAX_JOINED).contains(&scans.len());
        let is_by_branch = !is_joined && scans.len() > 1 && query.has_values_by_branch(dynamic.len());
        let is_limited_inside = *reducers == Reducers::Single && query.ends_in_limit && limit.is_none();
        let (mut from, mut conditions) = match scans.as_slice() {
            [] => return Select::of_no_table(query, dynamic),
            _ if is_joined => joins::print(&scans, &query.flow),
            [scan] if *more_stages && shuffles => scan.inside(BY_KEY),
            [scan] if !more_stages && query.branches.len() < 2 => {
                let needs_job = destination == Destination::Console && !fetchable && !shuffles;
                if needs_job { scan.inside("") } else { (scan.table.clone(), scan.conditions.clone()) }
            }
            _ => {
                let items = |source: &Source| self.last_items(query, &source.last_values, dynamic);
                let items = Vec::from_iter(sources.iter().filter(|_| is_by_branch).map(items));
                (union(&scans, &query.branches, *more_stages, &items), Vec::new())
            }
        };
        let is_sorted_inside = query.ends_in_idle_sort && !query.ends_in_limit;
        if is_limited_inside || is_sorted_inside {
            let sort = if *reducers == Reducers::Single { ORDERED } else { "SORT BY rand()" };
            let ending = if is_limited_inside { "LIMIT 1" } else { sort };
            let inside =
                clauses(&["SELECT * FROM", &from, &filter(&std::mem::take(&mut conditions)), ending]);
            from = format!("({inside}) q");
        }
        // Whether Hive fetches without a job depends on there being any expression, or any other filter.
        let filters_rows =
            sources.iter().zip(&scans).any(|(all, kept)| all.conditions.len() > kept.conditions.len());
        let (list, shuffle) = match reducers {
            Reducers::None if is_fetched && (filters_rows || !only_columns) => ("hash(*)", ""),
            Reducers::None => ("*", ""),
            _ if is_limited_inside || is_sorted_inside => ("*", ""),
            Reducers::ByKey if is_joined && query.ends_in_join() => ("*", ""),
            // `DISTRIBUTE BY` would keep the query from the planner, which is what loses the rows.
            Reducers::ByKey if scans.iter().any(|it| !it.kept_side_tests.is_empty()) => ("DISTINCT *", ""),
            Reducers::ByKey => {
                ("*", by_partition.as_deref().unwrap_or(if sorts(query) { SORTED } else { BY_KEY }))
            }
            Reducers::Single if limit.is_some() && destination == Destination::Files => ("*", ""),
            Reducers::Single if query.unlimited_sort.is_some() && !query.has_idle_sort => ("*", ORDERED),
            Reducers::Single if *only_columns && limit.is_some() => ("*", ORDERED),
            Reducers::Single => ("count(*)", ""),
        };
        let ending = clauses(&[shuffle, when(limit.is_some(), "LIMIT 1")]);
        Select {
            hint: self.hint(dynamic),
            list: [list, when(!is_by_branch, &self.last_items(query, &query.last_values, dynamic))].concat(),
            from: format!("FROM {from}"),
            filter: filter(&conditions),
            ending,
        }
    }

    /// The end of a select list, from the first dynamic partition column that does not simply follow its namesake.
    fn last_items(&self, query: &Query, last_values: &[Given], dynamic: &[String]) -> String {
        let is_partition = |column: &str| {
            let mut all = query.sources.iter().flat_map(|source| (self.partition_columns)(&source.table));
            all.any(|it| it.eq_ignore_ascii_case(column))
        };
        let value = |(column, given): (&String, Option<&Given>)| match given? {
            Given::Constant(value) => Some(quoted(value)),
            Given::Of(source, Term::Column) if source == column => None,
            Given::Of(source, function) if is_partition(source) => Some(term(&name(source), function)),
            _ => is_partition(column).then(|| "rand()".to_owned()),
        };
        let item = |(column, value): (&String, Option<String>)| match value {
            Some(value) => format!(", {value} AS {}", name(column)),
            None => format!(", {}", name(column)),
        };
        let given = dynamic.iter().zip((0..dynamic.len()).rev().map(|place| last_values.get(place)));
        let values = dynamic.iter().zip(given.map(value));
        values.skip_while(|(_, value)| value.is_none()).map(item).collect()
    }

    /// The clause for keys among which is a partition column. A key that is none is drawn at random.
    fn distribution(&self, query: &Query, dynamic: &[String]) -> Option<String> {
        let is_in = |key: &str, source: &Source| {
            (self.partition_columns)(&source.table).iter().any(|column| column.eq_ignore_ascii_case(key))
        };
        let column = |key: &Key| {
            let Key::Column { name: key, from_end } = key else { return None };
            let is_known =
                dynamic.contains(key) || query.sources.first().is_some_and(|source| is_in(key, source));
            from_end
                .and_then(|place| dynamic.iter().nth_back(place))
                .or(is_known.then_some(key))
                .map(|it| name(it))
        };
        if matches!(query.keys.as_slice(), [Key::Numbers { first: 0, count: 1, .. }]) {
            return Some(format!("DISTRIBUTE BY 0{}", when(sorts(query), " SORT BY rand()")));
        }
        let first = query.keys.iter().position(|key| column(key).is_some())?;
        let spelt = |key: &Key| match key {
            Key::Either { condition: test, then, otherwise }
                if column(&Key::Column { name: test.column.clone(), from_end: None }).is_some() =>
            {
                let [then, otherwise] = [then, otherwise].map(|it| match **it {
                    Key::Numbers { first: first @ ..=MAX_DRAWN, count: 1, .. } => first.to_string(),
                    _ => drawn(it),
                });
                format!("IF({}, {then}, {otherwise})", condition(test))
            }
            _ => column(key).unwrap_or_else(|| drawn(key)),
        };
        let keys = Vec::from_iter(query.keys.iter().map(spelt));
        let keys = keys.join(", ");
        Some(match query.sorting {
            _ if !sorts(query) => format!("DISTRIBUTE BY {keys}"),
            Sorting::Keys => format!("CLUSTER BY {keys}"),
            _ if query.sorted_apart && first == 0 => format!("DISTRIBUTE BY {keys} SORT BY rand()"),
            _ => format!("DISTRIBUTE BY {keys} SORT BY {keys}, rand()"),
        })
    }

    fn scans(&self, sources: &[Source], mut sampled: bool) -> Vec<Scan> {
        let mut bytes = 0;
        let mut print = |kept: &Condition| {
            let unknown = Condition { column: kept.column.clone(), test: Test::Unknown };
            let text = condition(if bytes > MAX_CONDITION_BYTES { &unknown } else { kept });
            bytes += text.len();
            text
        };
        let scan = |source: &Source| {
            let columns =
                Vec::from_iter((self.partition_columns)(&source.table).iter().map(|it| it.to_lowercase()));
            let known =
                source.row_filters.iter().filter(|it| !matches!(it.test, Test::Lookup(_) | Test::Unknown));
            let of_rows = |it: &Condition| {
                Rc::new(Condition { column: it.column.clone(), test: Test::OfRows(it.test.clone().into()) })
            };
            let of_rows = Vec::from_iter(known.map(of_rows));
            let pruning = (source.conditions.iter().chain(&of_rows))
                .filter(|condition| condition.test == Test::Never || columns.contains(&condition.column));
            let sample = when(std::mem::take(&mut sampled), "TABLESAMPLE (1 PERCENT)");
            Scan {
                table: clauses(&[&table(&source.table), sample]),
                is_plain: !pruning.clone().any(|it| {
                    matches!(
                        it.test,
                        Test::Of(..)
                            | Test::Unsteady(_)
                            | Test::OfRows(_)
                            | Test::Not(_)
                            | Test::Either(_)
                            | Test::Never
                    )
                }),
                conditions: pruning.map(|it| print(it)).collect(),
                kept_side_tests: source
                    .kept_side_tests
                    .iter()
                    .filter_map(|it| kept_side_test(it, &columns))
                    .collect(),
            }
        };
        sources.iter().map(scan).collect()
    }
}

/// A test of any other column than a partition's gets a stand-in.
fn kept_side_test(test: &KeptSideTest, partition_columns: &[String]) -> Option<Condition> {
    let stand_in = || Condition { column: "c".to_owned(), test: Test::Unknown };
    let is_of_partition = partition_columns.contains(&test.condition.column);
    test.is_applied(is_of_partition, true)
        .then(|| if is_of_partition { Condition::clone(&test.condition) } else { stand_in() })
}

/// Beside a `LIMIT`, a sort would take a reducer of its own.
fn sorts(query: &Query) -> bool {
    query.sorting != Sorting::Nothing && query.limit.is_none()
}

fn drawn(key: &Key) -> String {
    match key {
        Key::Numbers { first, count: count @ 2..=MAX_DRAWN, is_bigint } => match (first, is_bigint) {
            (0, false) => format!("cast(rand() * {count} AS int)"),
            (0, true) => format!("floor(rand() * {count})"),
            _ => format!("ceil(rand() * {count})"),
        },
        _ => "rand()".to_owned(),
    }
}

pub(super) fn filter(conditions: &[String]) -> String {
    if conditions.is_empty() { String::new() } else { format!("WHERE {}", conditions.join(" AND ")) }
}

/// A branch that shuffles gets a job of its own.
fn union(scans: &[Scan], known: &[Branch], mut has_earlier_job: bool, last_items: &[String]) -> String {
    let is_known = known.len() == scans.len() && known.iter().all(|branch| branch.sources == 1);
    let is_known =
        is_known && known.iter().any(|branch| branch.reducers != Reducers::None) == has_earlier_job;
    let mut known = known.iter().filter(|_| is_known).map(|branch| branch.reducers);
    let mut last_items = last_items.iter();
    let branch = |scan: &Scan| {
        let guessed = if std::mem::take(&mut has_earlier_job) { Reducers::ByKey } else { Reducers::None };
        let list = match known.next().unwrap_or(guessed) {
            Reducers::None => "*",
            Reducers::ByKey => "DISTINCT *",
            Reducers::Single => "count(*)",
        };
        let list = [list, last_items.next().map_or("", String::as_str)].concat();
        clauses(&["SELECT", &list, "FROM", &scan.table, &filter(&scan.conditions)])
    };
    let mut branches = Vec::from_iter(scans.iter().map(branch));
    if branches.len() == 1 {
        branches.push("SELECT NULL".to_owned());
    }
    format!("({}) q", branches.join(" UNION ALL "))
}
