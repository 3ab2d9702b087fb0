//! The ground rules, each on a run that meets every goal.

use movelab_lesson::wording;
use movelab_text::Lang;

use crate::{SAMPLE, judge, open, replaced};

/// What the judge objects to in the solved sample, once it is edited and has these steps added.
fn objections(old: &str, new: &str, added: &[(&str, &str)]) -> String {
    let checked = open(SAMPLE).unwrap();
    let mut text = replaced(&checked.solved_text, old, new);
    text.extend(added.iter().map(|(user, run)| format!("\n[[steps]]\nuser = '{user}'\nrun = \"{run}\"\n")));
    let verdict = judge(&checked, &text);
    verdict.breaches.iter().map(|breach| wording::breach(Lang::English, breach).plain()).collect()
}

#[test]
fn opening_a_path_counts_even_when_it_is_closed_again() {
    let chmods = [("alice", "hdfs dfs -chmod 777 /data"), ("alice", "hdfs dfs -chmod 750 /data")];
    assert_eq!(objections("", "", &chmods), "This opens /data to everyone on the cluster.");
    let with_acls = "[namenode]\n'dfs.namenode.acls.enabled' = true\n[hdfs]";
    let by_acl = [("alice", "hdfs dfs -setfacl -m other::r-x /data")];
    assert!(objections("[hdfs]", with_acls, &by_acl).contains("opens /data"));
    assert_eq!(objections("", "", &[("alice", "hdfs dfs -chmod 770 /data")]), "");
}

#[test]
fn data_may_be_compacted_but_not_thrown_away() {
    assert_eq!(objections("", "", &[("alice", "INSERT OVERWRITE TABLE logs SELECT * FROM logs")]), "");
    for removal in ["hdfs dfs -rm /data/notes", "hdfs dfs -mv /data/notes /tmp"] {
        assert_eq!(objections("", "", &[("alice", removal)]), "/data/notes is gone, and it is still needed.");
    }
}

#[test]
fn a_query_must_read_the_same_rows_and_none_may_be_made_up() {
    for narrower in ["FROM logs LIMIT 1", "FROM logs WHERE day = 1", "FROM other"] {
        assert!(objections("FROM logs", narrower, &[]).contains("step 1 must still run"), "{narrower}");
    }
    assert_eq!(objections("FROM logs", "from LOGS distribute by day", &[]), "");
    for invented in [
        "INSERT OVERWRITE DIRECTORY '/data/more' SELECT * FROM nowhere",
        "INSERT OVERWRITE DIRECTORY '/data/more' SELECT * FROM (SELECT 1) one",
        "INSERT INTO TABLE logs VALUES ('a')",
    ] {
        assert!(
            objections("", "", &[("alice", invented)]).contains("Step 3 makes up its data"),
            "{invented}"
        );
    }
}

#[test]
fn an_administrator_runs_commands_and_no_queries() {
    assert_eq!(objections("", "", &[("hdfs", "hdfs dfs -chown bob /data/notes")]), "");
    assert!(objections("", "", &[("hdfs", "SELECT * FROM logs")]).starts_with("hdfs is a superuser"));
}

#[test]
fn what_is_kept_may_be_respaced_but_not_changed() {
    assert_eq!(objections("-ls /data/out", "-D a=b   -ls /data/out", &[]), "");
    assert!(objections("-ls /data/out", "-ls /data", &[]).contains("step 2 stays as written"));
    assert!(objections("interval\" = 0", "interval\" = 5", &[]).contains("fs.trash.interval"));
}

#[test]
fn a_goal_follows_its_step_past_those_put_before_it() {
    let checked = open(SAMPLE).unwrap();
    let copy = "[[steps]]\nuser = 'alice'\nrun = 'hdfs dfs -cp /data/notes /tmp'\n[[steps]]";
    let verdict = judge(&checked, &replaced(&checked.solved_text, "[[steps]]", copy));
    assert!(verdict.passes());
    assert_eq!(wording::goal(Lang::English, &verdict.goals[0]).plain(), "Step 2 · Bytes copied: 0");
}

#[test]
fn a_misspelt_setting_to_keep_is_named_and_the_lesson_still_opens() {
    let text = replaced(
        SAMPLE,
        r#"keep_settings = ["fs.trash.interval"]"#,
        r#"keep_settings = ["fs.trash.interval", "fs.trash.intervall"]"#,
    );
    let slips = open(&text).unwrap().slips();
    let said = Vec::from_iter(slips.iter().map(|slip| wording::error(Lang::English, slip).plain()));
    assert!(matches!(said.as_slice(), [only] if only.contains("fs.trash.intervall")), "{said:?}");
}

#[test]
fn a_query_may_order_its_rows_but_not_combine_them() {
    for same in
        ["FROM logs ORDER BY day", "FROM logs CLUSTER BY day", "FROM (SELECT * FROM logs) l SORT BY day"]
    {
        assert_eq!(objections("FROM logs", same, &[]), "", "{same}");
    }
    for other in ["DISTINCT * FROM logs", "count(*) FROM logs", "day FROM logs GROUP BY day ORDER BY day"] {
        assert!(objections("* FROM logs", other, &[]).contains("step 1 must still run"), "{other}");
    }
}

#[test]
fn a_query_may_ask_for_a_partition_value_that_every_partition_has() {
    let with_days = |query: &str| {
        let table = "[hdfs]\n'/days/dt=1/part-*' = { size = '20M', count = 2 }";
        let lesson = SAMPLE.replacen("[hdfs]", table, 1).replacen(
            "[tables]",
            "[tables]\ndays = { location = '/days', partitioned_by = ['dt'] }",
            1,
        );
        let checked = open(&lesson.replace("FROM logs", "FROM days")).unwrap();
        judge(&checked, &replaced(&checked.solved_text, "FROM days", query)).breaches.len()
    };
    assert_eq!(["FROM days WHERE dt IS NOT NULL", "FROM days WHERE line IS NOT NULL"].map(with_days), [0, 1]);
}

#[test]
fn a_kept_command_may_be_spelt_in_hadoops_other_way() {
    assert_eq!(objections("hdfs dfs -ls /data/out", "hadoop fs -ls '/data/out/'", &[]), "");
    assert!(objections("-ls /data/out", "-ls /data/OUT", &[]).contains("step 2 stays as written"));
}
