//! A reader of HiveQL that keeps what decides where files go.
//!
//! A `SELECT` body is checked against the grammar, and then only summarised, as a [`Query`].
//! Names of databases, tables and columns come out in lower case.

mod alter;
mod anti_joins;
mod ast;
mod calls;
mod colours;
mod column_list;
mod commands;
mod conditions;
mod create_table;
mod cursor;
mod dates;
mod ddl;
mod dialect;
mod error;
mod flow;
mod from;
mod grammar;
mod harmless;
mod keys;
mod lexer;
mod lineage;
mod lookups;
mod made_rows;
mod novelty;
mod ordering;
mod outline;
mod pieces;
mod predicate;
mod query;
mod reading;
mod relation;
pub mod release;
mod script;
mod select;
mod select_list;
pub mod spark;
mod statement;
mod status;
mod templates;
mod terms;
#[cfg(test)]
mod tests;
mod touches;
mod transitive;
mod unknowns;
mod unselected;
mod upkeep;
mod variables;
mod view;
mod width;

pub use anti_joins::KeptSideTest;
pub use ast::{
    AlterTable, CreateTable, Input, Insert, Literal, LoadData, NewPartition, PartitionSpec, PathLiteral,
    Place, Set, Statement, StatementKind, TableName, Target,
};
pub use calls::is_bare_number;
pub use colours::{Colour, colours};
pub use cursor::Context;
pub use dates::calendar_date;
pub use error::{Expected, HqlError, HqlErrorKind};
pub use flow::{Join, JoinKind, Stage};
pub use grammar::{Slip, Unparsable};
pub use keys::Given;
pub use lookups::{Lookup, Sought};
pub use made_rows::{MadeRows, UNKNOWN_VALUE, split_row};
pub use novelty::{Novelty, Sighting};
pub use ordering::TotalSort;
pub use outline::{Outline, dotted_name, name as spelt_name, outline, show_create_table, spark_outline};
pub use predicate::{Comparison, Condition, DEFAULT_PARTITION, Test};
pub use query::{Branch, Key, Query, Reducers, Sorting, Source};
pub use reading::{CURRENT_TIME, Language, parse_as_run, read_script};
pub use release::Syntax;
pub use script::{parse, parse_any_dialect, parse_quoted, parse_with};
pub use status::{Status, Unmodelled, Why};
pub use templates::{may_be_same, unknown_in};
pub use terms::Term;
pub use touches::Touches;
pub use transitive::{JoinPlanning, Rewrites};
pub use unselected::Unselected;
pub use upkeep::{Analysis, Analyze};
pub use view::{CreateView, View};
pub use width::Width;
