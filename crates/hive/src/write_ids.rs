//! What the metastore keeps of a transactional table.

use movelab_engine::warehouse::write_of;
use movelab_hdfs::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transactional {
    Full,
    InsertOnly,
}

/// The write ids that a table has handed out.
#[derive(Clone, Debug, Default)]
pub(crate) struct WriteLog {
    pub last: u64,
    pub aborted: Vec<u64>,
}

impl WriteLog {
    /// Numbering goes on after the directories that a table starts with.
    pub fn found_in(table: Node<'_>) -> Self {
        let ids = table.walk().filter(|node| node.is_directory()).filter_map(|node| write_of(node.name()));
        Self { last: ids.map(|(id, _)| id).max().unwrap_or(0), aborted: Vec::new() }
    }

    pub fn next_id(&self) -> u64 {
        self.last.saturating_add(1)
    }

    /// The log of a table that the write with this id has just made.
    pub fn starting_with(id: u64) -> Self {
        Self { last: id, aborted: Vec::new() }
    }
}
