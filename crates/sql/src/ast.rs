//! Statements as they were read.

use std::fmt;
use std::ops::Range;

use crate::{Analyze, Condition, CreateView, MadeRows, Novelty, Query, Sighting, Unmodelled, Unparsable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub kind: StatementKind,
    /// What Hive compiles: variables replaced, without the `;` and the comments before it.
    pub text: String,
    /// The bytes of the script that it was read from.
    pub span: Range<usize>,
    /// The line of the script that it starts on, from 1.
    pub line: usize,
    /// Only [`parse_as_run`](crate::parse_as_run) gives such a statement.
    pub unparsable: Option<Unparsable>,
    /// The first `/* … */` in it or before it that is no hint.
    pub block_comment: Option<Place>,
    /// The templates in it that nothing defines, such as `{{ ds }}`.
    pub unknowns: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    Set(Set),
    /// With no keys, of every setting.
    Reset {
        keys: Vec<String>,
    },
    Use {
        database: String,
    },
    /// `dfs -ls /` has the arguments `-ls /`.
    Dfs {
        arguments: String,
    },
    CreateDatabase {
        name: String,
        if_not_exists: bool,
        location: Option<PathLiteral>,
    },
    DropDatabase {
        name: String,
        if_exists: bool,
        cascade: bool,
    },
    CreateTable(Box<CreateTable>),
    DropTable {
        table: TableName,
        if_exists: bool,
        purge: bool,
    },
    Truncate {
        table: TableName,
        partition: PartitionSpec,
    },
    AlterTable {
        table: TableName,
        change: AlterTable,
    },
    CreateView(Box<CreateView>),
    DropView {
        view: TableName,
        if_exists: bool,
    },
    /// `MSCK REPAIR TABLE`, or Spark's `RECOVER PARTITIONS`.
    Repair {
        table: TableName,
        adds: bool,
        drops: bool,
    },
    Analyze(Analyze),
    LoadData(LoadData),
    /// Never empty; a multi-insert has several.
    Insert(Vec<Insert>),
    Select(Query),
    /// It touches no file. These are its keywords.
    Harmless(String),
    /// It cannot be run, or not even read.
    NotModelled(Box<Unmodelled>),
    /// Only [`crate::spark::parse`] gives such a statement.
    Spark(crate::spark::Command),
}

impl Statement {
    /// Whether it has rows, which a job may have to write.
    pub fn is_query(&self) -> bool {
        match &self.kind {
            StatementKind::CreateTable(create) => create.as_select.is_some(),
            kind => matches!(kind, StatementKind::Insert(_) | StatementKind::Select(_)),
        }
    }

    /// Whether a subquery of it sorts without a `LIMIT`.
    pub fn has_idle_sort(&self) -> bool {
        self.kind.queries().any(|query| query.has_idle_sort)
    }

    /// Whether it writes rows that it spells out itself.
    pub fn writes_own_rows(&self) -> bool {
        match &self.kind {
            StatementKind::Select(_) | StatementKind::CreateView(_) => false,
            StatementKind::Insert(inserts)
                if inserts.iter().any(|it| matches!(it.input, Input::Values(_))) =>
            {
                true
            }
            kind => kind.queries().any(|query| query.made_rows.is_some()),
        }
    }

    pub fn has_join(&self) -> bool {
        self.kind.queries().any(Query::has_join)
    }
}

impl StatementKind {
    pub(crate) fn queries(&self) -> impl Iterator<Item = &Query> {
        let (own, inserts) = match self {
            Self::CreateTable(create) => (create.as_select.as_ref(), &[][..]),
            Self::CreateView(create) => (Some(&create.query), &[][..]),
            Self::Select(query) => (Some(query), &[][..]),
            Self::Insert(inserts) => (None, inserts.as_slice()),
            _ => (None, &[][..]),
        };
        own.into_iter().chain(inserts.iter().filter_map(|insert| match &insert.input {
            Input::Query(query) => Some(query),
            Input::Values(_) => None,
        }))
    }

    pub(crate) fn queries_mut(&mut self) -> impl Iterator<Item = &mut Query> {
        let (own, inserts) = match self {
            Self::CreateTable(create) => (create.as_select.as_mut(), &mut [][..]),
            Self::CreateView(create) => (Some(&mut create.query), &mut [][..]),
            Self::Select(query) => (Some(query), &mut [][..]),
            Self::Insert(inserts) => (None, inserts.as_mut_slice()),
            _ => (None, &mut [][..]),
        };
        own.into_iter().chain(inserts.iter_mut().filter_map(|insert| match &mut insert.input {
            Input::Query(query) => Some(query),
            Input::Values(_) => None,
        }))
    }

    /// What it holds that came after `newest`.
    pub fn newer_than(&self, newest: Option<Novelty>) -> impl Iterator<Item = &Sighting> {
        self.queries().flat_map(|query| &query.syntax.sightings).filter(move |it| Some(it.novelty) > newest)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Set {
    /// `SET key=value` or `SET hiveconf:key=value`.
    Setting { key: String, value: String },
    /// A name in the `hivevar:` or `system:` namespace, prefix included. It changes no setting.
    Variable { name: String, value: String },
    /// `SET key`, which prints the value.
    Show { key: String },
}

/// A place in [`Statement::text`] as Hive's errors give it: lines count from 1, columns from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn after(text: &str) -> Self {
        let last = text.rsplit('\n').next().unwrap_or_default();
        Self { line: text.matches('\n').count() + 1, column: last.chars().count() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableName {
    pub database: Option<String>,
    pub name: String,
    pub place: Place,
}

impl fmt::Display for TableName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.database {
            Some(database) => write!(formatter, "{database}.{}", self.name),
            None => formatter.write_str(&self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathLiteral {
    pub value: String,
    /// As written, with its quotes.
    pub written: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Literal {
    pub text: String,
    /// Hive compares a column with a quoted literal as text, and with a bare one as a number.
    pub quoted: bool,
}

/// The columns of a `PARTITION (…)` clause in their written order; a dynamic one has no value.
/// Empty when there is no clause.
pub type PartitionSpec = Vec<(String, Option<String>)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreateTable {
    pub table: TableName,
    pub external: bool,
    pub temporary: bool,
    pub if_not_exists: bool,
    pub columns: Vec<String>,
    pub partitioned_by: Vec<String>,
    /// The type of each, by its first word. Other engines' statements leave it empty.
    pub partition_types: Vec<String>,
    pub buckets: Option<u64>,
    /// The word after `STORED AS` in upper case, or the class after `INPUTFORMAT`.
    pub stored_as: Option<String>,
    /// Spark's data source after `USING`, in lower case. Only [`crate::parse_any_dialect`] reads it.
    pub using: Option<String>,
    pub location: Option<PathLiteral>,
    pub properties: Vec<(String, String)>,
    pub like: Option<TableName>,
    pub as_select: Option<Query>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AlterTable {
    AddPartitions {
        if_not_exists: bool,
        partitions: Vec<NewPartition>,
    },
    /// Each `PARTITION (…)` drops the partitions that meet all its conditions.
    DropPartitions {
        if_exists: bool,
        partitions: Vec<Vec<Condition>>,
        purge: bool,
    },
    Rename {
        to: TableName,
    },
    SetProperties(Vec<(String, String)>),
    Concatenate {
        partition: PartitionSpec,
    },
    SetLocation {
        partition: PartitionSpec,
        location: PathLiteral,
    },
    /// `format` is as in [`CreateTable::stored_as`].
    SetFormat {
        partition: PartitionSpec,
        format: String,
    },
    /// `None` is `NOT CLUSTERED`.
    SetBuckets(Option<u64>),
    /// `PARTITION COLUMN`, with the column and its new type.
    SetPartitionType(String, String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewPartition {
    pub values: Vec<(String, String)>,
    pub location: Option<PathLiteral>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadData {
    pub local: bool,
    pub path: PathLiteral,
    pub overwrite: bool,
    pub table: TableName,
    pub partition: PartitionSpec,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insert {
    pub target: Target,
    pub input: Input,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Table {
        table: TableName,
        partition: PartitionSpec,
        /// Where the clause's first column stands.
        partition_place: Place,
        overwrite: bool,
        if_not_exists: bool,
        columns: Vec<String>,
    },
    Directory {
        path: PathLiteral,
        local: bool,
        stored_as: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Query(Query),
    Values(MadeRows),
}
