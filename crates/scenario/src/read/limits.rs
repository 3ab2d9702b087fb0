//! Adds up what a scenario asks for, so that too much is refused before any of it is made.

use movelab_hdfs::Path;

use crate::Limit;
use crate::error::Result;
use crate::syntax::Field;

#[derive(Default)]
pub(super) struct Totals(Vec<(Limit, u64)>);

impl Totals {
    /// Adds `count` times `each`, and blames `field` if that passes the limit.
    pub fn add(&mut self, field: &Field<'_>, limit: Limit, count: u64, each: u64) -> Result<()> {
        let earlier = self.0.iter().position(|(known, _)| *known == limit).map(|at| self.0.swap_remove(at).1);
        let total = count.saturating_mul(each).saturating_add(earlier.unwrap_or(0));
        self.0.push((limit, total));
        field.within(limit, total)
    }

    pub fn add_files(&mut self, field: &Field<'_>, count: u64, size: u64) -> Result<()> {
        self.add(field, Limit::Files, count, 1)?;
        self.add(field, Limit::TotalBytes, count, size)
    }
}

pub(super) fn check_length(field: &Field<'_>, path: &Path) -> Result<()> {
    field.within(Limit::Depth, path.depth() as u64)?;
    field.within(Limit::PathLength, path.path().encode_utf16().count() as u64)?;
    field.within(Limit::NameBytes, path.names().map(str::len).max().unwrap_or(0) as u64)
}
