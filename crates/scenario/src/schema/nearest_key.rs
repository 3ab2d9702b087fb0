//! Guesses which key a misspelt one was meant to be.

/// No key of the format is longer, so a longer word is near none.
const MAX_BYTES: usize = 32;

pub(super) fn nearest(word: &str, known: &[&'static str]) -> Option<&'static str> {
    let word = Some(word.trim().to_lowercase()).filter(|word| word.len() <= MAX_BYTES)?;
    let distances = known.iter().map(|key| (strsim::osa_distance(&word, key), *key));
    distances.filter(|(distance, key)| *distance <= key.len().div_ceil(3)).min().map(|(_, key)| key)
}
