//! How many columns a query gives. A `*` stands for those of tables, which only the caller knows.

use crate::cursor::Cursor;
use crate::lexer::{Kind, Token};
use crate::{TableName, unknown_in};

/// `WITH` can double them with each name.
const MAX_STARS: usize = 16;
/// They yield columns that the list does not name.
const TABLE_FUNCTIONS: &[&str] = &[
    "explode",
    "explode_outer",
    "posexplode",
    "posexplode_outer",
    "inline",
    "inline_outer",
    "stack",
    "json_tuple",
    "parse_url_tuple",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Width {
    named: usize,
    all_of: Vec<TableName>,
}

/// What stands in a `FROM` clause, each by its alias. `None` is a number of columns that is not known.
pub(super) type Widths = Vec<(String, Option<Width>)>;

impl Width {
    pub fn count(&self, of_table: &dyn Fn(&TableName) -> Option<usize>) -> Option<usize> {
        self.all_of.iter().try_fold(self.named, |sum, table| sum.checked_add(of_table(table)?))
    }

    pub(super) fn of_named(named: usize) -> Self {
        Self { named, all_of: Vec::new() }
    }

    pub(super) fn of_table(table: TableName) -> Self {
        Self { named: 0, all_of: vec![table] }
    }

    pub(super) fn of_list(list: Cursor<'_>, from: &Widths) -> Option<Self> {
        let mut width = Self::default();
        for item in list.split(",") {
            let alias = match item.tokens {
                [star] if star.is("*") => None,
                [.., table, dot, star] if dot.is(".") && star.is("*") => Some(table.name()?),
                _ if gives_several(item) => return None,
                _ => {
                    width.named = width.named.checked_add(1)?;
                    continue;
                }
            };
            let mut parts = from.iter().filter(|(own, _)| alias.as_ref().is_none_or(|it| it == own));
            // With none, it is a struct's fields.
            width.add(parts.next()?.1.as_ref()?)?;
            parts.try_for_each(|(_, part)| width.add(part.as_ref()?))?;
        }
        Some(width)
    }

    fn add(&mut self, other: &Self) -> Option<()> {
        self.named = self.named.checked_add(other.named)?;
        self.all_of.extend_from_slice(&other.all_of);
        (self.all_of.len() <= MAX_STARS).then_some(())
    }
}

/// Whether an item of a select list that is no `*` may be several columns.
pub(super) fn gives_several(item: Cursor<'_>) -> bool {
    let is_open = |token: &Token<'_>| match token.kind {
        Kind::Backticked => token.text.contains(['*', '+', '?', '|']),
        kind => kind == Kind::Word && unknown_in(token.text).is_some(),
    };
    let mut rest = item;
    rest.until(&["AS ("]);
    item.at_any(TABLE_FUNCTIONS) || !rest.is_empty() || item.tokens.iter().any(is_open)
}
