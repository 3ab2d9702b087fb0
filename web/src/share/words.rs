//! The words of Share, and of a link that cannot be opened.

use movelab_link::{LinkError, MOST_UNPACKED_BYTES};
use movelab_text::{Lang, Text, messages, size};

messages! {
    pub share = "Share", "分享";
    pub as_link = "As a link", "作为链接";
    pub link = "Link", "链接";
    pub about_link = "The link itself holds the scenario and this step. Nothing is uploaded.", "场景和当前位置都保存在链接本身里，不会上传任何内容。";
    pub holds_pinned = "It also holds the pinned run.", "链接还包含已固定的那次运行。";
    pub holds_last_good = "The scenario has an error, so this is its last good run.", "场景目前有错误，所以分享的是上一次有效的运行。";
    pub opens_on = "The link opens on", "链接打开后显示";
    pub this_step = "This step", "当前这一步";
    pub presenting = "This step, in Present", "当前这一步（演示模式）";
    pub against_pinned = "The comparison with the pinned run", "与已固定运行的对比";
    pub on_every_version = "The comparison of every version", "所有版本的对比";
    pub long_link(length) = "This link has {length} characters, and chat or mail may cut it off. A saved file is safer.",
        "这个链接有 {length} 个字符，聊天软件或邮件可能会截断它。发送保存的文件更可靠。";
    pub from_disk = "This page was opened from disk, so the link names a file on this computer. Others paste it into their own copy, under Share.",
        "本页面是从磁盘打开的，所以链接指向这台电脑上的文件。其他人可以在自己那份 MoveLab 的“分享”里粘贴这个链接。";
    pub open_link = "Open a link here", "在这里打开链接";
    pub paste_link = "Paste a link from any copy of MoveLab", "粘贴来自任何一份 MoveLab 的链接";
    pub ticket = "As Markdown, for a ticket", "作为 Markdown，贴进工单";
    pub about_markdown = "The scenario, each decision, the findings and the cost.", "包含场景、每个决策、值得注意的问题和开销。";
    pub paper = "On paper", "纸质讲义";
    pub print = "Print a handout", "打印讲义";

    pub visiting = "You are looking at a shared scenario. Your own work is untouched.", "你正在查看别人分享的场景，你自己的场景没有被改动。";
    pub back_to_own = "Back to my scenario", "回到我的场景";
    pub kept = "This scenario is now yours to change. What you had before is in the title's menu, under “Your own”.",
        "这个场景现在由你修改。你之前的场景保存在标题菜单的“我的场景”里。";
    pub cannot_run(problem) = "The link's scenario cannot be run. It may need a newer MoveLab. {problem}",
        "无法运行链接中的场景，它可能需要更新版本的 MoveLab。{problem}";
    unknown_view = "This address names no view of MoveLab. It may be cut off, or from a newer release.",
        "这个地址不对应 MoveLab 的任何视图，可能被截断了，也可能来自更新的版本。";
    newer = "This link was made by a newer release of MoveLab. Open it in that release, or ask for the saved file.",
        "这个链接由更新版本的 MoveLab 生成。请用那个版本打开，或向对方索要保存的文件。";
    cut_off = "This link is cut off: its end is missing. Copy the whole link, or ask for the saved file.",
        "这个链接被截断了，缺少结尾部分。请复制完整的链接，或向对方索要保存的文件。";
    damaged = "This link is damaged: some of its characters were changed or lost. Ask for it again.",
        "这个链接已损坏：部分字符被改动或丢失。请让对方重新发送。";
    too_large(most) = "This link was not opened: it unpacks to more than the limit of {most}.", "未打开这个链接：它解压后超过了 {most} 的上限。";
}

pub fn link_error(lang: Lang, error: LinkError) -> Text {
    match error {
        LinkError::UnknownView => unknown_view(lang).into(),
        LinkError::Newer => newer(lang).into(),
        LinkError::CutOff => cut_off(lang).into(),
        LinkError::Damaged => damaged(lang).into(),
        LinkError::TooLarge => too_large(lang, size(MOST_UNPACKED_BYTES as u64)),
    }
}
