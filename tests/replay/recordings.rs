//! The recordings under `tests/recordings`.

use movelab_replay::RECORDINGS;
pub use movelab_replay::Recording;

pub fn all() -> Vec<Recording> {
    Recording::under(RECORDINGS.as_ref()).unwrap()
}
