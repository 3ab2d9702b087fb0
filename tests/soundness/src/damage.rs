//! What a fuzzer does to a sound text.

use crate::Dice;

const ODD: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "'",
    "\"",
    "`",
    "\\",
    ";",
    ",",
    ".",
    "..",
    "=",
    ":",
    "/",
    "//",
    "*",
    "?",
    "-",
    "--",
    "#",
    "<",
    ">",
    "|",
    "$",
    "${",
    "${a}",
    "/*",
    "{a,b/c}",
    "[!a-",
    "，",
    "；",
    "表",
    "İ",
    "ß",
    "😀",
    "\u{a0}",
    "\u{feff}",
    "\u{1b}[",
    "-1",
    "0",
    "1e999",
    "2147483648",
    "9223372036854775807",
    "99999999999999999999",
    "file:",
    "s3a://",
    "hdfs://",
];

/// The sample with a few words or letters dropped, doubled, or replaced by odd ones or by some of `donor`.
pub fn damaged(dice: &mut Dice, sample: &str, donor: &str) -> String {
    let (mut pieces, spare) = (split(sample), split(donor));
    for _ in 0..=dice.below(3) {
        let start = dice.below(pieces.len());
        let end = pieces.len().min(start + dice.below(3));
        let own = pieces.get(start..end).unwrap_or_default();
        let from = dice.below(spare.len());
        let new: Vec<&str> = match dice.below(6) {
            0 => own.repeat(2 + dice.below(3)),
            1 => own.iter().filter_map(|piece| piece.get(dice.below(piece.len())..)).collect(),
            2 => spare.iter().skip(from).take(1 + dice.below(40)).copied().collect(),
            3 => spare.get(from).copied().into_iter().collect(),
            _ => vec![dice.pick(ODD)],
        };
        pieces.splice(start..end, new);
    }
    pieces.concat()
}

/// Words, and each mark between them.
fn split(text: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len());
        let (piece, later) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = later;
    }
    pieces
}
