//! Which tasks write one result of a query, and the files of each.

use movelab_engine::settings::OUTPUT_SIZES;
use movelab_engine::{Dealing, Engine, ReducerCount, output_sizes, total};
use movelab_sql::{DEFAULT_PARTITION, Key, Query, Reducers, Sorting, UNKNOWN_VALUE};

use super::input::size_of;
use super::named_rows::{kept_by, with_values};
use super::plan::{Part, TaskInput, task_input};
use super::row_filters::wanted_rows;
use super::shuffle::Shuffle;
use super::{JobOutput, OutputFile, QueryJob};
use crate::metastore::{partition_name, partition_values};
use crate::session::Session;
use crate::thrown::Result;
use crate::{Fact, NotModelled};

/// `0` and the end of its line.
pub(super) const SMALLEST_ROW: u64 = 2;

pub(super) struct Writers {
    pub reducers: Option<ReducerCount>,
    pub dealing: Option<Dealing>,
    /// For each task, what it writes.
    pub files: Vec<Vec<OutputFile>>,
}

impl Session<'_> {
    /// `own` is this result's query in a multi-insert.
    pub(super) fn plan_writers(
        &mut self,
        query: &QueryJob<'_>,
        part: &Part<'_>,
        own: Option<&Query>,
        output: &JobOutput,
        mappers: &[TaskInput],
    ) -> Result<Writers> {
        let filtered = own.filter(|_| part.given.is_none()).map(|own| kept_by(own, mappers));
        let mappers = filtered.as_deref().unwrap_or(mappers);
        let own = own.filter(|_| output.branch.is_none());
        let (reducers, keys, sorting) = match own {
            Some(own) => (query.rows.reducers_of(own), own.keys.as_slice(), own.sorting),
            None => (part.reducers, part.keys, part.sorting),
        };
        let columns = &output.dynamic_columns;
        let is_sorted = query.sorts_partitions && !columns.is_empty();
        let bytes = total(mappers.iter().flatten().map(|part| part.size));
        let reducers = match (output.buckets, reducers) {
            (Some(count), _) => Some(ReducerCount::Buckets(count)),
            (None, Reducers::None) if !is_sorted => None,
            (None, Reducers::Single) if !is_sorted => Some(ReducerCount::Single),
            _ => {
                let sorts = sorting != Sorting::Nothing || is_sorted || self.shuffle_serves_statistics(query);
                Some(self.reducers_by_key(bytes, self.counted_in(part.sources), sorts)?)
            }
        };
        let wanted = wanted_rows(mappers);
        let mappers = wanted.as_deref().unwrap_or(mappers);
        let sized = self.sized(query, part, output, mappers);
        let selected = own.or(query.rows.query).filter(|_| sized.is_none());
        let named = selected.and_then(|it| with_values(it, columns, part.given.is_some(), mappers));
        let mappers = sized.as_deref().or(named.as_deref()).unwrap_or(mappers);
        let (mut dealt, mut dealing) = (None, None);
        if let Some(planned) = &reducers {
            let count = planned.count();
            self.check_task_count(count)?;
            let by_columns =
                Vec::from_iter(columns.iter().map(|it| Key::Column { name: it.clone(), from_end: None }));
            let serves_statistics = self.shuffle_serves_statistics(query);
            let loses_keys = !is_sorted && serves_statistics && keys.len() > columns.len();
            let is_merged = serves_statistics || (is_sorted && self.shuffles_merge(query));
            // Of two shuffles that become one, the shorter keys choose the reducer and the longer ones sort.
            let is_shorter = is_merged && keys.len() < columns.len();
            let keys = match output.buckets {
                Some(_) => &[Key::Other],
                None if (is_sorted || loses_keys) && !is_shorter => by_columns.as_slice(),
                None => keys,
            };
            let is_sorted_apart = query.rows.query.is_some_and(|query| query.sorted_apart);
            let sorts_by_keys =
                (sorting == Sorting::Keys || is_sorted || is_merged) && !is_shorter && !is_sorted_apart;
            // The sort by partition puts nulls first, whatever the rest of the plan does.
            let is_own_order = !is_sorted || serves_statistics || (is_merged && sorting == Sorting::Keys);
            let nulls_last = self.traits.sorts_nulls_last && is_own_order;
            let is_uniform = sorts_by_keys
                && self.engine() == Engine::Tez
                && matches!(planned, ReducerCount::Estimated { .. });
            let is_cast = is_sorted && self.traits.sorts_by_target_types;
            let source = part.sources.first().or(query.rows.sources().first()).filter(|_| !is_cast);
            let shuffle = Shuffle {
                is_uniform,
                nulls_last,
                has_given_sizes: part.given.is_some(),
                ..self.shuffle(keys, source.map(|(table, _)| table), Some(output))
            };
            let (shares, how) = shuffle.deal(mappers, planned);
            dealing = (count > 1).then_some(if loses_keys { Dealing::ByPartitionAlone } else { how });
            dealt = Some(shares);
        }
        let mut files = self.files_of(dealt.as_deref().unwrap_or(mappers), output);
        if part.given.is_none() && sized.is_none() {
            let divisor = size_of(&self.number(&movelab_engine::settings::OUTPUT_DIVISOR)?).max(1);
            files.iter_mut().flatten().for_each(|file| file.size = file.size.div_ceil(divisor));
        }
        let gives_a_row =
            selected.is_some_and(|it| it.gives_a_row) && columns.is_empty() && part.given.is_none();
        if let ([only], true) = (files.as_mut_slice(), gives_a_row && bytes == 0) {
            *only = vec![OutputFile { partition: String::new(), size: SMALLEST_ROW }];
        }
        Ok(Writers { reducers, dealing, files })
    }

    /// What the mappers put out for this result, if the settings say how large it is. Branches share it evenly.
    fn sized(
        &self,
        query: &QueryJob<'_>,
        part: &Part<'_>,
        output: &JobOutput,
        mappers: &[TaskInput],
    ) -> Option<Vec<TaskInput>> {
        let value = self.conf.lookup(OUTPUT_SIZES.key).filter(|_| part.given.is_none())?.value;
        let target = part.outputs.iter().position(|other| std::ptr::eq(other, output))?;
        let mut sizes = output_sizes::read(&value, target)?;
        let ways = output.branch.as_ref().map_or(1, |_| query.rows.branches().len().max(1) as u64);
        sizes.iter_mut().for_each(|(_, bytes)| *bytes = bytes.div_ceil(ways));
        let read =
            mappers.iter().map(|share| share.iter().map(|it| (it.partition.as_str(), it.size)).collect());
        let written = output_sizes::shared_out(&sizes, &Vec::from_iter(read));
        Some(written.into_iter().map(|share| task_input(&mut share.into_iter())).collect())
    }

    /// A dynamic column takes its value from the source's partition column of the same name.
    fn files_of(&mut self, shares: &[TaskInput], output: &JobOutput) -> Vec<Vec<OutputFile>> {
        let (dynamic_columns, traits) = (&output.dynamic_columns, self.traits);
        let (mut assumed, mut unconverted, skips_empty) = (None, None, self.engine() == Engine::Tez);
        let mut target_of = |source: &str| {
            let value_of = |column: &String| {
                partition_values(source).find(|(name, _)| name == column).map(|(_, value)| value)
            };
            let known: Vec<_> = dynamic_columns.iter().map(value_of).collect();
            let values: Vec<_> =
                known.iter().map(|value| value.as_deref().unwrap_or(UNKNOWN_VALUE).to_owned()).collect();
            let mut converted = values.clone();
            for (value, its_type) in converted.iter_mut().zip(&output.dynamic_types) {
                if value != DEFAULT_PARTITION {
                    *value = traits.partition_value(its_type, value, false).unwrap_or_default();
                }
            }
            let name = partition_name(
                dynamic_columns,
                if traits.converts_dynamic_values { &converted } else { &values },
            );
            if !traits.converts_dynamic_values && converted != values {
                unconverted = Some(name.clone());
            }
            if known.contains(&None) {
                assumed = Some(name.as_str().into());
            }
            name
        };
        let files_of_task = |share: &TaskInput| {
            // With no dynamic partitions a task of MapReduce writes its file even when it has no rows.
            if dynamic_columns.is_empty() {
                let size = total(share.iter().map(|part| part.size));
                return Vec::from_iter(
                    (size > 0 || !skips_empty).then(|| OutputFile { partition: String::new(), size }),
                );
            }
            let filled = share.iter().filter(|part| part.size > 0);
            let targets = Vec::from_iter(filled.map(|part| (target_of(&part.partition), part.size)));
            task_input(&mut targets.iter().map(|(partition, size)| (partition.as_str(), *size)))
        };
        let files = shares.iter().map(files_of_task).collect();
        self.query.unconverted = self.query.unconverted.take().or(unconverted);
        if let Some(assumed) = assumed {
            self.query.assumes_values = true;
            self.note(Fact::NotModelled(NotModelled::PartitionValues { assumed }));
        }
        files
    }
}
