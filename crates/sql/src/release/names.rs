//! Words that Hive's parser refuses where this reader takes any name.

use super::reserved::{Words, is_among};
use crate::lexer::{Kind, Token};
use crate::{Place, Statement};

const BEFORE_OBJECTS: &[&str] = &["TABLE", "DATABASE", "EXISTS", "INTO"];
/// Without one of these before it, such a word is itself a name on Hive 0.13.
const ABOUT_OBJECTS: &[&str] = &[
    "ALTER",
    "ANALYZE",
    "CREATE",
    "DROP",
    "EXTERNAL",
    "IF",
    "INSERT",
    "INTO",
    "NOT",
    "OVERWRITE",
    "REPAIR",
    "TEMPORARY",
    "TRUNCATE",
];
const BEFORE_NAMES: &[&str] =
    &["(", ",", ".", "=", "SELECT", "DISTINCT", "FROM", "JOIN", "WHERE", "ON", "AND", "OR", "BY"];
/// As keywords, these too can follow one of the above. Any value can follow them.
const BEFORE_VALUES: &str = "all between both case distinct interval leading not select trailing";
/// These can follow one as well, and open a clause or a phrase.
const OPENING: &str = "constraint current exists foreign from if insert lateral primary range reduce rows \
    grouping table unbounded unique values with";
const TYPES: &str = "array bigint binary boolean char date dec decimal double float int integer map numeric real \
    smallint string struct timestamp tinyint varchar";
const LITERALS: &str = "current_date current_timestamp false null true";

/// The first word that stands as a name without backticks, and may not.
pub(super) fn first_refused<'a>(
    statement: &'a Statement,
    tokens: &[Token<'a>],
    is_reserved: &dyn Fn(&str) -> bool,
    no_table_aliases: &[Words],
) -> Option<(&'a str, Place)> {
    let name = tokens.iter().enumerate().find(|(index, word)| {
        let around = [0, 1, 2, 3].map(|place| tokens.get((index + place).checked_sub(2)?));
        word.kind == Kind::Word && stands_as_name(around, statement.is_query()) && is_reserved(word.text)
    });
    let aliases = statement.kind.queries().flat_map(|query| &query.syntax.keyword_aliases);
    aliases
        .filter(|it| it.is_of_table && is_among(&it.word, no_table_aliases) || is_reserved(&it.word))
        .map(|it| (it.word.as_str(), it.place))
        .chain(name.map(|(_, it)| (it.text, it.place)))
        .min_by_key(|(_, place)| (place.line, place.column))
}

/// Where a keyword could stand too, the token after the word decides. A query's reader finds the aliases.
fn stands_as_name([earlier, before, word, after]: [Option<&Token<'_>>; 4], is_in_query: bool) -> bool {
    let is_in = |token: Option<&Token<'_>>, words| token.is_some_and(|it| is_among(it.text, &[words]));
    let ends_item = after.is_none() || is(after, &[",", "FROM"]);
    // Dots for what is left out.
    if is(earlier, &["."]) && is(before, &["."]) {
        return false;
    }
    if is(after, &[":"]) {
        return !is_in_query;
    }
    if is(before, BEFORE_OBJECTS) && is(earlier, ABOUT_OBJECTS) {
        return !is_in(word, "if partition select table values with");
    }
    if !is(before, BEFORE_NAMES) {
        return is(before, &["AS"]) && ends_item;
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
    if is_in(word, LITERALS) {
        return is(before, &["."]) || is_declared && !is_in_query;
    }
    let is_operand = ends_item && !is_in(word, "both leading trailing") || is(after, &[")", "=", ".", "AS"]);
    !is_in(word, OPENING) && !is_in(word, BEFORE_VALUES) || is(before, &["."]) || is_declared || is_operand
}

fn is(token: Option<&Token<'_>>, words: &[&str]) -> bool {
    token.is_some_and(|token| token.is_any(words))
}
