//! Seeded choices that do not depend on the width of `usize`.

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// From 0, and 0 if there is no choice.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.u64(..bound.max(1) as u64) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices.get(self.below(choices.len())).copied().unwrap_or_default()
    }

    /// One of the choices that `|` separates.
    pub fn word<'a>(&mut self, choices: &'a str) -> &'a str {
        self.pick(&choices.split('|').collect::<Vec<_>>())
    }
}
