//! The words around lessons. A lesson's own text is in its file.

pub mod goals;
pub mod introduction;
pub mod page;
pub mod problems;
pub mod rules;
