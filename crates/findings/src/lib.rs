//! What a run means: its findings, rights and cost, and how it differs from another.

pub mod act;
mod audience;
mod compare;
mod cost;
mod finding;
mod outcome;
pub mod words;

pub use audience::{Rights, Who, rights};
pub use compare::{Appraisal, Comparison, NodeState, Parting, StepPairs, TreeDifference, findings_and_cost};
pub use cost::{ASSUMPTIONS, Cost};
pub use finding::{
    AccessChange, CopyReason, Detail, Exposure, Finding, FindingKind, LossReason, StayReason, findings,
};
pub use outcome::{FindingOutcome, FullOutcome, written};
