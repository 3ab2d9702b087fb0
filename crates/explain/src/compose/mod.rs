//! The words of the forms in which a scenario is composed.

pub mod form;
pub mod header;
pub mod settings;
pub mod steps;
pub mod tree;
