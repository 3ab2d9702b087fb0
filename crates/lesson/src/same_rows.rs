//! Whether a step of an attempt still asks for the rows that the lesson's step did.

use movelab_scenario::{Command, Scenario, Step};
use movelab_sql::{
    Comparison, Condition, Input, JoinKind, Query, Source, Stage, StatementKind, TableName, Target, Test,
};

pub(crate) fn asks_the_same(original: &Step, step: &Step, attempt: &Scenario) -> bool {
    let asked = queries(step);
    queries(original).iter().all(|query| {
        asked.iter().any(|other| covers(other, query, attempt))
            || is_taken_apart(query, step, attempt)
            || is_split(query, step, attempt)
    })
}

fn queries(step: &Step) -> Vec<&Query> {
    writes(step).into_iter().map(|write| write.query).collect()
}

struct Write<'a> {
    query: &'a Query,
    /// The one that it fills.
    table: Option<&'a TableName>,
    /// The table has no other rows afterwards.
    replaces_all: bool,
}

fn writes(step: &Step) -> Vec<Write<'_>> {
    let Command::Statements(statements) = &step.command else { return Vec::new() };
    let mut writes = Vec::new();
    for statement in statements {
        match &statement.kind {
            StatementKind::Select(query) => writes.push(Write { query, table: None, replaces_all: false }),
            StatementKind::CreateView(create) => {
                writes.push(Write { query: &create.query, table: Some(&create.view), replaces_all: true });
            }
            StatementKind::CreateTable(create) => {
                let write = |query| Write { query, table: Some(&create.table), replaces_all: true };
                writes.extend(create.as_select.as_ref().map(write));
            }
            StatementKind::Insert(inserts) => {
                for insert in inserts {
                    let (table, replaces_all) = match &insert.target {
                        Target::Table { table, overwrite, partition, .. } => {
                            (Some(table), *overwrite && partition.is_empty())
                        }
                        Target::Directory { .. } => (None, false),
                    };
                    if let Input::Query(query) = &insert.input {
                        writes.push(Write { query, table, replaces_all });
                    }
                }
            }
            _ => {}
        }
    }
    writes
}

/// It may sort and distribute the rows otherwise, and name its tables in another order if no outer join minds.
fn covers(query: &Query, original: &Query, attempt: &Scenario) -> bool {
    let is_outer = |stage: &Stage| matches!(stage, Stage::Join(join) if join.kind != JoinKind::Inner);
    let reach = if original.flow.iter().any(is_outer) { 1 } else { usize::MAX };
    let mut left = Vec::from_iter(&original.sources);
    let is_matched = |source: &Source| {
        let place = left.iter().take(reach).position(|other| is_same_source(source, other, attempt));
        place.map(|place| left.remove(place)).is_some()
    };
    query.sources.iter().all(is_matched) && left.is_empty() && treats_rows_alike(query, original)
}

/// Whether the branches of a `UNION ALL` have become statements, of which this step has at least one.
fn is_taken_apart(original: &Query, step: &Step, attempt: &Scenario) -> bool {
    let has_branch = |step: &Step, branch: &Source| {
        queries(step).iter().any(|query| {
            treats_rows_alike(query, original)
                && matches!(&*query.sources, [only] if is_same_source(only, branch, attempt))
        })
    };
    let is_somewhere =
        |branch| attempt.steps.iter().any(|other| other.user == step.user && has_branch(other, branch));
    !original.combines_rows
        && original.sources.iter().any(|branch| has_branch(step, branch))
        && original.sources.iter().all(is_somewhere)
}

fn treats_rows_alike(one: &Query, other: &Query) -> bool {
    (one.limit, one.sampled, one.combines_rows) == (other.limit, other.sampled, other.combines_rows)
}

fn is_same_source(one: &Source, other: &Source, attempt: &Scenario) -> bool {
    let is_within = |one: &Source, other: &Source| {
        one.conditions.iter().all(|it| {
            other.conditions.iter().any(|other| are_alike(it, other)) || leaves_nothing_out(it, one, attempt)
        })
    };
    let is_same_table = one.table.name == other.table.name || is_copy(&one.table, &other.table, attempt);
    is_same_table && is_within(one, other) && is_within(other, one)
}

/// `IN` with one value is `=`.
fn are_alike(one: &Condition, other: &Condition) -> bool {
    let plain = |test: &Test| match test {
        Test::Compare(Comparison::Equal, only) => Test::In(vec![only.clone()]),
        test => test.clone(),
    };
    one.column == other.column && plain(&one.test) == plain(&other.test)
}

/// Whether the attempt's one write to the table leaves in it all the rows of `original`, and no others.
fn is_copy(table: &TableName, original: &TableName, attempt: &Scenario) -> bool {
    let all = attempt.steps.iter().flat_map(writes);
    let filling = Vec::from_iter(all.filter(|it| it.table.is_some_and(|it| it.name == table.name)));
    let [Write { query, replaces_all, .. }] = filling.as_slice() else { return false };
    let is_new = attempt.tables.iter().all(|declared| declared.name.rsplit('.').next() != Some(&table.name));
    (is_new || *replaces_all)
        && (query.limit.is_none() && !query.sampled && !query.combines_rows)
        && matches!(&*query.sources, [only] if only.table.name == original.name && only.conditions.is_empty())
}

/// Whether statements share out the partitions of the query's table, each to just one, and this step has one of them.
fn is_split(original: &Query, step: &Step, attempt: &Scenario) -> bool {
    let [whole] = &*original.sources else { return false };
    let parts = |step| {
        let alike = queries(step).into_iter().filter(|query| treats_rows_alike(query, original));
        let sources = alike.filter_map(|query| query.sources.first().filter(|_| query.sources.len() == 1));
        Vec::from_iter(sources.filter(|source| source.table.name == whole.table.name))
    };
    let all = Vec::from_iter(attempt.steps.iter().filter(|other| other.user == step.user).flat_map(parts));
    let is_taken_once = |path: &&str| {
        all.iter().filter(|part| part.conditions.iter().all(|it| meets(path, it) == Some(true))).count() == 1
    };
    let files = files_of(whole, attempt);
    whole.conditions.is_empty()
        && !original.combines_rows
        && !parts(step).is_empty()
        && !files.is_empty()
        && files.iter().all(is_taken_once)
}

/// Whether it is on a partition column, and every partition that the table starts with meets it.
fn leaves_nothing_out(condition: &Condition, source: &Source, scenario: &Scenario) -> bool {
    let files = files_of(source, scenario);
    !files.is_empty() && files.iter().all(|path| meets(path, condition) == Some(true))
}

/// Those that the table starts with, by their paths inside it.
fn files_of<'a>(source: &Source, scenario: &'a Scenario) -> Vec<&'a str> {
    let name = source.table.to_string();
    let Some(table) = scenario.tables.iter().find(|table| table.name == name) else { return Vec::new() };
    let inside = [table.location.as_str(), "/"].concat();
    let files = scenario.entries.iter().filter(|entry| entry.seed.size.is_some());
    let paths = files.filter_map(|entry| entry.path.as_str().strip_prefix(&inside));
    paths.filter(|path| !path.starts_with(['.', '_'])).collect()
}

/// `None` unless the path has a value for the condition's column.
fn meets(path: &str, condition: &Condition) -> Option<bool> {
    let value =
        path.split('/').find_map(|it| it.strip_prefix(condition.column.as_str())?.strip_prefix('='))?;
    condition.test.accepts(value)
}
