//! The words of the header, its menu and the notices below it.

use movelab_text::messages;

messages! {
    pub examples = "Examples", "示例";
    pub subject_slow_moves = "Slow moves", "移动为什么慢";
    pub subject_four_ways = "The four ways of moveFile", "moveFile 的四条路径";
    pub subject_permissions = "Permissions", "权限";
    pub subject_small_files = "Small files", "小文件";
    pub subject_proxy_users = "Who owns what", "代理用户与属主";
    pub subject_object_stores = "Object stores", "对象存储";
    pub subject_faults = "Faults", "故障";
    pub subject_versions = "Versions", "版本差异";
    pub your_own = "Your own", "我的场景";
    pub new_scenario = "New scenario", "新建场景";
    pub your_version(title) = "Earlier work: {title}", "之前的修改：{title}";
    pub really_forget(title) = "Remove this copy of “{title}” for good?", "确定永久删除这份“{title}”吗？";

    pub undo = "Undo", "撤销";
    pub redo = "Redo", "重做";
    pub version(product) = "{product} version", "{product} 版本";
    pub open = "Open", "打开";
    pub open_hint = "Open a scenario's .toml file", "打开场景的 .toml 文件";
    pub save = "Save", "保存";
    pub save_hint = "Save this scenario as a .toml file", "把当前场景保存为 .toml 文件";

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
}
