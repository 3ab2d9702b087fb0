//! The labels of the page's findings, fixes and comparisons.

use crate::messages;

messages! {
    pub to_notice = "What to notice", "值得注意";
    pub nothing_to_notice = "Nothing. This run is clean.", "没有发现问题。";
    pub in_step(number) = "step {number}", "步骤 {number}";
    pub more_findings(count) = "Show {count} more", "再显示 {count} 条";
    pub go_to_step = "Go to the step", "跳到那一步";
    pub find_a_fix = "Find a fix", "查找修复方法";
    pub what_if = "What if", "假如";
    pub question(change) = "What if {change}?", "假如{change}？";
    pub close = "Close", "关闭";

    pub trying(done, all) = "Running change {done} of {all}…", "正在运行第 {done} 个改动，共 {all} 个……";
    pub tried(count, fixes) = "Ran {count} {count|change|changes}, and {fixes} {fixes|works|work}. The least invasive comes first.",
        "试运行了 {count} 个改动，其中 {fixes} 个有效。影响最小的排在最前。";
    pub no_fix(count) = "Ran {count} {count|change|changes}. None removes this while the step still does its job.",
        "试运行了 {count} 个改动，没有一个能在完成该步骤的同时消除这个问题。";
    pub brings = "But it brings", "但会带来";
    pub brings_nothing = "No new finding in this scenario", "在本场景中不会带来新问题";
    pub also_cures = "Also removes", "同时消除";
    pub copy = "Copy", "复制";
    pub copied = "Copied", "已复制";
    pub selected = "Selected: press Ctrl+C", "已选中，请按 Ctrl+C";
    pub preview = "Preview", "预览";
    pub apply = "Apply", "应用";
    pub back_to_fixes = "Back to the fixes", "返回修复列表";

    pub compare = "Compare", "对比";
    pub two_runs = "With a pinned run", "与固定的运行对比";
    pub every_version = "On every Hive version", "所有 Hive 版本";
    pub pin = "Pin this run", "固定当前运行";
    pub pin_again = "Pin this run instead", "改为固定当前运行";
    pub back_to_pinned = "Go back to the pinned run", "回到固定的运行";
    pub unpin = "Unpin", "取消固定";
    pub how_to_pin = "Pin this run, change anything in the Lab, then come back to see both side by side.",
        "先固定当前运行，在实验室里随意修改，再回到这里并排查看两次运行。";
    pub is_pinned = "A run is pinned. Change anything, then compare.", "已固定一次运行。随意修改后即可对比。";
    pub compare_with_pinned = "Compare with pinned", "对比固定的运行";
    pub pinned = "Pinned", "固定的运行";
    pub now = "Now", "当前";
    pub with_change = "With the change", "改动之后";
    pub use_this = "Use this in the Lab", "在实验室中采用";
    pub cannot_run = "This scenario cannot be run that way.", "该场景无法以这种方式运行。";
    pub running = "Running…", "正在运行……";
    pub running_on(version) = "Running Hive {version}…", "正在运行 Hive {version}……";
    pub side_by_side = "Side by side", "并排对比";
    pub back_to_versions = "Back to the versions", "返回版本列表";
}
