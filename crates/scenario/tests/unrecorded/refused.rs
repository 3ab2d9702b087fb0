//! What Hive refuses before anything runs, and what only looks like it.

use super::{assert_fails_with, play};

#[test]
fn a_vendors_key_is_taken_once_the_scenario_lists_it() {
    let run = |before| play("3.1", before, "alice", "SET hive.of.a.vendor=1", "").outcome();
    assert_fails_with(&run("extra_settings = ['hive.other']"), "hive.of.a.vendor does not exists.");
    assert!(run("extra_settings = ['hive.of.a.vendor']").steps[0].ok);
}

#[test]
fn a_template_is_not_taken_for_a_wrong_value() {
    let statement = "SET hive.exec.parallel.thread.number={{ threads }}";
    assert!(play("2.3", "", "alice", statement, "").outcome().steps[0].ok);
}

#[test]
fn keys_that_may_be_selected_are_let_through() {
    for query in [
        "* FROM t DISTRIBUTE BY dt",
        "a, t.* FROM t DISTRIBUTE BY dt",
        "`(dt)?+.+` FROM t DISTRIBUTE BY a",
        "a, ... FROM t DISTRIBUTE BY dt",
        "explode(m) FROM t DISTRIBUTE BY key",
        "f(m) AS (k, v) FROM t DISTRIBUTE BY k",
        "TRANSFORM (a) USING 'cat' AS b FROM t DISTRIBUTE BY b",
        "A, upper(b) c, t.d, 1 + 1 FROM t DISTRIBUTE BY a, `C`, d, t.d, `_c3` SORT BY a DESC NULLS LAST",
        "s FROM t DISTRIBUTE BY s.field, s[0].field, db.f(s)",
        "a FROM t DISTRIBUTE BY cast(rand() * 4 AS int), cast(a AS map<string,int>), if(a IS NULL, TRUE, NULL)",
        "a FROM t DISTRIBUTE BY CASE WHEN a THEN 1 END, current_date, a + INTERVAL 1 DAY, extract(day FROM a)",
        "a FROM t UNION ALL SELECT b FROM t DISTRIBUTE BY a",
    ] {
        // No older parser casts to a map.
        let hive = if query.contains("AS map") { "4.0" } else { "2.3" };
        let outcome = play(hive, "", "alice", &format!("INSERT INTO t SELECT {query}"), "").outcome();
        assert!(outcome.steps[0].ok, "{query}: {:?}", outcome.steps[0].console);
    }
}
