//! The read-only commands that would settle what was assumed.

use movelab_fixes::change::shell_word;
use movelab_hdfs::settings::{TRASH_INTERVAL, UMASK};
use movelab_hdfs::{Origin, Path};
use movelab_hive::settings::{COPY_MAX_SIZE, DO_AS, INHERIT_PERMS, STAGING_DIR};
use movelab_paste::Paste;
use movelab_scenario::Run;

use crate::{Assumption, Versions};

/// The settings that clusters most often change, of those that decide a move.
const OFTEN_CHANGED: [&str; 6] =
    [STAGING_DIR.key, INHERIT_PERMS.key, COPY_MAX_SIZE.key, DO_AS.key, UMASK.key, TRASH_INTERVAL.key];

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
                Assumption::Setting { key, .. } | Assumption::Unset(key) if key.starts_with("hadoop.") => {
                    Some(format!("hdfs getconf -confKey {}", shell_word(key)))
                }
                Assumption::Setting { key, .. } | Assumption::Unset(key) => {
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
                | Assumption::Removed(path)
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
