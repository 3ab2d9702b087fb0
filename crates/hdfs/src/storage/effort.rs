//! How much one run may do. A few lines of a scenario can ask for more than any machine holds, as
//! when a directory is copied into itself over and over.

use std::cell::Cell;

use super::Storage;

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
    /// All the others and each [`Chore`], weighed by the time that they take. It runs out only after
    /// [`Storage::limit_work`].
    Work,
}

impl Effort {
    pub const fn most(self) -> u64 {
        match self {
            Self::Events | Self::Entries => 5_000_000,
            Self::Calls => 20_000_000,
            Self::Inodes => 1_000_000,
            Self::ConsoleBytes => 256 << 20,
            Self::Work => 130_000_000,
        }
    }

    const fn weight(self) -> u64 {
        match self {
            Self::Events | Self::ConsoleBytes | Self::Work => 1,
            Self::Entries => 6,
            Self::Calls => 18,
            Self::Inodes => 120,
        }
    }
}

/// Something that takes time, and has no limit of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    StartingFile,
    StartingDirectory,
    /// A call that is written into the trace with its checks.
    RecordedCall,
    /// A listed entry that the caller is given, and does not just count.
    ListedStatus,
    ConsoleLine,
    /// An entry that a call passes, down a path or through a subtree, or that is put in name order.
    ScannedEntry,
    /// A call lists a directory, or is in one for which no recent permission check holds.
    EnteredDirectory,
    /// Of one inode's permissions or quotas.
    Test,
    /// Two of the directories above a change, which each note it.
    ChangedLevels,
    /// For a new directory, a level that lies deeper than any that a scenario may declare.
    ExtremeLevel,
    /// A name that an engine makes up in search of a free one.
    TriedName,
    /// A partition that a catalogue tests or rewrites.
    CatalogEntry,
}

impl Chore {
    /// The [`Effort::Work`] of so many. The weights are fitted to measured times; see `docs/limits.md`.
    pub const fn work(self, count: u64) -> u64 {
        count.saturating_mul(match self {
            Self::ChangedLevels => 1,
            Self::ScannedEntry => 3,
            Self::ConsoleLine => 5,
            Self::CatalogEntry => 14,
            Self::Test => 20,
            Self::ListedStatus | Self::EnteredDirectory => 22,
            Self::RecordedCall => 26,
            Self::TriedName => 45,
            Self::StartingFile => 70,
            Self::ExtremeLevel => 100,
            Self::StartingDirectory => 170,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    spent: [u64; Effort::Work as usize],
    /// Code that only looks at the tree adds to it too.
    work: Cell<u64>,
    limits_work: bool,
    /// The first that ran out.
    first_exhausted: Option<Effort>,
}

impl Budget {
    #[inline(always)]
    pub(crate) fn spend(&mut self, effort: Effort, amount: usize) {
        self.add(effort, amount as u64);
    }

    /// For what is counted elsewhere.
    #[inline(always)]
    pub(crate) fn check(&mut self, effort: Effort, total: u64) {
        let known = self.spent.get(effort as usize).copied().unwrap_or(total);
        self.add(effort, total.saturating_sub(known));
    }

    #[inline(always)]
    pub(super) fn exhausted(&self) -> Option<Effort> {
        let is_over = self.limits_work && self.work.get() > Effort::Work.most();
        self.first_exhausted.or(is_over.then_some(Effort::Work))
    }

    #[inline(always)]
    fn add(&mut self, effort: Effort, amount: u64) {
        let Some(spent) = self.spent.get_mut(effort as usize) else { return };
        *spent += amount;
        if *spent > effort.most() {
            self.run_out(effort);
        }
        self.add_work(amount * effort.weight());
    }

    #[cold]
    fn run_out(&mut self, effort: Effort) {
        self.first_exhausted = self.exhausted().or(Some(effort));
    }

    #[inline(always)]
    fn add_work(&self, work: u64) {
        self.work.set(self.work.get().saturating_add(work));
    }
}

impl Storage {
    /// Lets [`Effort::Work`] run out. Call it once the starting tree is laid down, which then counts too.
    pub fn limit_work(&mut self) {
        self.budget.limits_work = true;
        let view = self.latest();
        for all in view.file_systems().map(|system| view.root(system).summary()) {
            self.budget.add_work(Chore::StartingFile.work(all.files));
            self.budget.add_work(Chore::StartingDirectory.work(all.directories));
        }
    }

    #[inline]
    pub fn count_chores(&self, chore: Chore, count: usize) {
        self.budget.add_work(chore.work(count as u64));
    }

    /// The [`Effort::Work`] so far.
    pub fn work(&self) -> u64 {
        self.budget.work.get()
    }
}
