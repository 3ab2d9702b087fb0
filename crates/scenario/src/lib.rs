//! MoveLab's scenario format, and running a scenario.
//!
//! [`Scenario::parse`] checks everything that can be checked without running, and [`play`] adds the
//! limits of a run. What the real systems would refuse is a failed step in it, not an error.

pub mod edit;
mod error;
mod landmarks;
mod outcome;
mod play;
mod read;
mod run;
mod scenario;
mod size;
mod source;
mod start;

pub use error::{Conflict, Limit, ScenarioError, ScenarioErrorKind, Wanted};
pub use outcome::{NodeOutcome, Outcome, StepOutcome};
pub use play::{play, play_within};
pub use read::{Field, Record, Versions, parse_hadoop_version, parse_hive_version, read_toml};
pub use run::{Budget, Event, Run, StepRun, run, run_within};
pub use scenario::{Caption, Command, Entry, Scenario, Step, Table, User};
pub use size::parse_size;
