//! Words that Hive's parser refuses where this reader takes any name.

use crate::lexer::{Kind, Token, loose_tokens};
use crate::{Place, Statement, StatementKind};

const BEFORE_NAMES: &[&str] =
    &["(", ",", ".", "=", "SELECT", "DISTINCT", "FROM", "JOIN", "TABLE", "WHERE", "ON", "AND", "OR", "BY"];
/// Other systems have these, and Hive has none.
const FOREIGN_TYPES: &[&str] = &["text", "long", "number", "bool", "datetime", "varchar2", "nvarchar"];

impl Statement {
    /// The first of these words that stands as a name without backticks.
    pub fn first_bare_name(&self, reserved: &[&str]) -> Option<(&str, Place)> {
        let has_names = self.is_query()
            || matches!(
                self.kind,
                StatementKind::CreateTable(_) | StatementKind::AlterTable { .. } | StatementKind::LoadData(_)
            );
        self.first_where(has_names && !reserved.is_empty(), &|[_, before, word, after]| {
            // A function, a literal such as `date '2026-01-01'`, a clause, or the type of a map's values.
            let is_keyword = after.is_some_and(|it| {
                it.kind == Kind::Text || it.is_any(&["(", "BY"]) || it.is(">") && is(before, &[","])
            });
            is(word, reserved) && is(before, BEFORE_NAMES) && !is_keyword
        })
    }

    /// The first type of a new table's column that Hive does not have, or that lacks its length.
    pub fn first_foreign_type(&self) -> Option<(&str, Place)> {
        let has_types =
            matches!(&self.kind, StatementKind::CreateTable(create) if create.as_select.is_none());
        self.first_where(has_types, &|[start, name, word, after]| {
            let is_foreign = is(word, FOREIGN_TYPES) || is(word, &["varchar", "char"]) && !is(after, &["("]);
            is_foreign && is(start, &["(", ","]) && name.is_some_and(|it| it.name().is_some())
        })
    }

    /// `fits` gets the two tokens before a word, the word, and the token after it.
    fn first_where(
        &self,
        may_have: bool,
        fits: &dyn Fn([Option<&Token<'_>>; 4]) -> bool,
    ) -> Option<(&str, Place)> {
        let tokens = if may_have { loose_tokens(&self.text) } else { Vec::new() };
        let around = |index: usize| [0, 1, 2, 3].map(|place| tokens.get((index + place).checked_sub(2)?));
        let found = tokens.get((0..tokens.len()).find(|index| fits(around(*index)))?)?;
        Some((found.text, found.place))
    }
}

fn is(token: Option<&Token<'_>>, words: &[&str]) -> bool {
    token.is_some_and(|token| token.is_any(words))
}
