//! The words of the editor of the starting tree.

use movelab_scenario::edit::Store;
use movelab_text::{Lang, messages};

messages! {
    pub starting_tree = "The starting tree", "初始目录树";
    pub done = "Done", "完成";
    local_disk = "Local disk", "本地磁盘";
    object_stores = "Object stores", "对象存储";
    pub add_folder = "+ Folder", "+ 目录";
    pub add_file = "+ File", "+ 文件";
    pub choose_an_entry = "Choose an entry to change it.", "点选一项即可修改。";
    pub has_error = "error", "有误";
    pub zone_tag = "zone", "加密区";
    pub read_only = "read-only", "只读";

    pub entry(path) = "Entry {path}", "条目 {path}";
    pub name = "Name", "名称";
    pub size = "Size", "大小";
    pub count = "Count", "个数";
    pub owner = "Owner", "属主";
    pub group = "Group", "属组";
    pub others = "Others", "其他人";
    pub mode = "Mode", "权限";
    pub read = "read", "读";
    pub write = "write", "写";
    pub execute = "execute", "执行";
    pub may(who, right) = "{who} may {right}", "{who}可{right}";
    pub sticky = "Sticky", "粘滞位";
    pub acl_hint = "such as user:bob:r-x", "如 user:bob:r-x";
    pub block_size = "Block size", "块大小";
    pub usual = "default", "默认";
    pub name_quota = "Name quota", "名称配额";
    pub space_quota = "Space quota", "空间配额";
    pub no_quota = "none", "无";
    pub zone = "Encryption zone", "加密区";
    pub zone_key = "Key", "密钥";
    pub client_cannot_write = "Read-only: the client cannot write or delete here", "只读：客户端不能在此写入或删除";
    pub holds_a_table = "A table is located here. Remove the table before the folder.", "有表位于此处。要删除目录，请先删除表。";
    pub delete_file = "Delete this file", "删除此文件";
    pub delete_folder = "Delete this folder and all in it", "删除此目录及其全部内容";
}

pub fn store(lang: Lang, store: Store) -> &'static str {
    match store {
        Store::Hdfs => "HDFS",
        Store::Local => local_disk(lang),
        Store::Objects => object_stores(lang),
    }
}
