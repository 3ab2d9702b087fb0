//! Which versions take a query, and what one with no rows does. Real Hive gave each verdict; no recording is kept, since the rows decide the results.

use super::{assert_fails_with, play, visible};

const VERSIONS: [&str; 5] = ["0.13", "1.2", "2.3", "3.1", "4.0"];

fn taken_by(query: &str) -> String {
    taking(&format!("INSERT OVERWRITE TABLE t {query}"))
}

fn taking(statement: &str) -> String {
    let is_taken = |hive: &&str| play(hive, "", "alice", statement, "").outcome().steps[0].ok;
    Vec::from_iter(VERSIONS.into_iter().filter(is_taken)).join(" ")
}

#[test]
fn a_version_refuses_what_came_later() {
    for (query, versions) in [
        ("SELECT line FROM t UNION SELECT line FROM t", "1.2 2.3 3.1 4.0"),
        ("SELECT line FROM t INTERSECT SELECT line FROM t", "2.3 3.1 4.0"),
        ("SELECT line FROM t EXCEPT SELECT line FROM t", "2.3 3.1 4.0"),
        ("SELECT line FROM t WHERE line = (SELECT max(line) FROM t)", "3.1 4.0"),
        ("SELECT (SELECT max(line) FROM t) FROM t", "3.1 4.0"),
        (
            "SELECT line FROM t WHERE line IN (SELECT line FROM t) AND line IN (SELECT line FROM t)",
            "2.3 3.1 4.0",
        ),
        ("SELECT line FROM t WHERE line = 'a' OR line IN (SELECT line FROM t)", "2.3 3.1 4.0"),
        ("SELECT line FROM (SELECT line FROM t) WHERE line = 'a'", ""),
        ("SELECT a.line FROM t a WHERE a.line NOT IN (SELECT b.line FROM t b)", "0.13 1.2 3.1 4.0"),
        ("WITH c AS (SELECT line FROM t) SELECT line FROM c", ""),
    ] {
        assert_eq!(taken_by(query), versions, "{query}");
    }
}

#[test]
fn a_join_needs_an_equality_before_hive_3() {
    for (join, versions) in [
        ("JOIN t b USING (line)", "2.3 3.1 4.0"),
        ("JOIN t b ON a.line > b.line", "3.1 4.0"),
        ("LEFT JOIN t b ON a.line <= b.line", "3.1 4.0"),
        ("JOIN t b ON a.line = b.line OR a.line = upper(b.line)", "3.1 4.0"),
        ("JOIN t b ON a.line = b.line AND a.line <= b.line", "2.3 3.1 4.0"),
        ("JOIN t b ON a.line = b.line AND (a.line = 'a' OR a.line <> 'b')", "2.3 3.1 4.0"),
        ("JOIN t b ON a.line = b.line AND b.line > 'a'", "0.13 1.2 2.3 3.1 4.0"),
        ("JOIN t b ON 1 = 1", "0.13 1.2 3.1 4.0"),
    ] {
        assert_eq!(taken_by(&format!("SELECT a.line FROM t a {join}")), versions, "{join}");
    }
}

#[test]
fn no_version_parses_the_joins_of_spark() {
    let on = "t b ON a.line = b.line";
    for (join, words) in [
        (format!("LEFT ANTI JOIN {on}"), "cannot recognize input near 'LEFT' 'ANTI' 'JOIN'"),
        (format!("ANTI JOIN {on}"), "missing EOF at 'ANTI' near 'a'"),
        ("NATURAL JOIN t b".to_owned(), "missing EOF at 'NATURAL' near 'a'"),
        (format!("SEMI JOIN {on}"), "ParseException"),
    ] {
        let statement = format!("INSERT OVERWRITE TABLE t SELECT a.line FROM t a {join}");
        for hive in ["1.2", "3.1", "4.0"] {
            assert_fails_with(&play(hive, "", "alice", &statement, "").outcome(), words);
        }
    }
}

#[test]
fn a_shortened_join_runs_as_the_whole_one_does() {
    for hive in VERSIONS {
        let left = |list| {
            let statement =
                format!("INSERT OVERWRITE TABLE t SELECT {list} FROM t a JOIN t b ON a.line = b.line");
            visible(&play(hive, "", "alice", &statement, "").outcome(), "/data/t").join(" ")
        };
        assert_eq!([left("..."), left("a.line")], ["000000_0", "000000_0"], "{hive}");
    }
}

#[test]
fn an_overwrite_with_no_rows_on_tez_keeps_the_old_data_on_3_1() {
    for query in
        ["SELECT line FROM t WHERE 1 = 0", "SELECT line FROM t WHERE 'a' = 'b'", "SELECT line FROM t LIMIT 0"]
    {
        let statements = format!("SET hive.execution.engine=tez; INSERT OVERWRITE TABLE t {query}");
        let left = |hive| visible(&play(hive, "", "alice", &statements, "").outcome(), "/data/t").join(" ");
        assert_eq!(["3.1", "4.0"].map(left), ["old", ""], "{query}");
    }
}

#[test]
fn a_count_of_no_rows_is_still_a_row() {
    let statements =
        "SET hive.execution.engine=tez; INSERT OVERWRITE TABLE t SELECT count(*) FROM t WHERE 1 = 0";
    assert_eq!(visible(&play("3.1", "", "alice", statements, "").outcome(), "/data/t"), ["000000_0"]);
}

#[test]
fn one_statement_cannot_write_a_table_twice() {
    let twice = "FROM t INSERT OVERWRITE TABLE t SELECT line INSERT OVERWRITE TABLE t SELECT line";
    assert_fails_with(&play("3.1", "", "alice", twice, "").outcome(), "[Error 10087]");
}

#[test]
fn a_version_refuses_its_reserved_words_as_names_and_the_types_of_other_systems() {
    for (statement, versions) in [
        ("CREATE TABLE n (a string, date string) LOCATION '/data/t'", "0.13"),
        ("CREATE TABLE n (a string, start string) LOCATION '/data/t'", "0.13 1.2"),
        ("CREATE TABLE n (a string, time string) LOCATION '/data/t'", "0.13 1.2 2.3"),
        (
            "CREATE TABLE n (`date` date, role timestamp, m map<string,date>, k map<varchar(9),bigint>, c varchar(9)) LOCATION '/data/t'",
            "0.13 1.2 2.3 3.1 4.0",
        ),
        ("SELECT t.date FROM t", "0.13"),
        ("SELECT 1 FROM t WHERE user = 'a'", "0.13"),
        ("SET hive.support.sql11.reserved.keywords=false; SELECT date FROM t", "0.13 1.2"),
        (
            "SELECT cast(line AS date), date '2026-01-01', rank() OVER (ORDER BY line) FROM t",
            "0.13 1.2 2.3 3.1 4.0",
        ),
        ("SELECT t.end FROM t", ""),
        ("SELECT line || 'x' FROM t", "2.3 3.1 4.0"),
        ("SELECT line AS left FROM t", "0.13"),
        ("CREATE TABLE n (a string, interval int) LOCATION '/data/t'", "0.13"),
        ("SELECT line AS window FROM t", ""),
        ("SELECT max(line) time FROM t", "0.13 1.2 2.3"),
        ("SELECT 1 FROM t user WHERE true", ""),
        ("SELECT 1 FROM (SELECT line FROM t) user", "0.13"),
        ("SELECT 1 FROM t after", "2.3 3.1 4.0"),
        ("SELECT 1 FROM t AS day", "0.13 2.3 3.1 4.0"),
        ("SELECT 1 FROM t `after`", "0.13 1.2 2.3 3.1 4.0"),
        ("SELECT 1 FROM (SELECT line FROM t) after", "0.13 1.2 2.3 3.1 4.0"),
        ("SELECT line date FROM t", "0.13"),
        ("SELECT line AS current_date FROM t", "0.13"),
        ("SELECT null, true, line IS NULL, t.line FROM t", "0.13 1.2 2.3 3.1 4.0"),
        ("WITH start AS (SELECT line FROM t) SELECT 1 FROM t", "0.13 1.2"),
        ("SELECT 1 FROM t LATERAL VIEW explode(array(1)) x AS date", "0.13"),
        ("CREATE TABLE user (id int) LOCATION '/data/t'", "0.13"),
        ("DROP TABLE IF EXISTS user", "0.13"),
        ("CREATE TABLE n (a struct<date:int>) LOCATION '/data/t'", "0.13"),
        ("SELECT line, rows FROM t", "0.13"),
        ("SELECT line, precision FROM t", "0.13 1.2"),
        ("SELECT application FROM t", "0.13 1.2 2.3"),
        ("SELECT 1 FROM t WHERE real > 1", "0.13 1.2 2.3 3.1"),
        ("SET hive.support.sql11.reserved.keywords=false; SELECT date, conf FROM t", "0.13"),
        (
            "SELECT sum(1) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW), CASE WHEN true THEN t.line END FROM t",
            "0.13 1.2 2.3 3.1 4.0",
        ),
        ("SELECT cast(line AS varchar) FROM t", ""),
        ("SELECT line FROM t GROUP BY GROUPING SETS ((line), ())", ""),
        ("SELECT 1 FROM t WHERE line IS DISTINCT FROM 'a'", "3.1 4.0"),
        ("SELECT trim(BOTH 'x' FROM line) FROM t", "4.0"),
        ("SELECT 1 FROM t WHERE line = ANY (SELECT line FROM t)", "4.0"),
        ("SELECT line FROM t QUALIFY rank() OVER (ORDER BY line) = 1", "4.0"),
        ("CREATE TABLE n (a int b int) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a int COMMENT 'first' b int) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a int COMMENT, b int) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a text) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a varchar) LOCATION '/data/t'", ""),
    ] {
        assert_eq!(taking(statement), versions, "{statement}");
    }
}

#[test]
fn a_version_refuses_the_phrases_that_its_parser_lacks() {
    for (statement, versions) in [
        ("SELECT * FROM t LIMIT 1, 2", "2.3 3.1 4.0"),
        ("SELECT * FROM t ORDER BY line NULLS LAST", "2.3 3.1 4.0"),
        ("SELECT * FROM ((SELECT * FROM t) UNION ALL (SELECT * FROM t)) x", "2.3 3.1 4.0"),
        ("SELECT * FROM ((SELECT * FROM t)) x", ""),
        ("SELECT * FROM (SELECT * FROM t LIMIT 1 UNION ALL SELECT * FROM t) x", "0.13"),
        ("SELECT * FROM t WHERE (line, line) IN (('a', 'b'))", "2.3 3.1 4.0"),
        ("SELECT * FROM t WHERE (concat(line, 'a')) IN ('b')", "0.13 1.2 2.3 3.1 4.0"),
        ("SELECT * FROM t WHERE (line = 'a') IS NOT TRUE", "3.1 4.0"),
        ("WITH c (a) AS (SELECT line FROM t) SELECT * FROM c", "4.0"),
        ("SELECT line AS 名字 FROM t", ""),
        ("SELECT line AS `名字`, '名字' FROM t", "0.13 1.2 2.3 3.1 4.0"),
        ("SELECT _c0 FROM (SELECT max(line) FROM t) x", ""),
        ("SELECT cast(line AS integer) FROM t", "2.3 3.1 4.0"),
        ("SELECT cast(trim(line) AS long) FROM t", ""),
        (
            "SELECT * FROM (SELECT * FROM t LATERAL VIEW explode(array(1)) x AS text) y",
            "0.13 1.2 2.3 3.1 4.0",
        ),
        ("CREATE TABLE n (a int(11)) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a map<string,long>) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a numeric(9,2)) LOCATION '/data/t'", "3.1 4.0"),
        ("ALTER TABLE t ADD COLUMNS (a text)", ""),
        ("ALTER TABLE t ADD COLUMNS (a int) CASCADE", "1.2 2.3 3.1 4.0"),
        ("ALTER TABLE default.t SET TBLPROPERTIES ('a'='b')", "1.2 2.3 3.1 4.0"),
        ("INSERT OVERWRITE TABLE t (line) SELECT line FROM t", ""),
        ("TRUNCATE t", "4.0"),
        ("SELECT 1 FROM t x (a)", ""),
        ("SELECT sum(1) OVER (ORDER BY line ROWS 1 PRECEDING AND CURRENT ROW) FROM t", ""),
        ("SELECT sum(1) OVER (ORDER BY line ROWS BETWEEN 1 AND CURRENT ROW) FROM t", ""),
        ("SELECT 1 FROM t JOIN (SLECT line FROM t) u ON t.line = u.line", ""),
        ("SELECT 1 FROM t, t u ON t.line = u.line", ""),
        ("SELECT 1 FROM t WHERE true AND IN ('a')", ""),
        ("SELECT (line AS int) FROM t", ""),
        ("SELECT TRANSFORM (line,) USING 'cat' AS (a) FROM t", ""),
        ("SELECT TRANSFORM (line) USING 'cat' (a string) FROM t", ""),
        (
            "SELECT TRANSFORM (line, 1) USING 'cat' AS (a string, b map<int,int>) FROM t",
            "0.13 1.2 2.3 3.1 4.0",
        ),
        ("SELECT 1 FROM t TABLESAMPLE (BUCKET 1 OUT 2 ON rand())", ""),
        ("SELECT 1 FROM t TABLESAMPLE (BUCKET 1 OUT OF 2 ON rand())", "0.13 1.2 2.3 3.1 4.0"),
        ("SELECT .5 FROM t", ""),
        ("SELECT 5., 1.5BD, 1e3 FROM t WHERE 1 < 2. AND true", "0.13 1.2 2.3 3.1 4.0"),
        ("SELECT upper(line AS int) FROM t", ""),
        ("SELECT cast(line AS decimal(9 2)) FROM t", ""),
        ("SELECT 1 FROM t LATERAL VIEW, explode(array(1)) x AS y", ""),
        ("CREATE TABLE n (a decimal(9,2) b int) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a struct<x int>) LOCATION '/data/t'", ""),
        ("CREATE TABLE n (a map<string>) LOCATION '/data/t'", ""),
        (
            "CREATE TABLE n (a struct<x:int COMMENT 'a', `y`:map<string,array<decimal(9,2)>>> COMMENT 'b') LOCATION '/data/t'",
            "0.13 1.2 2.3 3.1 4.0",
        ),
        ("SELECT line FROM t WHERE true QUALIFY count(*) OVER () = 1", "4.0"),
        ("SELECT 1 FROM t WHERE length(qualify) = 1", "0.13 1.2 2.3 3.1"),
        ("/* Daily. */ SELECT line FROM t", "2.3 3.1 4.0"),
        ("SELECT /*+ MAPJOIN(t) */ '/* a */' FROM t -- /* b */", "0.13 1.2 2.3 3.1 4.0"),
    ] {
        assert_eq!(taking(statement), versions, "{statement}");
    }
}

#[test]
fn old_versions_take_fewer_forms_of_insert() {
    assert_eq!(taken_by("SELECT 1"), "2.3 3.1 4.0");
    assert_eq!(taken_by("SELECT * FROM (SELECT 1) q"), "0.13 1.2 2.3 3.1 4.0");
    assert_eq!(taking("INSERT INTO t SELECT line FROM t"), "1.2 2.3 3.1 4.0");
    assert_eq!(taking("INSERT INTO TABLE t (SELECT line FROM t)"), "2.3 3.1 4.0");
}

#[test]
fn a_lookup_drops_no_partition_where_the_rows_decide() {
    let written = |run: &str| {
        let text = format!(
            "hive = '3.1'\n[conf]\n'hive.exec.dynamic.partition.mode' = 'nonstrict'\n[hdfs]\n\
             '/p/dt=1/f' = {{ size = 100 }}\n'/p/dt=2/f' = {{ size = 1000 }}\n'/s' = {{}}\n[tables]\n\
             p = {{ location = '/p', partitioned_by = ['dt'] }}\ns = {{ location = '/s', partitioned_by = ['dt'] }}\n\
             [[steps]]\nuser = 'hdfs'\nrun = \"{}\"",
            run.replace("OUT", "INSERT OVERWRITE DIRECTORY '/out'")
        );
        let run = movelab_scenario::play(&text).unwrap();
        assert!(run.steps[0].ok);
        run.storage.latest().get(&movelab_hdfs::Path::parse("/out").unwrap()).unwrap().summary().bytes
    };
    let latest = |of: &str| written(&format!("OUT SELECT line FROM p WHERE dt = (SELECT max(dt) FROM {of})"));
    assert_eq!(latest("p"), 1000);
    assert_eq!(latest("(SELECT dt FROM p GROUP BY dt HAVING count(*) > 9) x"), 1100);
    assert_eq!(latest("(SELECT dt, count(*) AS n FROM p GROUP BY dt) x WHERE n > 9"), 1100);
    let unknown = "INSERT INTO TABLE s PARTITION (dt) SELECT line, upper(line) FROM p; \
        OUT SELECT a.line FROM s a LEFT SEMI JOIN p b ON a.dt = b.dt";
    assert_eq!(written(unknown), 1100);
}
