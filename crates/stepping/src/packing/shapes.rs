//! Reduces any number of files or tasks to a few shapes that can be told apart from across a room.

use movelab_engine::total;
use movelab_text::{number, size};

/// The width of a full bar.
pub const WHOLE: u64 = 10_000;
/// A file that is narrower than this joins its narrow neighbours.
const NARROWEST: u64 = WHOLE / 24;
/// The width that a character of a label needs.
const LETTER: u64 = WHOLE / 50;
/// The most cells of a wave. With more slots, a cell stands for several.
const WAVE_CELLS: u64 = 20;
const MOST_WAVES: u64 = 10;
/// Leaves room to say how many more there are.
const WAVES_BEFORE_MORE: u64 = 7;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Files or splits side by side, each as wide as its bytes.
    Bar(Vec<Segment>),
    /// For each wave drawn, how many of its `cells` are busy; and how many waves are not drawn.
    Waves { cells: u64, busy: Vec<u64>, more: u64 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    /// Out of [`WHOLE`].
    pub width: u64,
    /// More than one where they are too narrow to draw singly.
    pub count: u64,
    /// Empty where it would not fit.
    pub label: String,
}

/// `whole` is the number of bytes that fill the bar. If that is none, all files are equally wide.
pub(super) fn bar(sizes: &[u64], whole: u64) -> Shape {
    let width_of = |count: u64, bytes: u64| {
        let (part, whole) = if whole == 0 { (count, sizes.len() as u64) } else { (bytes, whole) };
        // Scaled down first, so that the product fits.
        let scale = whole / u64::from(u32::MAX) + 1;
        (part.min(whole) / scale * WHOLE).div_ceil(whole / scale)
    };
    let segment = |crowd: &[u64]| {
        let (count, bytes) = (crowd.len() as u64, total(crowd.iter().copied()));
        let width = width_of(count, bytes);
        let about = if crowd.iter().all(|one| *one == bytes / count) { "" } else { "≈" };
        let each = size(bytes / count);
        let label = if count == 1 { each } else { format!("{} × {about}{each}", number(count)) };
        let fits = label.chars().count() as u64 * LETTER <= width;
        Segment { width, count, label: if fits { label } else { String::new() } }
    };
    let mut last = (0, None);
    let mut is_narrow = |bytes: u64| {
        // Most files are as large as the one before, and the answer takes three divisions.
        let known = last.1.filter(|_| last.0 == bytes);
        let is_narrow = known.unwrap_or_else(|| width_of(1, bytes) < NARROWEST);
        last = (bytes, Some(is_narrow));
        is_narrow
    };
    Shape::Bar(sizes.chunk_by(|left, right| is_narrow(*left) && is_narrow(*right)).map(segment).collect())
}

pub(super) fn waves(tasks: u64, slots: u64) -> Shape {
    let (all, cells) = (tasks.div_ceil(slots), slots.min(WAVE_CELLS));
    let drawn = if all > MOST_WAVES { WAVES_BEFORE_MORE } else { all };
    let busy = |wave: u64| ((tasks - wave * slots).min(slots) * cells).div_ceil(slots);
    Shape::Waves { cells, busy: (0..drawn).map(busy).collect(), more: all - drawn }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn segments(sizes: &[u64]) -> Vec<(u64, u64, String)> {
        let Shape::Bar(segments) = bar(sizes, total(sizes.iter().copied())) else { panic!() };
        segments.into_iter().map(|segment| (segment.width, segment.count, segment.label)).collect()
    }

    #[test]
    fn a_few_files_are_drawn_singly_and_many_as_a_crowd() {
        assert_eq!(segments(&[128 << 20; 8]), vec![(1250, 1, "128 MB".into()); 8]);
        assert_eq!(segments(&vec![100 << 10; 10_000]), [(WHOLE, 10_000, "10,000 × 100 KB".into())]);
        let mixed = [vec![1000], vec![4; 100], vec![6; 100]].concat();
        assert_eq!(segments(&mixed), [(5000, 1, "1000 B".into()), (5000, 200, "200 × ≈5 B".into())]);
    }

    #[test]
    fn empty_and_huge_files_have_a_width() {
        assert_eq!(segments(&[0, 0]), vec![(5000, 1, "0 B".into()); 2]);
        assert_eq!(segments(&[1 << 60])[0].0, WHOLE);
        assert_eq!(segments(&[]), []);
    }

    #[test]
    fn the_last_wave_is_part_full_and_a_long_queue_is_cut_short() {
        assert_eq!(waves(45, 20), Shape::Waves { cells: 20, busy: vec![20, 20, 5], more: 0 });
        assert_eq!(waves(10_000, 20), Shape::Waves { cells: 20, busy: vec![20; 7], more: 493 });
        assert_eq!(waves(1, 1000), Shape::Waves { cells: 20, busy: vec![1], more: 0 });
    }
}
