//! The rows that a part of a query yields: which tables they come from, after which shuffles.

use std::collections::HashSet;
use std::rc::Rc;

use crate::anti_joins::LeftJoin;
use crate::conditions::{Qualified, unsteady_if};
use crate::cursor::Cursor;
use crate::keys::{Given, Selected, last_selected, place_of};
use crate::lineage::{Item, Lineage};
use crate::transitive::{Link, OuterJoin};
use crate::unselected::Outputs;
use crate::width::{Width, Widths};
use crate::{
    Branch, Condition, Join, JoinPlanning, Key, Lookup, MadeRows, Query, Reducers, Sorting, Source, Stage,
    Syntax, TableName, Test, TotalSort, Unselected,
};

#[derive(Clone, Default)]
pub(super) struct Relation {
    pub scans: Vec<Scan>,
    pub links: Vec<Link>,
    /// Only from a `FROM` clause to its `WHERE`.
    pub outer_joins: Vec<OuterJoin>,
    pub left_joins: Vec<LeftJoin>,
    /// Its values, if it has one column that is one of a table's.
    pub gives: Option<Lookup>,
    /// It has values made from several rows, so a filter may drop rows that its conditions do not tell of.
    pub has_summaries: bool,
    pub made_rows: Option<MadeRows>,
    last_shuffle: Reducers,
    keys: Vec<Key>,
    pub sorted_apart: bool,
    pub sorting: Sorting,
    branches: Vec<Branch>,
    more_stages: bool,
    pub flow: Vec<Stage>,
    pub selected: Vec<Selected>,
    pub widths: Widths,
    /// Only from a select list to the clauses that order its rows.
    pub outputs: Option<Outputs>,
    pub unselected: Option<Unselected>,
    pub unlimited_sort: Option<TotalSort>,
    pub has_idle_sort: bool,
    pub ends_in_idle_sort: bool,
    pub takes_whole_table: bool,
    pub gives_a_row: bool,
    /// It takes a subquery, a union, a lateral view or a script.
    pub compound: bool,
    pub sampled: bool,
    pub only_columns: bool,
    pub combines_rows: bool,
    pub limit: Option<u64>,
    pub ends_in_limit: bool,
}

#[derive(Clone)]
pub(super) struct Scan {
    pub source: Source,
    pub alias: String,
    pub lineage: Rc<Lineage>,
    /// An outer join fills its columns with `NULL`, so a later condition is not about its own rows.
    pub is_padded: bool,
    /// From a union on, the select list as its own branch fills it.
    selected: Option<Vec<Selected>>,
    /// So many of its conditions stand inside a subquery.
    pub inner_conditions: usize,
    /// Old Hive pushes no condition down past a filter that calls `unix_timestamp`.
    is_shielded: bool,
}

impl Scan {
    fn into_source(mut self) -> Source {
        self.source.conditions.retain(|it| {
            let Test::OfRows(test) = it.test.plain() else { return true };
            self.source.row_filters.push(Condition { column: it.column.clone(), test: Test::clone(test) });
            false
        });
        Source { last_values: values_of(self.selected.unwrap_or_default()), ..self.source }
    }
}

fn values_of(selected: Vec<Selected>) -> Vec<Given> {
    selected.into_iter().map(|item| item.value).collect()
}

impl Relation {
    pub fn table(table: TableName) -> Self {
        let alias = table.name.clone();
        let widths = vec![(alias.clone(), Some(Width::of_table(table.clone())))];
        let source = Source::of(table, Vec::new());
        let scan = Scan {
            source,
            alias,
            lineage: Rc::default(),
            is_padded: false,
            inner_conditions: 0,
            selected: None,
            is_shielded: false,
        };
        Self { scans: vec![scan], flow: vec![Stage::Scan { is_hinted: false }], widths, ..Self::default() }
    }

    pub fn of_no_table() -> Self {
        Self { flow: vec![Stage::Constants], widths: vec![Default::default()], ..Self::default() }
    }

    /// What a `SELECT` with no `FROM` reads.
    pub fn of_one_row() -> Self {
        Self { made_rows: Some(vec![Vec::new()]), ..Self::of_no_table() }
    }

    /// Marks the scans that a `MAPJOIN` hint names.
    pub fn hint(&mut self, aliases: &HashSet<String>) {
        let stages = self.flow.iter_mut().filter(|stage| matches!(stage, Stage::Scan { .. }));
        for (stage, _) in stages.zip(&self.scans).filter(|(_, scan)| aliases.contains(&scan.alias)) {
            *stage = Stage::Scan { is_hinted: true };
        }
    }

    /// A measure of the work of copying this.
    pub fn size(&self) -> usize {
        self.scans.iter().map(|scan| scan.source.conditions.len() + 1).sum::<usize>()
            + self.branches.iter().map(|branch| branch.keys.len() + 1).sum::<usize>()
            + self.keys.len()
            + self.flow.len()
            + self.widths.len()
            + self.links.len()
            + self.left_joins.len()
            + self.made_rows.iter().flatten().map(Vec::len).sum::<usize>()
    }

    pub fn is_table(&self) -> bool {
        self.flow.len() == 1 && !self.compound
    }

    pub fn last_alias(&self) -> &str {
        self.scans.last().map_or("", |scan| &scan.alias)
    }

    pub fn scan_count(&self) -> usize {
        self.scans.len()
    }

    pub fn alias(&mut self, alias: &str) {
        self.widths.iter_mut().for_each(|(own, _)| alias.clone_into(own));
        for scan in &mut self.scans {
            alias.clone_into(&mut scan.alias);
            if !self.compound {
                alias.clone_into(&mut scan.source.alias);
            }
        }
    }

    pub fn shuffle(&mut self, reducers: Reducers) {
        self.shuffle_by(reducers, vec![Key::Other]);
    }

    pub fn shuffle_by(&mut self, reducers: Reducers, keys: Vec<Key>) {
        // Hive makes one shuffle of two that start with the same key.
        if let (Some(Key::Column { name: earlier, .. }), Some(Key::Column { name, .. })) =
            (self.keys.first(), keys.first())
            && earlier == name
            && self.flow.pop_if(|last| *last == Stage::Shuffle(reducers)).is_some()
        {
            self.last_shuffle = Reducers::None;
        }
        self.end_with(Stage::Shuffle(reducers), reducers, keys);
    }

    fn end_with(&mut self, stage: Stage, reducers: Reducers, keys: Vec<Key>) {
        self.flow.push(stage);
        (self.keys, self.branches) = (keys, Vec::new());
        (self.sorted_apart, self.sorting) = (false, Sorting::Other);
        self.more_stages |= self.last_shuffle != Reducers::None;
        (self.last_shuffle, self.ends_in_limit) = (reducers, false);
        (self.combines_rows, self.ends_in_idle_sort) = (true, false);
    }

    /// The keys of an inner query's shuffle have other places in this list.
    pub fn select(&mut self, list: Cursor<'_>) {
        for own in self.scans.iter_mut().flat_map(|scan| &mut scan.selected) {
            *own = last_selected(list, own);
        }
        let selected = last_selected(list, &self.selected);
        let of_branches = self.branches.iter_mut().flat_map(|branch| &mut branch.keys);
        for key in self.keys.iter_mut().chain(of_branches) {
            if let Key::Column { name, from_end } = key {
                *from_end = place_of(name, &selected);
            }
        }
        self.selected = selected;
    }

    pub fn join(&mut self, other: Self, join: Join) {
        self.take_in(other);
        self.end_with(Stage::Join(join), Reducers::ByKey, vec![Key::Other]);
        self.selected.clear();
        self.scans.iter_mut().for_each(|scan| scan.selected = None);
        self.made_rows = None;
        self.more_stages = true;
    }

    /// Hive ends a branch that shuffles with its own job, and reads them all in a map-only one.
    pub fn union(&mut self, mut other: Self) {
        self.combines_rows |= other.combines_rows;
        for scan in &mut self.scans {
            scan.selected.get_or_insert_with(|| self.selected.clone());
        }
        for scan in &mut other.scans {
            let own = scan.selected.as_ref().unwrap_or(&other.selected).iter().zip(&self.selected);
            scan.selected = Some(own.map(|(own, first)| own.named_as(first)).collect());
        }
        self.selected.truncate(other.selected.len());
        for (own, _) in
            self.selected.iter_mut().zip(&other.selected).filter(|(own, other)| own.value != other.value)
        {
            *own = own.named_as(own);
            own.value = Given::Unknown;
        }
        self.branches = self.take_branches();
        self.branches.append(&mut other.take_branches());
        self.more_stages |=
            other.more_stages || self.last_shuffle != Reducers::None || other.last_shuffle != Reducers::None;
        self.take_in(other);
        self.flow.push(Stage::Union);
        self.left_joins.clear();
        self.last_shuffle = Reducers::None;
        (self.compound, self.ends_in_idle_sort) = (true, false);
        self.limit = None;
    }

    fn take_in(&mut self, mut other: Self) {
        self.settle_anti_joins();
        other.settle_anti_joins();
        self.sampled |= other.sampled;
        (self.gives_a_row, self.gives) = (false, None);
        self.has_idle_sort |= other.has_idle_sort;
        self.made_rows = self.made_rows.take().zip(other.made_rows).map(|(mut own, more)| {
            own.extend(more);
            own
        });
        self.links.extend(other.links.into_iter().map(|link| link.moved(self.scans.len(), self.flow.len())));
        self.scans.extend(other.scans);
        self.flow.extend(other.flow);
        self.unselected = self.unselected.take().or(other.unselected);
        self.unlimited_sort = self.unlimited_sort.take().or(other.unlimited_sort);
    }

    fn take_branches(&mut self) -> Vec<Branch> {
        if !self.branches.is_empty() {
            return std::mem::take(&mut self.branches);
        }
        let keys = std::mem::take(&mut self.keys);
        vec![Branch { sources: self.scans.len(), reducers: self.last_shuffle, keys, sorting: self.sorting }]
    }

    /// Hands each condition to the scans that its column can come from, as predicate pushdown does.
    /// An unsteady `WHERE` stays where it is, so it prunes only a table that stands right before it.
    pub fn filter(&mut self, conditions: &[Qualified], is_unsteady: bool, planning: JoinPlanning) {
        let is_table = self.is_table();
        self.gives_a_row = false;
        for scan in &mut self.scans {
            let is_stopped = scan.is_shielded || is_unsteady && !is_table;
            scan.is_shielded |= is_unsteady;
            for found in
                conditions.iter().filter(|it| it.qualifier.as_ref().is_none_or(|it| *it == scan.alias))
            {
                let test = &found.condition.test;
                let narrows = planning == JoinPlanning::Full && test.rejects_null();
                if scan.is_padded && !narrows && *test != Test::Never {
                    continue;
                }
                let reaching = scan.lineage.of_table(&found.condition);
                scan.source.conditions.extend(reaching.iter().map(|it| unsteady_if(is_stopped, it)));
            }
        }
    }

    /// From here on, conditions reach the tables only through these items of a select list.
    pub fn pass_columns(&mut self, items: &[Item], has_star: bool) {
        for scan in &mut self.scans {
            scan.lineage = scan.lineage.through(items, has_star, &scan.alias);
        }
    }

    pub fn hide_columns(&mut self) {
        self.pass_columns(&[], false);
    }

    pub fn into_query(mut self, syntax: Syntax) -> Query {
        self.hand_on_conditions();
        self.settle_anti_joins();
        Query {
            made_rows: self.made_rows,
            syntax: Box::new(syntax),
            width: self.widths.into_iter().next().and_then(|(_, width)| width).map(Box::new),
            flow: if self.more_stages { self.flow } else { Vec::new() },
            unselected: self.unselected.map(Box::new),
            unlimited_sort: self.unlimited_sort.map(Box::new),
            has_idle_sort: self.has_idle_sort,
            ends_in_idle_sort: self.ends_in_idle_sort,
            takes_whole_table: self.takes_whole_table,
            gives_a_row: self.gives_a_row,
            fetchable: !self.compound && self.scans.len() <= 1 && self.last_shuffle == Reducers::None,
            sources: self.scans.into_iter().map(Scan::into_source).collect(),
            reducers: self.last_shuffle,
            keys: self.keys,
            sorted_apart: self.sorted_apart,
            sorting: self.sorting,
            branches: self.branches,
            more_stages: self.more_stages,
            sampled: self.sampled,
            last_values: values_of(self.selected),
            only_columns: self.only_columns,
            combines_rows: self.combines_rows,
            is_past_planner: false,
            limit: self.limit,
            ends_in_limit: self.ends_in_limit,
        }
    }
}
