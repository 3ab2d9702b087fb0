//! How much one run may do. A few lines of a scenario can ask for more than any machine holds, as
//! when a directory is copied into itself over and over.

use super::Storage;

/// The work of a new file, where an event, a call or a listed entry is 1.
const INODE_WORK: u64 = 10;
const CONSOLE_BYTES_PER_WORK: u64 = 16;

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
    /// All the others, weighed by the time that they take. It runs out only after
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
            Self::Work => 10_000_000,
        }
    }

    const fn work(self, amount: u64) -> u64 {
        match self {
            Self::Events | Self::Calls | Self::Entries | Self::Work => amount,
            Self::Inodes => amount * INODE_WORK,
            Self::ConsoleBytes => amount / CONSOLE_BYTES_PER_WORK,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    spent: [u64; Effort::Work as usize],
    work: u64,
    limits_work: bool,
    /// The first that ran out.
    pub(super) exhausted: Option<Effort>,
}

impl Budget {
    pub(crate) fn spend(&mut self, effort: Effort, amount: usize) {
        self.add(effort, amount as u64);
    }

    /// For what is counted elsewhere.
    pub(crate) fn check(&mut self, effort: Effort, total: u64) {
        let known = self.spent.get(effort as usize).copied().unwrap_or(total);
        self.add(effort, total.saturating_sub(known));
    }

    /// The files of one directory share the walk down to it. Each new directory needs its own, so it
    /// costs a file's work for every level of its depth.
    pub(crate) fn spend_on_inodes(&mut self, count: usize, directory_depth: Option<usize>) {
        let levels_above = directory_depth.unwrap_or(0).saturating_sub(1);
        self.work += Effort::Inodes.work((count * levels_above) as u64);
        self.spend(Effort::Inodes, count);
    }

    #[inline(always)]
    fn add(&mut self, effort: Effort, amount: u64) {
        let Some(spent) = self.spent.get_mut(effort as usize) else { return };
        *spent += amount;
        self.work += effort.work(amount);
        if *spent > effort.most() {
            self.exhausted.get_or_insert(effort);
        } else if self.limits_work && self.work > Effort::Work.most() {
            self.exhausted.get_or_insert(Effort::Work);
        }
    }
}

impl Storage {
    /// Lets [`Effort::Work`] run out. Call it once the starting tree is laid down, which then counts too.
    pub fn limit_work(&mut self) {
        self.budget.limits_work = true;
        self.budget.work += Effort::Inodes.work(self.tree.next_id().index() as u64);
    }

    /// The [`Effort::Work`] so far.
    pub fn work(&self) -> u64 {
        self.budget.work
    }
}
