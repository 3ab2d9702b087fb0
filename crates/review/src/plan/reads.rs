//! What a query reads: the listed partitions that it asks for, or stand-ins like the latest.

use movelab_engine::total;
use movelab_hive::ASSUMED_WRITES;
use movelab_hive::partition_values;
use movelab_sql::{Condition, Query};

use super::Planner;
use super::catalog::{Origin, Table};
use super::history::{Values, expected, is_of_time, named_values, passes, passing};
use super::needs::{Contents, MAX_DIRECTORIES, Thing};
use crate::cluster::Listed;
use crate::words::assumed;

/// What is known of the rows that a query reads.
#[derive(Clone, Debug, Default)]
pub(super) struct Flow {
    pub bytes: u64,
    /// A column is taken to keep its name from table to table.
    pub values: Values,
    /// Its job also reads partitions that give no rows.
    pub reads_more: bool,
}

pub(super) fn assumed_bytes() -> u64 {
    ASSUMED_WRITES.first().copied().unwrap_or_default()
}

impl Flow {
    fn keep_values(&mut self, conditions: &[Condition]) {
        for (column, values) in &mut self.values {
            let tests = Vec::from_iter(conditions.iter().filter(|it| it.column == *column));
            values.retain(|value| tests.iter().all(|it| it.test.accepts(value) != Some(false)));
        }
        self.values.retain(|_, values| !values.is_empty());
    }

    fn join(&mut self, other: Self) {
        self.bytes = self.bytes.saturating_add(other.bytes);
        self.reads_more |= other.reads_more;
        for (column, values) in other.values {
            self.values.entry(column).or_insert(values);
        }
    }
}

impl<'a> Planner<'a> {
    pub(super) fn read_query(&mut self, query: &Query) -> Flow {
        let mut flow = Flow::default();
        for source in &query.sources {
            let conditions = Vec::from_iter(source.conditions.iter().map(|it| Condition::clone(it)));
            let mut read = self.read(&self.name(&source.table), &conditions);
            read.keep_values(&source.row_filters);
            flow.join(read);
        }
        flow
    }

    pub(super) fn read(&mut self, name: &str, conditions: &[Condition]) -> Flow {
        let Some(table) = self.table(name, &[]) else { return Flow::default() };
        self.planned.reads.extend([Thing::Table(name.to_owned()), Thing::Place(table.root.clone())]);
        let mut flow = self.read_table(name, &table, conditions);
        flow.keep_values(conditions);
        flow.join(Flow { values: named_values(conditions, false), ..Flow::default() });
        flow
    }

    fn read_table(&mut self, name: &str, table: &Table, conditions: &[Condition]) -> Flow {
        let columns = &table.facts.partitioned_by;
        let made = self.made.get(name).cloned().unwrap_or_default();
        let directory = self.catalog.cluster.tree.get(&table.root).filter(|_| !made.hides_listing);
        let mut listed = directory.map(|it| passing(it, columns, conditions)).unwrap_or_default();
        self.keep_latest_if_unknown(name, conditions, &mut listed);
        let kept =
            Vec::from_iter(listed.iter().filter(|(partition, _)| !made.partitions.contains_key(partition)));
        let mut read =
            Vec::from_iter(made.partitions.into_iter().filter(|(name, _)| passes(name, conditions)));
        read.extend(kept.into_iter().map(|(partition, it)| (partition.clone(), it.data().1)));
        let is_own = matches!(table.origin, Origin::Made { .. }) && !table.facts.external;
        if total(read.iter().map(|it| it.1)) == 0 && !is_own && !made.hides_listing {
            read = self.stand_in(name, table, directory, conditions);
        } else {
            self.lay_to_read(table, listed);
        }
        let reads_more = directory.is_some_and(|it| self.lay_unpruned(name, table, it, conditions));
        let mut flow = Flow { bytes: total(read.iter().map(|it| it.1)), values: Values::new(), reads_more };
        for (column, value) in read.iter().flat_map(|(partition, _)| partition_values(partition)) {
            flow.values.entry(column.to_owned()).or_default().insert(value);
        }
        flow.join(Flow { values: made.values, ..Flow::default() });
        flow
    }

    /// Old Hive reads the partitions that only `unix_timestamp` leaves out. Returns whether that is so here.
    fn lay_unpruned(
        &mut self,
        name: &str,
        table: &Table,
        listed: Listed<'a>,
        conditions: &[Condition],
    ) -> bool {
        let (setup, columns) = (self.catalog.setup, &table.facts.partitioned_by);
        let (idle, pruning): (Vec<_>, Vec<_>) =
            conditions.iter().cloned().partition(|it| it.test.is_unsteady());
        let prunes = setup.spark.is_some() || setup.hive.traits().prunes_by_unix_timestamp;
        if prunes || !idle.iter().any(|it| columns.contains(&it.column)) {
            return false;
        }
        let read = passing(listed, columns, &pruning);
        let count = movelab_text::number(read.len() as u64);
        self.assume(|lang| assumed::unpruned(lang, setup.hive, &count, name));
        self.lay_to_read(table, read);
        true
    }

    /// A job that picks its days by an expression rarely reads years of them.
    fn keep_latest_if_unknown(
        &mut self,
        name: &str,
        conditions: &[Condition],
        listed: &mut Vec<(String, Listed<'a>)>,
    ) {
        let is_open = |level: &&str| {
            let mut tests = conditions.iter().filter(|it| level.split('=').next() == Some(&it.column));
            is_of_time(level)
                && tests.clone().next().is_some()
                && tests.all(|it| it.test.accepts(level.split('=').nth(1).unwrap_or_default()).is_none())
        };
        let day = |partition: &str| partition.split('/').find(is_open).map(str::to_owned);
        if let Some(latest) = listed.iter().filter_map(|(partition, _)| day(partition)).max() {
            listed.retain(|(partition, _)| day(partition).as_ref() == Some(&latest));
            self.assume(|lang| assumed::unknown_filter(lang, name, &latest));
        }
    }

    /// Of very many partitions the last are laid down, and the first of those also stands for the rest.
    fn lay_to_read(&mut self, table: &Table, mut listed: Vec<(String, Listed<'a>)>) {
        let place = |name: &str| if name.is_empty() { table.root.clone() } else { table.root.child(name) };
        let older = Vec::from_iter(listed.drain(..listed.len().saturating_sub(MAX_DIRECTORIES / 2)));
        if let Some((name, _)) = older.last() {
            let data = Vec::from_iter(older.iter().map(|(_, it)| it.data()));
            let (files, bytes) = (total(data.iter().map(|it| it.0)), total(data.iter().map(|it| it.1)));
            self.planned.needs.add(place(name), Contents::StandIns { files, bytes, ending: String::new() });
            self.planned.needs.abridged.insert(table.root.clone());
        }
        self.planned
            .needs
            .add_trees(&table.root, listed.into_iter().map(|(name, it)| (place(&name), it)).collect());
    }

    /// The data of a job's own day is rarely there when the listing is made.
    fn stand_in(
        &mut self,
        name: &str,
        table: &Table,
        listed: Option<Listed<'a>>,
        conditions: &[Condition],
    ) -> Vec<(String, u64)> {
        let (mut read, mut like) = (Vec::new(), None);
        for partition in expected(listed, &table.facts.partitioned_by, &named_values(conditions, true)) {
            let model = partition.like.filter(|(_, it)| it.data().1 > 0);
            let (files, bytes) = model.as_ref().map_or((1, assumed_bytes()), |(_, it)| it.data());
            // A compressed text file cannot be split.
            let ending = model.as_ref().and_then(|(_, it)| it.files().last()?.name.rsplit_once('.'));
            let ending = ending.filter(|(_, it)| it.bytes().all(|it| it.is_ascii_alphanumeric()));
            let ending = ending.map(|(_, it)| format!(".{it}")).unwrap_or_default();
            let place = if partition.name.is_empty() {
                table.root.clone()
            } else {
                table.root.child(&partition.name)
            };
            self.planned.needs.add(place, Contents::StandIns { files, bytes, ending });
            like = like.or(model.map(|it| it.0));
            read.push((partition.name, bytes));
        }
        match like {
            Some(like) => self.assume(|lang| assumed::source_like(lang, name, &like)),
            None if self.catalog.cluster.files.is_empty() => {}
            None => self.assume(|lang| assumed::source_size(lang, name, movelab_text::size(assumed_bytes()))),
        }
        read
    }
}
