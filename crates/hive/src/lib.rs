//! How Hive gets from a statement to file system calls.
//!
//! [`run_client`] plays one client process. Wherever real Hive branches, the model records a
//! [`Question`] with its inputs and follows the answer that it recorded.

mod accepted;
mod cache;
mod carried;
mod client;
mod column_types;
mod copy_names;
mod doubts;
mod event;
mod identity;
mod inherit;
mod job;
mod metastore;
mod moving;
mod paths;
mod query_directories;
mod request;
mod session;
pub mod settings;
mod staging;
pub mod staging_names;
mod statement;
mod thrown;
mod transactions;
mod version;
mod views;
mod world;
mod write_ids;

pub use carried::{Carried, CarriedLoad};
pub use client::run_client;
pub use column_types::is_whole_number;
pub use copy_names::RefusedRenames;
pub use doubts::Surroundings;
pub use event::*;
pub use identity::shell_caller;
pub use job::KeyValue;
pub use metastore::{FullName, Metastore, Storing, Table, partition_name, partition_values};
pub use request::{ASSUMED_WRITES, Installation, Patches, Request, Written};
pub use thrown::Thrown;
pub use version::{ChildRename, HiveVersion, KeptAttributes, MoveFlow, Traits, UnlistedOldData};
pub use world::{Journal, World};
pub use write_ids::Transactional;
