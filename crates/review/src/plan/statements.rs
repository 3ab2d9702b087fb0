//! What each kind of statement needs.

use movelab_sql::{
    AlterTable, Comparison, Condition, Context, Input, Insert, Literal, PartitionSpec, PathLiteral, Rewrites,
    Set, Statement, StatementKind, TableName, Target, Test,
};

use super::catalog::{Origin, Table};
use super::{Known, Planner, Role, Thing};
use crate::script::view_of;
use crate::words::gaps;
use crate::{Gap, GapKind};

fn conditions_of(spec: &PartitionSpec) -> Vec<Condition> {
    let equal = |(column, value): &(String, Option<String>)| {
        let test = Test::Compare(Comparison::Equal, Literal { text: value.clone()?, quoted: true });
        Some(Condition { column: column.clone(), test })
    };
    spec.iter().filter_map(equal).collect()
}

/// Each table that the statement names with partition columns, and those.
pub(super) fn partition_columns(kind: &StatementKind) -> Vec<(&TableName, Vec<String>)> {
    let of = |spec: &PartitionSpec| Vec::from_iter(spec.iter().map(|it| it.0.clone()));
    match kind {
        StatementKind::Insert(inserts) => {
            Vec::from_iter(inserts.iter().filter_map(|insert| match &insert.target {
                Target::Table { table, partition, .. } => Some((table, of(partition))),
                Target::Directory { .. } => None,
            }))
        }
        StatementKind::LoadData(load) => vec![(&load.table, of(&load.partition))],
        StatementKind::Analyze(analyze) => vec![(&analyze.table, of(&analyze.partition))],
        StatementKind::Truncate { table, partition }
        | StatementKind::AlterTable {
            table,
            change:
                AlterTable::Concatenate { partition }
                | AlterTable::SetLocation { partition, .. }
                | AlterTable::SetFormat { partition, .. },
        } => vec![(table, of(partition))],
        StatementKind::AlterTable { table, change: AlterTable::AddPartitions { partitions, .. } } => {
            partitions.iter().map(|new| (table, new.values.iter().map(|it| it.0.clone()).collect())).collect()
        }
        StatementKind::AlterTable { table, change: AlterTable::DropPartitions { partitions, .. } } => {
            let columns = |tests: &Vec<Condition>| {
                let mut columns = Vec::from_iter(tests.iter().map(|it| it.column.clone()));
                columns.dedup();
                (table, columns)
            };
            partitions.iter().map(columns).collect()
        }
        _ => Vec::new(),
    }
}

impl Planner<'_> {
    /// Returns all of the statement that may be shown.
    pub(super) fn take(&mut self, statement: &Statement) -> String {
        match &statement.kind {
            StatementKind::NotModelled(unmodelled) => self.not_modelled(statement, unmodelled),
            StatementKind::Set(Set::Setting { key, value }) => {
                return self
                    .set(key, value, &statement.unknowns)
                    .unwrap_or_else(|| self.planned.outline(statement));
            }
            StatementKind::Reset { keys } => self.reset(keys),
            StatementKind::Use { database } => self.database.clone_from(database),
            StatementKind::CreateView(create) => {
                if let Some((name, view)) = view_of(&statement.kind, &self.database) {
                    self.views
                        .insert(if create.temporary { create.view.name.clone() } else { name }, Some(view));
                }
            }
            StatementKind::DropView { view, .. } => {
                if self.views.remove(&view.name).is_none() {
                    self.views.insert(self.name(view), None);
                }
            }
            StatementKind::Set(_) | StatementKind::Harmless(_) | StatementKind::Spark(_) => {}
            _ => return self.take_work(statement),
        }
        String::new()
    }

    fn take_work(&mut self, statement: &Statement) -> String {
        let mut statement = Statement { kind: self.through_views(statement), ..statement.clone() };
        self.planned.statement = Some(statement.clone());
        self.need_database(&self.database.clone());
        self.convert_partition_values(&mut statement);
        self.work(&mut statement.kind);
        self.doubt_empty_values(&statement.kind);
        if statement.is_query() {
            self.doubt_engine();
        }
        self.check_version(&statement);
        let text = self.planned.outline(&statement);
        if let Some(template) = statement.unknowns.iter().find(|it| text.contains(*it)) {
            self.planned.gap = Some(self.lacking(template));
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            self.doubt(Gap::new(GapKind::Doubtful, gaps::not_utf8));
        }
        self.planned.statement = self.planned.statement.take().map(|_| statement);
        text
    }

    fn through_views(&self, statement: &Statement) -> StatementKind {
        let view = |table: &TableName| {
            // Spark's temporary views are in no database.
            let is_temporary =
                table.database.is_none() && self.views.get(&table.name).is_some_and(Option::is_some);
            let name = if is_temporary { table.name.clone() } else { self.name(table) };
            let of_script = || self.catalog.of_scripts.views.get(&name).filter(|it| it.0 != self.script.file);
            let known =
                || self.catalog.cluster.facts.views.get(&name).or(of_script().map(|it| &it.1)).cloned();
            self.views.get(&name).cloned().unwrap_or_else(known).filter(|_| !self.known.contains_key(&name))
        };
        let reads_view =
            statement.is_query() && statement.kind.touches().reads.iter().any(|it| view(it).is_some());
        let context = Context {
            now: self.script.now.as_deref(),
            views: &view,
            rewrites: Rewrites { joins: self.join_planning(), ..Rewrites::default() },
        };
        let read = (reads_view || statement.has_join())
            .then(|| statement.through_views(self.catalog.setup.language(), &context).ok());
        read.flatten().unwrap_or_else(|| statement.kind.clone())
    }

    fn work(&mut self, kind: &mut StatementKind) {
        self.planned.role = match kind {
            StatementKind::Select(_) | StatementKind::Repair { .. } | StatementKind::Analyze(_) => {
                Role::Harmless
            }
            StatementKind::Insert(_) | StatementKind::LoadData(_) | StatementKind::Dfs { .. } => Role::Data,
            StatementKind::Truncate { .. }
            | StatementKind::AlterTable {
                change:
                    AlterTable::Concatenate { .. }
                    | AlterTable::AddPartitions { .. }
                    | AlterTable::DropPartitions { .. },
                ..
            } => Role::Data,
            _ => Role::Definition,
        };
        match kind {
            StatementKind::Select(query) => drop(self.read_query(query)),
            StatementKind::Insert(inserts) => inserts.iter_mut().for_each(|insert| self.insert(insert)),
            StatementKind::LoadData(load) => self.load(&self.name(&load.table), load),
            StatementKind::CreateTable(create) => self.create_table(create),
            StatementKind::DropTable { table, if_exists, .. } => {
                self.drop_table(&self.name(table), *if_exists)
            }
            StatementKind::Truncate { table, partition } => {
                drop(self.clear(&self.name(table), &[conditions_of(partition)]))
            }
            StatementKind::AlterTable { table, change } => self.alter(&self.name(table), change),
            StatementKind::Analyze(analyze) => {
                self.planned.targets.push(self.name(&analyze.table));
                drop(self.read(&self.name(&analyze.table), &conditions_of(&analyze.partition)))
            }
            StatementKind::Repair { table, .. } => {
                self.planned.targets.push(self.name(table));
                self.planned.writes.push(Thing::Table(self.name(table)));
                self.table(&self.name(table), &[]);
            }
            StatementKind::CreateDatabase { name, if_not_exists, location } => {
                self.create_database(name, *if_not_exists, location.as_ref());
            }
            StatementKind::DropDatabase { name, .. } => self.drop_database(name),
            StatementKind::Dfs { arguments } => self.file_command(arguments),
            other => {
                let name = other.name().to_owned();
                self.leave_out(|lang| gaps::not_modelled(lang, &name));
            }
        }
    }

    fn insert(&mut self, insert: &mut Insert) {
        let flow = match &insert.input {
            Input::Query(query) if query.made_rows.is_none() => Some(self.read_query(query)),
            _ => None,
        };
        let whole = insert.clone();
        match &mut insert.target {
            Target::Table { table, partition, overwrite, .. } => {
                self.fill(&self.name(table), partition, *overwrite, Some(&whole), flow.as_ref())
            }
            Target::Directory { path, local, .. } => self.export(path, *local, flow.as_ref()),
        }
        self.check_width(insert);
    }

    fn alter(&mut self, name: &str, change: &mut AlterTable) {
        match change {
            AlterTable::DropPartitions { partitions, .. } => drop(self.clear(name, partitions)),
            AlterTable::Concatenate { partition } => {
                self.planned.keeps_rows = true;
                self.read(name, &conditions_of(partition));
                self.target(name, &[]);
            }
            AlterTable::AddPartitions { if_not_exists, partitions } => {
                let Some(table) = self.target(name, &[]) else { return };
                // A listing shows directories, and not which of them the metastore has.
                *if_not_exists |= !matches!(table.origin, Origin::Made { .. });
                partitions.iter().filter_map(|new| new.location.as_ref()).for_each(|it| self.point_at(it));
            }
            AlterTable::SetLocation { partition, location } => {
                self.read(name, &conditions_of(partition));
                self.point_at(location);
                let root = self.place(&location.value, false).filter(|_| partition.is_empty());
                if let Some((table, root)) = self.target(name, &[]).zip(root) {
                    let moved = Table::new(table.facts, root, Origin::Made { is_temporary: false });
                    self.known.insert(name.to_owned(), Known::Table(moved.into()));
                }
            }
            AlterTable::SetFormat { partition, .. } => {
                self.read(name, &conditions_of(partition));
                self.target(name, &[]);
            }
            AlterTable::Rename { to } => self.rename(name, &self.name(to)),
            AlterTable::SetProperties(_) | AlterTable::SetBuckets(_) | AlterTable::SetPartitionType(..) => {
                drop(self.target(name, &[]))
            }
        }
    }

    fn point_at(&mut self, location: &PathLiteral) {
        let Some(place) = self.place(&location.value, false) else { return };
        self.lay_way_to(&place);
        self.planned.is_unlisted = false;
        let listed = self.catalog.cluster.tree.get(&place).map(|it| (place.clone(), it));
        self.planned.needs.add_trees(&place, Vec::from_iter(listed));
        self.planned.writes.push(Thing::Place(place));
    }

    fn rename(&mut self, name: &str, to: &str) {
        let bytes = self.read(name, &[]).bytes;
        let Some(table) = self.target(name, &[]) else { return };
        let root = if table.facts.external { table.root.clone() } else { self.new_place(to, false) };
        let is_taken = self
            .known
            .get(to)
            .map_or(self.catalog.cluster.facts.tables.contains_key(to), |it| matches!(it, Known::Table(_)));
        if is_taken {
            self.table(to, &[]);
        }
        self.need_database(movelab_engine::warehouse::split_name(to).0);
        self.lay_new(to, &root, !table.facts.external);
        self.planned.needs.open.extend(table.root.parent());
        self.planned.writes.extend([Thing::Table(to.to_owned()), Thing::Place(root.clone())]);
        let mut made = self.made.remove(name).unwrap_or_default();
        made.hides_listing = !table.facts.external;
        made.partitions.extend(made.partitions.is_empty().then(|| (String::new(), bytes)));
        self.made.insert(to.to_owned(), made);
        let is_temporary = table.origin == Origin::Made { is_temporary: true };
        let mut facts = table.facts;
        facts.width.take_if(|_| self.catalog.of_scripts.reshaped.contains(name));
        self.known.insert(
            to.to_owned(),
            Known::Table(Table::new(facts, root, Origin::Made { is_temporary }).into()),
        );
        self.known.insert(name.to_owned(), Known::Gone(self.planned.line));
    }
}
