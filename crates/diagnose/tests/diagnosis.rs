//! From a paste to a verdict.
#![cfg(test)]

use std::fs;

use movelab_diagnose::{Assumption, Cause, Diagnosis, Verdict, diagnose};
use movelab_hdfs::Path;
use movelab_hive::HiveVersion;
use movelab_paste::{Outside, Paste};
use movelab_scenario::{Scenario, run};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PASTES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/pastes");

fn sample(name: &str) -> String {
    fs::read_to_string(format!("{PASTES}/{name}.txt")).unwrap()
}

fn of(text: &str) -> Diagnosis {
    diagnose(&Paste::read(text).unwrap()).unwrap()
}

#[test]
fn an_error_with_a_cause_is_reproduced_from_itself() {
    let names = [
        "error-distcp-missing",
        "error-impersonation",
        "error-into-zone",
        "error-load-hadoop3",
        "error-not-owner",
        "error-scratch-dir",
        "error-space-quota",
        "error-staging-hadoop27",
        "error-sticky-hiveserver2-log",
        "mixed-load-fails",
        "mixed-zone-and-acl-hadoop26",
    ];
    let others = [
        "hive> load data inpath '/tmp/day.txt' into table t;\nPermission denied by sticky bit setting: user=bob, inode=day.txt",
        "hive> load data inpath '/in/day.txt' into table t;\nThe NameSpace quota (directories and files) of directory /user/hive/warehouse is exceeded: quota=100000 file count=100001",
        "hive> use web;\nhive> create table c as select * from s;\nPermission denied: user=bob, access=WRITE, inode=\"/apps/hive/warehouse/web.db\":hive:hadoop:drwxr-xr-x",
        "hive> insert overwrite table t partition (dt) select * from s;\nPermission denied: user=bob, access=EXECUTE, inode=\"/user/hive\":hive:hive:drwx------",
        "[bob@gw ~]$ hdfs dfs -mkdir /data/new\nmkdir: Permission denied: user=bob, access=WRITE, inode=\"/data\":hdfs:hdfs:drwxr-xr-x",
        "[bob@gw ~]$ hdfs dfs -mkdir /data/new\nmkdir: Permission denied: user=bob, access=WRITE, inode=\"/data/new\":hdfs:hdfs:drwxr-xr-x",
        "Unauthorized connection for super-user: hive from IP 10.0.0.1",
    ];
    let texts = names.map(sample).into_iter().chain(others.map(str::to_owned));
    let wrong = texts.map(|text| (of(&text), text)).filter(|(it, _)| it.verdict != Verdict::Reproduced);
    let wrong = Vec::from_iter(wrong.map(|(it, text)| format!("{text}\n{:?}\n{}", it.verdict, it.scenario)));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_failed_overwrite_has_emptied_the_table_and_a_plain_load_has_not() {
    let text = sample("mixed-load-fails");
    let damage = of(&text).damage.unwrap();
    assert_eq!((damage.directory.as_str(), damage.is_certain), ("/user/hive/warehouse/sales", true));
    assert_eq!(damage.new_data.unwrap().as_str(), "/landing/week02.csv");
    assert_eq!(of(&text.replace("overwrite into", "into")).damage, None);

    let listed = "-rw-r--r-- 3 alice analysts 500 2017-01-09 08:14 /user/hive/warehouse/sales/a";
    let trashed = of(&format!("fs.trash.interval=60\n{listed}\n{text}")).damage.unwrap();
    assert_eq!((trashed.listed, trashed.is_in_trash), (Some((1, 500)), true));
    assert_eq!(trashed.trash.unwrap().as_str(), "/user/alice/.Trash/Current/user/hive/warehouse/sales");
    assert_eq!(of(&format!("fs.trash.interval=0\n{text}")).damage.unwrap().trash, None);
}

#[test]
fn a_table_is_not_taken_for_the_file_that_is_named_after_it() {
    let tables = of(&sample("error-load-hadoop3")).run.scenario.tables.clone();
    assert_eq!(tables[0].location.path(), "/warehouse/tablespace/external/hive/sales.db/returns");
}

#[test]
fn facts_that_allow_the_move_do_not_reproduce_its_failure() {
    let diagnosis = of(&sample("mixed-load-fails").replace("drwxr-xr-x   - etl", "drwxrwxrwx   - etl"));
    assert_eq!(diagnosis.verdict, Verdict::NotReproduced);
    assert_eq!(diagnosis.possible_causes, Cause::ALL);
    assert!(!diagnosis.damage.unwrap().is_certain);
}

#[test]
fn a_bare_error_gives_causes_whose_examples_end_in_it() {
    let diagnosis = of(&sample("error-bare-movetask"));
    assert_eq!((diagnosis.verdict, diagnosis.outside), (Verdict::NothingToRun, Outside::OF_A_MOVE.to_vec()));
    assert_eq!(diagnosis.possible_causes, Cause::ALL);
    for cause in Cause::ALL {
        let console = run(&Scenario::parse(cause.example()).unwrap()).outcome().steps.remove(0).console;
        assert!(
            console.last().unwrap().ends_with("return code 1 from org.apache.hadoop.hive.ql.exec.MoveTask"),
            "{cause:?}"
        );
    }
    let closed =
        of(&format!("{}\nCaused by: java.io.IOException: Filesystem closed", sample("error-bare-movetask")));
    assert_eq!((closed.verdict, closed.outside), (Verdict::OutsideTheModel, vec![Outside::FilesystemClosed]));
}

#[test]
fn a_slow_query_is_run_with_the_sizes_in_its_staging_directory() {
    let diagnosis = of(&format!("Hive 1.2.1\n{}", sample("ls-recursive-staging")));
    assert_eq!(diagnosis.verdict, Verdict::NoError);
    assert!(diagnosis.scenario.contains("writes = [12884901888]"), "{}", diagnosis.scenario);
    let export = of(
        "Hive 1.2.1\nhive> insert overwrite directory '/data/my out' select * from t;\nTime taken: 3000 seconds",
    );
    assert_eq!(export.run.outcome().steps[0].distcp, Some(1));
    assert!(export.missing.shell.contains(&"hdfs dfs -ls -R '/data/my out'".to_owned()));
    assert!(export.assumptions.contains(&Assumption::User("user".to_owned())));
}

#[test]
fn versions_come_from_banners_jars_and_distributions() {
    for (text, hive, hadoop) in [
        ("Hive 1.1.0-cdh5.16.2", (1, 1), Some((2, 6))),
        ("Beeline version 3.1.2 by Apache Hive\nConnected to: Apache Hive (version 2.3.7)", (2, 3), None),
        ("Driver: Hive JDBC (version 1.2.1000.2.6.5.0-292)", (1, 2), Some((2, 7))),
        (
            "Logging initialized using configuration in jar:file:/opt/lib/hive-common-0.13.1.jar!/x",
            (0, 13),
            None,
        ),
        (
            "\tat a.b.C.d(C.java:1) ~[hive-exec-4.0.1.jar:4.0.1]\n\tat a.b.C.d(C.java:1) ~[hadoop-common-3.3.6.jar:?]",
            (4, 0),
            Some((3, 3)),
        ),
        ("SLF4J: Found binding in [jar:file:/usr/hdp/3.1.4.0-315/hive/lib/log4j.jar!]", (3, 1), Some((3, 1))),
        ("/opt/cloudera/parcels/CDH-6.3.2-1.cdh6.3.2.p0/bin", (2, 1), Some((3, 0))),
        ("Hive 3.1.2\n   /___/ .__/\\_,_/_/ /_/\\_\\   version 2.4.8", (1, 2), None),
        ("\tat a.b.C.d(C.scala:1) ~[spark-sql_2.12-3.3.0.jar:3.3.0]", (2, 3), None),
    ] {
        let versions = of(text).versions;
        assert_eq!((versions.real_hive, versions.real_hadoop), (Some(hive), hadoop), "{text}");
    }
    let tried = of(&sample("mixed-load-fails")).by_version;
    assert_eq!(Vec::from_iter(tried.iter().map(|it| it.hive)), HiveVersion::ALL);
}

#[test]
fn a_path_with_a_host_and_no_scheme_is_the_same_path() {
    let whole = sample("error-staging-hadoop27");
    let cut = whole.replace("hdfs://", "//");
    assert_ne!(cut, whole);
    assert_eq!(of(&cut).scenario, of(&whole).scenario);
}

#[test]
fn a_prompt_that_names_no_possible_database_is_in_the_default_one() {
    for prompt in ["0: jdbc:hive2://hs2/jobs$ x>", "hive (İjobs)>"] {
        let scenario = of(&format!("{prompt} insert into table orders select * from src;")).scenario;
        assert!(scenario.contains("\norders = ") && !scenario.contains("jobs"), "{scenario}");
    }
}

#[test]
fn an_object_without_a_bucket_is_left_out() {
    let scenario = of("drwxr-xr-x   - alice staff          0 2017-09-14 10:22 s3a:/data/out").scenario;
    assert!(!scenario.contains("s3a"), "{scenario}");
}

#[test]
fn a_database_may_be_named_by_a_number() {
    let scenario = of("hive (2024)> insert into table orders select * from src;").scenario;
    assert!(scenario.contains("USE `2024`;"), "{scenario}");
}

#[test]
fn a_partition_that_could_not_be_cleared_and_is_not_there_was_deleted_earlier() {
    let error = "Hive 3.1.3\nhive> load data inpath '/in/a' overwrite into table t partition (dt='1');\n\
        FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.MoveTask. \
        Directory hdfs://ns/warehouse/t/dt=1 could not be cleaned up.\n";
    let diagnosis = of(&format!("{error}ls: `/warehouse/t/dt=1': No such file or directory"));
    assert_eq!(diagnosis.verdict, Verdict::Reproduced, "{}", diagnosis.scenario);
    assert!(diagnosis.assumptions.contains(&Assumption::Removed(Path::root().child("warehouse/t/dt=1"))));
    assert_eq!(diagnosis.damage, None);
    assert_eq!(of(error).verdict, Verdict::NotReproduced);
}

#[test]
fn a_proxy_rule_is_taken_to_be_missing_only_if_that_gives_the_error() {
    let statement =
        "Hive 0.13.1\n$ beeline -n bob\n0: jdbc:hive2://hs2> insert into table t select * from s;\n";
    let error = "FAILED: RuntimeException Cannot make directory: hdfs://ns/tmp/hive-hive/hive_2015-01-02_03-04-05_678_9";
    let unset = |list: &str| Assumption::Unset(format!("hadoop.proxyuser.hive.{list}"));
    for (pasted, lacking) in [("users", "hosts"), ("hosts", "groups")] {
        let facts = format!("hadoop.proxyuser.hive.{pasted}=*\n{statement}");
        let diagnosis = of(&format!("{facts}{error}"));
        assert_eq!(diagnosis.verdict, Verdict::Reproduced);
        assert!(diagnosis.assumptions.contains(&unset(lacking)));
        assert!(
            diagnosis
                .missing
                .shell
                .contains(&format!("hdfs getconf -confKey hadoop.proxyuser.hive.{lacking}"))
        );
        for other in [facts.clone(), format!("{facts}{}", sample("error-bare-movetask"))] {
            assert!(!of(&other).assumptions.contains(&unset(lacking)), "{other}");
        }
    }
    assert_eq!(of(&format!("{statement}{error}")).verdict, Verdict::NotReproduced);
}

#[test]
fn lost_files_are_not_looked_for_in_someone_elses_trash() {
    let listed = "-rw-r--r-- 3 aaron staff 9 2017-01-09 08:14 /user/aaron/.Trash/Current/notes";
    for setting in ["", "fs.trash.interval=60"] {
        let damage = of(&format!("{setting}\n{listed}\n{}", sample("mixed-load-fails"))).damage.unwrap();
        assert_eq!(damage.trash.unwrap().as_str(), "/user/alice/.Trash/Current/user/hive/warehouse/sales");
    }
}

#[test]
fn a_path_with_an_escaped_quote_is_not_taken_for_a_secret() {
    let diagnosis = of(r"hive> insert overwrite directory '/data/bob\'s' select 'hunter2' from t;");
    assert_eq!(
        diagnosis.run.scenario.steps[0].run,
        r"insert overwrite directory '/data/bob\'s' select '****' from t"
    );
}

/// Pieces of the samples, cut anywhere and mixed with stray characters.
fn shuffled_pieces() -> impl Strategy<Value = String> {
    let mut paths = Vec::from_iter(fs::read_dir(PASTES).unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let all: Vec<char> =
        paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect::<String>().chars().collect();
    let piece = (0..all.len(), 0..900_usize)
        .prop_map(move |(start, length)| all.iter().skip(start).take(length).collect());
    let stray = prop::collection::vec(
        prop_oneof![any::<char>(), prop::sample::select(Vec::from_iter("\n\"'<>|:;=/9 é".chars()))],
        0..4,
    );
    prop::collection::vec(prop_oneof![piece, stray.prop_map(String::from_iter)], 1..10)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_paste_gives_a_scenario(text in shuffled_pieces()) {
        let diagnosis = diagnose(&Paste::read(&text).unwrap());
        prop_assert!(diagnosis.is_ok(), "{:?}", diagnosis.err());
    }
}
