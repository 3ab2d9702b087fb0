//! Why a statement was not checked.

movelab_text::messages! {
    pub not_modelled(name) = "`{name}` is not modelled.", "未模拟 `{name}`。";
    pub unreadable(line, why) = "Line {line} cannot be read. {why}", "无法读取第 {line} 行。{why}";
    pub of_spark() = "It reads as Spark SQL, but the chosen version is one of Hive.", "它可以按 Spark SQL 读取，但当前选择的是 Hive 的版本。";
    pub old_transactions(name, engine) = "`{name}` is transactional, which is not modelled on {engine}. It was run as an ordinary table.",
        "`{name}` 是事务表，在 {engine} 上未被模拟，已按普通表运行。";
    pub empty_value() = "A partition's value is empty, as an empty variable would leave it.", "分区值为空，可能是某个变量为空所致。";
    pub undefined(template) = "Nothing defines `{template}`.", "`{template}` 没有定义。";
    pub only_a_variable() = "It has a variable that nothing defines.", "其中有未定义的变量。";
    pub odd_value(key) = "The value is none that `{key}` is known to take, so the statements after it were run without it.",
        "这不是 `{key}` 的已知取值，后续语句运行时没有采用它。";
    pub hive_on_spark() = "Hive on Spark is not modelled. The job was run as MapReduce.", "未模拟 Hive on Spark，作业按 MapReduce 运行。";
    pub file_system(scheme) = "The file system `{scheme}` is not modelled.", "未模拟文件系统 `{scheme}`。";
    pub holds_secret() = "A table or a path in it has the value of a variable whose name suggests a secret.", "其中的表名或路径含有某个变量的值，而该变量的名字像是机密。";
    pub not_utf8() = "A name in it is not UTF-8. Save the script as UTF-8.", "其中有名称不是 UTF-8 编码。请把脚本另存为 UTF-8。";
    pub depends_on_unchecked(line) = "It uses what line {line} changes, which was not run.", "它用到第 {line} 行所改动的内容，而那一行没有运行。";
    pub depends_on_failed(line) = "It needs line {line}, which did not succeed.", "它依赖第 {line} 行，而那一行没有成功。";
    pub table_not_shown(name) = "The cluster files do not show the table `{name}`.", "集群文件中没有表 `{name}`。";
    pub not_listed(path) = "The listing does not reach `{path}`.", "文件列表没有覆盖 `{path}`。";
    pub may_refuse(path) = "It may be refused at `{path}`, whose rights the cluster files do not show in full.", "它可能在 `{path}` 被拒绝，而集群文件没有给出该路径的完整权限。";
    pub refuses_guessed_user(path, user) = "`{path}` would refuse `{user}`, who is only a guess.",
        "`{path}` 会拒绝 `{user}`，但这个用户只是猜测。";
    pub no_run(why) = "It could not be run. {why}", "无法运行。{why}";
    pub no_preparation() = "Its tables could not be set up on the model as the cluster has them.", "无法在模型中按集群的样子建立它所用的表。";
    pub set_refused(hive, key) = "Hive {hive} refuses this `SET`: it has no `{key}`, takes no such value for it, or lets no session change it.",
        "Hive {hive} 会拒绝这条 `SET`：它没有 `{key}`、不接受这个取值，或不允许在会话中修改它。";
    pub set_refused_by_all(key) = "Every Hive from 1.2 on refuses this `SET`: it has no `{key}`, takes no such value for it, or lets no session change it.",
        "Hive 1.2 及之后的版本都会拒绝这条 `SET`：没有 `{key}`、不接受这个取值，或不允许在会话中修改它。";
    pub no_function(hive, name) = "Hive {hive} has no function `{name}`, and the script makes none.", "Hive {hive} 没有函数 `{name}`，脚本中也没有创建它。";
    pub other_width(name, taken, given) = "`{name}` takes {taken} {taken|column|columns} here, and the statement gives {given}. A partition column counts unless `PARTITION` gives it a value, and `*` includes those of its table.",
        "`{name}` 在这里需要 {taken} 列，而语句给出了 {given} 列。`PARTITION` 中没有给定值的分区列也要计入；`*` 包含所在表的分区列。";
    pub load_into_buckets(name) = "`{name}` has buckets. From Hive 2.3 a load into it is refused or becomes a job, which is not modelled.",
        "`{name}` 是分桶表。从 Hive 2.3 起，向它 `LOAD` 会被拒绝或改写为作业，这一点未被模拟。";
    pub set_may_be_refused(hive, key) = "Apache Hive {hive} refuses this `SET` of `{key}`. The vendor's build may take it.",
        "Apache Hive {hive} 会拒绝这条对 `{key}` 的 `SET`，厂商的版本则未必。";
    pub table_format(name, format) = "`{name}` looks like a table of {format}, whose commit is not modelled.", "`{name}` 像是 {format} 表，其提交过程未被模拟。";
    pub other_name_node(host, own) = "It names `{host}`, and the cluster files are of `{own}`.", "它用到 `{host}`，而集群文件来自 `{own}`。";
    pub kind_not_shown(name) = "If `{name}` was made with `USING`, this overwrite also clears the partitions that get no rows. The cluster files do not define it.",
        "如果 `{name}` 是用 `USING` 创建的，这次覆盖还会清空没有新数据的分区。集群文件中没有它的定义。";
    pub refuses_service(path) = "`{path}` would refuse HiveServer2's own account. Only the site files tell whether that one is used, and whether Ranger lets it in.",
        "`{path}` 会拒绝 HiveServer2 自身的账号。是否使用该账号、Ranger 是否放行，只有 site 文件才能说明。";
    pub gone(name, line) = "There is no table `{name}` after line {line}.", "第 {line} 行之后已没有表 `{name}`。";
}
