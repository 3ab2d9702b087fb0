//! Where one result of a query goes, and where it waits on its way.

use movelab_hdfs::Path;

use crate::metastore::Table;
use crate::moving::Load;
use crate::session::Session;
use crate::settings;
use crate::thrown::{Catch, Result, Thrown};
use crate::transactions::{AcidWrite, WriteRoute};

pub(super) enum Destination {
    Table(Load),
    /// The path is as the statement wrote it.
    Directory {
        path: Path,
        local: bool,
        is_text: bool,
    },
    /// CTAS stages under `staged_in`. The table is registered once its directory is in place.
    NewTable {
        table: Table,
        path: Path,
        staged_in: Path,
    },
}

impl Destination {
    pub fn dynamic_columns(&self) -> &[String] {
        match self {
            Self::Table(load) => load.dynamic_columns(),
            _ => &[],
        }
    }

    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Table(Load { table, .. }) | Self::NewTable { table, .. } => Some(table),
            Self::Directory { .. } => None,
        }
    }
}

impl Session<'_> {
    /// Up to Hive 1.2, a table's buckets are kept only if a setting asks for that.
    pub(super) fn buckets_of(&self, destination: &Destination) -> Option<u64> {
        let is_kept =
            |_: &u64| self.flag_if_any(&settings::ENFORCE_BUCKETS).is_none_or(|switch| switch.value);
        destination.table()?.buckets.filter(is_kept)
    }

    pub(super) fn writes_text(&self, destination: &Destination) -> bool {
        match destination.table() {
            Some(table) => table.is_text && !(table.is_declared && self.world.installation.guesses_formats),
            None => matches!(destination, Destination::Directory { is_text: true, .. }),
        }
    }

    /// As [`Self::stage`], and for a transactional table also its write, which may need no staging.
    pub(super) fn stage_write(
        &mut self,
        destination: &Destination,
    ) -> Result<(Path, Path, Option<AcidWrite>)> {
        let transactional =
            destination.table().and_then(|table| Some((table, self.transactional_kind(table)?)));
        let Some((table, kind)) = transactional else {
            return self.stage(destination).map(|(base, staged)| (base, staged, None));
        };
        let (target, is_base) = match destination {
            Destination::Table(load) => (self.destination_of(load), load.overwrite),
            _ => (table.location.clone(), false),
        };
        let route = self.route_into(table, kind, &target, is_base);
        let (base, staged) = match (route, destination) {
            (WriteRoute::InPlace, Destination::NewTable { staged_in, .. }) => {
                self.staging_path(staged_in)?;
                (
                    if self.traits.ctas_statistics_in_table { &target } else { staged_in }.clone(),
                    target.clone(),
                )
            }
            (WriteRoute::InPlace, _) => (target.clone(), target.clone()),
            _ => self.stage(destination)?,
        };
        if route == WriteRoute::InPlace {
            self.report.targets.push(target);
        }
        Ok((base, staged, Some(self.open_write(table, kind, is_base, route))))
    }

    /// Returns the path that Hive stages for, and the staged directory.
    fn stage(&mut self, destination: &Destination) -> Result<(Path, Path)> {
        match destination {
            Destination::Table(load) => {
                let target = self.destination_of(load);
                self.report.targets.push(target.clone());
                let table = &load.table.location;
                let is_moved =
                    self.traits.stages_on_file_system_of_table && table.file_system() != target.file_system();
                let base = if is_moved { table.with_path(target.path()) } else { target.clone() };
                Ok((base.clone(), self.stage_result(&base, &target)?))
            }
            Destination::Directory { path, local: true, .. } => {
                let target = self.on_local_disk(path)?;
                self.report.targets.push(target);
                Ok((path.clone(), self.scratch_path()?))
            }
            Destination::Directory { path, local: false, .. } => {
                let staged = self.fs().qualify(path).map_err(Thrown::from).and_then(|target| {
                    self.report.targets.push(target.clone());
                    self.stage_result(&target, &target)
                });
                let what = if self.traits.staging_error_omits_temporary_folder {
                    ""
                } else {
                    "temporary folder on: "
                };
                let refusal = |_: &Thrown| Thrown::semantic(format!("Error creating {what}{path}"));
                Ok((path.clone(), staged.catch_all(refusal)?))
            }
            Destination::NewTable { table, staged_in, .. } => {
                self.report.targets.push(table.location.clone());
                let first = self.stage_result(staged_in, &table.location).catch_all(|_| {
                    Thrown::semantic(format!(
                        "0:0 Error creating temporary folder on: {staged_in}. Error encountered near token 'TOK_TMP_FILE'"
                    ))
                })?;
                Ok((first.clone(), self.path_beside(&first)))
            }
        }
    }
}
