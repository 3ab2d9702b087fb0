//! Prints `CREATE TABLE` and `ALTER TABLE`.

use std::collections::BTreeSet;

use super::Printer;
use super::spelling::{clauses, condition, list, name, quoted, table, when};
use crate::select::Destination;
use crate::{AlterTable, Analysis, Analyze, CreateTable, CreateView, NewPartition};

/// Table properties that are on or off. Hive reads their names in this case only.
const SWITCHES: [&str; 5] = ["auto.purge", "skip.trash", "external.table.purge", "EXTERNAL", "transactional"];
const SWITCH_VALUES: [&str; 4] = ["true", "TRUE", "false", "FALSE"];
/// A part of a format's name or class, and Hive's word for that format.
const FORMATS: [(&str, &str); 8] = [
    ("TEXT", "TEXTFILE"),
    ("ORC", "ORC"),
    ("PARQUET", "PARQUET"),
    ("AVRO", "AVRO"),
    ("RCFILE", "RCFILE"),
    ("JSONFILE", "JSONFILE"),
    ("DELTA", "PARQUET"),
    ("ICEBERG", "PARQUET"),
];
/// The types of a partition column that give its values other names or other reducers than text does.
const KEPT_TYPES: &str = "int integer smallint tinyint bigint date timestamp decimal double float boolean";
/// A larger number may be anything but a count of files.
const MAX_BUCKETS: u64 = 4096;
const OTHER_FORMAT: &str = "SEQUENCEFILE";

impl Printer<'_> {
    pub(super) fn create_table(&self, create: &CreateTable) -> String {
        let partition_columns = (create.partitioned_by.iter().enumerate())
            .map(|(index, column)| typed(column, create.partition_types.get(index)));
        let provided = create.using.as_deref().filter(|provider| *provider != "hive");
        let dynamic = if self.on_spark.is_some() { create.partitioned_by.as_slice() } else { &[] };
        let query =
            create.as_select.as_ref().map(|query| self.select(query, Destination::Files, dynamic).text());
        let using = self.using(provided);
        // Spark takes the types of a data source table's partition columns from its columns or its query.
        let (columns, partitioned_by) = match (&using, create.columns.is_empty()) {
            (Some(_), is_untyped) => {
                let all = ["line string".to_owned()].into_iter().chain(partition_columns);
                let all =
                    if is_untyped { String::new() } else { format!("({})", Vec::from_iter(all).join(", ")) };
                (all, list("PARTITIONED BY", create.partitioned_by.iter().map(|it| name(it))))
            }
            (None, is_untyped) => (
                when(!is_untyped, &stand_in_columns(create)).to_owned(),
                list("PARTITIONED BY", partition_columns),
            ),
        };
        clauses(&[
            "CREATE",
            when(create.temporary, "TEMPORARY"),
            when(create.external && using.is_none(), "EXTERNAL"),
            "TABLE",
            when(create.if_not_exists, "IF NOT EXISTS"),
            &table(&create.table),
            &create.like.as_ref().map(|like| format!("LIKE {}", table(like))).unwrap_or_default(),
            &columns,
            using.as_deref().unwrap_or_default(),
            &partitioned_by,
            &create.buckets.map(clustered).unwrap_or_default(),
            &stored_as(create.stored_as.as_deref().or(provided).filter(|_| using.is_none())),
            &self.location(create.location.as_ref()),
            &list("TBLPROPERTIES", create.properties.iter().filter_map(property)),
            &query.map(|query| format!("AS {query}")).unwrap_or_default(),
        ])
    }

    pub(super) fn create_view(&self, create: &CreateView) -> String {
        clauses(&[
            "CREATE",
            when(create.or_replace, "OR REPLACE"),
            when(create.temporary, "TEMPORARY"),
            "VIEW",
            when(create.if_not_exists, "IF NOT EXISTS"),
            &table(&create.view),
            "AS",
            &self.select(&create.query, Destination::Files, &[]).text(),
        ])
    }

    pub(super) fn analyze(&self, analyze: &Analyze) -> String {
        let depth = match analyze.depth {
            Analysis::Files => "NOSCAN",
            Analysis::Rows => "",
            Analysis::Columns => "FOR COLUMNS",
        };
        let partition = self.partition(&analyze.partition);
        clauses(&["ANALYZE TABLE", &table(&analyze.table), &partition, "COMPUTE STATISTICS", depth])
    }

    pub(super) fn alteration(&self, change: &AlterTable) -> String {
        match change {
            AlterTable::AddPartitions { if_not_exists, partitions } => {
                let partitions = Vec::from_iter(partitions.iter().map(|new| self.new_partition(new)));
                clauses(&["ADD", when(*if_not_exists, "IF NOT EXISTS"), &partitions.join(" ")])
            }
            AlterTable::DropPartitions { if_exists, partitions, purge } => {
                let partitions =
                    partitions.iter().map(|tests| list("PARTITION", tests.iter().map(condition)));
                let partitions = Vec::from_iter(partitions).join(", ");
                clauses(&["DROP", when(*if_exists, "IF EXISTS"), &partitions, when(*purge, "PURGE")])
            }
            AlterTable::Concatenate { partition } => clauses(&[&self.partition(partition), "CONCATENATE"]),
            AlterTable::SetLocation { partition, location } => {
                clauses(&[&self.partition(partition), "SET", &self.location(Some(location))])
            }
            AlterTable::SetFormat { partition, format } => clauses(&[
                &self.partition(partition),
                &stored_as(Some(format)).replace("STORED AS", "SET FILEFORMAT"),
            ]),
            AlterTable::SetBuckets(count) => count.map_or_else(|| "NOT CLUSTERED".to_owned(), clustered),
            AlterTable::SetPartitionType(column, to) => {
                format!("PARTITION COLUMN ({})", typed(column, Some(to)))
            }
            AlterTable::Rename { to } => format!("RENAME TO {}", table(to)),
            AlterTable::SetProperties(properties) => {
                let kept = Vec::from_iter(properties.iter().filter_map(property)).join(", ");
                format!("SET TBLPROPERTIES ({})", if kept.is_empty() { "'comment'=''" } else { &kept })
            }
        }
    }

    fn new_partition(&self, NewPartition { values, location }: &NewPartition) -> String {
        let spec = values.iter().map(|(column, value)| (column.clone(), Some(value.clone()))).collect();
        clauses(&[&self.partition(&spec), &self.location(location.as_ref())])
    }
}

/// One column, and a second where Hive refuses a name that comes twice.
fn stand_in_columns(CreateTable { columns, partitioned_by, .. }: &CreateTable) -> String {
    let own = if partitioned_by.iter().any(|it| it == "line") { "whole_line" } else { "line" };
    let has_twins = BTreeSet::from_iter(columns).len() < columns.len();
    let of_partition = partitioned_by.iter().find(|it| columns.contains(it)).map(String::as_str);
    let all = [own].into_iter().chain(has_twins.then_some(own).or(of_partition));
    format!("({})", Vec::from_iter(all.map(|it| format!("{} string", name(it)))).join(", "))
}

fn typed(column: &str, its_type: Option<&String>) -> String {
    let kept = its_type.map(String::as_str).filter(|it| KEPT_TYPES.split(' ').any(|kept| kept == *it));
    format!("{} {}", name(column), kept.unwrap_or("string"))
}

fn clustered(buckets: u64) -> String {
    format!("CLUSTERED BY (line) INTO {} BUCKETS", if buckets <= MAX_BUCKETS { buckets } else { 1 })
}

pub(super) fn stored_as(format: Option<&str>) -> String {
    let Some(format) = format.map(str::to_ascii_uppercase) else { return String::new() };
    let format = if matches!(format.as_str(), "CSV" | "JSON") { "TEXT" } else { &format };
    let known = FORMATS.iter().find(|(part, _)| format.contains(part));
    format!("STORED AS {}", known.map_or(OTHER_FORMAT, |(_, word)| word))
}

/// A value that means nothing is printed as the one that Hive takes it for.
fn property((key, value): &(String, String)) -> Option<String> {
    let value = match key.as_str() {
        "transactional_properties" if value.eq_ignore_ascii_case("insert_only") => "insert_only",
        "transactional_properties" => "default",
        key if SWITCHES.contains(&key) => {
            let meant = if value.eq_ignore_ascii_case("true") { "true" } else { "false" };
            SWITCH_VALUES.into_iter().find(|spelling| spelling == value).unwrap_or(meant)
        }
        _ => return None,
    };
    Some(format!("{}={}", quoted(key), quoted(value)))
}
