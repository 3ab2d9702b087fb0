//! Finds a phrase among a statement's tokens. A pattern has these elements, with a space between them:
//!
//! | | |
//! |---|---|
//! | `A\|B`, `!A\|B` | One of these words or symbols; a token that is none of them, and no template |
//! | `?`, `…` | Any token; any run of tokens that stays inside its bracket and its `INSERT` |
//! | `^`, `$`, `<type>` | No token, but the start or the end of the statement, or the start of a type |
//! | `<text>`, `<number>`, `<bar>`, `<name>` | One of these. A name may have its table or database. |
//! | `<odd>` | A name that Hive's lexer takes only in backticks |

use std::ops::Range;

use super::reserved::is_among;
use crate::lexer::{Kind, Token};
use crate::unknown_in;

/// Where a column's name and type could stand, these open a constraint, or go on with a key or a check.
const NO_COLUMNS: &str = "check constraint foreign not primary unique";
const NO_TYPES: &str = "and asc between desc in is like not or precision rlike with";

pub(super) struct Searched<'t, 'a> {
    tokens: &'t [Token<'a>],
    /// The indices at which a type starts, in order.
    types: Vec<usize>,
}

impl<'t, 'a> Searched<'t, 'a> {
    /// `has_columns` says that its brackets declare columns.
    pub fn new(tokens: &'t [Token<'a>], has_columns: bool) -> Self {
        let (mut types, mut are_casts) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let before = tokens.get(..index).unwrap_or_default();
            let follows = |word| before.last().is_some_and(|it| it.is(word));
            if follows("AS") && are_casts.last() == Some(&true)
                || has_columns && is_declared_type(before, token)
            {
                types.push(index);
            }
            if token.is("(") {
                are_casts.push(follows("cast"));
            } else if token.is(")") {
                are_casts.pop();
            }
        }
        Self { tokens, types }
    }

    /// The first match, in the pieces that its `…` leave.
    pub fn find(&self, pattern: &str) -> Option<Vec<&'t [Token<'a>]>> {
        let elements = Vec::from_iter(pattern.split(' '));
        let at = |start: usize| self.matched(&elements, start..start);
        match *elements.first()? {
            "^" => at(0),
            "<type>" => self.types.iter().copied().find_map(at),
            first => {
                let words = Vec::from_iter(first.split('|'));
                let may_start = |token: &Token<'_>| first.starts_with('<') || token.is_any(&words);
                self.tokens
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| may_start(it))
                    .find_map(|(start, _)| at(start))
            }
        }
    }

    fn matched(&self, elements: &[&str], mut so_far: Range<usize>) -> Option<Vec<&'t [Token<'a>]>> {
        let Some((element, rest)) = elements.split_first() else {
            return Some(vec![self.tokens.get(so_far)?]);
        };
        if *element != "…" {
            so_far.end += width_of(element, self.tokens.get(so_far.end..)?)?;
            return self.matched(rest, so_far);
        }
        let next = |index: &usize| {
            self.tokens.get(*index).filter(|it| !it.is_any(&[")", "INSERT"])).map(|it| index + it.width)
        };
        let mut starts = std::iter::successors(Some(so_far.end), next);
        let mut pieces = starts.find_map(|start| self.matched(rest, start..start))?;
        pieces.insert(0, self.tokens.get(so_far)?);
        Some(pieces)
    }
}

/// How many of the first tokens the element takes, if it fits.
fn width_of(element: &str, tokens: &[Token<'_>]) -> Option<usize> {
    let Some(token) = tokens.first() else { return (element == "$").then_some(0) };
    let is_one_of = |words: &str| words.split('|').any(|word| token.is(word));
    let fits = match element {
        "^" | "<type>" => return Some(0),
        "<name>" => return Some(if tokens.get(1)?.is(".") { 3 } else { 1 }),
        "?" => true,
        "<text>" => token.kind == Kind::Text,
        "<number>" => token.kind == Kind::Number,
        "<bar>" => token.is("|"),
        "<odd>" => token.kind == Kind::Word && is_odd(token.text),
        _ => match element.strip_prefix('!') {
            Some(words) => !is_one_of(words) && unknown_in(token.text).is_none(),
            None => is_one_of(element),
        },
    };
    fits.then_some(1)
}

fn is_declared_type(before: &[Token<'_>], token: &Token<'_>) -> bool {
    token.kind == Kind::Word
        && match before {
            [.., colon] if colon.is(":") => true,
            [.., outer, open] if open.is("<") => outer.is_any(&["array", "map", "uniontype"]),
            [.., map, open, _, comma] if comma.is(",") => map.is("map") && open.is("<"),
            [.., start, name] => {
                start.is_any(&["(", ","])
                    && name.name().is_some()
                    && !is_among(name.text, &[NO_COLUMNS])
                    && !is_among(token.text, &[NO_TYPES])
            }
            _ => false,
        }
}

pub(crate) fn is_odd(word: &str) -> bool {
    (!word.is_ascii() || word.starts_with('_')) && unknown_in(word).is_none()
}
