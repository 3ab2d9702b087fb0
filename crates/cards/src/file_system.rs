//! The cards of what the Hadoop client and its shell do around single calls.

use movelab_hdfs::{FsEvent, PatchEffect, Transfer, Trash, TrashAnswer};
use movelab_text::{Lang, Text, messages};

use crate::names::{last_name, short_path};
use crate::parts::{Card, Tone};
use crate::{call, parts};

messages! {
    prints = "The console shows a line", "控制台输出一行";
    runs(user) = "{user} runs a shell command", "{user} 执行一条 Shell 命令";
    shell() = "The shell turns the command into calls to the file system, one path at a time. Each call is checked on its own.",
        "Shell 把命令拆成对文件系统的调用，一次处理一个路径。每个调用都单独检查权限。";
    recursive() = "The client walks the tree and changes each path with a call of its own. A refusal skips that path and stops nothing.",
        "客户端遍历目录树，对每个路径各发一次调用。被拒绝的路径会被跳过，不影响其余路径。";

    copy(name) = "Copy the bytes of `{name}`", "复制 `{name}` 的数据";
    copy_then_delete() = "Every byte is read and written again, and then the source is deleted. The copy is a new file, with a new owner, group and mode.",
        "读出全部数据再写一遍，然后删除源。副本是新文件，属主、属组和权限都重新确定。";
    copy_and_keep() = "Every byte is read and written again, and the source stays. The copy is a new file, with a new owner, group and mode.",
        "读出全部数据再写一遍，源保留不动。副本是新文件，属主、属组和权限都重新确定。";
    store_rename(name) = "Rename `{name}` on an object store", "在对象存储上重命名 `{name}`";
    pub(super) store_copies() = "An object store has no rename, so each object is copied and then deleted. That takes time for every byte, and can stop half-way.",
        "对象存储没有真正的重命名，只能逐个复制对象再删除。耗时随数据量增长，还可能中途停下。";

    to_trash(name) = "Does `{name}` go to the trash?", "`{name}` 会进回收站吗？";
    moves_to_trash(root) = "It is renamed into `{root}`. It can be fetched back until the trash is emptied.",
        "它被重命名到 `{root}` 下。回收站清空之前还能找回。";
    trash_is_off() = "The trash is off, so a plain delete follows. What that removes cannot be fetched back.",
        "回收站未开启，所以接下来直接删除。删掉的内容无法找回。";
    already_in_trash() = "It is in the trash already, so it is deleted for good.", "它已经在回收站里，所以被彻底删除。";
    contains_trash(root) = "The trash, `{root}`, lies under this path. A directory cannot move into itself, so this fails.",
        "回收站 `{root}` 就在这个路径之下。目录不能移到它自己里面，所以操作失败。";

    takes_home(proxy) = "The patched client calls itself {proxy}", "打过补丁的客户端自称 {proxy}";
    only_home(home) = "Its home directory, and so its trash, becomes `{home}`. The NameNode still sees the real user, so no owner or check changes.",
        "它的主目录变成 `{home}`，回收站也随之改变。NameNode 看到的仍是真实用户，所以属主和权限检查都不变。";
    hands_over(name, proxy) = "The patch gives `{name}` to {proxy}", "补丁把 `{name}` 交给 {proxy}";
    needs_superuser() = "Only the last directory of the path changes owner, and only if the caller is the superuser. Otherwise `mkdirs` returns false, though the directory exists.",
        "只有路径的最后一级目录改变属主，而且调用者必须是超级用户。否则目录虽已建好，`mkdirs` 仍返回 false。";

    killed = "The client is killed", "客户端被终止";
    no_clean_up(changes) = "It dies after {changes} {changes|change|changes} to the file systems. Nothing is undone and nothing is cleaned up.",
        "它在对文件系统做了 {changes} 次改动后退出。已做的不会回滚，也没有人清理现场。";
}

pub(super) fn card(lang: Lang, event: &FsEvent, user: &str) -> Card {
    match event {
        FsEvent::Call(call) => call::card(lang, call),
        FsEvent::Console(line) => Card::new(prints(lang), Text::default()).quoting(line),
        FsEvent::Shell(command) => Card::new(runs(lang, user), shell(lang)).quoting(command),
        FsEvent::Recursive(walk) => {
            Card::new(Text::code(&format!("{} {}", walk.command, short_path(&walk.path))), recursive(lang))
        }
        FsEvent::Copy(transfer) => copy_card(lang, transfer),
        FsEvent::Trash(decision) => trash_card(lang, decision),
        FsEvent::Patch(effect) => match &**effect {
            PatchEffect::Home { proxy, home } => {
                Card::new(takes_home(lang, proxy), only_home(lang, short_path(home)))
            }
            PatchEffect::MkdirOwner { proxy, path } => {
                Card::new(hands_over(lang, last_name(path), proxy), needs_superuser(lang))
            }
        },
        FsEvent::Killed { changes } => {
            Card::new(killed(lang), no_clean_up(lang, changes)).answered(parts::failed(lang), Tone::Bad)
        }
    }
}

fn copy_card(lang: Lang, transfer: &Transfer) -> Card {
    let name = last_name(&transfer.source);
    let card = match transfer {
        Transfer { is_rename: true, .. } => Card::new(store_rename(lang, name), store_copies(lang)),
        Transfer { delete_source: true, .. } => Card::new(copy(lang, name), copy_then_delete(lang)),
        Transfer { .. } => Card::new(copy(lang, name), copy_and_keep(lang)),
    };
    card.between(lang, &transfer.source, &transfer.target)
}

fn trash_card(lang: Lang, decision: &Trash) -> Card {
    let root = short_path(&decision.root);
    let (answer, tone, body) = match decision.answer {
        TrashAnswer::Move => (parts::yes(lang), Tone::Good, moves_to_trash(lang, root)),
        TrashAnswer::Disabled => (parts::no(lang), Tone::Neutral, trash_is_off(lang)),
        TrashAnswer::AlreadyInTrash => (parts::no(lang), Tone::Warning, already_in_trash(lang)),
        TrashAnswer::ContainsTrash => (parts::failed(lang), Tone::Bad, contains_trash(lang, root)),
    };
    Card::new(to_trash(lang, last_name(&decision.path)), body)
        .answered(answer, tone)
        .trash(lang, &decision.enabled)
}
