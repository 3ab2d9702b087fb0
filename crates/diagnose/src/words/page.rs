//! Headings and controls.

use movelab_text::Lang;

use crate::Damage;

movelab_text::messages! {
    pub diagnosis = "Diagnosis", "诊断结果";
    pub from_a_cluster = "Paste from a cluster", "从集群粘贴";
    pub your_paste = "Your terminal, logs and settings", "终端输出、日志和配置";
    pub placeholder = "Paste or drop anything here, in any order.", "在此粘贴或拖入任何内容，顺序不限。";
    pub private = "Nothing leaves this browser, and the paste is not saved. Only settings that the model reads go into the scenario.",
        "任何内容都不会离开本浏览器，粘贴的文本也不会保存。只有模型会读取的配置项才会写入场景。";
    pub add_file = "Add a file", "添加文件";
    pub clear = "Clear", "清空";
    pub try_sample = "Try an example", "试一个例子";
    pub invitation = "Why did it fail, or why is it slow?", "为什么失败，为什么慢？";
    pub what_happens() = "MoveLab rebuilds your cluster from what you paste, runs the statement on it, and shows the cause and the fixes. The more of these it gets, the less it assumes:",
        "MoveLab 根据粘贴的内容重建你的集群，在其上运行语句，给出原因和修复办法。下列内容越全，需要假设的就越少：";
    pub wants_error() = "The statement, and its error or stack trace", "语句，以及它的报错或堆栈";
    pub wants_listing() = "`hdfs dfs -ls`, `-getfacl` and `-count -q` of the source and the target, and `hdfs crypto -listZones`",
        "源和目标的 `hdfs dfs -ls`、`-getfacl`、`-count -q`，以及 `hdfs crypto -listZones`";
    pub wants_versions() = "`id`, `hive --version` and `hadoop version`", "`id`、`hive --version` 和 `hadoop version`";
    pub wants_settings() = "`set -v` or `hive-site.xml`, and `SHOW CREATE TABLE`", "`set -v` 或 `hive-site.xml`，以及 `SHOW CREATE TABLE`";
    pub step_through = "Step through it in the Lab", "在实验室中逐步查看";
    pub see_example = "Step through an example", "逐步查看示例";
    pub fixes_for(finding) = "Fixes: {finding}", "修复方法：{finding}";
    pub reading = "Rebuilding your cluster…", "正在重建你的集群……";
    already_destroyed = "Already destroyed", "已经造成的破坏";
    perhaps_destroyed = "Perhaps already destroyed", "可能已造成的破坏";
    pub possible_causes = "Possible causes", "可能的原因";
    pub not_modelled = "Causes outside the model", "模型之外的原因";
    pub version = "Version", "版本";
    pub each_version = "On each version", "各版本的结果";
    pub understood = "Understood", "已识别";
    pub skipped = "Skipped", "已跳过";
    pub skipped_lines(count) = "{count} {count|line|lines} skipped", "跳过了 {count} 行";
    pub and_more(count) = "and {count} more", "另有 {count} 行";
    pub assumed = "Assumed", "所做的假设";
    pub to_be_sure = "To be sure", "如需确认";
    pub run_these = "Run these and paste the output. They change nothing.", "请运行以下命令并粘贴输出。它们都是只读的。";
    pub shell = "In a shell", "在终端中";
    pub hive = "In Hive", "在 Hive 中";
    pub in_a_shell = "To be sure, in a shell", "如需确认，在 shell 中运行";
    pub in_hive = "To be sure, in Hive", "如需确认，在 Hive 中运行";
}

pub fn destroyed(lang: Lang, damage: &Damage) -> &'static str {
    if damage.is_certain { already_destroyed(lang) } else { perhaps_destroyed(lang) }
}
