//! The last few results of one function.

use std::cell::RefCell;

/// It holds `KEPT` results at most, and is searched from the newest.
#[derive(Clone, Debug)]
pub struct Memo<K, V, const KEPT: usize = 32>(RefCell<Vec<(K, V)>>);

impl<K, V, const KEPT: usize> Memo<K, V, KEPT> {
    /// `key` must hold all that `compute` depends on.
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V
    where
        K: PartialEq,
        V: Clone,
    {
        self.find(|known, value| (*known == key).then(|| value.clone())).unwrap_or_else(|| {
            let value = compute();
            self.keep(key, value.clone());
            value
        })
    }

    #[inline(always)]
    pub(super) fn find<T>(&self, fits: impl Fn(&K, &V) -> Option<T>) -> Option<T> {
        self.0.borrow().iter().rev().find_map(|(key, value)| fits(key, value))
    }

    pub(super) fn forget(&self, is_key: impl Fn(&K) -> bool) {
        self.0.borrow_mut().retain(|(key, _)| !is_key(key));
    }

    pub(super) fn keep(&self, key: K, value: V) {
        let mut kept = self.0.borrow_mut();
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((key, value));
    }
}

impl<K, V, const KEPT: usize> Default for Memo<K, V, KEPT> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

#[cfg(test)]
mod tests {
    use super::Memo;

    #[test]
    fn it_computes_again_only_what_it_has_dropped() {
        let (memo, mut computed) = (Memo::<u8, u8, 2>::default(), Vec::new());
        for key in [1, 2, 1, 3, 2, 1] {
            let compute = || {
                computed.push(key);
                key * 10
            };
            assert_eq!(memo.get(key, compute), key * 10);
        }
        assert_eq!(computed, [1, 2, 3, 1]);
    }
}
