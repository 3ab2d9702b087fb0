//! The words of the header and its menu.

use movelab_text::messages;

messages! {
    pub examples = "Examples", "示例";
    pub your_own = "Your own", "我的场景";
    pub new_scenario = "New scenario", "新建场景";
    pub your_version(title) = "Earlier work: {title}", "之前的修改：{title}";
    pub really_forget(title) = "Remove this copy of “{title}” for good?", "确定永久删除这份“{title}”吗？";

    pub open = "Open", "打开";
    pub open_hint = "Open a scenario's .toml file", "打开场景的 .toml 文件";
    pub save = "Save", "保存";
    pub save_hint = "Save this scenario as a .toml file", "把当前场景保存为 .toml 文件";

}
