//! MoveLab's sentences and charts.

pub mod card;
pub mod catalogue;
mod changes;
pub mod chart;
pub mod compose;
pub mod diagnose;
pub mod errors;
pub mod fidelity;
pub mod glossary;
pub mod insight;
mod lang;
pub mod lesson;
pub mod logs;
mod names;
pub mod packing;
mod quantity;
mod report;
pub mod room;
pub mod stepper;
mod text;
pub mod tree;
pub mod walk;

pub use catalogue::Argument;
pub use lang::Lang;
pub use quantity::{exact_size, number, size};
pub use report::report;
pub use text::{Span, Style, Text};
