//! How Hive gets from a statement to file system calls.
//!
//! [`run_client`] plays one client process. Wherever real Hive branches, the model records a
//! [`Question`] with its inputs and follows the answer that it recorded.

mod event;
pub mod hql;
mod request;
pub mod settings;
mod version;

pub use event::*;
pub use request::{ASSUMED_WRITES, Installation, Patches, Report, Request, Written};
pub use version::{HiveVersion, MoveFlow, Traits};
