//! What a query's job is planned from.

use movelab_hdfs::Path;
use movelab_sql::{Branch, Key, Query, Reducers, Source};

use super::JobOutput;
use super::joins::Joined;
use super::side::Draft;
use crate::Written;
use crate::metastore::Table;
use crate::thrown::{Result, Thrown};

/// Where a query's rows come from.
pub(crate) enum Origin<'a> {
    /// The scenario says what each mapper puts out.
    Given(Vec<Written>),
    Read(Vec<(Table, &'a Source)>),
}

pub(crate) struct Rows<'a> {
    pub origin: Origin<'a>,
    /// Absent where mappers only pass the rows on.
    pub query: Option<&'a Query>,
    /// In a multi-insert, the query of each target. `query` then reads what any of them wants.
    pub of_targets: Vec<&'a Query>,
    pub joined: Option<Joined<'a>>,
    /// The statement spells them out, so one mapper writes all that is given.
    pub are_made: bool,
}

impl<'a> Rows<'a> {
    pub fn of(origin: Origin<'a>, query: Option<&'a Query>) -> Self {
        Self { origin, query, of_targets: Vec::new(), joined: None, are_made: false }
    }

    pub fn reducers(&self) -> Reducers {
        self.query.map_or(Reducers::None, |query| self.reducers_of(query))
    }

    /// Of the query itself, or of one target's.
    pub fn reducers_of(&self, query: &Query) -> Reducers {
        self.joined.as_ref().filter(|_| query.ends_in_join()).map_or(query.reducers, |it| it.after_last_join)
    }

    /// Whether the draft has a shuffle by the time that Hive comes to this target.
    pub fn has_reducers_at(&self, target: usize, plans_filtered_last: bool) -> bool {
        let turn = |index: usize, query: &Query| (plans_filtered_last && !query.takes_whole_table, index);
        let Some(own) = self.of_targets.get(target) else { return self.drafted_reducers() };
        let mut all = self.of_targets.iter().enumerate();
        all.any(|(index, query)| query.reducers != Reducers::None && turn(index, query) <= turn(target, own))
    }

    /// Hive plans merging and column statistics before it turns joins into map joins.
    pub fn drafted_reducers(&self) -> bool {
        self.has_reducers() || self.joined.as_ref().is_some_and(|joined| joined.was_converted)
    }

    /// Hive's optimiser looks at hints once every result has its staging directory.
    pub fn check_hints(&self) -> Result {
        match self.joined.as_ref().is_some_and(|joined| joined.has_wrong_hint) {
            true => Err(Thrown::numbered(10057, "MAPJOIN cannot be performed with OUTER JOIN")),
            false => Ok(()),
        }
    }

    /// The sources that map joins hold in memory.
    pub fn held(&self) -> &[(Table, &'a Source)] {
        self.joined.as_ref().map_or(&[], |joined| &joined.held)
    }

    /// On MapReduce, if the query has several stages.
    pub(super) fn last_job(&self) -> Option<(&Joined<'a>, &Draft)> {
        self.joined.as_ref().and_then(|joined| Some((joined, joined.jobs.last()?)))
    }

    pub fn has_reducers(&self) -> bool {
        self.reducers() != Reducers::None
    }

    pub fn keys(&self) -> &'a [Key] {
        self.query.map_or(&[], |query| &query.keys)
    }

    pub fn branches(&self) -> &[Branch] {
        let of_joins = self.joined.as_ref().map(|joined| &joined.branches);
        of_joins.or(self.query.map(|query| &query.branches)).map_or(&[], Vec::as_slice)
    }

    pub fn sources(&self) -> &[(Table, &'a Source)] {
        if let Origin::Read(sources) = &self.origin { sources } else { &[] }
    }
}

impl QueryJob<'_> {
    /// Whether a target adds a shuffle after the query's last stage.
    pub fn target_shuffles(&self) -> bool {
        self.sorts_partitions || self.outputs.iter().any(|output| output.buckets.is_some())
    }
}

/// The job that writes a query's rows.
pub(crate) struct QueryJob<'a> {
    pub rows: &'a Rows<'a>,
    pub outputs: Vec<JobOutput>,
    /// All rows of a dynamic partition go to one reducer.
    pub sorts_partitions: bool,
    /// How column statistics are summed up, if they are gathered: for the table, or by partition.
    pub column_statistics: Option<Reducers>,
    /// Where they are written, if that is not in scratch.
    pub statistics_output: Option<Path>,
}
