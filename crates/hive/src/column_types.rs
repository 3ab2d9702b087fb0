//! The name that a value in a `PARTITION` clause gets, once it has its column's type.

use movelab_sql::{UNKNOWN_VALUE, calendar_date, unknown_in};

use crate::Traits;
use crate::metastore::Table;

/// Each with its bits.
const WHOLE_NUMBERS: [(&str, u32); 5] =
    [("tinyint", 8), ("smallint", 16), ("int", 32), ("integer", 32), ("bigint", 64)];

pub fn is_whole_number(its_type: &str) -> bool {
    WHOLE_NUMBERS.iter().any(|(name, _)| *name == its_type)
}

impl Traits {
    /// `None` if the value does not fit the type. `is_bare` says that it is a number without quotes.
    pub fn partition_value(&self, its_type: &str, value: &str, is_bare: bool) -> Option<String> {
        let bits = WHOLE_NUMBERS.iter().find(|(name, _)| *name == its_type).map(|(_, bits)| *bits);
        let (day, time) = value.split_once(' ').map_or((value, None), |(day, time)| (day, Some(time)));
        let converted = match (its_type, bits) {
            _ if value == UNKNOWN_VALUE || unknown_in(value).is_some() => value.to_owned(),
            ("date", _) if time.is_some() && !self.mixes_dates_and_times => return None,
            ("date", _) => return calendar_date(day, self.rolls_dates_over),
            ("timestamp", _) if time.is_none() && !self.mixes_dates_and_times => return None,
            ("timestamp", _) => {
                let time = time.unwrap_or("00:00:00");
                let fraction = if time.contains('.') { "" } else { self.whole_second };
                format!("{} {time}{fraction}", calendar_date(day, self.rolls_dates_over)?)
            }
            (_, Some(_)) if !self.converts_partition_values => trimmed(value)?,
            (_, Some(bits)) => whole_number(value, bits, is_bare)?,
            ("decimal", _) => trimmed(value)?,
            ("double" | "float", _) => {
                trimmed(value).map(|it| if it.contains('.') { it } else { it + ".0" })?
            }
            ("boolean", _) => (!value.eq_ignore_ascii_case("false")).to_string(),
            _ => trimmed(value).filter(|_| is_bare).unwrap_or_else(|| value.to_owned()),
        };
        Some(if self.converts_partition_values { converted } else { value.to_owned() })
    }
}

/// A bare number is cast as in Java, which drops its fraction and its high bits. A text must fit.
fn whole_number(value: &str, bits: u32, is_bare: bool) -> Option<String> {
    let number: i64 = value.split('.').next().filter(|_| is_bare).unwrap_or(value).parse().ok()?;
    let cast = number << (i64::BITS - bits) >> (i64::BITS - bits);
    (is_bare || cast == number).then(|| cast.to_string())
}

/// A number without the zeros at its ends.
fn trimmed(value: &str) -> Option<String> {
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    let (number, fraction) = (whole.parse::<i64>().ok()?, fraction.trim_end_matches('0'));
    match fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        false => None,
        true if fraction.is_empty() => Some(number.to_string()),
        true if whole.starts_with('-') && number == 0 => Some(format!("-0.{fraction}")),
        true => Some(format!("{number}.{fraction}")),
    }
}

impl Table {
    /// Whether this is a partition column of whole numbers.
    pub(crate) fn has_numbers_in(&self, column: &str) -> bool {
        let mut types = self.partitioned_by.iter().zip(&self.partition_types);
        types.any(|(name, its_type)| name == column && is_whole_number(its_type))
    }
}
