//! The files that each task writes: one for each partition that it has rows of.

use std::collections::BTreeMap;
use std::rc::Rc;

use movelab_engine::output_sizes;
use movelab_engine::settings::{OUTPUT_DIVISOR, OUTPUT_SIZES};
use movelab_engine::{Job, JobKind, Split};
use movelab_hive::{Fact, NotModelled, partition_name, partition_values};
use movelab_sql::UNKNOWN_VALUE;
use movelab_sql::spark::{Selected, Value};

use super::{Share, Source, Task, even_parts, summed};
use crate::session::Session;
use crate::settings::MAX_RECORDS;
use crate::thrown::Result;

/// How a job's files are sorted into directories.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub columns: Vec<String>,
    /// The values of the leading columns. The others come from the rows.
    pub static_values: Vec<String>,
    /// Those are found by their names, and not at the end of the select list.
    pub is_by_name: bool,
    pub buckets: Option<u64>,
}

impl Layout {
    pub fn dynamic_columns(&self) -> &[String] {
        self.columns.get(self.static_values.len()..).unwrap_or_default()
    }

    /// `dt=1`, or nothing.
    pub fn static_name(&self) -> String {
        partition_name(&self.columns, &self.static_values)
    }

    /// Such a task opens its file before it has a row.
    pub fn is_flat(&self) -> bool {
        self.columns.is_empty() && self.buckets.is_none()
    }

    /// The partition that the rows of one of the source's go to, and whether all its values are known.
    fn partition_for(&self, source: &str, selected: &[Selected]) -> (String, bool) {
        let of_source =
            |column: &str| partition_values(source).find(|(name, _)| *name == column).map(|(_, it)| it);
        let dynamic = self.dynamic_columns();
        let known = dynamic.iter().enumerate().map(|(index, column)| {
            let item = match self.is_by_name {
                true => selected.iter().find(|item| item.alias.as_ref() == Some(column)),
                false => selected
                    .iter()
                    .rev()
                    .take_while(|it| it.value != Value::All)
                    .nth(dynamic.len() - 1 - index),
            };
            match item.map(|item| &item.value) {
                Some(Value::Constant(value)) => Some(value.clone()),
                Some(Value::Column(name)) => of_source(name).or_else(|| of_source(column)),
                _ => of_source(column),
            }
        });
        let known = Vec::from_iter(known);
        let values = known.iter().map(|value| value.clone().unwrap_or_else(|| UNKNOWN_VALUE.to_owned()));
        let values = Vec::from_iter(self.static_values.iter().cloned().chain(values));
        (partition_name(&self.columns, &values), !known.contains(&None))
    }
}

pub(crate) struct File {
    /// Its directories under the output, or nothing.
    pub partition: Rc<str>,
    pub bytes: u64,
    pub bucket: Option<u32>,
    /// From 0, among the task's files of this partition and bucket.
    pub number: u32,
}

impl Session<'_> {
    /// The job, and for each of its last tasks the files that it writes.
    pub(crate) fn plan_files(
        &mut self,
        mut source: Source<'_>,
        layout: &Layout,
    ) -> Result<(Job, Vec<Vec<File>>)> {
        let split = self.split_input(JobKind::Query, &mut source);
        let (mut job, tasks) = split
            .map_err(|it| if source.rows.has_shuffle() { self.refusals.under_shuffle(it) } else { it })?;
        let tasks = self.sized(&tasks, source.rows.target).filter(|_| source.reads_tables()).unwrap_or(tasks);
        let mut tasks = self.rearrange(&source, &mut job, tasks)?;
        if tasks.is_empty() {
            job.splits.push(Split::default());
            tasks.push(Task::new());
        }
        let tasks = self.by_target_partition(tasks, layout, &source)?;
        let most_rows = self.conf.long(&MAX_RECORDS)?.value;
        let row_bytes = if most_rows > 0 || layout.buckets.is_some() { self.row_bytes()? } else { 1 };
        let most_bytes =
            if most_rows > 0 { most_rows.unsigned_abs().saturating_mul(row_bytes) } else { u64::MAX };
        let mut all = Vec::with_capacity(tasks.len());
        for task in tasks {
            let mut files = Vec::with_capacity(task.len());
            for Share { partition, bytes } in task {
                for (bucket, bytes) in (0..).zip(even_parts(bytes, layout.buckets.unwrap_or(1), row_bytes)) {
                    let (count, bucket) = (bytes.div_ceil(most_bytes), layout.buckets.and(Some(bucket)));
                    self.check_task_count(count.saturating_add((job.outputs.len() + files.len()) as u64))?;
                    files.extend((0..count).map(|number| File {
                        partition: partition.clone(),
                        bytes: most_bytes.min(bytes - number * most_bytes),
                        bucket,
                        number: number as u32,
                    }));
                }
            }
            // The first task writes a file even without rows, so that there is one with the schema.
            if all.is_empty() && files.is_empty() && layout.is_flat() {
                files.push(File { partition: "".into(), bytes: 0, bucket: None, number: 0 });
            }
            job.outputs.extend(files.iter().map(|file| file.bytes));
            all.push(files);
        }
        Ok((job, all))
    }

    /// What the tasks put out, if the settings say how large the result is.
    fn sized(&self, tasks: &[Task], target: usize) -> Option<Vec<Task>> {
        let value = self.conf.lookup(OUTPUT_SIZES.key)?.value;
        let sizes = output_sizes::read(&value, target)?;
        let read = tasks.iter().map(|task| task.iter().map(|it| (&*it.partition, it.bytes)).collect());
        let share = |(partition, bytes): (&str, u64)| Share { partition: partition.into(), bytes };
        let written = output_sizes::shared_out(&sizes, &Vec::from_iter(read));
        Some(written.into_iter().map(|task| summed(task.into_iter().map(share).collect())).collect())
    }

    /// The same bytes as they are written, by the partitions of the target.
    fn by_target_partition(
        &mut self,
        mut tasks: Vec<Task>,
        layout: &Layout,
        source: &Source<'_>,
    ) -> Result<Vec<Task>> {
        let divisor = if source.reads_tables() {
            self.conf.long(&OUTPUT_DIVISOR)?.value.max(1).unsigned_abs()
        } else {
            1
        };
        let (mut targets, mut assumed) = (BTreeMap::<Rc<str>, Rc<str>>::new(), None);
        for share in tasks.iter_mut().flatten() {
            let target = targets.entry(share.partition.clone()).or_insert_with(|| {
                let (name, is_known) = layout.partition_for(&share.partition, &source.rows.shape.selected);
                assumed = assumed.take().or((!is_known).then(|| name.as_str().into()));
                name.into()
            });
            *share = Share { partition: target.clone(), bytes: share.bytes.div_ceil(divisor) };
        }
        if let Some(assumed) = assumed {
            self.note_as_hive(Fact::NotModelled(NotModelled::PartitionValues { assumed }));
        }
        Ok(tasks.into_iter().map(summed).collect())
    }
}
