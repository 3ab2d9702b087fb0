//! What the failed statement removed, and how to get it back.

use movelab_text::{Lang, Text, sentences, size};

use crate::Damage;

/// One place where data may survive.
pub struct Remedy {
    pub text: Text,
    pub commands: Option<String>,
}

movelab_text::messages! {
    emptied(path) = "Before it failed, the statement removed the old files of `{path}`. No fix brings them back.",
        "语句在失败之前已经删除了 `{path}` 中的旧文件。任何修复办法都不会把它们找回来。";
    removed(path, count, bytes) = "Before it failed, the statement removed {count} old {count|file|files} ({bytes}) from `{path}`. No fix brings {count|it|them} back.",
        "语句在失败之前已从 `{path}` 删除 {count} 个旧文件（{bytes}）。任何修复办法都不会把它们找回来。";
    may_have(path) = "An overwrite removes the old files before it moves the new ones. Check whether `{path}` still has its data.",
        "覆盖写入会先删除旧文件，再移入新文件。请检查 `{path}` 中的数据是否还在。";
    in_trash() = "They are in the trash until `fs.trash.interval` runs out. An older checkpoint has a date in place of `Current`.",
        "在 `fs.trash.interval` 到期之前，它们都在回收站中。较早的检查点以日期命名，而不是 `Current`。";
    perhaps_in_trash() = "If the trash is on (`fs.trash.interval` above 0), look there first. An older checkpoint has a date in place of `Current`.",
        "如果启用了回收站（`fs.trash.interval` 大于 0），请先到那里找。较早的检查点以日期命名，而不是 `Current`。";
    not_in_trash() = "They did not go to the trash.", "它们没有进入回收站。";
    in_snapshot() = "A snapshot of this directory, or of one above it, still has them. Without one, rebuild them from their sources or a backup.",
        "该目录或其上级目录的快照中仍有这些文件。如果没有快照，只能从上游数据或备份重建。";
    lost_source(path) = "`{path}`, which was to be loaded, lay in the same directory and went with them.", "待加载的 `{path}` 也在该目录中，已随之一起被删除。";
    new_data(path) = "The new data is still in `{path}`.", "新数据仍在 `{path}`。";
}

pub fn damage(lang: Lang, damage: &Damage) -> Text {
    let old_files = match damage.listed {
        _ if !damage.is_certain => may_have(lang, &damage.directory),
        Some((count, bytes)) => removed(lang, &damage.directory, count, size(bytes)),
        None => emptied(lang, &damage.directory),
    };
    let source = damage.lost_source.as_ref().map(|path| lost_source(lang, path));
    sentences(lang, &[old_files, source.unwrap_or_default()])
}

pub fn remedies(lang: Lang, damage: &Damage) -> Vec<Remedy> {
    let trash = match damage.trash {
        Some(_) if damage.is_in_trash => in_trash(lang),
        Some(_) => perhaps_in_trash(lang),
        None => not_in_trash(lang),
    };
    let mut remedies = vec![
        Remedy { text: trash, commands: damage.trash_commands() },
        Remedy { text: in_snapshot(lang), commands: Some(damage.snapshot_commands()) },
    ];
    remedies
        .extend(damage.new_data.as_ref().map(|path| Remedy { text: new_data(lang, path), commands: None }));
    remedies
}
