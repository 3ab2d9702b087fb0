//! The scenario as forms see it: a [`Draft`] to read, and an [`Edit`] to change it.
//!
//! The text is the only source of truth. An edit rewrites what it must and leaves comments and
//! layout alone. Values are taken as typed: whether they make sense is for the reader to say.

mod document;
mod draft;
mod entries;
mod keys;
mod names;
mod steps;

use toml_edit::{DocumentMut, Value};

use document::{Section, list};
pub use draft::{Draft, EntryDraft, OutputDraft, StepDraft, TableDraft, WritesDraft};
pub use entries::{Store, counted_path, normal_path};
pub use keys::{EntryKey, StepKey, TopKey};

/// One change. A value of `None` takes the key out, so that its default holds again.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    SetTop(TopKey, Option<String>),
    SetPatches(Vec<String>),
    SetSetting {
        name: String,
        value: Option<String>,
    },

    AddUser(String),
    SetGroups {
        user: String,
        groups: Vec<String>,
    },
    /// Steps, owners and ACL entries follow.
    RenameUser {
        from: String,
        to: String,
    },
    RemoveUser(String),

    /// A file if it has a size, else a directory.
    AddEntry {
        store: Store,
        path: String,
        size: Option<String>,
    },
    /// Declares the entry if it was only implied by its children.
    SetEntry {
        store: Store,
        path: String,
        key: EntryKey,
        value: Option<String>,
    },
    /// Also renames the entry to its [`counted_path`].
    SetCount {
        store: Store,
        path: String,
        count: Option<String>,
    },
    SetReadOnly {
        path: String,
        read_only: bool,
    },
    /// Children and table locations follow.
    MoveEntry {
        store: Store,
        from: String,
        to: String,
    },
    /// Children go too.
    RemoveEntry {
        store: Store,
        path: String,
    },

    /// In the warehouse, with a directory that belongs to the first user.
    AddTable(String),
    SetLocation {
        table: String,
        location: Option<String>,
    },
    SetPartitionColumns {
        table: String,
        columns: Vec<String>,
    },
    SetExternal {
        table: String,
        external: bool,
    },
    SetTransactional {
        table: String,
        kind: Option<String>,
    },
    RenameTable {
        from: String,
        to: String,
    },
    RemoveTable(String),

    AddStep {
        user: String,
        run: String,
    },
    SetStep {
        step: usize,
        key: StepKey,
        value: Option<String>,
    },
    SetWrites {
        step: usize,
        writes: Option<WritesDraft>,
    },
    SwapSteps(usize, usize),
    RemoveStep(usize),
}

/// Why an edit cannot be written down at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditError {
    /// The text is not TOML, or has something else where the edit needs a table.
    Unreadable,
    EmptyName,
    Taken(String),
    /// What the edit names is no longer there.
    Gone,
    InsideItself(String),
}

impl Edit {
    /// The text with this change made.
    pub fn apply(&self, text: &str) -> Result<String, EditError> {
        let mut document = document::parse(text).ok_or(EditError::Unreadable)?;
        self.change(&mut document)?;
        document::drop_empty_sections(&mut document);
        Ok(document.to_string())
    }

    /// The edits that put a new step at index `at`, among `count` steps.
    pub fn insert_step(user: &str, run: &str, at: usize, count: usize) -> Vec<Self> {
        let mut edits = vec![Self::AddStep { user: user.to_owned(), run: run.to_owned() }];
        edits.extend((at..count).rev().map(|step| Self::SwapSteps(step, step + 1)));
        edits
    }

    fn change(&self, document: &mut DocumentMut) -> Result<(), EditError> {
        match self {
            Self::SetTop(key, value) => {
                document::set(document.as_item_mut(), key.name(), value.as_deref().map(Value::from))
            }
            Self::SetPatches(patches) => document::set(document.as_item_mut(), "patches", filled(patches)),
            Self::SetSetting { name, value } => names::set_setting(document, name, value.as_deref()),

            Self::AddUser(user) => Section::Users.add(document, user, list(&[])),
            Self::SetGroups { user, groups } => {
                document::set(Section::Users.open(document)?, user, Some(list(groups)))
            }
            Self::RenameUser { from, to } => names::rename_user(document, from, to),
            Self::RemoveUser(user) => document::set(Section::Users.open(document)?, user, None),

            Self::AddEntry { store, path, size } => entries::add(document, *store, path, size.as_deref()),
            Self::SetEntry { store, path, key, value } => entries::set(
                document,
                *store,
                path,
                key.name(),
                value.as_deref().map(|text| entries::value(*key, text)),
            ),
            Self::SetCount { store, path, count } => {
                entries::set_count(document, *store, path, count.as_deref())
            }
            Self::SetReadOnly { path, read_only } => {
                entries::set(document, Store::Local, path, "read_only", flag(*read_only))
            }
            Self::MoveEntry { store, from, to } => entries::relocate(document, *store, from, to),
            Self::RemoveEntry { store, path } => entries::remove(document, *store, path),

            Self::AddTable(name) => names::add_table(document, name),
            Self::SetLocation { table, location } => {
                names::set_table(document, table, "location", location.as_deref().map(Value::from))
            }
            Self::SetPartitionColumns { table, columns } => {
                names::set_table(document, table, "partitioned_by", filled(columns))
            }
            Self::SetExternal { table, external } => {
                names::set_table(document, table, "external", flag(*external))
            }
            Self::SetTransactional { table, kind } => {
                names::set_table(document, table, "transactional", kind.as_deref().map(Value::from))
            }
            Self::RenameTable { from, to } => Section::Tables.rename(document, from, to),
            Self::RemoveTable(table) => document::set(Section::Tables.open(document)?, table, None),

            Self::AddStep { user, run } => steps::add(document, user, run),
            Self::SetStep { step, key, value } => steps::set(document, *step, *key, value.as_deref()),
            Self::SetWrites { step, writes } => steps::set_writes(document, *step, writes.as_ref()),
            Self::SwapSteps(first, second) => steps::swap(document, *first, *second),
            Self::RemoveStep(step) => steps::remove(document, *step),
        }
    }
}

/// A list that is left out when it is empty.
fn filled(items: &[String]) -> Option<Value> {
    (!items.is_empty()).then(|| list(items))
}

/// A flag that is left out when it is off.
fn flag(on: bool) -> Option<Value> {
    on.then(|| true.into())
}
