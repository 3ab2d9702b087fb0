//! The cards of what happens in Hive and is neither a question nor a call.

use movelab_engine::CatalogChange;
use movelab_hdfs::FsError;
use movelab_hive::settings::SET_UGI;
use movelab_hive::{Fact, NotModelled, Swallowed};
use movelab_text::{Lang, Text, messages, number};

use crate::names::last_name;
use crate::parts::{Card, Tone};
use crate::table::location;
use crate::{parts, script};

messages! {
    cli(user) = "{user} starts the Hive CLI", "{user} 启动 Hive CLI";
    server(user, service) = "{user} connects to HiveServer2, which runs as {service}", "{user} 连接到以 {service} 运行的 HiveServer2";
    seen_as(user) = "HDFS sees {user} behind each call that follows.", "在 HDFS 看来，之后的每个调用都来自 {user}。";
    metastore(account) = "The metastore acts as {account}", "Metastore 以 {account} 的身份操作";
    metastore_as_itself() = "It is a service of its own, and setugi is off. HDFS checks its calls against that account, not against the user.",
        "它是一个独立的服务，且 setugi 已关闭。HDFS 按这个账号而不是用户来检查它的调用。";
    metastore_as_caller() = "It is a service of its own, but with setugi on it takes its caller's name. It keeps its own settings: no `SET` reaches it.",
        "它是一个独立的服务，但开启 setugi 后会使用调用者的身份。它仍使用自己的配置，`SET` 对它无效。";
    more_names_taken(count) = "Rename it to each of {count} more names that are taken", "依次重命名为另外 {count} 个已被占用的名称";
    more_names_taken_body() = "Hive tries `_copy_1`, `_copy_2` and so on until one is free. Each try is a call to the NameNode.",
        "Hive 依次尝试 `_copy_1`、`_copy_2` 等名称，直到有一个可用。每次尝试都是一次 NameNode 调用。";
    set_body() = "The value holds until the end of this step.", "这个值在本步骤结束前一直有效。";
    pub(super) set_unknown() = "The value is kept, but nothing that MoveLab models on this version reads it.", "这个值会被保留，但 MoveLab 对这个版本的模拟不会读取它。";
    no_effect = "No effect here", "在此无效果";
    assumed(table) = "The size of `{table}` is not known", "不知道 `{table}` 有多大";
    assumed_body() = "The scenario neither declares the table nor says what the step writes. Give the sizes to see your own case.",
        "场景既没有声明这张表，也没有说明这一步写出什么。填入文件大小即可看到你自己的情况。";
    assumed_tag = "Assumed", "假定值";
    fetched(table) = "Hive reads `{table}` without a job", "Hive 不启动作业，直接读取 `{table}`";
    fetched_body() = "The query is simple enough for the client to fetch the rows. Nothing is moved.", "查询足够简单，客户端可以直接取出数据行。不移动任何文件。";

    created(name) = "The metastore records `{name}`", "元数据中登记 `{name}`";
    created_body() = "It keeps only the name and the location. The data is whatever lies there.", "元数据只保存名字和位置。那个位置上有什么，数据就是什么。";
    dropped(name) = "The metastore forgets `{name}`", "从元数据中删除 `{name}`";
    dropped_body() = "Queries no longer see it. What happens to its files is a separate matter.", "查询再也看不到它。它的文件如何处理是另一回事。";
    renamed(from, to) = "The metastore renames `{from}` to `{to}`", "元数据中 `{from}` 改名为 `{to}`";
    renamed_body() = "Queries must use the new name from now on.", "此后的查询必须使用新名字。";
    skipped(name) = "There is nothing to do for `{name}`", "无需对 `{name}` 做任何事";
    skipped_body() = "The statement's `IF` clause makes this no error.", "因为语句带有 `IF` 子句，这不算错误。";

    swallowed(name) = "Hive ignores an error on `{name}`", "Hive 忽略了 `{name}` 上的错误";
    pub(super) ignored = "Goes on", "继续执行";
    old_data_stays() = "The old files could not be removed, and the statement goes on. Readers will see old and new rows together.",
        "旧文件没能删除，语句却继续执行。读取者会同时看到新旧两份数据。";
    deletes_instead() = "The files could not reach the trash. Hive deletes them for good instead.", "文件无法进入回收站。Hive 改为彻底删除它们。";
    not_inherited() = "The permissions stay as they are, and the statement goes on.", "权限保持原样，语句继续执行。";
    not_made() = "The directory could not be made. Hive goes on without it.", "目录没能创建。Hive 仍然继续执行。";
    not_handed_over() = "The directory keeps its owner, and the statement goes on.", "目录的属主不变，语句继续执行。";
    files_stay() = "The metastore has forgotten the table, but its files stay. The statement still reports success.",
        "元数据已删除，文件却留了下来。语句仍然报告成功。";
    no_statistics() = "The statistics are not updated. The data is not affected.", "统计信息没有更新。数据不受影响。";
    source_stays() = "The copy is in place and the source stays too. Loading it again would add its rows twice.",
        "副本已经到位，源文件也还在。再加载一次会使数据重复。";
    staging_stays() = "The directory is left behind. It takes up space until someone deletes it.", "这个目录被遗留下来，在有人删除之前一直占用空间。";

    other_distcp() = "This Hive cannot start this distcp", "这个 Hive 无法启动这个 distcp";
    other_distcp_body() = "Apache Hive 1.2 looks for a constructor that distcp no longer offers from Hadoop 2.7, so the move fails.",
        "Apache Hive 1.2 要找的构造函数，从 Hadoop 2.7 起 distcp 已不再提供，所以移动失败。";
    no_distcp() = "The distcp class cannot be loaded", "无法加载 distcp 类";
    no_distcp_body() = "Hive does not fall back to a plain copy. The move fails, though the job has finished.", "Hive 不会退回到普通复制。作业虽已完成，移动却失败了。";
    distcp_failed() = "The distcp job fails", "distcp 作业失败";
    distcp_failed_body() = "Hive learns only that the copy did not work. This reason is in the job's log, not on the console.",
        "Hive 只知道复制没有成功。具体原因在作业日志里，不会出现在控制台上。";
    committed(directory) = "The write to `{directory}` commits", "对 `{directory}` 的写入提交";
    committed_delta(table) = "Readers of `{table}` now read this directory along with the earlier ones. The commit is only a record in the metastore.",
        "从现在起，`{table}` 的读取者会把这个目录与其他目录一起读。提交本身只是元数据里的一条记录。";
    committed_base(table) = "Readers of `{table}` now skip all that is older than this base. The old files stay on HDFS until compaction, which MoveLab does not model.",
        "从现在起，`{table}` 的读取者会跳过比这个 base 更早的全部数据。旧文件留在 HDFS 上，直到压实（compaction）才被清理；MoveLab 不模拟压实。";
    manifest() = "The move loses track of the job's files", "移动步骤丢失了作业写出的文件";
    manifest_body() = "On a store, this CTAS left its files in place and wrote a list of them. With nothing to merge, Hive joins two moves into one that does not read the list. The table stays empty.",
        "在对象存储上，这条 CTAS 把文件留在原处，只写了一份文件清单。无需合并时，Hive 把两次移动合成一次，而这次移动不读取清单，于是表是空的。";
    by_job() = "The load becomes an `INSERT`", "加载被改写为 `INSERT`";
    by_job_body() = "The source has subdirectories, or the statement names no partition. A job reads the source's files and writes new ones, and the source stays.",
        "源里有子目录，或者语句没有指定分区。于是由一个作业读取源文件并写出新文件，源保持不变。";
    gives_up() = "Hive gives up", "Hive 放弃执行";
    gives_up_body() = "No later statement of this step runs. What was already deleted or moved is not put back.",
        "本步骤后面的语句不再执行。已经删除或移动的内容不会恢复。";

    pub(super) not_modelled = "Not modelled", "未模拟";
    earlier_jobs() = "The real plan has more stages", "真实的执行计划还有其他阶段";
    earlier_jobs_body() = "MoveLab runs only the one that writes the result.", "MoveLab 只运行写出结果的那一个。";
    join_sizes() = "MoveLab cannot tell who does the join", "MoveLab 无法判断由谁完成 join";
    join_sizes_body() = "That depends on the size of a table that the scenario lacks. Here reducers do it. If that table is small, mappers do, and each writes a file. Declare it to see which.",
        "这取决于场景中没有声明的某张表的大小。这里由 reducer 完成；如果那张表很小，则由 mapper 完成，每个 mapper 写一个文件。声明那张表即可看到结果。";
    filter(column) = "The condition on `{column}`", "`{column}` 上的条件";
    filter_body() = "MoveLab cannot evaluate it, so it reads every partition. A real cluster may read fewer.", "MoveLab 无法对它求值，所以读取全部分区。真实集群可能读得更少。";
    sampling_body() = "MoveLab reads all the input. A real cluster may read less.", "MoveLab 读取全部输入。真实集群可能读得更少。";
    transactions() = "Transactions before Hive 3.1", "Hive 3.1 之前的事务";
    transactions_body() = "MoveLab treats the table as an ordinary one.", "MoveLab 把这张表当作普通表处理。";
    values() = "Which partitions the rows fall into", "数据行落入哪些分区";
    values_body(assumed) = "MoveLab has no rows, so all go to `{assumed}`. The step's `writes` can name the partitions.",
        "MoveLab 没有数据行，所以全部写入 `{assumed}`。可以在步骤的 `writes` 里指定分区。";
    spark_table(table) = "Hive uses `{table}`, which only Spark can read", "Hive 使用只有 Spark 才能读取的 `{table}`";
    spark_table_body() = "MoveLab treats it as an ordinary table. Real Hive sees a placeholder's columns and location.",
        "MoveLab 把它当作普通表处理。真实的 Hive 看到的是占位用的列和位置。";
    engine() = "This execution engine", "这个执行引擎";
    engine_body() = "The jobs run as MapReduce instead.", "作业改按 MapReduce 运行。";
    too_many(limit) = "More than {limit} tasks", "任务数超过 {limit}";
    too_many_body() = "That is past MoveLab's limit, so the statement is stopped. A real cluster would run it.", "这超出了 MoveLab 的上限，所以语句被中止。真实集群会继续运行。";
}

pub(super) fn card(lang: Lang, fact: &Fact) -> Card {
    match fact {
        Fact::Connected { user, service: None, acts_as } => {
            Card::new(cli(lang, user), seen_as(lang, acts_as))
        }
        Fact::Connected { user, service: Some(service), acts_as } => {
            Card::new(server(lang, user, service), seen_as(lang, acts_as))
        }
        Fact::MetastoreActsAs { account, for_caller } => {
            let body = if *for_caller { metastore_as_caller(lang) } else { metastore_as_itself(lang) };
            let mut card = Card::new(metastore(lang, account), body);
            card.settings.push(SET_UGI.key.to_owned());
            card
        }
        Fact::Set { key, value, known } => set(lang, key, value, (!known).then(|| set_unknown(lang))),
        Fact::SetRefused { key, why } => crate::refused_set::card(lang, key, why),
        Fact::SyntaxRefused { version, objection, written } => {
            crate::refused_syntax::card(lang, *version, *objection, written)
        }
        Fact::Join(choice) => crate::join::card(lang, choice),
        Fact::AssumedWrites { table, sizes } => Card::new(assumed(lang, table), assumed_body(lang))
            .fact(parts::output(lang), &parts::amount_of(lang, &mut sizes.iter().copied()))
            .answered(assumed_tag(lang), Tone::Warning),
        Fact::Reset => script::settings_reset(lang),
        Fact::PassedOver { name } => script::passed_over(lang, name),
        Fact::Fetched { table } => Card::new(fetched(lang, table), fetched_body(lang)),
        Fact::Catalog(change) => catalog(lang, change),
        Fact::Upkeep(upkeep) => crate::upkeep::card(lang, upkeep),
        Fact::Swallowed { what, path, error } => {
            Card::new(swallowed(lang, last_name(path)), consequence(*what)(lang))
                .quoting(&error.message())
                .answered(ignored(lang), Tone::Warning)
        }
        Fact::RenamesRefused(renames) => {
            Card::new(more_names_taken(lang, number(renames.count as u64)), more_names_taken_body(lang))
                .path(parts::source(lang), renames.source())
                .answered(parts::refused(lang), Tone::Warning)
        }
        Fact::DistcpIncompatible => {
            Card::new(other_distcp(lang), other_distcp_body(lang)).answered(parts::failed(lang), Tone::Bad)
        }
        Fact::DistcpMissing => {
            Card::new(no_distcp(lang), no_distcp_body(lang)).answered(parts::failed(lang), Tone::Bad)
        }
        Fact::DistcpFailed { error } => Card::new(distcp_failed(lang), distcp_failed_body(lang))
            .quoting(&error.message())
            .answered(parts::failed(lang), Tone::Bad),
        Fact::Committed { table, directory, is_base } => Card::new(
            committed(lang, directory),
            if *is_base { committed_base(lang, table) } else { committed_delta(lang, table) },
        ),
        Fact::ManifestIgnored { files } => Card::new(manifest(lang), manifest_body(lang))
            .path(parts::source(lang), files)
            .answered(parts::failed(lang), Tone::Bad),
        Fact::LoadsByJob { source } => {
            Card::new(by_job(lang), by_job_body(lang)).path(parts::source(lang), source)
        }
        Fact::Failed { message, cause } => failure(lang, gives_up(lang), message, cause.as_ref()),
        Fact::NotModelled(gap) => unknown(lang, gap).answered(not_modelled(lang), Tone::Warning),
    }
}

/// `why_not` is for a `SET` that has no effect.
pub(super) fn set(lang: Lang, key: &str, value: &str, why_not: Option<Text>) -> Card {
    let mut card = Card::new(Text::code(&format!("SET {key}={value}")), set_body(lang));
    card.settings.push(key.to_owned());
    match why_not {
        Some(body) => Card { body, ..card }.answered(no_effect(lang), Tone::Warning),
        None => card,
    }
}

pub(super) fn failure(lang: Lang, title: Text, message: &str, cause: Option<&FsError>) -> Card {
    let cause = cause.map(FsError::message).filter(|cause| !message.contains(cause));
    let words = cause.map_or_else(|| message.to_owned(), |cause| format!("{message}\nCaused by: {cause}"));
    Card::new(title, gives_up_body(lang)).quoting(&words).answered(parts::failed(lang), Tone::Bad)
}

fn catalog(lang: Lang, change: &CatalogChange) -> Card {
    match change {
        CatalogChange::Created { name, location: path } => {
            Card::new(created(lang, name), created_body(lang)).path(location(lang), path)
        }
        CatalogChange::Dropped { name } => Card::new(dropped(lang, name), dropped_body(lang)),
        CatalogChange::Renamed { from, to, location: path } => {
            Card::new(renamed(lang, from, to), renamed_body(lang)).path(location(lang), path)
        }
        CatalogChange::Skipped { name } => Card::new(skipped(lang, name), skipped_body(lang)),
    }
}

fn consequence(what: Swallowed) -> fn(Lang) -> Text {
    match what {
        Swallowed::ClearingOldData => old_data_stays,
        Swallowed::MovingToTrash => deletes_instead,
        Swallowed::Inheriting => not_inherited,
        Swallowed::MakingDirectory => not_made,
        Swallowed::HandingToProxyUser => not_handed_over,
        Swallowed::DroppingData => files_stay,
        Swallowed::Statistics => no_statistics,
        Swallowed::RemovingStaging => staging_stays,
        Swallowed::RemovingSource => source_stays,
    }
}

fn unknown(lang: Lang, gap: &NotModelled) -> Card {
    match gap {
        NotModelled::Statement(unplayed) => script::unplayed(lang, unplayed),
        NotModelled::Values { templates } => script::unknown_values(lang, templates),
        NotModelled::EarlierJobs => Card::new(earlier_jobs(lang), earlier_jobs_body(lang)),
        NotModelled::JoinSizes => Card::new(join_sizes(lang), join_sizes_body(lang)),
        NotModelled::PartitionFilter { column } => Card::new(filter(lang, column), filter_body(lang)),
        NotModelled::Sampling => Card::new(Text::code("TABLESAMPLE"), sampling_body(lang)),
        NotModelled::Transactions => Card::new(transactions(lang), transactions_body(lang)),
        NotModelled::PartitionValues { assumed } => Card::new(values(lang), values_body(lang, assumed)),
        NotModelled::Engine(setting) => Card::new(engine(lang), engine_body(lang)).setting(lang, setting),
        NotModelled::SparkTable { table } => Card::new(spark_table(lang, table), spark_table_body(lang)),
        NotModelled::TooManyTasks { limit } => {
            Card::new(too_many(lang, number(*limit as u64)), too_many_body(lang))
        }
    }
}
