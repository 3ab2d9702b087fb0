//! What had to be assumed, and the read-only commands that would settle it.

use movelab_hdfs::settings::{TRASH_INTERVAL, UMASK};
use movelab_hdfs::{Origin, Path};
use movelab_hive::settings::{COPY_MAX_SIZE, DO_AS, INHERIT_PERMS, STAGING_DIR};
use movelab_scenario::Run;

use super::Versions;
use crate::change::shell_word;
use crate::paste::Paste;

/// The settings that clusters most often change, of those that decide a move.
const OFTEN_CHANGED: [&str; 6] =
    [STAGING_DIR.key, INHERIT_PERMS.key, COPY_MAX_SIZE.key, DO_AS.key, UMASK.key, TRASH_INTERVAL.key];

#[derive(Clone, Debug, PartialEq)]
pub enum Assumption {
    /// Worked out from the error.
    Statement(String),
    User(String),
    Groups {
        user: String,
        groups: Vec<String>,
    },
    Setting {
        key: String,
        value: String,
    },
    Location {
        table: String,
        location: Path,
    },
    /// This table is.
    Transactional(String),
    /// The directory holds files, and is no partition of the table.
    Unregistered {
        table: String,
        directory: Path,
    },
    /// The sizes of the job's files, and where they end up.
    Writes(Option<Path>),
    Writable {
        directory: Path,
        user: String,
    },
    Absent(Path),
    /// A directory on the client's disk.
    ReadOnly(Path),
    /// The file to load is there.
    Source(Path),
    /// The directory held data before it was overwritten.
    OldData(Path),
    /// The owner and mode that the error quotes are this directory's.
    Refusing(Path),
    /// It belongs to another user.
    Foreign(Path),
    Sticky(Path),
    Zone(Path),
    /// Its listing shows an ACL, whose entries are not known.
    NoAcl(Path),
    /// Stand-ins fill the quota: as far as `-count` says, or else nearly.
    Usage {
        directory: Path,
        is_counted: bool,
        names_left_out: u64,
    },
    /// Paths that contradict others.
    LeftOut {
        first: Path,
        count: usize,
    },
}

/// Commands that change nothing, and whose output the next paste should hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Missing {
    pub shell: Vec<String>,
    pub hive: Vec<String>,
}

impl Missing {
    pub(super) fn of(paste: &Paste, assumptions: &[Assumption], run: &Run, versions: &Versions) -> Self {
        let mut missing = Self::default();
        let mut unlisted = Vec::new();
        if versions.hive.is_none() {
            missing.shell.push("hive --version".to_owned());
        }
        if versions.hadoop.is_none() {
            missing.shell.push("hadoop version".to_owned());
        }
        for assumption in assumptions {
            let on = |command: &str, path: &Path| {
                Some(format!("hdfs dfs {command} {}", shell_word(path.as_str())))
            };
            let command = match assumption {
                Assumption::Statement(_) | Assumption::LeftOut { .. } | Assumption::Writes(None) => None,
                Assumption::User(_) => Some("id".to_owned()),
                Assumption::Groups { user, .. } if assumptions.contains(&Assumption::User(user.clone())) => {
                    None
                }
                Assumption::Groups { user, .. } => Some(format!("hdfs groups {}", shell_word(user))),
                Assumption::Setting { key, .. } if key.starts_with("hadoop.") => {
                    Some(format!("hdfs getconf -confKey {}", shell_word(key)))
                }
                Assumption::Setting { key, .. } => {
                    missing.hive.push(format!("SET {key};"));
                    None
                }
                Assumption::Location { table, .. } | Assumption::Transactional(table) => {
                    let command = format!("SHOW CREATE TABLE {table};");
                    missing.hive.extend((!missing.hive.contains(&command)).then_some(command));
                    None
                }
                Assumption::Writable { directory: path, .. }
                | Assumption::Refusing(path)
                | Assumption::Foreign(path)
                | Assumption::Sticky(path)
                | Assumption::Absent(path)
                | Assumption::Source(path) => {
                    unlisted.extend(path.is_on_hdfs().then(|| shell_word(path.as_str())));
                    None
                }
                Assumption::OldData(path) | Assumption::Writes(Some(path)) => on("-ls -R", path),
                Assumption::ReadOnly(path) => Some(format!("ls -ld {}", shell_word(path.path()))),
                Assumption::Unregistered { table, directory } => {
                    missing.hive.push(format!("SHOW PARTITIONS {table};"));
                    on("-ls", directory)
                }
                Assumption::Zone(_) => Some("hdfs crypto -listZones".to_owned()),
                Assumption::NoAcl(path) => on("-getfacl", path),
                Assumption::Usage { directory, is_counted, .. } => {
                    on("-count -q", directory).filter(|_| !is_counted)
                }
            };
            missing.shell.extend(command.filter(|command| !missing.shell.contains(command)));
        }
        if !unlisted.is_empty() {
            missing.shell.push(format!("hdfs dfs -ls -d {}", unlisted.join(" ")));
        }
        let defaults = run
            .settings_read
            .iter()
            .filter(|it| it.origin == Origin::Default && paste.setting(&it.key).is_none());
        missing.hive.extend(
            defaults.filter(|it| OFTEN_CHANGED.contains(&&*it.key)).map(|it| format!("SET {};", it.key)),
        );
        missing
    }
}
