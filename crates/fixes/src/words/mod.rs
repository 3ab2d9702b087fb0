//! The words for changes and fixes.

pub mod labels;
mod remedies;
mod terminal;

pub use remedies::{fix_cautions, fix_summary, snippet_label, what_if_label};
pub use terminal::fixes_report;
