//! MoveLab in front of others: its views, links, the projector and the handout.

pub mod guess;
pub mod handout;
pub mod links;
mod markdown;
pub mod words;

pub use markdown::markdown;
