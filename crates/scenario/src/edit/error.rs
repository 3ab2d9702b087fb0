//! Why an edit cannot be written down at all.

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
