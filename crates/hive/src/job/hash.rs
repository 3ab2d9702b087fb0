//! The hash of a shuffle's keys, which chooses a row's reducer and so the name of its file.

use movelab_sql::DEFAULT_PARTITION;

const MURMUR_SEED: u32 = 104_729;

/// A key's value, by how Hive hashes it.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Text(String),
    Int(i32),
    BigInt(i64),
}

impl Value {
    pub fn of_partition(value: String, column_type: &str) -> Self {
        let typed = match column_type {
            _ if value == DEFAULT_PARTITION => None,
            "int" | "integer" | "smallint" | "tinyint" => value.parse().ok().map(Self::Int),
            "bigint" => value.parse().ok().map(Self::BigInt),
            "date" => days_since_1970(&value).map(Self::Int),
            _ => Some(Self::Text(value)),
        };
        typed.unwrap_or(Self::Null)
    }

    pub fn hash(&self, by_murmur: bool) -> i32 {
        match (self, by_murmur) {
            (Self::Null, _) => 0,
            (Self::Text(text), false) => text.bytes().fold(0, |hash, byte| combine(hash, signed(byte))),
            (Self::Int(number), false) => *number,
            (Self::BigInt(number), false) => (number ^ (number >> 32)) as i32,
            (Self::Text(text), true) => murmur(text.as_bytes(), MURMUR_SEED),
            (Self::Int(number), true) => murmur(&number.to_be_bytes(), MURMUR_SEED),
            (Self::BigInt(number), true) => murmur(&number.to_be_bytes(), MURMUR_SEED),
        }
    }

    /// `BinarySortableSerDe`: a mark that sets nulls apart, then bytes that sort as it does.
    pub(super) fn sortable_after(&self, earlier: &[u8], nulls_last: bool) -> Vec<u8> {
        let mark = &[u8::from((*self == Self::Null) == nulls_last)];
        let own: &[&[u8]] = match self {
            Self::Null => &[earlier, mark],
            Self::Text(text) => &[earlier, mark, text.as_bytes(), &[0]],
            Self::Int(number) => &[earlier, mark, &(number ^ i32::MIN).to_be_bytes()],
            Self::BigInt(number) => &[earlier, mark, &(number ^ i64::MIN).to_be_bytes()],
        };
        own.concat()
    }
}

/// The hash of a whole sort key: Murmur3, or else its forerunner.
pub(super) fn uniform(bytes: &[u8], by_murmur3: bool) -> i32 {
    if by_murmur3 {
        return murmur(bytes, 0);
    }
    let mixed = |word: u32| word.wrapping_mul(0x5bd1_e995);
    let (blocks, tail) = bytes.as_chunks::<4>();
    let mut hash = blocks.iter().fold(bytes.len() as u32, |hash, block| {
        let block = mixed(u32::from_le_bytes(*block));
        mixed(hash) ^ mixed(block ^ (block >> 24))
    });
    if !tail.is_empty() {
        // Hadoop takes these last bytes with the highest first.
        hash = mixed(hash ^ tail.iter().fold(0, |block, byte| (block << 8) ^ signed(*byte)) as u32);
    }
    hash = mixed(hash ^ (hash >> 13));
    (hash ^ (hash >> 15)) as i32
}

/// The hash of some keys, with one more.
pub(super) fn combine(earlier: i32, next: i32) -> i32 {
    earlier.wrapping_mul(31).wrapping_add(next)
}

pub(super) fn reducer_of(hash: i32, reducers: usize) -> usize {
    (hash & i32::MAX) as usize % reducers.max(1)
}

fn signed(byte: u8) -> i32 {
    i32::from(byte as i8)
}

/// The 32-bit Murmur3, but that Hive takes the last one to three bytes with their signs.
fn murmur(bytes: &[u8], seed: u32) -> i32 {
    let scrambled = |block: u32| block.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
    let (blocks, tail) = bytes.as_chunks::<4>();
    let mut hash = blocks.iter().fold(seed, |hash, block| {
        (hash ^ scrambled(u32::from_le_bytes(*block)))
            .rotate_left(13)
            .wrapping_mul(5)
            .wrapping_add(0xe654_6b64)
    });
    let last = tail.iter().zip([0, 8, 16]).fold(0, |block, (byte, shift)| block ^ (signed(*byte) << shift));
    hash ^= scrambled(last as u32) ^ bytes.len() as u32;
    hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
    (hash ^ (hash >> 16)) as i32
}

fn days_since_1970(date: &str) -> Option<i32> {
    let mut parts = date.splitn(3, '-').map(|part| part.parse::<u16>().ok().map(i32::from));
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
    // In years that start in March, the leap day comes last.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    Some(year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_by_its_columns_type() {
        let read = |value: &str, column_type| Value::of_partition(value.to_owned(), column_type);
        assert_eq!(
            [read("1970-01-01", "date"), read("2000-03-01", "date")],
            [Value::Int(0), Value::Int(11_017)]
        );
        assert_eq!([read("07", "int"), read("07", "string")], [Value::Int(7), Value::Text("07".into())]);
        assert_eq!([read("x", "bigint"), read(DEFAULT_PARTITION, "string")], [Value::Null, Value::Null]);
    }
}
