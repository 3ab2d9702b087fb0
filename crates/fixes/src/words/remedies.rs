//! What a change is, as advice and as a "What if", and what to know before making it.

use movelab_cards::names::short_path;
use movelab_hdfs::settings::{PROXY_USER_PREFIX, TRASH_INTERVAL};
use movelab_hdfs::{Access, QuotaKind, SUPERUSER};
use movelab_hive::settings::{DISTCP_SKIP_CHECKSUMS, DO_AS, STAGING_DIR};
use movelab_text::{Lang, Text, messages, number, sentences, size};

use crate::{Change, Fix, Form, Grant, Remedy, SnippetKind};

messages! {
    set_here(key, value) = "Set `{key}` to `{value}` for this statement.", "为这条语句把 `{key}` 设为 `{value}`。";
    set_everywhere(key, value) = "Set `{key}` to `{value}` on the cluster.", "在全局把 `{key}` 设为 `{value}`。";
    stage_here(place) = "Stage in `{place}` for this statement.", "让这条语句暂存到 `{place}`。";
    stage_everywhere(place) = "Stage in `{place}` for everyone.", "在全局把暂存目录改为 `{place}`。";
    skip_checksums() = "Let distcp copy without comparing checksums.", "让 distcp 复制时不比较校验和。";
    acl(user, bits, path) = "Give {user} `{bits}` on `{path}` with an ACL entry.", "用 ACL 条目授予 {user} 对 `{path}` 的 `{bits}` 权限。";
    acl_below(user, bits, path) = "Give {user} `{bits}` on all that is in `{path}` with an ACL entry.",
        "用 ACL 条目授予 {user} 对 `{path}` 下所有内容的 `{bits}` 权限。";
    chmod(path, from, to) = "Change the mode of `{path}` from {from} to {to}.", "把 `{path}` 的权限从 {from} 改为 {to}。";
    chgrp(path, group) = "Give `{path}` to the group {group}.", "把 `{path}` 的属组改为 {group}。";
    chown(path, user) = "Make {user} the owner of `{path}`.", "把 `{path}` 的属主改为 {user}。";
    name_quota(path, limit) = "Raise the name quota of `{path}` to {limit}.", "把 `{path}` 的名称配额提高到 {limit}。";
    space_quota(path, limit) = "Raise the space quota of `{path}` to {limit}.", "把 `{path}` 的空间配额提高到 {limit}。";
    home(path, user) = "Make `{path}` for {user}, so that there is a trash.", "为 {user} 创建 `{path}`，这样才有回收站可用。";
    directory(path, user) = "Make `{path}`, and give it to {user}.", "创建 `{path}`，并把属主改为 {user}。";
    join(user, group) = "Add {user} to the group {group}.", "把 {user} 加入 {group} 组。";
    with_local_scheme() = "Write the target with `file://`.", "在目标路径前写上 `file://`。";
    keep_files() = "Make the table external first, so that the drop leaves its files.", "先把表改为外部表，这样删除表时会保留文件。";
    compact() = "Afterwards, overwrite the table with its own rows.", "之后用表自身的数据覆盖写一次。";
    writable(path) = "Make `{path}` on the local disk writable.", "让本地磁盘上的 `{path}` 可写。";
    with_scheme() = "Write the target with `hdfs://`.", "在目标路径前写上 `hdfs://`。";
    through_table() = "Write through an external table on the same directory.", "通过指向同一目录的外部表写入。";
    own_directory(path) = "Export to a directory of its own, `{path}`.", "导出到专用目录 `{path}`。";
    by_glob() = "Load the files with `/*`, not their directory.", "用 `/*` 加载文件，而不是加载它们所在的目录。";
    load_a_copy() = "Copy the files first, and load the copy.", "先复制文件，再加载副本。";
    add_partition() = "Add the partition first, so that Hive knows of its files.", "先添加该分区，让 Hive 知道其中已有文件。";
    purge() = "Drop with `PURGE`.", "删除时加上 `PURGE`。";
    skip_trash() = "Remove with `-skipTrash`.", "删除时加上 `-skipTrash`。";
    make_parents(path) = "Make `{path}` first.", "先创建 `{path}`。";
    clear_first(path) = "Empty `{path}` first.", "先清空 `{path}`。";
    remove_leftovers() = "Remove what was left behind.", "删除残留的目录。";
    run_as(user) = "Run the step as {user}.", "以 {user} 的身份运行这一步。";
    upgrade(version) = "Upgrade to Hive {version}.", "升级到 Hive {version}。";
    install_distcp() = "Put distcp on Hive's class path.", "把 distcp 加入 Hive 的类路径。";
    finish() = "Let the step run to its end.", "让这一步完整运行到结束。";
    resize(bytes) = "the file were {bytes}", "文件是 {bytes}";

    tmp_staging() = "On a real cluster this reaches every table: results for encrypted tables wait in the clear and are then copied, and new files miss their directory's default ACL.",
        "在真实集群上这会影响所有表：加密表的结果会先以明文暂存再被复制，新文件也得不到所在目录的默认 ACL。";
    trusts_length() = "distcp may then take an old file of the same name and length for a finished copy.", "此后 distcp 可能把同名同长度的旧文件当作已复制完成。";
    no_trash() = "Deleted files can then not be brought back.", "此后被删除的文件将无法恢复。";
    no_do_as() = "Every query then has the rights of HiveServer2's account, not its user's.", "此后每个查询使用的都是 HiveServer2 账号的权限，而不是提交者的权限。";
    any_host() = "In place of `*`, name the hosts that HiveServer2 runs on.", "请把 `*` 换成 HiveServer2 所在的主机名。";
    run_by(user) = "{user} has to run this.", "需要由 {user} 执行。";
    needs_acls() = "ACLs need `dfs.namenode.acls.enabled` on the NameNode.", "使用 ACL 需要在 NameNode 上开启 `dfs.namenode.acls.enabled`。";
    opens_to_all() = "This lets everyone write there.", "这会让所有人都能在那里写入。";
    whole_group(user, group) = "{user} then gets all that the group {group} has, anywhere. Run this on the NameNode's host, or in your directory service.",
        "此后 {user} 会获得 {group} 组在任何位置的全部权限。请在 NameNode 所在主机或目录服务中执行。";
    old_group() = "Its present group loses the rights that it has there.", "原属组会失去它在那里的权限。";
    opens_the_top() = "Whoever can write there can move away anyone's directory in it.", "能写入该目录的人可以移走其中任何人的目录。";
    own_columns() = "Give the table the columns of your query.", "请把表的列改成查询实际输出的列。";
    gap() = "The old data is then gone even if the query fails.", "这样即使查询失败，旧数据也已经没有了。";
    originals_stay() = "The original files are not moved.", "原文件不会被移走。";
    none_running() = "First make sure that no running query uses it.", "请先确认没有正在运行的查询使用它。";

    if_staged_in_tmp() = "staging were under /tmp", "暂存目录在 /tmp 下";
    if_staged_inside() = "staging were inside the target", "暂存目录在目标之内";
    if_unchecked() = "distcp skipped checksums", "distcp 不比较校验和";
    if_trash_off() = "the trash were off", "关闭回收站";
    if_trash_on() = "the trash were on", "开启回收站";
    if_set(key, value) = "`{key}` were {value}", "`{key}` 是 {value}";
    if_version(version) = "this were Hive {version}", "换成 Hive {version}";
    if_acl(user, bits) = "an ACL gave {user} `{bits}`", "ACL 授予 {user} `{bits}`";
    if_acl_below(user) = "an ACL let {user} into every file", "ACL 允许 {user} 访问每个文件";
    if_mode(mode) = "the mode were {mode}", "权限是 {mode}";
    if_group(group) = "the group were {group}", "属组是 {group}";
    if_owner(user) = "{user} owned it", "属主是 {user}";
    if_quota() = "the quota were larger", "配额更大";
    if_home(user) = "{user} had a home directory", "{user} 有主目录";
    if_directory(user) = "{user} owned the new directory already", "新目录已存在且属于 {user}";
    if_writable() = "it were writable", "它可写";

    likewise() = "Do the like for each of the other steps.", "对其余每个步骤做同样的改动。";

    in_hive = "In Hive", "在 Hive 中";
    in_shell = "In a shell", "在终端中";
    hive_site = "In hive-site.xml", "在 hive-site.xml 中";
    core_site = "In core-site.xml", "在 core-site.xml 中";
    hdfs_site = "In hdfs-site.xml", "在 hdfs-site.xml 中";
}

pub fn fix_summary(lang: Lang, fix: &Fix) -> Text {
    let for_the_rest = (!fix.like_changes.is_empty()).then(|| likewise(lang));
    sentences(
        lang,
        &Vec::from_iter(fix.changes.iter().map(|change| advice(lang, change)).chain(for_the_rest)),
    )
}

/// What the scenario cannot show: who must do it, and what it does to the rest of a cluster.
pub fn fix_cautions(lang: Lang, fix: &Fix) -> Text {
    let granters = fix.all_changes().filter_map(|change| match &change.remedy {
        Remedy::Grant { by, .. } => Some(&**by),
        _ => None,
    });
    let granter = granters.reduce(|one, other| if one == other { one } else { SUPERUSER });
    let mut all = Vec::from_iter(granter.map(|by| run_by(lang, by)));
    for caution in fix.all_changes().filter_map(|change| caution(lang, &change.remedy)) {
        if !all.contains(&caution) {
            all.push(caution);
        }
    }
    sentences(lang, &all)
}

fn advice(lang: Lang, change: &Change) -> Text {
    match &change.remedy {
        Remedy::Setting { key, .. } if key == DISTCP_SKIP_CHECKSUMS.key => skip_checksums(lang),
        Remedy::Setting { key, value, everywhere } => match (key == STAGING_DIR.key, everywhere) {
            (true, false) => stage_here(lang, value),
            (true, true) => stage_everywhere(lang, value),
            (false, false) => set_here(lang, key, value),
            (false, true) => set_everywhere(lang, key, value),
        },
        Remedy::Grant { grant, path, .. } => {
            let path = short_path(path);
            match grant {
                Grant::Acl { user, access, recursive: false } => acl(lang, user, access, path),
                Grant::Acl { user, access, recursive: true } => acl_below(lang, user, access, path),
                Grant::Chmod { from, to } => chmod(lang, path, from.octal(), to.octal()),
                Grant::Chgrp(group) => chgrp(lang, path, group),
                Grant::Chown(user) => chown(lang, path, user),
                Grant::Quota { kind: QuotaKind::Names, limit } => name_quota(lang, path, number(*limit)),
                Grant::Quota { kind: QuotaKind::Space, limit } => space_quota(lang, path, size(*limit)),
                Grant::Home(user) => home(lang, path, user),
                Grant::Directory(user) => directory(lang, path, user),
                Grant::Writable => writable(lang, path),
            }
        }
        Remedy::Rewrite(form) => match form {
            Form::WithScheme => with_scheme(lang),
            Form::WithLocalScheme => with_local_scheme(lang),
            Form::KeepFiles => keep_files(lang),
            Form::Compact => compact(lang),
            Form::ThroughTable => through_table(lang),
            Form::IntoOwnDirectory(path) => own_directory(lang, short_path(path)),
            Form::LoadByGlob => by_glob(lang),
            Form::LoadACopy => load_a_copy(lang),
            Form::AddPartition => add_partition(lang),
            Form::Purge => purge(lang),
            Form::SkipTrash => skip_trash(lang),
            Form::MakeParents(path) => make_parents(lang, short_path(path)),
            Form::ClearFirst(path) => clear_first(lang, short_path(path)),
            Form::RemoveLeftovers => remove_leftovers(lang),
        },
        Remedy::Join { user, group } => join(lang, user, group),
        Remedy::RunAs(user) => run_as(lang, user),
        Remedy::Version(version) => upgrade(lang, version),
        Remedy::InstallDistcp => install_distcp(lang),
        Remedy::Finish => finish(lang),
        Remedy::Resize(bytes) => resize(lang, size(*bytes)),
    }
}

fn caution(lang: Lang, remedy: &Remedy) -> Option<Text> {
    match remedy {
        Remedy::Setting { key, value, .. } => match (key.as_str(), value.as_str()) {
            (key, value) if key == STAGING_DIR.key && value.starts_with("/tmp/.") => Some(tmp_staging(lang)),
            (key, _) if key == DISTCP_SKIP_CHECKSUMS.key => Some(trusts_length(lang)),
            (key, "0") if key == TRASH_INTERVAL.key => Some(no_trash(lang)),
            (key, "false") if key == DO_AS.key => Some(no_do_as(lang)),
            (key, "*") if key.starts_with(PROXY_USER_PREFIX) => Some(any_host(lang)),
            _ => None,
        },
        Remedy::Grant { path, .. } if matches!(path.path(), "/" | "/user") => Some(opens_the_top(lang)),
        Remedy::Grant { grant: Grant::Chgrp(_), .. } => Some(old_group(lang)),
        Remedy::Join { user, group } => Some(whole_group(lang, user, group)),
        Remedy::Grant { grant: Grant::Acl { .. }, .. } => Some(needs_acls(lang)),
        Remedy::Grant { grant: Grant::Chmod { from, to }, .. } => {
            to.other().without(from.other()).implies(Access::WRITE).then(|| opens_to_all(lang))
        }
        Remedy::Rewrite(Form::ThroughTable) => Some(own_columns(lang)),
        Remedy::Rewrite(Form::Purge | Form::SkipTrash) => Some(no_trash(lang)),
        Remedy::Rewrite(Form::ClearFirst(_)) => Some(gap(lang)),
        Remedy::Rewrite(Form::LoadACopy) => Some(originals_stay(lang)),
        Remedy::Rewrite(Form::RemoveLeftovers) => Some(none_running(lang)),
        _ => None,
    }
}

/// What follows the words "What if".
pub fn what_if_label(lang: Lang, change: &Change) -> Text {
    match &change.remedy {
        Remedy::Setting { key, value, .. } if key == STAGING_DIR.key => {
            if value.starts_with('/') {
                if_staged_in_tmp(lang)
            } else {
                if_staged_inside(lang)
            }
        }
        Remedy::Setting { key, value, .. } if key == TRASH_INTERVAL.key => {
            if value == "0" {
                if_trash_off(lang)
            } else {
                if_trash_on(lang)
            }
        }
        Remedy::Setting { key, .. } if key == DISTCP_SKIP_CHECKSUMS.key => if_unchecked(lang),
        // The package of a class says nothing.
        Remedy::Setting { key, value, .. } => {
            if_set(lang, key, value.strip_prefix("org.apache.hadoop.hive.ql.io.").unwrap_or(value))
        }
        Remedy::Version(version) => if_version(lang, version),
        Remedy::Grant { grant, .. } => match grant {
            Grant::Acl { user, access, recursive: false } => if_acl(lang, user, access),
            Grant::Acl { user, recursive: true, .. } => if_acl_below(lang, user),
            Grant::Chmod { to, .. } => if_mode(lang, to.octal()),
            Grant::Chgrp(group) => if_group(lang, group),
            Grant::Chown(user) => if_owner(lang, user),
            Grant::Quota { .. } => if_quota(lang),
            Grant::Home(user) => if_home(lang, user),
            Grant::Directory(user) => if_directory(lang, user),
            Grant::Writable => if_writable(lang),
        },
        _ => advice(lang, change),
    }
}

pub fn snippet_label(lang: Lang, kind: SnippetKind) -> &'static str {
    match kind {
        SnippetKind::Hive => in_hive(lang),
        SnippetKind::Shell => in_shell(lang),
        SnippetKind::HiveSite => hive_site(lang),
        SnippetKind::CoreSite => core_site(lang),
        SnippetKind::HdfsSite => hdfs_site(lang),
    }
}
