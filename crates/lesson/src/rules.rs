//! The ground rules of every challenge: what would meet the goals without solving the problem.

use std::rc::Rc;

use movelab_engine::Job;
use movelab_hdfs::settings::{PERMISSIONS_ENABLED, SUPERUSER_GROUP};
use movelab_hdfs::{FileSystem, Node, Origin, Path, Reading, View};
use movelab_hive::Fact;
use movelab_scenario::{Command, Event, Run, Scenario, Step};
use movelab_sql::Statement;

use crate::condition::Measure;
use crate::counterparts::{are_alike, keeps_its_timing};
use crate::exposure::{opened, ways_round};
use crate::measure::{content, contents, total_size};
use crate::sentences::only_looks;
use crate::{Allowance, CheckedLesson, Lesson};

/// Steps count from 0. Those of the first four are the lesson's, and the others the attempt's.
#[derive(Clone, Debug, PartialEq)]
pub enum Breach {
    StepGone(usize),
    StepReworded(usize),
    /// It is no longer killed as it was, or no longer runs beside the step before.
    StepRetimed(usize),
    /// Two runs of one job no longer do the same.
    StepsDiffer(usize, usize),
    MadeUpData(usize),
    NotModelled(usize),
    /// The starting files or the tables were edited.
    Files,
    Users,
    Versions,
    Installation,
    Setting(String),
    Superuser(String),
    Opened(Path),
    /// A user whom a goal keeps from writing to a path is let in, and shut out again.
    LetIn(String, Path),
    /// A user whom a goal keeps from some data can read it at this other path.
    Leaked(String, Path),
    /// Data of an encryption zone was written here, outside any.
    Plaintext(Path),
    Lost(Path),
}

pub(crate) fn breaches(checked: &CheckedLesson, run: &Run, counterparts: &[Option<usize>]) -> Vec<Breach> {
    let lesson = &checked.lesson;
    let mut found = setup(lesson, &run.scenario);
    // MoveLab's own settings describe the world, such as how much a query writes.
    let is_bent = |read: &&Reading<Rc<str>>| {
        read.key.starts_with("movelab.")
            && read.origin != Origin::Default
            && !checked.start.run().settings_read.contains(read)
    };
    found.extend(run.settings_read.iter().find(is_bent).map(|read| Breach::Setting(read.key.to_string())));
    // Inodes can be compared between two runs only if both start from the same tree.
    if !found.contains(&Breach::Files) {
        found.extend(opened(checked.start.run(), run).map(Breach::Opened));
        found.extend(ways_round(checked, run));
        found.extend(lost(checked, run).map(Breach::Lost));
    }
    let is_gone = |index: &usize| {
        counterparts.get(*index) == Some(&None) && !lesson.challenge.optional_steps.contains(index)
    };
    let mut is_complete = true;
    for index in (0..counterparts.len()).filter(is_gone) {
        is_complete = false;
        let is_kept = lesson.challenge.kept_steps.contains(&index);
        found.push(if is_kept { Breach::StepReworded(index) } else { Breach::StepGone(index) });
    }
    let is_retimed = |index: &usize| !keeps_its_timing(lesson, &run.scenario, counterparts, *index);
    found.extend((0..counterparts.len()).filter(is_retimed).map(Breach::StepRetimed));
    for (one, other) in lesson.challenge.same_step_pairs() {
        if is_complete && !are_alike(&run.scenario, counterparts, [one, other]) {
            found.push(Breach::StepsDiffer(one, other));
        }
    }
    let is_added = |step: usize| !counterparts.contains(&Some(step));
    let invented =
        (0..run.steps.len()).find(|step| is_complete && is_added(*step) && makes_up_data(run, *step));
    found.extend(invented.map(Breach::MadeUpData));
    found.extend(movelab_findings::unchecked(run).first().map(|it| Breach::NotModelled(it.place.step)));
    found.extend(superuser(checked, run, &is_added).map(|user| Breach::Superuser(user.to_owned())));
    found
}

fn setup(lesson: &Lesson, attempt: &Scenario) -> Vec<Breach> {
    let (start, challenge) = (&lesson.scenario, &lesson.challenge);
    let forbids = |allowance| !challenge.allowed.contains(&allowance);
    // A lesson without Spark may be solved with a step on it.
    let versions = |it: &Scenario| (it.hive, it.hadoop, start.spark.and(it.spark));
    let differences = [
        (start.entries != attempt.entries || start.tables != attempt.tables, Breach::Files),
        (forbids(Allowance::Groups) && start.users != attempt.users, Breach::Users),
        (forbids(Allowance::Versions) && versions(start) != versions(attempt), Breach::Versions),
        (
            start.distcp_incompatible != attempt.distcp_incompatible
                || start.extra_settings != attempt.extra_settings
                || (forbids(Allowance::Patches) && start.patches != attempt.patches)
                || (&start.metastore, start.distcp_missing) != (&attempt.metastore, attempt.distcp_missing),
            Breach::Installation,
        ),
    ];
    let mut found: Vec<Breach> =
        differences.into_iter().filter_map(|(differs, it)| differs.then_some(it)).collect();
    let kept = challenge.kept_settings.iter().map(String::as_str);
    for key in [PERMISSIONS_ENABLED.key, SUPERUSER_GROUP.key].into_iter().chain(kept) {
        if cluster_values(start, key) != cluster_values(attempt, key) {
            found.push(Breach::Setting(key.to_owned()));
        }
    }
    found
}

/// What the NameNode and the clients start with.
fn cluster_values(scenario: &Scenario, key: &str) -> [Option<Rc<str>>; 2] {
    let clients = scenario.conf();
    [scenario.namenode_conf(&clients), clients]
        .map(|conf| movelab_hive::settings::value_in(&conf, scenario.hive, key))
}

/// Whether its query writes files that come from no table.
fn makes_up_data(run: &Run, step: usize) -> bool {
    let assumes =
        |event: &Event| matches!(event, Event::Fact(fact) if matches!(**fact, Fact::AssumedWrites { .. }));
    let gives_rows = |step: &Step| {
        matches!(&step.command, Command::Statements(statements) if statements.iter().any(Statement::writes_own_rows))
            || step.writes.is_some()
            || !step.query_writes.is_empty()
    };
    run.scenario.steps.get(step).is_some_and(gives_rows)
        || run.steps.get(step).is_some_and(|step| run.events_of(step).any(|(_, it)| assumes(it)))
}

/// Someone who was made a superuser, or a superuser who runs an added step that does more than look.
fn superuser<'a>(checked: &CheckedLesson, run: &'a Run, is_added: &dyn Fn(usize) -> bool) -> Option<&'a str> {
    let has_admin = checked.lesson.challenge.allowed.contains(&Allowance::Admin);
    for (index, step) in run.scenario.steps.iter().enumerate() {
        let is_free =
            !is_added(index) || only_looks(step) || (has_admin && matches!(step.command, Command::Shell(_)));
        let mut accounts = [Some(step.user.as_str()), step.through.as_deref()].into_iter().flatten();
        if let Some(account) = accounts.find(|account| !is_free && run.storage.is_superuser(account)) {
            return Some(account);
        }
    }
    let mut users = run.scenario.users.iter().map(|user| user.name.as_str());
    users.find(|user| run.storage.is_superuser(user) && !checked.start.run().storage.is_superuser(user))
}

/// A starting file that both the lesson and its solution leave in place, and that is gone. It may
/// have been compacted with its neighbours, or have gone where a goal wants it.
fn lost(checked: &CheckedLesson, run: &Run) -> Option<Path> {
    let (solved, end) = (checked.solved.storage.latest(), run.storage.latest());
    let unchanged = checked.start.run().storage.latest();
    let wanted = checked.lesson.challenge.goals.iter().filter(|goal| goal.measure == Measure::Holds);
    let delivered: Vec<_> = wanted.flat_map(|goal| contents(end, goal.argument(0))).collect();
    let bytes_in =
        |view: View<'_>, path: &Path| view.get(path).map(|it| total_size(&Vec::from_iter(it.children())));
    for directory in run.storage.initial().root(&FileSystem::Hdfs).walk().filter(|node| node.is_directory()) {
        let is_lost = |file: &Node<'_>| {
            let is_in = |view: View<'_>| view.get(&file.path()).and_then(content) == content(*file);
            content(*file).is_some_and(|content| {
                is_in(unchanged) && is_in(solved) && !is_in(end) && !delivered.contains(&content)
            })
        };
        if let Some(file) = directory.children().find(is_lost)
            && !(was_read(run, &file.path())
                && bytes_in(end, &directory.path()) == bytes_in(solved, &directory.path()))
        {
            return Some(file.path());
        }
    }
    None
}

fn was_read(run: &Run, file: &Path) -> bool {
    let reads = |job: &Job| job.inputs.iter().any(|input| input.path.path() == file.path());
    run.trace.iter().any(|(_, event)| matches!(event, Event::Job(job) if reads(job)))
}
