//! What a table's definition, and the version's ways with a query, do to a row.

use movelab_review::{Effect, Options, Replaces};

use crate::*;

fn effect(review: &Review, row: usize) -> &Effect {
    rows(review)[row].effect.as_ref().unwrap()
}

fn on(hive: &str, cluster: &[&str], script: &str) -> Review {
    checked_with(cluster, &[script], Options { hive: Some(hive.into()), ..Options::default() })
}

/// As `SHOW CREATE TABLE` prints it, with no `;`.
fn defined(name: &str, clauses: &str) -> String {
    format!("CREATE TABLE `dw.{name}`(\n  `id` int)\n{clauses}\nLOCATION\n  'hdfs://ns{W}/dw.db/{name}'\n")
}

const BY_DAY: &str = "PARTITIONED BY (\n  `dt` string)\n";
const JOIN_FILES: &str = "ALTER TABLE dw.sales PARTITION (dt='2026-01-02') CONCATENATE;";

#[test]
fn a_bucketed_table_gets_a_file_for_each_bucket_and_they_are_no_finding() {
    let shown = defined("sales", &format!("{BY_DAY}CLUSTERED BY (\n  id)\nINTO 32 BUCKETS\nSTORED AS ORC"));
    let described = format!(
        "hive> describe formatted dw.sales;\nLocation:\thdfs://ns{W}/dw.db/sales\nNum Buckets:\t32\n"
    );
    for definition in [shown, described] {
        let script = format!(
            "{COPY}\n{JOIN_FILES}\nLOAD DATA INPATH '/in/a.orc' INTO TABLE dw.sales PARTITION (dt='1');"
        );
        let review = on("3.1", &[PEOPLE, &listing(), &definition], &script);
        assert_eq!(told(&review), ["checked", "checked failed", "not-modelled"]);
        assert_eq!(effect(&review, 0).files, 32);
    }
}

#[test]
fn definitions_need_no_semicolon_between_them_and_a_view_is_one() {
    let all = defined("raw", BY_DAY)
        + "CREATE VIEW `dw.first` AS select `raw`.`id` from `dw`.`raw` where `raw`.`dt` = '2026-01-01'\n"
        + &defined("sales", &format!("{BY_DAY}STORED AS PARQUET"));
    let review = on(
        "2.3",
        &[PEOPLE, &listing(), &all],
        &format!("CREATE TABLE dw.a AS SELECT * FROM dw.first;\n{JOIN_FILES}"),
    );
    assert_eq!((review.cluster_files[2].tables, review.cluster_files[2].unread), (3, 0));
    assert_eq!(told(&review), ["checked", "checked failed"]);
    assert_eq!(effect(&review, 0).bytes, 300 << 20);
}

#[test]
fn a_range_of_partitions_goes_by_the_columns_type() {
    let hour = |hour: u32| listed("-rw-r-----", "etl", 100, &format!("dw.db/hourly/hr={hour}/000000_0"));
    let tree =
        listing() + &listed("drwxr-x---", "etl", 0, "dw.db/hourly") + &String::from_iter((0..24).map(hour));
    let dropped = |definition: &str| {
        let review =
            on("2.3", &[PEOPLE, &tree, definition], "ALTER TABLE dw.hourly DROP PARTITION (hr < 3);");
        let Replaces::Data { partitions, .. } = effect(&review, 0).replaces else {
            panic!("nothing is dropped")
        };
        partitions
    };
    let typed = |its_type: &str| defined("hourly", &format!("PARTITIONED BY (`hr` {its_type})"));
    let on_oldest =
        on("0.13", &[PEOPLE, &tree, &typed("int")], "USE dw; ALTER TABLE hourly DROP PARTITION (hr < 3);");
    assert!(matches!(effect(&on_oldest, 1).replaces, Replaces::Data { partitions: 3, .. }));
    // As text, 10 to 23 come before 3 too.
    assert_eq!([dropped(&typed("int")), dropped(&typed("string")), dropped(PEOPLE)], [3, 17, 3]);
}

#[test]
fn old_hive_reads_every_partition_for_unix_timestamp_and_writes_only_the_wanted_rows() {
    let script = "SET hive.merge.mapfiles=false;\nSET mapred.max.split.size=400000000;\n\
        SET hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;\n\
        CREATE TABLE dw.a AS SELECT * FROM dw.raw WHERE dt = from_unixtime(unix_timestamp('20260102', 'yyyyMMdd'), 'yyyy-MM-dd');";
    let [old, new] = ["1.2", "2.3"].map(|hive| on(hive, &[PEOPLE, &listing()], script));
    assert_eq!(effect(&old, 3).files, 3 * effect(&new, 3).files);
    assert_eq!([effect(&old, 3).bytes, effect(&new, 3).bytes], [300 << 20; 2]);
    assert!(format!("{:?}", rows(&old)[3].assumptions).contains("prunes no partition"));
}

#[test]
fn a_function_that_the_version_lacks_fails_unless_the_script_makes_it() {
    let script = "CREATE TABLE dw.a AS SELECT replace(id, '-', '') FROM dw.raw;";
    let told_on = |hive, script: &str| told(&on(hive, &[PEOPLE, &listing()], script));
    assert_eq!([told_on("1.2", script), told_on("2.3", script)], [["checked failed"], ["checked"]]);
    assert_eq!(
        told_on("1.2", &format!("CREATE TEMPORARY FUNCTION replace AS 'a.B';\n{script}")),
        ["harmless", "checked"]
    );
}

#[test]
fn a_query_of_constants_writes_one_small_file() {
    let review = checked("INSERT INTO dw.sales PARTITION (dt='1') SELECT 'done', current_timestamp;");
    assert!(effect(&review, 0).files == 1 && effect(&review, 0).bytes < 1000);
}

#[test]
fn each_target_of_a_multi_insert_on_spark_has_its_own_size() {
    let script = "FROM dw.raw INSERT OVERWRITE TABLE dw.sales PARTITION (dt='2026-01-03') SELECT id\n\
        INSERT OVERWRITE DIRECTORY '/tmp/out' SELECT id;";
    let options =
        Options { spark: Some("3.5".into()), sizes: pairs(&[("/tmp/out", "7M")]), ..Options::default() };
    assert_eq!(effect(&checked_with(&[PEOPLE, &listing()], &[script], options), 0).bytes, (50 + 7) << 20);
}

#[test]
fn a_warehouse_is_found_through_the_variables_of_a_site_file() {
    let property =
        |name: &str, value: &str| format!("<property><name>{name}</name><value>{value}</value></property>");
    for start in ["${base}/hive", "${fs.defaultFS}/user/hive", "${elsewhere}"] {
        let site = property("hive.metastore.warehouse.dir", &format!("{start}/warehouse"))
            + &property("base", "/user");
        let options = Options { with_scenarios: true, ..Options::default() };
        let review = checked_with(
            &[PEOPLE, &listing(), &site],
            &["CREATE TABLE dw.a AS SELECT * FROM dw.raw;"],
            options,
        );
        assert_eq!(told(&review), ["checked"], "{start}");
        assert!(!rows(&review)[0].scenario.as_ref().unwrap().contains("${"));
    }
}

#[test]
fn a_new_table_is_checked_in_the_warehouse_that_an_upgrade_makes() {
    let options = Options { to: Some("hdp-cdp".into()), ..Options::default() };
    let review = checked_with(
        &[&listing().replace("x---", "xr-x").replace("-r-----", "-r--r--"), PEOPLE],
        &["CREATE TABLE dw.a AS SELECT * FROM dw.raw;"],
        options,
    );
    assert_eq!(rows(&review)[0].gap, None);
}

#[test]
fn a_new_partitioned_table_gets_the_days_that_its_query_reads() {
    let script = "CREATE TABLE dw.a USING orc PARTITIONED BY (dt) AS\n\
        SELECT r.id, r.dt FROM dw.raw r JOIN dw.lookup l ON r.id = l.id WHERE r.dt > '2026-01-01';";
    let options = Options { spark: Some("3.5".into()), ..Options::default() };
    assert_eq!(effect(&checked_with(&[PEOPLE, &listing()], &[script], options), 0).partitions, 2);
}

#[test]
fn a_transactional_table_is_not_checked_before_hive_3_1() {
    let shown =
        defined("sales", &format!("{BY_DAY}STORED AS ORC")) + "TBLPROPERTIES ('transactional'='true')";
    let delta = listed("drwxr-x---", "etl", 0, "dw.db/sales/dt=2026-01-02/delta_0000001_0000001_0000");
    for evidence in [shown, delta] {
        assert_eq!(told(&on("2.3", &[PEOPLE, &listing(), &evidence], COPY)), ["not-modelled"]);
        assert_eq!(told(&on("3.1", &[PEOPLE, &listing(), &evidence], COPY)), ["checked"]);
    }
}

#[test]
fn hive_shows_a_data_source_table_of_sparks_by_a_property() {
    let shown = defined("sales", BY_DAY) + "TBLPROPERTIES ('spark.sql.sources.provider'='parquet')";
    let script = "INSERT OVERWRITE TABLE dw.sales PARTITION (dt) SELECT * FROM dw.raw WHERE dt='2026-01-03';";
    let options = Options { spark: Some("3.5".into()), ..Options::default() };
    assert_eq!(
        told(&checked_with(&[PEOPLE, &listing(), &shown], &[script], options)),
        ["checked data-lost access-widened"]
    );
}
