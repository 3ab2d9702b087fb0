//! How Hive gets from a statement to file system calls.

mod version;

pub use version::{HiveVersion, MoveFlow, Traits};

pub mod hql;
