//! The addresses of MoveLab's views, and links that carry a scenario or a lesson.
//!
//! All of it lives in the URL's fragment, which a browser sends to no server.

mod fields;
mod packing;
mod route;
mod shared;

pub use packing::MOST_UNPACKED_BYTES;
pub use route::Route;
pub use shared::{Comparison, Shared};

/// Why a fragment leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// It names no view of this release.
    UnknownView,
    /// Its format version is later than this release's.
    Newer,
    CutOff,
    Damaged,
    /// It unpacks to more than [`MOST_UNPACKED_BYTES`].
    TooLarge,
}
