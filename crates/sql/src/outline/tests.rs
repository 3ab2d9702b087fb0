//! A statement in, its outline out.

use crate::*;

fn outlined(text: &str) -> Outline {
    let read = parse_quoted(text, &|_| None);
    let statement = read.unwrap_or_else(|error| panic!("{text}: {error:?}")).remove(0);
    let printed = outline(&statement, &str::to_owned, &|_| vec!["dt".to_owned(), "HR".to_owned()]);
    assert_eq!(parse(&printed.text).map(|all| all.len()), Ok(1), "{}", printed.text);
    printed
}

#[test]
fn a_plain_statement_is_printed_as_it_was_typed() {
    for text in [
        "USE dw",
        "SET hive.merge.mapfiles=false",
        "dfs -chmod -R 775 /data/* '/a b'",
        "CREATE SCHEMA IF NOT EXISTS d LOCATION '/d'",
        "DROP DATABASE IF EXISTS d CASCADE",
        "CREATE EXTERNAL TABLE IF NOT EXISTS t LIKE d.s LOCATION '/t'",
        "CREATE TABLE t STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT * FROM s",
        "DROP TABLE IF EXISTS default.`order` PURGE",
        "TRUNCATE TABLE `2024` PARTITION (dt='it\\'s', hr=7)",
        "ALTER TABLE t ADD IF NOT EXISTS PARTITION (dt='1') LOCATION '/a' PARTITION (dt='2')",
        "ALTER TABLE t DROP IF EXISTS PARTITION (dt < '3', hr = 1), PARTITION (dt = '9') PURGE",
        "ALTER TABLE t RENAME TO d.`销售`",
        "ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='TRUE')",
        "LOAD DATA LOCAL INPATH '/in/*.csv' OVERWRITE INTO TABLE d.t PARTITION (dt='2024-01-01')",
        "INSERT INTO t SELECT * FROM s WHERE dt IN ('1', '2') AND hr BETWEEN -1 AND 2.5",
        "INSERT INTO TABLE t PARTITION (dt) SELECT * FROM s",
        "INSERT INTO TABLE t PARTITION (city) SELECT * FROM s DISTRIBUTE BY city, hr",
        "INSERT INTO TABLE t PARTITION (city, hr) SELECT *, 'Oslo' AS city, hr FROM s",
        "INSERT INTO t SELECT * FROM s DISTRIBUTE BY dt, IF(dt = '3', floor(rand() * 9), 0)",
        "INSERT OVERWRITE TABLE t PARTITION (dt='1') IF NOT EXISTS SELECT * FROM s",
        "INSERT OVERWRITE LOCAL DIRECTORY '/o' STORED AS PARQUET SELECT * FROM s",
        "FROM s INSERT INTO a SELECT * WHERE dt = '1' INSERT OVERWRITE DIRECTORY '/o' SELECT * WHERE dt <> '1'",
        "SELECT count(*) FROM t",
    ] {
        assert_eq!(outlined(text), Outline { text: text.to_owned(), is_whole: true });
    }
}

#[test]
fn spacing_case_and_the_spelling_of_paths_leave_it_whole() {
    let statement = parse("load  data inpath \"hdfs://ns/in\"\ninto table `D.T` partition（DT = '1'）")
        .unwrap()
        .remove(0);
    let printed = outline(&statement, &|path| path.replace("ns", "nn"), &|_| Vec::new());
    let text = "LOAD DATA INPATH 'hdfs://nn/in' INTO TABLE d.t PARTITION (dt='1')".to_owned();
    assert_eq!(printed, Outline { text, is_whole: true });
}

#[test]
fn nothing_else_of_the_text_is_printed() {
    for (text, expected) in [
        ("SET a.password=hunter2", "SET a.password"),
        ("SET hivevar:pin=4242", "SET hivevar:pin"),
        ("dfs -Dfs.s3a.secret.key=hunter2 -D a=hunter2 -ls /a # hunter2", "dfs -ls /a"),
        ("dfs -ls /a -- hunter2", "dfs -ls /a"),
        ("dfs -cat /a | grep hunter2", "dfs -cat /a"),
        ("DROP /* hunter2 */ TABLE t", "DROP TABLE t"),
        ("LOAD DATA INPATH '/a\\001' INTO TABLE t", "LOAD DATA INPATH '/a001' INTO TABLE t"),
        ("CREATE DATABASE d COMMENT 'hunter2' WITH DBPROPERTIES ('k'='hunter2')", "CREATE DATABASE d"),
        (
            "CREATE TABLE t (hunter2 int COMMENT 'pw') CLUSTERED BY (hunter2) INTO 4242 BUCKETS ROW FORMAT SERDE 'pw' \
             STORED AS hunter2 TBLPROPERTIES ('pw'='true', 'auto.purge'='hunter2')",
            "CREATE TABLE t (line string) CLUSTERED BY (line) INTO 1 BUCKETS STORED AS SEQUENCEFILE \
             TBLPROPERTIES ('auto.purge'='false')",
        ),
        (
            "ALTER TABLE t SET TBLPROPERTIES ('pw'='hunter2')",
            "ALTER TABLE t SET TBLPROPERTIES ('comment'='')",
        ),
        ("INSERT INTO t (a, b) VALUES ('pw', 42), ('', 1)", "INSERT INTO t VALUES ('xxxxxxxx')"),
        ("INSERT INTO t SELECT 'hunter2'", "INSERT INTO t SELECT NULL"),
        ("INSERT INTO t SELECT * FROM s\nhunter2", "INSERT INTO t SELECT * FROM s"),
        (
            "INSERT INTO t SELECT aes(a, 'hunter2') FROM s WHERE pin = 4242 AND dt = '1' LIMIT 4242",
            "INSERT INTO t SELECT * FROM s WHERE dt = '1' LIMIT 1",
        ),
        (
            "INSERT INTO t SELECT * FROM s WHERE dt = '1'\nexport KEY=hunter2",
            "INSERT INTO t SELECT * FROM s WHERE dt RLIKE '.*'",
        ),
        (
            "INSERT INTO t PARTITION (city) SELECT a, f(b) AS hunter2 FROM s CLUSTER BY hunter2",
            "INSERT INTO t PARTITION (city) SELECT * FROM s CLUSTER BY city",
        ),
        (
            "INSERT INTO t SELECT * FROM s DISTRIBUTE BY dt, hunter2",
            "INSERT INTO t SELECT * FROM s DISTRIBUTE BY dt, rand()",
        ),
        ("SELECT * FROM s WHERE pw = 'hunter2'", "SELECT hash(*) FROM s"),
    ] {
        assert_eq!(outlined(text), Outline { text: expected.to_owned(), is_whole: false }, "{text}");
    }
}

/// All that the planner reads of a statement's first query.
fn plan(text: &str) -> String {
    let (query, is_shown) = match parse(text).unwrap().remove(0).kind {
        StatementKind::Select(query) => (query, true),
        StatementKind::Insert(mut inserts) => match inserts.remove(0).input {
            Input::Query(query) => (query, false),
            Input::Values(_) => panic!("{text}"),
        },
        _ => panic!("{text}"),
    };
    let prunes = |condition: &&std::rc::Rc<Condition>| condition.column == "dt";
    let scans = query
        .sources
        .iter()
        .map(|it| (it.table.to_string(), Vec::from_iter(it.conditions.iter().filter(prunes))));
    let only_prunes =
        query.only_columns && query.sources.iter().flat_map(|it| &it.conditions).all(|it| prunes(&it));
    let fetch = (is_shown && query.fetchable).then_some(only_prunes);
    let job = (query.reducers, query.more_stages, query.sampled, query.limit.is_some());
    format!("{:?} {job:?} {fetch:?}", Vec::from_iter(scans))
}

#[test]
fn every_shape_of_query_keeps_its_plan() {
    let tables = [
        "a",
        "a TABLESAMPLE (10 ROWS) x",
        "a LATERAL VIEW explode(m) e AS k",
        "a LEFT JOIN d.b ON a.id = b.id AND b.dt > '2'",
        "a x JOIN a y ON x.dt = '1' JOIN w",
        "w",
        "(SELECT * FROM a LIMIT 5) x",
        "(SELECT * FROM a WHERE dt = 1 UNION ALL SELECT * FROM b) x",
        "(SELECT * FROM a UNION SELECT * FROM b) x",
        "(SELECT dt FROM a GROUP BY dt UNION ALL SELECT 1) x",
    ];
    let filters =
        ["", "WHERE dt NOT IN (1, '2') AND k = 3", "WHERE f(dt) OR k", "WHERE k IN (SELECT k FROM c)"];
    let endings = ["", "GROUP BY k", "ORDER BY k", "LIMIT 9", "SORT BY k LIMIT 9", "DISTRIBUTE BY k LIMIT 9"];
    for from in tables {
        for list in ["*", "k + 1", "max(k)", "DISTINCT k", "rank() OVER ()"] {
            for rest in filters.iter().flat_map(|filter| endings.map(|ending| format!("{filter} {ending}"))) {
                for body in [
                    format!("SELECT {list} FROM {from} {rest}"),
                    format!("INSERT INTO t SELECT {list} FROM {from} {rest}"),
                    format!(
                        "FROM {from} INSERT INTO t SELECT {list} {rest} INSERT INTO u SELECT k WHERE dt = 5"
                    ),
                ] {
                    let text = format!("WITH w AS (SELECT * FROM c WHERE dt >= '7') {body}");
                    let printed = outlined(&text).text;
                    assert_eq!(plan(&printed), plan(&text), "{text}\n{printed}");
                }
            }
        }
    }
}

#[test]
fn more_tables_than_are_joined_keep_their_plan() {
    let days = Vec::from_iter((0..40).map(|day| format!("SELECT DISTINCT dt FROM a WHERE dt = {day}")));
    for ending in ["", "GROUP BY k", "LIMIT 9"] {
        let text = format!("INSERT INTO t SELECT * FROM ({}) x {ending}", days.join(" UNION ALL "));
        assert_eq!(plan(&outlined(&text).text), plan(&text), "{ending}");
    }
}

#[test]
fn a_long_condition_on_many_scans_does_not_multiply() {
    let days = Vec::from_iter((0..20).map(|day| format!("'{day:01000}'"))).join(",");
    let text =
        format!("SELECT * FROM ({}) x WHERE dt IN ({days})", ["SELECT * FROM a"; 200].join(" UNION ALL "));
    assert!(outlined(&text).text.len() < 2 << 20);
}
