//! Which reducer of a shuffle gets which rows.

use movelab_engine::{Dealing, ReducerCount, total};
use movelab_sql::{Key, Reducers, UNKNOWN_VALUE};

use super::hash::{self, Value};
use super::plan::{TaskInput, by_partition};
use super::{JobOutput, OutputFile, QueryJob};
use crate::metastore::{Table, partition_values};
use crate::session::Session;
use crate::settings;

/// Keys with more values than this for one partition reach every reducer.
const MOST_VALUES: usize = 4096;

/// A shuffle's keys, with what tells their values.
pub(super) struct Shuffle<'a> {
    pub keys: &'a [Key],
    pub source: Option<&'a Table>,
    pub output: Option<&'a JobOutput>,
    pub by_murmur: bool,
    /// The keys are hashed together, as the bytes that they are sorted by.
    pub is_uniform: bool,
    pub nulls_last: bool,
    /// The step's sizes are the best guess at uneven shares, if there is one for each reducer.
    pub has_given_sizes: bool,
}

impl Shuffle<'_> {
    /// Which of the target's dynamic partition columns the key is.
    fn dynamic_index(&self, key: &Key) -> Option<usize> {
        let (Key::Column { name, from_end }, columns) = (key, &self.output?.dynamic_columns) else {
            return None;
        };
        let by_place = from_end.and_then(|place| columns.len().checked_sub(place + 1));
        by_place.or_else(|| columns.iter().position(|column| column == name))
    }

    fn type_in_target(&self, index: usize) -> &str {
        self.output.and_then(|output| output.dynamic_types.get(index)).map_or("string", String::as_str)
    }

    fn type_in_source(&self, column: &str) -> Option<&str> {
        let table = self.source?;
        let index = table.partitioned_by.iter().position(|other| other == column)?;
        Some(table.partition_types.get(index).map_or("string", String::as_str))
    }

    /// Whether the keys and the target's dynamic columns start alike, for as long as both last.
    fn starts_by_partition(&self) -> bool {
        let columns = self.output.map_or(&[][..], |output| &output.dynamic_columns);
        let is_same = |(index, (key, column)): (usize, (&Key, &String))| {
            self.dynamic_index(key) == Some(index)
                && self.type_in_source(column).is_none_or(|it| it == self.type_in_target(index))
        };
        !columns.is_empty() && !self.keys.is_empty() && self.keys.iter().zip(columns).enumerate().all(is_same)
    }

    /// What a key can be in the rows of one partition, if that can be told without them.
    fn values(&self, key: &Key, partition: &str) -> Option<Vec<Value>> {
        let value_of = |column: &str| Some(partition_values(partition).find(|(name, _)| *name == column)?.1);
        let name = match key.given(&value_of) {
            Key::Column { name, .. } => name,
            Key::Text(text) => return Some(vec![Value::Text(text.clone())]),
            Key::Numbers { first, count, is_bigint } if *count as usize <= MOST_VALUES => {
                let value = |it: i64| if *is_bigint { Value::BigInt(it) } else { Value::Int(it as i32) };
                return Some((0..*count).map(|next| value(i64::from(*first) + i64::from(next))).collect());
            }
            _ => return None,
        };
        let index = self.dynamic_index(key);
        let column = index.and_then(|index| self.output?.dynamic_columns.get(index)).unwrap_or(name);
        let known = partition_values(partition).find(|(other, _)| other == column).map(|(_, value)| value);
        let value = known.or(index.map(|_| UNKNOWN_VALUE.to_owned()))?;
        let column_type = self.type_in_source(column).or(index.map(|index| self.type_in_target(index)));
        Some(vec![Value::of_partition(value, column_type.unwrap_or_default())])
    }

    /// The hash of each combination of values that the partition's rows can have.
    fn hashes(&self, partition: &str) -> Option<Vec<i32>> {
        let mut hashes = vec![(0, Vec::new())];
        for key in self.keys {
            let values = self.values(key, partition).filter(|it| it.len() * hashes.len() <= MOST_VALUES)?;
            let mut longer = Vec::new();
            for (earlier, bytes) in &hashes {
                for value in &values {
                    longer.push((
                        hash::combine(*earlier, value.hash(self.by_murmur)),
                        value.sortable_after(bytes, self.nulls_last),
                    ));
                }
            }
            hashes = longer;
        }
        let chosen = |(combined, bytes): &(i32, Vec<u8>)| match self.is_uniform {
            true => hash::uniform(bytes, self.by_murmur),
            false => *combined,
        };
        (!self.keys.is_empty()).then(|| hashes.iter().map(chosen).collect())
    }

    /// What each reducer gets of what the mappers put out.
    pub fn deal(&self, mappers: &[TaskInput], planned: &ReducerCount) -> (Vec<TaskInput>, Dealing) {
        let count = planned.count() as usize;
        let (shares, range) =
            planned.adjusted().map_or((count, 1), |it| (it.shares as usize, it.range as usize));
        let (mut reducers, mut is_hashed) = (vec![TaskInput::new(); count], true);
        let parts =
            by_partition(&mut mappers.iter().flatten().map(|part| (part.partition.as_str(), part.size)));
        for parts in parts.chunk_by(|one, other| one.0 == other.0) {
            let Some((partition, _)) = parts.first() else { continue };
            let chosen = match self.hashes(partition) {
                Some(hashes) => hashes.iter().map(|hash| hash::reducer_of(*hash, shares) / range).collect(),
                None => {
                    is_hashed = false;
                    Vec::from_iter(0..count)
                }
            };
            let (bytes, ways) = (total(parts.iter().map(|(_, size)| *size)), chosen.len() as u64);
            let keeps_sizes = self.has_given_sizes && !is_hashed && parts.len() == count;
            for (turn, reducer) in chosen.into_iter().enumerate() {
                let even = bytes / ways + u64::from((turn as u64) < bytes % ways);
                let size = parts.get(turn).filter(|_| keeps_sizes).map_or(even, |(_, size)| *size);
                let Some(share) = reducers.get_mut(reducer) else { continue };
                match share.last_mut().filter(|last| last.partition == *partition) {
                    Some(last) => last.size += size,
                    None => share.push(OutputFile { partition: (*partition).to_owned(), size }),
                }
            }
        }
        let is_random = self.keys.is_empty() || self.keys.contains(&Key::Random);
        let unhashed = if is_random { Dealing::ByChance } else { Dealing::ByRows };
        (reducers, if is_hashed { Dealing::ByHash } else { unhashed })
    }
}

impl Session<'_> {
    pub(super) fn shuffle<'a>(
        &self,
        keys: &'a [Key],
        source: Option<&'a Table>,
        output: Option<&'a JobOutput>,
    ) -> Shuffle<'a> {
        let by_murmur = self.traits.hashes_by_murmur.contains(&self.engine());
        Shuffle {
            keys,
            source,
            output,
            by_murmur,
            is_uniform: false,
            nulls_last: false,
            has_given_sizes: false,
        }
    }

    /// Whether Hive makes one shuffle of the query's own and a later one by partition.
    pub(super) fn shuffles_merge(&self, query: &QueryJob<'_>) -> bool {
        let source = query.rows.sources().first().map(|(table, _)| table);
        matches!(query.outputs.as_slice(), [only] if only.buckets.is_none())
            && query.rows.query.is_some_and(|query| !query.sorted_apart)
            && self.shuffle(query.rows.keys(), source, query.outputs.first()).starts_by_partition()
            && self.flag(&settings::MERGE_SHUFFLES).value
    }

    /// The query's own shuffle then goes by partition alone.
    pub(super) fn shuffle_serves_statistics(&self, query: &QueryJob<'_>) -> bool {
        query.column_statistics == Some(Reducers::ByKey) && self.shuffles_merge(query)
    }
}
