//! The readable trace of the command line.
#![cfg(test)]

use insta::assert_snapshot;
use movelab_report::report;
use movelab_stepping::walkthrough::Detail::KeyDecisions;
use movelab_text::Lang;

use movelab_scenario::Scenario;
use movelab_stepping::walkthrough::Walkthrough;

const EXPORT: &str = r#"
hive = "1.2"
[users]
alice = ["analysts"]
[hdfs]
"/data" = { owner = "alice", group = "analysts", mode = "775" }
"/data/out" = { mode = "750" }
"/data/out/old" = { size = "1K" }
[[steps]]
user = "alice"
run = "INSERT OVERWRITE DIRECTORY '/data/out' SELECT line FROM src"
writes = ["40M", "1K"]
"#;

const REFUSED: &str = r#"
[users]
bob = ["guests"]
[hdfs]
"/data" = { owner = "alice", group = "analysts", acl = "group:guests:rwx,mask::r-x" }
[[steps]]
user = "bob"
run = "hdfs dfs -mkdir /data/new"
"#;

fn walk(text: &str) -> Walkthrough {
    Walkthrough::new(movelab_scenario::run(&Scenario::parse(text).unwrap()).into())
}

#[test]
fn export() {
    assert_snapshot!(report(Lang::English, &walk(EXPORT), KeyDecisions));
}

#[test]
fn export_in_chinese() {
    assert_snapshot!(report(Lang::Chinese, &walk(EXPORT), KeyDecisions));
}

#[test]
fn many_files_on_hive_2_3() {
    let text = EXPORT.replace("1.2", "2.3").replace(r#""40M", "1K""#, r#"{ size = "20M", count = 1000 }"#);
    assert_snapshot!(report(Lang::English, &walk(&text), KeyDecisions));
}

#[test]
fn refused_command() {
    assert_snapshot!(report(Lang::English, &walk(REFUSED), KeyDecisions));
}
