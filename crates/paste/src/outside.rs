//! Causes of a failure that the model does not cover, and the words that give each away.

use crate::words::has_any;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    Authorization,
    FilesystemClosed,
    Kerberos,
    TwoWriters,
    OtherNameNode,
    Metastore,
    FileFormat,
    UnwellHdfs,
    /// A job cannot be submitted by a user who has no home directory.
    NoHome,
    /// The job failed, so nothing was moved.
    Job,
}

const SIGNS: &[(Outside, &[&str])] = &[
    (
        Outside::Authorization,
        &[
            "HiveAccessControlException",
            "RangerAccessControlException",
            "No valid privileges",
            "Authorization failed",
            "not allowed to do '",
        ],
    ),
    (Outside::FilesystemClosed, &["Filesystem closed"]),
    (
        Outside::Kerberos,
        &["GSSException", "GSS initiate failed", "Client cannot authenticate", "Kerberos tgt"],
    ),
    (
        Outside::TwoWriters,
        &["LeaseExpiredException", "AlreadyBeingCreatedException", "No lease on", "Partition already exists"],
    ),
    (Outside::OtherNameNode, &["Wrong FS: ", "Renames across Mount points"]),
    (Outside::Metastore, &["Unable to alter partition", "Unable to alter table"]),
    (Outside::FileFormat, &["Wrong file format", "does not match the file format"]),
    (
        Outside::UnwellHdfs,
        &[
            "is in safe mode",
            "could only be replicated to",
            "could only be written to",
            "directory item limit",
        ],
    ),
    (
        Outside::Job,
        &[
            "from org.apache.hadoop.hive.ql.exec.mr.",
            "from org.apache.hadoop.hive.ql.exec.tez.",
            "from org.apache.hadoop.hive.ql.exec.spark.",
        ],
    ),
];

impl Outside {
    /// Those that can hide behind an error of the move that gives no cause.
    pub const OF_A_MOVE: [Self; 6] = [
        Self::Authorization,
        Self::FilesystemClosed,
        Self::Kerberos,
        Self::TwoWriters,
        Self::OtherNameNode,
        Self::Metastore,
    ];

    pub(super) fn named_in(text: &str) -> Vec<Self> {
        let is_homeless = text.contains("access=WRITE, inode=\"/user\"")
            || text.contains("inode=\"/user/") && has_any(text, &["/.staging\"", "/.hiveJars\""]);
        let named = SIGNS.iter().filter(|(_, signs)| has_any(text, signs));
        named
            .map(|(cause, _)| if *cause == Self::Job && is_homeless { Self::NoHome } else { *cause })
            .collect()
    }
}
