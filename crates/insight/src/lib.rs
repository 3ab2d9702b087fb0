//! What a run means: its findings and cost, how it differs from another, and what would fix it.

mod findings;

pub use findings::{Finding, FindingKind};
