//! What can be behind an error that names no cause, inside the model and outside it.

use movelab_paste::Outside;
use movelab_text::{Lang, Text};

use crate::Cause;

movelab_text::messages! {
    source = "The source's directory is not writable", "源目录不可写";
    source_why() = "A move needs write permission on the directory that the file leaves. The file's own mode does not count.",
        "移动文件需要对它所在的目录有写权限，与文件自身的权限无关。";
    target = "The target is not writable", "目标目录不可写";
    target_why() = "HDFS checks the user whom it sees. With `hive.server2.enable.doAs` off, that is `hive`.",
        "HDFS 检查的是它看到的用户。`hive.server2.enable.doAs` 关闭时，这个用户是 `hive`。";
    sticky = "A sticky bit", "粘滞位";
    sticky_why() = "In a directory such as `/tmp`, only a file's owner may move or delete it.", "在 `/tmp` 这类目录中，只有文件的属主才能移动或删除它。";
    zone = "An encryption zone", "加密区";
    zone_why() = "HDFS renames nothing into or out of a zone.", "HDFS 不允许跨加密区边界重命名。";
    quota = "A quota", "配额";
    quota_why() = "The target has no names or no space left.", "目标目录的名称配额或空间配额已用完。";
    distcp = "distcp is missing", "缺少 distcp";
    distcp_why() = "Hive hands large files to distcp, so the same query works on small data.", "Hive 把大文件交给 distcp 复制，所以数据量小时同一条查询却能成功。";
    parent = "The target's parent does not exist", "目标的父目录不存在";
    parent_why() = "A rename makes no directories.", "重命名不会自动创建目录。";

    authorization = "Ranger, Sentry or SQL authorisation", "Ranger、Sentry 或 SQL 授权";
    authorization_why() = "A policy decides, whatever `ls` shows. So does the key server for a zone. The audit log names the policy.", "由策略决定是否放行，与 `ls` 显示的权限无关；加密区的密钥服务也是如此。其审计日志会指出是哪条策略。";
    closed = "Filesystem closed", "Filesystem closed";
    closed_why() = "Other code in the process, often a UDF or a hook, closed the HDFS client that all share.", "同一进程中的其他代码（常见于 UDF 或 hook）关闭了共用的 HDFS 客户端。";
    kerberos = "Kerberos", "Kerberos";
    kerberos_why() = "A ticket is missing or ran out during the query. Check with `klist`.", "票据缺失，或在查询期间过期。可用 `klist` 检查。";
    two_writers = "Two writers at once", "两个写入方同时运行";
    two_writers_why() = "Another job wrote to the same target and removed this one's files. The NameNode's audit log shows who.", "另一个作业写入了同一目标，并删除了本作业的文件。NameNode 审计日志可以查到是谁。";
    other_name_node = "Two NameNodes", "两个 NameNode";
    other_name_node_why() = "No rename leaves its name service or mount point. Stage where the target is, with a relative `hive.exec.stagingdir`, or copy with distcp.",
        "重命名不能跨越 nameservice 或挂载点。请把 `hive.exec.stagingdir` 设为相对路径，让暂存目录与目标在一起，或改用 distcp 复制。";
    metastore = "The metastore", "Metastore";
    metastore_why() = "It is updated after the files have moved, so they may already be in place. Look before you run the statement again, and read the metastore's log.",
        "元数据在文件移动之后才更新，所以文件可能已经就位。重新执行之前请先检查，并查看 metastore 的日志。";
    file_format = "The file's format", "文件格式";
    file_format_why() = "`LOAD DATA` converts nothing. Load into a table of the file's own format, then `INSERT … SELECT` from it.",
        "`LOAD DATA` 不做任何转换。请先加载到与文件格式相同的表，再用 `INSERT … SELECT` 写入。";
    unwell = "HDFS takes no writes", "HDFS 无法写入";
    unwell_why() = "The NameNode is in safe mode, no DataNode has room, or a directory holds as many entries as it may. Check with `hdfs dfsadmin -report`.",
        "NameNode 处于安全模式、没有可用的 DataNode，或某个目录的条目数已达上限。可用 `hdfs dfsadmin -report` 检查。";
    no_home = "No home directory", "没有主目录";
    no_home_why() = "A job is submitted through `/user/NAME`. The superuser must make that directory and give it to the user.",
        "提交作业需要用到 `/user/用户名`。请让超级用户创建该目录，并把属主改为该用户。";
    job = "The job itself", "作业本身";
    job_why() = "It failed before the move, so the target is as it was. The cause is in the failed task's log (`yarn logs`).",
        "作业在移动之前就失败了，目标保持原样。原因在失败任务的日志中（`yarn logs`）。";
}

/// Its name, and a sentence on it.
pub fn cause(lang: Lang, cause: Cause) -> (&'static str, Text) {
    match cause {
        Cause::SourceDirectory => (source(lang), source_why(lang)),
        Cause::TargetDirectory => (target(lang), target_why(lang)),
        Cause::StickyBit => (sticky(lang), sticky_why(lang)),
        Cause::ZoneBoundary => (zone(lang), zone_why(lang)),
        Cause::Quota => (quota(lang), quota_why(lang)),
        Cause::DistcpMissing => (distcp(lang), distcp_why(lang)),
        Cause::MissingParent => (parent(lang), parent_why(lang)),
    }
}

pub fn outside(lang: Lang, cause: Outside) -> (&'static str, Text) {
    match cause {
        Outside::Authorization => (authorization(lang), authorization_why(lang)),
        Outside::FilesystemClosed => (closed(lang), closed_why(lang)),
        Outside::Kerberos => (kerberos(lang), kerberos_why(lang)),
        Outside::TwoWriters => (two_writers(lang), two_writers_why(lang)),
        Outside::OtherNameNode => (other_name_node(lang), other_name_node_why(lang)),
        Outside::Metastore => (metastore(lang), metastore_why(lang)),
        Outside::FileFormat => (file_format(lang), file_format_why(lang)),
        Outside::UnwellHdfs => (unwell(lang), unwell_why(lang)),
        Outside::NoHome => (no_home(lang), no_home_why(lang)),
        Outside::Job => (job(lang), job_why(lang)),
    }
}
