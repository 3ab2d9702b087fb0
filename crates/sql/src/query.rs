//! What the planner needs to know of a `SELECT`.

use std::rc::Rc;

use crate::{
    Comparison, Condition, Given, KeptSideTest, MadeRows, Stage, Syntax, TableName, Test, TotalSort,
    Unselected, Width,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// Each scan of a table, in written order. Names given by `WITH` and aliases are resolved.
    pub sources: Vec<Source>,
    /// What the job that writes the result needs.
    pub reducers: Reducers,
    /// What sends a row to one of them. With none, the rows are dealt out at random.
    pub keys: Vec<Key>,
    /// A `SORT BY` orders each reducer's rows by something other than the keys.
    pub sorted_apart: bool,
    pub sorting: Sorting,
    /// The branches of a `UNION ALL` that no shuffle follows, or nothing.
    pub branches: Vec<Branch>,
    /// The real plan has more than one job, or chooses its jobs as it runs, as a join does.
    pub more_stages: bool,
    /// Its stages, if there are `more_stages`. `reducers` and `branches` take each join for one by reducers.
    pub flow: Vec<Stage>,
    /// A key of its shuffle that is not in its select list.
    pub unselected: Option<Box<Unselected>>,
    /// An `ORDER BY` with no `LIMIT`: its own, or else a subquery's.
    pub unlimited_sort: Option<Box<TotalSort>>,
    /// A subquery of it sorts without a `LIMIT`, which newer Hive leaves out.
    pub has_idle_sort: bool,
    /// That sort is its last shuffle.
    pub ends_in_idle_sort: bool,
    /// Its `FROM` names one table, and it has no `WHERE`.
    pub takes_whole_table: bool,
    /// It is an aggregate over all rows, which has a value even if there are none.
    pub gives_a_row: bool,
    /// It only selects, filters and limits one table, so Hive may fetch the rows without a job.
    pub fetchable: bool,
    /// `TABLESAMPLE` may leave some of the input unread.
    pub sampled: bool,
    /// The select list has nothing but `*` and bare columns.
    pub only_columns: bool,
    /// For the last items of the select list, last first, what each gives.
    pub last_values: Vec<Given>,
    pub width: Option<Box<Width>>,
    /// Its rows, if it reads no table. A bare `SELECT NULL` stands for any query, and has none.
    pub made_rows: Option<MadeRows>,
    pub syntax: Box<Syntax>,
    /// It groups, joins or has a window. A shuffle that only sorts or distributes leaves the rows as they are.
    pub combines_rows: bool,
    /// It has a clause that Hive's cost-based planner cannot take, such as `DISTRIBUTE BY`.
    pub is_past_planner: bool,
    pub limit: Option<u64>,
    /// A `LIMIT`, its own or a subquery's, comes after its last shuffle.
    pub ends_in_limit: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub table: TableName,
    /// What the `FROM` clause that names it calls it.
    pub alias: String,
    /// Every row that the query uses meets all of these.
    pub conditions: Vec<Rc<Condition>>,
    /// They meet these too, but Hive reads the partitions that do not.
    pub row_filters: Vec<Condition>,
    /// What an anti join tests of its rows alone, where Hive's cost-based planner would see it.
    pub kept_side_tests: Vec<KeptSideTest>,
    /// In a branch of a union, what its rows have for the last items of the query's select list, last first.
    pub last_values: Vec<Given>,
}

impl Source {
    pub fn of(table: TableName, conditions: Vec<Rc<Condition>>) -> Self {
        Self {
            alias: table.name.clone(),
            table,
            conditions,
            row_filters: Vec::new(),
            kept_side_tests: Vec::new(),
            last_values: Vec::new(),
        }
    }

    pub fn gives_no_rows(&self) -> bool {
        self.conditions.iter().any(|it| it.test == Test::Never)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reducers {
    #[default]
    None,
    /// Rows are shuffled by a key: `GROUP BY`, `DISTINCT`, a join, a window and the like.
    ByKey,
    /// The plan fixes one: `ORDER BY`, an aggregate over all rows, or a `LIMIT` that is written out.
    Single,
}

/// What a shuffle orders each reducer's rows by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sorting {
    /// A `DISTRIBUTE BY` alone.
    Nothing,
    /// As for `CLUSTER BY` and `GROUP BY`.
    Keys,
    #[default]
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// `from_end` is its place in the select list, where the last is 0.
    Column {
        name: String,
        from_end: Option<usize>,
    },
    Text(String),
    /// A constant, or one of a few numbers drawn as by `floor(rand() * 4)` or `pmod(hash(id), 4)`.
    Numbers {
        first: u32,
        count: u32,
        is_bigint: bool,
    },
    Random,
    /// `CASE` or `IF` on one column, as in spreading only the largest partition.
    Either {
        condition: Rc<Condition>,
        then: Box<Key>,
        otherwise: Box<Key>,
    },
    Other,
}

impl Key {
    /// What it comes to in the rows of one partition, whose columns have these values.
    pub fn given(&self, value_of: &dyn Fn(&str) -> Option<String>) -> &Self {
        let Self::Either { condition, then, otherwise } = self else { return self };
        match value_of(&condition.column).and_then(|value| condition.test.accepts(&value)) {
            Some(true) => then,
            Some(false) => otherwise,
            None => &Self::Other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// How many of the query's sources it reads, after those of the branches before it.
    pub sources: usize,
    pub reducers: Reducers,
    pub keys: Vec<Key>,
    pub sorting: Sorting,
}

impl Query {
    /// Whether a planner can tell that all rows have the same values for these last columns.
    pub fn fixes_partition(&self, columns: &[String]) -> bool {
        let has_one_value = |column: &String| {
            let is_equal = |it: &Rc<Condition>| {
                it.column == *column && matches!(it.test, Test::Compare(Comparison::Equal, _))
            };
            matches!(self.sources.as_slice(), [only] if only.conditions.iter().any(is_equal))
        };
        columns.iter().rev().enumerate().all(|(place, column)| match self.last_values.get(place) {
            Some(Given::Of(source, _)) => has_one_value(source),
            Some(given) => {
                let is_constant =
                    |source: &Source| matches!(source.last_values.get(place), Some(Given::Constant(_)));
                *given != Given::Unknown || self.sources.iter().any(is_constant)
            }
            None => has_one_value(column),
        })
    }

    /// Whether the branches of a union give one of so many last items different values.
    pub fn has_values_by_branch(&self, count: usize) -> bool {
        let is_named =
            |source: &Source, place| source.last_values.get(place).is_some_and(|it| *it != Given::Unknown);
        (0..count).any(|place| {
            self.last_values.get(place).is_none_or(|it| *it == Given::Unknown)
                && self.sources.iter().any(|source| is_named(source, place))
        })
    }

    /// `fully_planned` is the same query, with every condition handed on across its joins.
    pub(crate) fn filter_rows_as(&mut self, fully_planned: &Self) {
        for (source, full) in self.sources.iter_mut().zip(&fully_planned.sources) {
            let more = full.conditions.iter().filter(|it| !source.conditions.contains(it));
            source.row_filters = more.map(|it| &**it).chain(&full.row_filters).cloned().collect();
        }
    }

    pub(crate) fn leave_planner(&mut self) {
        self.is_past_planner = true;
        self.sources.iter_mut().for_each(|source| source.kept_side_tests.clear());
    }

    pub fn has_join(&self) -> bool {
        self.flow.iter().any(|stage| matches!(stage, Stage::Join(_)))
    }

    pub fn ends_in_join(&self) -> bool {
        matches!(self.flow.iter().rfind(|stage| **stage != Stage::FewRows), Some(Stage::Join(_)))
    }

    /// The one scan that serves all targets of a multi-insert, with the first shuffle among them.
    ///
    /// Hive chooses the partitions by the targets' `WHERE` clauses, and overlooks a target that has none.
    pub fn serving(queries: &[&Self]) -> Option<Self> {
        let shuffling = queries.iter().find(|query| query.reducers != Reducers::None);
        let mut shared = Self::clone(shuffling.or(queries.first())?);
        let choosing = queries.iter().filter(|query| !query.takes_whole_table);
        if let Some(first) = choosing.clone().next() {
            shared.sources.clone_from(&first.sources);
        }
        for (index, source) in shared.sources.iter_mut().enumerate() {
            for other in choosing.clone().filter_map(|query| query.sources.get(index)) {
                let widened = source.conditions.iter().filter_map(|own| own.widened(&other.conditions));
                source.conditions = widened.map(Rc::new).collect();
                source.row_filters.retain(|it| other.row_filters.contains(it));
            }
        }
        Some(shared)
    }
}
