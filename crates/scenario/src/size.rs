//! Sizes and counts as people type them.

use crate::{Limit, ScenarioErrorKind, Wanted};

const UNITS: &str = "KMGTP";
/// More digits after the point cannot change a size by a byte.
const MAX_FRACTION_DIGITS: usize = 18;

/// Reads `1024`, `1,024`, `32MB`, `32 m`, `1.5G` or `2 GiB`. Units are powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, ScenarioErrorKind> {
    let wrong = || ScenarioErrorKind::Wrong { expected: Wanted::Size, found: text.to_owned() };
    let upper = text.trim().to_ascii_uppercase().replace('_', "");
    let (number, unit) =
        upper.split_at(upper.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(upper.len()));
    let power = match unit.trim_start().split_at_checked(1) {
        None if unit.is_empty() => 0,
        Some(("B", "" | "YTE" | "YTES")) => 0,
        Some((letter, "" | "B" | "IB")) => UNITS.find(letter).ok_or_else(wrong)? + 1,
        _ => return Err(wrong()),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if whole.is_empty() && fraction.is_empty() {
        return Err(wrong());
    }
    // Bytes have no fraction, so there `1,024` has one reading and `1.024` none that is safe.
    let in_thousands = whole.split(',').skip(1).all(|group| group.len() == 3);
    let is_clear = match power {
        0 => in_thousands && matches!(fraction, "" | "0"),
        _ => !number.contains(',') && !fraction.contains('.'),
    };
    if !is_clear {
        return Err(ScenarioErrorKind::AmbiguousNumber(text.to_owned()));
    }
    let fraction = fraction.get(..MAX_FRACTION_DIGITS).unwrap_or(fraction);
    let scale = fraction.bytes().fold(1_u128, |scale, _| scale * 10);
    let digits: Option<u128> = format!("0{}{fraction}", whole.replace(',', "")).parse().ok();
    let bytes = digits.and_then(|digits| digits.checked_mul(1 << (10 * power))).map(|scaled| scaled / scale);
    let bytes = bytes.and_then(|bytes| u64::try_from(bytes).ok()).unwrap_or(u64::MAX);
    Limit::TotalBytes.check(bytes).map(|()| bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_size_gives_its_bytes() {
        for text in [
            "33554432",
            "33,554,432",
            "33_554_432",
            "33554432.0",
            "33554432 bytes",
            "32M",
            "32MB",
            " 32 m ",
            "32MiB",
        ] {
            assert_eq!(parse_size(text), Ok(32 << 20), "{text}");
        }
        assert_eq!(parse_size("1.5G"), Ok(3 << 29));
        assert_eq!(parse_size(".1k"), Ok(102));
    }

    #[test]
    fn what_is_no_size_is_told_from_what_is_ambiguous_or_too_large() {
        for text in ["", "M", ".", "-1", "1X", "1 M B", "1兆"] {
            assert!(matches!(parse_size(text), Err(ScenarioErrorKind::Wrong { .. })), "{text}");
        }
        for text in ["1.024", "1,5G", "1,024K", "1,02", "1.2.3M"] {
            assert_eq!(parse_size(text), Err(ScenarioErrorKind::AmbiguousNumber(text.into())));
        }
        for text in ["1025T", "99999999999T", &"9".repeat(60)] {
            assert_eq!(parse_size(text), Err(ScenarioErrorKind::PastLimit(Limit::TotalBytes)));
        }
    }
}
