//! One stable sort for every type. Each use of the standard one adds 4 KB of its own to the page.

use std::cmp::Ordering;

/// The indices below `count`, sorted by what they stand for.
#[inline(never)]
pub(crate) fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|left, right| compare(*left, *right));
    indices
}

pub fn sort_by<T>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() < 2 {
        return;
    }
    let order = order(items.len(), &|left, right| match (items.get(left), items.get(right)) {
        (Some(left), Some(right)) => compare(left, right),
        _ => Ordering::Equal,
    });
    let mut waiting: Vec<Option<T>> = items.drain(..).map(Some).collect();
    for index in order {
        items.extend(waiting.get_mut(index).and_then(Option::take));
    }
}

pub fn sort_by_key<T, Key: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> Key) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

pub trait Gather: Iterator + Sized {
    /// As `collect`, which for a `BTreeMap` or `BTreeSet` would bring another sort with it.
    fn gather<Into: Default + Extend<Self::Item>>(self) -> Into {
        let mut gathered = Into::default();
        gathered.extend(self);
        gathered
    }
}

impl<Items: Iterator> Gather for Items {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_items_keep_their_order() {
        let mut words = vec!["ccc", "b", "aaa", "a", "dd"];
        sort_by_key(&mut words, |word| word.len());
        assert_eq!(words, ["b", "a", "dd", "ccc", "aaa"]);
    }
}
