//! Commands typed into a shell. They say what the output below them means, and who ran it.

use movelab_hdfs::{Path, ShellCommand};

use crate::words::first;
use crate::{Action, ActionCommand, Listed, Reader, settings, statements, without_login, words};

const CHANGING: [&str; 12] = [
    "-mv", "-cp", "-rm", "-rmr", "-rmdir", "-mkdir", "-put", "-touchz", "-chmod", "-chown", "-chgrp",
    "-setfacl",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Asked {
    #[default]
    Nothing,
    Paths(Vec<Path>),
    /// `ls` or `getfacl` of the machine's own disk.
    LocalFiles,
    Zones,
    /// Whose, if the answer will not say.
    Groups(Option<String>),
    Login,
    Settings,
    Setting(String),
    /// `DESCRIBE FORMATTED` of this `db.table`.
    Table(String),
}

pub(super) fn read(reader: &mut Reader, command: &str) {
    reader.acl = None;
    reader.counted_items = false;
    let mut user = reader.login.clone();
    let mut command = command;
    loop {
        let (word, rest) = first(command);
        command = match word {
            "sudo" if rest.starts_with("-u ") => {
                user = words::name(first(rest).1);
                first(first(rest).1).1
            }
            "sudo" | "export" | "time" | "nohup" => rest,
            _ if word.starts_with("HADOOP_USER_NAME=") => {
                user = words::after(word, "=").and_then(words::name);
                if rest.is_empty() {
                    reader.login.clone_from(&user);
                }
                rest
            }
            _ => break,
        };
    }
    let (program, rest) = first(command);
    let arguments = arguments(rest);
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let named = arguments.iter().rfind(|word| words::is_name(word)).map(|word| (*word).to_owned());
    reader.asked = match (program.rsplit('/').next().unwrap_or(program), arguments.as_slice()) {
        ("hdfs" | "hadoop", ["dfs" | "fs", ..]) => file_command(reader, first(rest).1, user),
        ("hdfs", ["crypto", "-listZones", ..]) => Asked::Zones,
        ("hdfs", ["groups", ..]) => Asked::Groups(None),
        ("hdfs", ["getconf", "-confKey", key]) => Asked::Setting((*key).to_owned()),
        ("id", [flag, ..]) if matches!(*flag, "-Gn" | "-nG") => Asked::Groups(named.or(user)),
        ("groups", _) => Asked::Groups(named.or(user)),
        ("whoami", _) => Asked::Login,
        ("ls" | "ll" | "getfacl", _) => Asked::LocalFiles,
        ("hive" | "beeline" | "spark-sql", _) => {
            reader.paste.progress.login.clone_from(&user);
            reader.login = user;
            return client(reader, &arguments, rest);
        }
        _ => Asked::Nothing,
    };
}

/// The words of a command up to a pipe, without their quotes.
fn arguments(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut quote = None;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let kept = match character {
            _ if quote == Some(character) => quote.take().and(None),
            '\'' | '"' if quote.is_none() => quote.replace(character).and(None),
            '|' | ';' | '&' | '>' if quote.is_none() => break,
            ' ' | '\t' if quote.is_none() => {
                words.push(String::new());
                None
            }
            '\\' if quote.is_none() => characters.next(),
            _ => Some(character),
        };
        if let Some(word) = words.last_mut() {
            word.extend(kept);
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// `hdfs dfs …`, or Hive's `dfs …`.
pub(super) fn file_command(reader: &mut Reader, text: &str, login: Option<String>) -> Asked {
    // `-D` often carries keys, and is no part of the command that is kept.
    let mut text = text;
    while let Some(option) = text.strip_prefix("-D") {
        let (pair, rest) = first(option);
        if let Some((key, value)) = pair.split_once('=') {
            settings::set(reader, key, value);
        }
        text = rest;
    }
    let arguments = arguments(text);
    let has = |flag: &str| arguments.iter().any(|word| word == flag);
    let operands = arguments.iter().filter(|word| !word.starts_with('-')).take(64);
    let paths: Vec<Path> = operands.filter_map(|word| reader.path(word)).collect();
    // Through `grep` or `head`, a listing is no longer whole.
    if (has("-ls") || has("-lsr")) && !has("-d") && !text.contains(['|', '*']) {
        let listed = Listed { line: reader.line, recursive: has("-R") || has("-lsr") };
        for path in &paths {
            reader.paste.listed.entry(path.clone()).or_insert(listed);
        }
    }
    if CHANGING.contains(&first(text).0) {
        let command =
            format!("hdfs dfs {}", without_login(words::before(text, &['|', ';', '&', '#']).trim_end()));
        if !command.contains(" -D") && ShellCommand::parse(&command).is_ok() {
            let command = ActionCommand::Shell(command);
            reader.paste.actions.push(Action { line: reader.line, login, database: None, command });
        }
    }
    Asked::Paths(paths)
}

fn client(reader: &mut Reader, arguments: &[&str], text: &str) {
    reader.asked = Asked::Nothing;
    for pair in arguments.windows(2) {
        let &[option, value] = pair else { continue };
        match (option.trim_start_matches('-'), value.split_once('=')) {
            _ if !option.starts_with('-') => {}
            ("n", _) => reader.paste.progress.connected_as = words::name(value),
            ("database", _) => reader.script.database = words::database(value),
            ("hiveconf" | "conf", Some((key, value))) => settings::set(reader, key, value),
            ("hivevar" | "d" | "define", Some((key, value))) => {
                settings::set(reader, &format!("hivevar:{key}"), value)
            }
            _ => {}
        }
    }
    let script = text.strip_prefix("-e ").or_else(|| words::after(text, " -e ")).map(str::trim_start);
    if let Some((quote, script)) = script.and_then(|script| Some((script.chars().next()?, script.get(1..)?)))
        && matches!(quote, '"' | '\'')
    {
        statements::start(reader, script, Some(quote));
    }
}
