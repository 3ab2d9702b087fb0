//! Words that Hive's parser refuses where this reader takes any name.

use crate::lexer::{Kind, Token, loose_tokens};
use crate::reserved::{OF_SQL_2011, Words, is_among};
use crate::{Place, Statement, StatementKind};

const BEFORE_NAMES: &[&str] =
    &["(", ",", ".", "=", "SELECT", "DISTINCT", "FROM", "JOIN", "TABLE", "WHERE", "ON", "AND", "OR", "BY"];
/// As keywords, these too can follow one of the above. Any value can follow them.
const BEFORE_VALUES: &str = "all between both case distinct interval leading not select trailing";
/// These can follow one as well, and open a clause or a phrase.
const OPENING: &str = "constraint current exists foreign from if insert lateral primary range reduce rows \
    grouping table unbounded unique values with";
/// As keywords, these can stand where an alias does.
const NO_ALIASES: &str = "cross end except full inner intersect left minus outer right union unique";
const TYPES: &str = "array bigint binary boolean char date dec decimal double float int integer map numeric real \
    smallint string struct timestamp tinyint varchar";
/// Other systems have these, and Hive has none.
const FOREIGN_TYPES: &[&str] = &["text", "long", "number", "bool", "datetime", "varchar2", "nvarchar"];

impl Statement {
    /// The first of these words that stands as a name without backticks. `frees_some` leaves out those of SQL:2011.
    pub fn first_bare_name(&self, reserved: &[Words], frees_some: bool) -> Option<(&str, Place)> {
        let has_names = self.is_query()
            || matches!(
                self.kind,
                StatementKind::CreateTable(_) | StatementKind::AlterTable { .. } | StatementKind::LoadData(_)
            );
        self.first_where(has_names, &|around @ [_, _, word, _]| {
            word.is_some_and(|it| {
                it.kind == Kind::Word
                    && stands_as_name(around, self.is_query())
                    && is_among(it.text, reserved)
                    && !(frees_some && is_among(it.text, &[OF_SQL_2011]))
            })
        })
    }

    /// The first type of a new table's column that Hive does not have, or any type that lacks its length.
    pub fn first_foreign_type(&self) -> Option<(&str, Place)> {
        let has_types =
            matches!(&self.kind, StatementKind::CreateTable(create) if create.as_select.is_none());
        self.first_where(has_types || self.is_query(), &|[start, name, word, after]| {
            let lacks_length = is(word, &["varchar", "char"]) && !is(after, &["("]);
            let is_declared =
                has_types && is(start, &["(", ","]) && name.is_some_and(|it| it.name().is_some());
            is_declared && (lacks_length || is(word, FOREIGN_TYPES))
                || lacks_length && is(name, &["AS"]) && is(after, &[")"])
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

/// Where a keyword could stand too, the token after the word decides.
fn stands_as_name([earlier, before, word, after]: [Option<&Token<'_>>; 4], is_in_query: bool) -> bool {
    let is_in = |token: Option<&Token<'_>>, words| token.is_some_and(|it| is_among(it.text, &[words]));
    let ends_item = after.is_none() || is(after, &[",", "FROM"]);
    // Dots for what is left out.
    if is(earlier, &["."]) && is(before, &["."]) {
        return false;
    }
    if !is(before, BEFORE_NAMES) {
        if is(before, &["AS"]) && ends_item {
            return true;
        }
        let may_be_alias = is(before, &["AS", ")"]) || is(earlier, &["FROM", "JOIN", "."]);
        return may_be_alias
            && (ends_item || is(after, &["ON", "WHERE", "JOIN"]))
            && !is_in(word, NO_ALIASES);
    }
    // A function, a literal such as `date '2026-01-01'`, or a clause.
    if after.is_some_and(|it| it.kind == Kind::Text || it.is_any(&["(", "BY"])) {
        return false;
    }
    if is_in(word, TYPES) {
        let is_listed = is(after, &[","]) && is_in(earlier, TYPES);
        let is_in_larger_type =
            is(after, &["<"]) || is(before, &[","]) && (is_listed || is(after, &[">", ">>"]));
        return !is_in_larger_type;
    }
    let is_declared =
        is(before, &["(", ","]) && is_in(after, TYPES) && !(is_in_query && is_in(word, BEFORE_VALUES));
    let is_operand = ends_item && !is_in(word, "both leading trailing") || is(after, &[")", "=", ".", "AS"]);
    !is_in(word, OPENING) && !is_in(word, BEFORE_VALUES) || is(before, &["."]) || is_declared || is_operand
}

fn is(token: Option<&Token<'_>>, words: &[&str]) -> bool {
    token.is_some_and(|token| token.is_any(words))
}
