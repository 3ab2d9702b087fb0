//! A position in a run of tokens, with the small readers that every statement shares.

use crate::dialect::Dialect;
use crate::error::{HqlError, HqlErrorKind, Result};
use crate::lexer::{Kind, Token};
use crate::{Expected, Literal, PartitionSpec, PathLiteral, Place, Rewrites, TableName, View, unknown_in};

/// The metastore's column for a name is no wider.
const MAX_NAME_BYTES: usize = 767;
const NOT_NAMES: [&str; 8] = ["SELECT", "FROM", "WHERE", "TABLE", "PARTITION", "VALUES", "INSERT", "JOIN"];

/// What a statement of a script is read with.
pub struct Context<'a> {
    /// The time that `current_date` is taken from, if one is given.
    pub now: Option<&'a str>,
    pub views: &'a dyn Fn(&TableName) -> Option<View>,
    pub rewrites: Rewrites,
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub tokens: &'a [Token<'a>],
    /// The token after the run, which an error at its end points at.
    after: Option<&'a Token<'a>>,
    statement_end: usize,
    dialect: Dialect,
    context: Option<&'a Context<'a>>,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>], statement_end: usize, dialect: Dialect) -> Self {
        Self { tokens, after: None, statement_end, dialect, context: None }
    }

    pub fn within(self, context: Option<&'a Context<'a>>) -> Self {
        Self { context, ..self }
    }

    /// On a part of its tokens.
    pub fn only(self, tokens: &'a [Token<'a>]) -> Self {
        Self { tokens, ..self }
    }

    pub fn context(&self) -> Option<&'a Context<'a>> {
        self.context
    }

    pub fn rewrites(&self) -> Rewrites {
        self.context.map(|context| context.rewrites).unwrap_or_default()
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Whether what only other engines accept is read too.
    pub fn is_lenient(&self) -> bool {
        self.dialect == Dialect::Any
    }

    pub fn checks_expressions(&self) -> bool {
        self.dialect == Dialect::Hive
    }

    pub fn peek(&self) -> Option<&'a Token<'a>> {
        self.tokens.first()
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// Splits off the first `count` tokens.
    fn take(&mut self, count: usize) -> Self {
        let (tokens, rest) = self.tokens.split_at(count.min(self.tokens.len()));
        self.tokens = rest;
        Self { tokens, after: rest.first().or(self.after), ..*self }
    }

    /// Passes one token, or a whole bracket.
    pub fn skip(&mut self) {
        self.take(self.peek().map_or(0, |token| token.width));
    }

    /// Passes one token, even if it opens a bracket.
    pub fn step(&mut self) {
        self.take(1);
    }

    /// Whether the next tokens are these keywords, given with spaces between them.
    pub fn at(&self, words: &str) -> bool {
        words
            .split(' ')
            .enumerate()
            .all(|(index, word)| self.tokens.get(index).is_some_and(|token| token.is(word)))
    }

    pub fn at_any(&self, choices: &[&str]) -> bool {
        choices.iter().any(|words| self.at(words))
    }

    pub fn eat(&mut self, words: &str) -> bool {
        let found = self.at(words);
        if found {
            self.take(words.split(' ').count());
        }
        found
    }

    pub fn eat_any(&mut self, choices: &[&str]) -> bool {
        choices.iter().any(|words| self.eat(words))
    }

    pub fn expect(&mut self, words: &'static str) -> Result<()> {
        match words.split(' ').find(|word| !self.eat(word)) {
            Some(word) => Err(self.unexpected(Expected::Keyword(word))),
            None => Ok(()),
        }
    }

    pub fn finish(&self) -> Result<()> {
        let expected = self.after.map_or(Expected::EndOfStatement, |_| Expected::OneOf(&[",", ")"]));
        if self.is_empty() { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    pub fn error(&self, kind: HqlErrorKind) -> HqlError {
        HqlError { offset: self.peek().or(self.after).map_or(self.statement_end, |token| token.offset), kind }
    }

    pub fn unexpected(&self, expected: Expected) -> HqlError {
        let found = self.peek().or(self.after).map(|token| token.text.to_owned());
        self.error(HqlErrorKind::Unexpected { expected, found })
    }

    /// Refuses the forms in `outside`, which are valid HiveQL, naming them after the words in `head`.
    pub fn refuse(&self, head: &str, outside: &[&str]) -> Result<()> {
        match outside.iter().find(|words| self.at(words)) {
            Some(words) => Err(self.error(HqlErrorKind::NotModelled(format!("{head}{words}")))),
            None => Ok(()),
        }
    }

    /// Splits off what precedes the first of `stops` outside brackets.
    pub fn until(&mut self, stops: &[&str]) -> Self {
        let mut rest = *self;
        // A keyword is a name after `AS` or a single dot, and no clause in `IS DISTINCT FROM`.
        let (mut is_harmless, mut follows_dot) = (false, false);
        while !rest.is_empty() && (is_harmless || !rest.at_any(stops)) {
            let is_dot = rest.at(".");
            is_harmless = is_dot && !follows_dot || rest.at_any(&["AS", "DISTINCT FROM"]);
            follows_dot = is_dot;
            rest.skip();
        }
        self.take(self.tokens.len() - rest.tokens.len())
    }

    /// The parts between separators outside brackets.
    pub fn split(mut self, separator: &str) -> Vec<Self> {
        let mut parts = vec![self.until(&[separator])];
        while self.eat(separator) {
            parts.push(self.until(&[separator]));
        }
        parts
    }

    /// The inside of the bracket that comes next.
    pub fn bracket(&mut self) -> Result<Self> {
        let inside = self.peek().map_or(0, |token| token.width.saturating_sub(2));
        self.expect("(")?;
        let inside = self.take(inside);
        self.take(1);
        Ok(inside)
    }

    /// Reads `(item, item, …)`.
    pub fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for mut part in self.bracket()?.split(",") {
            items.push(item(&mut part)?);
            part.finish()?;
        }
        Ok(items)
    }

    fn token(&mut self, kind: Kind, expected: Expected) -> Result<&'a Token<'a>> {
        let token =
            self.peek().filter(|token| token.kind == kind).ok_or_else(|| self.unexpected(expected))?;
        self.skip();
        Ok(token)
    }

    pub fn name(&mut self, expected: Expected) -> Result<String> {
        let name = self.peek().filter(|token| !token.is_any(&NOT_NAMES)).and_then(Token::name);
        let quoted = self.peek().filter(|token| self.is_lenient() && token.text.starts_with('"'));
        let name = name.or_else(|| quoted.map(|token| token.value().to_lowercase().replace('`', "")));
        let name = name.filter(|name| (1..=MAX_NAME_BYTES).contains(&name.len()));
        let name = name.ok_or_else(|| self.unexpected(expected))?;
        self.skip();
        Ok(name)
    }

    pub fn column(&mut self) -> Result<String> {
        self.name(Expected::ColumnName)
    }

    /// Other engines may put a catalog before it.
    pub fn database_name(&mut self) -> Result<String> {
        let first = self.name(Expected::DatabaseName)?;
        if self.is_lenient() && self.eat(".") { self.name(Expected::DatabaseName) } else { Ok(first) }
    }

    pub fn table_name(&mut self) -> Result<TableName> {
        let place = self.peek().map(|token| token.place).unwrap_or_default();
        let first = self.name(Expected::TableName)?;
        let (database, name) = if self.eat(".") {
            (Some(first), self.name(Expected::TableName)?)
        } else if let Some((database, name)) = first.split_once('.').filter(|_| unknown_in(&first).is_none())
        {
            // SHOW CREATE TABLE prints both names inside one pair of backticks.
            (Some(database.to_owned()), name.to_owned())
        } else {
            (None, first)
        };
        if self.is_lenient() && self.eat(".") {
            // The first was a catalog.
            return Ok(TableName { database: Some(name), name: self.name(Expected::TableName)?, place });
        }
        Ok(TableName { database, name, place })
    }

    pub fn text(&mut self) -> Result<String> {
        self.token(Kind::Text, Expected::QuotedText).map(Token::value)
    }

    pub fn number(&mut self) -> Result<u64> {
        let error = self.unexpected(Expected::Number);
        self.token(Kind::Number, Expected::Number)?.text.parse().map_err(|_| error)
    }

    pub fn path(&mut self) -> Result<PathLiteral> {
        let token = self.token(Kind::Text, Expected::QuotedPath)?;
        Ok(PathLiteral { value: token.value(), written: token.text.to_owned(), place: token.place })
    }

    pub fn literal(&mut self) -> Result<Literal> {
        if let Some(token) = self.peek().filter(|token| token.is_any(&["TRUE", "FALSE"])) {
            self.skip();
            return Ok(Literal { text: token.text.to_lowercase(), quoted: true });
        }
        if let Some(token) = self.peek().filter(|it| it.is_template()) {
            self.skip();
            return Ok(Literal { text: token.text.to_owned(), quoted: false });
        }
        self.eat_any(&["DATE", "TIMESTAMP"]);
        if self.peek().is_some_and(|token| token.kind == Kind::Text) {
            return Ok(Literal { text: self.text()?, quoted: true });
        }
        let sign = if self.eat("-") { "-" } else { "" };
        let digits = self.token(Kind::Number, Expected::Value)?.text;
        Ok(Literal { text: format!("{sign}{digits}"), quoted: false })
    }

    /// Where the first column of a `PARTITION (` that follows stands.
    pub fn partition_place(&self) -> Place {
        self.tokens.get(2).map(|token| token.place).unwrap_or_default()
    }

    /// Reads an optional `PARTITION (dt='1', hr)`.
    pub fn partition(&mut self) -> Result<PartitionSpec> {
        if !self.eat("PARTITION") {
            return Ok(Vec::new());
        }
        self.list(|part| {
            let column = part.column()?;
            let has_value = part.eat_any(&["=", "=="]);
            // Hive takes a constant here, and a sign makes an expression.
            if part.at("-") && part.dialect == Dialect::Hive {
                return Err(part.unexpected(Expected::QuotedText));
            }
            let value = has_value.then(|| part.literal()).transpose()?;
            Ok((column, value.map(|literal| literal.text)))
        })
    }
}
