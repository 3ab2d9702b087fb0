//! Works out from an error's paths which statement gave it.

use movelab_engine::warehouse::{DEFAULT_DATABASE, database_in};
use movelab_findings::listing::without_partitions;
use movelab_fixes::change::literal;
use movelab_hdfs::Path;
use movelab_hive::staging_names::staging_depth;
use movelab_paste::{DataFrameWrite, Event, FailureKind, Paste};
use movelab_spark::{DataFrame, Destination, SaveMode};
use movelab_sql::{PartitionSpec, dotted_name, spelt_name};

use crate::subject::{staging_parent, target_of_move};
use crate::task::Task;

/// For an error that comes before any statement. It starts a job, and changes nothing.
const ANY_QUERY: &str = "SELECT count(*) FROM src";

/// Stand-ins that may end in the pasted error, those that destroy nothing first. They are never offered as advice.
pub(super) fn tasks(paste: &Paste, event: &Event) -> Vec<Task> {
    let parsed = |text: &String| Some(Task::of(event, movelab_sql::parse(text).ok()?.first()?, None));
    statements(paste, event).iter().filter_map(parsed).collect()
}

/// For an error in Spark's own commit. An append destroys nothing.
pub(super) fn commit(event: &Event) -> Option<Task> {
    let destination = Destination::Save(event.progress.commits_in.as_ref()?.as_str().to_owned());
    let frame = DataFrame { destination, mode: SaveMode::Append, format: None, partition_by: Vec::new() };
    let task = Task::of_dataframe(event, DataFrameWrite { frame, overwrite_mode: None }, None)?;
    Some(Task { on_spark: true, ..task })
}

fn statements(paste: &Paste, event: &Event) -> Vec<String> {
    let progress = &event.progress;
    let quoted = |path: &Path| literal(path.as_str());
    let listed_staging = paste.nodes.keys().rfind(|path| staging_depth(path).is_some());
    let staged_in = progress.staging.as_ref().or(listed_staging).and_then(staging_parent);
    let failure = event.error();
    let is_of_session = |kind| matches!(kind, FailureKind::Impersonation | FailureKind::ScratchDir);
    if failure.is_some_and(|failure| progress.while_connecting || is_of_session(failure.kind)) {
        return vec![ANY_QUERY.to_owned()];
    }
    let load = progress.source.as_ref().filter(|source| staging_depth(source).is_none());
    let blamed = failure.and_then(|failure| match failure.kind {
        FailureKind::NotOwner | FailureKind::StickyBit => failure.path.as_ref()?.parent(),
        _ => failure.path.clone().filter(|_| load.is_none()),
    });
    let destination = target_of_move(progress);
    let place = destination.or(staged_in).or(blamed);
    let name = place.as_ref().and_then(|place| table_at(paste, place));
    let Some(table) = progress.table.clone().or(name).or(load.map(|_| "target".to_owned())) else {
        let has_cause = failure.is_some_and(|failure| failure.kind != FailureKind::MoveFailed);
        // An export empties its directory, so it stands in only where Hive is seen to stage or move there.
        let is_of_a_move =
            progress.staging.is_some() || progress.destination.is_some() || listed_staging.is_some();
        let place = place.map(|it| if is_of_a_move { it } else { it.child("export") });
        let place = place.or(has_cause.then(|| Path::root().child("tmp/out")));
        return Vec::from_iter(
            place.map(|it| format!("INSERT OVERWRITE DIRECTORY {} SELECT * FROM src", quoted(&it))),
        );
    };
    let in_path = place.iter().flat_map(Path::names).filter_map(|name| name.split_once('='));
    let mut partition: PartitionSpec =
        in_path.map(|(column, value)| (column.to_owned(), Some(value.to_owned()))).collect();
    if !progress.partition.is_empty() {
        partition.clone_from(&progress.partition);
    }
    let columns = partition.iter().map(|(column, value)| match value {
        Some(value) => format!("{}={}", spelt_name(column), literal(value)),
        None => spelt_name(column),
    });
    let table = dotted_name(&table);
    let clause = if partition.is_empty() {
        String::new()
    } else {
        format!(" PARTITION ({})", Vec::from_iter(columns).join(", "))
    };
    let not_owned = failure.filter(|it| it.kind == FailureKind::NotOwner).and_then(|it| it.path.as_ref());
    let landed = not_owned
        .filter(|_| progress.staging.is_none())
        .map(|path| Path::root().child("landing").child(path.name()));
    let forms =
        [false, true].into_iter().filter(|overwrites| progress.overwrites.is_none_or(|it| it == *overwrites));
    forms
        .map(|overwrites| match load.or(landed.as_ref()) {
            Some(source) => format!(
                "LOAD DATA {}INPATH {} {}INTO TABLE {table}{clause}",
                if source.scheme() == Some("file") { "LOCAL " } else { "" },
                quoted(source),
                if overwrites { "OVERWRITE " } else { "" },
            ),
            None => format!(
                "INSERT {} TABLE {table}{clause} SELECT * FROM src",
                if overwrites { "OVERWRITE" } else { "INTO" }
            ),
        })
        .collect()
}

/// The table whose directory this is, by its declaration or by the warehouse's layout.
fn table_at(paste: &Paste, place: &Path) -> Option<String> {
    let location = without_partitions(place);
    if let Some((name, _)) = paste.tables.iter().find(|(_, table)| table.location.as_ref() == Some(&location))
    {
        return Some(name.clone());
    }
    let parent = location.parent()?;
    let database = database_in(parent.name());
    let is_table = database.is_some() || parent.path().contains("warehouse") || location != *place;
    let is_word = location.name().chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    (is_table && is_word)
        .then(|| format!("{}.{}", database.unwrap_or(DEFAULT_DATABASE), location.name()).to_lowercase())
}
