//! The tables and databases that statements name, as the script has left them so far.

use movelab_engine::warehouse::{DEFAULT_DATABASE, split_name};
use movelab_hdfs::Path;
use movelab_paste::TableFacts;
use movelab_sql::{Condition, CreateTable};

use super::catalog::{Origin, Table};
use super::history::{in_column_types, passing};
use super::needs::Contents;
use super::{Known, Made, Planner, Role, Thing};
use crate::words::{assumed, gaps};
use crate::{Gap, GapKind, Words};

/// By the directory in which each keeps its log.
const TABLE_FORMATS: [(&str, &str); 3] =
    [("metadata", "Iceberg"), ("_delta_log", "Delta Lake"), (".hoodie", "Hudi")];

impl Planner<'_> {
    /// `None` if the script has dropped it, and the statement then fails.
    pub(super) fn table(&mut self, name: &str, columns: &[String]) -> Option<Table> {
        let table = match self.known.get(name) {
            Some(Known::Gone(line)) => {
                self.planned.reads.push(Thing::Table(name.to_owned()));
                self.planned.refusal =
                    Some((Words::new(|lang| gaps::gone(lang, name, line)), "table-not-found".into()));
                return None;
            }
            Some(Known::Table(table)) => Table::clone(table),
            None => self.catalog.table(
                name,
                self.script.file,
                self.columns_written(name).as_deref().unwrap_or(columns),
            ),
        };
        self.known.insert(name.to_owned(), Known::Table(table.clone().into()));
        self.planned.columns.insert(name.to_owned(), table.facts.partitioned_by.clone());
        if !matches!(table.origin, Origin::Made { .. }) {
            self.planned.needs.tables.insert(name.to_owned(), table.facts.clone());
            self.planned.needs.add(table.root.clone(), Contents::Itself);
            self.planned.needs.open.insert(table.root.clone());
        }
        Some(table)
    }

    /// The partition columns by which any statement of the script fills a table that nothing defines.
    fn columns_written(&self, name: &str) -> Option<Vec<String>> {
        let (database, own) = split_name(name);
        let specs =
            self.script.statements.iter().flat_map(|it| super::statements::partition_columns(&it.kind));
        let of_it = specs.filter(|(table, _)| {
            table.name == own && table.database.as_deref().is_none_or(|it| it == database)
        });
        of_it.map(|(_, columns)| columns).max_by_key(Vec::len)
    }

    /// A table whose files or definition the statement changes.
    pub(super) fn target(&mut self, name: &str, columns: &[String]) -> Option<Table> {
        self.planned.targets.push(name.to_owned());
        let table = self.table(name, columns)?;
        self.planned.writes.extend([Thing::Table(name.to_owned()), Thing::Place(table.root.clone())]);
        let (cluster, root) = (self.catalog.cluster, &table.root);
        let has = |folder: &str| cluster.tree.get(&root.child(folder)).is_some();
        if let Some((_, format)) = TABLE_FORMATS.iter().find(|(folder, _)| has(folder)) {
            self.leave_out(|lang| gaps::table_format(lang, name, format));
        }
        self.doubt_transactions(name, &table);
        match &table.origin {
            Origin::Made { .. } => {}
            Origin::Assumed if cluster.shows_a_warehouse() => {
                let gap = Gap::new(GapKind::NotShown, |lang| gaps::table_not_shown(lang, name));
                self.doubt(Gap { command: Some(movelab_sql::show_create_table(name)), ..gap });
            }
            Origin::Assumed => self.assume(|lang| assumed::table(lang, name, root)),
            Origin::Listed if table.facts.external => {
                self.assume(|lang| assumed::listed_external(lang, name, root))
            }
            Origin::Listed => self.assume(|lang| assumed::listed_managed(lang, name, root)),
            Origin::OtherScript(file) => self.assume(|lang| assumed::of_script(lang, name, file)),
            Origin::Defined => {}
        }
        if table.origin != (Origin::Made { is_temporary: true }) {
            self.require_listing(root);
        }
        Some(table)
    }

    /// A listing that leaves a target out is no sign that all is well there.
    fn require_listing(&mut self, place: &Path) {
        let cluster = self.catalog.cluster;
        if !cluster.tree.is_empty() && place.is_on_hdfs() && !cluster.has(place) && !cluster.lacks(place) {
            let gap = Gap::new(GapKind::NotShown, |lang| gaps::not_listed(lang, place));
            self.doubt(Gap {
                command: Some(format!("hdfs dfs -ls -R {}", movelab_fixes::change::operand(place))),
                ..gap
            });
        }
    }

    /// For a statement that removes or rewrites the partitions that meet one of these sets of conditions.
    pub(super) fn clear(&mut self, name: &str, choices: &[Vec<Condition>]) -> Option<Table> {
        let table = self.target(name, &[])?;
        if choices.iter().any(Vec::is_empty) {
            self.clear_place(&table.root);
            if !table.facts.external || table.facts.owns_files {
                self.note_sweep(&table.root);
            }
            self.made
                .insert(name.to_owned(), Made { hides_listing: !table.facts.external, ..Made::default() });
            return Some(table);
        }
        self.lay_way_to(&table.root);
        let choices = Vec::from_iter(choices.iter().map(|tests| in_column_types(&table.facts, tests)));
        let listed = self.catalog.cluster.tree.get(&table.root).into_iter();
        let chosen = listed.flat_map(|it| choices.iter().map(move |tests| (it, tests)));
        let chosen = chosen.flat_map(|(it, tests)| passing(it, &table.facts.partitioned_by, tests));
        let tops = chosen
            .filter(|(name, _)| !name.is_empty())
            .map(|(name, it)| (table.root.child(&name), it))
            .collect();
        self.planned.needs.left_out = self.planned.needs.add_trees(&table.root, tops);
        Some(table)
    }

    pub(super) fn drop_table(&mut self, name: &str, if_exists: bool) {
        let is_unknown = match self.known.get(name) {
            Some(known) => matches!(known, Known::Gone(_)),
            None => self.catalog.table(name, self.script.file, &[]).origin == Origin::Assumed,
        };
        let is_absent = self.known.contains_key(name) || self.catalog.lacks_table(name);
        if is_unknown && (is_absent || if_exists && !self.catalog.cluster.shows_a_warehouse()) {
            self.planned.targets.push(name.to_owned());
            self.planned.writes.push(Thing::Table(name.to_owned()));
            self.planned.is_unlisted = !is_absent;
            self.need_database(split_name(name).0);
        } else if let Some(table) = self.clear(name, &[Vec::new()]) {
            self.planned.needs.open.extend(table.root.parent());
            if table.origin == (Origin::Made { is_temporary: true }) {
                // The table that it hid is back.
                self.known.remove(name);
                self.made.remove(name);
                return;
            }
        }
        self.known.insert(name.to_owned(), Known::Gone(self.planned.line));
    }

    pub(super) fn create_table(&mut self, create: &CreateTable) {
        let (name, cluster) = (self.name(&create.table), self.catalog.cluster);
        let flow = create.as_select.as_ref().map(|query| self.read_query(query));
        let like = create.like.as_ref().and_then(|like| {
            self.planned.reads.push(Thing::Table(self.name(like)));
            self.table(&self.name(like), &[])
        });
        let own = TableFacts::of(create);
        let TableFacts { partitioned_by, partition_types, buckets, .. } =
            like.map_or(own.clone(), |it| it.facts);
        let width = (create.like.as_ref().map(|like| self.width_of_table(like)))
            .or(create.as_select.as_ref().map(|query| self.width_of(query)))
            .unwrap_or(own.width);
        let facts = TableFacts { partitioned_by, partition_types, width, buckets, ..own };
        let location = create.location.as_ref().and_then(|it| self.place(&it.value, false));
        let listed =
            || location.clone().or_else(|| self.catalog.listed_place(&name)).filter(|it| cluster.has(it));
        let exists = match self.known.get(&name) {
            _ if create.temporary => false,
            Some(known) => matches!(known, Known::Table(_)),
            None if cluster.facts.tables.contains_key(&name) => true,
            // It has made the table on an earlier day.
            None => listed()
                .filter(|_| create.if_not_exists || flow.is_some() && location.is_none())
                .is_some_and(|root| {
                    self.known.insert(
                        name.clone(),
                        Known::Table(Table::new(facts.clone(), root, Origin::Defined).into()),
                    );
                    true
                }),
        };
        if exists {
            self.target(&name, &[]);
            return;
        }
        let root = location.clone().unwrap_or_else(|| self.new_place(&name, create.external));
        if location.is_none() && !create.temporary && !self.known.contains_key(&name) && listed().is_some() {
            self.assume(|lang| assumed::no_table_yet(lang, &name));
        }
        self.planned.targets.push(name.clone());
        self.planned.writes.push(Thing::Table(name.clone()));
        self.planned.columns.insert(name.clone(), facts.partitioned_by.clone());
        self.need_database(split_name(&name).0);
        let is_in_scratch = create.temporary && location.is_none();
        let root = if is_in_scratch { Path::root().child("tmp").child("session").child(&name) } else { root };
        if create.temporary {
            self.planned.role = Role::Temporary;
        }
        if !is_in_scratch {
            self.planned.writes.push(Thing::Place(root.clone()));
            self.lay_new(&name, &root, location.is_none());
        }
        let hides_listing =
            flow.is_some() || !create.external && self.made.get(&name).is_some_and(|it| it.hides_listing);
        self.made.insert(name.clone(), Made { hides_listing, ..Made::default() });
        if let Some(flow) = &flow {
            let listed = cluster.tree.get(&root).map(|it| (root.clone(), it));
            self.planned.needs.add_trees(&root, Vec::from_iter(listed));
            self.fill_new(&name, &root, &facts.partitioned_by, flow);
        }
        let table = Table::new(facts, root, Origin::Made { is_temporary: create.temporary });
        self.known.insert(name, Known::Table(table.into()));
    }

    pub(super) fn new_place(&self, name: &str, is_external: bool) -> Path {
        let (database, table) = split_name(name);
        match self.databases.get(database) {
            Some(Some(location)) => location.child(table),
            _ => self.catalog.new_place(name, is_external),
        }
    }

    /// `is_usual` says that Hive chooses the place, by the table's database.
    pub(super) fn lay_new(&mut self, name: &str, root: &Path, is_usual: bool) {
        let (database, cluster) = (split_name(name).0, self.catalog.cluster);
        self.lay_way_to(root);
        // No listing can show the warehouse that an upgrade is yet to make.
        if !(is_usual && self.catalog.setup.is_new_side && !cluster.has(&self.catalog.setup.warehouse())) {
            self.require_listing(root);
        }
        self.planned.is_unlisted = false;
        // Up to Hive 1.2, a new table is staged in the current database.
        self.planned.needs.open.insert(self.catalog.database_place(&self.database, false));
        let Some(folder) = root.parent().filter(|_| is_usual && !self.databases.contains_key(database))
        else {
            return;
        };
        self.planned.needs.open.insert(folder.clone());
        if let Some(other) = cluster.tree.database(database).first().filter(|_| !cluster.has(&folder)) {
            self.assume(|lang| assumed::database_elsewhere(lang, database, &folder, other));
        }
    }

    pub(super) fn need_database(&mut self, database: &str) {
        self.planned.reads.push(Thing::Database(database.to_owned()));
        if database != DEFAULT_DATABASE && !self.databases.contains_key(database) {
            self.planned.needs.databases.insert(database.to_owned());
        }
    }
}
