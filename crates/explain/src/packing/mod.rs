//! The drawing of a job: files packed into splits, splits into waves of tasks, outputs into merged files.

mod shapes;

use movelab_hdfs::Origin;
use movelab_hive::settings::SLOTS;
use movelab_hive::{Event, Fact, Job, JobKind, Split};
use movelab_trace::EventId;

pub use shapes::{Segment, Shape, WHOLE};

use crate::walk::Walk;
use crate::{Lang, Text, messages, number, size};

messages! {
    pub title = "How the job's files become tasks, and its tasks files", "作业的文件如何变成任务，任务又如何变成文件";
    input_files(count) = "{count} input {count|file|files}", "{count} 个输入文件";
    in_blocks(bytes, count) = "{bytes} in {count} blocks", "{bytes}，共 {count} 个块";
    in_all(bytes) = "{bytes} in all", "共 {bytes}";
    uncuttable(bytes) = "{bytes}, compressed", "{bytes}，已压缩";
    splits(count) = "{count} {count|split|splits}", "{count} 个分片";
    groups(count) = "{count} Tez {count|group|groups}", "{count} 个 Tez 分组";
    up_to(count) = "up to {count} files in each", "每个最多 {count} 个文件";
    cut() = "each a part of one file", "每个是某个文件的一部分";
    whole() = "one file in each", "每个对应一个文件";
    mappers(count) = "{count} {count|mapper|mappers}", "{count} 个 mapper";
    reducers(count) = "{count} {count|reducer|reducers}", "{count} 个 reducer";
    in_waves(waves, slots) = "{waves} {waves|wave|waves} on {slots} {slots|slot|slots}", "{slots} 个槽位，分 {waves} 批";
    output_files(count) = "{count} output {count|file|files}", "{count} 个输出文件";
    merged_files(count) = "{count} merged {count|file|files}", "{count} 个合并后的文件";
    on_average(bytes) = "{bytes} on average", "平均 {bytes}";
    merged_from(count) = "from {count} small files", "来自 {count} 个小文件";
    pub more_waves(count) = "+ {count} waves", "另有 {count} 批";
}

/// One stage. The heading and the detail say all that the shape shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub heading: Text,
    pub detail: Text,
    pub shape: Shape,
    /// It belongs to the job that the run is at, not to the one before.
    pub is_current: bool,
}

impl Walk {
    /// For a job that reads files, and for a merge job together with the job that it follows.
    pub fn packing(&self, lang: Lang, at: EventId) -> Option<Vec<Row>> {
        let trace = &self.run().trace;
        let Event::Job(job) = trace.get(at)? else { return None };
        let step = self.run().steps.get(self.step_of(at))?.events.start;
        let slots = self.slots(step, at);
        match job.kind {
            JobKind::Query if !job.inputs.is_empty() => return Some(query_rows(lang, job, slots)),
            JobKind::Query | JobKind::Statistics => return None,
            JobKind::Merge => {}
        }
        let query = trace.range(step..at).rev().find_map(|(_, event)| match event {
            Event::Job(job) if job.kind == JobKind::Query => Some(job),
            _ => None,
        })?;
        let mut rows = query_rows(lang, query, slots);
        rows.iter_mut().rev().skip(1).for_each(|row| row.is_current = false);
        let (count, sources) = (count_of(job.outputs.len()), count_of(job.inputs.len()));
        let shape = shapes::bar(&job.outputs, total(&query.outputs));
        rows.push(row(merged_files(lang, count), merged_from(lang, sources), shape));
        Some(rows)
    }

    /// How many tasks run at once, as the step has it by then. The cost tiles report a bad value.
    fn slots(&self, step: EventId, at: EventId) -> u64 {
        let mut conf = self.run().scenario.conf();
        for (_, event) in self.run().trace.range(step..at) {
            if let Event::Fact(fact) = event
                && let Fact::Set { key, value, .. } = &**fact
            {
                conf.set(key, value, Origin::Set);
            }
        }
        conf.long(&SLOTS).map_or(1, |slots| slots.value.max(1).unsigned_abs())
    }
}

fn row(heading: Text, detail: Text, shape: Shape) -> Row {
    Row { heading, detail, shape, is_current: true }
}

fn count_of(count: usize) -> String {
    number(count as u64)
}

fn total(sizes: &[u64]) -> u64 {
    sizes.iter().copied().fold(0, u64::saturating_add)
}

fn query_rows(lang: Lang, job: &Job, slots: u64) -> Vec<Row> {
    let tasks = |heading: fn(Lang, String) -> Text, count: u64| {
        let detail = in_waves(lang, number(count.div_ceil(slots)), number(slots));
        row(heading(lang, number(count)), detail, shapes::waves(count, slots))
    };
    let mut rows = Vec::new();
    if !job.inputs.is_empty() {
        rows.extend([input_row(lang, job), split_row(lang, job)]);
    }
    rows.push(tasks(mappers, job.splits.len() as u64));
    rows.extend(job.reducers.as_ref().map(|count| tasks(reducers, count.count())));
    let (files, bytes) = (job.outputs.len(), total(&job.outputs));
    let detail =
        if files > 1 { on_average(lang, size(bytes / files as u64)) } else { in_all(lang, size(bytes)) };
    rows.push(row(output_files(lang, count_of(files)), detail, shapes::bar(&job.outputs, bytes)));
    rows
}

fn input_row(lang: Lang, job: &Job) -> Row {
    let sizes: Vec<u64> = job.inputs.iter().map(|file| file.size).collect();
    let bytes = total(&sizes);
    let blocks = job.inputs.iter().map(|file| file.size.div_ceil(file.block_size.max(1)));
    let detail = match blocks.fold(0, u64::saturating_add) {
        _ if job.inputs.iter().all(|file| !file.splittable) => uncuttable(lang, size(bytes)),
        blocks if blocks > sizes.len() as u64 => in_blocks(lang, size(bytes), number(blocks)),
        _ => in_all(lang, size(bytes)),
    };
    row(input_files(lang, count_of(sizes.len())), detail, shapes::bar(&sizes, bytes))
}

fn split_row(lang: Lang, job: &Job) -> Row {
    // Tasks are numbered by size. In the order of the input, each split lies under its own files.
    let first_files = job.splits.iter().map(|split| split.pieces.first().map_or(0, |piece| piece.file));
    let mut by_file = vec![Vec::new(); job.inputs.len()];
    for (file, split) in first_files.zip(&job.splits) {
        by_file.get_mut(file).into_iter().for_each(|sizes| sizes.push(split.bytes));
    }
    let sizes = by_file.concat();
    let files_in = |split: &Split| split.pieces.chunk_by(|left, right| left.file == right.file).count();
    let detail = match job.splits.iter().map(files_in).max() {
        Some(most @ 2..) => up_to(lang, count_of(most)),
        _ if sizes.len() > job.inputs.len() => cut(lang),
        _ => whole(lang),
    };
    let count = count_of(sizes.len());
    let heading = if job.grouping.is_some() { groups(lang, count) } else { splits(lang, count) };
    row(heading, detail, shapes::bar(&sizes, total(&sizes)))
}
