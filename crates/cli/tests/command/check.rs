//! `movelab check`, in a repository of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use quick_xml::events::Event;
use serde_json::{Value, json};

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/review");
const CLUSTER: &str = "hive = '3.1'\n[users]\netl = []\n[hdfs]\n'/w' = { owner = 'etl' }\n'/w/raw/f' = { size = '100M' }\n'/w/t' = {}\n\
    [tables]\nraw = { location = '/w/raw' }\nt = { location = '/w/t', partitioned_by = ['dt'] }\n";
const CLEAN: &str = "INSERT OVERWRITE TABLE t PARTITION (dt='${dt}') SELECT * FROM raw;\n";
const SCATTERED: &str = "SET mapreduce.job.reduces=30;\nINSERT OVERWRITE TABLE t PARTITION (dt='${dt}')\nSELECT a FROM raw WHERE b < 1 GROUP BY a;\n";
const CONFIG: &str =
    "cluster = 'cluster.toml'\nscripts = ['jobs']\nuser = 'etl'\n[hivevar]\ndt = 2026-01-02\n";

fn repository(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::remove_dir_all(&root).ok();
    [".git", "jobs"].iter().for_each(|folder| std::fs::create_dir_all(root.join(folder)).unwrap());
    let usual = [("movelab.toml", CONFIG.as_bytes()), ("cluster.toml", CLUSTER.as_bytes())];
    usual.iter().chain(files).for_each(|(file, bytes)| std::fs::write(root.join(file), bytes).unwrap());
    root
}

fn check(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let Output { status, stdout, stderr } = Command::new(env!("CARGO_BIN_EXE_movelab"))
        .current_dir(folder)
        .arg("check")
        .args(arguments)
        .output()
        .unwrap();
    (status.code(), String::from_utf8(if stdout.is_empty() { stderr } else { stdout }).unwrap())
}

fn statements(output: &str) -> Value {
    let all: Value = serde_json::from_str(output).unwrap();
    let kinds =
        |it: &Value| Value::from_iter(it["findings"].as_array().unwrap().iter().map(|it| it["kind"].clone()));
    Value::from_iter(
        all["statements"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| json!([it["file"], it["line"], it["status"], kinds(it)])),
    )
}

#[test]
fn the_nightly_script_is_checked_whole() {
    let (status, output) = check(Path::new(INPUTS), &["--json", "--cluster", "cluster.txt", "nightly.hql"]);
    let all = statements(&output);
    let writes = all
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it[2] != "harmless")
        .map(|it| json!([it[1], it[2], it[3]]));
    let wanted = json!([
        [18, "checked", []],
        [19, "checked", []],
        [33, "checked", ["small-files"]],
        // Apache Hive 3.1 concatenates no external table.
        [45, "checked", ["failed"]],
        [47, "checked", ["small-files"]],
        [54, "checked", ["copied-not-renamed"]],
        [58, "checked", []],
    ]);
    assert_eq!((status, Value::from_iter(writes)), (Some(1), wanted));
}

#[test]
fn the_options_come_from_the_nearest_file_and_a_flag_wins() {
    let root = repository("options", &[("jobs/a.hql", CLEAN.as_bytes()), ("jobs/notes.md", b"no script")]);
    let (status, output) = check(&root, &["--json"]);
    assert_eq!((status, statements(&output)), (Some(0), json!([["jobs/a.hql", 1, "checked", []]])));
    let (status, output) = check(&root.join("jobs"), &["--json", "--user", "bob", "a.hql"]);
    assert_eq!((status, statements(&output)), (Some(1), json!([["a.hql", 1, "checked", ["failed"]]])));
}

#[test]
fn a_listing_in_place_of_the_scripts_does_not_pass() {
    let listing = b"$ hdfs dfs -ls /data\ndrwxr-xr-x   - etl etl          0 2026-12-30 01:00 /data/out\n";
    let root = repository("swapped", &[("jobs/a.hql", CLEAN.as_bytes()), ("seen.txt", listing)]);
    let (status, output) = check(&root, &["--json", "seen.txt"]);
    assert_eq!(status, Some(1));
    assert!(output.contains("seen.txt") && output.contains("holds no statement"), "{output}");
}

#[test]
fn a_finding_is_shown_at_its_line_until_the_baseline_accepts_it() {
    let root = repository("baseline", &[("jobs/a.hql", SCATTERED.as_bytes())]);
    let (status, output) = check(&root, &[]);
    assert_eq!(status, Some(1));
    for wanted in [
        "warning[small-files]",
        "--> jobs/a.hql:2:1",
        "2 | INSERT OVERWRITE TABLE t PARTITION (dt='${dt}')",
        "1 finding. 1 of 1",
    ] {
        assert!(output.contains(wanted), "{wanted} in {output}");
    }
    assert_eq!(
        check(&root, &["--baseline", "accepted.json"]).0,
        Some(1),
        "a baseline that is named must be there"
    );
    assert_eq!(check(&root, &["--baseline", "accepted.json", "--write-baseline"]).0, Some(0));
    std::fs::write(root.join("jobs/a.hql"), format!("-- moved\n\n{SCATTERED}")).unwrap();
    assert_eq!(
        check(
            &root.join("jobs"),
            &["--baseline", "../accepted.json", "--hivevar", "dt=2027-03-04", "./a.hql"]
        )
        .0,
        Some(0)
    );
    std::fs::write(root.join("jobs/b.hql"), SCATTERED).unwrap();
    assert_eq!(check(&root, &["--baseline", "accepted.json"]).0, Some(1));
}

#[test]
fn sarif_and_junit_have_each_finding_and_each_gap() {
    let script = format!("{SCATTERED}DELETE FROM u;\n");
    let root = repository("formats", &[("jobs/a & b.hql", script.as_bytes())]);
    let sarif: Value = serde_json::from_str(&check(&root, &["--sarif"]).1).unwrap();
    let told = |it: &Value| {
        let place = &it["locations"][0]["physicalLocation"];
        json!([it["ruleId"], place["artifactLocation"]["uri"], place["region"]["startLine"]])
    };
    let uri = "jobs/a%20%26%20b.hql";
    assert_eq!(
        Value::from_iter(sarif["runs"][0]["results"].as_array().unwrap().iter().map(told)),
        json!([["small-files", uri, 2], ["not-modelled", uri, 4]])
    );
    let junit = check(&root, &["--junit"]).1;
    let mut reader = quick_xml::Reader::from_str(&junit);
    let events = std::iter::from_fn(|| Some(reader.read_event().unwrap()).filter(|it| *it != Event::Eof));
    assert_eq!(events.filter(|it| matches!(it, Event::Start(_))).count(), 7, "{junit}");
    assert!(junit.contains(r#"name="jobs/a &amp; b.hql" tests="2" failures="2""#), "{junit}");
}

#[test]
fn a_script_in_gbk_is_read_and_one_that_is_missing_fails_the_check() {
    let script = [
        b"-- \xb6\xa9\xb5\xa5\r\n",
        CLEAN.as_bytes(),
        b"INSERT OVERWRITE DIRECTORY '/tmp/\xb6\xa9' SELECT 1;",
    ]
    .concat();
    let root = repository("gbk", &[("jobs/a.hql", &script), ("jobs/b.hql", CLEAN.as_bytes())]);
    assert_eq!(
        statements(&check(&root, &["--json", "jobs/a.hql"]).1),
        json!([["jobs/a.hql", 2, "checked", []], ["jobs/a.hql", 3, "not-modelled", []]])
    );
    let (status, output) = check(&root, &["--json", "jobs/b.hql", "jobs/none.hql"]);
    assert_eq!((status, statements(&output)), (Some(1), json!([["jobs/b.hql", 1, "checked", []]])));
}

#[test]
fn a_faulty_configuration_is_refused_without_its_secret() {
    let root = repository("faulty", &[("movelab.toml", b"[hivevar]\npassword = hunter2\n")]);
    let (status, output) = check(&root, &["jobs"]);
    assert!(status == Some(1) && output.contains("movelab.toml") && !output.contains("hunter2"), "{output}");
}

#[test]
fn an_upgrade_of_200_jobs_fits_on_one_screen_before_its_details() {
    let (status, output) = check(Path::new(INPUTS), &["--to", "3.1", "warehouse-and-200-jobs.txt"]);
    let (summary, details) = output.split_once("\nDetails\n").unwrap();
    assert!(summary.lines().count() <= 24 && summary.contains("200 of 200 writes were checked"), "{summary}");
    // Of the 190 tables that are written, those with the mode 770 or 775.
    assert!(summary.contains("(118 statements, 118 targets)") && summary.contains("cures all"), "{summary}");
    assert_eq!((status, details.matches("hdfs dfs -setfacl").count()), (Some(1), 118));
}
