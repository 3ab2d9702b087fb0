//! Text to copy into a session, a shell or a site file. A name in it can never become a command.

use movelab_findings::written;
use movelab_hdfs::Path;
use movelab_scenario::{Command, Step};
use movelab_sql::{PartitionSpec, TableName};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snippet {
    pub kind: SnippetKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnippetKind {
    Hive,
    Shell,
    HiveSite,
    CoreSite,
    HdfsSite,
}

impl Snippet {
    pub(crate) fn hive(statement: &str) -> Self {
        Self { kind: SnippetKind::Hive, text: format!("{statement};") }
    }

    pub(crate) fn shell(commands: &[String]) -> Self {
        Self { kind: SnippetKind::Shell, text: commands.join("\n") }
    }

    pub(crate) fn property(key: &str, value: &str) -> Self {
        let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let (name, value) = (escaped(key), escaped(value));
        let kind = match key.split('.').next() {
            Some("dfs") => SnippetKind::HdfsSite,
            Some("fs" | "hadoop") => SnippetKind::CoreSite,
            _ => SnippetKind::HiveSite,
        };
        Self {
            kind,
            text: format!("<property>\n  <name>{name}</name>\n  <value>{value}</value>\n</property>"),
        }
    }

    pub(crate) fn of_step(step: &Step) -> Self {
        match step.command {
            Command::Shell(_) => Self::shell(&[step.run.trim().to_owned()]),
            Command::Hive(_) => Self::hive(step.run.trim().trim_end_matches(';')),
        }
    }

    pub(crate) fn as_user(user: &str, step: &Step) -> Self {
        let (user, text) = (word(user), step.run.trim());
        Self::shell(&[match (&step.command, &step.through) {
            (Command::Shell(_), _) => format!("sudo -u {user} {text}"),
            (Command::Hive(_), None) => format!("sudo -u {user} hive -e {}", word(text)),
            (Command::Hive(_), Some(_)) => format!("beeline -n {user} -e {}", word(text)),
        }])
    }
}

/// One word for a POSIX shell. A NUL cannot be passed at all, so such a word comes out empty.
pub fn word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| "''".to_owned(), Into::into)
}

/// `hdfs dfs` expands globs itself, after the shell has taken the quotes off.
pub(super) fn no_glob(path: &Path) -> String {
    let mut literal = String::new();
    for letter in written(path).chars() {
        literal.extend("\\*?[]{}".contains(letter).then_some('\\'));
        literal.push(letter);
    }
    literal
}

/// An operand of `hdfs dfs` that names this existing path and no other.
pub fn operand(path: &Path) -> String {
    word(&no_glob(path))
}

/// A HiveQL string.
pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}

/// In backticks, since it may be a keyword.
pub(super) fn table_name(table: &TableName) -> String {
    let parts =
        table.database.iter().chain([&table.name]).map(|part| format!("`{}`", part.replace('`', "``")));
    Vec::from_iter(parts).join(".")
}

/// `None` unless there are columns, and each has a value.
pub fn partition_clause(partition: &PartitionSpec) -> Option<String> {
    let pair =
        |(column, value): &(String, Option<String>)| Some(format!("`{column}`={}", literal(value.as_ref()?)));
    let pairs: Vec<String> = partition.iter().map(pair).collect::<Option<_>>()?;
    (!pairs.is_empty()).then(|| format!("PARTITION ({})", pairs.join(", ")))
}
