//! Finding the databases, tables and partitions that a statement names.

use movelab_engine::CatalogChange;
use movelab_hdfs::Path;
use movelab_sql::{
    Comparison, Condition, Literal, PartitionSpec, PathLiteral, TableName, Test, is_bare_number,
};

use crate::Fact;
use crate::metastore::{FullName, Table};
use crate::session::Session;
use crate::thrown::{Result, SEMANTIC_EXCEPTION, Thrown};

const VALIDATION_FAILURE: &str =
    "org.apache.hadoop.hive.ql.metadata.Table$ValidationFailureSemanticException";

/// A `PARTITION` clause as Java prints a map: `{dt=1, hr=null}`.
pub(super) fn spec_text(spec: &PartitionSpec) -> String {
    let pairs: Vec<_> = spec
        .iter()
        .map(|(column, value)| format!("{column}={}", value.as_deref().unwrap_or("null")))
        .collect();
    format!("{{{}}}", pairs.join(", "))
}

/// The clause's values in the order of the table's columns, up to the first that has none.
pub(super) fn leading_values(table: &Table, spec: &PartitionSpec) -> Vec<String> {
    let value_of = |column: &String| spec.iter().find(|(named, _)| named == column)?.1.clone();
    table.partitioned_by.iter().map_while(value_of).collect()
}

/// A condition for each column of the clause that has a value.
pub(super) fn equal_to(spec: &PartitionSpec) -> Vec<Condition> {
    let condition = |(column, value): &(String, Option<String>)| {
        let test = Test::Compare(Comparison::Equal, Literal { text: value.clone()?, quoted: true });
        Some(Condition { column: column.clone(), test })
    };
    spec.iter().filter_map(condition).collect()
}

impl Session<'_> {
    pub(super) fn converted(&self, table: &Table, column: &str, value: &str) -> Result<String> {
        let (its_type, is_bare) =
            (table.partition_type(column), is_bare_number(&self.statement, column, value));
        match self.traits.partition_value(its_type, value, is_bare) {
            Some(converted) => Ok(converted),
            // Spark calls no compiler of Hive's.
            None if self.is_carried => Ok(value.to_owned()),
            None if is_bare && its_type == "date" => {
                Err(Thrown::of("java.lang.RuntimeException", "Cannot convert to Date from: int"))
            }
            None => Err(Thrown::numbered(
                10248,
                format!(
                    "Cannot add partition column {column} of type string as it cannot be converted to type {its_type}"
                ),
            )),
        }
    }

    pub(super) fn converted_spec(&self, table: &Table, spec: &PartitionSpec) -> Result<PartitionSpec> {
        let convert = |(column, value): &(String, Option<String>)| {
            Ok((column.clone(), value.as_ref().map(|it| self.converted(table, column, it)).transpose()?))
        };
        spec.iter().map(convert).collect()
    }

    /// Refuses a clause that names columns which the table is not partitioned by.
    pub(super) fn check_columns(&self, table: &Table, spec: &PartitionSpec) -> Result {
        let named = |separator: &str| match self.traits.partition_spec_error_names_table {
            true => format!("{}{separator}", table.name),
            false => String::new(),
        };
        let refusal = if table.partitioned_by.is_empty() && !spec.is_empty() {
            format!("{}table is not partitioned but partition spec exists: {}", named(" "), spec_text(spec))
        } else if spec.iter().any(|(column, _)| !table.partitioned_by.contains(column)) {
            format!("{}Partition spec {} contains non-partition columns", named(": "), spec_text(spec))
        } else {
            return Ok(());
        };
        Err(self.invalid_spec(refusal))
    }

    /// The values of a clause that must name one whole partition.
    pub(super) fn all_values(&self, table: &Table, spec: &PartitionSpec) -> Result<Vec<String>> {
        self.check_columns(table, spec)?;
        let (values, columns) =
            (leading_values(table, &self.converted_spec(table, spec)?), table.partitioned_by.len());
        if values.iter().any(String::is_empty) {
            return Err(Thrown::numbered(10006, "Partition not found ''''"));
        }
        if values.len() == columns {
            return Ok(values);
        }
        let refusal =
            format!("partition spec {} doesn't contain all ({columns}) partition columns", spec_text(spec));
        Err(self.invalid_spec(refusal))
    }

    fn invalid_spec(&self, refusal: String) -> Thrown {
        Thrown::of(
            if self.traits.partition_spec_error_is_semantic {
                SEMANTIC_EXCEPTION
            } else {
                VALIDATION_FAILURE
            },
            refusal,
        )
    }

    /// The name as most errors give it.
    pub(super) fn name_in_errors(&self, name: &TableName) -> String {
        if self.traits.errors_name_table_as_written {
            name.to_string()
        } else {
            self.full_name(name).to_string()
        }
    }

    pub(crate) fn full_name(&self, name: &TableName) -> FullName {
        FullName {
            database: name.database.clone().unwrap_or_else(|| self.database.clone()),
            table: name.name.clone(),
        }
    }

    pub(crate) fn find_table(&self, name: &TableName) -> Option<Table> {
        self.world.metastore.table(&self.full_name(name)).cloned()
    }

    /// A temporary table may have the name of a table or a view that lasts.
    pub(super) fn is_taken(&self, name: &FullName, by_temporary: bool) -> bool {
        let metastore = &self.world.metastore;
        match by_temporary {
            true => metastore.table(name).is_some_and(|table| table.temporary),
            false => metastore.lasting_table(name).is_some() || metastore.view(name).is_some(),
        }
    }

    /// The table that DDL names.
    pub(super) fn require_table(&self, name: &TableName) -> Result<Table> {
        self.find_table(name).ok_or_else(|| Thrown::numbered(10001, format!("Table not found {name}")))
    }

    /// The table that `INSERT` or `LOAD` writes to.
    pub(super) fn require_target(&self, name: &TableName) -> Result<Table> {
        self.refuse_view_as_target(name)?;
        self.find_table(name).ok_or_else(|| {
            match self.traits.missing_qualified_table_has_no_place && name.database.is_some() {
                true => Thrown::semantic(format!("Line 0:-1 Table not found '{}'", name.name)),
                false => {
                    Thrown::numbered(10001, format!("Line {} Table not found '{}'", name.place, name.name))
                }
            }
        })
    }

    pub(super) fn require_database(&self, name: &str) -> Result {
        let exists = self.world.metastore.has_database(name);
        if exists { Ok(()) } else { Err(Thrown::numbered(10072, format!("Database does not exist: {name}"))) }
    }

    pub(super) fn qualified(&mut self, literal: &PathLiteral) -> Result<Path> {
        let path = Path::parse(&literal.value)?;
        Ok(self.fs().qualify(&path)?)
    }

    pub(super) fn note_skipped(&mut self, name: impl ToString) {
        self.note(Fact::Catalog(CatalogChange::Skipped { name: name.to_string().into() }));
    }
}
