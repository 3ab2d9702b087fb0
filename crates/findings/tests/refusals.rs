//! A statement that a version cannot compile.
#![allow(clippy::unwrap_used)]

use movelab_findings::findings;
use movelab_findings::words::finding_text;
use movelab_text::Lang;

#[test]
fn the_failure_says_what_the_version_does_not_take() {
    for (statement, why) in [
        ("SELECT 1 FROM t after", "In Hive 1.2, after is a reserved word"),
        ("SELECT line AS 数量 FROM t", "数量 needs backticks"),
        ("SELECT cast(line AS long) FROM t", "Hive has no type long"),
        ("SELECT * FROM t ORDER BY line NULLS LAST", "Hive 1.2 does not take NULLS LAST"),
        ("SELECT * FROM t ORDER BY line UNION ALL SELECT * FROM t", "does not take ORDER BY … UNION"),
        ("SELECT 1 FROM t a JOIN t b USING (line)", "Hive 1.2 does not take JOIN … USING"),
    ] {
        let text = format!("hive = '1.2'\n[tables]\nt = {{}}\n[[steps]]\nuser = 'hdfs'\nrun = '{statement}'");
        let run = movelab_scenario::play(&text).unwrap();
        let said = finding_text(Lang::English, &run.scenario, findings(&run).first().unwrap()).plain();
        assert!(said.contains(why), "{statement}: {said}");
    }
}
