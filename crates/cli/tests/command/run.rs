//! `movelab run`.

use serde_json::{Value, json};

use crate::{finish, movelab, start};

const SCENARIO: &str = "hive = '1.2'\n[users]\nalice = ['staff']\n[hdfs]\n'/data' = { owner = 'alice' }\n\
    [[steps]]\nuser = 'alice'\nrun = 'hdfs dfs -mkdir /data/新'\n\
    [[steps]]\nuser = 'bob'\nrun = 'hdfs dfs -mkdir /data/refused'\n";

fn json_lines(arguments: &[&str], input: &[u8]) -> (Option<i32>, Vec<Value>) {
    let output = movelab(&[&["run", "--json"], arguments].concat(), input);
    let lines = String::from_utf8(output.stdout).unwrap();
    (output.status.code(), lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn a_failed_step_is_a_result_and_not_an_error() {
    let (status, lines) = json_lines(&["--hive", "2.3.9", "-"], SCENARIO.as_bytes());
    assert_eq!((status, &lines[0]["hive"]), (Some(0), &json!("2.3")));
    assert_eq!([&lines[0]["steps"][0]["ok"], &lines[0]["steps"][1]["ok"]], [true, false]);
    assert_eq!(
        lines[0]["hdfs"]["/data/新"],
        json!({ "mode": "755", "owner": "alice", "group": "supergroup" })
    );
}

#[test]
fn an_unreadable_file_has_its_own_line_and_the_rest_still_run() {
    let (status, lines) = json_lines(&["no-such-file.toml", "-"], SCENARIO.as_bytes());
    assert_eq!((status, lines.len()), (Some(1), 2));
    assert!(lines[0]["error"].as_str().unwrap().starts_with("no-such-file.toml: The file cannot be read"));
    assert_eq!(lines[1]["hadoop"], "2.7");
}

#[test]
fn another_hive_brings_its_usual_hadoop() {
    let (status, lines) = json_lines(&["--hive", "3.1.3", "-"], b"format = 1");
    assert_eq!((status, &lines[0]["hive"], &lines[0]["hadoop"]), (Some(0), &json!("3.1"), &json!("3.3")));
}

#[test]
fn utf16_is_read_and_an_unknown_encoding_is_refused() {
    let utf16: Vec<u8> = format!("\u{feff}{SCENARIO}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(json_lines(&["-"], &utf16), json_lines(&["-"], SCENARIO.as_bytes()));
    let (status, lines) = json_lines(&["--lang", "zh", "-"], b"title = '\xb1\xed'");
    assert_eq!((status, lines[0]["error"].as_str().unwrap().contains("不是 UTF-8")), (Some(1), true));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = start(&["run", "--json", "-"]);
    drop(child.stdout.take());
    let output = finish(child, SCENARIO.as_bytes());
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_trace_is_readable_in_either_language() {
    let trace = |arguments: &[&str]| String::from_utf8(movelab(arguments, SCENARIO).stdout).unwrap();
    let english = trace(&["run", "-"]);
    assert!(english.contains("Make the directory /data/refused → Refused"), "{english}");
    assert!(english.contains("What changed\n  New      /data/新"), "{english}");
    assert!(trace(&["run", "--lang", "zh", "-"]).contains("步骤 2 失败。"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let scenario = format!("title = \"a\\u001b[2J\\u009bb\"\n{SCENARIO}");
    let output = movelab(&["run", "no-such-file.toml", "-"], scenario);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("movelab: no-such-file.toml"));
    assert!(String::from_utf8(output.stdout).unwrap().contains("==> - <==\na\\u001b[2J\\u009bb\n"));
}

#[test]
fn names_in_json_are_exact_and_still_harmless() {
    let scenario = "[hdfs]\n\"/a\\u001b\\u009b\\u007f\\u202eb\" = {}";
    let printed = String::from_utf8(movelab(&["run", "--json", "-"], scenario).stdout).unwrap();
    assert!(printed.trim_end().chars().all(|it| it.is_ascii_graphic() || it == ' '), "{printed:?}");
    let outcome: Value = serde_json::from_str(&printed).unwrap();
    assert!(outcome["hdfs"]["/a\u{1b}\u{9b}\u{7f}\u{202e}b"].is_object());
}

#[test]
fn a_comma_in_a_bare_number_is_named() {
    let complaint = |entry: &str| {
        let (_, lines) = json_lines(&["-"], format!("[hdfs]\n'/a' = {entry}").as_bytes());
        lines[0]["error"].as_str().unwrap().contains("A comma ends a value")
    };
    assert!(complaint("{ size = 1,024 }") && complaint("{ mode = 644, size = 1,5G }"));
    assert!(!complaint("{ size = 1, mode }"));
}
