//! Text to tokens.

use crate::dialect::{Dialect, hint_length};
use crate::error::{HqlError, HqlErrorKind, Result};
use crate::{Expected, Place, templates};

/// Brackets nest no deeper, which also bounds the recursion of the reader.
const MAX_DEPTH: usize = 64;
const LONG_SYMBOLS: [&str; 6] = ["<=>", "<=", ">=", "<>", "!=", "=="];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Backticked,
    Text,
    Number,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    pub place: Place,
    /// How many tokens to skip to pass this one: for `(`, everything up to and including its `)`.
    pub width: usize,
    /// The text of a `/*+ … */` just before it.
    pub hint: &'a str,
}

impl Token<'_> {
    /// Whether this is the keyword or symbol.
    pub fn is(&self, word: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Symbol) && self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    /// Whether it is a word with a template in it, such as `${dt}`.
    pub fn is_template(&self) -> bool {
        self.kind == Kind::Word && templates::unknown_in(self.text).is_some()
    }

    pub fn name(&self) -> Option<String> {
        matches!(self.kind, Kind::Word | Kind::Backticked)
            .then(|| self.text.trim_matches(['`', '\\']).to_lowercase())
    }

    /// The text without its quotes and escapes.
    pub fn value(&self) -> String {
        if self.kind != Kind::Text {
            return self.text.to_owned();
        }
        let mut characters = self.text.get(1..self.text.len() - 1).unwrap_or_default().chars();
        let mut value = String::new();
        while let Some(character) = characters.next() {
            value.push(match (character == '\\').then(|| characters.next()).flatten() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some(escaped) => escaped,
                None => character,
            });
        }
        value
    }
}

/// Yields tokens, passing over white space and comments.
pub(super) struct Lexer<'a> {
    rest: &'a str,
    offset: usize,
    place: Place,
    has_templates: bool,
    /// The first `/* … */` so far that is no hint.
    pub block_comment: Option<Place>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self {
            rest: text.get(offset..).unwrap_or_default(),
            offset,
            place: Place { line: 1, column: 0 },
            has_templates: false,
            block_comment: None,
        }
    }

    /// A template is then a word, or a part of one, as in `sales_${dt}`.
    pub fn with_templates(self, has_templates: bool) -> Self {
        Self { has_templates, ..self }
    }

    pub fn next_token(&mut self) -> Result<Option<Token<'a>>> {
        let hint = self.skip_blanks()?;
        let Some(first) = self.rest.chars().next() else { return Ok(None) };
        let templated = if self.has_templates { templated_word(self.rest) } else { 0 };
        let (kind, length) = match first {
            '\'' | '"' => (Kind::Text, self.quoted_length(first)?),
            '`' => (Kind::Backticked, self.quoted_length(first)?),
            // A script that passes through a shell has its backticks escaped.
            '\\' if self.has_templates && self.rest.starts_with("\\`") => {
                let inside = self.rest.get(2..).and_then(|rest| rest.find('`'));
                (Kind::Backticked, inside.ok_or_else(|| self.unclosed("`"))? + 3)
            }
            _ if templated > 0 => (Kind::Word, templated),
            _ if is_word_character(first) => word(self.rest),
            _ => {
                let long = LONG_SYMBOLS.iter().find(|symbol| self.rest.starts_with(**symbol));
                (Kind::Symbol, long.map_or(first.len_utf8(), |symbol| symbol.len()))
            }
        };
        let (offset, place) = (self.offset, self.place);
        // A Chinese input method types these in place of the ASCII marks.
        let text = match self.take(length) {
            "，" => ",",
            "；" => ";",
            "（" => "(",
            "）" => ")",
            text => text,
        };
        Ok(Some(Token { kind, text, offset, place, width: 1, hint }))
    }

    /// The offset just after the last token.
    pub fn offset(&self) -> usize {
        self.offset
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        for character in taken.chars() {
            self.place = match character {
                '\n' => Place { line: self.place.line + 1, column: 0 },
                _ => Place { column: self.place.column + 1, ..self.place },
            };
        }
        self.rest = rest;
        self.offset += taken.len();
        taken
    }

    /// Returns the last hint among them.
    fn skip_blanks(&mut self) -> Result<&'a str> {
        let mut hint = "";
        loop {
            let trimmed = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let is_first = self.offset == 0;
            let starts_line = self.take(self.rest.len() - trimmed.len()).contains('\n') || is_first;
            // Beeline leaves out a line that starts with `#`.
            let is_remark =
                self.has_templates && starts_line && trimmed.starts_with('#') && !trimmed.starts_with("#{");
            if is_remark || self.rest.starts_with("--") {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let length = comment.find("*/").ok_or_else(|| self.unclosed("/*"))?;
                if !comment.trim_start().starts_with('+') {
                    self.block_comment.get_or_insert(self.place);
                }
                hint = self.take(length + 4).strip_prefix("/*+").unwrap_or(hint);
            } else if self.has_templates && self.rest.starts_with("{#") {
                self.take(self.rest.find("#}").map_or(self.rest.len(), |length| length + 2));
            } else {
                return Ok(hint);
            }
        }
    }

    fn quoted_length(&self, quote: char) -> Result<usize> {
        let mut characters = self.rest.char_indices().skip(1);
        while let Some((index, character)) = characters.next() {
            if character == quote {
                return Ok(index + 1);
            }
            if character == '\\' && quote != '`' {
                characters.next();
            }
        }
        Err(self.unclosed(&quote.to_string()))
    }

    fn unclosed(&self, opening: &str) -> HqlError {
        HqlError { offset: self.offset, kind: HqlErrorKind::Unclosed(opening.to_owned()) }
    }
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The length of the word that starts here, or 0 if it holds no template.
fn templated_word(text: &str) -> usize {
    let (mut rest, mut has_template) = (text, false);
    loop {
        rest = rest.trim_start_matches(is_word_character);
        match templates::length(rest).and_then(|length| rest.get(length..)) {
            Some(after) => (rest, has_template) = (after, true),
            None => return if has_template { text.len() - rest.len() } else { 0 },
        }
    }
}

/// Names may start with a digit, so only digits with an optional fraction make a number.
fn word(text: &str) -> (Kind, usize) {
    let run = |text: &str| text.find(|c| !is_word_character(c)).unwrap_or(text.len());
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (head, rest) = text.split_at(run(text));
    if !is_digits(head) {
        return (Kind::Word, head.len());
    }
    let fraction =
        rest.strip_prefix('.').map(|rest| rest.split_at(run(rest)).0).filter(|text| is_digits(text));
    let ends_in_dot =
        rest.strip_prefix('.').is_some_and(|rest| run(rest) == 0 && !rest.starts_with(['.', '`']));
    (Kind::Number, head.len() + fraction.map_or(ends_in_dot.into(), |digits| digits.len() + 1))
}

/// The tokens as far as there are any. Brackets are not matched.
pub(super) fn loose_tokens(text: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer::new(text, 0).with_templates(true);
    std::iter::from_fn(|| lexer.next_token().ok().flatten()).collect()
}

/// The tokens of one statement, with every bracket matched.
pub(super) fn tokenize(text: &str, dialect: Dialect) -> Result<Vec<Token<'_>>> {
    tokenize_with(text, dialect, false)
}

pub(super) fn tokenize_with(text: &str, dialect: Dialect, has_templates: bool) -> Result<Vec<Token<'_>>> {
    let mut lexer = Lexer::new(text, 0).with_templates(has_templates);
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut open: Vec<(usize, usize)> = Vec::new();
    while let Some(token) = lexer.next_token()? {
        let fail = |kind: HqlErrorKind| Err(HqlError { offset: token.offset, kind });
        if token.is("$")
            && let Some((name, _)) = lexer.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        {
            return fail(HqlErrorKind::UndefinedVariable(name.to_owned()));
        }
        if token.is("(") {
            if open.len() == MAX_DEPTH {
                return fail(HqlErrorKind::TooDeep { limit: MAX_DEPTH });
            }
            open.push((tokens.len(), token.offset));
        } else if token.is(")") {
            let Some((start, _)) = open.pop() else {
                return fail(HqlErrorKind::Unexpected {
                    expected: Expected::EndOfStatement,
                    found: Some(")".into()),
                });
            };
            let width = tokens.len() + 1 - start;
            if let Some(opening) = tokens.get_mut(start) {
                opening.width = width;
            }
        }
        tokens.push(token);
        if dialect == Dialect::Any {
            tokens.truncate(tokens.len() - hint_length(&tokens));
        }
    }
    match open.pop() {
        Some((_, offset)) => Err(HqlError { offset, kind: HqlErrorKind::Unclosed("(".into()) }),
        None => Ok(tokens),
    }
}
