//! Finds where each statement of a script starts and ends.

use std::ops::Range;

use crate::error::HqlError;
use crate::lexer::Lexer;
use crate::{Place, commands, statement};

pub(super) struct Piece {
    pub span: Range<usize>,
    pub is_command: bool,
    /// A quote or comment that is never closed.
    pub fault: Option<HqlError>,
    pub block_comment: Option<Place>,
}

/// Counts lines as a script is read from start to end.
#[derive(Default)]
pub(super) struct Lines {
    counted: usize,
    ended: usize,
}

impl Lines {
    pub fn at(&mut self, script: &str, offset: usize) -> usize {
        self.ended += script.get(self.counted..offset).unwrap_or_default().matches('\n').count();
        self.counted = offset;
        self.ended + 1
    }
}

/// The first statement from `position` on.
pub(super) fn next(script: &str, position: usize, has_templates: bool) -> Option<Piece> {
    let mut lexer = Lexer::new(script, position).with_templates(has_templates);
    let (mut start, mut end) = (None, position);
    loop {
        let token = match lexer.next_token() {
            Ok(Some(token)) if !token.is(";") => token,
            Ok(Some(_)) if start.is_none() => continue,
            Ok(_) => {
                return Some(Piece {
                    span: start?..end,
                    is_command: false,
                    fault: None,
                    block_comment: lexer.block_comment,
                });
            }
            Err(fault) => {
                let rest = script.get(fault.offset..).unwrap_or_default();
                let length = likely_end(rest).filter(|_| !rest.starts_with("/*")).unwrap_or(rest.len());
                let span = start.unwrap_or(fault.offset)..fault.offset + length;
                return Some(Piece {
                    span,
                    is_command: false,
                    fault: Some(fault),
                    block_comment: lexer.block_comment,
                });
            }
        };
        if start.is_none() && script.get(token.offset..).is_some_and(commands::starts) {
            let span = token.offset..command_end(script, token.offset);
            return Some(Piece { span, is_command: true, fault: None, block_comment: lexer.block_comment });
        }
        (start, end) = (start.or(Some(token.offset)), lexer.offset());
    }
}

/// Quotes and comment marks mean nothing in a command: `/data/*` is a glob. Only `\;` hides a `;`.
pub(super) fn command_end(script: &str, start: usize) -> usize {
    let rest = script.get(start..).unwrap_or_default();
    // Beeline's commands need no `;`.
    let rest = if rest.starts_with('!') { rest.lines().next().unwrap_or(rest) } else { rest };
    let mut candidates = rest.match_indices([';', '；']).map(|(index, _)| rest.split_at(index).0);
    start + candidates.find(|command| !command.ends_with('\\')).unwrap_or(rest).trim_end().len()
}

/// The first `;` that ends its line before a line that starts a statement. For a text whose quotes do not pair.
pub(super) fn likely_end(text: &str) -> Option<usize> {
    text.match_indices(';').map(|(index, _)| index).find(|index| {
        let after = text.get(index + 1..).unwrap_or_default();
        let next = after.trim_start();
        let gap = after.get(..after.len() - next.len()).unwrap_or_default();
        next.starts_with("--") || gap.contains('\n') && statement::starts_one(next)
    })
}
