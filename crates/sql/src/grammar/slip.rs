//! What kind of slip a faulty query has, as far as that decides the words of Hive's parser.

use crate::lexer::{Kind, Token};
use crate::{Expected, Place};

const BEFORE_BY: &[&str] = &["GROUP", "ORDER", "SORT", "CLUSTER", "DISTRIBUTE"];
const BEFORE_OPERAND: &[&str] =
    &["WHERE", "HAVING", "ON", "AND", "OR", "+", "-", "*", "/", "%", "=", "<>", "!=", "<", "<=", ">", ">="];

/// Where Hive's parser gives up on a query whose clauses MoveLab can still tell apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unparsable {
    pub slip: Slip,
    /// It is an `INSERT` that has had no `FROM` so far.
    pub lacks_source: bool,
    /// The two tokens before the trouble and the three from it on, with `<EOF>` for those past the end.
    pub tokens: Box<[(String, Place); 5]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// The statement could have ended before the trouble, which is its last token.
    OneTooMany,
    /// The same, with more to come.
    GoesOn,
    NoOperand,
    /// After a comma of the select list.
    NoColumn,
    NoBy,
    /// A keyword or bracket that closes an expression, by the parser's name for it.
    Unclosed(&'static str),
    Other,
}

impl Unparsable {
    /// `offset` is the byte of `text` at which `expected` was not found.
    pub(crate) fn at(text: &str, tokens: &[Token<'_>], offset: usize, expected: Expected) -> Self {
        let (before, rest) = tokens.split_at(tokens.partition_point(|token| token.offset < offset));
        let end = Place::after(text);
        let shown = |index: usize| {
            let token = (before.len() + index).checked_sub(2).and_then(|index| tokens.get(index));
            token.map_or_else(|| ("<EOF>".to_owned(), end), |token| (token.text.to_owned(), token.place))
        };
        let has = |word| before.iter().any(|token| token.is(word));
        let lacks_source = has("INSERT") && !has("FROM");
        Self {
            slip: slip(before, rest, expected),
            lacks_source,
            tokens: Box::new(std::array::from_fn(shown)),
        }
    }
}

fn slip(before: &[Token<'_>], rest: &[Token<'_>], expected: Expected) -> Slip {
    let count = |word| before.iter().filter(|token| token.is(word)).count();
    let follows = |words| before.last().is_some_and(|token| token.is_any(words));
    let is_in_list =
        before.iter().rfind(|it| it.is_any(&["SELECT", "FROM"])).is_some_and(|it| it.is("SELECT"));
    let is_complete = matches!(expected, Expected::OperatorOrClause | Expected::OneOf([",", "FROM"]));
    match (expected, rest) {
        // Inside brackets, the words depend on how far each version looks ahead.
        _ if count("(") > count(")") => Slip::Other,
        (Expected::Expression, _) if follows(BEFORE_OPERAND) => Slip::NoOperand,
        (Expected::Expression, _) if follows(&[","]) && is_in_list => Slip::NoColumn,
        (Expected::Keyword("END"), [_, ..]) => Slip::Unclosed("KW_END"),
        (Expected::Keyword("]"), [_, ..]) => Slip::Unclosed("]"),
        (_, [word, key, ..]) if is_complete && word.is_any(BEFORE_BY) && key.kind == Kind::Word => Slip::NoBy,
        (_, [_]) if is_complete => Slip::OneTooMany,
        _ if is_complete => Slip::GoesOn,
        _ => Slip::Other,
    }
}
