//! A condition on one column, and whether a value meets it.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::{Literal, Lookup, Term};

/// The value of a partition whose rows have `NULL`.
pub const DEFAULT_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub column: String,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Compare(Comparison, Literal),
    In(Vec<Literal>),
    NotIn(Vec<Literal>),
    Between(Literal, Literal),
    /// The pattern has no escapes.
    Like(String),
    /// The test is of a function of the column, such as `substr(dt, 1, 7)`.
    Of(Term, Box<Test>),
    /// It calls `unix_timestamp`, or comes after a filter that does. Old Hive tests only the rows with it.
    Unsteady(Box<Test>),
    /// It prunes no partition. A [`crate::Source`] has what it holds among its `row_filters`.
    OfRows(Box<Test>),
    Lookup(Box<Lookup>),
    Not(Box<Test>),
    /// All the tests of at least one alternative hold.
    Either(Vec<Vec<Test>>),
    /// No row passes, whatever the column: `WHERE 1 = 0` or `LIMIT 0`.
    Never,
    /// The column appears in an expression that is not evaluated here.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Condition {
    /// What holds for rows that meet this or all of `others`, if a condition can say it.
    pub(super) fn widened(&self, others: &[Rc<Self>]) -> Option<Self> {
        let values = |test: &Test| match test {
            Test::Compare(Comparison::Equal, value) => Some(vec![value.clone()]),
            Test::In(values) => Some(values.clone()),
            _ => None,
        };
        if others.iter().any(|other| **other == *self) {
            return Some(self.clone());
        }
        let more = others
            .iter()
            .filter(|other| other.column == self.column)
            .find_map(|other| values(&other.test))?;
        Some(Self { column: self.column.clone(), test: Test::In([values(&self.test)?, more].concat()) })
    }
}

impl Test {
    /// What it asks of a value, whether or not it prunes.
    pub fn plain(&self) -> &Self {
        if let Self::Unsteady(test) = self { test } else { self }
    }

    /// Whether a row surely fails it if the column is `NULL`.
    pub(super) fn rejects_null(&self) -> bool {
        let is_value = |value: &Literal| value.text != DEFAULT_PARTITION;
        match self {
            Self::Compare(_, value) => is_value(value),
            Self::In(values) => values.iter().all(is_value),
            Self::NotIn(_) | Self::Between(..) | Self::Like(_) => true,
            Self::Of(Term::Call("coalesce" | "nvl" | "if", _), _) => false,
            Self::Unsteady(test) | Self::Of(_, test) => test.rejects_null(),
            _ => false,
        }
    }

    pub fn is_unsteady(&self) -> bool {
        matches!(self, Self::Unsteady(_))
    }

    /// Whether a partition with this value passes, or `None` if that is not known.
    pub fn accepts(&self, value: &str) -> Option<bool> {
        let holds = |comparison: Comparison, literal: &Literal| {
            order(value, literal).is_some_and(|ordering| comparison.holds(ordering))
        };
        Some(match self {
            Self::Compare(comparison, literal) => holds(*comparison, literal),
            Self::In(list) => list.iter().any(|literal| holds(Comparison::Equal, literal)),
            Self::NotIn(list) => list.iter().all(|literal| holds(Comparison::NotEqual, literal)),
            Self::Between(low, high) => {
                holds(Comparison::GreaterOrEqual, low) && holds(Comparison::LessOrEqual, high)
            }
            Self::Like(pattern) => is_like(value, pattern),
            Self::Of(term, test) => return test.accepts(&term.value(Some(value))?.text),
            Self::Unsteady(test) | Self::OfRows(test) => return test.accepts(value),
            Self::Not(test) => !test.accepts(value)? && value != DEFAULT_PARTITION,
            Self::Either(alternatives) => {
                let all = |tests: &Vec<Self>| {
                    tests.iter().try_fold(true, |all, it| Some(it.accepts(value)? && all))
                };
                return alternatives.iter().try_fold(false, |any, tests| Some(all(tests)? || any));
            }
            Self::Never => false,
            Self::Unknown | Self::Lookup(_) => return None,
        })
    }
}

/// `None` stands for SQL's NULL, which text that is no number becomes beside a number.
fn order(value: &str, literal: &Literal) -> Option<Ordering> {
    if literal.quoted {
        return Some(value.cmp(&literal.text));
    }
    value.trim().parse::<f64>().ok()?.partial_cmp(&literal.text.parse().ok()?)
}

fn is_like(value: &str, pattern: &str) -> bool {
    let letters = Vec::from_iter(value.chars());
    // For each length, whether the pattern so far matches that start of the value.
    let mut matched = Vec::from_iter((0..=letters.len()).map(|length| length == 0));
    for mark in pattern.chars() {
        let mut before = false;
        for (length, is_matched) in matched.iter_mut().enumerate() {
            let fits = length
                .checked_sub(1)
                .and_then(|last| letters.get(last))
                .is_some_and(|it| mark == '_' || *it == mark);
            (*is_matched, before) = match mark {
                '%' => (*is_matched || before, *is_matched || before),
                _ => (before && fits, *is_matched),
            };
        }
    }
    matched.last() == Some(&true)
}

impl Comparison {
    pub(super) fn of(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "=" | "==" | "<=>" => Self::Equal,
            "<>" | "!=" => Self::NotEqual,
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            _ => return None,
        })
    }

    pub(super) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }

    fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::GreaterOrEqual => ordering.is_ge(),
        }
    }

    /// The same comparison with its sides swapped.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Equal | Self::NotEqual => self,
        }
    }
}
