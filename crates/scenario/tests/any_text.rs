//! No text makes a reader panic, and every error points into the text.

use movelab_hive::hql;
use movelab_scenario::{Scenario, run};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const SCRIPT: &str = "SET hivevar:d=1; dfs -ls /*; WITH w AS (SELECT a, max(b) OVER (ORDER BY c) FROM d.s x \
    LEFT JOIN u ON x.a = u.a LATERAL VIEW explode(l) e AS f WHERE dt BETWEEN 1 AND ${d} OR a IN (SELECT 1)) \
    FROM w INSERT OVERWRITE TABLE `t` PARTITION (dt='1', hr) SELECT * GROUP BY a LIMIT 1 ; -- note\n\
    CREATE TABLE t (a map<int,int>) ROW FORMAT DELIMITED STORED AS orc AS SELECT 1 UNION ALL SELECT 2 ; \
    INSERT INTO t (a) VALUES (1) ; ALTER TABLE t DROP PARTITION (dt<1) ; LOAD DATA INPATH '/a' INTO TABLE t";

const SCENARIO: &str = "hive = 1.2 \n [users] \n a.b = [ 'g' ] \n [conf] \n x.y = 022 \n [hdfs] \n \
    '/a' = { mode = 755 , acl = 'default:user:a:rwx' , zone = 'k' } \n '/a/*' = { size = 1.5K , count = 3 } \n \
    [local] \n '/l' = { read_only = TRUE } \n [objects] \n 's3a://b/k' = { size = 1 } \n [tables] \n \
    d.t = { location = '/a' , partitioned_by = [ 'dt' ] } \n [[steps]] \n user = 'a' \n \
    run = 'hdfs dfs -chmod -R 755 /a/*' \n [[steps]] \n user = 'a' \n run = 'SELECT 1 FROM d.t' \n \
    writes = { 'dt=1' = [ 1 , { size = 1 , count = 2 } ] } \n";

const CLUSTER: &str = "[hdfs]\n'/' = { owner = 'a' }\n'/s/dt=1/*' = { size = 9, count = 2 }\n\
    [tables]\ns = { location = '/s', partitioned_by = 'dt' }";

const STEP: &str = "SET dfs.blocksize = 1024 ; CREATE TABLE t LOCATION '/t' AS SELECT * FROM s WHERE dt = 1 ; \
    INSERT OVERWRITE DIRECTORY '/o' SELECT * FROM t ; LOAD DATA INPATH '/o' INTO TABLE s PARTITION ( dt = 2 ) ; \
    ALTER TABLE t RENAME TO u ; TRUNCATE TABLE s ; DROP TABLE u";

const ODD_WORDS: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "'",
    "\"",
    "`",
    "\\",
    ";",
    "，",
    "；",
    "表",
    "İ",
    "${",
    "${d}",
    "/*",
    ".",
    "=",
    "-1",
    "0",
    "'/'",
    "'..'",
    "99999999999999999999",
    "\r",
    "\u{feff}",
];

/// The sample with a few of its words replaced by others of its own, odd ones or any at all.
fn damaged(sample: &'static str) -> impl Strategy<Value = String> {
    let words: Vec<&str> = sample.split(' ').collect();
    let known = select([words.as_slice(), ODD_WORDS].concat()).prop_map(str::to_owned);
    let any_word = prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter);
    prop::collection::vec((any::<Index>(), prop_oneof![4 => known, 1 => any_word]), 1..5).prop_map(
        move |changes| {
            let mut words: Vec<String> = words.iter().map(|word| (*word).to_owned()).collect();
            for (index, word) in changes {
                *index.get_mut(&mut words) = word;
            }
            words.join(" ")
        },
    )
}

#[test]
fn the_samples_are_sound_before_they_are_damaged() {
    assert_eq!(hql::parse(SCRIPT).map(|statements| statements.len()), Ok(7));
    let step = format!("{CLUSTER}\n[[steps]]\nuser = 'a'\nrun = '''{STEP}'''");
    assert!(run(&Scenario::parse(&step).unwrap()).steps[0].ok);
    assert_eq!(Scenario::parse(SCENARIO).map(|scenario| scenario.steps.len()), Ok(2));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_script_is_read_or_refused(script in damaged(SCRIPT)) {
        match hql::parse(&script) {
            Ok(statements) => prop_assert!(statements.iter().all(|it| script.get(it.span.clone()).is_some())),
            Err(error) => prop_assert!(script.is_char_boundary(error.offset)),
        }
    }

    #[test]
    fn any_script_that_is_read_also_runs(script in damaged(STEP), hive in select(&["0.13", "1.2", "2.3"][..])) {
        let text = format!("hive = {hive}\n{CLUSTER}\n[[steps]]\nuser = 'a'\nrun = '''{script}\n'''");
        if let Ok(scenario) = Scenario::parse(&text) {
            prop_assert!(run(&scenario).outcome().steps[0].mappers.is_some());
        }
    }

    #[test]
    fn any_scenario_is_run_or_refused(text in damaged(SCENARIO)) {
        match Scenario::parse(&text) {
            Ok(scenario) => prop_assert_eq!(run(&scenario).outcome().steps.len(), scenario.steps.len()),
            Err(error) => prop_assert!((1..=text.split(['\n', '\r']).count()).contains(&error.line)),
        }
    }
}
