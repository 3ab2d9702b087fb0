//! A sentence or two for each finding.

use movelab_cards::names::short_path;
use movelab_engine::StayReason;
use movelab_hdfs::{Check, FsEvent, Path};
use movelab_scenario::{Event, Scenario};
use movelab_text::{Lang, Text, labelled, messages, number, sentences, size, with_more};

use super::access;
use crate::{Detail, Exposure, Finding, FindingKind, HalfResult, LossReason};

messages! {
    failed = "Failed", "失败";
    data_lost = "Data lost", "数据丢失";
    old_data_stayed = "Old data stayed", "旧数据残留";
    duplicates = "Duplicate rows", "数据重复";
    plaintext = "Plaintext outside the zone", "明文写到加密区之外";
    widened = "Access widened", "访问权限放宽";
    access_lost = "Access lost", "访问权限丧失";
    copied = "Copied, not renamed", "复制而非重命名";
    leftover = "Staging left behind", "暂存目录残留";
    small_files = "Small files", "小文件";

    refused_by_engine(engine) = "{engine} gave up with this error.", "{engine} 因以下错误而中止。";
    own_source(path) = "`{path}` lies in the target, so Hive cleared it away with the old data and then had nothing to move.",
        "`{path}` 位于目标之内，Hive 把它连同旧数据一起清掉了，随后就没有东西可移动了。";
    half_result(files, bytes) = "Readers already see {files} {files|file|files} of its result ({bytes}).", "读取方已经能看到它写出的 {files} 个文件（{bytes}）。";
    repeated() = "Running it again adds those rows a second time.", "再运行一次，这些数据就会重复。";
    answer_and_why(answer, why) = "{answer}. {why}", "{answer}。{why}";
    refused_by_shell() = "The command ended with this error.", "命令因以下错误而结束。";

    gone(paths, count, bytes) = "{paths} ({bytes}) {count|is|are} gone, and not in the trash.", "{paths}（{bytes}）已被删除，且不在回收站中。";
    would_remove(paths) = "In this run {paths} would be removed. The scenario was built from a paste and has guesses, so only a listing tells what the cluster still has.",
        "在这次运行中，{paths} 会被删除。该场景由粘贴内容生成，含有猜测，集群上还剩什么只能通过列出文件来确认。";
    any_old_files(path) = "any old files in `{path}`", "`{path}` 中可能存在的旧文件";
    then_failed() = "The old data was removed first, and then the step failed.", "旧数据先被删除，随后这一步失败了。";
    below_export(path) = "An export replaces all of `{path}`, whatever else it holds.", "导出会替换整个 `{path}`，不管里面还有什么。";
    of_table(table) = "That was data of `{table}`, which the statement does not name.", "这是表 `{table}` 的数据，而语句并没有提到它。";
    of_external_table(table) = "That was data of the external table `{table}`, which lay inside what was dropped.", "这是外部表 `{table}` 的数据，它位于被删除的目录之内。";
    never_arrived(paths, count, bytes) = "The statement succeeded, but {paths} ({bytes}) never arrived. {count|It was|They were} deleted with staging.",
        "语句成功了，但 {paths}（{bytes}）并未到达目标，已随暂存目录一起被删除。";
    never_read(paths) = "The statement succeeds, but the target without `WHERE` lacks the rows of {paths}.",
        "语句会成功，但没有 `WHERE` 的目标缺少 {paths} 中的数据。";
    anti_join(paths) = "The statement succeeds, but a fault in Hive 4.0's anti join leaves the rows of {paths} out of the result.",
        "语句会成功，但 Hive 4.0 反连接的一个缺陷使结果缺少 {paths} 中的数据。";
    anti_join_by_row(paths) = "The statement succeeds, but a fault in Hive 4.0's anti join leaves out every row of {paths} that fails the join's test of that table. MoveLab cannot tell how many do.",
        "语句会成功，但 Hive 4.0 反连接的一个缺陷会丢掉 {paths} 中所有不满足连接里针对该表的条件的行。MoveLab 无法判断这样的行有多少。";
    source_stays() = "The source is untouched.", "源数据没有变化。";
    fill_apart() = "The source is untouched. Fill that target by a statement of its own.", "源数据没有变化。请用单独的语句写入该目标。";
    other_partitions(path) = "The overwrite emptied all of `{path}`, also the partitions that it had no rows for.",
        "这次覆盖清空了整个 `{path}`，包括没有新数据的分区。";
    removed_meanwhile(paths, count, bytes, step) = "The statement succeeded, but {paths} ({bytes}) never arrived. Step {step} deleted {count|it|them} in staging.",
        "语句成功了，但 {paths}（{bytes}）并未到达目标：还在暂存目录里时就被步骤 {step} 删除了。";
    not_asked_for() = "The statement did not ask for that.", "语句并没有要求删除这些数据。";

    not_overwritten(paths) = "OVERWRITE did not remove {paths}. Readers see old and new rows together.",
        "OVERWRITE 没有删除 {paths}。读取方会同时看到新旧数据。";
    not_replaced(paths) = "OVERWRITE did not replace {paths}. Readers get the old rows in place of the new.",
        "OVERWRITE 没有替换 {paths}。读取方读到的仍是旧数据，而不是新数据。";
    not_dropped(paths) = "DROP succeeded, but did not remove {paths}.", "DROP 成功了，却没有删除 {paths}。";
    swallowed() = "Hive swallowed this error:", "Hive 吞掉了这个错误：";
    staging_in_the_way() = "Staging lies inside the target, so Hive does not delete it.", "暂存目录位于目标之内，所以 Hive 不删除目标。";
    unknown_partition() = "The metastore had no such partition, so Hive cleared nothing.", "元数据中没有这个分区，所以 Hive 什么也没清理。";
    taken_for_copy() = "distcp took the old file for a finished copy, since it has the new one's name and length. The new file is deleted.",
        "旧文件与新文件同名同长度，distcp 误以为已经复制完成。新文件随后被删除。";
    loaded_by_job() = "This load runs as a job, and this Hive then forgets `OVERWRITE`.", "这次加载以作业方式执行，此时该版本的 Hive 会丢掉 `OVERWRITE`。";

    twice(paths, count, bytes, step) = "{paths} ({bytes}) {count|is|are} from step {step}, which failed. This step wrote the same rows, so readers get them twice.",
        "{paths}（{bytes}）来自失败的步骤 {step}。这一步又写了同样的数据，所以读取方会读到两份。";
    of_failed_step(paths, count, bytes, step) = "{paths} ({bytes}) {count|is|are} from step {step}, which failed. If that is run again, readers get those rows twice.",
        "{paths}（{bytes}）来自失败的步骤 {step}。如果重新运行那一步，读取方就会读到两份。";
    published() = "This commit found those files in the working directory, and took them for its own.", "本次提交在工作目录里发现了这些文件，把它们当成了自己的。";

    staged_outside(zone, paths) = "Data meant for the zone `{zone}` was first written unencrypted to {paths}.",
        "要写入加密区 `{zone}` 的数据，先以明文写到了 {paths}。";
    queried_out(zone, paths) = "The job read the zone `{zone}` and wrote {paths} unencrypted.", "作业读取了加密区 `{zone}`，并以明文写出了 {paths}。";
    copied_out(zone, paths) = "Data of the zone `{zone}` was copied to {paths} unencrypted.", "加密区 `{zone}` 的数据被以明文复制到了 {paths}。";
    zone_gone(engine, zone) = "{engine} replaced the directory `{zone}`, and its encryption zone went with it. Whatever is there now, or is written there later, is unencrypted.",
        "{engine} 替换了目录 `{zone}`，其加密区也随之消失。现在以及之后写入那里的数据都不再加密。";
    was_on_disk() = "It is deleted now, but it was on the disks.", "它现在已被删除，但曾经落盘。";


    left_behind(paths, count, bytes) = "{paths} {count|is|are} still there, with {bytes}.", "{paths} 仍然存在，占用 {bytes}。";
    died() = "The client died before it could clean up.", "客户端还没来得及清理就被终止了。";
    compaction() = "In a transactional table, `ALTER TABLE … COMPACT 'major'` merges them. The model does not run it.",
        "事务表可以用 `ALTER TABLE … COMPACT 'major'` 合并它们，模型不模拟这一操作。";
    crowded(paths, count, average) = "{count} new files in {paths} average {average}. Each costs NameNode memory, and can cost a later query a mapper.",
        "{paths} 中新增了 {count} 个文件，平均只有 {average}。每个文件都占用 NameNode 内存，还可能让之后的查询多用一个 mapper。";
}

pub fn finding_title(lang: Lang, kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Failed => failed(lang),
        FindingKind::DataLost => data_lost(lang),
        FindingKind::OldDataStayed => old_data_stayed(lang),
        FindingKind::Duplicates => duplicates(lang),
        FindingKind::PlaintextOutsideZone => plaintext(lang),
        FindingKind::AccessWidened => widened(lang),
        FindingKind::AccessLost => access_lost(lang),
        FindingKind::CopiedNotRenamed => copied(lang),
        FindingKind::LeftoverStaging => leftover(lang),
        FindingKind::SmallFiles => small_files(lang),
    }
}

/// The error behind a finding, in the engine's or Hadoop's own words.
pub fn finding_quote(finding: &Finding) -> Option<&str> {
    match &finding.detail {
        Detail::Failed { message, .. } => message.as_deref(),
        Detail::OldDataStayed { swallowed, .. } => swallowed.as_ref().map(|error| error.message()),
        _ => None,
    }
}

pub fn finding_text(lang: Lang, scenario: &Scenario, finding: &Finding) -> Text {
    let paths = stand_ins(lang, scenario, finding).unwrap_or_else(|| some_paths(lang, &finding.paths));
    let count = number(finding.paths.len() as u64);
    let when = |applies: bool, text: Text| if applies { text } else { Text::default() };
    let parts = match &finding.detail {
        Detail::Failed { removed_source: Some(source), .. } => {
            [own_source(lang, short_path(source)), Text::default()]
        }
        Detail::Failed { cause, half_result: half, .. } => {
            let seen = half.filter(|_| scenario.diagnosed.is_none()).map(
                |HalfResult { files, bytes, is_repeated }| {
                    sentences(
                        lang,
                        &[half_result(lang, number(files), size(bytes)), when(is_repeated, repeated(lang))],
                    )
                },
            );
            [failure(lang, scenario, finding.step, cause.as_ref()), seen.unwrap_or_default()]
        }
        Detail::Duplicates { of_step, bytes, is_rerun, published: is_published } => {
            let what = if *is_rerun { twice } else { of_failed_step };
            [what(lang, paths, count, size(*bytes), of_step + 1), when(*is_published, published(lang))]
        }
        Detail::DataLost { bytes, reason } => {
            let why = match reason {
                LossReason::NeverRead => {
                    return sentences(lang, &[never_read(lang, paths), fill_apart(lang)]);
                }
                LossReason::AntiJoin => {
                    return sentences(lang, &[anti_join(lang, paths), source_stays(lang)]);
                }
                LossReason::AntiJoinByRow => {
                    return sentences(lang, &[anti_join_by_row(lang, paths), source_stays(lang)]);
                }
                // Diagnose states a loss only where the paste shows one, and its old files may be stand-ins.
                _ if scenario.diagnosed.is_some() => return would_remove(lang, paths),
                LossReason::NeverArrived => return never_arrived(lang, paths, count, size(*bytes)),
                LossReason::RemovedMeanwhile(step) => {
                    return removed_meanwhile(lang, paths, count, size(*bytes), step + 1);
                }
                LossReason::OtherPartitions(root) => other_partitions(lang, short_path(root)),
                LossReason::OfExternalTable(table) => of_external_table(lang, table),
                LossReason::ThenFailed => then_failed(lang),
                LossReason::BelowExport(path) => below_export(lang, short_path(path)),
                LossReason::OfTable(table) => of_table(lang, table),
                LossReason::NotAskedFor => not_asked_for(lang),
            };
            [gone(lang, paths, count, size(*bytes)), why]
        }
        Detail::OldDataStayed { dropped, reason, swallowed: error } => {
            let why = match reason {
                StayReason::Refused => when(error.is_some(), swallowed(lang)),
                StayReason::StagingInside => staging_in_the_way(lang),
                StayReason::UnknownPartition => unknown_partition(lang),
                StayReason::TakenForCopy => taken_for_copy(lang),
                StayReason::LoadedByJob => loaded_by_job(lang),
                StayReason::NotTried => Text::default(),
            };
            let what = match reason {
                _ if *dropped => not_dropped(lang, paths),
                StayReason::TakenForCopy => not_replaced(lang, paths),
                _ => not_overwritten(lang, paths),
            };
            [what, why]
        }
        Detail::Plaintext { zone, exposure, remains } => {
            let what = match exposure {
                Exposure::Staged => staged_outside(lang, short_path(zone), paths),
                Exposure::Queried => queried_out(lang, short_path(zone), paths),
                Exposure::ZoneGone => zone_gone(lang, scenario.engine_name(finding.step), short_path(zone)),
                Exposure::Copied => copied_out(lang, short_path(zone), paths),
            };
            [what, when(!remains, was_on_disk(lang))]
        }
        Detail::Access(change) => {
            [access::what_changed(lang, paths, change), access::affected(lang, finding.kind, change)]
        }
        Detail::Copied { shares, copies, distcp_jobs } => {
            return super::copies::told(lang, shares, finding.paths.len(), *copies, *distcp_jobs);
        }
        Detail::LeftoverStaging { bytes, killed } => {
            [left_behind(lang, paths, count, size(*bytes)), when(*killed, died(lang))]
        }
        Detail::SmallFiles { files, bytes, in_deltas } => [
            crowded(lang, paths, number(*files), size(bytes.checked_div(*files).unwrap_or(0))),
            when(*in_deltas, compaction(lang)),
        ],
    };
    sentences(lang, &parts)
}

/// A diagnosis makes up a file for old data that no listing shows. Its name is not the user's.
fn stand_ins(lang: Lang, scenario: &Scenario, finding: &Finding) -> Option<Text> {
    let (first, invented) = (finding.paths.first()?, &scenario.diagnosed.as_ref()?.invented_paths);
    let is_of_old_data = matches!(finding.kind, FindingKind::DataLost | FindingKind::OldDataStayed);
    let directory =
        first.parent().filter(|_| is_of_old_data && invented.iter().any(|it| it == first.path()))?;
    Some(any_old_files(lang, short_path(&directory)))
}

fn some_paths(lang: Lang, paths: &[Path]) -> Text {
    match paths {
        [] => Text::default(),
        [only] => Text::code(&short_path(only)),
        [first, rest @ ..] => with_more(lang, Text::code(&short_path(first)), number(rest.len() as u64)),
    }
}

/// The card of the event that caused the failure already says why.
fn failure(lang: Lang, scenario: &Scenario, step: usize, cause: Option<&Event>) -> Text {
    match cause {
        Some(event) if event.is_failure() => refused_by_engine(lang, scenario.engine_name(step)),
        None | Some(Event::Step(_) | Event::Fs(FsEvent::Shell(_))) => refused_by_shell(lang),
        Some(event) => {
            let card = movelab_cards::of_event(lang, scenario, step, event);
            // A check of permissions or of a quota names its own path. Other cards lean on their titles.
            match event {
                _ if card.body.is_empty() => card.summary(lang),
                Event::Fs(FsEvent::Call(call))
                    if matches!(call.refusal(), Some(Check::Permission(_) | Check::Quota(_))) =>
                {
                    card.body
                }
                _ if event.answer().is_some() => answer_and_why(lang, card.summary(lang), card.body),
                _ => labelled(lang, card.title, card.body),
            }
        }
    }
}
