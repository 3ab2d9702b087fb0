//! The joins of a query among its other stages, so that a planner can decide each from the sizes of its sides.

use std::collections::HashSet;

use crate::Reducers;
use crate::conditions::{conjuncts, without_brackets};
use crate::cursor::Cursor;
use crate::lexer::Kind;

/// A query's stages are listed with each after its inputs, as a stack takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Of the next source. A `MAPJOIN` hint may name it.
    Scan {
        is_hinted: bool,
    },
    /// Rows that come from no table.
    Constants,
    Shuffle(Reducers),
    /// A `LIMIT`, or an aggregate over all rows.
    FewRows,
    Join(Join),
    Union,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Join {
    pub kind: JoinKind,
    /// A cross join has none.
    pub has_keys: bool,
    /// Its left side is a join by the same keys, so the two can be one.
    pub has_same_keys: bool,
    /// It stands for an `IN` that matches a subquery's rows by more than a column.
    pub tests_expression: bool,
}

/// Which side keeps its rows without a match. A semi join counts as a left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinKind {
    Inner,
    Left,
    Right,
    Full,
}

impl JoinKind {
    pub(super) fn keeping(left: bool, right: bool) -> Self {
        match (left, right) {
            (false, false) => Self::Inner,
            (true, false) => Self::Left,
            (false, true) => Self::Right,
            (true, true) => Self::Full,
        }
    }

    pub(super) fn keeps_left(self) -> bool {
        matches!(self, Self::Left | Self::Full)
    }

    pub(super) fn keeps_right(self) -> bool {
        matches!(self, Self::Right | Self::Full)
    }
}

impl Join {
    pub(super) const OF_SUBQUERY: Self =
        Self { kind: JoinKind::Left, has_keys: true, has_same_keys: false, tests_expression: false };
}

/// The keys of the joins in a row that share theirs.
#[derive(Default)]
pub(super) struct SharedKeys {
    count: usize,
    operands: HashSet<String>,
}

impl SharedKeys {
    /// Takes in the next join's equalities, and says whether it has the same keys.
    pub fn follow(&mut self, pairs: Vec<[String; 2]>) -> bool {
        let is_known = |pair: &[String; 2]| pair.iter().any(|operand| self.operands.contains(operand));
        let is_same = !pairs.is_empty() && pairs.len() == self.count && pairs.iter().all(is_known);
        if !is_same {
            *self = Self { count: pairs.len(), operands: HashSet::new() };
        }
        self.operands.extend(pairs.into_iter().flatten());
        is_same
    }
}

/// The two sides of each `a = b` that must hold, unless one is a constant.
pub(super) fn equalities(clause: Cursor<'_>) -> Vec<[String; 2]> {
    let spelled = |side: &Cursor<'_>| {
        let has_name = side.tokens.iter().any(|token| matches!(token.kind, Kind::Word | Kind::Backticked));
        has_name.then(|| side.tokens.iter().map(|token| token.text.to_lowercase()).collect())
    };
    match conjuncts(without_brackets(clause)).as_slice() {
        [only] => {
            Vec::from_iter(["=", "==", "<=>"].iter().find_map(|sign| match only.split(sign).as_slice() {
                [left, right] => Some([spelled(left)?, spelled(right)?]),
                _ => None,
            }))
        }
        several => several.iter().flat_map(|conjunct| equalities(*conjunct)).collect(),
    }
}

/// An equality in `WHERE` becomes the key of a cross join.
pub(super) fn give_keys(flow: &mut [Stage]) {
    for stage in flow {
        if let Stage::Join(join) = stage {
            join.has_keys = true;
        }
    }
}

/// The names in `MAPJOIN(a, b)`, in lower case.
pub(super) fn map_join_hint(hint: &str) -> HashSet<String> {
    let hint = hint.to_lowercase();
    let lists = hint
        .split("mapjoin")
        .skip(1)
        .filter_map(|rest| rest.trim_start().strip_prefix('(')?.split(')').next());
    lists.flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect()
}
