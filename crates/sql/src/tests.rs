//! Text in, statement or error out.

use crate::*;

fn one(text: &str) -> StatementKind {
    let mut statements = parse(text).unwrap();
    assert_eq!(statements.len(), 1, "{text}");
    statements.remove(0).kind
}

fn inserts(text: &str) -> Vec<Insert> {
    let StatementKind::Insert(inserts) = one(text) else { panic!("not an insert: {text}") };
    inserts
}

fn query(select: &str) -> Query {
    let (with, select) =
        select.split_at(if select.starts_with("WITH") { select.rfind("SELECT").unwrap() } else { 0 });
    let Input::Query(query) = inserts(&format!("{with}INSERT INTO t {select}")).remove(0).input else {
        panic!()
    };
    query
}

/// Each source, with the values among 1 to 4 that its conditions on `dt` let through.
fn scans(select: &str) -> String {
    let describe = |source: &Source| {
        let passes = |value: &&str| {
            source.conditions.iter().all(|it| it.column != "dt" || it.test.accepts(value) != Some(false))
        };
        format!("{}:{}", source.table, ["1", "2", "3", "4"].into_iter().filter(passes).collect::<String>())
    };
    query(select).sources.iter().map(describe).collect::<Vec<_>>().join(" ")
}

/// The line and the column, both from 1, and what is wrong there.
fn error(text: &str) -> ((usize, usize), HqlErrorKind) {
    let error = parse(text).unwrap_err();
    let lines = Vec::from_iter(text[..error.offset].split('\n'));
    ((lines.len(), lines.last().unwrap().chars().count() + 1), error.kind)
}

fn unexpected(expected: Expected, found: &str) -> HqlErrorKind {
    HqlErrorKind::Unexpected { expected, found: Some(found.to_owned()).filter(|found| !found.is_empty()) }
}

#[test]
fn statements_are_read_as_people_write_them() {
    let insert =
        inserts("-- it's daily;\ninsert overwrite table `Temp`.test select id，name from dwd.tk ;").remove(0);
    assert!(
        matches!(insert.target, Target::Table { table, overwrite: true, .. } if table.to_string() == "temp.test")
    );
    assert!(matches!(insert.input, Input::Query(query) if query.sources[0].table.to_string() == "dwd.tk"));

    let text = "insert overwrite directory\"ks3://b/x;y/\" row format delimited fields terminated by '\\t' stored as orc select 1";
    assert!(matches!(&inserts(text)[0].target,
        Target::Directory { path, local: false, stored_as: Some(format) } if path.value == "ks3://b/x;y/" && format == "ORC"));
}

#[test]
fn places_are_those_that_hive_quotes() {
    let statements = parse("USE d;\n  LOAD DATA INPATH '/x'\nINTO TABLE t PARTITION (DT=1)").unwrap();
    let StatementKind::LoadData(load) = &statements[1].kind else { panic!() };
    assert_eq!((load.path.place.to_string(), load.path.written.as_str()), ("1:17".into(), "'/x'"));
    assert_eq!(load.table.place.to_string(), "2:11");
    assert_eq!(load.partition, [("dt".into(), Some("1".into()))]);
    assert_eq!(statements[0].span, 0..5);
}

#[test]
fn commands_keep_their_raw_text() {
    let setting = Set::Setting { key: "a.b-c".into(), value: "/it's/*".into() };
    assert_eq!(one("set hiveconf:a.b-c = /it's/* ;"), StatementKind::Set(setting));
    assert_eq!(one("SET a.b"), StatementKind::Set(Set::Show { key: "a.b".into() }));
    assert_eq!(one("dfs -rm /a/*/b;"), StatementKind::Dfs { arguments: "-rm /a/*/b".into() });
}

#[test]
fn variables_come_from_the_script_and_the_session() {
    let script = "SET hivevar:t=sales; SET day=${hiveconf:year}-01; TRUNCATE TABLE ${t} PARTITION (a='${hiveconf:day}', b='${no}')";
    let statements = parse_with(script, &|name| (name == "year").then(|| "2020".into())).unwrap();
    assert_eq!(statements[2].text, "TRUNCATE TABLE sales PARTITION (a='2020-01', b='${no}')");
    assert_eq!(error("DROP TABLE ${t}"), ((1, 12), HqlErrorKind::UndefinedVariable("t".into())));
    assert_eq!(error("SET hivevar:a=${a}${a}; USE ${a}").1, HqlErrorKind::EndlessVariable);
    assert_eq!(error("SET hivevar:t=long_name;\nDROP TABLE ${t} x").0, (2, 17));
}

#[test]
fn create_table_takes_what_show_create_table_prints() {
    let StatementKind::CreateTable(create) = one(
        "CREATE EXTERNAL TABLE IF NOT EXISTS `d.t`(`a` map<string,array<int>> COMMENT 'x', b decimal(3,1))
         COMMENT '表' PARTITIONED BY (dt string) CLUSTERED BY (b) SORTED BY (b DESC) INTO 4 BUCKETS
         ROW FORMAT SERDE 's' WITH SERDEPROPERTIES ('k'='v') STORED AS INPUTFORMAT 'i' OUTPUTFORMAT 'o'
         LOCATION 'hdfs://nn/t' TBLPROPERTIES ('auto.purge'='true')",
    ) else {
        panic!()
    };
    assert!(create.external && create.if_not_exists);
    assert_eq!(create.table.database.as_deref(), Some("d"));
    assert_eq!((create.columns, create.partitioned_by), (vec!["a".into(), "b".into()], vec!["dt".into()]));
    assert_eq!((create.buckets, create.location.unwrap().value), (Some(4), "hdfs://nn/t".into()));
    assert_eq!(create.properties, [("auto.purge".into(), "true".into())]);
}

#[test]
fn partitions_are_added_and_dropped_several_at_a_time() {
    let StatementKind::AlterTable { change: AlterTable::AddPartitions { partitions, .. }, .. } =
        one("ALTER TABLE t ADD PARTITION (dt=1) LOCATION '/x' PARTITION (dt='2')")
    else {
        panic!()
    };
    assert_eq!(partitions.iter().map(|it| it.location.is_some()).collect::<Vec<_>>(), [true, false]);
    let StatementKind::AlterTable {
        change: AlterTable::DropPartitions { partitions, if_exists: true, purge: true },
        ..
    } = one("ALTER TABLE t DROP IF EXISTS PARTITION (dt<'3'), PARTITION (dt=9, hr=1) PURGE")
    else {
        panic!()
    };
    assert_eq!((partitions[0][0].test.accepts("2"), partitions[1].len()), (Some(true), 2));
}

#[test]
fn inserts_take_values_and_several_targets() {
    let rows = vec![vec!["1".into(), "a'b".into()], vec!["-2".into(), "\\N".into()]];
    assert_eq!(inserts("INSERT INTO t (a, b) VALUES (1, 'a\\'b'), (-2, NULL)")[0].input, Input::Values(rows));
    let both = inserts(
        "WITH w AS (SELECT * FROM s) FROM w INSERT OVERWRITE TABLE a PARTITION (dt=1, hr) IF NOT EXISTS SELECT x WHERE dt=1
         INSERT OVERWRITE LOCAL DIRECTORY '/o' SELECT x GROUP BY x",
    );
    let summary = |insert: &Insert| match &insert.input {
        Input::Query(query) => {
            (query.sources[0].table.name.clone(), query.sources[0].conditions.len(), query.reducers)
        }
        Input::Values(_) => panic!(),
    };
    assert_eq!(
        both.iter().map(summary).collect::<Vec<_>>(),
        [("s".into(), 1, Reducers::None), ("s".into(), 0, Reducers::ByKey)]
    );
}

#[test]
fn conditions_reach_the_tables_that_they_prune() {
    for (select, expected) in [
        ("SELECT 1", ""),
        (
            "SELECT minus, a AS window FROM s TABLESAMPLE (10 PERCENT) x WHERE a IS DISTINCT FROM b AND x.dt = 1",
            "s:1",
        ),
        (
            "SELECT * FROM ((SELECT * FROM s) a CROSS JOIN (VALUES (1)) b), ((SELECT * FROM u) UNION (SELECT 1)) c",
            "s:1234 u:1234",
        ),
        ("SELECT a FROM d.s WHERE dt >= '2' AND (x = 1 AND 4 > dt)", "d.s:23"),
        ("SELECT a FROM s WHERE dt BETWEEN 2 AND 4 AND dt NOT IN ('3')", "s:24"),
        ("SELECT a FROM s WHERE dt = 1 OR dt = 3", "s:13"),
        ("SELECT a FROM s WHERE dt = 1 AND x = 1 OR y = 2", "s:1234"),
        ("SELECT a FROM s WHERE dt = 1 AND x = 1 OR dt > 2 AND NOT dt = 4", "s:13"),
        ("SELECT a FROM s WHERE dt NOT BETWEEN 1 AND 2 AND nvl(dt, '') NOT LIKE '4%'", "s:3"),
        ("SELECT a FROM s WHERE NOT (dt = 1 AND x = 1)", "s:1234"),
        ("SELECT a FROM (SELECT a, dt AS day FROM s) q WHERE day < 3", "s:12"),
        ("SELECT dt, count(*) FROM s GROUP BY dt HAVING dt = 2 AND max(dt) = 3", "s:2"),
        ("SELECT a FROM s WHERE CASE WHEN a AND dt = 1 AND b THEN 1 ELSE 1 END = 1", "s:1234"),
        ("SELECT a FROM s x JOIN u ON x.id = u.id AND u.dt = 2 WHERE x.dt = 1", "s:1 u:2"),
        ("SELECT a FROM s LEFT JOIN u ON s.dt = 1 AND u.dt = 2", "s:1234 u:2"),
        ("SELECT * FROM (SELECT dt FROM s UNION ALL SELECT x AS dt FROM u) q WHERE q.dt = 1", "s:1 u:1234"),
        (
            "SELECT * FROM (SELECT * FROM s UNION ALL SELECT * FROM u LIMIT 1 UNION ALL SELECT * FROM v) q WHERE dt = 1",
            "s:1 u:1234 v:1",
        ),
        ("SELECT * FROM (SELECT * FROM s LIMIT 5) q WHERE dt = 1", "s:1234"),
        ("WITH w AS (SELECT * FROM s WHERE dt > 1) SELECT a FROM w WHERE dt < 4", "s:23"),
        (
            "SELECT extract(day FROM x) FROM s LATERAL VIEW explode(a) e AS b, c WHERE id IN (SELECT id FROM u WHERE dt = 2)",
            "s:1234 u:2",
        ),
    ] {
        assert_eq!(scans(select), expected, "{select}");
    }
    let conditions = query("SELECT a FROM s WHERE reverse(dt) = '2'").sources.remove(0).conditions;
    assert_eq!(*conditions[0], Condition { column: "dt".into(), test: Test::Unknown });
}

#[test]
fn reducers_follow_the_last_shuffle() {
    for (select, reducers, more_stages) in [
        ("SELECT max_x, upper(a) FROM s", Reducers::None, false),
        ("SELECT a FROM s UNION ALL SELECT a FROM u", Reducers::None, false),
        ("SELECT a, count(*) FROM s GROUP BY a HAVING count(*) > 1", Reducers::ByKey, false),
        ("SELECT DISTINCT a FROM s", Reducers::ByKey, false),
        ("SELECT a FROM s DISTRIBUTE BY a SORT BY b", Reducers::ByKey, false),
        ("SELECT sum(a) OVER (PARTITION BY b ORDER BY c) FROM s", Reducers::ByKey, false),
        ("SELECT round(avg(a)) FROM s", Reducers::Single, false),
        ("SELECT a FROM s ORDER BY a LIMIT 3", Reducers::Single, false),
        ("SELECT a FROM s LIMIT 3", Reducers::Single, false),
        ("SELECT a FROM s GROUP BY a ORDER BY a", Reducers::Single, true),
        ("SELECT a FROM s, u", Reducers::ByKey, true),
    ] {
        let query = query(select);
        assert_eq!((query.reducers, query.more_stages), (reducers, more_stages), "{select}");
    }
    assert!(query("SELECT a FROM u, s TABLESAMPLE (1 ROWS)").sampled);
    assert!(
        matches!(one("SELECT * FROM s LIMIT 3"), StatementKind::Select(query) if query.fetchable && query.only_columns)
    );
}

#[test]
fn a_key_may_depend_on_the_partition() {
    let given = |key: &str, day: &str| {
        let keys = query(&format!("SELECT a, dt FROM s DISTRIBUTE BY {key}")).keys;
        keys[0].given(&|column| (column == "dt").then(|| day.to_owned())).clone()
    };
    let numbers = |first, count, is_bigint| Key::Numbers { first, count, is_bigint };
    let case = "CASE WHEN dt = '03' THEN floor(rand() * 20) ELSE 1 END";
    assert_eq!([given(case, "03"), given(case, "01")], [numbers(0, 20, true), numbers(1, 1, true)]);
    let either = "if(dt IN ('1', '2'), 0, rand())";
    assert_eq!([given(either, "2"), given(either, "3")], [numbers(0, 1, true), Key::Random]);
    for by_rows in
        ["IF(a = 1, 2, 3)", "IF(dt = '1' AND 1 = 2, 2, 3)", "IF(dt = '1', a, 3)", "IF(dt = '1', 2, 3) + a"]
    {
        assert_eq!(given(by_rows, "1"), Key::Other, "{by_rows}");
    }
}

#[test]
fn keys_are_found_in_the_select_list() {
    let column = |name: &str, from_end| Key::Column { name: name.into(), from_end };
    for (select, keys) in [
        ("SELECT a, s.dt FROM s DISTRIBUTE BY DT", vec![column("dt", Some(0))]),
        ("SELECT f(a) day, hr FROM s CLUSTER BY (day, b)", vec![column("day", Some(1)), column("b", None)]),
        ("SELECT a, f(b) FROM s GROUP BY F( b ), 1", vec![column("f(b)", Some(0)), Key::Other]),
        ("SELECT dt, * FROM s DISTRIBUTE BY dt, 'x'", vec![column("dt", None), Key::Text("x".into())]),
        (
            "SELECT a FROM s DISTRIBUTE BY PMOD(hash(a, b), 4), abs(hash(a)) % 4",
            vec![Key::Numbers { first: 0, count: 4, is_bigint: false }; 2],
        ),
        ("SELECT a FROM s DISTRIBUTE BY pmod(hash(a), b), pmod(hash(a), 0)", vec![Key::Other; 2]),
        ("SELECT a FROM s DISTRIBUTE BY rand(), a + 1", vec![Key::Random, Key::Other]),
        (
            "SELECT a FROM s DISTRIBUTE BY ceil(4 * rand())",
            vec![Key::Numbers { first: 1, count: 4, is_bigint: true }],
        ),
        ("SELECT b, dt, a FROM (SELECT * , dt FROM s DISTRIBUTE BY dt) q", vec![column("dt", Some(1))]),
        ("SELECT a FROM s SORT BY a", vec![]),
    ] {
        assert_eq!(query(select).keys, keys, "{select}");
    }
}

#[test]
fn a_union_keeps_its_branches_until_a_shuffle() {
    let union = "SELECT a FROM s JOIN u UNION ALL SELECT a FROM (SELECT a FROM v UNION ALL SELECT 1) q";
    let branches =
        |select: &str| Vec::from_iter(query(select).branches.iter().map(|it| (it.sources, it.reducers)));
    assert_eq!(branches(union), [(2, Reducers::ByKey), (1, Reducers::None), (0, Reducers::None)]);
    assert_eq!(branches(&format!("SELECT a FROM ({union}) q DISTRIBUTE BY a")), []);
}

#[test]
fn errors_give_the_place_and_what_was_expected() {
    assert_eq!(error("USE d;\nINSRT INTO t"), ((2, 1), unexpected(Expected::Statement, "INSRT")));
    assert_eq!(error("LOAD DATA INPATH /x INTO TABLE t"), ((1, 18), unexpected(Expected::QuotedPath, "/")));
    assert_eq!(error("INSERT INTO t"), ((1, 14), unexpected(Expected::Keyword("SELECT"), "")));
    assert_eq!(error("SELECT FROM t"), ((1, 8), unexpected(Expected::Expression, "FROM")));
    assert_eq!(error("SET a=b\nDROP TABLE t"), ((2, 1), unexpected(Expected::Keyword(";"), "DROP")));
    assert_eq!(
        error("SELECT 1 FROM s WHERE a\nDROP TABLE t"),
        ((2, 1), unexpected(Expected::EndOfStatement, "DROP"))
    );
    assert_eq!(error("SELECT 'a"), ((1, 8), HqlErrorKind::Unclosed("'".into())));
    assert_eq!(
        error("ALTER TABLE t COMPACT 'major'").1,
        HqlErrorKind::NotModelled("ALTER TABLE … COMPACT".into())
    );
}

#[test]
fn oversized_queries_are_refused() {
    assert_eq!(error(&format!("SELECT {}", "(".repeat(9999))).1, HqlErrorKind::TooDeep { limit: 64 });
    let names: String = (0..40).map(|n| format!(", w{} AS (SELECT * FROM w{n}, w{n})", n + 1)).collect();
    assert_eq!(error(&format!("WITH w0 AS (SELECT * FROM s){names} SELECT 1")).1, HqlErrorKind::TooComplex);
}
