//! Whole scripts, statement by statement.
#![allow(clippy::unwrap_used, clippy::panic, clippy::indexing_slicing)]

use movelab_sql::*;

fn read(script: &str) -> Vec<Statement> {
    read_script(script, Language::Hive, &|_| None)
}

fn told(statement: &Statement) -> String {
    let names = |tables: &[TableName]| Vec::from_iter(tables.iter().map(ToString::to_string)).join(",");
    match statement.status() {
        Status::Modelled => "modelled".to_owned(),
        Status::Harmless(name) => format!("harmless {name}"),
        Status::NotModelled(Unmodelled { name, touches, .. }) if touches.anything => {
            format!("{name}: anything")
        }
        Status::NotModelled(Unmodelled { name, touches, .. }) => {
            format!(
                "{name}: {} > {}{}",
                names(&touches.reads),
                names(&touches.writes),
                touches.paths.concat()
            )
        }
        Status::Unreadable(_) => "unreadable".to_owned(),
    }
}

#[test]
fn each_statement_has_its_status() {
    for (text, expected) in [
        ("ADD JAR hdfs://nn/udf/*.jar", "harmless ADD JAR"),
        ("create temporary function f as 'a.B$C'", "harmless CREATE TEMPORARY FUNCTION"),
        ("SHOW CREATE TABLE t", "harmless SHOW"),
        ("EXPLAIN INSERT INTO t SELECT 1", "harmless EXPLAIN"),
        ("GRANT SELECT ON TABLE t TO ROLE r", "harmless GRANT"),
        ("RESET", "harmless RESET"),
        ("!echo it's done", "harmless !"),
        ("ALTER TABLE t ADD COLUMNS (a int) CASCADE", "harmless ALTER TABLE … ADD COLUMNS"),
        ("MSCK REPAIR TABLE t SYNC PARTITIONS", "modelled"),
        ("ANALYZE TABLE t PARTITION (dt) COMPUTE STATISTICS FOR COLUMNS a, b", "modelled"),
        ("ALTER TABLE t PARTITION (dt=1) CONCATENATE", "modelled"),
        ("CREATE OR REPLACE VIEW v (a COMMENT 'x') COMMENT 'y' AS SELECT a FROM t", "modelled"),
        ("CREATE TEMPORARY EXTERNAL TABLE t (a int) LOCATION '/t'", "modelled"),
        ("MERGE INTO d.t a USING s b ON a.k = b.k WHEN MATCHED THEN UPDATE SET v = 1", "MERGE: s > d.t"),
        ("DELETE FROM t WHERE k IN (SELECT k FROM s x, u)", "DELETE FROM: s,u > t"),
        ("EXPORT TABLE t TO '/out'", "EXPORT: t > /out"),
        ("ALTER TABLE t EXCHANGE PARTITION (dt=1) WITH TABLE u", "ALTER TABLE … EXCHANGE:  > t,u"),
        ("!hdfs dfs -rm -r /data/t", "!:  > /data/t"),
        ("!echo a > /tmp/b", "!: anything"),
        ("source other.hql", "source: anything"),
        ("INSRT INTO t SELECT 1", "unreadable"),
        ("SHOW TABLES\nDROP TABLE t", "unreadable"),
        ("ADD JAR a.jar\nINSERT INTO t SELECT 1", "unreadable"),
        ("CACHE TABLE t", "unreadable"),
    ] {
        assert_eq!(Vec::from_iter(read(text).iter().map(told)), [expected], "{text}");
    }
}

#[test]
fn spark_has_forms_of_its_own() {
    let script = "SET day=1; CACHE TABLE t; UNCACHE TABLE t; CACHE TABLE c SELECT * FROM t; \
                  CREATE OR REPLACE TEMP VIEW v AS SELECT * FROM t_${day}; ALTER TABLE t RECOVER PARTITIONS; VACUUM t";
    let all = Vec::from_iter(read_script(script, Language::Spark, &|_| None).iter().map(told));
    let harmless = ["harmless CACHE TABLE", "harmless UNCACHE TABLE"];
    assert_eq!(all, [&["modelled"][..], &harmless, &["modelled"; 3], &["VACUUM:  > t"]].concat());
}

#[test]
fn forms_that_real_scripts_have_are_read() {
    let of_hive = [
        "# daily\nINSERT INTO t SELECT .5 * a FROM s WHERE k IN ${keys}",
        "INSERT INTO t SELECT \\`(dt)?+.+\\` FROM s",
        "WITH w (a, b) AS (SELECT 1, 2) SELECT * FROM w",
        "SET q=\nSELECT 1",
    ];
    let of_spark = [
        "SELECT * FROM (SELECT * FROM s) x PIVOT (sum(a) FOR k IN (1, 2))",
        "SELECT * FROM VALUES (1, 2), (3, 4) AS v (a, b) JOIN range(9)",
        "CREATE TABLE t USING orc SELECT a FROM s LATERAL VIEW explode(b) AS a",
        "CREATE TEMPORARY VIEW v (a) AS VALUES (1), (2)",
    ];
    for (language, texts) in [(Language::Hive, of_hive), (Language::Spark, of_spark)] {
        for text in texts {
            assert_eq!(
                Vec::from_iter(read_script(text, language, &|_| None).iter().map(told)),
                ["modelled"],
                "{text}"
            );
        }
    }
    assert_eq!(told(&read("INSERT INTO t SELECT * FROM s LIMIT ${n}")[0]), "INSERT: s > t");
    assert_eq!(told(&read("CREATE TABLE ${t} USING orc")[0]), "unreadable");
}

#[test]
fn an_unreadable_statement_never_stops_the_rest() {
    for slip in ["SELECT (a FROM s", "SELECT 'a FROM s", "SELECT \"a FROM s", "SELEC 1", "SELECT a) FROM s"] {
        let script = format!("USE d;\n{slip};\nDROP TABLE t;\nLOAD DATA INPATH '/x' INTO TABLE u;");
        let statements = read(&script);
        let all = Vec::from_iter(statements.iter().map(told));
        assert_eq!(all, ["modelled", "unreadable", "modelled", "modelled"], "{slip}");
        assert_eq!(&script[statements[1].span.clone()], slip);
        assert!(parse_as_run(&script, &|_| None).is_err());
    }
}

#[test]
fn templates_are_unknown_values() {
    for template in
        ["{{ ds }}", "${bizdate}", "$dt", "#{day}", "{{ macros.ds_add(ds, -1) }}", "$[yyyyMMdd-1]"]
    {
        for value in [template.to_owned(), format!("'{template}'")] {
            let insert =
                read(&format!("INSERT INTO t PARTITION (dt={value}) SELECT a FROM s WHERE dt = {value}"));
            assert_eq!(
                (told(&insert[0]), &insert[0].unknowns),
                ("modelled".into(), &vec![template.to_owned()])
            );
            assert_eq!(passing(&format!("dt = {value}")), "?????");
            let drop = read(&format!("ALTER TABLE t DROP PARTITION (dt < {value})"));
            assert_eq!(told(&drop[0]), "ALTER TABLE:  > t");
        }
    }
    assert_eq!(told(&read("DROP TABLE ${db}.t_$dt")[0]), "DROP TABLE:  > ${db}.t_$dt");
    assert_eq!(told(&read("USE ${db}; DROP TABLE t")[1]), "DROP TABLE:  > ${db}.t");
    assert!(may_be_same("t_${dt}", "t_1") && !may_be_same("t_${dt}", "u_1"));
    let plain =
        read(r#"SELECT f(a, '$.b', '$[0]', '^\\p{L}{2}$', '{"a":{"b":1}}', 'x_$folder$') FROM s -- $dt"#);
    assert_eq!((told(&plain[0]), plain[0].unknowns.len()), ("modelled".into(), 0));
}

#[test]
fn the_caller_fills_in_templates() {
    let defined = |name: &str| (name == "hivevar:ds").then(|| "7".to_owned());
    let statements = read_script("DROP TABLE t_{{ ds }}_${ds}_#{ds}_$ds", Language::Hive, &defined);
    assert_eq!(statements[0].text, "DROP TABLE t_7_7_7_7");
}

/// For five days around a leap day: `y`, `n`, or `?` where it is not known.
fn passing(condition: &str) -> String {
    let statement =
        read(&format!("SET {CURRENT_TIME}=2024-03-01 02:00:00; SELECT * FROM s WHERE {condition}")).remove(1);
    let StatementKind::Select(query) = statement.kind else { panic!("{condition}") };
    let test = &query.sources[0].conditions.iter().find(|it| it.column == "dt").unwrap().test;
    let days = ["2024-01-31", "2024-02-28", "2024-02-29", "2024-03-01", "2024-03-31"];
    days.iter().map(|day| test.accepts(day).map_or('?', |passes| if passes { 'y' } else { 'n' })).collect()
}

#[test]
fn date_functions_prune_partitions() {
    for (condition, expected) in [
        ("dt BETWEEN date_sub('2024-03-01', 2) AND '2024-03-01'", "nyyyn"),
        ("dt = date_add(current_date(), -1)", "nnynn"),
        ("dt IN (add_months('2024-01-30', 1), add_months('2024-02-29', 1))", "nnyny"),
        ("dt = last_day('2024-02-03 10:00:00')", "nnynn"),
        ("trunc('2024-03-15', 'MM') <= dt", "nnnyy"),
        ("dt = concat(date_format('2024-02-03', 'yyyy-MM'), '-', 28)", "nynnn"),
        ("dt = from_unixtime(unix_timestamp('20240301', 'yyyyMMdd') - 86400, 'yyyy-MM-dd')", "nnynn"),
        ("substr(dt, 1, 7) = substr(to_date(current_timestamp), 0, 7)", "nnnyy"),
        ("regexp_replace(s.dt, '-', '') > 20240228", "nnyyy"),
        ("datediff('2024-03-01', dt) BETWEEN 1 AND 2", "nyynn"),
        ("month(dt) = 2", "nyynn"),
        ("dt LIKE '2024-03%'", "nnnyy"),
        ("dt = date_sub('20240301', 1)", "?????"),
        ("dt = date_sub('2024-02-30', 1)", "?????"),
        ("date_format(dt, 'YYYY') = '2024'", "?????"),
        ("dt = from_unixtime(1709251200, 'yyyy-MM-dd')", "?????"),
    ] {
        assert_eq!(passing(condition), expected, "{condition}");
    }
    let StatementKind::Select(query) = read("SELECT * FROM s WHERE dt = current_date").remove(0).kind else {
        panic!()
    };
    assert_eq!(query.sources[0].conditions[0].test, Test::Unknown);
}

#[test]
fn a_read_through_a_view_is_a_read_of_its_tables() {
    let definition = "CREATE VIEW v AS SELECT a || b, dt FROM s WHERE dt >= 2";
    let StatementKind::CreateView(create) = read(definition).remove(0).kind else { panic!() };
    let views = |name: &TableName| match name.name.as_str() {
        "v" => Some(View { text: create.text.clone(), database: "d".into() }),
        "own" => Some(View { text: "SELECT * FROM own".into(), database: "d".into() }),
        _ => None,
    };
    let through = |text: &str| {
        read(text)[0].through_views(
            Language::Hive,
            &Context { now: None, views: &views, rewrites: Default::default() },
        )
    };
    let Ok(StatementKind::Select(query)) = through("SELECT * FROM v x WHERE x.dt < 4") else { panic!() };
    assert_eq!((query.sources[0].table.to_string(), query.sources[0].conditions.len()), ("d.s".into(), 2));
    assert!(through("SELECT * FROM own").is_err());
}

#[test]
fn an_outline_keeps_no_secret_of_these_statements() {
    let script = "ADD JAR s3a://k:hunter2@b/a.jar; !connect jdbc:hive2://h u hunter2; UPDATE t SET a = 'hunter2'; \
                  CREATE VIEW v COMMENT 'hunter2' AS SELECT 'hunter2' FROM s WHERE upper(a) = 'hunter2'; hunter2; \
                  ALTER TABLE t SET SERDEPROPERTIES ('k'='hunter2'); ALTER TABLE t SET FILEFORMAT hunter2; \
                  ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS hunter2; RESET a=hunter2";
    for statement in read(script) {
        let text = outline(&statement, &str::to_owned, &|_| vec!["dt".into()]).text;
        assert!(!text.to_lowercase().contains("hunter2"), "{text}");
    }
}
