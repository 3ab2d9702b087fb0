//! What the metastore must have known, where no `SHOW CREATE TABLE` says.

use movelab_engine::warehouse::write_of;
use movelab_fixes::change::{operand, partition_clause};
use movelab_hdfs::{Path, SUPERUSER};
use movelab_hive::settings::TRANSACTION_MANAGER;
use movelab_hive::{HiveVersion, Transactional};

use super::Assumption;
use super::drafts;
use super::world::World;
use crate::task::Task;

/// Of HDP 3 and CDP.
pub(crate) const MANAGED_WAREHOUSE: &str = "/warehouse/tablespace/managed/hive";

impl World<'_> {
    pub(super) fn infer_catalog(&mut self, task: &Task) {
        let names = task.outputs.iter().filter_map(|output| output.table.as_ref());
        for name in names {
            let is_missing = [
                "Table not found",
                "Table or view not found",
                "TABLE_OR_VIEW_NOT_FOUND",
                "NoSuchTableException",
            ];
            if is_missing.iter().any(|words| self.error_says(words))
                && task.outputs.len() == 1
                && !self.paste.tables.contains_key(name)
            {
                self.tables.remove(name);
            } else if self.error_says("already exists") && !self.error_says("associated location") {
                self.tables.entry(name.clone()).or_default();
            }
        }
        if !task.on_spark {
            self.find_transactional_tables(task);
        }
        self.set_purging(task);
        self.set_buckets(task);
        if self.event.progress.name_was_taken {
            self.unregister_partition(task);
        }
    }

    fn set_purging(&mut self, task: &Task) {
        let replaced = task.outputs.iter().filter(|output| output.replaces);
        for (name, table) in replaced.filter_map(|output| self.tables.get_key_value(output.table.as_ref()?)) {
            let changes = drafts::purging(table).into_iter().chain(drafts::typing(table));
            let statements = changes.map(|change| drafts::alter(self.hive, name, &change));
            self.preparation.extend(statements.map(|statement| (SUPERUSER.to_owned(), statement)));
        }
    }

    /// They decide whether `CONCATENATE` is refused. A query's files are as the paste shows them.
    fn set_buckets(&mut self, task: &Task) {
        let named = task.outputs.iter().filter(|_| task.concatenates());
        let tables = named.filter_map(|output| self.tables.get_key_value(output.table.as_ref()?));
        let statements = tables
            .filter_map(|(name, table)| Some(drafts::alter(self.hive, name, &drafts::bucketing(table)?)));
        self.preparation.extend(statements.map(|statement| (SUPERUSER.to_owned(), statement)));
    }

    /// Hive moves files into a partition that it takes for new without looking for their names. A
    /// scenario's directories all start as partitions, so a step before the statement drops this one.
    fn unregister_partition(&mut self, task: &Task) -> Option<()> {
        let (output, taken) = (task.outputs.first()?, self.event.progress.destination.clone()?);
        let (name, clause) = (output.table.as_ref()?, partition_clause(&output.partition)?);
        self.tables.get_mut(name)?.external = true;
        self.preparation
            .push((self.actor.clone(), drafts::alter(self.hive, name, &format!("DROP {clause}"))));
        self.stand_in(&taken);
        self.assume(Assumption::Unregistered { table: name.clone(), directory: taken.parent()? });
        Some(())
    }

    /// Hive removes no directory that it fails to clear, so one that the paste lacks was gone before.
    /// A scenario's tables and partitions all start with theirs, so a step before the statement removes it.
    pub(super) fn remove_uncleared_directory(&mut self) {
        let is_gone =
            |path: &&Path| self.paste.lacks(path) && self.places.iter().any(|it| it.directory == **path);
        let Some(directory) = self.event.progress.not_cleared.as_ref().filter(is_gone) else { return };
        self.seeds.entry(directory.clone()).or_default();
        self.preparation
            .push((SUPERUSER.into(), format!("hdfs dfs -rm -r -skipTrash {}", operand(directory))));
        self.assume(Assumption::Removed(directory.clone()));
    }

    fn find_transactional_tables(&mut self, task: &Task) {
        let lacks_manager = self.event.failed_with("non-ACID transaction manager");
        if lacks_manager {
            self.assume_setting(TRANSACTION_MANAGER.key, TRANSACTION_MANAGER.default);
        }
        let must_be =
            lacks_manager || self.event.progress.required_owner.is_some() && self.hive > HiveVersion::V3_1;
        let shows_writes = |root: &Path| {
            self.case.nodes.keys().any(|path| path.is_within(root) && write_of(path.name()).is_some())
        };
        let mut assumed = Vec::new();
        for (name, table) in &mut self.tables {
            let is_likely =
                |root: &Path| must_be || root.path().starts_with(MANAGED_WAREHOUSE) || shows_writes(root);
            let is_unknown = !self.paste.tables.contains_key(name)
                && self.hive >= HiveVersion::V3_1
                && !self.guess.has_plain_tables;
            if is_unknown && table.location.as_ref().is_some_and(is_likely) {
                table.transactional = Some(Transactional::Full);
                assumed.push(Assumption::Transactional(name.clone()));
            }
            // The model knows an ORC file only by its name. A real load that got as far as the move had one.
            if task.source.is_some() && table.transactional.is_some() && !self.event.progress.has_wrong_format
            {
                table.transactional = Some(Transactional::InsertOnly);
            }
        }
        self.assumptions.extend(assumed);
    }
}
