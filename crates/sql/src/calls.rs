//! What only the tokens of a statement show: the functions that it calls or makes, how it writes a number,
//! and whose columns it alters.

use crate::cursor::Cursor;
use crate::dialect::Dialect;
use crate::lexer::{Kind, loose_tokens};
use crate::{Place, Statement, StatementKind, TableName};

/// Whether the text gives the column this value without quotes, the first time that it does.
pub fn is_bare_number(text: &str, column: &str, value: &str) -> bool {
    let tokens = loose_tokens(text);
    let given = tokens.windows(3).find_map(|three| match three {
        [name, _, literal] if name.name().as_deref() == Some(column) && literal.value() == value => {
            Some(literal)
        }
        _ => None,
    });
    given.is_some_and(|it| it.kind == Kind::Number)
}

impl Statement {
    /// A query's first call of one of these, as it is written. Those of the clock need no brackets.
    /// `script` may make a function or a macro of such a name, which is then none of them.
    pub fn first_call(&self, names: &[&str], script: &[Self]) -> Option<(&str, Place, bool)> {
        let tokens = if self.is_query() && !names.is_empty() { loose_tokens(&self.text) } else { Vec::new() };
        tokens.iter().enumerate().skip(1).find_map(|(index, token)| {
            let name = names.iter().find(|name| token.is(name))?;
            let has_brackets = tokens.get(index + 1).is_some_and(|next| next.is("("));
            let is_call = (has_brackets || name.starts_with("current_"))
                && !tokens.get(index - 1)?.is_any(&[".", "AS"]);
            (is_call && !script.iter().any(|it| it.makes(name))).then_some((
                token.text,
                token.place,
                has_brackets,
            ))
        })
    }

    /// The table that may have another number of columns after it.
    pub fn reshaped_table(&self) -> Option<TableName> {
        let reshapes = |name: &str| name.contains("COLUMN") || name.ends_with("SERDE");
        if !matches!(&self.kind, StatementKind::Harmless(name) if reshapes(name)) {
            return None;
        }
        let tokens = loose_tokens(&self.text);
        let mut cursor = Cursor::new(&tokens, self.text.len(), Dialect::Any);
        cursor.expect("ALTER TABLE").and_then(|()| cursor.table_name()).ok()
    }

    fn makes(&self, function: &str) -> bool {
        matches!(&self.kind, StatementKind::Harmless(name) if name.starts_with("CREATE"))
            && loose_tokens(&self.text).iter().any(|token| token.is(function))
    }
}
