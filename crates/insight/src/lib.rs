//! What a run means: its findings and cost, how it differs from another, and what would fix it.

mod act;
mod audience;
mod change;
mod compare;
mod cost;
pub mod diagnosis;
mod findings;
mod fix;
mod outcome;
pub mod paste;
mod what_if;

pub use audience::{Rights, Who, rights};
pub use change::{Change, Form, Grant, Remedy, Snippet, SnippetKind};
pub use compare::{Appraisal, Comparison, NodeState, Parting, TreeDifference, findings_and_cost, on_version};
pub use cost::{ASSUMPTIONS, Cost};
pub use findings::{
    AccessChange, CopyReason, Detail, Exposure, Finding, FindingKind, LossReason, StayReason, findings,
};
pub use fix::{Fix, FixSearch, find_fixes};
pub use outcome::{FindingOutcome, FullOutcome};
pub use what_if::what_ifs;
