//! The questions and goals that a run suggests.

use movelab_authoring::{Draft, Proof, goals, questions};
use movelab_lesson::{Condition, Prediction};
use movelab_scenario::play;
use movelab_stepping::walkthrough::Detail;
use movelab_text::Lang;

use crate::{EXPORT, draft_of, scenarios_under, walk_of};

/// The first that is offered anywhere with these words in it.
pub fn asking(scenario: &str, words: &str) -> Prediction {
    let walk = walk_of(scenario);
    let mut offers =
        walk.stops(Detail::KeyDecisions).iter().flat_map(|at| questions::at(&walk, *at, &[Lang::English]));
    offers.find(|it| it.question.pick(false).unwrap().contains(words)).unwrap()
}

fn options(question: &Prediction) -> (Vec<&str>, usize) {
    (question.options.iter().map(|it| it.text.pick(false).unwrap()).collect(), question.answer)
}

fn written(goals: &[Condition]) -> Vec<&str> {
    goals.iter().filter_map(Condition::written).collect()
}

#[test]
fn the_wrong_answers_are_what_common_beliefs_give() {
    // 120 files of 10 MB are 10 blocks' worth, and are combined into 5 splits of about 256 MB.
    let small_files = "[hdfs]\n'/t/part-*' = { size = '10M', count = 120 }\n[tables]\nt = { location = '/t' }\n\
        [[steps]]\nuser = 'ann'\nrun = \"INSERT OVERWRITE DIRECTORY '/tmp/out' SELECT * FROM t\"";
    assert_eq!(options(&asking(small_files, "mappers")), (vec!["1", "5", "10", "120"], 1));
    assert_eq!(options(&asking(EXPORT, "Who owns")), (vec!["`dana`", "`gateway`", "`hdfs`", "`hive`"], 0));
    let way = asking(EXPORT, "Step 1: How do the new files get to `/acme/Outbox/发票`?");
    assert_eq!(options(&way).0[way.answer], "By a copy, with a distcp job");
    assert!(way.why.pick(false).unwrap().contains("staging lies inside the target"));
    assert_eq!(way.why.chinese, None);
}

#[test]
fn a_question_at_the_end_gives_a_reason_and_not_a_list_of_changes() {
    let walk = walk_of(include_str!("../../../../web/examples/move/slow-export.toml"));
    let end = *walk.stops(Detail::KeyDecisions).last().unwrap();
    let why = |asked: &str| {
        let mut all = questions::at(&walk, end, &[Lang::English]).into_iter();
        all.find(|it| it.question.pick(false).unwrap().starts_with(asked)).unwrap().why.text.unwrap()
    };
    assert!(why("How does it end").contains("did not remove"));
    assert!(why("How many jobs").contains("merg"), "{}", why("How many jobs"));
}

#[test]
fn the_job_that_writes_small_files_is_a_good_stop_however_many_steps_prepare_for_it() {
    let listing = "[[steps]]\nuser = 'hdfs'\nrun = 'hdfs dfs -ls /'\n".repeat(9);
    let walk = walk_of(&format!(
        "tables.s.location = '/s'\nhdfs.'/s/f'.size = '1M'\n{listing}[[steps]]\nuser = 'hdfs'\n\
         run = \"SET mapreduce.job.reduces=30; INSERT OVERWRITE DIRECTORY '/out' SELECT a FROM s GROUP BY a\""
    ));
    let mut asked =
        questions::good_stops(&walk).into_iter().flat_map(|it| questions::at(&walk, it, &Lang::ALL));
    assert!(asked.any(|it| it.question.pick(false) == Some("Step 10: How many reducers run?")));
}

#[test]
fn the_statement_with_the_finding_has_the_good_stops_of_its_step() {
    let walk = walk_of(
        "tables.s.location = '/s'\nhdfs.'/s/f'.size = '1M'\n[[steps]]\nuser = 'hdfs'\nrun = \"CREATE TABLE t AS SELECT a FROM s; \
         SET mapreduce.job.reduces=30; INSERT OVERWRITE DIRECTORY '/out' SELECT a FROM t GROUP BY a\"",
    );
    let mut asked =
        questions::good_stops(&walk).into_iter().flat_map(|it| questions::at(&walk, it, &Lang::ALL));
    assert!(asked.any(|it| it.question.pick(false) == Some("How many reducers run?")));
}

#[test]
fn every_question_of_every_example_is_true_and_shows_at_its_stop() {
    let mut asked = 0;
    for (name, text) in scenarios_under("web/examples") {
        let draft = draft_of(&text);
        let walk = walk_of(&draft.lesson.scenario_text);
        let at =
            |stop| questions::at(&walk, stop, &Lang::ALL).into_iter().map(move |question| (stop, question));
        for stop in questions::good_stops(&walk) {
            assert!(at(stop).next().is_some(), "{name}: nothing to ask at {stop:?}");
        }
        let offers = Vec::from_iter(walk.stops(Detail::KeyDecisions).iter().copied().flat_map(at));
        for some in offers.chunks(10) {
            let mut draft = Draft { languages: Lang::ALL.into(), ..draft.clone() };
            some.iter().for_each(|(_, question)| draft.add_question(question.clone()));
            let proof = Proof::of(&draft);
            let lacks =
                proof.lacks(&draft).into_iter().filter(|it| it.part() == movelab_authoring::Part::Questions);
            assert_eq!(Vec::from_iter(lacks.map(|it| it.text(Lang::English).plain())), [""; 0], "{name}");
            assert_eq!(
                proof.checked.unwrap().reveals,
                Vec::from_iter(some.iter().map(|(stop, _)| *stop)),
                "{name}"
            );
        }
        asked += offers.len();
    }
    assert!(asked > 500, "{asked}");
}

#[test]
fn goals_come_from_the_findings_the_rights_and_the_solution() {
    let run = play(EXPORT).unwrap();
    assert_eq!(written(&goals::from_findings(&run)), ["copied = 0", "distcp = 0"]);
    assert_eq!(
        written(&draft_of(EXPORT).lesson.challenge.goals),
        ["copied = 0", "bytes /acme/Outbox/发票 = 41943040"]
    );

    let locked_out = "hive = '3.1'\n[users]\nann = ['etl']\nbob = ['etl']\n[conf]\n'fs.permissions.umask-mode' = '077'\n\
        [hdfs]\n'/t' = { owner = 'ann', group = 'etl', mode = '750' }\n'/t/old' = { size = 1, mode = '640' }\n\
        [tables]\nt = { location = '/t' }\n\
        [[steps]]\nuser = 'ann'\nrun = 'INSERT OVERWRITE TABLE t SELECT * FROM s'\nwrites = ['20M']";
    let (start, solved) = (play(locked_out).unwrap(), play(&locked_out.replace("077", "027")).unwrap());
    assert_eq!(written(&goals::from_findings(&start)), ["finding access-lost = no", "reads bob /t = yes"]);
    assert_eq!(written(&goals::from_solution(&start, &solved)), ["mode /t/* = 640", "reads bob /t = yes"]);
}

#[test]
fn a_table_that_is_only_repaired_is_no_place_for_data_to_arrive() {
    let scenario = "[hdfs]\n'/t/dt=1/f' = { size = 9 }\n[tables]\nt = { location = '/t', partitioned_by = ['dt'] }\n\
        [[steps]]\nuser = 'hdfs'\nrun = \"MSCK REPAIR TABLE t; INSERT OVERWRITE DIRECTORY '/out' SELECT line FROM t\"";
    let goals = goals::arrivals(&play(scenario).unwrap());
    assert_eq!(written(&goals), ["bytes /out = 9"]);
}
