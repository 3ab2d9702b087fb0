//! What had to be assumed.

movelab_text::messages! {
    pub no_cluster() = "No cluster file was given. Every setting is at its default, every table exists and may be written, and each that is read holds 40 MB.",
        "没有提供集群文件。假定所有配置均为默认值，所有表都存在且可写，每张被读取的表有 40 MB 数据。";
    pub version(hive) = "Nothing names the version, so it is Hive {hive}.", "没有版本信息，假定为 Hive {hive}。";
    pub nearest_version(real, hive) = "Hive {real} is run as {hive}, the nearest that is modelled.", "Hive {real} 按最接近的已建模版本 {hive} 运行。";
    pub user(name) = "The scripts are run by `{name}`, as in the cluster files.", "按集群文件，脚本由 `{name}` 执行。";
    pub no_user() = "Nothing names the user, so each statement is run by the owner of its target.",
        "没有用户信息，假定每条语句由其目标的属主执行。";
    pub groups(name, groups) = "`{name}` is in `{groups}`. The output of `id {name}` would tell.", "假定 `{name}` 属于 `{groups}`。`id {name}` 的输出可以确认。";
    pub unseen_acls() = "A directory that is listed with a `+` grants what its mode shows. The output of `hdfs dfs -getfacl -R` would tell.",
        "假定列表中带 `+` 的目录只授予其权限位所示的权限。`hdfs dfs -getfacl -R` 的输出可以确认。";
    pub setting(key, value) = "`{key}` is `{value}`.", "`{key}` 为 `{value}`。";
    pub own_settings() = "The new side has only the settings of its own site files.", "升级后的一侧只使用它自己的 site 文件中的配置。";
    pub same_settings() = "The new side keeps today's settings. It has no site file of its own.",
        "升级后的一侧沿用现有配置。它没有自己的 site 文件。";
    pub columns_fit() = "The names and types of the queries' columns are right. Their number is checked only where definitions show it.",
        "假定查询中列的名称和类型都正确。只有表定义给出列数时才检查列数。";
    pub unused_size(target) = "No statement writes `{target}`, so its size was not used.", "没有语句写入 `{target}`，因此没有用到为它指定的大小。";

    pub table(name, path) = "`{name}` is a managed table at `{path}`.", "`{name}` 是位于 `{path}` 的内部表。";
    pub listed_managed(name, path) = "`{name}` is a managed table at `{path}`, going by the listing alone.", "仅凭列表判断，`{name}` 是位于 `{path}` 的内部表。";
    pub listed_external(name, path) = "`{name}` is an external table at `{path}`, going by the listing alone.", "仅凭列表判断，`{name}` 是位于 `{path}` 的外部表。";
    pub no_table_yet(name) = "There is no table `{name}` yet, though the listing has a directory of its name. If there is, the statement fails.",
        "假定还没有表 `{name}`，尽管列表中有同名目录。若该表已存在，这条语句会失败。";
    pub of_script(name, file) = "`{name}` is as `{file}` creates it.", "`{name}` 按 `{file}` 中的定义。";
    pub database_elsewhere(name, path, other) = "New tables of `{name}` go to `{path}`, though the listing shows `{other}`.",
        "假定 `{name}` 的新表建在 `{path}`，但列表中有 `{other}`。";
    pub unknown_filter(table, partition) = "The condition on the partitions of `{table}` is not evaluated, so it is taken to choose `{partition}`.",
        "未对 `{table}` 的分区条件求值，因此假定它选中 `{partition}`。";
    pub unpruned(hive, count, table) = "Hive {hive} prunes no partition by `unix_timestamp`, so the job reads {count} {count|partition|partitions} of `{table}`. `to_unix_timestamp` and a plain value do prune.",
        "Hive {hive} 不会按 `unix_timestamp` 裁剪分区，因此作业要读取 `{table}` 的 {count} 个分区。改用 `to_unix_timestamp` 或常量即可裁剪。";
    pub syntax_is_taken(hive, sample) = "Your Hive takes `{sample}`, which Apache Hive {hive} does not.", "你的 Hive 支持 `{sample}`，而 Apache Hive {hive} 不支持。";
    pub function_is_there(hive, name) = "Your Hive has the function `{name}`, which Apache Hive {hive} lacks.", "你的 Hive 有函数 `{name}`，而 Apache Hive {hive} 没有。";
    pub source_like(table, partition) = "The listing lacks what is read of `{table}`, so it is like `{partition}`.", "列表中没有所读取的 `{table}` 分区，假定与 `{partition}` 相同。";
    pub source_size(table, bytes) = "No listing shows data of `{table}`, so {bytes} are read.", "列表中没有 `{table}` 的数据，假定读取 {bytes}。";
    pub source_file(path, bytes) = "`{path}` is there, with {bytes}.", "`{path}` 存在，大小为 {bytes}。";
    pub exists(path) = "`{path}` exists.", "`{path}` 存在。";
    pub hive_table(name) = "`{name}` is a Hive table. Of one made with `USING`, this overwrite would clear every partition.",
        "`{name}` 是 Hive 表。若是用 `USING` 创建的表，这次覆盖会清空所有分区。";
    pub holds_numbers(column, table, written, value) = "The listing suggests that `{column}` of `{table}` is a number, so `'{written}'` names `{column}={value}`.",
        "从列表看，`{table}` 的 `{column}` 是数值，因此 `'{written}'` 指的是 `{column}={value}`。";
    pub one_partition(column) = "All rows have one value of `{column}`.", "所有行的 `{column}` 取值相同。";
    pub set_is_taken(hive, key) = "Your Hive takes this `SET` of `{key}`, which Apache Hive {hive} refuses.", "你的 Hive 接受这条对 `{key}` 的 `SET`，而 Apache Hive {hive} 会拒绝。";
    pub goes_on() = "A client stops at this failure. The statements after it were checked as if it had gone on.", "客户端会在这次失败处停止。其后的语句是按继续执行来检查的。";
    pub after_opaque(line) = "Line {line}, which was not run, changes nothing that later statements use.", "未运行的第 {line} 行不影响后续语句。";
}
