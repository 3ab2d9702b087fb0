//! Comparing names. Those of tasks and their files differ only after dozens of bytes, and WebAssembly's
//! own comparison goes byte by byte.

use std::cmp::Ordering;

pub(crate) fn compare_names(left: &str, right: &str) -> Ordering {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    while let (Some((own, own_rest)), Some((other, other_rest))) =
        (left.split_first_chunk::<8>(), right.split_first_chunk::<8>())
    {
        if own != other {
            return u64::from_be_bytes(*own).cmp(&u64::from_be_bytes(*other));
        }
        (left, right) = (own_rest, other_rest);
    }
    left.iter().cmp(right)
}

/// Equal names are mostly clones of one.
#[inline(always)]
pub(crate) fn is_same_name(left: &str, right: &str) -> bool {
    left.len() == right.len() && (left.as_ptr() == right.as_ptr() || compare_names(left, right).is_eq())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_in_the_order_of_their_texts() {
        let names =
            ["", "a", "attempt_", "attempt_0", "attempt_000001_0", "attempt_000010_0", "b", "日期=2027"];
        for (left, right) in names.iter().flat_map(|left| names.map(|right| (*left, right.to_owned()))) {
            assert_eq!(compare_names(left, &right), left.cmp(&right), "{left} {right}");
            assert_eq!(is_same_name(left, &right), left == right);
        }
    }
}
