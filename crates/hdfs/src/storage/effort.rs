//! How much one run may do. A few lines of a scenario can ask for more than any machine holds, as
//! when a directory is copied into itself over and over.

/// Something that a run uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Events,
    /// To a file system, reads included.
    Calls,
    /// Directory entries that are listed, or held against a pattern.
    Entries,
    /// Files and directories that the steps make, deleted ones included.
    Inodes,
    ConsoleBytes,
}

impl Effort {
    pub const fn most(self) -> u64 {
        match self {
            Self::Events | Self::Entries => 5_000_000,
            Self::Calls => 20_000_000,
            Self::Inodes => 1_000_000,
            Self::ConsoleBytes => 256 << 20,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    spent: [u64; 5],
    /// The first that ran out.
    pub(super) exhausted: Option<Effort>,
}

impl Budget {
    pub(crate) fn spend(&mut self, effort: Effort, amount: usize) {
        let Some(spent) = self.spent.get_mut(effort as usize) else { return };
        *spent += amount as u64;
        let total = *spent;
        self.check(effort, total);
    }

    /// For what is counted elsewhere.
    pub(crate) fn check(&mut self, effort: Effort, total: u64) {
        if total > effort.most() {
            self.exhausted = self.exhausted.or(Some(effort));
        }
    }
}
