//! The one-minute introduction.

movelab_text::messages! {
    pub title = "Introduction", "入门介绍";
    pub welcome = "New here? MoveLab shows how Hive puts a query's result in place on HDFS.", "第一次来？MoveLab 演示 Hive 如何把查询结果放到 HDFS 上的目标位置。";
    pub take = "One-minute introduction", "一分钟入门";
    pub skip = "Skip", "跳过";
    pub go_on = "Continue", "继续";
    pub explore = "Explore on my own", "自己先看看";
    pub job = "The job writes", "作业写出结果";
    pub staging = "Staging", "暂存目录";
    pub moving = "The move", "移动";
    pub target = "Table or directory", "表或目录";

    pub what_title = "After the job comes the move", "作业之后，还有一次移动";
    pub what() = "A Hive job writes its files to a staging directory. Then Hive moves them to where you asked. That can be an instant rename, an hour of copying, or a refusal.",
        "Hive 作业先把文件写到暂存目录，再由 Hive 把它们移到你指定的位置。这一步可能是瞬间完成的重命名，可能是一小时的复制，也可能被拒绝。";
    pub step_title = "Follow each decision", "跟随每一个决策";
    pub step() = "Next, at the bottom of the Lab, goes to Hive's next choice. The chart shows the way it takes, the card says why, and the tree shows the files at that moment.",
        "点击实验室底部的“下一步”，就会来到 Hive 的下一个选择。流程图显示它走了哪条路，卡片解释原因，目录树显示此刻的文件。";
    pub change_title = "Change anything", "什么都可以改";
    pub change() = "Edit a statement, a size or a setting, and it all runs again at once. This is a simulator: no cluster is touched. A word with a dotted line, such as distcp, explains itself when you press it.",
        "修改语句、文件大小或配置，一切都会立即重新运行。这只是模拟器，不会碰到任何集群。带虚线的词（例如 distcp）点一下就有解释。";
}
