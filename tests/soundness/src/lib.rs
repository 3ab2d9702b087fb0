//! Scenarios and damaged texts that follow from a seed, the same on every machine.

mod damage;
mod dice;
mod generate;

use std::hash::{DefaultHasher, Hasher};

pub use damage::damaged;
pub use dice::Dice;
pub use generate::scenario;

/// A hash of every event, with all its inputs, and of the outcome, for each of some scenarios.
pub fn fingerprints() -> Vec<String> {
    let fingerprint = |seed| {
        let played = movelab_scenario::play(&scenario(seed));
        let mut hasher = DefaultHasher::new();
        hasher.write(format!("{:?}", played.map(|run| (run.outcome(), run.trace))).as_bytes());
        format!("{seed}:{:x}", hasher.finish())
    };
    (0..200).map(fingerprint).collect()
}
