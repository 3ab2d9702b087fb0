//! Numbers and sizes as people read them. They look the same in every language.

const UNITS: [(&str, u64); 5] =
    [("PB", 1 << 50), ("TB", 1 << 40), ("GB", 1 << 30), ("MB", 1 << 20), ("KB", 1 << 10)];

/// `41,943,040`
pub fn number(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// `40 MB`, `1.5 KB` or `12 B`, in powers of 1024 and cut off after one decimal.
pub fn size(bytes: u64) -> String {
    let (name, unit) = UNITS.into_iter().find(|(_, unit)| bytes >= *unit).unwrap_or(("B", 1));
    match bytes % unit * 10 / unit {
        0 => format!("{} {name}", bytes / unit),
        tenths => format!("{}.{tenths} {name}", bytes / unit),
    }
}

/// `40 MB (41,943,040)`, for sizes that are compared: one byte can decide.
pub fn exact_size(bytes: u64) -> String {
    match bytes {
        0..1024 => size(bytes),
        _ => format!("{} ({})", size(bytes), number(bytes)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_short_or_exact() {
        assert_eq!(
            [0, 1023, 1024, 1536, 16_000_000].map(size),
            ["0 B", "1023 B", "1 KB", "1.5 KB", "15.2 MB"]
        );
        assert_eq!(exact_size(40 << 20), "40 MB (41,943,040)");
        assert_eq!(exact_size((32 << 20) + 1), "32 MB (33,554,433)");
        assert_eq!(exact_size(12), "12 B");
        assert_eq!(exact_size(u64::MAX), "16383.9 PB (18,446,744,073,709,551,615)");
    }
}
