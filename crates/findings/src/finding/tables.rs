//! Which tables the metastore has as a run goes on.

use std::collections::BTreeMap;

use movelab_engine::warehouse::full_name;
use movelab_engine::{CatalogChange, Notice};
use movelab_hdfs::Path;
use movelab_scenario::Run;

use crate::Execution;

/// Locations by full name.
pub(super) struct Tables<'a>(pub BTreeMap<String, &'a Path>);

impl<'a> Tables<'a> {
    pub fn at_start(run: &'a Run) -> Self {
        Self(run.scenario.tables.iter().map(|table| (full_name(&table.name), &table.location)).collect())
    }

    pub fn follow(&mut self, execution: &Execution<'a>) {
        for (_, event) in execution.landmarks() {
            let Some(Notice::Catalog(change)) = event.notice() else { continue };
            match change {
                CatalogChange::Created { name, location } if name.contains('.') && !name.contains('/') => {
                    self.0.insert(name.to_string(), location);
                }
                CatalogChange::Renamed { from, to, location } => {
                    self.0.remove(&**from);
                    self.0.insert(to.to_string(), location);
                }
                CatalogChange::Dropped { name } => {
                    self.0.remove(&**name);
                }
                _ => {}
            }
        }
    }
}
