//! Reads the clauses from `ORDER BY` to `LIMIT`.

use crate::cursor::Cursor;
use crate::error::Result;
use crate::grammar::Rule;
use crate::lexer::Kind;
use crate::relation::Relation;
use crate::select::{Destination, QueryReader};
use crate::{Key, Place, Reducers, Sorting, Stage, Unselected, conditions, keys};

/// An `ORDER BY`, as Hive's errors point at it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TotalSort {
    pub place: Place,
    pub last_word: String,
}

impl TotalSort {
    fn of(keys: Cursor<'_>) -> Option<Self> {
        let ([_, root, ..] | [root]) = keys.tokens else { return None };
        let place = if root.is(".") { root.place } else { keys.peek()?.place };
        let directions = ["ASC", "DESC", "NULLS", "FIRST", "LAST"];
        let last = keys.tokens.iter().rfind(|it| it.kind != Kind::Symbol && !it.is_any(&directions))?;
        Some(Self { place, last_word: last.text.to_owned() })
    }
}

impl QueryReader {
    /// `CLUSTER BY` goes with none of the others, and `SORT BY` not with `ORDER BY`.
    pub fn ordering(&mut self, cursor: &mut Cursor<'_>, relation: &mut Relation) -> Result<Ordering> {
        let mut read = |is_allowed: bool, keywords, rule| match is_allowed {
            true => self.clause(cursor, keywords, rule, relation),
            false => Ok(None),
        };
        let ordered = read(true, "ORDER BY", Rule::Ordering)?;
        let total = ordered.is_some();
        let clustered = read(!total, "CLUSTER BY", Rule::Expressions)?;
        let distributed = read(clustered.is_none(), "DISTRIBUTE BY", Rule::Expressions)?.or(clustered);
        let sorted = read(!total && clustered.is_none(), "SORT BY", Rule::Ordering)?.or(clustered);
        let unselected = relation.outputs.take().and_then(|outputs| {
            [distributed, sorted, ordered].into_iter().flatten().find_map(|keys| outputs.missing(keys))
        });
        let is_of_sort = distributed.is_none();
        let unselected =
            unselected.map(|key| Unselected { is_dispensable: is_of_sort && total, is_of_sort, ..key });
        let [keys, order] = [distributed, sorted]
            .map(|keys| keys.map(|keys| keys::read(keys, &relation.selected)).unwrap_or_default());
        let mut limit = cursor.eat("LIMIT").then(|| cursor.number()).transpose()?;
        if limit.is_some() && cursor.eat(",") {
            limit = Some(cursor.number()?);
        } else if limit.is_some() && cursor.eat("OFFSET") {
            cursor.number()?;
        }
        self.is_past_planner |= distributed.is_some() || sorted.is_some() && limit.is_some();
        let unlimited_sort = ordered.filter(|_| limit.is_none()).and_then(TotalSort::of);
        Ok(Ordering { total, order, keys, limit, unselected, unlimited_sort })
    }
}

/// The clauses that may end a `SELECT` or a whole union.
pub(super) struct Ordering {
    total: bool,
    /// Of `SORT BY`.
    order: Vec<Key>,
    keys: Vec<Key>,
    limit: Option<u64>,
    pub unselected: Option<Unselected>,
    unlimited_sort: Option<TotalSort>,
}

impl Ordering {
    pub fn only_sorts(&self) -> bool {
        self.limit.is_none() && self.keys.is_empty() && (self.total || !self.order.is_empty())
    }

    pub fn drop_sort(&mut self) {
        (self.total, self.order, self.unlimited_sort) = (false, Vec::new(), None);
    }

    pub fn apply(&self, relation: &mut Relation, destination: Destination) {
        relation.unselected = relation.unselected.take().or_else(|| self.unselected.clone());
        relation.unlimited_sort = self.unlimited_sort.clone().or(relation.unlimited_sort.take());
        let is_sorted = !self.order.is_empty();
        let combines_rows = relation.combines_rows;
        if self.total {
            relation.shuffle(Reducers::Single);
        } else if is_sorted || !self.keys.is_empty() {
            relation.shuffle_by(Reducers::ByKey, self.keys.clone());
            relation.sorted_apart = self.order.iter().zip(&self.keys).any(|(one, other)| one != other);
            if !is_sorted {
                relation.sorting = Sorting::Nothing;
            } else if self.order == self.keys {
                relation.sorting = Sorting::Keys;
            }
        }
        if self.limit == Some(0) {
            relation.filter(&[conditions::never()], false, Default::default());
        }
        if self.limit.is_some() {
            (relation.limit, relation.gives) = (self.limit, None);
            relation.hide_columns();
            if !self.total && (is_sorted || destination != Destination::Console) {
                relation.shuffle(Reducers::Single);
            }
            relation.flow.push(Stage::FewRows);
            relation.ends_in_limit = true;
        }
        relation.combines_rows = combines_rows;
    }
}
