//! How names, texts and lists are written.

use crate::lexer::is_word_character;
use crate::release::is_odd;
use crate::release::reserved::{self, Words, is_among};
use crate::{Comparison, Condition, Literal, TableName, Term, Test};

/// No Hive reserves these, but Spark or this reader would take them for keywords.
const KEYWORDS: Words = "cache dayofweek limit utc_tmestamp views";

/// Joins those that are not empty.
pub(super) fn clauses(parts: &[&str]) -> String {
    Vec::from_iter(parts.iter().copied().filter(|part| !part.is_empty())).join(" ")
}

pub(super) fn when(is_wanted: bool, words: &str) -> &str {
    if is_wanted { words } else { "" }
}

/// `HEAD (a, b)`, or nothing if there are no items.
pub(super) fn list(head: &str, items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    if items.is_empty() { String::new() } else { format!("{head} ({})", items.join(", ")) }
}

/// In backticks, if Hive needs them.
pub fn name(name: &str) -> String {
    let is_word = name.chars().all(is_word_character) && !name.bytes().all(|byte| byte.is_ascii_digit());
    if is_word && !is_odd(name) && !is_among(name, reserved::ALL) && !is_among(name, &[KEYWORDS]) {
        name.to_owned()
    } else {
        format!("`{name}`")
    }
}

/// The same for `table` or `db.table`.
pub fn dotted_name(dotted: &str) -> String {
    Vec::from_iter(dotted.split('.').map(name)).join(".")
}

/// The statement that a user can run to get the table's definition.
pub fn show_create_table(dotted: &str) -> String {
    format!("SHOW CREATE TABLE {};", dotted_name(dotted))
}

pub(super) fn table(table: &TableName) -> String {
    match &table.database {
        // Only backticks around both can hold an empty one.
        Some(database) if database.is_empty() || table.name.is_empty() => format!("`{table}`"),
        Some(database) => format!("{}.{}", name(database), name(&table.name)),
        None => name(&table.name),
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n").replace('\t', "\\t"))
}

fn literal(literal: &Literal) -> String {
    if literal.quoted { quoted(&literal.text) } else { literal.text.clone() }
}

pub(super) fn condition(Condition { column, test }: &Condition) -> String {
    tested(&name(column), test)
}

pub(super) fn term(column: &str, part: &Term) -> String {
    match part {
        Term::Column => column.to_owned(),
        Term::Constant(value) => literal(value),
        Term::Call(function, arguments) => {
            let arguments = Vec::from_iter(arguments.iter().map(|argument| term(column, argument)));
            match *function {
                "in" => format!(
                    "{} IN ({})",
                    arguments.first().map_or("", |it| it),
                    arguments.get(1..).unwrap_or_default().join(", ")
                ),
                sign if Comparison::of(sign).is_some() => arguments.join(&format!(" {sign} ")),
                "+" | "-" | "*" | "%" => format!("({})", arguments.join(&format!(" {function} "))),
                "string" | "int" | "date" => format!("cast({} AS {function})", arguments.concat()),
                _ => format!("{function}({})", arguments.join(", ")),
            }
        }
    }
}

fn tested(subject: &str, test: &Test) -> String {
    let test = match test {
        Test::Of(function, test) => return tested(&term(subject, function), test),
        Test::Unsteady(test) => return format!("({} OR unix_timestamp() < 0)", tested(subject, test)),
        Test::OfRows(test) => return format!("({} OR rand() < 0)", tested(subject, test)),
        Test::Never => return "1 = 0".to_owned(),
        Test::Not(test) => return format!("NOT ({})", tested(subject, test)),
        Test::Either(alternatives) => {
            let all =
                |tests: &Vec<Test>| Vec::from_iter(tests.iter().map(|it| tested(subject, it))).join(" AND ");
            return format!("({})", Vec::from_iter(alternatives.iter().map(all)).join(" OR "));
        }
        Test::Compare(comparison, value) => format!("{} {}", comparison.symbol(), literal(value)),
        Test::In(values) => list("IN", values.iter().map(literal)),
        Test::NotIn(values) => list("NOT IN", values.iter().map(literal)),
        Test::Between(low, high) => format!("BETWEEN {} AND {}", literal(low), literal(high)),
        Test::Like(pattern) => format!("LIKE {}", quoted(pattern)),
        Test::Unknown | Test::Lookup(_) => "RLIKE '.*'".to_owned(),
    };
    format!("{subject} {test}")
}
