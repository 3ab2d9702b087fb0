//! The labels of the page's fixes and of "What if".

use movelab_text::messages;

messages! {
    pub what_if = "What if", "假如";
    pub question(change) = "What if {change}?", "假如{change}？";

    pub trying(done, all) = "Running change {done} of {all}…", "正在运行第 {done} 个改动，共 {all} 个……";
    pub tried(count, fixes) = "Ran {count} {count|change|changes}, and {fixes} {fixes|works|work}. The least invasive comes first.",
        "试运行了 {count} 个改动，其中 {fixes} 个有效。影响最小的排在最前。";
    pub no_fix(count) = "Ran {count} {count|change|changes}. None removes this while the step still does its job.",
        "试运行了 {count} 个改动，没有一个能在完成该步骤的同时消除这个问题。";
    pub brings = "But it brings", "但会带来";
    pub brings_nothing = "No new finding in this scenario", "在本场景中不会带来新问题";
    pub also_cures = "Also removes", "同时消除";
    pub preview = "Preview", "预览";
    pub apply = "Apply", "应用";
    pub back_to_fixes = "Back to the fixes", "返回修复列表";
}
