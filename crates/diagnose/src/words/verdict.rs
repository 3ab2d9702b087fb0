//! Whether the run ends as the paste does, and what to make of that.

use movelab_findings::words::finding_title;
use movelab_findings::{FindingKind, findings};
use movelab_hive::Fact;
use movelab_paste::{FailureKind, Paste};
use movelab_scenario::Event;
use movelab_text::{Lang, Text, number};
use movelab_trace::EventId;

use crate::{Diagnosis, Likeness, OnVersion, Verdict, error_of, has_error};

/// A job with fewer mappers does not lose minutes in starting them.
const MANY_MAPPERS: u64 = 200;

movelab_text::messages! {
    reproduced = "Your error is reproduced", "已重现你的报错";
    fails_differently = "The run fails, but with another error", "运行失败，但报错与你的不同";
    not_reproduced = "Your error is not reproduced", "未能重现你的报错";
    no_cause = "This error does not give its cause", "这条报错没有给出原因";
    outside = "The cause is outside the model", "原因在模型之外";
    no_error = "No error in the paste: this is what the statement does", "粘贴内容中没有报错：语句的行为如下";
    nothing_to_run = "There is no statement to run", "没有可运行的语句";

    by_elimination() = "Your paste does not name the cause. This is the one that follows from its facts.",
        "粘贴内容没有写明原因。这是根据其中的事实推出的原因。";
    only_a_warning() = "Hive only warns of this and goes on, so the files keep their old permissions.",
        "Hive 对此只发出警告并继续执行，文件会保留原有权限。";
    swallowed() = "Hive only logs this error, and the statement succeeds.", "Hive 只把这个错误记入日志，语句仍然成功。";
    unknown_error() = "This is not an error of Hive's move or of HDFS that MoveLab knows. If Hive's log has a `Caused by:` for it, paste that too.",
        "这不是 MoveLab 认识的 Hive 移动错误或 HDFS 错误。如果 Hive 日志中有对应的 `Caused by:`，请一并粘贴。";
    clean_move() = "The move shows nothing wrong: no copy, no loss, no change of access. If the statement is slow, look at the job itself.",
        "移动过程没有问题：没有复制，没有丢失，访问权限也没有变化。如果语句很慢，请到作业本身找原因。";
    old_writes_stay() = "An overwrite of a transactional table adds a new `base_` directory. Readers ignore the older `base_` and `delta_` directories, which stay until the compactor's cleaner removes them. Do not delete them by hand.",
        "覆盖写入事务表会新增一个 `base_` 目录。更早的 `base_` 和 `delta_` 目录不会被读取，会一直保留到 compactor 的清理线程删除它们。请不要手工删除。";
    many_mappers(count) = "The job had {count} mappers. If its input is many small files, they are not being combined: check `hive.input.format`, the largest split size and, for gzip before Hive 2, `hive.hadoop.supports.splittable.combineinputformat`. Add `hdfs dfs -ls -R` of the source table, and the Lab shows its splits.",
        "该作业有 {count} 个 mapper。如果输入是大量小文件，说明它们没有被合并读取：请检查 `hive.input.format`、最大分片大小，以及（Hive 2 之前的 gzip 输入）`hive.hadoop.supports.splittable.combineinputformat`。补充源表的 `hdfs dfs -ls -R` 后，实验室会显示其分片。";
    fact_is_wrong() = "A fact is missing, or one of the assumptions is wrong.", "缺少某项事实，或某个假设不成立。";
    succeeds_here() = "With these facts the statement succeeds, so the cause is in something that the paste does not show.",
        "按这些事实，语句可以成功，因此原因在粘贴内容未涉及的地方。";
    look_in_log() = "The cause is in Hive's log, after the last `Caused by:` (`/tmp/$USER/hive.log`, or HiveServer2's log). Paste that, with the statement.",
        "原因在 Hive 日志最后一个 `Caused by:` 之后（`/tmp/$USER/hive.log` 或 HiveServer2 的日志）。请连同语句一起粘贴。";
    cannot_simulate() = "MoveLab cannot reproduce this or try fixes for it.", "MoveLab 无法重现它，也无法为它试验修复办法。";
    add_statement() = "Paste the statement too, or open these facts in the Lab and add a step.",
        "请再粘贴语句，或在实验室中打开这些事实并添加步骤。";

    succeeds = "succeeds", "成功";
    fails = "fails in its own way", "以其他方式失败";
    same_cause = "same cause, other words", "原因相同，措辞不同";
    same_words = "same error", "报错相同";
}

pub fn verdict(lang: Lang, diagnosis: &Diagnosis) -> &'static str {
    match diagnosis.verdict {
        Verdict::Reproduced => reproduced(lang),
        Verdict::FailsDifferently => fails_differently(lang),
        Verdict::NotReproduced => not_reproduced(lang),
        Verdict::OutsideTheModel => outside(lang),
        Verdict::NoError => no_error(lang),
        Verdict::NothingToRun if diagnosis.possible_causes.is_empty() => nothing_to_run(lang),
        Verdict::NothingToRun => no_cause(lang),
    }
}

pub fn advice(lang: Lang, paste: &Paste, diagnosis: &Diagnosis) -> Vec<Text> {
    let names_cause = paste.progress.required_owner.is_some() || paste.progress.checksums_differ;
    let is_bare =
        !names_cause && error_of(paste).is_some_and(|failure| failure.kind == FailureKind::MoveFailed);
    let is_open = !diagnosis.possible_causes.is_empty();
    let is_unknown = has_error(paste) && error_of(paste).is_none();
    let first = match diagnosis.verdict {
        Verdict::Reproduced if is_bare => Some(by_elimination(lang)),
        Verdict::Reproduced if error_of(paste).is_some_and(|failure| failure.is_aside) => {
            Some(only_a_warning(lang))
        }
        Verdict::Reproduced => diagnosis.run.steps.iter().all(|step| step.ok).then(|| swallowed(lang)),
        Verdict::OutsideTheModel => Some(cannot_simulate(lang)),
        _ if is_unknown => Some(unknown_error(lang)),
        Verdict::FailsDifferently => Some(fact_is_wrong(lang)),
        Verdict::NotReproduced => Some(succeeds_here(lang)),
        Verdict::NoError => findings(&diagnosis.run).is_empty().then(|| clean_move(lang)),
        Verdict::NothingToRun => (!is_open).then(|| add_statement(lang)),
    };
    let mappers = paste.progress.mappers.filter(|count| *count >= MANY_MAPPERS && !has_error(paste));
    let adds_base = diagnosis.verdict == Verdict::NoError
        && diagnosis.run.landmarks(EventId(0)..diagnosis.run.trace.end()).any(|(_, event)| matches!(event, Event::Fact(fact) if matches!(**fact, Fact::Committed { is_base: true, .. })));
    let more = [
        adds_base.then(|| old_writes_stay(lang)),
        is_open.then(|| look_in_log(lang)),
        mappers.map(|count| many_mappers(lang, number(count))),
    ];
    first.into_iter().chain(more.into_iter().flatten()).collect()
}

/// How the paste's statement ends on one version.
pub fn on_version(lang: Lang, version: &OnVersion) -> Text {
    let ending = match version.likeness {
        Likeness::Succeeds => succeeds(lang),
        Likeness::Fails => fails(lang),
        Likeness::SameCause => same_cause(lang),
        Likeness::SameWords => same_words(lang),
    };
    let others = version.findings.iter().filter(|kind| **kind != FindingKind::Failed);
    let parts: Vec<Text> =
        [ending].into_iter().chain(others.map(|kind| finding_title(lang, *kind))).map(Text::from).collect();
    Text::join(&parts, " · ")
}
