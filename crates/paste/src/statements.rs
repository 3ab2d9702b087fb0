//! HiveQL: typed at a prompt, in a script, after `-e`, in a log line, or printed by `SHOW CREATE TABLE`.

use std::cell::Cell;
use std::collections::BTreeMap;

use movelab_engine::warehouse::DEFAULT_DATABASE;
use movelab_sql::{HqlErrorKind, Statement, StatementKind};

use crate::commands::Asked;
use crate::line::{Line, Shape};
use crate::words::after_words;
use crate::{Action, ActionCommand, Reader, Topic, commands, line, settings, tables, words};

/// Words that start a statement wherever they stand in a line.
const SURE_HEADS: [&str; 4] = ["insert overwrite", "insert into", "load data inpath", "load data local"];
/// Words that start one at the start of a line.
const HEADS: [&str; 13] = [
    "load data",
    "create table",
    "create external",
    "create temporary",
    "create database",
    "drop table",
    "drop database",
    "truncate table",
    "alter table",
    "show create",
    "describe formatted",
    "desc formatted",
    "add jar",
];
/// After a blank line, a statement with no `;` yet goes on only with one of these.
const CLAUSES: &str = "select from where group order sort cluster distribute having limit join left right inner full \
    cross on and or union lateral insert into overwrite partition partitioned row stored location tblproperties with \
    as case when values";
/// Variables can make a statement far longer than its text, so only this many bytes are kept in all.
const MAX_KEPT_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Script {
    /// By name, with the namespace.
    pub variables: BTreeMap<String, String>,
    pub defined_later: BTreeMap<String, String>,
    pub lacked_a_variable: bool,
    pub database: Option<String>,
    open: Option<Open>,
    kept_bytes: usize,
}

/// A statement whose end has not been seen.
#[derive(Default)]
struct Open {
    line: usize,
    text: String,
    /// The quote that the text is inside of.
    quote: Option<char>,
    /// The quote of the shell or the sentence that holds the script.
    closer: Option<char>,
    after_blank: bool,
}

/// Reads a line with no prompt, if a statement starts in it.
pub(super) fn read(reader: &mut Reader, text: &str) -> bool {
    if let Asked::Table(name) = &reader.asked {
        return tables::read_description(reader, name.clone(), text);
    }
    if starts_statement(text) {
        start(reader, text, None);
        return true;
    }
    let lower = text.to_ascii_lowercase();
    let logged =
        lower.contains(" command").then(|| words::after(text, "): ").or(words::after(text, "command: ")));
    let head = SURE_HEADS.iter().filter_map(|head| lower.find(head)).min();
    let head =
        logged.flatten().filter(|rest| starts_statement(rest)).map(|rest| text.len() - rest.len()).or(head);
    let Some((before, statement)) = head.and_then(|head| text.split_at_checked(head)) else {
        if text.starts_with("--") || text == "createtab_stmt" {
            reader.mark(reader.line, Topic::Layout);
        }
        return false;
    };
    start(reader, statement, before.chars().next_back().filter(|quote| matches!(quote, '"' | '\'' | '`')));
    true
}

fn starts_statement(text: &str) -> bool {
    let has = |head: &str| after_words(text, head);
    let one_word = |rest: &str| words::before(rest, &[';']).split_whitespace().count() <= 1;
    SURE_HEADS.iter().chain(&HEADS).any(|head| has(head).is_some())
        || has("set").is_some_and(|rest| one_word(words::before(rest, &['='])) && rest.contains(['=', ';']))
        || has("use").is_some_and(|rest| one_word(rest) && rest.contains(';'))
        || has("insert") == Some("")
        || has("select").is_some_and(|rest| {
            rest.is_empty() || rest.contains(['*', ',', '(']) || rest.to_ascii_lowercase().contains(" from ")
        })
        || has("with").is_some_and(|rest| after_words(words::first(rest).1, "as").is_some())
        || has("from").is_some_and(|rest| {
            rest.starts_with('(')
                || rest.split(' ').count() <= 2
                || rest.to_ascii_lowercase().contains(" insert ")
        })
}

pub(super) fn start(reader: &mut Reader, text: &str, closer: Option<char>) {
    reader.mark(reader.line, Topic::Command);
    reader.script.open = Some(Open { line: reader.line, closer, ..Open::default() });
    feed(reader, text);
}

/// Takes the line if it belongs to the open statement, and ends that statement if not.
pub(super) fn continues(reader: &mut Reader, line: &Line<'_>) -> bool {
    let Some(open) = &mut reader.script.open else {
        if line.shape == Shape::Continued && starts_statement(line.text) {
            start(reader, line.text, None);
            return true;
        }
        return false;
    };
    let text = line.text;
    let is_clause = CLAUSES.split(' ').any(|word| after_words(text, word).is_some())
        || text.starts_with(['(', ')', ',', '-', ';']);
    let goes_on = match line.shape {
        Shape::Continued => true,
        Shape::Plain | Shape::Cell => {
            !line::is_output(text)
                && !settings::is_of_hadoop(text)
                && (!open.after_blank
                    || text.is_empty()
                    || is_clause
                    || open.text.trim_end().ends_with([',', '(']))
        }
        _ => false,
    };
    if !goes_on {
        finish(reader);
        return false;
    }
    open.after_blank = text.is_empty();
    if open.text.is_empty() {
        open.line = reader.line;
    } else {
        open.text.push('\n');
    }
    feed(reader, text);
    true
}

/// Adds one line, and finishes each statement that ends in it.
fn feed(reader: &mut Reader, text: &str) {
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let Some(open) = &mut reader.script.open else { return };
        let is_set = after_words(open.text.get(..4).unwrap_or_default(), "set").is_some();
        match character {
            '\\' if characters.peek().copied() == open.closer && open.closer.is_some() => {
                open.text.extend(characters.next())
            }
            '\\' => open.text.extend([character].into_iter().chain(characters.next())),
            _ if open.quote == Some(character) => open.text.extend(open.quote.take()),
            _ if open.quote.is_some() => open.text.push(character),
            _ if open.closer == Some(character) => return finish(reader),
            ';' | '；' => {
                let closer = open.closer;
                finish(reader);
                reader.script.open = Some(Open { line: reader.line, closer, ..Open::default() });
            }
            '-' if !is_set && characters.peek() == Some(&'-') => break,
            _ if character.is_whitespace() && open.text.is_empty() => {}
            '\'' | '"' | '`' if !is_set => open.text.push(*open.quote.insert(character)),
            // Editors and chat programs curl quotes.
            '‘' | '’' if !is_set => open.text.push('\''),
            '“' | '”' if !is_set => open.text.push('"'),
            _ => open.text.push(character),
        }
    }
    let Some(open) = &mut reader.script.open else { return };
    // These take one line, with or without a `;`.
    let is_whole = ["set", "use", "dfs", "show", "desc", "describe"]
        .iter()
        .any(|it| after_words(&open.text, it).is_some());
    if is_whole || open.text.starts_with('!') || open.text.is_empty() && open.closer.is_none() {
        finish(reader);
    }
}

pub(super) fn finish(reader: &mut Reader) {
    let Some(Open { line, text, .. }) = reader.script.open.take() else { return };
    let text = text.trim();
    let described = after_words(text, "describe formatted").or(after_words(text, "desc formatted"));
    if let Some(setting) = after_words(text, "set") {
        match setting.split_once('=') {
            Some((key, value)) => {
                settings::set(reader, key.trim(), value.trim());
                reader.mark(line, Topic::Settings);
            }
            None => reader.asked = Asked::Settings,
        }
    } else if let Some(command) = after_words(text, "dfs") {
        reader.asked = commands::file_command(reader, command, reader.login.clone());
    } else if let Some(name) = described {
        let name = words::name(&name.replace('`', "").to_lowercase()).unwrap_or_default();
        reader.asked =
            Asked::Table(if name.contains('.') { name } else { reader.script.qualify(None, &name) });
    } else if let Some(statement) = parse(reader, text) {
        let lines = text.get(..statement.span.end).unwrap_or(text).matches('\n').count();
        let topic = record(reader, line, statement);
        (line..=line + lines).for_each(|line| reader.mark(line, topic));
    } else if !text.is_empty() && after_words(text, "show").is_none() {
        reader.mark(line, Topic::Skipped);
    }
}

/// With no `;`, a sentence may have been taken for the statement's end, so the line in error is left out.
fn parse(reader: &mut Reader, text: &str) -> Option<Statement> {
    let mut text = text;
    let mut invent = false;
    for _ in 0..4 {
        (reader.script.kept_bytes < MAX_KEPT_BYTES).then_some(())?;
        let (spent, lacked) = (Cell::new(0), Cell::new(false));
        let defined = |name: &str| {
            let known = reader.script.variables.get(name).map(String::as_str).or(reader.paste.setting(name));
            let is_lacking = known.is_none() && name != "hive.variable.substitute";
            lacked.set(lacked.get() || is_lacking);
            let later = reader.script.defined_later.get(name).map(String::as_str);
            let stand_in = name.rsplit([':', '.']).next().filter(|_| invent);
            known
                .or(later.or(stand_in).filter(|_| is_lacking))
                .inspect(|value| spent.set(spent.get() + value.len()))
                .map(str::to_owned)
        };
        let parsed = movelab_sql::parse_with(text, &defined);
        reader.script.kept_bytes += spent.get();
        reader.script.lacked_a_variable |= lacked.get();
        match parsed {
            Ok(statements) => return statements.into_iter().next(),
            Err(error) if matches!(error.kind, HqlErrorKind::UndefinedVariable(_)) && !invent => {
                invent = true
            }
            Err(error) => text = text.get(..error.offset)?.rsplit_once('\n')?.0,
        }
    }
    None
}

fn record(reader: &mut Reader, line: usize, statement: Statement) -> Topic {
    let mut topic = Topic::Statement;
    match &statement.kind {
        StatementKind::Use { database } => {
            reader.script.database = words::database(database);
            return Topic::Command;
        }
        StatementKind::CreateTable(table) if table.as_select.is_none() => {
            tables::record(reader, table);
            topic = Topic::Table;
        }
        _ => {}
    }
    let (login, database) = (reader.login.clone(), reader.script.database.clone());
    reader.paste.actions.push(Action {
        line,
        login,
        database,
        command: ActionCommand::Hive(statement.into()),
    });
    topic
}

impl Script {
    pub fn qualify(&self, database: Option<&str>, name: &str) -> String {
        format!("{}.{name}", database.or(self.database.as_deref()).unwrap_or(DEFAULT_DATABASE))
    }
}
