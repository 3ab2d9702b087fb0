//! What a shuffle's keys are made of, which decides the reducer that a row goes to.

use crate::cursor::Cursor;
use crate::lexer::{Kind, Token};
use crate::{Key, Term, Test, conditions};

/// Dynamic partition columns are the last of a select list, and no table has more.
const LAST_COLUMNS: usize = 16;

/// One item of a select list.
#[derive(Clone)]
pub(super) struct Selected {
    alias: Option<String>,
    expression: String,
    pub value: Given,
}

impl Selected {
    /// A union's columns have the names of its first branch.
    pub fn named_as(&self, first: &Self) -> Self {
        Self { alias: first.alias.clone().or_else(|| Some(first.expression.clone())), ..self.clone() }
    }
}

/// What an item of a select list gives a dynamic partition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    /// `NULL` counts as the empty text: both go to the default partition.
    Constant(String),
    /// The column of this name, or a function of it alone.
    Of(String, Term),
    Unknown,
}

impl Given {
    /// For rows whose partition columns have these values.
    pub fn value(&self, value_of: &dyn Fn(&str) -> Option<String>) -> Option<String> {
        match self {
            Self::Constant(value) => Some(value.clone()),
            Self::Of(column, term) => Some(term.value(Some(&value_of(column)?))?.text),
            Self::Unknown => None,
        }
    }
}

/// An item of a select list as its expression and its alias, unless it is a `*`.
pub(super) fn aliased<'a>(item: &'a [Token<'a>]) -> Option<(&'a [Token<'a>], Option<String>)> {
    Some(match item {
        [.., star] if star.is("*") => return None,
        [expression @ .., word, alias] if word.is("AS") => (expression, alias.name()),
        [.., before, _] if before.kind == Kind::Symbol && !before.is_any(&[")", "]"]) => (item, None),
        [.., last] if last.is_any(&["END", "NULL"]) => (item, None),
        [expression @ .., alias] if !expression.is_empty() && alias.name().is_some() => {
            (expression, alias.name())
        }
        expression => (expression, None),
    })
}

/// The last items of a select list, last first, up to any `*`. `inner` are those of the subquery that it reads.
pub(super) fn last_selected(list: Cursor<'_>, inner: &[Selected]) -> Vec<Selected> {
    let selected = |item: &Cursor<'_>| {
        aliased(item.tokens).map(|(expression, alias)| Selected {
            alias,
            expression: spelled(expression),
            value: given(item.only(expression), inner),
        })
    };
    list.split(",").iter().rev().take(LAST_COLUMNS).map_while(selected).collect()
}

pub(super) fn given(mut item: Cursor<'_>, inner: &[Selected]) -> Given {
    match item.tokens {
        [text] if text.kind == Kind::Text => return Given::Constant(text.value()),
        [null] if null.is("NULL") => return Given::Constant(String::new()),
        [number] if number.kind == Kind::Number => {
            return number.text.parse::<u64>().map_or(Given::Unknown, |it| Given::Constant(it.to_string()));
        }
        _ => {}
    }
    let Some((column, term)) = conditions::function_of_column(&mut item).filter(|_| item.is_empty()) else {
        return Given::Unknown;
    };
    let Some(column) = column else {
        return term.value(None).map_or(Given::Unknown, |it| Given::Constant(it.text));
    };
    match inner.iter().find(|it| it.alias.as_ref() == Some(&column)) {
        Some(earlier) if term == Term::Column => earlier.value.clone(),
        Some(_) => Given::Unknown,
        None => Given::Of(column, term),
    }
}

pub(super) fn read(clause: Cursor<'_>, selected: &[Selected]) -> Vec<Key> {
    let mut rest = clause;
    let list = rest.bracket().ok().filter(|_| rest.is_empty()).unwrap_or(clause);
    list.split(",").iter().map(|item| either(*item).unwrap_or_else(|| key(item.tokens, selected))).collect()
}

/// One test that chooses between two numbers, which both get the wider type.
fn either(mut item: Cursor<'_>) -> Option<Key> {
    let parts = if item.eat("IF") {
        item.bracket().ok()?.split(",")
    } else {
        let mut after = |word, stop| item.eat(word).then(|| item.until(&[stop]));
        let parts = vec![after("CASE WHEN", "THEN")?, after("THEN", "ELSE")?, after("ELSE", "END")?];
        item.eat("END").then_some(parts)?
    };
    let ([test, then, otherwise], true) = (parts.as_slice(), item.is_empty()) else { return None };
    let [only] = <[_; 1]>::try_from(conditions::read(*test)).ok()?;
    if test.split("AND").len() > 1 && !matches!(only.condition.test, Test::Between(..)) {
        return None;
    }
    let [mut then, mut otherwise] = [then, otherwise].map(|part| Box::new(key(part.tokens, &[])));
    match (&mut *then, &mut *otherwise) {
        (Key::Numbers { is_bigint: one, .. }, Key::Numbers { is_bigint: other, .. }) => {
            (*one, *other) = (*one || *other, *one || *other);
        }
        // As a double, 0 has the bits that it has as a bigint.
        (Key::Random, Key::Numbers { first: 0, count: 1, is_bigint })
        | (Key::Numbers { first: 0, count: 1, is_bigint }, Key::Random) => *is_bigint = true,
        _ => return None,
    }
    Some(Key::Either { condition: only.condition, then, otherwise })
}

/// From the end of the list.
pub(super) fn place_of(key: &str, selected: &[Selected]) -> Option<usize> {
    let by_alias = selected.iter().position(|item| item.alias.as_deref() == Some(key));
    by_alias.or_else(|| selected.iter().position(|item| item.expression == key))
}

fn key(tokens: &[Token<'_>], selected: &[Selected]) -> Key {
    let name = spelled(tokens);
    let from_end = place_of(&name, selected);
    match tokens {
        [text] if text.kind == Kind::Text => Key::Text(text.value()),
        _ if from_end.is_some() || column(tokens).is_some() => Key::Column { name, from_end },
        _ => whole_numbers(&name).unwrap_or(if name.contains("rand(") { Key::Random } else { Key::Other }),
    }
}

fn column(tokens: &[Token<'_>]) -> Option<String> {
    match tokens {
        [name] => name.name(),
        [_, dot, name] if dot.is(".") => name.name(),
        _ => None,
    }
}

/// Without spaces, letter case or a column's table, so that two spellings compare equal.
fn spelled(tokens: &[Token<'_>]) -> String {
    column(tokens).unwrap_or_else(|| tokens.iter().map(|token| token.text.to_lowercase()).collect())
}

/// A constant, or a usual way to draw one of a few numbers, at random or from a hash.
fn whole_numbers(key: &str) -> Option<Key> {
    const DRAWS: [(&str, &str, u32); 5] = [
        ("cast(", "asint)", 0),
        ("cast(", "asbigint)", 0),
        ("floor(", ")", 0),
        ("ceil(", ")", 1),
        ("ceiling(", ")", 1),
    ];
    if let Ok(constant) = key.parse() {
        return Some(Key::Numbers { first: constant, count: 1, is_bigint: false });
    }
    let hashed =
        [("pmod(hash(", "),", ")"), ("abs(hash(", "))%", "")].iter().find_map(|(before, between, after)| {
            key.strip_prefix(before)?.strip_suffix(after)?.rsplit_once(between)?.1.parse().ok()
        });
    if let Some(count @ 1..) = hashed {
        return Some(Key::Numbers { first: 0, count, is_bigint: false });
    }
    DRAWS.iter().find_map(|(before, after, first)| {
        let (left, right) = key.strip_prefix(before)?.strip_suffix(after)?.split_once('*')?;
        let count =
            if left.starts_with("rand(") { right } else { right.starts_with("rand(").then_some(left)? };
        let count = count.parse().ok().filter(|count| *count > 0)?;
        Some(Key::Numbers { first: *first, count, is_bigint: *after != "asint)" })
    })
}
