//! What a review adds to the sentences of a finding.

movelab_text::messages! {
    pub tasks = "tasks", "task";
    pub reducers = "reducers", "reducer";
    pub mappers = "mappers", "mapper";
    pub each_to_each(count, tasks, partitions) = "Each of {count} {tasks} writes to each of {partitions} partitions.", "{count} 个 {tasks} 各自写入全部 {partitions} 个分区。";
    pub to_partitions(count, tasks, partitions) = "{count} {tasks} write to {partitions} partitions.", "{count} 个 {tasks} 写入 {partitions} 个分区。";
    pub one_each(count, tasks) = "Each of {count} {tasks} writes a file of its own.", "{count} 个 {tasks} 各写一个文件。";
    pub several_each(count, tasks) = "Each of {count} {tasks} writes several files.", "{count} 个 {tasks} 各写多个文件。";
    pub trust_the_listing() = "If this statement wrote that partition, trust the listing: Tez counts reducers by the table's statistics, which MoveLab has to guess.",
        "如果那个分区正是这条语句写的，请以列表为准：Tez 按表的统计信息决定 reducer 数量，而 MoveLab 只能猜测这些信息。";
    pub latest_has(name, count) = "In the listing, `{name}` has {count} {count|file|files}.", "列表中 `{name}` 有 {count} 个文件。";
    pub sweeps(path) = "It deletes the files of every table in `{path}`. An empty variable or a stray space can cut a path short like this.",
        "它会删除 `{path}` 中所有表的文件。变量为空或多了一个空格，都可能使路径这样被截短。";
    pub sweeps_shared(path) = "It deletes everything in `{path}`, which holds more than this job's files. Name a directory inside it.",
        "它会删除 `{path}` 中的全部内容，而那里不只有这个作业的文件。请改用它下面的某个目录。";
    pub stays_empty(line, bytes, table) = "Line {line} has already deleted the {bytes} of `{table}`, and this statement was to fill it again.",
        "第 {line} 行已经删除了 `{table}` 的 {bytes} 数据，而本该重新写入它的正是这条语句。";
    pub brings(titles) = "It brings: {titles}.", "它会带来：{titles}。";
    pub at_the_end() = "At the end of the query, with the names that its select list gives the partition columns.", "加在查询末尾，列名以 select 列表中分区列的名字为准。";
    pub after_select() = "After the outermost `SELECT`.", "加在最外层的 `SELECT` 之后。";
    pub before_it() = "Before the statement.", "加在该语句之前。";
}
