//! The words of the notices below the header.

use movelab_link::{LinkError, MOST_UNPACKED_BYTES};
use movelab_text::{Lang, Text, messages, size};

messages! {
    pub dismiss = "Dismiss", "知道了";
    pub not_saved = "This browser's storage is full or turned off, so your changes will not survive a reload. Use Save to keep them in a file.",
        "浏览器存储已满或被禁用，刷新后修改会丢失。请用“保存”把场景存为文件。";
    pub not_set_aside = "This browser could not keep the scenario that was just replaced. Undo brings it back until you reload.",
        "浏览器未能保留刚被替换的场景。刷新之前可以用“撤销”找回。";
    pub too_large(file, most) = "`{file}` was not opened: a file can be at most {most}.", "未打开 `{file}`：文件最大为 {most}。";
    pub not_text(file) = "`{file}` was not opened: it is not UTF-8 or UTF-16 text, or has damaged characters. Save it as UTF-8, or paste its text.",
        "未打开 `{file}`：它不是 UTF-8 或 UTF-16 文本，或含有乱码字符。请另存为 UTF-8，或直接粘贴其中的文本。";
    pub unreadable(file) = "The browser could not read `{file}`.", "浏览器无法读取 `{file}`。";

    pub last_good_run = "This is the last good run.", "当前显示的是上一次有效的运行。";
    pub revert = "Go back to that scenario", "恢复到那时的场景";
    pub show_in_text = "Show the text", "查看文本";


    pub go_on_question = "Go on with this long run?", "要继续这次耗时很长的运行吗？";
    pub earlier_run = "What you see is the run of an earlier scenario.", "当前显示的是之前那个场景的运行。";
    pub go_on = "Go on", "继续运行";
    pub cost_of_going_on = "Going on can take several seconds and 1 GB of memory.",
        "继续运行可能需要数秒，并占用 1 GB 内存。";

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
    link_too_large(most) = "This link was not opened: it unpacks to more than the limit of {most}.", "未打开这个链接：它解压后超过了 {most} 的上限。";
}

pub fn link_error(lang: Lang, error: LinkError) -> Text {
    match error {
        LinkError::UnknownView => unknown_view(lang).into(),
        LinkError::Newer => newer(lang).into(),
        LinkError::CutOff => cut_off(lang).into(),
        LinkError::Damaged => damaged(lang).into(),
        LinkError::TooLarge => link_too_large(lang, size(MOST_UNPACKED_BYTES as u64)),
    }
}
