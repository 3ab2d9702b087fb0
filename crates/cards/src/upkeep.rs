//! The cards of temporary tables and views, and of the statements that keep a table in order.

use movelab_hive::Upkeep;
use movelab_text::{Lang, messages, number};

use crate::names::last_name;
use crate::parts::{self, Card, Tone};
use crate::table::location;

messages! {
    temporary(name) = "`{name}` is a temporary table", "`{name}` 是临时表";
    in_scratch() = "Only this session sees it. Its files lie in the session's scratch directory, and are deleted with it, past the trash.",
        "只有本会话能看到它。它的文件放在会话的临时目录里，会随该目录一起删除，不进回收站。";
    elsewhere() = "Only this session sees it. It has a location of its own, whose files stay when the session ends.",
        "只有本会话能看到它。它有自己的存储位置，会话结束后那里的文件仍然保留。";
    hides = "Hides a table of this name", "遮住了同名的表";
    temporary_dropped(name) = "The session forgets `{name}`", "会话中删除 `{name}`";
    temporary_dropped_body() = "It was a temporary table. A table of the same name, if there is one, can be seen again.",
        "它是临时表。如果有同名的表，现在又可以看到了。";
    view(name) = "The metastore records the view `{name}`", "元数据中登记视图 `{name}`";
    temporary_view(name) = "`{name}` is a view for this session", "`{name}` 是本会话的临时视图";
    view_body() = "A view is a stored query. It has no directory and no files.", "视图只是保存下来的查询，没有目录，也没有文件。";
    view_dropped(name) = "The view `{name}` is dropped", "删除视图 `{name}`";
    view_dropped_body() = "Its tables and their files stay as they are.", "它所读的表及其文件都保持不变。";
    views_read(names) = "The query reads through `{names}`", "查询通过 `{names}` 读取数据";
    views_read_body() = "The view's own query takes its place. The job reads the view's tables, and conditions prune their partitions.",
        "视图被替换为它自己的查询。作业读取的是视图背后的表，过滤条件照样裁剪这些表的分区。";
    unpruned(table) = "`unix_timestamp` prunes no partition of `{table}`", "`unix_timestamp` 不会裁剪 `{table}` 的分区";
    unpruned_body() = "Before Hive 2.3 the job also reads the partitions that the condition leaves out. `to_unix_timestamp` and a plain value do prune.",
        "在 Hive 2.3 之前，作业还会读取不符合该条件的分区。改用 `to_unix_timestamp` 或常量即可裁剪。";
    filtered_late(table) = "The job reads partitions of `{table}` for nothing", "作业白读了 `{table}` 的一些分区";
    filtered_late_body() = "Only a join or a subquery leaves them out, after they are read. A condition with the values, on this table's own column, would prune them.",
        "它们要在读完之后才被连接或子查询排除。直接在这张表自己的列上写出取值条件，就能裁剪掉它们。";
    read_label = "Partitions read", "读取的分区";
    idle_label = "For nothing", "白读的分区";
    not_merged() = "The merge cannot combine compressed text", "合并作业无法合并压缩的文本文件";
    not_merged_body() = "Each file gets a task of its own, so as many come out as went in. `hive.hadoop.supports.splittable.combineinputformat=true` lets it combine them.",
        "每个文件各占一个任务，所以文件数不会减少。设置 `hive.hadoop.supports.splittable.combineinputformat=true` 即可合并。";
    missed(partition) = "The statistics cannot find `{partition}`", "统计任务找不到 `{partition}`";
    missed_body() = "They look under the value as the column's type has it, such as `2` for `02`. The statement fails, though its files are in place. Cast the value in the query.",
        "它按列的类型转换后的值查找，例如把 `02` 当作 `2`。语句失败，但文件已经就位。请在查询中对该值做类型转换。";
    overlooked(table) = "The target without `WHERE` gets only part of `{table}`", "没有 `WHERE` 的目标只得到 `{table}` 的一部分";
    overlooked_body() = "One scan serves all targets. Hive chooses its partitions by their `WHERE` clauses, and overlooks a target that has none.",
        "所有目标共用一次扫描。Hive 按各目标的 `WHERE` 选择分区，而忽略了没有 `WHERE` 的目标。";
    anti_join(table) = "The anti join drops rows of `{table}`", "反连接丢掉了 `{table}` 的部分行";
    anti_join_body() = "The join tests this table alone, or gives one of its keys a single value. Rows that fail have no match, and belong in the result. Hive 4.0 filters them out.",
        "连接条件只针对这张表，或把它的某个键限定为单个值。不满足的行没有匹配，本应出现在结果中，Hive 4.0 却把它们过滤掉了。";
    rows_missing = "Rows are missing", "缺少数据";
    stray(name) = "`{name}` is no partition", "`{name}` 不是分区";
    stray_stops() = "`MSCK` stops here and adds no partition at all. Before Hive 4.0 the console shows only a return code, and the reason is in Hive's log.",
        "`MSCK` 到此停止，一个分区也不添加。在 Hive 4.0 之前，控制台只显示返回码，原因在 Hive 的日志里。";
    stray_skipped() = "The setting lets `MSCK` pass over it. Queries do not read its files.", "这个配置让 `MSCK` 跳过它。查询不会读到其中的文件。";
    repaired(table) = "The partitions of `{table}` now match its directories", "`{table}` 的分区已与目录对应";
    repaired_body() = "Hive listed the table's directories, and changed only the metastore. No file moved.", "Hive 列出了表的各级目录，只修改元数据，不移动任何文件。";
    added_label = "Added", "新增";
    dropped_label = "Dropped", "删除";
    analyzes(table) = "Hive gathers statistics on `{table}`", "Hive 收集 `{table}` 的统计信息";
    with_job() = "A job reads all of its files and changes none. If Hive stages the figures inside the table, that needs write access.",
        "一个作业读取它的全部文件，但不做任何改动。如果 Hive 把统计结果暂存在表目录里，就需要写权限。";
    without_job() = "It needs no job and changes no file, but it makes a staging directory, which needs write access there.",
        "不需要作业，也不改动任何文件，但会创建暂存目录，因此需要该位置的写权限。";
    concatenates(name) = "Hive joins the files of `{name}`", "Hive 合并 `{name}` 中的文件";
    concatenates_body() = "A job copies the stripes into one file for each split. Those then replace the old files, as in an overwrite.",
        "作业把各个 stripe 复制到一起，每个分片得到一个文件，再像覆盖写入那样替换旧文件。";
    assumed_orc = "Its format is assumed to allow this", "假定其格式支持合并";
    relocated(name) = "`{name}` now points elsewhere", "`{name}` 改为指向别处";
    relocated_body() = "No file moves: the old ones stay behind. Partitions that exist keep their own locations, whatever their table's is.",
        "不移动任何文件，旧文件留在原处。已有的分区保持各自的位置，不随表的位置改变。";
    before = "Before", "原位置";
    redefined(table) = "The metastore changes the definition of `{table}`", "元数据中 `{table}` 的定义被修改";
    redefined_body() = "No file changes. The definition decides what later statements do.", "文件没有变化。表的定义会影响之后语句的行为。";
}

/// A title has room for no more.
const MAX_VIEWS: usize = 3;

pub(super) fn card(lang: Lang, upkeep: &Upkeep) -> Card {
    let tagged =
        |card: Card, tag, is_wanted: bool| if is_wanted { card.answered(tag, Tone::Warning) } else { card };
    match upkeep {
        Upkeep::TemporaryCreated { name, location: path, is_in_scratch, hides_table } => {
            let body = if *is_in_scratch { in_scratch(lang) } else { elsewhere(lang) };
            tagged(
                Card::new(temporary(lang, name), body).path(location(lang), path),
                hides(lang),
                *hides_table,
            )
        }
        Upkeep::TemporaryDropped { name } => {
            Card::new(temporary_dropped(lang, name), temporary_dropped_body(lang))
        }
        Upkeep::ViewCreated { name, temporary: true } => {
            Card::new(temporary_view(lang, name), view_body(lang))
        }
        Upkeep::ViewCreated { name, .. } => Card::new(view(lang, name), view_body(lang)),
        Upkeep::ViewDropped { name } => Card::new(view_dropped(lang, name), view_dropped_body(lang)),
        Upkeep::ViewsRead { names } => {
            let shown = names.get(..MAX_VIEWS).filter(|shown| shown.len() < names.len());
            let names = shown.map_or_else(|| names.join(", "), |shown| shown.join(", ") + ", …");
            Card::new(views_read(lang, names), views_read_body(lang))
        }
        Upkeep::Unpruned { table } => Card::new(unpruned(lang, table), unpruned_body(lang)),
        Upkeep::FilteredLate { table, read, idle } => {
            Card::new(filtered_late(lang, table), filtered_late_body(lang))
                .fact(read_label(lang), &number(*read as u64))
                .fact(idle_label(lang), &number(*idle as u64))
        }
        Upkeep::StatisticsMissPartition { partition } => {
            Card::new(missed(lang, partition), missed_body(lang))
        }
        Upkeep::CompressedNotMerged => Card::new(not_merged(lang), not_merged_body(lang)),
        Upkeep::Overlooked { table, .. } => {
            Card::new(overlooked(lang, table), overlooked_body(lang)).answered(rows_missing(lang), Tone::Bad)
        }
        Upkeep::AntiJoinFilters { table, converts, .. } => {
            Card::new(anti_join(lang, table), anti_join_body(lang))
                .setting(lang, converts)
                .answered(rows_missing(lang), Tone::Bad)
        }
        Upkeep::StrayPath { path, validation, stops } => {
            let body = if *stops { stray_stops(lang) } else { stray_skipped(lang) };
            let card = Card::new(stray(lang, last_name(path)), body)
                .path(location(lang), path)
                .setting(lang, validation);
            if *stops { card.answered(parts::refused(lang), Tone::Bad) } else { card }
        }
        Upkeep::Repaired { table, added, dropped } => {
            let card = Card::new(repaired(lang, table), repaired_body(lang))
                .fact(added_label(lang), &number(*added as u64));
            if *dropped > 0 { card.fact(dropped_label(lang), &number(*dropped as u64)) } else { card }
        }
        Upkeep::Analyzes { table, by_job } => {
            Card::new(analyzes(lang, table), if *by_job { with_job(lang) } else { without_job(lang) })
        }
        Upkeep::Concatenates { location: path, assumes_format } => {
            let card = Card::new(concatenates(lang, last_name(path)), concatenates_body(lang))
                .path(location(lang), path);
            tagged(card, assumed_orc(lang), *assumes_format)
        }
        Upkeep::Relocated { name, from, to } => Card::new(relocated(lang, name), relocated_body(lang))
            .path(before(lang), from)
            .path(location(lang), to),
        Upkeep::Redefined { table } => Card::new(redefined(lang, table), redefined_body(lang)),
    }
}
