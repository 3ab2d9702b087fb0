//! What a Hive client is asked to run, and on which installation.

use movelab_sql::Statement;

use crate::HiveVersion;

/// The sizes of the files that a query writes when its source table is not declared.
pub const ASSUMED_WRITES: &[u64] = &[40 << 20, 1 << 10];

/// How Hive is installed on the cluster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Installation {
    pub version: HiveVersion,
    /// The account of a metastore that runs as its own service.
    pub metastore_account: Option<String>,
    pub patches: Patches,
    pub distcp_missing: bool,
    /// Hive 1.2 looks for a constructor that distcp lacks from Hadoop 2.7.
    pub distcp_incompatible: bool,
    /// Keys that this build has beyond Apache's release, or takes other values for.
    pub extra_settings: Vec<String>,
    /// The cluster starts with transactional tables, so it has the manager for them.
    pub has_transactional_tables: bool,
    /// The tables are drawn from a listing, so one with no format may as well be ORC as text.
    pub guesses_formats: bool,
}

/// The home-made proxy patches that are installed. They act when `use.custom.proxy` is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patches {
    pub client_identity: bool,
    pub temp_dir_owner: bool,
    pub mkdir_owner: bool,
}

/// The life of one client process.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Tells clients apart, so that their staging directories get different names.
    pub number: usize,
    pub user: &'a str,
    /// HiveServer2's account, or nothing for the Hive CLI.
    pub through: Option<&'a str>,
    pub statements: &'a [Statement],
    pub writes: Option<&'a [Written]>,
    /// In place of `writes`, for the statements with these indexes.
    pub query_writes: &'a [(usize, Vec<Written>)],
}

impl<'a> Request<'a> {
    pub fn writes_of(&self, statement: usize) -> Option<&'a [Written]> {
        let own = self.query_writes.iter().find(|(index, _)| *index == statement);
        own.map(|(_, writes)| writes.as_slice()).or(self.writes)
    }
}

/// The files that a job writes into one dynamic partition such as `dt=1/hr=0`, or into none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub partition: String,
    pub sizes: Vec<u64>,
}
