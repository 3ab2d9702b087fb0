//! `LOAD DATA`: the checks before it, and the move, with no job and no staging.

use movelab_hdfs::{FileSystem, FsResult, Path, Status};

use super::insert::NEED_PARTITION;
use super::names::all_values;
use crate::hql::LoadData;
use crate::moving::Load;
use crate::session::Session;
use crate::thrown::{Catch, Result, Thrown};
use crate::{ItemKind, MoveFlow, Phase};

impl Session<'_> {
    pub(super) fn load_data(&mut self, statement: &LoadData) -> Result {
        let (source, files, mut load) = self.phase(Phase::Prepare, |hive| hive.check_load(statement))?;
        self.phase(Phase::Move, |hive| {
            let mut source = source;
            if load.local_source && hive.traits.move_flow == MoveFlow::RenameOnly {
                source = hive.upload_to_scratch(&source, &files, &load)?;
                load.local_source = false;
            }
            hive.move_task(|hive| hive.load(&source, &load))
        })
    }

    fn check_load(&mut self, statement: &LoadData) -> Result<(Path, Vec<Status>, Load)> {
        let written = Path::parse(&statement.path.value)?;
        let source =
            if statement.local { self.on_local_disk(&written)? } else { self.fs().qualify(&written)? };
        let table = self.require_target(&statement.table)?;
        if statement.partition.is_empty() && !table.partitioned_by.is_empty() {
            return Err(Thrown::numbered(10062, NEED_PARTITION));
        }
        let static_values = all_values(&table, &statement.partition)?;
        let load =
            Load { table, static_values, overwrite: statement.overwrite, local_source: statement.local };
        let target = self.destination_of(&load);
        self.report.targets.push(target.clone());

        let (place, quoted) = (statement.path.place, &statement.path.written);
        let illegal = |reason: &str| {
            Thrown::numbered(10028, format!("Line {place} Path is not legal '{quoted}': {reason}"))
        };
        let invalid =
            |reason: &str| Thrown::semantic(format!("Line {place} Invalid path '{quoted}'{reason}"));
        if statement.local && source.file_system() != Some(FileSystem::Local) {
            return Err(illegal("Source file system should be \"file\" if \"local\" is specified"));
        }
        let files = self.files_to_load(&source).catch_io(|_| invalid(""))?;
        if files.is_empty() {
            return Err(invalid(&format!(": No files matching path {source}")));
        }
        if let Some(directory) = files.iter().find(|file| file.is_directory()) {
            return Err(invalid(&format!(": source contains directory: {}", directory.path)));
        }
        if !statement.local
            && !self.traits.loads_across_file_systems
            && source.file_system() != target.file_system()
        {
            return Err(illegal(&format!(
                "Move from: {source} to: {target} is not valid. Please check that values for params \
                 \"default.fs.name\" and \"hive.metastore.warehouse.dir\" do not conflict."
            )));
        }
        Ok((source, files, load))
    }

    /// The visible matches, or the visible entries of the one directory that matches.
    fn files_to_load(&mut self, pattern: &Path) -> FsResult<Vec<Status>> {
        let mut matches = self.fs().glob(pattern)?.unwrap_or_default();
        matches.retain(|found| !found.path.is_hidden() || found.path.name() == "_metadata");
        match matches.as_slice() {
            [directory] if directory.is_directory() => self.list_visible(&directory.path),
            _ => Ok(matches),
        }
    }

    /// Hive 0.13's `CopyTask`: a rename cannot start from the client's disk.
    fn upload_to_scratch(&mut self, source: &Path, files: &[Status], load: &Load) -> Result<Path> {
        let scratch = self.staging_path(&load.table.location)?;
        self.print(format!("Copying data from {source}"));
        self.plain_task("CopyTask", |hive| {
            if !hive.fs().mkdirs(&scratch)? {
                return Err(Thrown::hive(format!("Cannot make target directory: {scratch}")));
            }
            hive.each(ItemKind::File, files, |hive, file| {
                hive.print(format!("Copying file: {}", file.path));
                hive.upload(&file.path, &scratch)?;
                Ok(())
            })
        })?;
        Ok(scratch)
    }
}
