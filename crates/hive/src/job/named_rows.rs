//! Which partition a task's rows belong to. They are known only by the name of the one that they were read from.

use movelab_sql::{Given, Query, Source, Term};

use super::OutputFile;
use super::plan::TaskInput;
use crate::metastore::{fails, partition_name, partition_values};

fn value_in(partition: &str, column: &str) -> Option<String> {
    partition_values(partition).find(|it| it.0 == column).map(|it| it.1)
}

/// The made-up column for what a union's branch has at this place from the end of the select list.
fn branch_column(place: usize) -> String {
    format!("#{place}")
}

/// A partition's name, with the values that its branch of a union gives.
pub(super) fn with_branch_values(partition: &str, source: &Source) -> String {
    let level = |(place, given): (usize, &Given)| {
        Some(partition_name(&[branch_column(place)], &[given.value(&|it| value_in(partition, it))?]))
    };
    let levels = source.last_values.iter().enumerate().filter_map(level);
    Vec::from_iter(levels.chain((!partition.is_empty()).then(|| partition.to_owned()))).join("/")
}

/// What is left to each mapper of the partitions that one target of a multi-insert wants.
pub(super) fn kept_by(query: &Query, mappers: &[TaskInput]) -> Vec<TaskInput> {
    let conditions = if let [only] = query.sources.as_slice() { only.conditions.as_slice() } else { &[] };
    let is_kept = |part: &&OutputFile| !fails(conditions, &part.partition);
    mappers.iter().map(|share| share.iter().filter(is_kept).cloned().collect()).collect()
}

/// Puts the rows in the partitions that the select list names. Sizes that are given for a partition stay there.
pub(super) fn with_values(
    query: &Query,
    columns: &[String],
    are_given: bool,
    mappers: &[TaskInput],
) -> Option<Vec<TaskInput>> {
    let is_namesake =
        |column: &String, given: &Given| matches!(given, Given::Of(source, Term::Column) if source == column);
    let is_by_branch = query.has_values_by_branch(columns.len());
    let listed =
        columns.iter().rev().enumerate().map(|(place, it)| (place, it, query.last_values.get(place)));
    let listed = Vec::from_iter(
        listed.filter(|(_, column, given)| given.map_or(is_by_branch, |it| !is_namesake(column, it))),
    );
    let named = |part: &OutputFile| {
        let value_of = |column: &str| value_in(&part.partition, column);
        let known = listed.iter().filter_map(|(place, column, given)| {
            let own = || given.map_or_else(|| value_of(column), |it| it.value(&value_of));
            Some(((*column).clone(), value_of(&branch_column(*place)).or_else(own)?))
        });
        let (names, values): (Vec<_>, Vec<_>) = known.unzip();
        let is_listed =
            |level: &str| listed.iter().any(|(_, column, _)| level.split('=').next() == Some(column));
        // Of two values for a column, the first counts.
        let mut levels = Vec::from_iter(part.partition.split('/').filter(|it| are_given || !is_listed(it)));
        let own = partition_name(&names, &values);
        levels.push(&own);
        levels.retain(|it| !it.is_empty());
        OutputFile { partition: levels.join("/"), size: part.size }
    };
    (!listed.is_empty()).then(|| mappers.iter().map(|share| share.iter().map(named).collect()).collect())
}
