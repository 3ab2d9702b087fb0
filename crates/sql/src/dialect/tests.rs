//! Each form of another engine, beside the HiveQL that means the same.

use crate::*;

fn lenient(text: &str) -> Statement {
    parse_any_dialect(text, &|_| None).unwrap_or_else(|error| panic!("{text}: {error:?}")).remove(0)
}

#[test]
fn other_engines_are_read_and_hive_still_refuses_them() {
    for (text, in_hive) in [
        (
            "CREATE TABLE spark_catalog.dw.t (\n id BIGINT,\n m MAP<STRING, INT>,\n dt STRING)\nUSING parquet\n\
             OPTIONS (\n `serialization.format` '1', password = 'pw', path 'hdfs://ns/t')\nPARTITIONED BY (dt)\n\
             COMMENT 'c'\nTBLPROPERTIES (\n 'auto.purge' = 'true')",
            "CREATE EXTERNAL TABLE dw.t (line string) PARTITIONED BY (dt string) STORED AS PARQUET \
             LOCATION 'hdfs://ns/t' TBLPROPERTIES ('auto.purge'='true')",
        ),
        (
            "CREATE TABLE t USING org.apache.spark.sql.orc PARTITIONED BY (dt, days(ts)) AS SELECT * FROM s",
            "CREATE TABLE t PARTITIONED BY (dt string) STORED AS ORC AS SELECT * FROM s",
        ),
        (
            "CREATE TABLE hive.\"Dw\".t (a row(x int, y int), dt varchar, hr integer) WITH (\n external_location = '/t',\n \
             format = 'ORC', partitioned_by = ARRAY['dt','hr'], bucket_count = 4, auto_purge = true)",
            "CREATE EXTERNAL TABLE dw.t (line string) PARTITIONED BY (dt string, hr string) \
             CLUSTERED BY (line) INTO 4 BUCKETS STORED AS ORC LOCATION '/t' TBLPROPERTIES ('auto.purge'='true')",
        ),
        (
            "CREATE TABLE t WITH (format = 'CSV') AS SELECT * FROM hive.d.s WITH DATA",
            "CREATE TABLE t STORED AS TEXTFILE AS SELECT * FROM d.s",
        ),
        ("CREATE SCHEMA hive.d WITH (location = '/d')", "CREATE SCHEMA d LOCATION '/d'"),
        ("USE hive.d", "USE d"),
        (
            "INSERT INTO \"hive\".\"d\".\"t\" SELECT \"a\" FROM \"s\" WHERE \"dt\" = '1'",
            "INSERT INTO d.t SELECT * FROM s WHERE dt = '1'",
        ),
        (
            "INSERT OVERWRITE t PARTITION (dt) [NOSHUFFLE, CLUSTERED] SELECT STRAIGHT_JOIN a[0] FROM a JOIN [BROADCAST] b",
            "INSERT OVERWRITE TABLE t PARTITION (dt) SELECT *, rand() AS dt FROM a t1 CROSS JOIN b t2",
        ),
        (
            "INSERT OVERWRITE DIRECTORY '/o' USING csv OPTIONS (header true) SELECT * FROM s",
            "INSERT OVERWRITE DIRECTORY '/o' STORED AS TEXTFILE SELECT * FROM s",
        ),
        (
            "INSERT OVERWRITE DIRECTORY USING parquet OPTIONS ('path' = '/o') SELECT * FROM s",
            "INSERT OVERWRITE DIRECTORY '/o' STORED AS PARQUET SELECT * FROM s",
        ),
    ] {
        assert!(parse(text).is_err(), "{text}");
        let printed = outline(&lenient(text), &str::to_owned, &|_| vec!["dt".to_owned()]);
        assert_eq!(printed, Outline { text: in_hive.to_owned(), is_whole: false });
        assert!(parse(in_hive).is_ok(), "{in_hive}");
    }
}

#[test]
fn a_spark_table_names_its_source_and_is_external_only_with_a_place() {
    let StatementKind::CreateTable(table) =
        lenient("CREATE TABLE t (id INT, dt STRING) USING PARQUET PARTITIONED BY (dt)").kind
    else {
        panic!()
    };
    assert_eq!((table.using.as_deref(), table.external), (Some("parquet"), false));
    assert_eq!((table.columns, table.partitioned_by), (vec!["id".to_owned()], vec!["dt".to_owned()]));
}

#[test]
fn a_text_in_double_quotes_is_still_a_value() {
    let text = "INSERT OVERWRITE TABLE t PARTITION (dt=\"1\") SELECT \"x\" FROM s WHERE dt = \"2\"";
    assert_eq!(lenient(text), parse(text).unwrap().remove(0));
}

#[test]
fn a_truncate_without_table_is_printed_with_it() {
    let printed = outline(&lenient("TRUNCATE d.t"), &str::to_owned, &|_| Vec::new());
    assert_eq!(printed, Outline { text: "TRUNCATE TABLE d.t".to_owned(), is_whole: false });
}
