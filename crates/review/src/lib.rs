//! Checks whole scripts against what is known of a cluster, and against an upgrade.
//!
//! Cluster files become a [`Cluster`], which holds only what they state. Each script is then planned statement by
//! statement, and its statements are run as small scenarios that have only what they touch. A scenario is built up
//! from parsed parts, as Diagnose's are, so no secret of a script or a site file reaches it.

mod baseline;
mod check;
mod cluster;
mod effect;
mod expect;
pub mod export;
mod input;
mod plan;
mod play;
mod refills;
mod remedies;
mod report;
mod script;
mod seen;
mod setup;
mod small_files;
mod source;
mod stage;
mod tally;
mod upgrade;
pub mod words;

pub use baseline::{Accepted, Baseline};
pub use check::{review, review_on};
pub use cluster::{Cluster, ClusterIntake, ClusterReader, is_transcript};
pub use input::{NamedText, Options, Request};
pub use report::*;
