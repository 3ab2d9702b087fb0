//! Dropping databases, tables and partitions. The catalogue goes first, and the files after it.

use movelab_engine::warehouse::DEFAULT_DATABASE;
use movelab_engine::{Aim, CatalogChange, ItemKind};
use movelab_hdfs::Path;
use movelab_hdfs::settings::TRASH_INTERVAL;
use movelab_sql::{Condition, TableName, Test};

use crate::metastore::{Partitions, Table, partition_values};
use crate::paths::{ask_own_namenode, parent_of};
use crate::session::Session;
use crate::thrown::{Catch, PARSE_EXCEPTION, Result, Thrown, meta_exception, meta_message};
use crate::{Fact, Question, Swallowed, Upkeep, WorkKind};

impl Session<'_> {
    pub(super) fn drop_database(&mut self, name: &str, if_exists: bool, cascade: bool) -> Result {
        if let Err(refusal) = self.require_database(name) {
            return self.skip_or_fail(if_exists, name, refusal);
        }
        self.ddl_task(|hive| {
            let tables = hive.world.metastore.tables_in(name);
            if name == DEFAULT_DATABASE {
                return Err(Thrown::hive("MetaException(message:Can not drop default database)"));
            }
            if !cascade && (!tables.is_empty() || hive.world.metastore.has_views_in(name)) {
                let refusal = format!("Database {name} is not empty. One or more tables exist.");
                return Err(Thrown::hive(format!("InvalidOperationException(message:{refusal})")));
            }
            let location = hive.database_path(name)?;
            let managed = hive.managed_path(name)?;
            hive.as_metastore(|hive| {
                for table in &tables {
                    let is_managed =
                        hive.traits.databases_have_managed_directory && table.transactional.is_some();
                    if is_managed && table.location.is_within(&managed) {
                        // Its files go with the database's directory.
                        hive.world.metastore.remove_table(&table.name);
                        hive.note_dropped(&table.name.to_string());
                    } else {
                        hive.remove_table(table, false)?;
                    }
                }
                hive.world.metastore.remove_database(name);
                hive.note_dropped(name);
                hive.report.targets.push(location.clone());
                hive.remove_data_quietly(&location, false)?;
                if hive.traits.databases_have_managed_directory && managed != location {
                    hive.as_metastore_process(|hive| hive.remove_data_quietly(&managed, false))?;
                } else if hive.traits.databases_have_managed_directory
                    && hive.world.storage.latest().get(&managed).is_none()
                {
                    // Hive does not notice that its two directories are one.
                    hive.fs().delete(&managed, true)?;
                }
                Ok(())
            })
        })
    }

    /// A table that does not exist is no error, with or without `IF EXISTS`.
    pub(super) fn drop_table(&mut self, name: &TableName, if_exists: bool, purge: bool) -> Result {
        if purge && !self.traits.has_purge {
            return Err(self.refuse_purge(name));
        }
        self.ddl_task(|hive| match hive.find_table(name) {
            Some(table) => hive.as_keeper_of(&table, |hive| hive.remove_table(&table, purge)),
            None => {
                let skips = if_exists || !hive.is_view(name);
                hive.skip_or_fail(skips, name, Thrown::hive("Cannot drop a view with DROP TABLE"))
            }
        })
    }

    /// A parser that does not know the word takes it for a part of the table's name.
    fn refuse_purge(&mut self, name: &TableName) -> Thrown {
        self.print(
            "NoViableAltException(196@[184:1: tableName : (db= identifier DOT tab= identifier -> \
             ^( TOK_TABNAME $db $tab) |tab= identifier -> ^( TOK_TABNAME $tab) );])",
        );
        let (line, column) = (name.place.line, name.place.column + name.to_string().chars().count() + 1);
        let refusal = format!(
            "line {line}:{column} cannot recognize input near '{}' 'PURGE' '<EOF>' in table name",
            name.name
        );
        Thrown::of(PARSE_EXCEPTION, refusal)
    }

    fn remove_table(&mut self, table: &Table, purge: bool) -> Result {
        let purge = self.purges(table, purge);
        let name = table.name.to_string();
        if !table.external || self.traits.zone_check_covers_external {
            self.check_zone_and_trash(&table.location, &name, purge)
                .catch_all(|error| Thrown::hive(meta_exception(error)))?;
        }
        let partitions = self.world.metastore.remove_table(&table.name);
        match table.temporary {
            true => self.note(Fact::Upkeep(Upkeep::TemporaryDropped { name: name.as_str().into() })),
            false => self.note_dropped(&name),
        }
        if !self.drop_removes_files(&name, &table.location, table) {
            return Ok(());
        }
        let elsewhere = partitions.values().filter(|location| !location.is_within(&table.location));
        elsewhere.chain([&table.location]).try_for_each(|location| {
            self.report.targets.push(location.clone());
            self.remove_data_quietly(location, purge)
        })
    }

    /// Each list of conditions drops the partitions that meet it. One that meets none is no error.
    pub(super) fn drop_partitions(
        &mut self,
        table: &Table,
        clauses: &[Vec<Condition>],
        purge: bool,
    ) -> Result {
        if let Some(unknown) =
            clauses.iter().flatten().find(|condition| !table.partitioned_by.contains(&condition.column))
        {
            return Err(match self.traits.drop_partition_trips_on_unknown_column {
                true => Thrown::of("java.lang.NullPointerException", "null"),
                false => Thrown::semantic(format!("Column {} not found", unknown.column)),
            });
        }
        let mut passing = Partitions::new();
        for clause in clauses {
            let clause = Vec::from_iter(clause.iter().map(|condition| self.in_column_type(table, condition)));
            passing.extend(self.directories_passing(table, &clause));
        }
        let dropped = Vec::from_iter(passing);
        let purge = self.purges(table, purge);
        self.ddl_task(|hive| {
            if dropped.is_empty() {
                hive.note_skipped(&table.name);
            }
            hive.as_metastore(|hive| hive.remove_partitions(table, &dropped, purge)).catch_all(|error| {
                match hive.traits.ddl_errors_omit_cause {
                    true => Thrown::hive("Unknown error. Please check logs."),
                    false => Thrown::hive(meta_message(error)),
                }
            })?;
            dropped.iter().for_each(|(name, _)| hive.print(format!("Dropped the partition {name}")));
            Ok(())
        })
    }

    fn remove_partitions(&mut self, table: &Table, dropped: &[(String, Path)], purge: bool) -> Result {
        for (name, location) in
            dropped.iter().filter(|_| !table.external || self.traits.zone_check_covers_external)
        {
            let values: Vec<_> = partition_values(name).map(|(_, value)| value).collect();
            self.check_zone_and_trash(location, &format!("{}.[{}]", table.name, values.join(", ")), purge)?;
        }
        if let Some(partitions) = self.world.metastore.partitions_mut(&table.name) {
            dropped.iter().for_each(|(name, _)| drop(partitions.remove(name)));
        }
        self.each(ItemKind::Partition, dropped, |hive, (name, location)| {
            let name = format!("{}/{name}", table.name);
            hive.note_dropped(&name);
            if !hive.drop_removes_files(&name, location, table) {
                return Ok(());
            }
            hive.report.targets.push(location.clone());
            hive.remove_data(location, purge)?;
            hive.remove_empty_parents(location, table.partitioned_by.len().saturating_sub(1), purge)
        })
    }

    fn remove_empty_parents(&mut self, location: &Path, levels: usize, purge: bool) -> Result {
        for parent in std::iter::successors(Some(parent_of(location)), Path::parent).take(levels) {
            let summary = self.fs().content_summary(&parent)?;
            if summary.files > 0 || summary.directories > 1 {
                break;
            }
            self.remove_data(&parent, purge)?;
        }
        Ok(())
    }

    fn purges(&self, table: &Table, written: bool) -> bool {
        self.traits.has_purge && (written || table.auto_purge)
    }

    fn drop_removes_files(&mut self, name: &str, location: &Path, table: &Table) -> bool {
        self.decide(Question::DropRemovesFiles {
            name: name.into(),
            location: location.clone(),
            external: table.keeps_files_on_drop(),
        })
    }

    /// The trash is outside every zone, so the metastore refuses before it changes anything.
    fn check_zone_and_trash(&mut self, location: &Path, name: &str, purge: bool) -> Result {
        if !self.traits.zone_blocks_drop {
            return Ok(());
        }
        let interval = self.conf.float(&TRASH_INTERVAL)?;
        let trash = interval.with(interval.value > 0.0);
        if trash.value && !purge {
            ask_own_namenode(location).catch_all(|error| Thrown::hive(error.described()))?;
            self.is_encrypted(location).catch_io(crate::thrown::restated)?;
        }
        let Some(zone) = self.world.storage.latest().zone_of(location) else {
            return Ok(());
        };
        if !self.decide(Question::ZoneBlocksDrop {
            location: location.clone(),
            zone: zone.root,
            trash,
            purge,
        }) {
            return Ok(());
        }
        Err(Thrown::hive(format!(
            "Unable to drop {name} because it is in an encryption zone and trash is enabled.  Use PURGE option to skip trash."
        )))
    }

    fn remove_data(&mut self, location: &Path, purge: bool) -> Result {
        self.note_write(Aim::Drop, None, location);
        self.work(WorkKind::DropData, location, |hive| match hive.trash_or_delete(location, purge) {
            Err(Thrown::Fs(error)) if error.is_not_found() => Ok(()),
            removed => removed.map(drop),
        })
    }

    /// The name is already gone, so files that cannot be removed only make a line in the log.
    fn remove_data_quietly(&mut self, location: &Path, purge: bool) -> Result {
        let removed = self.remove_data(location, purge);
        self.swallow(Swallowed::DroppingData, location, removed).map(drop)
    }

    fn note_dropped(&mut self, name: &str) {
        self.note(Fact::Catalog(CatalogChange::Dropped { name: name.into() }));
    }

    /// Here Hive converts the value to the column's type, where a query would convert both to numbers.
    fn in_column_type(&self, table: &Table, condition: &Condition) -> Condition {
        let mut condition = condition.clone();
        if let Test::Compare(_, value) = &mut condition.test {
            if let Ok(converted) = self.converted(table, &condition.column, &value.text) {
                value.text = converted;
            }
            value.quoted = !crate::is_whole_number(table.partition_type(&condition.column));
        }
        condition
    }
}
