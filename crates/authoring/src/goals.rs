//! The goals that a run suggests: from its findings, from its rights, and from what a solution leaves.

use movelab_findings::{Detail, Finding, FindingKind, Who, findings, written};
use movelab_hdfs::Path;
use movelab_lesson::Condition;
use movelab_scenario::Run;

const MOST_TARGETS: usize = 4;
const MOST_PATHS: usize = 40;

/// What a user may do with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    Reads,
    Writes,
}

/// What a goal can set an upper limit on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counted {
    Files(String),
    Mappers,
    Reducers,
    Jobs,
}

/// `None` if a condition cannot say it, as when a name has a space.
fn goal(run: &Run, text: &str) -> Option<Condition> {
    Condition::read(text, run.steps.len())
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::new();
    for item in items {
        all.extend((!all.contains(&item)).then_some(item));
    }
    all
}

pub(crate) fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

/// What the run shows for a measure, such as `files /data/out`, if that is one value.
pub(crate) fn shown(run: &Run, measure: &str) -> Option<String> {
    ["0", "644", "yes"].into_iter().find_map(|any| goal(run, &format!("{measure} = {any}")))?.value_in(run)
}

pub fn right(run: &Run, user: &str, right: Right, path: &str, has_it: bool) -> Option<Condition> {
    let measure = if right == Right::Reads { "reads" } else { "writes" };
    goal(run, &format!("{measure} {user} {path} = {}", yes_or_no(has_it)))
}

pub fn limit(run: &Run, counted: &Counted, most: u64) -> Option<Condition> {
    let measure = match counted {
        Counted::Files(path) => &format!("files {path}"),
        Counted::Mappers => "mappers",
        Counted::Reducers => "reducers",
        Counted::Jobs => "jobs",
    };
    goal(run, &format!("{measure} <= {most}"))
}

/// Those whom a goal can name. A superuser has every right.
pub fn people(run: &Run) -> Vec<String> {
    let listed = run.scenario.users.iter().map(|user| &user.name);
    let all = run.scenario.steps.iter().map(|step| &step.user).chain(listed);
    distinct(all.filter(|user| !run.storage.is_superuser(user) && !user.contains(' ')).cloned())
}

fn sayable<'a>(paths: impl Iterator<Item = &'a Path>, most: usize) -> Vec<String> {
    let paths = paths.map(written).filter(|path| !path.contains([' ', '*'])).take(10 * most);
    distinct(paths.map(str::to_owned)).into_iter().take(most).collect()
}

fn all_targets(run: &Run) -> impl Iterator<Item = &Path> {
    run.steps.iter().filter_map(|step| step.report.as_ref()).flat_map(|report| &report.targets)
}

/// The paths that a goal can name, the steps' targets first.
pub fn paths(run: &Run) -> Vec<String> {
    let tables = run.scenario.tables.iter().map(|table| &table.location);
    sayable(
        all_targets(run).chain(tables).chain(run.scenario.entries.iter().map(|entry| &entry.path)),
        MOST_PATHS,
    )
}

fn against(run: &Run, finding: &Finding) -> Vec<Condition> {
    let mut goals = Vec::from_iter(match finding.kind {
        FindingKind::Failed => goal(run, "succeeds = yes"),
        FindingKind::CopiedNotRenamed => goal(run, "copied = 0"),
        kind => goal(run, &format!("finding {} = no", kind.name())),
    });
    if let Detail::Copied { distcp_jobs: 1.., .. } = finding.detail {
        goals.extend(goal(run, "distcp = 0"));
    }
    if let (Detail::Access(change), Some(path)) = (&finding.detail, finding.paths.first()) {
        for (right, those) in [(Right::Reads, &change.readers), (Right::Writes, &change.writers)] {
            let users =
                people(run).into_iter().filter(|user| those.contains(&Who::User(user.as_str().into())));
            let had_it = finding.kind == FindingKind::AccessLost;
            goals.extend(users.filter_map(|user| self::right(run, &user, right, written(path), had_it)));
        }
    }
    goals
}

/// Each is unmet by this run. The gravest come first.
pub fn from_findings(run: &Run) -> Vec<Condition> {
    let mut found = findings(run);
    found.sort_by_key(|finding| finding.kind);
    distinct(found.iter().flat_map(|finding| against(run, finding)).filter(|goal| !goal.holds_in(run)))
}

/// That the data is where this run leaves it. Without such a goal, an export that goes elsewhere passes too.
/// A run that fails, loses data or keeps old data sets no standard.
pub fn arrivals(run: &Run) -> Vec<Condition> {
    use FindingKind::{DataLost, Failed, OldDataStayed};
    if findings(run).iter().any(|finding| matches!(finding.kind, Failed | DataLost | OldDataStayed)) {
        return Vec::new();
    }
    let arrival = |path: String| {
        let bytes = shown(run, &format!("bytes {path}")).filter(|bytes| bytes != "0")?;
        goal(run, &format!("bytes {path} = {bytes}"))
    };
    let writes =
        || run.steps.iter().filter_map(|step| step.report.as_ref()).flat_map(|report| &report.writes);
    let is_filled =
        |target: &&Path| writes().any(|write| write.aim.writes() && write.target.is_within(target));
    sayable(all_targets(run).filter(is_filled), MOST_TARGETS).into_iter().filter_map(arrival).collect()
}

/// What the solution does that the start does not, to hold a learner to as well.
pub fn from_solution(start: &Run, solved: &Run) -> Vec<Condition> {
    let mut measures = Vec::from_iter(["mappers", "reducers", "jobs"].map(|it| (it.to_owned(), "<=")));
    for path in sayable(all_targets(start), MOST_TARGETS) {
        measures.extend(["files", "old-files"].map(|measure| (format!("{measure} {path}"), "<=")));
        measures.extend(["owner", "group", "mode"].map(|measure| (format!("{measure} {path}/*"), "=")));
        for user in people(start) {
            measures.extend(["reads", "writes"].map(|measure| (format!("{measure} {user} {path}"), "=")));
        }
    }
    let as_solved = |(measure, sign): (String, &str)| {
        goal(start, &format!("{measure} {sign} {}", shown(solved, &measure)?))
    };
    measures.into_iter().filter_map(as_solved).filter(|goal| !goal.holds_in(start)).collect()
}

/// What a new draft has: the goal against the gravest finding, and the arrivals.
pub(crate) fn first(run: &Run) -> Vec<Condition> {
    from_findings(run).into_iter().take(1).flat_map(|goal| [vec![goal], arrivals(run)].concat()).collect()
}
