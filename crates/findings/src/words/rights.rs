//! Who can read, write and delete a path, and the entry that decides it.

use movelab_cards::names::short_path;
use movelab_cards::{letters, matched};
use movelab_hdfs::{Bypass, Path, PermissionCheck, Purpose, Test};
use movelab_text::{Lang, Text, messages};

use crate::Who;

messages! {
    title_of(path) = "Who can use `{path}`", "谁能使用 `{path}`";
    pub who = "Who", "谁";
    pub read = "Read", "读取";
    pub write = "Write", "写入";
    pub delete = "Delete", "删除";
    pub yes = "Yes", "可以";
    pub no = "No", "不可以";
    pub hint = "Select a path to see who can read, write and delete it.", "选中一个路径，可以查看谁能读取、写入和删除它。";
    pub superuser_note = "The superuser can do anything.", "超级用户不受限制。";
    pub absent = "It does not exist at this step.", "在这一步它并不存在。";
    pub no_permissions = "HDFS permissions do not apply on this file system.", "HDFS 权限不适用于这个文件系统。";
    checks_off = "permissions are off", "权限检查已关闭";
    members(group) = "group {group}", "{group} 组";
    members_first(group) = "Group {group}", "{group} 组";
    others_first = "Everyone else", "其他所有人";
    others = "everyone else", "其他所有人";
    on_path(entry, path) = "{entry} on `{path}`", "`{path}` 上是{entry}";
    lacking(entry, bits) = "{entry}, no `{bits}`", "{entry}，缺少 `{bits}`";
    sticky(path) = "`{path}` is sticky", "`{path}` 设有粘滞位";
    not_owner = "not the owner", "不是属主";
}

pub fn title(lang: Lang, path: &Path) -> Text {
    title_of(lang, short_path(path))
}

/// `opens` tells that it starts a sentence or a row.
pub fn name(lang: Lang, who: &Who, opens: bool) -> Text {
    match who {
        Who::User(user) => (**user).into(),
        Who::Group(group) if opens => members_first(lang, group),
        Who::Others if opens => others_first(lang).into(),
        Who::Group(group) => members(lang, group),
        Who::Others => others(lang).into(),
    }
}

/// The test that refused, or the one that granted the right itself.
pub fn reason(lang: Lang, check: &PermissionCheck) -> Text {
    let removes = check
        .walk
        .steps
        .iter()
        .find(|it| matches!(&it.test, Test::Bits(it) if it.purpose == Purpose::RemoveEntry));
    let Some(step) = check.refusal().or(removes).or(check.walk.steps.last()) else {
        return if check.walk.bypass == Some(Bypass::PermissionsOff) {
            checks_off(lang).into()
        } else {
            Text::default()
        };
    };
    let path = check.path_of(step);
    match &step.test {
        Test::Bits(test) => {
            let entry = matched(lang, test);
            let entry = if path.path() == check.path.path() {
                entry
            } else {
                on_path(lang, entry, short_path(&path))
            };
            if step.passed() { entry } else { lacking(lang, entry, letters(test.missing())) }
        }
        Test::Sticky { .. } => sticky(lang, short_path(&path)),
        Test::Owner { .. } => not_owner(lang).into(),
    }
}
