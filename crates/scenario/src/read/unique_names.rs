//! Refuses two keys that differ for TOML and mean the same here, such as `"/a"` and `"/a/"`.

use std::collections::BTreeSet;

use crate::ScenarioErrorKind;
use crate::error::Result;
use crate::syntax::Field;

#[derive(Default)]
pub(super) struct UniqueNames(BTreeSet<String>);

impl UniqueNames {
    pub fn add(&mut self, field: &Field<'_>, meaning: &str) -> Result<()> {
        if self.0.insert(meaning.to_owned()) {
            return Ok(());
        }
        Err(field.key_error(ScenarioErrorKind::Duplicate(meaning.to_owned())))
    }

    pub fn contains(&self, meaning: &str) -> bool {
        self.0.contains(meaning)
    }
}
