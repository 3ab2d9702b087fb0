//! Reads a script statement by statement, and never gives up.

use crate::cursor::{Context, Cursor};
use crate::dialect::Dialect;
use crate::error::{HqlError, HqlErrorKind, Result};
use crate::lexer::{Token, loose_tokens};
use crate::pieces::{self, Piece};
use crate::script::compiled;
use crate::variables::{Variables, offset_as_written};
use crate::{
    Expected, Statement, StatementKind, Status, Touches, Unparsable, Why, commands, spark, statement,
    touches, unknown_in, unknowns,
};

/// The setting for what `current_date` and `current_timestamp` give.
pub const CURRENT_TIME: &str = "movelab.now";
/// Each such cut means reading the rest of the piece again.
const MAX_CUTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Hive,
    Spark,
}

impl Language {
    pub(super) fn dialect(self) -> Dialect {
        match self {
            Self::Hive => Dialect::Hive,
            Self::Spark => Dialect::Any,
        }
    }
}

/// Every statement of the script, each with its [`Statement::status`].
///
/// `defined` is asked for a setting by its key, and for a variable with its namespace, as in `env:USER`.
/// `hivevar:ds` also fills in a scheduler's `{{ ds }}`, `$ds` or `#{ds}`.
pub fn read_script(
    script: &str,
    language: Language,
    defined: &dyn Fn(&str) -> Option<String>,
) -> Vec<Statement> {
    Reader::new(script, language, defined, false).collect()
}

/// Like [`read_script`] for Hive, but a statement that is mistyped is an error. A faulty expression
/// only marks its statement, which Hive refuses when it gets there.
pub fn parse_as_run(script: &str, defined: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Statement>> {
    for_step(script, Language::Hive, defined)
}

pub(super) fn for_step(
    script: &str,
    language: Language,
    defined: &dyn Fn(&str) -> Option<String>,
) -> Result<Vec<Statement>> {
    let checked = |statement: Statement| match statement.status() {
        Status::Unreadable(error) => Err(error.clone()),
        _ => Ok(statement),
    };
    Reader::new(script, language, defined, true).map(checked).collect()
}

struct Reader<'a> {
    script: &'a str,
    position: usize,
    lines: pieces::Lines,
    language: Language,
    /// It is a scenario's step, in which a faulty expression fails when it is run.
    is_step: bool,
    variables: Variables<'a>,
    /// The current database, while it is a template.
    unknown_database: Option<String>,
    cuts: usize,
}

impl Iterator for Reader<'_> {
    type Item = Statement;

    fn next(&mut self) -> Option<Statement> {
        let piece = pieces::next(self.script, self.position, true)?;
        let mut statement = self.read(&piece);
        // A stray quote pairs with one in a later statement, which must not be lost with it.
        if matches!(statement.status(), Status::Unreadable(_))
            && self.cuts < MAX_CUTS
            && let Some(length) = self.script.get(piece.span.clone()).and_then(pieces::likely_end)
            && let Some(head) = self.script.get(..piece.span.start + length)
            && let Some(cut) = pieces::next(head, piece.span.start, true).filter(|cut| cut.fault.is_some())
        {
            self.cuts += 1;
            statement = self.read(&cut);
        }
        self.position = statement.span.end;
        self.follow(&mut statement);
        Some(statement)
    }
}

impl<'a> Reader<'a> {
    fn new(
        script: &'a str,
        language: Language,
        defined: &'a dyn Fn(&str) -> Option<String>,
        is_step: bool,
    ) -> Self {
        let variables = Variables::new(defined).of_script(language);
        Self {
            script,
            position: 0,
            lines: pieces::Lines::default(),
            language,
            is_step,
            variables,
            unknown_database: None,
            cuts: 0,
        }
    }

    fn read(&mut self, piece: &Piece) -> Statement {
        let (start, written) = (piece.span.start, self.script.get(piece.span.clone()).unwrap_or_default());
        let substituted = self.variables.substitute(written).map_err(|kind| HqlError { offset: start, kind });
        let fault = piece.fault.clone().or(substituted.as_ref().err().cloned());
        let text = substituted.unwrap_or_else(|_| written.to_owned());
        let in_script = |error: HqlError| HqlError {
            offset: start + offset_as_written(error.offset, &text, written),
            ..error
        };
        let (kind, unparsable) = match fault {
            Some(fault) => Err(Why::Unreadable(fault)),
            None if piece.is_command => {
                commands::read(&text).map(|kind| (kind, None)).map_err(|it| Why::Unreadable(in_script(it)))
            }
            None => self.compile(&text, &in_script),
        }
        .unwrap_or_else(|why| (self.not_run(&text, None, why), None));
        let unknowns = unknowns::all(&kind, &text, piece.is_command);
        Statement {
            kind,
            text,
            span: piece.span.clone(),
            line: self.lines.at(self.script, start),
            unparsable,
            block_comment: piece.block_comment,
            unknowns,
        }
    }

    fn compile(
        &self,
        text: &str,
        in_script: &dyn Fn(HqlError) -> HqlError,
    ) -> std::result::Result<(StatementKind, Option<Unparsable>), Why> {
        let now = self.variables.get(CURRENT_TIME);
        let context = Context { now: now.as_deref(), views: &|_| None, rewrites: Default::default() };
        let compile = |dialect| compiled(text, dialect, Some(&context));
        let read = match self.language {
            Language::Hive => compile(Dialect::Hive),
            Language::Spark => spark::compiled(text, &context),
        };
        let error = match read {
            Ok(kind) => return Ok((kind, None)),
            Err(error) => error,
        };
        let tokens = loose_tokens(text);
        match &error.kind {
            // The name of a data source is the user's own text.
            HqlErrorKind::NotModelled(name) if name.starts_with("USING ") => {
                Ok((self.not_run(text, Some("USING …"), Why::Outside), None))
            }
            HqlErrorKind::TableFormat(name) => Ok((self.not_run(text, Some(name), Why::Outside), None)),
            HqlErrorKind::NotModelled(name) => Ok((self.not_run(text, Some(name), Why::Outside), None)),
            HqlErrorKind::Unexpected { expected: Expected::Number, found: Some(found) }
                if unknown_in(found).is_some() =>
            {
                Err(Why::UnknownValue(found.clone()))
            }
            HqlErrorKind::Unexpected { expected, .. } => {
                if let Some(template) = unknowns::standing_for_text(&tokens, error.offset) {
                    return Err(Why::UnknownText(template.to_owned()));
                }
                if !self.is_step || self.language == Language::Spark {
                    return Err(Why::Unreadable(in_script(error)));
                }
                let kind = compile(Dialect::Quoted).map_err(|error| Why::Unreadable(in_script(error)))?;
                // `...` is no slip: it stands for what the writer has left out.
                let is_elided = tokens.windows(3).any(|dots| dots.iter().all(|it| it.is(".")));
                Ok((kind, (!is_elided).then(|| Unparsable::at(text, &tokens, error.offset, *expected))))
            }
            _ => Err(Why::Unreadable(in_script(error))),
        }
    }

    fn not_run(&self, text: &str, name: Option<&str>, why: Why) -> StatementKind {
        let tokens: Vec<Token<'_>> = loose_tokens(text);
        let cursor = Cursor::new(&tokens, text.len(), Dialect::Any);
        let mut touches = touches::scanned(cursor);
        let names_nothing =
            touches.writes.is_empty() && touches.databases.is_empty() && touches.paths.is_empty();
        touches.anything = names_nothing && !cursor.at_any(statement::CHANGING_NOTHING)
            || cursor.at("IMPORT") && touches.writes.is_empty();
        StatementKind::not_modelled(name.unwrap_or_else(|| statement::first_word(&cursor)), why, touches)
    }

    /// What the statement means after those before it, and for those after it.
    fn follow(&mut self, statement: &mut Statement) {
        match &statement.kind {
            StatementKind::Set(set) => self.variables.remember(set),
            StatementKind::Reset { keys } => self.variables.reset(keys),
            StatementKind::Use { database } => {
                self.unknown_database = unknown_in(database).map(|_| database.clone());
            }
            StatementKind::Harmless(name)
                if name == commands::QUIT && pieces::next(self.script, self.position, true).is_some() =>
            {
                let touches = Touches { anything: true, ..Touches::default() };
                statement.kind = StatementKind::not_modelled(commands::QUIT, Why::Outside, touches);
            }
            _ => {}
        }
        unknowns::mark(statement, self.unknown_database.as_deref());
    }
}
