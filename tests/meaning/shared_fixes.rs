//! Many findings with one cause share a search.

use movelab_findings::FindingKind::{self, CopiedNotRenamed, Failed};
use movelab_fixes::words::fixes_report;
use movelab_fixes::{Fix, Searched, find_fixes, fix_all};
use movelab_text::Lang;

use crate::cases::{analyse, kinds};
use crate::fixes::typed;

const CLUSTER: &str = "[users]\nana = ['analysts']\n[hdfs]\n'/data' = { owner = 'ana' }\n";

fn step(user: &str, run: &str) -> String {
    format!("[[steps]]\nuser = '{user}'\nrun = \"{run}\"\n")
}

/// On Hive 1.2 each is copied out of its staging directory.
fn exports(count: usize) -> String {
    let export = |number| {
        step("ana", &format!("INSERT OVERWRITE DIRECTORY '/data/out{number}' SELECT * FROM src"))
            + "writes = ['40M', '1K']\n"
    };
    (0..count).map(export).collect()
}

fn search(text: &str, kind: FindingKind) -> Vec<Searched> {
    let mut searched = fix_all(text, &analyse(text).run);
    searched.retain(|it| it.findings[0].kind == kind);
    searched
}

/// Counted from 1.
fn steps(searched: &[Searched]) -> Vec<Vec<usize>> {
    searched.iter().map(|it| it.findings.iter().map(|finding| finding.step + 1).collect()).collect()
}

fn to_copy(fix: &Fix) -> Vec<&str> {
    fix.snippets().into_iter().map(|snippet| snippet.text.as_str()).collect()
}

#[test]
fn a_few_findings_are_each_given_their_own_fixes() {
    let searched = search(&(CLUSTER.to_owned() + &exports(9)), CopiedNotRenamed);
    assert_eq!(steps(&searched), Vec::from_iter((1..=9).map(|step| [step])));
    assert_eq!(kinds(&analyse(&searched[1].fixes[0].scenario).findings).matches("copied").count(), 8);
}

#[test]
fn many_get_the_fixes_that_one_would_and_each_removes_them_all() {
    let text = CLUSTER.to_owned() + &exports(10);
    let searched = search(&text, CopiedNotRenamed);
    assert_eq!(steps(&searched), [Vec::from_iter(1..=10)]);
    let Searched { findings, fixes } = &searched[0];
    let alone = find_fixes(&text, &analyse(&text).run, &findings[0]);
    let sorted = |fixes: &[Fix]| std::collections::BTreeSet::from_iter(fixes.iter().map(typed));
    assert_eq!(sorted(fixes), sorted(&alone));
    for fix in fixes {
        let after = analyse(&fix.scenario);
        assert!(after.run.steps.iter().all(|step| step.ok), "{}", fix.scenario);
        assert!(after.findings.iter().all(|it| it.kind != CopiedNotRenamed), "{}", fix.scenario);
    }
}

#[test]
fn a_text_that_serves_every_step_stands_once_and_the_others_are_all_there() {
    let text = CLUSTER.to_owned() + &exports(10);
    let searched = search(&text, CopiedNotRenamed);
    let starting = |start: &str| searched[0].fixes.iter().find(|fix| typed(fix).starts_with(start)).unwrap();
    assert_eq!(
        to_copy(starting("SET hive.exec.stagingdir=/data")),
        ["SET hive.exec.stagingdir=/data/.hive-staging;"]
    );
    let through_tables = to_copy(starting("CREATE EXTERNAL"));
    assert!(through_tables.len() == 10 && through_tables[5].contains("LOCATION '/data/out5'"));

    let report = fixes_report(Lang::English, &analyse(&text).run, &searched);
    assert!(
        report.contains("removes all 10 findings") && report.contains("Do the like for each"),
        "{report}"
    );
}

#[test]
fn steps_that_are_put_in_come_before_the_steps_that_need_them() {
    let prepare = |number| step("hdfs", &format!("hdfs dfs -mkdir /closed{number}"));
    let touch = |number| step("ana", &format!("hdfs dfs -touchz /closed{number}/f"));
    let text = CLUSTER.to_owned() + &String::from_iter((0..10).flat_map(|it| [prepare(it), touch(it)]));
    let searched = search(&text, Failed);
    assert_eq!(steps(&searched), [Vec::from_iter((2..=20).step_by(2))]);
    let fixed = analyse(&searched[0].fixes[0].scenario);
    assert_eq!((fixed.run.steps.len(), kinds(&fixed.findings).contains("failed")), (30, false));
    assert_eq!(fixed.run.scenario.steps[13].run, "hdfs dfs -setfacl -m user:ana:rwx /closed4");
}

#[test]
fn findings_that_only_look_alike_are_searched_apart() {
    // Past the refusal that all share, the third directory is full.
    let directory =
        |number| format!("'/d{number}' = {{ {} }}\n", if number == 2 { "name_quota = 1" } else { "" });
    let touch = |number| step("ana", &format!("hdfs dfs -touchz /d{number}/f"));
    let text = CLUSTER.to_owned() + &String::from_iter((0..11).map(directory).chain((0..11).map(touch)));
    let searched = search(&text, Failed);
    assert_eq!(steps(&searched), [vec![1, 2, 4, 5, 6, 7, 8, 9, 10, 11], vec![3]]);
    assert!(typed(&searched[1].fixes[0]).contains("-setQuota"), "{}", typed(&searched[1].fixes[0]));
    assert!(!to_copy(&searched[0].fixes[0]).concat().contains("-setQuota"));
}

#[test]
fn findings_that_nothing_cures_are_not_said_to_share_anything() {
    let text =
        String::from_iter((0..10).map(|number| step("ana", &format!("hdfs dfs -ls /missing{number}"))));
    let searched = search(&text, Failed);
    assert!(searched.len() == 10 && searched.iter().all(|it| it.fixes.is_empty()));
}
