//! What a statement writes: its targets, and how much goes to each of their partitions.

use movelab_engine::output_sizes::OutputSizes;
use movelab_engine::total;
use movelab_hdfs::Path;
use movelab_paste::words;
use movelab_sql::{Insert, PartitionSpec, PathLiteral};

use super::Planner;
use super::catalog::{Origin, Table};
use super::history::{Expected, expected, is_of_time, name_values};
use super::needs::{Contents, Thing};
use super::reads::{Flow, assumed_bytes};
use crate::words::{assumed, gaps};
use crate::{Gap, GapKind, SizedBy};

impl<'a> Planner<'a> {
    /// `flow` is `None` for rows that no query gives.
    pub(super) fn fill(
        &mut self,
        name: &str,
        spec: &PartitionSpec,
        overwrites: bool,
        insert: Option<&Insert>,
        flow: Option<&Flow>,
    ) {
        let Some(table) = self.target(name, &Vec::from_iter(spec.iter().map(|it| it.0.clone()))) else {
            return;
        };
        let columns = &table.facts.partitioned_by;
        let value_of = |column: &String| spec.iter().find(|it| it.0 == *column)?.1.clone();
        let fixed = columns.iter().map_while(value_of).count();
        let mut wanted = flow.map(|it| it.values.clone()).unwrap_or_default();
        if let Some(insert) = insert {
            name_values(
                &insert.in_table_order(&|_| columns.clone()).input,
                columns.split_at(fixed).1,
                &mut wanted,
            );
        }
        let of_rows = wanted.clone();
        wanted.extend(columns.iter().filter_map(|column| Some((column.clone(), [value_of(column)?].into()))));
        let listed = self.catalog.cluster.tree.get(&table.root);
        let partitions = expected(listed, columns, &wanted);
        if let Some(column) = columns.iter().skip(fixed).find(|column| !wanted.contains_key(*column))
            && partitions.iter().all(|it| it.like.is_none())
        {
            self.assume(|lang| assumed::one_partition(lang, column));
        }
        let may_clear_all = overwrites && fixed < columns.len() && self.overwrites_statically();
        if may_clear_all && matches!(table.origin, Origin::Listed | Origin::Assumed) {
            self.doubt_kind(name);
        }
        self.lay_partitions(
            &table,
            &partitions,
            (may_clear_all && table.facts.is_data_source).then_some(fixed),
        );
        let has_history = overwrites || !columns.is_empty();
        let sizes = self.sizes(name, &partitions, has_history, flow);
        let made = self.made.entry(name.to_owned()).or_default();
        for (partition, bytes) in &sizes {
            let held = made.partitions.entry(partition.clone()).or_default();
            *held = if overwrites { *bytes } else { held.saturating_add(*bytes) };
        }
        made.values = of_rows;
        let dynamic =
            |(name, bytes): &(String, u64)| (Vec::from_iter(name.split('/').skip(fixed)).join("/"), *bytes);
        self.planned.dynamic_columns = columns.iter().skip(fixed).cloned().collect();
        self.give_sizes(sizes.iter().map(dynamic).collect(), flow);
    }

    fn give_sizes(&mut self, mut sizes: OutputSizes, flow: Option<&Flow>) {
        let has_query = flow.is_some();
        let is_planned = self.planned.sized_by == Some(SizedBy::Input)
            && sizes.iter().all(|it| it.0.is_empty())
            && flow.is_none_or(|it| !it.reads_more);
        // A `SET` ends at a semicolon.
        sizes.retain(|(name, _)| has_query && !is_planned && !name.contains([';', '；']));
        self.planned.sizes.push(sizes);
    }

    /// Only a table's definition tells whether Spark clears all of its partitions.
    fn doubt_kind(&mut self, name: &str) {
        if !self.catalog.cluster.shows_a_warehouse() {
            return self.assume(|lang| assumed::hive_table(lang, name));
        }
        let gap = Gap::new(GapKind::NotShown, |lang| gaps::kind_not_shown(lang, name));
        self.doubt(Gap { command: Some(movelab_sql::show_create_table(name)), ..gap });
    }

    /// With `cleared_below`, all partitions go that agree in so many columns.
    fn lay_partitions(&mut self, table: &Table, partitions: &[Expected<'a>], cleared_below: Option<usize>) {
        let place = |name: &str| if name.is_empty() { table.root.clone() } else { table.root.child(name) };
        let mut places = Vec::from_iter(partitions.iter().map(|it| place(&it.name)));
        if let Some(fixed) = cleared_below {
            places = Vec::from_iter(places.first().map(|it| it.ancestor(table.root.depth() + fixed)));
        }
        for place in &places {
            self.lay_way_to(place);
        }
        let tree = &self.catalog.cluster.tree;
        let listed = places.into_iter().filter_map(|place| tree.get(&place).map(|it| (place, it)));
        self.planned.needs.left_out = self.planned.needs.add_trees(&table.root, listed.collect());
    }

    /// By the whole name of each partition.
    fn sizes(
        &mut self,
        target: &str,
        partitions: &[Expected<'a>],
        has_history: bool,
        flow: Option<&Flow>,
    ) -> OutputSizes {
        let data =
            |it: &Expected<'a>| it.like.as_ref().filter(|_| has_history).map_or((0, 0), |it| it.1.data());
        let mut weights = Vec::from_iter(partitions.iter().map(|it| data(it).1));
        let (listed, given) = (total(weights.iter().copied()), self.given_sizes.get(target).copied());
        self.sizes_used.extend(given.map(|_| target.to_owned()));
        let like = partitions.iter().find(|it| data(it).1 > 0);
        let (sized_by, bytes) = match (given, like.and_then(|it| Some((it.like.as_ref()?, data(it).0)))) {
            (Some(bytes), _) => (SizedBy::Given, bytes),
            (None, Some(((name, _), files))) if name.split('/').any(is_of_time) => {
                (SizedBy::LatestPartition { name: name.clone(), files }, listed)
            }
            (None, Some(_)) => (SizedBy::Present, listed),
            (None, None) => (SizedBy::Input, flow.map_or(assumed_bytes(), |flow| flow.bytes)),
        };
        self.planned.sized_by = self.planned.sized_by.take().or(flow.map(|_| sized_by));
        if listed == 0 {
            weights.fill(1);
        }
        let all = u128::from(total(weights.iter().copied())).max(1);
        let share =
            |weight: u64| u64::try_from(u128::from(bytes) * u128::from(weight) / all).unwrap_or(bytes);
        partitions.iter().zip(weights).map(|(it, weight)| (it.name.clone(), share(weight))).collect()
    }

    /// Of the query of `CREATE TABLE … AS`. The table may have been there before a `DROP`.
    pub(super) fn fill_new(&mut self, name: &str, root: &Path, columns: &[String], flow: &Flow) {
        let partitions = expected(self.catalog.cluster.tree.get(root), columns, &flow.values);
        let sizes = self.sizes(name, &partitions, true, Some(flow));
        self.planned.dynamic_columns = columns.to_vec();
        let made = self.made.entry(name.to_owned()).or_default();
        (made.partitions, made.values) = (sizes.iter().cloned().collect(), flow.values.clone());
        self.give_sizes(sizes, Some(flow));
    }

    pub(super) fn export(&mut self, path: &mut PathLiteral, is_local: bool, flow: Option<&Flow>) {
        let Some(place) = self.place(&path.value, is_local) else {
            return self.planned.sizes.push(Vec::new());
        };
        let target = words::plain_uri(&path.value);
        path.value = self.absolute(&path.value, is_local);
        self.planned.targets.push(target.clone());
        self.clear_place(&place);
        self.note_sweep(&place);
        if is_local {
            // Some versions make a staging directory at the same path on HDFS.
            self.planned.needs.open.insert(Path::root().child(place.path()));
        }
        // What has directories in it is no earlier export.
        let like = self
            .catalog
            .cluster
            .tree
            .get(&place)
            .filter(|it| it.directories().next().is_none())
            .map(|it| (String::new(), it));
        let sizes = self.sizes(&target, &[Expected { name: String::new(), like }], true, flow);
        self.give_sizes(sizes, flow);
    }

    /// For a statement that may remove all that is there, with the tables that it would take along.
    pub(super) fn clear_place(&mut self, place: &Path) {
        let cluster = self.catalog.cluster;
        self.planned.writes.push(Thing::Place(place.clone()));
        self.lay_way_to(place);
        self.planned.needs.left_out = self
            .planned
            .needs
            .add_trees(place, Vec::from_iter(cluster.tree.get(place).map(|it| (place.clone(), it))));
        let is_there = |root: &Path| (root.is_within(place) || place.is_within(root)) && cluster.has(root);
        let sharing =
            cluster.facts.tables.iter().filter(|(_, it)| it.location.as_ref().is_some_and(is_there));
        for (name, facts) in sharing.take(super::needs::MAX_DIRECTORIES) {
            self.planned.needs.tables.entry(name.clone()).or_insert_with(|| facts.clone());
        }
    }

    /// What is listed of the way is laid down. What is not refuses nothing.
    pub(super) fn lay_way_to(&mut self, place: &Path) {
        let cluster = self.catalog.cluster;
        let Some(nearest) =
            cluster.tree.along(place).len().checked_sub(1).or(Some(0)).filter(|_| place.is_on_hdfs())
        else {
            self.planned.is_unlisted |= !cluster.has(place) && cluster.scenario.is_none();
            return;
        };
        let is_file = cluster.tree.file(place).is_some();
        self.planned
            .needs
            .add(if is_file { place.clone() } else { place.ancestor(nearest) }, Contents::Itself);
        let is_shown = is_file || cluster.lacks(place) || cluster.has(place) && cluster.shows_all_in(place);
        self.planned.is_unlisted |= !is_shown;
        let (above, own) = (place.ancestor(nearest), cluster.tree.get(&place.ancestor(nearest)));
        let is_listed = own.is_some_and(|it| it.rights().is_some());
        let open = match () {
            () if cluster.has(place) => Vec::from_iter(place.parent().into_iter().chain([place.clone()])),
            () if cluster.lacks(place) || is_listed && nearest + 1 == place.depth() => vec![above],
            // Whether it is there is not known, so only its parent is taken to be.
            () => Vec::from_iter(place.parent().map(|it| if it.is_root() { place.clone() } else { it })),
        };
        self.planned.needs.open.extend(open);
    }
}
