//! One thing that a user could change: what it is, how to write it into a scenario, and what to type.

mod grants;
mod rewrites;
mod settings;
mod snippet;
mod starting_tree;

use std::ops::Range;

use movelab_hdfs::{Access, Mode, Name, Path, QuotaKind};
use movelab_hive::HiveVersion;
use movelab_scenario::edit::{Edit, StepKey, TopKey};
use movelab_scenario::{Command, Event, Run, Step};
use movelab_sql::Statement;
use movelab_trace::EventId;

pub use settings::TRASH_ON;
pub use snippet::{Snippet, SnippetKind};
pub use snippet::{literal, operand, partition_clause, word as shell_word};
pub use starting_tree::names_left_out_key;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub remedy: Remedy,
    /// What does the same on a real cluster.
    pub snippets: Vec<Snippet>,
    pub(crate) edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// For the whole installation, or else by a `SET` before the one statement.
    Setting {
        key: String,
        value: String,
        everywhere: bool,
    },
    /// `by` is who has the right to make it.
    Grant {
        grant: Grant,
        path: Path,
        by: Name,
    },
    Rewrite(Form),
    RunAs(Name),
    Join {
        user: Name,
        group: Name,
    },
    Version(HiveVersion),
    InstallDistcp,
    /// The client is not killed.
    Finish,
    /// A file has this size.
    Resize(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Grant {
    /// `recursive` covers the files in the directory too.
    Acl {
        user: Name,
        access: Access,
        recursive: bool,
    },
    Chmod {
        from: Mode,
        to: Mode,
    },
    Chgrp(Name),
    Chown(Name),
    Quota {
        kind: QuotaKind,
        limit: u64,
    },
    /// Makes the user's home directory, which holds the trash.
    Home(Name),
    /// Makes the directory, and gives it to this user.
    Directory(Name),
    /// On the client's disk.
    Writable,
}

/// Another way to say or to prepare the same step.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// The target is written with `hdfs://`.
    WithScheme,
    /// The local target is written with `file://`.
    WithLocalScheme,
    /// The export goes through an external table on the same directory.
    ThroughTable,
    IntoOwnDirectory(Path),
    /// `LOAD` names the files, not their directory.
    LoadByGlob,
    LoadACopy,
    /// The partition is added to the metastore first.
    AddPartition,
    Purge,
    /// The table is made external before it is dropped.
    KeepFiles,
    /// The table is then overwritten with its own rows.
    Compact,
    SkipTrash,
    MakeParents(Path),
    ClearFirst(Path),
    RemoveLeftovers,
}

/// How far a change reaches, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    OneStatement,
    OneUser,
    Wording,
    OneGroup,
    /// It deletes or doubles data, or needs another account or an administrator.
    Heavy,
    Installation,
    Upgrade,
    /// It lets everyone write, opens the top of the tree, or runs as the superuser.
    LastResort,
}

impl Change {
    /// The scenario's text with the change made, and its comments kept.
    pub fn apply(&self, text: &str) -> Option<String> {
        Self::apply_all(&[self], text)
    }

    pub(crate) fn apply_all(changes: &[&Self], text: &str) -> Option<String> {
        Edit::apply_all(&Vec::from_iter(changes.iter().flat_map(|change| &change.edits)), text).ok()
    }

    pub(crate) fn version(version: HiveVersion) -> Self {
        let edits =
            vec![Edit::SetTop(TopKey::Hive, Some(version.name().into())), Edit::SetTop(TopKey::Hadoop, None)];
        Self { remedy: Remedy::Version(version), snippets: Vec::new(), edits }
    }

    pub(crate) fn reach(&self, run: &Run) -> Reach {
        match &self.remedy {
            // Whoever may write there may move aside anything of anyone.
            Remedy::Grant { path, .. } if matches!(path.path(), "/" | "/user") => Reach::LastResort,
            Remedy::Setting { everywhere: false, .. } | Remedy::Finish | Remedy::Resize(_) => {
                Reach::OneStatement
            }
            Remedy::Setting { .. } | Remedy::InstallDistcp => Reach::Installation,
            Remedy::Grant { grant: Grant::Chmod { from, to }, .. } => {
                let opened = to.other().without(from.other());
                let unsticks = from.is_sticky() && !to.is_sticky() && to.other().implies(Access::WRITE);
                match () {
                    _ if to.bits() & 0o777 == 0o777 || unsticks => Reach::LastResort,
                    // Hive demands exactly this of its scratch root, and nobody can list it.
                    _ if *to == movelab_hive::SCRATCH_ROOT_MODE => Reach::OneGroup,
                    _ if opened.implies(Access::WRITE) => Reach::LastResort,
                    _ if opened != Access::NONE => Reach::Heavy,
                    _ if to.group() == from.group() && to.is_sticky() == from.is_sticky() => Reach::OneUser,
                    _ => Reach::OneGroup,
                }
            }
            Remedy::Grant {
                grant: Grant::Acl { .. } | Grant::Home(_) | Grant::Directory(_) | Grant::Writable,
                ..
            } => Reach::OneUser,
            Remedy::Grant { grant: Grant::Chgrp(_) | Grant::Quota { .. }, .. } => Reach::OneGroup,
            Remedy::Grant { grant: Grant::Chown(_), .. } => Reach::Heavy,
            Remedy::Rewrite(Form::ThroughTable) => Reach::OneGroup,
            Remedy::Rewrite(
                Form::ClearFirst(_) | Form::LoadACopy | Form::Compact | Form::Purge | Form::SkipTrash,
            ) => Reach::Heavy,
            Remedy::Rewrite(_) => Reach::Wording,
            Remedy::RunAs(user) if run.storage.is_superuser(user) => Reach::LastResort,
            Remedy::RunAs(_) | Remedy::Join { .. } => Reach::Heavy,
            Remedy::Version(_) => Reach::Upgrade,
        }
    }
}

/// The scenario's text for that Hive on its usual Hadoop.
pub fn on_version(text: &str, version: HiveVersion) -> Option<String> {
    Change::version(version).apply(text)
}

/// The place in a scenario that an event came from.
#[derive(Clone, Copy)]
pub(crate) struct EventContext<'a> {
    pub run: &'a Run,
    pub event: EventId,
    pub index: usize,
    pub step: &'a Step,
    /// `None` in a shell command, and while the client starts or ends.
    pub statement: Option<&'a Statement>,
}

impl<'a> EventContext<'a> {
    pub fn of(run: &'a Run, event: EventId) -> Option<Self> {
        let index = run.step_of(event);
        let (played, step) = run.steps.get(index).zip(run.scenario.steps.get(index))?;
        let scopes =
            run.trace.children(played.events.start).filter(|(_, it)| matches!(it, Event::Statement(_)));
        let statement = match &step.command {
            Command::Shell(_) => None,
            Command::Hive(statements) => (scopes.zip(statements))
                .find(|((id, _), _)| (*id..run.trace.inside(*id).end).contains(&event))
                .map(|(_, statement)| statement),
        };
        Some(Self { run, event, index, step, statement })
    }

    /// Replaces some bytes of the step's text.
    pub fn splice(&self, bytes: Range<usize>, text: &str) -> Option<Edit> {
        let run = [self.step.run.get(..bytes.start)?, text, self.step.run.get(bytes.end..)?].concat();
        Some(Edit::SetStep { step: self.index, key: StepKey::Run, value: Some(run) })
    }

    /// Puts shell commands in as steps, the first of them at index `at`.
    pub fn insert_steps(&self, at: usize, user: &str, commands: &[String]) -> Vec<Edit> {
        let insert =
            |(at, run): (usize, &String)| Edit::InsertStep { at, user: user.to_owned(), run: run.clone() };
        (at..).zip(commands).map(insert).collect()
    }

    pub fn run_as(&self, user: &Name) -> Change {
        let edits =
            vec![Edit::SetStep { step: self.index, key: StepKey::User, value: Some(user.to_string()) }];
        Change {
            remedy: Remedy::RunAs(user.clone()),
            snippets: vec![Snippet::as_user(user, self.step)],
            edits,
        }
    }
}
