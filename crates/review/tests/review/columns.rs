//! The columns that a write gives: how many, and which partition their values name.

use movelab_review::Replaces;
use movelab_text::Lang;

use crate::*;

const RAW: &str = "CREATE TABLE dw.raw (a string, b int) PARTITIONED BY (dt string)";
const SALES: &str = "CREATE TABLE dw.sales (a string, b int) PARTITIONED BY (dt string)";
const INTO_DAY: &str = "INSERT OVERWRITE TABLE dw.sales PARTITION (dt='2026-01-03')";
const INTO_ANY: &str =
    "SET hive.exec.dynamic.partition.mode=nonstrict; INSERT OVERWRITE TABLE dw.sales PARTITION (dt)";

fn miscounts(script: &str) -> bool {
    let review = checked_with(&[PEOPLE, &listing(), RAW, SALES], &[script], Options::default());
    let row = *rows(&review).last().unwrap();
    assert_eq!(row.status, Status::Checked, "{script}");
    row.findings.iter().any(|it| it.text.get(Lang::English).plain().contains("and the statement gives"))
}

#[test]
fn a_write_with_too_many_or_too_few_columns_fails() {
    for query in [
        "SELECT * FROM dw.raw",
        "SELECT a FROM dw.raw",
        "SELECT a, b, count(*) FROM dw.other GROUP BY a, b",
        "SELECT x.* FROM (SELECT a, b, dt FROM dw.raw) x JOIN dw.other y ON x.a = y.a",
        "SELECT * FROM (SELECT a, b FROM dw.raw) x LATERAL VIEW explode(array(1)) v AS n",
        "VALUES ('a')",
        "(a) SELECT a, b FROM dw.raw",
    ] {
        assert!(miscounts(&format!("{INTO_DAY} {query}").replace("OVERWRITE", "INTO")), "{query}");
    }
    assert!(miscounts(&format!("{INTO_ANY} SELECT a, b FROM dw.raw")));
    assert!(miscounts(&format!("CREATE TABLE dw.t AS SELECT * FROM dw.raw; {INTO_DAY} SELECT * FROM dw.t")));
}

#[test]
fn columns_that_fit_or_cannot_be_counted_pass() {
    for query in [
        "SELECT a, if(b > 1, 1, 0) * 2 FROM dw.raw",
        "SELECT * FROM dw.other",
        "SELECT * FROM (SELECT a, b FROM dw.raw) x LEFT SEMI JOIN dw.raw y ON x.a = y.a",
        "SELECT * FROM (SELECT a, b FROM dw.raw) x WHERE a IN (SELECT a FROM dw.raw)",
        "SELECT * FROM (SELECT a FROM dw.raw) x JOIN (SELECT a, b FROM dw.raw) y USING (a)",
        "SELECT `(dt)?+.+` FROM dw.raw",
        "SELECT explode(map(a, b)) FROM dw.raw",
        "SELECT TRANSFORM (a) USING 'cat' AS x, y FROM dw.raw",
        "(a) SELECT a FROM dw.raw",
    ] {
        assert!(!miscounts(&format!("{INTO_DAY} {query}").replace("OVERWRITE", "INTO")), "{query}");
    }
    assert!(!miscounts(&format!("{INTO_ANY} SELECT * FROM dw.raw")));
    assert!(!miscounts(&format!(
        "ALTER TABLE dw.sales ADD COLUMNS (c int); {INTO_DAY} SELECT * FROM dw.raw"
    )));
}

#[test]
fn a_miscount_after_a_drop_loses_the_old_data() {
    let review = checked(
        "DROP TABLE dw.sales;\nCREATE TABLE dw.sales (a int);\nINSERT INTO dw.sales SELECT a, b FROM dw.raw;",
    );
    assert_eq!(told(&review), ["checked", "checked", "checked failed data-lost"]);
    let review = checked(
        "ALTER TABLE dw.sales DROP PARTITION (dt='2026-01-01');\nINSERT INTO dw.sales (a) VALUES (1, 2);",
    );
    assert_eq!(told(&review), ["checked", "checked failed"]);
}

#[test]
fn a_reserved_word_as_a_name_is_named() {
    let review = checked("CREATE TABLE dw.t (a int, time string);\nCREATE TABLE dw.u (`time` string);");
    assert_eq!(told(&review), ["checked failed", "checked"]);
    assert!(rows(&review)[0].findings[0].text.get(Lang::English).plain().contains("time is a reserved word"));
}

#[test]
fn a_name_or_a_phrase_that_the_parser_lacks_fails_its_statement() {
    let review = checked("INSERT INTO dw.sales PARTITION (dt='x') SELECT a, b AS 数量 FROM dw.raw");
    assert_eq!(told(&review), ["checked failed"]);
    assert!(rows(&review)[0].findings[0].text.get(Lang::English).plain().contains("数量 needs backticks"));
    assert_eq!(
        told(&checked(&format!("{INTO_ANY} (dt, a, b) SELECT '1', a, b FROM dw.raw"))).last().unwrap(),
        "checked failed"
    );
}

#[test]
fn the_answer_says_that_names_and_types_are_not_checked() {
    let said = |it: &movelab_review::Words| it.get(Lang::English).plain().contains("names and types");
    assert!(checked(COPY).assumptions.iter().any(said));
}

fn replaced(review: &Review) -> Option<String> {
    match rows(review).last().unwrap().effect.clone().unwrap().replaces {
        Replaces::Data { only, .. } => only,
        _ => None,
    }
}

#[test]
fn the_last_columns_name_the_partition_that_is_replaced() {
    for rows in [
        "SELECT a, b, '2026-01-01' FROM dw.raw WHERE dt = '2026-01-03'",
        "SELECT a, b, date_sub(dt, 2) AS dt FROM dw.raw WHERE dt = '2026-01-03'",
        "SELECT a, b, if(dt > '2026-01-02', '2026-01-01', dt) FROM dw.raw WHERE dt = '2026-01-03'",
        "SELECT a, b, '2026-01-01' FROM dw.raw UNION ALL SELECT a, b, '2026-01-09' FROM dw.raw",
        "SELECT a, b, to_date(a) AS dt FROM dw.raw WHERE dt = '2026-01-01'",
        "SELECT 'a', 1, '2026-01-01'",
        "VALUES ('a', 1, '2026-01-01'), ('b', 2, '2026-01-09')",
    ] {
        let review = checked(&format!("{INTO_ANY} {rows}"));
        assert_eq!(replaced(&review).as_deref(), Some("dt=2026-01-01"), "{rows}");
    }
}

#[test]
fn a_value_gets_its_columns_type_before_it_names_a_partition() {
    let mut text = listing() + &listed("drwxr-x---", "etl", 0, "dw.db/t");
    for partition in ["k=7", "k=10"] {
        text += &listed("drwxr-x---", "etl", 0, &format!("dw.db/t/{partition}"));
        text += &listed("-rw-r-----", "etl", 99, &format!("dw.db/t/{partition}/000000_0"));
    }
    let of = |its_type: &str, statement: &str| {
        let definition = format!("CREATE TABLE dw.t (a string) PARTITIONED BY (k {its_type})");
        let cluster = [PEOPLE, &text, &definition];
        checked_with(&cluster[..2 + usize::from(!its_type.is_empty())], &[statement], Options::default())
    };
    let write =
        |value: &str| format!("INSERT OVERWRITE TABLE dw.t PARTITION (k={value}) SELECT a FROM dw.raw");
    for (its_type, statement, expected) in [
        ("string", write("07"), Some("k=7")),
        ("string", write("'07'"), None),
        ("int", write("'07'"), Some("k=7")),
        ("", write("'07'"), Some("k=7")),
        ("", write("'all'"), None),
        ("int", "ALTER TABLE dw.t DROP PARTITION (k='07')".into(), Some("k=7")),
        ("int", "TRUNCATE TABLE dw.t PARTITION (k=07)".into(), Some("k=7")),
    ] {
        assert_eq!(replaced(&of(its_type, &statement)).as_deref(), expected, "{its_type} {statement}");
    }
    assert_eq!(told(&of("int", &write("'all'"))), ["checked failed"]);
    assert_eq!(told(&of("date", &write("'20260103'"))), ["checked failed"]);
}
