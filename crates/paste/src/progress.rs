//! What Hive prints while it works: which client, which table, from where to where.

use movelab_engine::warehouse::DEFAULT_DATABASE;
use movelab_hive::staging_names::staging_depth;

use crate::words::{after, before, closing_path, has_any};
use crate::{Progress, Reader, line, words};

const SERVER_SIGNS: [&str; 7] = [
    "jdbc:hive2:",
    "beeline ",
    "HiveServer2",
    "Error while processing statement",
    "Error while compiling statement",
    "hive.service.cli.",
    "(state=",
];
/// Lines that are Hive's, and say nothing that is needed.
const CHATTER: [&str; 16] = [
    "Ended Job",
    "Starting Job",
    "Kill Command",
    "Hadoop job information",
    "Total ",
    "Launching Job",
    "Stage-",
    "Time taken",
    "No rows affected",
    "Number of reduce",
    "Starting task",
    "Completed ",
    "Semantic Analysis",
    "Connecting to",
    "Moved: ",
    "MapReduce ",
];

const LOCAL_REFUSALS: [&str; 4] = [
    "cwd=file:",
    "Failed to create local target directory",
    "Unable to delete the existing destination directory",
    "Unable to clean the destination directory",
];

/// Looks at the line with its prompt and log prefix.
pub(super) fn notice_client(reader: &mut Reader, whole: &str) {
    let prompt = before(whole, &['>']).trim();
    let progress = &mut reader.paste.progress;
    if prompt == "hive" || prompt.starts_with("hive (") {
        progress.through_server = false;
    } else if has_any(whole, &SERVER_SIGNS) && !before(whole, &[' ']).contains('=') {
        progress.through_server = true;
    }
    if prompt.len() < whole.trim().len() {
        let of_beeline = || {
            let address = before(after(prompt, ": jdbc:hive2://")?, &[';']);
            // Beeline cuts a long prompt short, perhaps inside the name.
            after(address, "/").filter(|_| prompt.len() != 45 || prompt.contains(';'))
        };
        let of_cli = prompt.strip_prefix("hive (").or(prompt.strip_prefix("spark-sql ("));
        let shown = of_cli.and_then(words::database);
        // Beeline's prompt does not follow `USE`.
        let first = || {
            of_beeline().and_then(words::database).filter(|name| !DEFAULT_DATABASE.starts_with(name.as_str()))
        };
        reader.script.database = shown.or(reader.script.database.take()).or_else(first);
    }
}

pub(super) fn read(reader: &mut Reader, text: &str) -> bool {
    let progress = &mut reader.paste.progress;
    if let Some(id) = after(text, "Query ID = ").or(after(text, "queryId=")) {
        progress.process_user = id.split_once("_20").and_then(|(user, _)| words::name(user));
    }
    progress.on_tez |= has_any(text, &["Tez session", "tez.TezTask", "VERTICES"]);
    if has_any(text, &["Hive.replaceFiles(", "Hive.copyFiles(", "copyFiles: "]) {
        progress.overwrites = Some(text.contains("replaceFiles"));
    }
    notice_signs(progress, text);
    if let Some(size) = after(text, "Source is ").and_then(|rest| rest.split_once(" bytes. (MAX")) {
        progress.sent_to_distcp.extend(words::size(size.0));
    } else if let Some(rest) = after(text, "Loading data to table ") {
        let (table, rest) = words::first(rest);
        progress.table = Some(table.to_lowercase())
            .filter(|table| table.splitn(2, '.').all(|part| words::database(part).as_deref() == Some(part)));
        let columns =
            rest.strip_prefix("partition (").map(|columns| before(columns, &[')'])).unwrap_or_default();
        let column = |pair: &str| {
            let (name, value) = pair.trim().split_once('=')?;
            Some((words::name(name)?, (value != "null").then(|| value.to_owned())))
        };
        progress.partition = columns.split(',').filter_map(column).collect();
        progress.source = after(rest, "from ").and_then(closing_path);
        progress.destination = None;
        progress.staging = progress.source.clone().filter(is_staged).or(progress.staging.take());
    } else if let Some(rest) = after(text, "Moving data to") {
        let place = closing_path(rest.trim_start_matches([':', ' ']).trim_start_matches("directory "));
        let source = after(rest, " from ").and_then(closing_path);
        progress.staging =
            place.clone().filter(is_staged).or(source.filter(is_staged)).or(progress.staging.take());
        if !place.as_ref().is_some_and(is_staged) {
            progress.destination = place;
            progress.table = None;
        }
    } else {
        let is_chatter = words::starts_with_any(text, &CHATTER)
            || has_any(text, &[" selected (", "Launch distributed copy"]);
        return is_chatter || text == "OK" || text.starts_with("Query ID") || line::is_frame(text);
    }
    true
}

fn notice_signs(progress: &mut Progress, text: &str) {
    progress.while_connecting |= has_any(text, &["Failed to open new session", "SessionState.start("]);
    progress.uses_trash |= has_any(text, &["/.Trash/", "move to trash", "trash is enabled"]);
    progress.rename_returned_false |= text.contains("Unable to rename: ");
    progress.checksums_differ |= has_any(text, &["Checksum mismatch", "Check-sum mismatch"]);
    progress.name_was_taken |= text.contains("rename for src path: ");
    progress.local_disk_refused |= has_any(text, &LOCAL_REFUSALS);
    if let Some(place) = after(text, "Error creating temporary folder on: ") {
        progress.refused_staging_in = closing_path(words::first(place).0);
    }
    let mappers = after(text, "number of mappers: ").and_then(|rest| before(rest, &[';']).parse().ok());
    progress.mappers = progress.mappers.max(mappers);
}

fn is_staged(path: &movelab_hdfs::Path) -> bool {
    staging_depth(path).is_some()
}
