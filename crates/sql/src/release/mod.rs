//! What one release's parser refuses of a statement that this reader takes.

mod names;
pub mod parsers;
mod pattern;
mod phrases;
pub(crate) mod reserved;
mod syntax;

use crate::dialect::Dialect;
use crate::lexer::{Kind, Token, tokenize_with};
use crate::{Place, Statement, StatementKind};
use pattern::Searched;
pub(crate) use pattern::is_odd;
use phrases::{NO_NAMES, NO_TYPES, Phrases};
use reserved::{FREED_BY_SETTING, Words, is_among};
pub use syntax::Syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parser {
    /// The words that need backticks as names.
    reserved: &'static [Words],
    /// Further words that need them as the alias of a table, though not of a subquery.
    no_table_aliases: &'static [Words],
    missing_phrases: &'static [Phrases],
    takes_block_comments: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    ReservedWord,
    /// It starts with `_`, or is not ASCII.
    Name,
    /// No release has it, or it has or lacks a length.
    Type,
    Phrase,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused<'a> {
    pub objection: Objection,
    /// The words as the statement has them, without its quoted texts, which may be secrets.
    pub written: String,
    /// The token that the parser stops at.
    pub word: &'a str,
    pub place: Place,
}

impl Parser {
    /// The first of each kind. `frees_some` is asked only if the setting that frees the words of SQL:2011 matters.
    pub fn refusals<'a>(&self, statement: &'a Statement, frees_some: &dyn Fn() -> bool) -> Vec<Refused<'a>> {
        use StatementKind::{CreateTable, Dfs, Harmless, NotModelled, Reset, Set};
        if let Some(place) = statement.block_comment.filter(|_| !self.takes_block_comments) {
            return vec![Refused {
                objection: Objection::Phrase,
                written: "/* … */".into(),
                word: "/",
                place,
            }];
        }
        let (is_judged, has_columns) = match &statement.kind {
            Harmless(words) => (words.starts_with("ALTER TABLE"), true),
            Set(_) | Reset { .. } | Dfs { .. } | NotModelled(_) => (false, false),
            CreateTable(create) => (true, create.as_select.is_none()),
            _ => (true, false),
        };
        let tokens = is_judged.then(|| tokenize_with(&statement.text, Dialect::Hive, true).ok()).flatten();
        let Some(tokens) = tokens else { return Vec::new() };
        let is_reserved =
            |word: &str| is_among(word, self.reserved) && !(is_among(word, FREED_BY_SETTING) && frees_some());
        let name = names::first_refused(statement, &tokens, &is_reserved, self.no_table_aliases);
        let name = name.map(|(word, place)| Refused {
            objection: Objection::ReservedWord,
            written: word.into(),
            word,
            place,
        });

        let searched = Searched::new(&tokens, has_columns);
        let first_of = |objection, groups: &[Phrases]| {
            let found = groups.iter().copied().flatten().filter_map(|pattern| searched.find(pattern));
            found
                .filter_map(|pieces| Refused::of(objection, &pieces))
                .min_by_key(|it| (it.place.line, it.place.column))
        };
        let mut refusals = Vec::from_iter(name.into_iter().chain(first_of(Objection::Type, &[NO_TYPES])));
        if !is_shortened(&tokens) {
            refusals.extend(first_of(Objection::Name, &[NO_NAMES]));
            refusals.extend(first_of(Objection::Phrase, self.missing_phrases));
        }
        refusals
    }
}

impl<'a> Refused<'a> {
    fn of(objection: Objection, pieces: &[&[Token<'a>]]) -> Option<Self> {
        let (word, written) = match objection {
            Objection::Type => pieces.first()?.first().map(|name| (name, name.text.to_owned()))?,
            _ => (pieces.last()?.last()?, Vec::from_iter(pieces.iter().copied().map(spelt)).join(" … ")),
        };
        Some(Self { objection, written, word: word.text, place: word.place })
    }
}

/// Dots stand for what is left out.
fn is_shortened(tokens: &[Token<'_>]) -> bool {
    tokens.iter().any(|it| it.is("…")) || tokens.windows(2).any(|pair| pair.iter().all(|it| it.is(".")))
}

fn spelt(phrase: &[Token<'_>]) -> String {
    let (mut text, mut end) = (String::new(), usize::MAX);
    for token in phrase {
        text.push_str(if token.offset > end { " " } else { "" });
        text.push_str(if token.kind == Kind::Text { "'…'" } else { token.text });
        end = token.offset + token.text.len();
    }
    text
}
