//! What can be behind an error that names no cause, inside the model and outside it.

use movelab_insight::diagnosis::Cause;
use movelab_insight::paste::Outside;

use crate::{Lang, Text};

crate::messages! {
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
    authorization_why() = "A policy decides, whatever `ls` shows. Its audit log names the policy.", "由策略决定是否放行，与 `ls` 显示的权限无关。其审计日志会指出是哪条策略。";
    closed = "Filesystem closed", "Filesystem closed";
    closed_why() = "Other code in the process, often a UDF or a hook, closed the HDFS client that all share.", "同一进程中的其他代码（常见于 UDF 或 hook）关闭了共用的 HDFS 客户端。";
    kerberos = "Kerberos", "Kerberos";
    kerberos_why() = "A ticket is missing or ran out during the query. Check with `klist`.", "票据缺失，或在查询期间过期。可用 `klist` 检查。";
    two_writers = "Two writers at once", "两个写入方同时运行";
    two_writers_why() = "Another job wrote to the same target and removed this one's files. The NameNode's audit log shows who.", "另一个作业写入了同一目标，并删除了本作业的文件。NameNode 审计日志可以查到是谁。";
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
    }
}
