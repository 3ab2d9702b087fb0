//! What a row says of a statement that can be checked.

use movelab_review::{Baseline, Options, Replaces, SizedBy, export};
use movelab_text::Lang;

use crate::*;

const SCATTER: &str = "SET hive.exec.dynamic.partition.mode=nonstrict;\nSET mapreduce.job.reduces=10;\n\
    INSERT OVERWRITE TABLE dw.sales PARTITION (dt) SELECT a, count(*), dt FROM dw.raw WHERE dt >= '2026-01-02' GROUP BY a, dt;";

#[test]
fn a_result_is_as_large_as_the_latest_partition_unless_its_size_is_given() {
    let review = checked(COPY);
    let effect = rows(&review)[0].effect.clone().unwrap();
    assert_eq!((told(&review), review.tally().passes()), (vec!["checked".to_owned()], true));
    // 300 MB are two splits of at most 256,000,000 bytes.
    assert_eq!((effect.files, effect.bytes, effect.replaces), (2, 50 << 20, Replaces::Nothing));
    assert_eq!(effect.sized_by, Some(SizedBy::LatestPartition { name: "dt=2026-01-02".into(), files: 1 }));

    let options = Options { sizes: pairs(&[("DW.sales", "1G")]), ..Options::default() };
    let effect = rows(&checked_with(&[PEOPLE, &listing()], &[COPY], options))[0].effect.clone().unwrap();
    assert_eq!((effect.bytes, effect.sized_by), (1 << 30, Some(SizedBy::Given)));
}

#[test]
fn what_is_replaced_is_what_the_listing_has_there() {
    let review = checked(&format!("{}\nDROP TABLE dw.raw;", COPY.replace("01-03", "01-01")));
    let replaced = Vec::from_iter(rows(&review).iter().map(|it| it.effect.clone().unwrap().replaces));
    let one = Replaces::Data { partitions: 1, only: Some("dt=2026-01-01".into()), files: 1, bytes: 20 << 20 };
    assert_eq!(replaced, [one, Replaces::Data { partitions: 3, only: None, files: 3, bytes: 900 << 20 }]);
}

#[test]
fn a_day_that_the_listing_lacks_is_like_its_latest() {
    let review = checked(&COPY.replace("01-03", "02-09"));
    let row = rows(&review)[0];
    assert_eq!(row.effect.as_ref().map(|it| (it.files, it.bytes)), Some((2, 50 << 20)));
    assert!(row.assumptions.iter().any(|it| it.get(Lang::English).plain().ends_with("like dt=2026-01-03.")));
}

#[test]
fn small_files_come_with_cures_that_were_run() {
    let review = checked(SCATTER);
    let row = rows(&review)[2];
    assert_eq!(told(&review), ["harmless", "harmless", "checked small-files"]);
    assert_eq!(row.effect.as_ref().map(|it| (it.files, it.partitions, it.bytes)), Some((20, 2, 100 << 20)));
    assert!(
        row.findings[0]
            .text
            .get(Lang::English)
            .plain()
            .starts_with("Each of 10 reducers writes to each of 2 partitions.")
    );
    let cure = |text: &str| row.findings[0].cures.iter().find(|it| it.text == text).unwrap();
    let (distributed, merged) = (cure("DISTRIBUTE BY dt"), cure("SET hive.merge.mapredfiles=true;"));
    assert_eq!([distributed, merged].map(|it| (it.files, it.median)), [(2, 50 << 20); 2]);
    assert!(merged.more_milliseconds > 15_000, "a merge is one more job");
}

#[test]
fn small_files_that_the_script_goes_on_to_drop_are_no_finding() {
    let review = checked(
        "SET mapreduce.job.reduces=50;\nCREATE TABLE dw.step AS SELECT a FROM dw.sales GROUP BY a;\nDROP TABLE dw.step;",
    );
    assert_eq!(told(&review), ["harmless", "checked", "checked"]);
}

#[test]
fn a_rows_scenario_ends_in_its_statement_and_shows_its_finding() {
    let script = format!("CREATE TABLE dw.other AS SELECT * FROM dw.raw;\n{SCATTER}");
    let review = checked_with(
        &[PEOPLE, &listing()],
        &[&script],
        Options { with_scenarios: true, ..Options::default() },
    );
    let run = movelab_scenario::play(rows(&review)[3].scenario.as_ref().unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(movelab_findings::findings(&run).iter().map(|it| it.kind.name())),
        ["small-files"]
    );
    assert!(
        run.scenario.entries.iter().all(|it| !it.path.as_str().contains("dt=2026-01-01")),
        "it has only what is touched"
    );
}

#[test]
fn a_refusal_comes_with_a_fix_and_the_rest_is_still_checked() {
    let script = format!(
        "{COPY}\nINSERT OVERWRITE DIRECTORY '/tmp/a' SELECT * FROM dw.sales;\nINSERT OVERWRITE DIRECTORY '/tmp/b' SELECT * FROM dw.raw;"
    );
    let review = checked_with(
        &[PEOPLE, &listing()],
        &[&script],
        Options { user: Some("bob".into()), ..Options::default() },
    );
    assert_eq!(told(&review), ["checked failed", "dependent", "checked"]);
    assert!(rows(&review)[0].findings[0].fixes.iter().any(|it| it.commands.concat().contains("user:bob:")));
}

#[test]
fn a_refill_that_fails_after_a_drop_loses_data() {
    let review = checked(
        "DROP TABLE dw.sales;\nCREATE TABLE dw.sales (a int);\nINSERT INTO dw.sales PARTITION (dt='1') SELECT 1;",
    );
    assert_eq!(told(&review), ["checked", "checked", "checked failed data-lost"]);
    let review =
        checked("TRUNCATE TABLE dw.sales;\nINSERT INTO dw.sales PARTITION (dt) SELECT * FROM dw.raw;");
    assert_eq!(told(&review), ["checked", "checked failed data-lost"]);
}

#[test]
fn an_export_over_a_database_loses_its_tables() {
    let review = checked(&format!("INSERT OVERWRITE DIRECTORY '{W}/dw.db' SELECT 1;"));
    assert!(told(&review)[0].starts_with("checked data-lost"), "{:?}", told(&review));
    assert!(
        rows(&review)[0].findings[0].fixes.iter().all(|it| !it.commands.concat().contains("CREATE EXTERNAL"))
    );
}

#[test]
fn with_no_cluster_file_a_script_runs_on_stated_assumptions() {
    let script = "USE dw;\nCREATE TABLE t AS SELECT * FROM s;\nLOAD DATA LOCAL INPATH './a.csv' INTO TABLE u PARTITION (dt='1');\n\
        ALTER TABLE u DROP PARTITION (dt='0');\ndfs -rm -r /old/x;\nDROP TABLE IF EXISTS v;\nALTER TABLE t RENAME TO v;";
    let review = checked_with(&[], &[script], Options::default());
    assert_eq!(told(&review), [vec!["harmless"], vec!["checked"; 6]].concat());
    assert!(review.assumptions[0].get(Lang::English).plain().starts_with("No cluster file"));
}

#[test]
fn a_baseline_survives_moved_lines_and_takes_no_second_finding() {
    let baseline = Baseline::of(&checked(&format!(
        "{SCATTER}\nMERGE INTO dw.x USING dw.y ON a = b WHEN MATCHED THEN DELETE;"
    )));
    let again = |script: &str| {
        checked_with(
            &[PEOPLE, &listing()],
            &[script],
            Options { baseline: baseline.clone(), ..Options::default() },
        )
        .tally()
    };
    let moved =
        again(&format!("-- new\n\nMERGE INTO dw.x USING dw.y ON a = b WHEN MATCHED THEN DELETE;\n{SCATTER}"));
    assert_eq!((moved.passes(), moved.accepted), (true, 2));
    let first_day =
        "INSERT OVERWRITE TABLE dw.sales PARTITION (dt='2026-01-01') SELECT a FROM dw.raw GROUP BY a;";
    assert_eq!(again(&format!("{SCATTER}\n{first_day}")).findings, 1);
}

#[test]
fn csv_has_a_line_for_each_statement_and_no_formula() {
    let mut review = checked(&format!("USE dw;\n{COPY}"));
    review.scripts[0].file = "=1+1".into();
    let csv = export::csv(Lang::English, &review);
    assert_eq!(csv.lines().count(), 3);
    assert!(
        csv.lines()
            .nth(2)
            .unwrap()
            .starts_with("\"'=1+1\",2,\"checked\",\"dw.sales\",\"nothing\",2,52428800,"),
        "{csv}"
    );
}

#[test]
fn a_table_with_buckets_gets_a_file_for_each() {
    let review = checked(
        "CREATE TABLE dw.b (a int) CLUSTERED BY (a) INTO 8 BUCKETS;\nINSERT INTO dw.b SELECT * FROM dw.raw;",
    );
    assert_eq!(rows(&review)[1].effect.as_ref().map(|it| it.files), Some(8));
}

fn kinds_of_rows(script: &str) -> Vec<Vec<String>> {
    let kinds = |row: &Row| row.findings.iter().map(|it| it.kind.clone()).collect();
    rows(&checked(script)).into_iter().map(kinds).collect()
}

#[test]
fn a_target_without_where_loses_the_partitions_that_no_other_target_chooses() {
    let loses = |from: &str, filter: &str| {
        let script = format!(
            "FROM {from} INSERT OVERWRITE DIRECTORY '/tmp/a' SELECT id WHERE dt = '2026-01-03' \
             INSERT OVERWRITE DIRECTORY '/tmp/b' SELECT id {filter};"
        );
        kinds_of_rows(&script)[0].contains(&"data-lost".to_owned())
    };
    assert!(loses("dw.raw", ""));
    assert!(!loses("dw.raw", "WHERE id > 0"));
    assert!(!loses("(SELECT * FROM dw.raw) r", ""));
}

#[test]
fn strict_mode_refuses_the_statement_and_not_its_outline() {
    for (query, is_refused) in [
        ("SELECT id FROM dw.raw", true),
        ("SELECT id FROM (SELECT id FROM dw.raw) r", true),
        ("SELECT id FROM dw.raw WHERE dt = '2026-01-03' UNION ALL SELECT id FROM dw.sales", true),
        ("SELECT id + 1 AS n FROM dw.raw WHERE dt = '2026-01-03' ORDER BY n", true),
        ("SELECT r.id FROM dw.raw r JOIN dw.sales s WHERE r.dt = '2026-01-03' AND s.dt = '2026-01-02'", true),
        ("SELECT r.id FROM dw.raw r JOIN dw.sales s ON r.dt = s.dt WHERE r.dt = '2026-01-02'", false),
        ("SELECT id FROM (SELECT id, dt AS day FROM dw.raw) r WHERE day = '2026-01-03'", false),
        ("SELECT n FROM (SELECT count(*) AS n FROM dw.raw WHERE dt = '2026-01-03') r", false),
        ("SELECT id FROM (SELECT id FROM dw.raw WHERE dt = '2026-01-03' ORDER BY id) r", false),
    ] {
        let script = format!("SET hive.mapred.mode=strict; INSERT OVERWRITE DIRECTORY '/tmp/a' {query};");
        assert_eq!(kinds_of_rows(&script).concat().contains(&"failed".to_owned()), is_refused, "{query}");
    }
}

#[test]
fn a_query_that_the_version_does_not_take_fails() {
    let script = "INSERT OVERWRITE DIRECTORY '/tmp/a' SELECT id FROM dw.raw WHERE dt = (SELECT max(dt) FROM dw.sales);";
    let on = |version: &str| {
        let people = PEOPLE.replace("3.1.3", version);
        told(&checked_with(&[&people, &listing()], &[script], Options::default())).concat().contains("failed")
    };
    assert_eq!(["1.2.1", "2.3.9", "3.1.3"].map(on), [true, true, false]);
}

#[test]
fn an_anti_join_loses_rows_on_hive_4_where_the_real_one_does() {
    let loses = |version: &str, query: &str| {
        let (people, script) =
            (PEOPLE.replace("3.1.3", version), format!("INSERT OVERWRITE DIRECTORY '/tmp/a' {query};"));
        let review = checked_with(&[&people, &listing()], &[&script], Options::default());
        rows(&review)[0].findings.iter().any(|it| it.kind == "data-lost")
    };
    let fixed_key = "dw.raw r LEFT JOIN dw.sales s ON r.id = s.id AND r.dt = s.dt AND s.dt = '2026-01-02'";
    let own_test = "dw.raw r LEFT JOIN dw.sales s ON r.id = s.id AND r.kind = 'a'";
    for (query, is_lost) in [
        (format!("SELECT r.id FROM {fixed_key} WHERE s.id IS NULL"), true),
        (format!("SELECT r.id FROM {own_test} WHERE s.id IS NULL"), true),
        (
            "SELECT r.id FROM dw.raw r LEFT JOIN dw.sales s ON (r.id = s.id AND r.dt = s.dt) AND (s.dt = '2026-01-02') \
             WHERE (s.id IS NULL)".into(),
            true,
        ),
        (format!("SELECT r.id, 'x', count(*) FROM {own_test} WHERE s.id IS NULL GROUP BY r.id"), true),
        (format!("SELECT r.id FROM {own_test} JOIN dw.sales t ON r.id = t.id WHERE s.id IS NULL"), true),
        (format!("SELECT r.id FROM {own_test} WHERE s.id IS NULL UNION ALL SELECT id FROM dw.sales"), true),
        ("SELECT id FROM dw.raw r WHERE NOT EXISTS (SELECT 1 FROM dw.sales s WHERE s.id = r.id AND s.id = 7)".into(), true),
        (format!("SELECT r.id FROM {fixed_key} WHERE s.id IS NULL AND r.dt = '2026-01-02'"), false),
        (format!("SELECT r.id, 'x' FROM {own_test} WHERE s.id IS NULL"), false),
        (format!("SELECT r.id, s.id FROM {own_test} WHERE s.id IS NULL"), false),
        (format!("SELECT r.id FROM {own_test} WHERE s.id IS NULL DISTRIBUTE BY r.id"), false),
        (format!("SELECT r.id FROM {own_test}"), false),
        ("SELECT r.id FROM dw.raw r LEFT JOIN dw.sales s ON r.id = s.id AND s.dt = '2026-01-02' WHERE s.id IS NULL".into(), false),
    ] {
        assert_eq!(["3.1.3", "4.0.1"].map(|version| loses(version, &query)), [false, is_lost], "{query}");
    }
}
