//! MoveLab's sentences and charts.

pub mod catalogue;
pub mod compose;
pub mod errors;
mod lang;
mod quantity;
mod text;

pub use catalogue::Argument;
pub use lang::Lang;
pub use quantity::{exact_size, number, size};
pub use text::{Span, Style, Text};
