//! What was run: a pasted statement or command, or else one that would give the pasted error.

use std::collections::BTreeSet;

use movelab_engine::warehouse::DEFAULT_DATABASE;
use movelab_hdfs::DEFAULT_FS;
use movelab_paste::{Action, ActionCommand, FailureKind, Paste, outline, without_login, words};
use movelab_sql::{AlterTable, Input, PartitionSpec, Query, Statement, StatementKind, TableName, Target};

use crate::{likely, likeness};

/// How many of the last statements may be the one that failed.
const MAX_CANDIDATES: usize = 4;
/// More partition columns or conditions than any table has.
const MAX_COLUMNS: usize = 64;
/// Quoted words of table properties that the model reads.
const PROPERTY_WORDS: [&str; 8] = [
    "auto.purge",
    "external",
    "external.table.purge",
    "transactional",
    "transactional_properties",
    "insert_only",
    "true",
    "false",
];

#[derive(Clone, Debug, Default)]
pub(super) struct Task {
    /// Safe to keep: it has no comment, and no quoted text that the model does not read.
    pub run: String,
    /// `None` if it was worked out from the error.
    pub line: Option<usize>,
    pub login: Option<String>,
    pub database: Option<String>,
    pub is_shell: bool,
    pub outputs: Vec<Output>,
    /// Of `INSERT OVERWRITE LOCAL DIRECTORY`.
    pub local_target: Option<String>,
    /// What `LOAD DATA` takes. On the client's disk it has the scheme `file`.
    pub source: Option<String>,
    /// The tables that its query reads, as `db.table`. `None` with no query.
    pub reads: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Output {
    /// `db.table`.
    pub table: Option<String>,
    /// A directory, or the `LOCATION` of a new table.
    pub path: Option<String>,
    pub partition: PartitionSpec,
    /// What is there now is removed.
    pub replaces: bool,
    pub is_new: bool,
}

impl Task {
    /// The likeliest first.
    pub fn candidates(paste: &Paste) -> Vec<Self> {
        let failure = likeness::error_of(paste);
        let error_line =
            failure.map(|failure| failure.line).or(paste.failed_line.as_ref().map(|(line, _)| *line));
        let is_of_hive =
            paste.failed_line.is_some() || paste.progress.source.is_some() || error_line.is_none();
        let fits = |action: &&Action| match &action.command {
            ActionCommand::Shell(_) => {
                !is_of_hive && error_line.is_some_and(|line| line.abs_diff(action.line) < 5)
            }
            ActionCommand::Hive(statement) => match &statement.kind {
                // Without an error this is the output of `SHOW CREATE TABLE`.
                StatementKind::CreateTable(table) if table.as_select.is_none() => {
                    paste.failed_with("DDLTask")
                }
                StatementKind::Select(_) => {
                    paste.failure.as_ref().is_none_or(|it| it.kind != FailureKind::MoveFailed)
                }
                _ => true,
            },
        };
        let mut actions: Vec<&Action> = paste.actions.iter().rev().filter(fits).collect();
        actions.sort_by_key(|action| {
            let only_reads = matches!(&action.command, ActionCommand::Hive(it) if matches!(it.kind, StatementKind::Select(_)));
            (only_reads, error_line.is_some_and(|line| action.line > line))
        });
        let pasted: Vec<Self> =
            actions.into_iter().take(MAX_CANDIDATES).map(|it| Self::pasted(paste, it)).collect();
        if !pasted.is_empty() {
            return pasted;
        }
        let parsed = |text: &String| Some(Self::of(paste, movelab_sql::parse(text).ok()?.first()?, None));
        likely::statements(paste).iter().filter_map(parsed).collect()
    }

    fn pasted(paste: &Paste, action: &Action) -> Self {
        let task = match &action.command {
            ActionCommand::Hive(statement) => Self::of(paste, statement, action.database.clone()),
            ActionCommand::Shell(command) => {
                Self { run: without_host(command), is_shell: true, ..Self::default() }
            }
        };
        Self { line: Some(action.line), login: action.login.clone(), ..task }
    }

    fn of(paste: &Paste, statement: &Statement, database: Option<String>) -> Self {
        let loaded = paste.progress.table.as_ref().and_then(|table| table.split_once('.'));
        let database =
            database.or(loaded.map(|(database, _)| database.to_owned())).filter(|it| it != DEFAULT_DATABASE);
        let mut task = Self { database, ..Self::default() };
        let mut kept: Vec<String> = Vec::new();
        task.read(&statement.kind, &mut kept);
        let values =
            task.outputs.iter().flat_map(|it| it.partition.iter().filter_map(|(_, value)| value.clone()));
        kept.extend(values.chain(task.outputs.iter().filter_map(|output| output.path.clone())));
        // The statement has each text with its escapes, and `kept` has it without.
        let bare = |text: &str| text.replace('\\', "");
        let kept: BTreeSet<String> = kept.iter().map(|text| bare(text)).collect();
        task.run = outline(&statement.text, &|quoted| {
            let is_read = kept.contains(&bare(quoted))
                || PROPERTY_WORDS.iter().any(|word| quoted.eq_ignore_ascii_case(word))
                || quoted.starts_with("org.apache.") && !quoted.contains(['=', ' '])
                || quoted.len() <= 2
                || quoted.len() == 4 && quoted.starts_with("\\0")
                || words::is_date(quoted);
            is_read.then(|| without_host(quoted))
        });
        task
    }

    /// `kept` gets the quoted texts that matter and are in no output.
    fn read(&mut self, kind: &StatementKind, kept: &mut Vec<String>) {
        let none = PartitionSpec::new();
        match kind {
            StatementKind::LoadData(load) => {
                kept.push(load.path.value.clone());
                let is_bare = load.local && !load.path.value.starts_with("file:");
                let root = if load.path.value.starts_with('/') { "file:" } else { "file:/" };
                self.source = Some(format!("{}{}", if is_bare { root } else { "" }, load.path.value));
                self.add_table(&load.table, &load.partition, load.overwrite);
            }
            StatementKind::Insert(inserts) => {
                for insert in inserts {
                    if let Input::Query(query) = &insert.input {
                        self.add_query(query);
                    }
                    match &insert.target {
                        Target::Table { table, partition, overwrite, .. } => {
                            self.add_table(table, partition, *overwrite)
                        }
                        Target::Directory { path, local: true, .. } => {
                            kept.push(path.value.clone());
                            self.local_target = Some(path.value.clone());
                        }
                        Target::Directory { path, .. } => self.outputs.push(Output {
                            path: Some(path.value.clone()),
                            replaces: true,
                            ..Output::default()
                        }),
                    }
                }
            }
            StatementKind::CreateTable(table) => {
                table.as_select.iter().for_each(|query| self.add_query(query));
                let (name, path) =
                    (self.qualify(&table.table), table.location.as_ref().map(|it| it.value.clone()));
                self.outputs.push(Output { table: Some(name), path, is_new: true, ..Output::default() });
            }
            StatementKind::DropTable { table, .. } => self.add_table(table, &none, true),
            StatementKind::Truncate { table, partition } => self.add_table(table, partition, true),
            StatementKind::AlterTable { table, change } => {
                let mut partition = none;
                if let AlterTable::AddPartitions { partitions, .. } = change {
                    for new in partitions {
                        kept.extend(new.values.iter().map(|(_, value)| value.clone()));
                        kept.extend(new.location.as_ref().map(|location| location.value.clone()));
                        partition = new.values.iter().map(|(column, _)| (column.clone(), None)).collect();
                    }
                }
                if let AlterTable::DropPartitions { partitions, .. } = change {
                    for condition in partitions.iter().flatten().take(MAX_COLUMNS) {
                        if let movelab_sql::Test::Compare(_, literal) = &condition.test {
                            kept.push(literal.text.clone());
                            if partition.iter().all(|(column, _)| *column != condition.column) {
                                partition.push((condition.column.clone(), Some(literal.text.clone())));
                            }
                        }
                    }
                }
                self.add_table(table, &partition, matches!(change, AlterTable::DropPartitions { .. }));
            }
            StatementKind::CreateDatabase { location, .. } => {
                kept.extend(location.as_ref().map(|it| it.value.clone()))
            }
            StatementKind::Select(query) => self.add_query(query),
            _ => {}
        }
    }

    fn qualify(&self, table: &TableName) -> String {
        format!(
            "{}.{}",
            table.database.as_deref().or(self.database.as_deref()).unwrap_or(DEFAULT_DATABASE),
            table.name
        )
    }

    fn add_table(&mut self, table: &TableName, partition: &PartitionSpec, replaces: bool) {
        let table = Some(self.qualify(table));
        self.outputs.push(Output {
            table,
            partition: partition.iter().take(MAX_COLUMNS).cloned().collect(),
            replaces,
            ..Output::default()
        });
    }

    fn add_query(&mut self, query: &Query) {
        let tables: Vec<String> = query.sources.iter().map(|source| self.qualify(&source.table)).collect();
        self.reads.get_or_insert_default().extend(tables);
    }
}

/// The model has one NameNode, whatever the cluster calls it. The scheme stays: Hive looks at it.
pub(super) fn without_host(text: &str) -> String {
    let text = without_login(text).replace("viewfs://", "hdfs://");
    let mut pieces = text.split("hdfs://");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    let is_in_host = |letter: char| letter.is_alphanumeric() || ".:-_".contains(letter);
    plain.extend(pieces.flat_map(|piece| [DEFAULT_FS, piece.trim_start_matches(is_in_host)]));
    plain
}
