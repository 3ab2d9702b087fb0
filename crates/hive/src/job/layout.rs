//! How an input format turns a job's files into splits.

use movelab_engine::{Engine, InputFile, Split, Splitting, TezGrouping};
use movelab_hdfs::{FsResult, Reading};

use super::input::{Input, Scan, not_a_file, size_of};
use super::splits::{self, CombineLimits, Files, TooManyPieces};
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::{Fact, NotModelled, Question, settings};

const MAX_TASKS: usize = 250_000;

pub(super) struct Layout {
    pub splitting: Splitting,
    pub splits: Vec<Split>,
    pub grouping: Option<TezGrouping>,
}

impl Input {
    fn split_each_scan(
        &self,
        split: impl Fn(&Scan, &Files<'_>) -> std::result::Result<Vec<Split>, TooManyPieces>,
    ) -> std::result::Result<Vec<Split>, TooManyPieces> {
        let indexed: Vec<_> = self.files.iter().enumerate().collect();
        let mut splits = Vec::new();
        for scan in &self.scans {
            splits.extend(split(scan, indexed.get(scan.files.clone()).unwrap_or_default())?);
            if splits.len() > MAX_TASKS {
                return Err(TooManyPieces);
            }
        }
        Ok(splits)
    }
}

impl Session<'_> {
    pub(super) fn lay_out(&mut self, input: &Input) -> Result<Layout> {
        if self.engine() == Engine::Tez {
            return self.group_for_tez(input);
        }
        if input.has_transactional {
            return self.split_per_file(input, self.requested_maps()?);
        }
        let input_format = self.text(&settings::INPUT_FORMAT);
        let combines = self.decide(Question::CombinesInput {
            input_format,
            files: input.files.iter().filter(|file| !file.is_stand_in()).count(),
            bytes: input.bytes(),
        });
        if !combines || self.compression_stops_combining(input) {
            return self.split_per_file(input, self.requested_maps()?);
        }
        // Hive lets the minimum stand in for a limit that is 0.
        let or_minimum = |setting| match self.number(setting)? {
            reading if reading.value == 0 => self.number(&settings::MIN_SPLIT_SIZE),
            reading => Ok(reading),
        };
        let (max_size, per_node) =
            (or_minimum(&settings::MAX_SPLIT_SIZE)?, or_minimum(&settings::MIN_SPLIT_SIZE_PER_NODE)?);
        let per_rack = or_minimum(&settings::MIN_SPLIT_SIZE_PER_RACK)?;
        check_limits(max_size.value, per_node.value, per_rack.value)?;
        self.combine(input, max_size, size_of(&per_node))
    }

    pub(super) fn requested_maps(&self) -> FsResult<Reading<i64>> {
        let framework = self.text(&settings::FRAMEWORK);
        if &*framework.value == "local" {
            Ok(framework.with(1))
        } else {
            self.number(&settings::REQUESTED_MAPS)
        }
    }

    fn compression_stops_combining(&mut self, input: &Input) -> bool {
        self.traits.compressed_text_stops_combining && input.compressed_text.is_some() && {
            let splittable = self.flag(&settings::COMBINE_COMPRESSED);
            self.decide(Question::CompressionStopsCombining {
                compressed_file: input.compressed_text.clone(),
                splittable,
            })
        }
    }

    pub(super) fn combine(
        &mut self,
        input: &Input,
        max_size: Reading<i64>,
        min_per_node: u64,
    ) -> Result<Layout> {
        let limits = CombineLimits { max: size_of(&max_size), min_per_node };
        let skips_empty = self.traits.combining_skips_empty_files;
        let keeps_placeholders = self.traits.empty_directory_gets_mapper && self.query.replaces_table;
        let is_kept =
            |file: &InputFile| file.size > 0 || !skips_empty || (keeps_placeholders && file.is_stand_in());
        let splits = input.split_each_scan(|_, files| {
            let kept: Vec<_> = files.iter().copied().filter(|(_, file)| is_kept(file)).collect();
            splits::combined(&kept, &limits)
        });
        let splits = splits.map_err(|_| self.too_many_tasks())?;
        Ok(Layout { splitting: Splitting::Combined { max_size }, splits, grouping: None })
    }

    pub(super) fn split_per_file(&mut self, input: &Input, requested_maps: Reading<i64>) -> Result<Layout> {
        if let Some(directory) = &input.unread_directory {
            return Err(not_a_file(directory));
        }
        self.cut_files(input, requested_maps, self.number(&settings::MIN_SPLIT_SIZE)?)
    }

    pub(super) fn cut_files(
        &mut self,
        input: &Input,
        requested_maps: Reading<i64>,
        min_size: Reading<i64>,
    ) -> Result<Layout> {
        let for_each_directory = size_of(&requested_maps) / input.directories().max(1) as u64;
        let splits = input.split_each_scan(|scan, files| {
            splits::per_file(
                files,
                for_each_directory.saturating_mul(scan.directories as u64),
                size_of(&min_size),
            )
        });
        let splits = splits.map_err(|_| self.too_many_tasks())?;
        Ok(Layout { splitting: Splitting::PerFile { min_size, requested_maps }, splits, grouping: None })
    }

    pub(super) fn check_task_count(&mut self, count: u64) -> Result {
        if count > MAX_TASKS as u64 { Err(self.too_many_tasks()) } else { Ok(()) }
    }

    pub(super) fn too_many_tasks(&mut self) -> Thrown {
        self.note(Fact::NotModelled(NotModelled::TooManyTasks { limit: MAX_TASKS }));
        Thrown::Reported
    }
}

fn check_limits(max: i64, per_node: i64, per_rack: i64) -> Result {
    let refusal = if max != 0 && per_node > max {
        format!("Minimum split size pernode {per_node} cannot be larger than maximum split size {max}")
    } else if max != 0 && per_rack > max {
        format!("Minimum split size per rack {per_rack} cannot be larger than maximum split size {max}")
    } else if per_rack != 0 && per_node > per_rack {
        format!(
            "Minimum split size per node {per_node} cannot be larger than minimum split size per rack {per_rack}"
        )
    } else {
        return Ok(());
    };
    Err(Thrown::io(refusal))
}
