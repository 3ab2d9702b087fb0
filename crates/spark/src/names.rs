//! The names that Spark and Hadoop's committer make up: making them, and knowing one.

/// Where the tasks of every job that writes to a directory wait.
pub const TEMPORARY: &str = "_temporary";
pub const SUCCESS: &str = "_SUCCESS";
pub const STAGING_PREFIX: &str = ".spark-staging-";
pub const FILE_PREFIX: &str = "part-";
pub(crate) const TASK_PREFIX: &str = "task_";
/// Follows a table's name in the location that the metastore is given for a table that Hive cannot read.
pub(crate) const PLACEHOLDER: &str = "-__PLACEHOLDER__";

const UUID_GROUPS: [usize; 5] = [8, 4, 4, 4, 12];
const UUID_LENGTH: usize = 36;

/// Those of one write. They look like Spark's, which hold a random UUID, the time and the stage.
pub(crate) struct JobNames {
    uuid: String,
    job: String,
}

pub(crate) struct AttemptNames {
    pub attempt: String,
    /// Of its directory, once it is committed.
    pub task: String,
    /// What each of its files starts with.
    pub file_stem: String,
}

impl JobNames {
    /// A later job has a later time, so it is listed after an earlier one.
    pub fn new(application: usize, stage: usize) -> Self {
        let (hour, minute) = (application / 60, application % 60);
        Self {
            uuid: uuid(application << 16 | stage),
            job: format!("20180927{hour:02}{minute:02}00_{stage:04}"),
        }
    }

    pub fn staging(&self) -> String {
        format!("{STAGING_PREFIX}{}", self.uuid)
    }

    pub fn of_attempt(&self, task: usize, attempt: usize) -> AttemptNames {
        let number = format!("{task:06}");
        let short_number = number.strip_prefix('0').unwrap_or(&number);
        AttemptNames {
            attempt: ["attempt_", &self.job, "_m_", &number, "_", &attempt.to_string()].concat(),
            task: [TASK_PREFIX, &self.job, "_m_", &number].concat(),
            file_stem: [FILE_PREFIX, short_number, "-", &self.uuid].concat(),
        }
    }

    pub fn is_own_task(&self, name: &str) -> bool {
        name.strip_prefix(TASK_PREFIX).is_some_and(|rest| rest.starts_with(&self.job))
    }
}

/// Whether a commit makes a directory of this name, and deletes it again.
pub fn is_of_commit(name: &str) -> bool {
    name == TEMPORARY || name.starts_with(STAGING_PREFIX)
}

/// Stands in for a random UUID. Its first digits differ for each number.
pub(crate) fn uuid(number: usize) -> String {
    let first = (number as u32).wrapping_mul(0x9e37_79b1) ^ 0x3f2a_91c4;
    format!("{first:08x}-7c1e-4b5a-9d3f-6a0e52c8b417")
}

/// What stands before and after all but the first digits of the UUID in the name of a file or a staging directory.
pub fn around_generated_part(name: &str) -> Option<(&str, &str)> {
    let rest = name
        .strip_prefix(STAGING_PREFIX)
        .or_else(|| Some(name.strip_prefix(FILE_PREFIX)?.split_once('-')?.1))?;
    let (id, after) = rest.split_at_checked(UUID_LENGTH)?;
    let before = name.get(..name.len() - rest.len() + 4)?;
    id.split('-').map(str::len).eq(UUID_GROUPS).then_some((before, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_uuid_is_a_generated_part() {
        let names = JobNames::new(0, 0);
        let file = format!("{}-c000.txt", names.of_attempt(7, 0).file_stem);
        assert_eq!(around_generated_part(&file), Some(("part-00007-3f2a", "-c000.txt")));
        assert_eq!(around_generated_part(&names.staging()), Some((".spark-staging-3f2a", "")));
        assert_eq!(around_generated_part("part-00007-of-a-name-that-is-just-as-long-as-one"), None);
    }

    #[test]
    fn a_later_application_is_listed_later() {
        assert!((0..1000).map(|number| JobNames::new(number, 0).of_attempt(0, 0).task).is_sorted());
    }
}
