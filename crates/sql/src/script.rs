//! Reads a script that must be right throughout, and says where it is not.

use crate::cursor::{Context, Cursor};
use crate::dialect::Dialect;
use crate::error::{HqlError, HqlErrorKind, Result};
use crate::lexer::tokenize_with;
use crate::variables::{Variables, offset_as_written};
use crate::{Expected, Statement, StatementKind, commands, pieces, statement};

/// Reads statements separated by `;`. One that is not modelled is an error.
pub fn parse(script: &str) -> Result<Vec<Statement>> {
    parse_with(script, &|_| None)
}

/// Like [`parse`], for a session that already has variables. `defined` is asked for a setting by its
/// key, and for any other variable with its namespace, as in `system:user.name`.
pub fn parse_with(script: &str, defined: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Statement>> {
    read(script, defined, Dialect::Hive)
}

/// Like [`parse_with`], for a statement in a report. It takes any expression, as in `SELECT ... FROM t`,
/// and only the statements that can be replayed without the script around them.
pub fn parse_quoted(script: &str, defined: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Statement>> {
    read(script, defined, Dialect::Quoted)
}

/// Like [`parse_quoted`], but also reads the forms of Spark, Trino and Impala, which Hive refuses.
pub fn parse_any_dialect(script: &str, defined: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Statement>> {
    read(script, defined, Dialect::Any)
}

fn read(script: &str, defined: &dyn Fn(&str) -> Option<String>, dialect: Dialect) -> Result<Vec<Statement>> {
    let mut variables = Variables::new(defined);
    let mut statements = Vec::new();
    let (mut position, mut lines) = (0, pieces::Lines::default());
    while let Some(piece) = pieces::next(script, position, false) {
        piece.fault.map_or(Ok(()), Err)?;
        let (start, written) = (piece.span.start, script.get(piece.span.clone()).unwrap_or_default());
        let text = variables.substitute(written).map_err(|kind| HqlError { offset: start, kind })?;
        let read = if piece.is_command { commands::read(&text) } else { compiled(&text, dialect, None) };
        let kind = read.map_err(|error| HqlError {
            offset: start + offset_as_written(error.offset, &text, written),
            ..error
        })?;
        if is_refused(&kind, dialect) {
            return Err(HqlError { offset: start, kind: HqlErrorKind::NotModelled(kind.name().to_owned()) });
        }
        if let StatementKind::Set(set) = &kind {
            variables.remember(set);
        }
        position = piece.span.end;
        statements.push(Statement {
            kind,
            text,
            span: piece.span,
            line: lines.at(script, start),
            unparsable: None,
            block_comment: piece.block_comment,
            unknowns: Vec::new(),
        });
    }
    Ok(statements)
}

fn is_refused(kind: &StatementKind, dialect: Dialect) -> bool {
    use crate::AlterTable::{SetBuckets, SetFormat, SetPartitionType};
    use StatementKind::*;
    let is_from_report = matches!(dialect, Dialect::Quoted | Dialect::Any);
    match kind {
        Harmless(_) | NotModelled(_) => true,
        CreateTable(create) => is_from_report && create.temporary,
        AlterTable { change: SetFormat { .. } | SetBuckets(_) | SetPartitionType(..), .. }
        | Reset { .. }
        | CreateView(_)
        | DropView { .. } => is_from_report,
        _ => false,
    }
}

/// With a `context`, templates are read as names and values.
pub(super) fn compiled(text: &str, dialect: Dialect, context: Option<&Context<'_>>) -> Result<StatementKind> {
    let tokens = tokenize_with(text, dialect, context.is_some())?;
    let mut read = statement::read(Cursor::new(&tokens, text.len(), dialect).within(context));
    if let Ok(StatementKind::CreateView(create)) = &mut read {
        // With its hints, which are comments and so no tokens.
        create.text = text.get(create.query_start..).unwrap_or_default().to_owned();
    }
    let is_about_expression = |error: &HqlError| {
        matches!(error.kind, HqlErrorKind::Unexpected { expected: Expected::Expression, .. })
    };
    // The grammar would only ask for an expression in place of `‘1’`.
    match tokens.iter().find(|token| token.text.starts_with(['‘', '’', '“', '”'])) {
        Some(curled) if dialect != Dialect::Any && read.as_ref().err().is_none_or(is_about_expression) => {
            Err(HqlError {
                offset: curled.offset,
                kind: HqlErrorKind::Unexpected {
                    expected: Expected::QuotedText,
                    found: Some(curled.text.into()),
                },
            })
        }
        _ => read,
    }
}
