//! What must not pass for checked.

use movelab_review::Options;

use crate::*;

#[test]
fn a_table_that_the_cluster_files_do_not_show_is_not_checked() {
    let review = checked(
        "INSERT OVERWRITE TABLE dw.sale SELECT * FROM dw.raw;\nDROP TABLE IF EXISTS dw.absent;\nDROP TABLE IF EXISTS far.t;",
    );
    // `dw.absent` has no directory in the database's, which is listed. Nor has `far` one in the warehouse.
    assert_eq!(told(&review), ["not-shown", "checked", "checked"]);
    assert_eq!(rows(&review)[0].gap.as_ref().unwrap().command.as_deref(), Some("SHOW CREATE TABLE dw.sale;"));
    assert!(!review.tally().passes());
}

#[test]
fn a_table_that_the_listing_does_not_reach_is_not_checked() {
    let defined = "CREATE EXTERNAL TABLE dw.far (a int) LOCATION 'hdfs://ns/data/far';";
    let script = "INSERT OVERWRITE TABLE dw.far SELECT * FROM dw.raw;";
    assert_eq!(
        told(&checked_with(&[PEOPLE, &listing(), defined], &[script], Options::default())),
        ["not-shown"]
    );
    let own = "CREATE EXTERNAL TABLE IF NOT EXISTS dw.far (a int) LOCATION '/data/far';";
    assert_eq!(told(&checked(&format!("{own}\n{script}"))), ["not-shown"; 2]);
    assert_eq!(told(&checked_with(&[PEOPLE, defined], &[script], Options::default())), ["checked"]);
}

#[test]
fn a_variable_that_decides_files_must_have_a_value() {
    let script = format!(
        "{}\nINSERT OVERWRITE DIRECTORY '/tmp/o' SELECT * FROM dw.raw WHERE a = '${{other}}';",
        COPY.replace("2026-01-03", "${dt}")
    );
    let review = checked(&script);
    assert_eq!(
        (told(&review), &review.scripts[0].variables),
        (vec!["undefined-variable".to_owned(), "checked".into()], &vec!["dt".to_owned()])
    );
    let options = Options { variables: pairs(&[("dt", "2026-01-03")]), ..Options::default() };
    assert_eq!(told(&checked_with(&[PEOPLE, &listing()], &[&script], options)), ["checked", "checked"]);
}

#[test]
fn what_uses_a_statement_that_was_not_run_is_not_checked_and_the_rest_is() {
    let script = "ADD JAR /a.jar;\nMERGE INTO dw.sales USING dw.raw ON a = b WHEN MATCHED THEN DELETE;\n\
        CREATE TABLE dw.a AS SELECT * FROM dw.sales;\nCREATE TABLE dw.b AS SELECT * FROM dw.a;\nSELEC 1;\n\
        CREATE TABLE dw.c AS SELECT * FROM dw.raw;";
    let review = checked(script);
    assert_eq!(
        told(&review),
        ["harmless", "not-modelled", "dependent", "dependent", "unreadable", "checked"]
    );
    assert_eq!(Vec::from_iter(rows(&review).iter().map(|it| it.line)), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_dropped_table_cannot_be_read() {
    assert_eq!(
        told(&checked("DROP TABLE dw.raw;\nCREATE TABLE dw.a AS SELECT * FROM dw.raw;")),
        ["checked", "checked failed"]
    );
}

#[test]
fn under_ranger_modes_refuse_nothing_and_access_is_not_checked() {
    let ranger = "<configuration><property><name>dfs.namenode.inode.attributes.provider.class</name>\
        <value>org.apache.ranger.authorization.hadoop.RangerHdfsAuthorizer</value></property></configuration>";
    let options = Options {
        user: Some("bob".into()),
        expectations: vec![format!("reads bob {W}/dw.db/sales = yes")],
        ..Options::default()
    };
    let review = checked_with(&[PEOPLE, &listing(), ranger], &[COPY], options);
    assert_eq!((told(&review), review.is_access_checked), (vec!["checked".to_owned()], false));
    assert_eq!((review.expectations[0].is_met, review.tally().passes()), (None, false));
    let owned_by_ranger = listing() + &listed("drwxr-x---", "ranger", 0, "dw.db/audit");
    assert!(checked_with(&[&owned_by_ranger], &[COPY], Options::default()).is_access_checked);
}

#[test]
fn a_refusal_by_an_acl_whose_entries_are_not_known_is_a_doubt() {
    let row = listed("drwxr-x---", "etl", 0, "dw.db/sales");
    let with_acl = listing().replace(&row, &row.replace("drwxr-x---  ", "drwxrwx---+ "));
    let people = format!("{PEOPLE}[etl@gw ~]$ id carol\nuid=3(carol) gid=3(other) groups=3(other)\n");
    let script = "INSERT INTO dw.sales PARTITION (dt='1') SELECT 1;";
    let options = Options { user: Some("carol".into()), ..Options::default() };
    assert_eq!(told(&checked_with(&[&people, &with_acl], &[script], options.clone())), ["doubtful"]);
    let entries = format!(
        "# file: {W}/dw.db/sales\n# owner: etl\n# group: bi\nuser::rwx\nuser:carol:rwx\ngroup::r-x\nmask::rwx\nother::---\n"
    );
    assert_eq!(told(&checked_with(&[&people, &entries, &with_acl], &[script], options)), ["checked"]);
}

#[test]
fn a_script_knows_the_tables_that_another_creates_and_none_of_its_settings() {
    let first = "SET hive.exec.dynamic.partition.mode=nonstrict;\nCREATE TABLE dw.fresh (a int) PARTITIONED BY (dt string);";
    let scripts = [
        first,
        "INSERT INTO dw.fresh PARTITION (dt='1') SELECT 1;\nINSERT INTO dw.fresh PARTITION (dt) SELECT * FROM dw.raw;",
    ];
    assert_eq!(
        told(&checked_with(&[PEOPLE, &listing()], &scripts, Options::default())),
        ["harmless", "checked", "checked", "checked failed"]
    );
}

#[test]
fn a_table_format_and_another_name_node_are_not_checked() {
    let iceberg = listing() + &listed("drwxr-x---", "etl", 0, "dw.db/sales/metadata");
    assert_eq!(told(&checked_with(&[PEOPLE, &iceberg], &[COPY], Options::default())), ["not-modelled"]);
    let named = listing().replace(W, &format!("hdfs://prod:8020{W}"));
    let script = "INSERT OVERWRITE DIRECTORY 'hdfs://prod/tmp/a' SELECT 1;\nINSERT OVERWRITE DIRECTORY 'hdfs://backup/tmp/b' SELECT 1;";
    assert_eq!(
        told(&checked_with(&[PEOPLE, &named], &[script], Options::default())),
        ["checked", "not-shown"]
    );
}

#[test]
fn a_set_that_the_version_lacks_fails_but_on_a_vendors_build_is_only_assumed_to_work() {
    let script = format!("SET hive.warehouse.subdir.inherit.perms=true;\n{COPY}");
    assert_eq!(told(&checked(&script)), ["checked failed", "checked"]);
    let vendors = checked_with(
        &[&PEOPLE.replace("3.1.3", "3.1.3000.7.1.7.0-551"), &listing(), "hive.server2.enable.doAs=true"],
        &[&script],
        Options::default(),
    );
    assert_eq!(
        (told(&vendors), rows(&vendors)[0].assumptions.len()),
        (vec!["harmless".to_owned(), "checked".into()], 1)
    );
}

#[test]
fn a_refusal_of_the_servers_account_is_a_doubt_until_a_site_file_says_that_it_is_used() {
    let on_cdp = PEOPLE.replace("3.1.3", "3.1.3000.7.1.7.0-551");
    assert_eq!(told(&checked_with(&[&on_cdp, &listing()], &[COPY], Options::default())), ["doubtful"]);
    let by_paths_alone = listing().replace(W, "/warehouse/tablespace/external/hive");
    assert_eq!(told(&checked_with(&[PEOPLE, &by_paths_alone], &[COPY], Options::default())), ["checked"]);
}
