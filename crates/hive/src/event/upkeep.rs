//! What happens to temporary tables and views, and in the statements that keep a table in order.

use std::rc::Rc;

use movelab_hdfs::{Path, Reading};

/// Names are `db.table`, and `db.table/dt=1` for a partition.
#[derive(Clone, Debug, PartialEq)]
pub enum Upkeep {
    TemporaryCreated {
        name: Rc<str>,
        location: Path,
        is_in_scratch: bool,
        hides_table: bool,
    },
    TemporaryDropped {
        name: Rc<str>,
    },
    ViewCreated {
        name: Rc<str>,
        temporary: bool,
    },
    ViewDropped {
        name: Rc<str>,
    },
    /// The query reads these views, and so their tables.
    ViewsRead {
        names: Vec<String>,
    },
    /// A condition on its partitions prunes none, because of `unix_timestamp`.
    Unpruned {
        table: Rc<str>,
    },
    /// The job reads so many of the table's partitions, and a join then drops all rows of the idle ones.
    FilteredLate {
        table: Rc<str>,
        read: usize,
        idle: usize,
    },
    /// The merge job gives each compressed text file a task of its own.
    CompressedNotMerged,
    /// Its name is not as its columns' types would have it.
    StatisticsMissPartition {
        partition: Rc<str>,
    },
    /// A target of a multi-insert wants these partitions of the table too, and the job does not read them.
    Overlooked {
        table: Rc<str>,
        unread: Vec<Path>,
        bytes: u64,
    },
    /// An anti join drops rows of the table that belong in the result: all those under the paths, if `bytes` is known.
    AntiJoinFilters {
        table: Rc<str>,
        paths: Vec<Path>,
        bytes: Option<u64>,
        converts: Reading<bool>,
    },
    /// `MSCK` met this where only partitions should be, and stops unless the setting says otherwise.
    StrayPath {
        path: Path,
        validation: Reading<Rc<str>>,
        stops: bool,
    },
    Repaired {
        table: Rc<str>,
        added: usize,
        dropped: usize,
    },
    Analyzes {
        table: Rc<str>,
        by_job: bool,
    },
    /// A declared table has no stated format, and is taken to have one that can be joined.
    Concatenates {
        location: Path,
        assumes_format: bool,
    },
    Relocated {
        name: Rc<str>,
        from: Path,
        to: Path,
    },
    /// The table's format or properties.
    Redefined {
        table: Rc<str>,
    },
}
