//! Finds a key of `DISTRIBUTE BY` or a sort that the select list does not give. Hive looks for keys there alone.

use crate::Place;
use crate::cursor::Cursor;
use crate::grammar::at_name;
use crate::keys::aliased;
use crate::lexer::{Kind, Token};
use crate::width::gives_several;

const NOT_COLUMNS: &[&str] = &["NULL", "TRUE", "FALSE", "CURRENT_DATE", "CURRENT_TIMESTAMP", "CURRENT_USER"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unselected {
    /// The column, or the table that it is written with.
    pub word: String,
    pub place: Place,
    pub selected: Vec<String>,
    /// A cost-based planner can do without it: it is of an `ORDER BY`, or of a subquery's idle sort.
    pub is_dispensable: bool,
    pub(super) is_of_sort: bool,
}

/// The columns that a select list gives.
#[derive(Clone)]
pub(super) struct Outputs {
    names: Vec<String>,
    /// Those written as `t.a`, which a key may write so too.
    qualified: Vec<(String, String)>,
}

impl Outputs {
    /// `None` if the list does not show them all.
    pub fn of(list: Cursor<'_>) -> Option<Self> {
        let mut outputs = Self { names: Vec::new(), qualified: Vec::new() };
        for (index, item) in list.split(",").iter().enumerate() {
            let (expression, alias) = aliased(item.tokens)?;
            if gives_several(*item) || item.at(".") {
                return None;
            }
            let own_name = match expression {
                [column] => column.name(),
                [.., table, dot, column] if dot.is(".") => {
                    outputs.qualified.extend(table.name().zip(column.name()).filter(|_| alias.is_none()));
                    column.name()
                }
                _ => None,
            };
            outputs.names.push(alias.or(own_name).unwrap_or_else(|| format!("_c{index}")));
        }
        Some(outputs)
    }

    /// The first word of these keys that can only be a column, and is none of the outputs.
    pub fn missing(&self, keys: Cursor<'_>) -> Option<Unselected> {
        // The names inside a subquery or a nested type are not its columns.
        let has_type = keys.tokens.windows(2).any(
            |pair| matches!(pair, [word, open] if word.is_any(&["ARRAY", "MAP", "STRUCT"]) && open.is("<")),
        );
        if has_type || keys.tokens.iter().any(|token| token.is("SELECT")) {
            return None;
        }
        let (mut rest, mut starts_operand) = (keys, true);
        while let Some((token, later)) = rest.tokens.split_first() {
            let ends_operand = later.first().is_none_or(|next| {
                next.is_any(&["ASC", "DESC", "NULLS", "AS"]) || (next.kind == Kind::Symbol && !next.is("("))
            });
            let is_column = starts_operand && ends_operand && at_name(&rest) && !token.is_any(NOT_COLUMNS);
            if let Some(word) = token.name().filter(|word| is_column && !self.has(word, later)) {
                return Some(Unselected {
                    word,
                    place: token.place,
                    selected: self.names.clone(),
                    is_dispensable: false,
                    is_of_sort: false,
                });
            }
            // A unit of time may follow a closing bracket.
            starts_operand = token.kind == Kind::Symbol && !token.is_any(&[".", ")", "]"]);
            rest.tokens = later;
        }
        None
    }

    fn has(&self, word: &String, later: &[Token<'_>]) -> bool {
        self.names.contains(word)
            || match later {
                // A function of a database.
                [dot, _, open, ..] if dot.is(".") && open.is("(") => true,
                [dot, column, ..] if dot.is(".") => self
                    .qualified
                    .iter()
                    .any(|(table, name)| table == word && column.name().as_ref() == Some(name)),
                _ => false,
            }
    }
}
