//! Which tables the metastore has as a run goes on.

use std::collections::{BTreeMap, BTreeSet};

use movelab_engine::warehouse::full_name;
use movelab_engine::{CatalogChange, Notice};
use movelab_hdfs::{FileSystem, Path};
use movelab_scenario::Run;

use crate::Execution;

/// A directory, however its path is written.
type Place = (Option<FileSystem>, String);

#[derive(Default)]
pub(super) struct Tables {
    /// By full name.
    places: BTreeMap<String, Place>,
    names: BTreeMap<Place, BTreeSet<String>>,
}

impl Tables {
    pub fn at_start(run: &Run) -> Self {
        let mut tables = Self::default();
        run.scenario.tables.iter().for_each(|table| tables.add(&full_name(&table.name), &table.location));
        tables
    }

    pub fn follow(&mut self, execution: &Execution) {
        for (_, event) in execution.landmarks() {
            let Some(Notice::Catalog(change)) = event.notice() else { continue };
            match change {
                CatalogChange::Created { name, location } if name.contains('.') && !name.contains('/') => {
                    self.add(name, location);
                }
                CatalogChange::Renamed { from, to, location } => {
                    self.remove(from);
                    self.add(to, location);
                }
                CatalogChange::Dropped { name } => self.remove(name),
                _ => {}
            }
        }
    }

    /// The full name of a table that has this directory.
    pub fn at(&self, directory: &Path) -> Option<&str> {
        self.names.get(&place(directory))?.last().map(String::as_str)
    }

    fn add(&mut self, name: &str, location: &Path) {
        self.places.insert(name.to_owned(), place(location));
        self.names.entry(place(location)).or_default().insert(name.to_owned());
    }

    fn remove(&mut self, name: &str) {
        if let Some(names) = self.places.remove(name).and_then(|place| self.names.get_mut(&place)) {
            names.remove(name);
        }
    }
}

fn place(path: &Path) -> Place {
    (path.file_system(), path.path().to_owned())
}
