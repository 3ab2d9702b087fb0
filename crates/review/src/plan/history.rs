//! The partitions that a listing shows of a table, and what they say of those that are yet to be written.

use std::collections::{BTreeMap, BTreeSet};

use movelab_engine::warehouse::write_of;
use movelab_hive::{is_whole_number, partition_name, partition_values};
use movelab_paste::TableFacts;
use movelab_sql::{Comparison, Condition, Given, Input, Query, Test, UNKNOWN_VALUE, split_row};

use crate::cluster::Listed;

/// Hive refuses a statement long before it has so many.
const MAX_EXPECTED: usize = 5000;

/// The values that columns are known to take.
pub(super) type Values = BTreeMap<String, BTreeSet<String>>;

pub(super) struct Expected<'a> {
    /// Such as `dt=1/hr=0`.
    pub name: String,
    /// The listed partition that it is taken to be like, and that one's name.
    pub like: Option<(String, Listed<'a>)>,
}

fn level<'a>(directory: Listed<'a>, column: &str) -> impl DoubleEndedIterator<Item = (&'a str, Listed<'a>)> {
    directory.directories().filter(move |(name, _)| name.split_once('=').is_some_and(|it| it.0 == column))
}

fn joined(above: &str, name: &str) -> String {
    if above.is_empty() { name.to_owned() } else { format!("{above}/{name}") }
}

/// As the names of its directories show them.
pub(super) fn columns_of(table: Listed<'_>) -> Vec<String> {
    let (mut columns, mut at) = (Vec::new(), table);
    while let Some((name, next)) = at.directories().rfind(|(name, _)| name.contains('=')) {
        columns.extend(name.split('=').next().map(str::to_lowercase));
        at = next;
    }
    columns
}

/// The columns whose values are numbers of several lengths, as in `hr=9` and `hr=10`. Text would be padded.
pub(super) fn numbered(table: Listed<'_>, columns: &[String]) -> BTreeMap<String, String> {
    let mut at = Some(table);
    let is_numbered = |column: &&String| {
        let all = Vec::from_iter(at.into_iter().flat_map(|it| level(it, column)));
        at = all.first().map(|it| it.1);
        let number =
            |name: &str| name.split_once('=')?.1.parse::<u32>().ok().map(|it| format!("{column}={it}"));
        all.iter().all(|(name, _)| number(name).as_deref() == Some(name))
            && all.windows(2).any(|pair| matches!(pair, [one, other] if one.0.len() != other.0.len()))
    };
    columns.iter().filter(is_numbered).map(|column| (column.clone(), "int".to_owned())).collect()
}

/// Whether its last partition has the directories of a transactional table.
pub(super) fn shows_writes(table: Listed<'_>, columns: &[String]) -> bool {
    let last = columns.iter().try_fold(table, |above, column| Some(level(above, column).next_back()?.1));
    last.is_some_and(|it| it.directories().any(|(name, _)| write_of(name).is_some()))
}

/// `DROP PARTITION` gives each value its column's type.
pub(super) fn in_column_types(table: &TableFacts, conditions: &[Condition]) -> Vec<Condition> {
    let mut conditions = conditions.to_vec();
    for Condition { column, test } in &mut conditions {
        if let Test::Compare(_, value) = test {
            value.quoted = !table.partition_types.get(column).is_some_and(|it| is_whole_number(it));
        }
    }
    conditions
}

/// Whether a partition, or the start of its name, may meet the conditions.
pub(super) fn passes(name: &str, conditions: &[Condition]) -> bool {
    partition_values(name).all(|(column, value)| {
        conditions.iter().all(|it| it.column != column || it.test.accepts(&value) != Some(false))
    })
}

/// Those that may meet the conditions. A table with no columns is one partition with no name.
pub(super) fn passing<'a>(
    table: Listed<'a>,
    columns: &[String],
    conditions: &[Condition],
) -> Vec<(String, Listed<'a>)> {
    columns.iter().fold(vec![(String::new(), table)], |above, column| {
        let of = |(name, directory): &(String, Listed<'a>)| {
            let own = level(*directory, column).filter(|(own, _)| passes(own, conditions));
            Vec::from_iter(own.map(|(own, directory)| (joined(name, own), directory)))
        };
        above.iter().flat_map(of).collect()
    })
}

/// Whether a new value of the column comes with each run, as in `dt=2026-12-30` and `month=12`.
pub(super) fn is_of_time(level: &str) -> bool {
    let (column, value) = level.split_once('=').unwrap_or_default();
    let is_year = |year: &str| year.parse::<u16>().is_ok_and(|year| (1970..2100).contains(&year));
    value.get(..4).is_some_and(is_year) || ["month", "mon", "mm", "day", "dd"].contains(&column)
}

/// The partitions with the wanted values. A column that is not named has its latest value if it is of time,
/// and else all that it had.
pub(super) fn expected<'a>(
    table: Option<Listed<'a>>,
    columns: &[String],
    wanted: &Values,
) -> Vec<Expected<'a>> {
    let start = Expected { name: String::new(), like: table.map(|table| (String::new(), table)) };
    columns.iter().fold(vec![start], |above, column| {
        above.iter().flat_map(|above| below(above, column, wanted.get(column))).take(MAX_EXPECTED).collect()
    })
}

fn below<'a>(above: &Expected<'a>, column: &String, wanted: Option<&BTreeSet<String>>) -> Vec<Expected<'a>> {
    let (like_name, like) =
        above.like.as_ref().map_or(("", None), |(name, like)| (name.as_str(), Some(*like)));
    let mut listed = Vec::from_iter(like.into_iter().flat_map(|like| level(like, column)));
    let is_timed = listed.iter().any(|(name, _)| is_of_time(name));
    listed.retain(|(name, _)| !is_timed || is_of_time(name));
    // `day=9` comes before `day=10`.
    listed.sort_by_key(|(name, _)| (name.split('=').nth(1).and_then(|it| it.parse::<u64>().ok()), *name));
    let latest = listed.iter().rfind(|(_, it)| it.data().1 > 0).or(listed.last()).copied();
    let next = |name: &str, like: Option<(&str, Listed<'a>)>| Expected {
        name: joined(&above.name, name),
        like: like.map(|(own, directory)| (joined(like_name, own), directory)),
    };
    let of_value = |value: &str| {
        let name = partition_name(std::slice::from_ref(column), &[value.to_owned()]);
        next(&name, listed.iter().find(|(own, _)| !is_timed && *own == name).copied().or(latest))
    };
    match (wanted.filter(|values| !values.is_empty()), latest) {
        (Some(values), _) => values.iter().map(|value| of_value(value)).collect(),
        (None, Some((name, _))) if is_timed => vec![next(name, latest)],
        (None, Some(_)) => listed.iter().map(|it| next(it.0, Some(*it))).collect(),
        (None, None) => vec![of_value(UNKNOWN_VALUE)],
    }
}

/// The values that conditions name. With `takes_bounds`, the end of a range stands for it.
pub(super) fn named_values(conditions: &[Condition], takes_bounds: bool) -> Values {
    let mut values = Values::new();
    for Condition { column, test } in conditions {
        let literals = match test.plain() {
            Test::Compare(Comparison::Equal, only) => std::slice::from_ref(only),
            Test::In(all) => all,
            Test::Between(_, end)
            | Test::Compare(Comparison::GreaterOrEqual | Comparison::LessOrEqual, end)
                if takes_bounds =>
            {
                std::slice::from_ref(end)
            }
            _ => continue,
        };
        values.entry(column.clone()).or_default().extend(literals.iter().map(|it| it.text.clone()));
    }
    values
}

/// Gives the dynamic partition columns what the end of each row has for them. `values` are those that were read.
pub(super) fn name_values(input: &Input, dynamic: &[String], values: &mut Values) {
    let named = match input {
        Input::Values(rows) | Input::Query(Query { made_rows: Some(rows), .. }) => {
            let of_column = |index: usize| {
                let all = rows.iter().map(|row| split_row(row, dynamic.len()).0.into_iter().nth(index));
                all.map(|value| value.filter(|it| it != UNKNOWN_VALUE)).collect()
            };
            Vec::from_iter(dynamic.iter().enumerate().map(|(index, column)| (column, of_column(index))))
        }
        Input::Query(query) => {
            let of_given = |given: &Given| match given {
                Given::Constant(value) => Some(BTreeSet::from([value.clone()])),
                Given::Of(source, _) => {
                    values.get(source)?.iter().map(|value| given.value(&|_| Some(value.clone()))).collect()
                }
                Given::Unknown => None,
            };
            let of_branches = |place: usize| {
                let each = query.sources.iter().map(|source| of_given(source.last_values.get(place)?));
                Some(each.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
            };
            let of_column = |(place, column)| match query.last_values.get(place)? {
                Given::Unknown => Some((column, of_branches(place))),
                given => Some((column, of_given(given))),
            };
            Vec::from_iter(dynamic.iter().rev().enumerate().filter_map(of_column))
        }
    };
    // One that is not known, such as `to_date(ts) AS dt`, mostly has the values that were read under its name.
    values.extend(named.into_iter().filter_map(|(column, own)| Some((column.clone(), own?))));
}
