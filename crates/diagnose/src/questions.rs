//! Questions, each with a command that changes nothing. None is asked whose answer is in the paste.

use movelab_engine::warehouse::full_name;
use movelab_hdfs::Path;
use movelab_paste::{Engine, Paste, Purpose, Topic, words};
use movelab_text::{Lang, Text, messages};

use crate::command::{path_word, user_word};
use crate::evidence::Evidence;
use crate::{Command, Question, Words};

const CAUSES: &str = "'FAILED|Failed with exception|Caused by'";

messages! {
    in_clients_log() = "What does Hive's own log give as the cause?", "Hive 自己的日志给出的原因是什么？";
    in_servers_log() = "What does HiveServer2's log give as the cause? Beeline is not told. Run this on the server's host.",
        "HiveServer2 的日志给出的原因是什么？Beeline 收不到这部分信息。请在服务器主机上运行。";
    in_any_log() = "What does the program's own log give as the cause?", "该程序自己的日志给出的原因是什么？";
    who_owns() = "Who owns these, and with which modes?", "这些路径的属主和权限是什么？";
    which_groups(user) = "Which groups does the NameNode see for {user}?", "NameNode 认为 {user} 属于哪些组？";
    which_acl(path) = "What does the ACL of `{path}` grant?", "`{path}` 的 ACL 授予了什么权限？";
    which_value(key) = "What is `{key}`?", "`{key}` 的值是什么？";
    what_is_in(path) = "What is in `{path}`?", "`{path}` 中有什么？";
    which_table(table) = "Where is `{table}`, and what kind of table is it?", "`{table}` 位于何处，是什么类型的表？";
}

pub(crate) fn ask(paste: &Paste, text: impl Fn(Lang) -> Text, command: Command) -> Option<Question> {
    (!is_answered(paste, &command.text)).then(|| Question { text: Words::new(text), command })
}

pub(crate) fn attributes(paste: &Paste, paths: &[Path]) -> Option<Question> {
    let unknown = Vec::from_iter(
        paths
            .iter()
            .filter(|it| it.is_on_hdfs() && !is_listed(paste, it) && !was_looked_at(paste, it))
            .map(|it| path_word(paste, Some(it))),
    );
    (!unknown.is_empty())
        .then(|| ask(paste, who_owns, Command::shell(format!("hdfs dfs -ls -d {}", unknown.join(" ")))))?
}

pub(crate) fn groups(paste: &Paste, user: &str) -> Option<Question> {
    ask(
        paste,
        |lang| which_groups(lang, user),
        Command::shell(format!("hdfs groups {}", user_word(Some(user)))),
    )
}

pub(crate) fn acl(paste: &Paste, path: &Path) -> Option<Question> {
    ask(
        paste,
        |lang| which_acl(lang, path),
        Command::shell(format!("hdfs dfs -getfacl {}", path_word(paste, Some(path)))),
    )
}

pub(crate) fn setting(paste: &Paste, key: &str) -> Option<Question> {
    let of_name_node = key.starts_with("hadoop.") || key.starts_with("dfs.");
    let command = if of_name_node {
        Command::shell(format!("hdfs getconf -confKey {key}"))
    } else {
        Command::sql(format!("SET {key};"))
    };
    ask(paste, |lang| which_value(lang, key), command)
}

pub(crate) fn contents(paste: &Paste, path: &Path) -> Option<Question> {
    ask(
        paste,
        |lang| what_is_in(lang, path),
        Command::shell(format!("hdfs dfs -ls {}", path_word(paste, Some(path)))),
    )
}

pub(crate) fn definition(paste: &Paste, table: &str) -> Option<Question> {
    ask(paste, |lang| which_table(lang, table), Command::sql(movelab_sql::show_create_table(table)))
}

/// For an error that does not give its cause.
pub(crate) fn log(evidence: &Evidence<'_>) -> Option<Question> {
    let event = evidence.event;
    let (text, file): (fn(Lang) -> Text, _) = match event.engine {
        Some(Engine::Shell) => return None,
        Some(Engine::Hive) if event.is_through_server() => (in_servers_log, "<HIVESERVER2_LOG>"),
        Some(Engine::Hive) => (in_clients_log, "\"/tmp/$USER/hive.log\""),
        _ => (in_any_log, "<LOG>"),
    };
    let question = Question {
        text: Words::new(text),
        command: Command::shell(format!("grep -E {CAUSES} {file} | tail")),
    };
    (!has_log(evidence)).then_some(question)
}

/// Whether the innermost cause was pasted, or has been searched for already.
pub(crate) fn has_log(evidence: &Evidence<'_>) -> bool {
    let is_search =
        |text: &str| text.contains("grep ") && words::has_any(text, &["Caused by", "FAILED", "Exception"]);
    evidence.output.find(&["Caused by"]).is_some()
        || evidence.paste.lines.iter().any(|line| line.topic == Topic::Command && is_search(&line.text))
}

fn is_listed(paste: &Paste, path: &Path) -> bool {
    paste.lacks(path) || paste.nodes.get(path).is_some_and(|node| node.mode.is_some() && node.owner.is_some())
}

/// `ls -d` was run on it, perhaps among others, and was refused.
fn was_looked_at(paste: &Paste, path: &Path) -> bool {
    let commands =
        paste.lines.iter().filter(|line| line.topic == Topic::Command && line.text.contains("-ls -d "));
    let mut operands = commands.flat_map(|line| shlex::split(&line.text).unwrap_or_default());
    operands.any(|word| words::path(&word).as_ref() == Some(path))
}

fn is_answered(paste: &Paste, command: &str) -> bool {
    let words = shlex::split(command.trim_end_matches(';')).unwrap_or_default();
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let all = |paths: &[&str], is_known: &dyn Fn(&Path) -> bool| {
        paths.iter().all(|it| words::path(it).is_some_and(|path| is_known(&path)))
    };
    let is_stated = match words.as_slice() {
        ["hdfs", "dfs", "-ls", "-d", paths @ ..] => all(paths, &|path| is_listed(paste, path)),
        ["hdfs", "dfs", "-ls", "-R", paths @ ..] => {
            all(paths, &|path| paste.lacks(path) || paste.listing_of(path, ..).is_some_and(|it| it.recursive))
        }
        ["hdfs", "dfs", "-ls", paths @ ..] => {
            all(paths, &|path| paste.lacks(path) || paste.listing_of(path, ..).is_some())
        }
        ["hdfs", "dfs", "-getfacl", paths @ ..] => {
            all(paths, &|path| paste.nodes.get(path).is_some_and(|it| it.acl.is_some()))
        }
        ["hdfs", "dfs", "-count", .., path] => all(&[path], &|path| {
            paste
                .quotas
                .get(path)
                .is_some_and(|it| it.names.iter().chain(&it.space).all(|quota| quota.used.is_some()))
        }),
        ["hdfs", "crypto", "-listZones"] => paste.nodes.values().any(|node| node.zone.is_some()),
        ["hdfs", "groups", user] => paste.users.get(*user).is_some_and(|groups| groups.are_of_name_node),
        ["id", user] => paste.users.contains_key(*user),
        ["SET", key] | ["hdfs", "getconf", "-confKey", key] => {
            let unset = [format!("{key} is missing"), format!("{key} is undefined")];
            paste.settings.contains_key(*key)
                || paste.lines.iter().any(|line| unset.iter().any(|it| line.text.contains(it)))
        }
        ["SHOW", "CREATE", "TABLE", table] | ["DESCRIBE", "FORMATTED", table] => {
            paste.tables.contains_key(&full_name(table))
        }
        _ => false,
    };
    is_stated || was_run_from(paste, 0, command)
}

/// A command that was run has said all that it will, even if that was nothing.
pub(crate) fn was_run_from(paste: &Paste, start: usize, command: &str) -> bool {
    let bare = |text: &str| {
        text.replace("hadoop fs ", "hdfs dfs ").to_ascii_lowercase().replace([' ', '\'', '"', ';', '`'], "")
    };
    let wanted = bare(command);
    let is_it = |typed: String| match wanted.split_once('<').zip(wanted.rsplit_once('>')) {
        Some(((start, _), (_, end))) => {
            typed.contains(start) && typed.ends_with(end) && typed.len() > start.len()
        }
        None => typed.ends_with(&wanted),
    };
    let of_events = paste
        .events
        .iter()
        .flat_map(|event| &event.actions)
        .filter(|it| it.purpose == Purpose::Reads && it.line >= start)
        .map(|it| it.text());
    let at_prompts = paste
        .lines
        .iter()
        .skip(start)
        .filter(|line| line.topic == Topic::Command)
        .map(|line| line.text.as_str());
    at_prompts.chain(of_events).map(bare).any(is_it)
}
