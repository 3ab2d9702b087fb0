//! Fixes and cures for the findings of a review, each tried on its statement's own scenario.

use std::rc::Rc;

use movelab_engine::{Engine, Job, total};
use movelab_findings::FindingKind;
use movelab_fixes::words::{fix_cautions, fix_summary};
use movelab_fixes::{Fix, FixSearch};
use movelab_hdfs::Setting;
use movelab_hive::settings::{
    BYTES_PER_REDUCER, MERGE_MAP_FILES, MERGE_REDUCE_FILES, MERGE_TEZ_FILES, REDUCERS, SORT_PARTITIONS,
    SORT_PARTITIONS_THRESHOLD, in_version, is_known,
};
use movelab_spark::settings::SHUFFLE_PARTITIONS;
use movelab_sql::{Input, Key, Reducers, StatementKind};
use movelab_text::{Lang, Text};

use crate::effect::jobs;
use crate::plan::Planned;
use crate::play::{Played, Player};
use crate::seen::own_findings;
use crate::stage::Placed;
use crate::words::found;
use crate::{Cure, Effect, Found, Remedy, Words};

/// A block of HDFS, which is the size that people aim at.
const GOOD_FILE_BYTES: u64 = 128 << 20;
const MAX_FIXES: usize = 3;
/// What the trials of one review may cost, in bytes of scenarios and events of runs: a few seconds in all.
const TRIALS: usize = 12_000_000;

/// What is left of [`TRIALS`].
pub(crate) struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Self {
        Self(TRIALS)
    }
}

impl Allowance {
    fn spend(&mut self, played: &Played, times: usize) {
        self.0 = self.0.saturating_sub(times * (played.stage.text.len() + played.analysis.run.trace.len()));
    }
}

impl Remedy {
    pub(crate) fn of(fix: &Fix) -> Self {
        let brought = |lang| {
            let titles =
                fix.brings.iter().map(|it| movelab_findings::words::finding_title(lang, it.kind).into());
            let titles = Vec::from_iter(titles);
            if titles.is_empty() {
                Text::default()
            } else {
                found::brings(lang, movelab_text::list(lang, &titles))
            }
        };
        Self {
            summary: Words::new(|lang| fix_summary(lang, fix)),
            commands: fix.snippets().into_iter().map(|snippet| snippet.text.clone()).collect(),
            caution: Words::new(|lang| {
                movelab_text::sentences(lang, &[fix_cautions(lang, fix), brought(lang)])
            }),
        }
    }
}

/// The fixes for the statement's finding of this kind, least invasive first.
pub(crate) fn fixes(played: &Played, kind: &str, allowance: &mut Allowance) -> Vec<Fix> {
    let executions = played.executions();
    let execution = executions.last().filter(|it| it.0.is_some()).map(|it| &it.1);
    let Some(finding) = own_findings(played, execution).find(|it| it.kind.name() == kind) else {
        return Vec::new();
    };
    let mut search = FixSearch::new(&played.stage.text, &played.analysis.run, finding);
    while search.advance() && allowance.0 > 0 {
        allowance.spend(played, 1);
    }
    search.fixes()
}

/// Does nothing once the allowance is spent.
pub(crate) fn search(
    player: &Player<'_>,
    own: Placed<'_>,
    found: &mut Found,
    effect: Option<&Effect>,
    allowance: &mut Allowance,
) {
    if allowance.0 == 0 {
        return;
    }
    found.was_searched = true;
    // Each trial runs the earlier statements again, so they are left out if the finding is there without them.
    let has_it = |played: &Played| {
        played
            .seen(player, own)
            .findings
            .iter()
            .any(|it| (&it.kind, &it.cause) == (&found.kind, &found.cause))
    };
    let light = (found.kind != FindingKind::SmallFiles.name())
        .then(|| Played::new(player.stage_after(player.setup, own, 0)).ok());
    let Some(played) = light.flatten().filter(has_it).or_else(|| player.play_alone(player.setup, own).ok())
    else {
        return;
    };
    allowance.spend(&played, 1);
    if let Some(effect) = effect.filter(|_| found.kind == FindingKind::SmallFiles.name()) {
        found.cures = cures(player, &played, own, effect, allowance);
    }
    if found.cures.is_empty() {
        found.fixes = fixes(&played, &found.kind, allowance).iter().take(MAX_FIXES).map(Remedy::of).collect();
    }
}

struct Candidate {
    text: String,
    note: fn(Lang) -> Text,
    changed: Planned,
}

/// Those that at least halve the files and bring nothing grave, the one with the fewest first.
fn cures(
    player: &Player<'_>,
    played: &Played,
    (index, planned): Placed<'_>,
    effect: &Effect,
    allowance: &mut Allowance,
) -> Vec<Cure> {
    let mut cures = Vec::new();
    let had = played.seen(player, (index, planned)).findings;
    for Candidate { text, note, changed } in
        distributed(planned).into_iter().chain(settings(player, played, planned))
    {
        let Ok(tried) = player.play_alone(player.setup, (index, &changed)) else { continue };
        allowance.spend(&tried, 1);
        let seen = tried.seen(player, (index, &changed));
        let is_harmless =
            seen.findings.iter().all(|new| !new.is_grave || had.iter().any(|old| old.kind == new.kind));
        let is_cured = seen.findings.iter().all(|it| it.kind != FindingKind::SmallFiles.name());
        if let Some(after) =
            seen.effect.filter(|it| is_harmless && is_cured && it.files > 0 && it.files * 2 <= effect.files)
        {
            let signed = |effect: &Effect| i64::try_from(effect.milliseconds()).unwrap_or(i64::MAX);
            let (files, median, largest_task) = (after.files, after.median, after.largest_task);
            let more_milliseconds = signed(&after) - signed(effect);
            cures.push(Cure { text, note: Words::new(note), files, median, largest_task, more_milliseconds });
        }
    }
    cures.sort_by_key(|cure| cure.files);
    cures
}

/// Each dynamic partition goes to one task.
fn distributed(planned: &Planned) -> Option<Candidate> {
    let (mut statement, columns) = (planned.statement.clone()?, &planned.dynamic_columns);
    let StatementKind::Insert(inserts) = &mut statement.kind else { return None };
    let [insert] = inserts.as_mut_slice() else { return None };
    let Input::Query(query) = &mut insert.input else { return None };
    (!columns.is_empty() && query.reducers != Reducers::Single).then_some(())?;
    let key =
        |(from_end, name): (usize, &String)| Key::Column { name: name.clone(), from_end: Some(from_end) };
    query.keys = columns.iter().rev().enumerate().map(key).rev().collect();
    query.more_stages |= query.reducers != Reducers::None;
    (query.reducers, query.sorted_apart) = (Reducers::ByKey, false);
    query.branches.clear();
    query.sorting = movelab_sql::Sorting::Nothing;
    query.flow.extend((!query.flow.is_empty()).then_some(movelab_sql::Stage::Shuffle(Reducers::ByKey)));
    let changed =
        Planned { text: Some(planned.outline(&statement)), statement: Some(statement), ..planned.clone() };
    Some(Candidate {
        text: format!(
            "DISTRIBUTE BY {}",
            Vec::from_iter(columns.iter().map(|it| movelab_sql::spelt_name(it))).join(", ")
        ),
        note: found::at_the_end,
        changed,
    })
}

fn settings(player: &Player<'_>, played: &Played, planned: &Planned) -> Vec<Candidate> {
    let executions = played.executions();
    let Some(job) = executions.last().and_then(|(_, it)| jobs(it).next()) else { return Vec::new() };
    let (hive, has_reducers) = (player.setup.hive, job.reducers.is_some());
    let merge = match job.engine {
        Engine::Spark => return of_spark(job, planned),
        Engine::Tez => MERGE_TEZ_FILES,
        Engine::MapReduce if has_reducers => MERGE_REDUCE_FILES,
        Engine::MapReduce => MERGE_MAP_FILES,
    };
    let is_dynamic = !planned.dynamic_columns.is_empty();
    let usual = |setting: Setting| (setting, in_version(hive, &setting).default, has_reducers);
    let all = [
        (merge, "true", true),
        (SORT_PARTITIONS, "true", is_dynamic),
        (SORT_PARTITIONS_THRESHOLD, "1", is_dynamic),
        usual(BYTES_PER_REDUCER),
        usual(REDUCERS),
    ];
    let now = |setting: &Setting| {
        planned.session.get(setting.key).map_or(player.setup.setting(setting), String::as_str)
    };
    let new = all.into_iter().filter(|(setting, value, applies)| {
        *applies && is_known(hive, setting.key) && now(setting) != *value
    });
    let candidate = |(setting, value, _): (Setting, &str, bool)| {
        let mut changed = planned.clone();
        Rc::make_mut(&mut changed.session).insert(setting.key.to_owned(), value.to_owned());
        Candidate { text: format!("SET {}={value};", setting.key), note: found::before_it, changed }
    };
    new.map(candidate).collect()
}

/// As many tasks as the result has blocks.
fn of_spark(job: &Job, planned: &Planned) -> Vec<Candidate> {
    let tasks = total(job.outputs.iter().copied()).div_ceil(GOOD_FILE_BYTES).max(1);
    let mut fewer = planned.clone();
    Rc::make_mut(&mut fewer.session).insert(SHUFFLE_PARTITIONS.key.to_owned(), tasks.to_string());
    let set = Candidate {
        text: format!("SET {}={tasks};", SHUFFLE_PARTITIONS.key),
        note: found::before_it,
        changed: fewer,
    };
    let hint = format!("/*+ REPARTITION({tasks}) */");
    // An outline has a `DISTRIBUTE BY` for any shuffle, and a hint would come before that. So the hint goes outside it.
    let hinted =
        planned.text.as_ref().filter(|text| !text.contains("/*+") && text.starts_with("INSERT")).and_then(
            |text| {
                let (head, query) = text.split_once(" SELECT ")?;
                Some(Planned {
                    text: Some(format!("{head} SELECT {hint} * FROM (SELECT {query}) q")),
                    ..planned.clone()
                })
            },
        );
    [set]
        .into_iter()
        .chain(hinted.map(|changed| Candidate { text: hint, note: found::after_select, changed }))
        .collect()
}
