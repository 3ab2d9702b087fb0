//! `TRUNCATE TABLE`, which the client carries out, or from Hive 3.1 the metastore.

use movelab_engine::{Aim, ItemKind, SourceRole};
use movelab_hdfs::Path;
use movelab_sql::{PartitionSpec, TableName};

use super::names::{equal_to, spec_text};
use crate::WorkKind;
use crate::inherit::Inheritance;
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown};
use crate::transactions::WriteRoute;

/// The length of the line of JSON that marks a base as truncated.
const MARKER_BYTES: u64 = 48;

impl Session<'_> {
    pub(super) fn truncate(&mut self, name: &TableName, spec: &PartitionSpec) -> Result {
        let table = self.require_table(name)?;
        if table.keeps_files_on_drop() {
            return Err(Thrown::numbered(10146, format!("Cannot truncate non-managed table {name}.")));
        }
        if table.partitioned_by.is_empty() && !spec.is_empty() {
            return Err(Thrown::numbered(10148, format!("Partition spec for non partitioned table {name}.")));
        }
        self.check_columns(&table, spec)?;
        let converted =
            self.traits.truncate_converts_values.then(|| self.converted_spec(&table, spec)).transpose()?;
        let conditions = equal_to(converted.as_ref().unwrap_or(spec));
        let directories = self.directories_passing(&table, &conditions);
        if directories.is_empty() && conditions.len() == table.partitioned_by.len() {
            return Err(Thrown::numbered(10006, format!("Partition not found {}", spec_text(spec))));
        }
        let kind = self.transactional_kind(&table).filter(|_| self.traits.truncates_by_base);
        let base = kind.map(|kind| self.open_write(&table, kind, true, WriteRoute::InPlace));
        let empty = |hive: &mut Self, (_, location): &(String, Path)| {
            hive.report.targets.push(location.clone());
            match &base {
                Some(base) => hive.write_empty_base(&location.child(&base.directory_name())),
                None => {
                    hive.note_write(Aim::Truncate, None, location);
                    hive.work(WorkKind::Truncate, location, |hive| {
                        hive.empty_directory(location, table.auto_purge)
                    })
                }
            }
        };
        let empty_all = |hive: &mut Self| match table.partitioned_by.is_empty() {
            true => directories.iter().try_for_each(|directory| empty(hive, directory)),
            false => hive.each(ItemKind::Partition, &directories, empty),
        };
        self.ddl_task(|hive| {
            if hive.traits.truncates_in_metastore {
                hive.as_keeper_of(&table, empty_all)
            } else {
                empty_all(hive)
            }
            .catch_all(|_| Thrown::hive("Exception while processing"))?;
            base.iter().for_each(|base| hive.note_commit(&table, base));
            Ok(())
        })
    }

    fn write_empty_base(&mut self, base: &Path) -> Result {
        self.work(WorkKind::MakeDirectory, base, |hive| {
            hive.fs().mkdirs(base)?;
            Ok(hive.fs().create(&base.child("_metadata_acid"), MARKER_BYTES, false)?)
        })
    }

    /// The directory is removed and made again, so it gets a new owner, and loses its quota or zone.
    fn empty_directory(&mut self, location: &Path, purge: bool) -> Result {
        let uses_trash = self.traits.truncate_uses_trash;
        if uses_trash && self.is_encrypted(location)? {
            let entries = self.list_visible(location)?;
            return self.trash_all(&entries, purge).map(drop);
        }
        let permission_source = self
            .traits
            .truncate_restores_permissions
            .then(|| self.permission_source(location, SourceRole::Target))
            .transpose()?;
        self.trash_or_delete(location, purge || !uses_trash)?;
        self.fs().mkdirs(location)?;
        let Some(old_group) =
            permission_source.as_ref().and_then(|permission_source| permission_source.group.clone())
        else {
            return Ok(());
        };
        let inheritance = Inheritance { setting: None, permission_source };
        // Hive 2.3 takes the old directory's group for the new one's, and so never sets it.
        if uses_trash {
            self.inherit_directly(&inheritance, location, &old_group)
        } else {
            self.inherit(&inheritance, location)
        }
    }
}
