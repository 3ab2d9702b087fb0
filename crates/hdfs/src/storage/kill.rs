//! The injected death of a client.

/// How many changes the present client has made, and how many it may.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KillCountdown {
    limit: Option<u64>,
    changes: u64,
    announced: bool,
}

impl KillCountdown {
    pub(super) fn new(limit: Option<u64>) -> Self {
        Self { limit, ..Self::default() }
    }

    pub(super) fn is_over(&self) -> bool {
        self.limit.is_some_and(|limit| self.changes >= limit)
    }

    pub(crate) fn count_change(&mut self) {
        self.changes += 1;
    }

    /// Gives the number of changes the first time, so that the death is recorded once.
    pub(crate) fn announce(&mut self) -> Option<u64> {
        (self.is_over() && !std::mem::replace(&mut self.announced, true)).then_some(self.changes)
    }
}
