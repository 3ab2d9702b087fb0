//! How the shells of the Hadoop lines differ.

#[derive(Debug)]
pub(crate) struct Dialect {
    /// `-du` asks the NameNode about files too.
    pub(crate) du_summarises_files: bool,
    /// `-du` prints one table, with a second column that counts every replica.
    pub(crate) du_shows_replicas: bool,
    /// `-mkdir -p` does not look for the parent.
    pub(crate) mkdir_p_skips_parent_check: bool,
    /// `-getfacl` asks the NameNode only where there is an ACL.
    pub(crate) getfacl_skips_paths_without_acl: bool,
    /// `-mkdir` names the parent that is missing, and not its own argument.
    pub(crate) mkdir_names_parent: bool,
    /// An error about a missing parent ends with the qualified path.
    pub(crate) qualifies_missing_paths: bool,
    /// `-setfacl` insists on one of its flags and on an entry.
    pub(crate) strict_setfacl: bool,
    /// A name quota may have a unit, as a space quota may.
    pub(crate) name_quota_takes_unit: bool,
    /// The commands that are not as in 2.7. The first entry for a name counts.
    pub(crate) revisions: &'static [&'static [Revision]],
    /// Commands that 2.7 lacks. None is modelled.
    pub(crate) added_commands: &'static [&'static str],
}

#[derive(Debug)]
pub(crate) struct Revision {
    names: &'static [&'static str],
    pub(crate) usage: &'static str,
    /// Flags that 2.7 lacks: those that are modelled, and those that are not.
    pub(crate) flags: &'static [&'static str],
    pub(crate) other_flags: &'static [&'static str],
}

impl Dialect {
    pub(crate) fn revision(&self, command: &str) -> Option<&'static Revision> {
        self.revisions.iter().copied().flatten().find(|revision| revision.names.contains(&command))
    }
}

type Names = &'static [&'static str];

const fn revised(names: Names, usage: &'static str, flags: Names, other_flags: Names) -> Revision {
    Revision { names, usage, flags, other_flags }
}

const GET: Names = &["-get", "-copyToLocal"];
const PUT: Names = &["-put", "-copyFromLocal"];

const REVISED_IN_2_10: &[Revision] = &[
    revised(
        &["-count"],
        " [-q] [-h] [-v] [-t [<storage type>]] [-u] [-x] <path> ...",
        &[],
        &["-v", "-t", "-u", "-x"],
    ),
    revised(&["-cp"], " [-f] [-p | -p[topax]] [-d] <src> ... <dst>", &["-d"], &[]),
    revised(&["-du"], " [-s] [-h] [-x] <path> ...", &["-x"], &[]),
    revised(GET, " [-f] [-p] [-ignoreCrc] [-crc] <src> ... <localdst>", &["-f"], &[]),
    revised(
        &["-ls"],
        " [-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [<path> ...]",
        &["-C"],
        &["-q", "-t", "-S", "-r", "-u"],
    ),
    revised(&["-moveFromLocal"], " <localsrc> ... <dst>", &["-d"], &[]),
    revised(PUT, " [-f] [-p] [-l] [-d] <localsrc> ... <dst>", &["-d"], &[]),
    revised(&["-rm"], " [-f] [-r|-R] [-skipTrash] [-safely] <src> ...", &[], &["-safely"]),
    revised(&["-test"], " -[defsz] <path>", &["-r", "-w"], &[]),
];

const REVISED_IN_3_3: &[Revision] = &[
    revised(
        &["-count"],
        " [-q] [-h] [-v] [-t [<storage type>]] [-u] [-x] [-e] [-s] <path> ...",
        &[],
        &["-v", "-t", "-u", "-x", "-e", "-s"],
    ),
    revised(
        &["-cp"],
        " [-f] [-p | -p[topax]] [-d] [-t <thread count>] [-q <thread pool queue size>] <src> ... <dst>",
        &["-d"],
        &["-t", "-q"],
    ),
    revised(&["-du"], " [-s] [-h] [-v] [-x] <path> ...", &["-v", "-x"], &[]),
    revised(
        GET,
        " [-f] [-p] [-crc] [-ignoreCrc] [-t <thread count>] [-q <thread pool queue size>] <src> ... <localdst>",
        &["-f"],
        &["-t", "-q"],
    ),
    revised(
        &["-ls"],
        " [-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [-e] [<path> ...]",
        &["-C"],
        &["-q", "-t", "-S", "-r", "-u", "-e"],
    ),
    revised(&["-moveFromLocal"], " [-f] [-p] [-l] [-d] <localsrc> ... <dst>", &["-d"], &["-q"]),
    revised(
        PUT,
        " [-f] [-p] [-l] [-d] [-t <thread count>] [-q <thread pool queue size>] <localsrc> ... <dst>",
        &["-d"],
        &["-t", "-q"],
    ),
    revised(&["-test"], " -[defswrz] <path>", &["-r", "-w"], &[]),
];

pub(super) const V2_7: Dialect = Dialect {
    du_summarises_files: false,
    du_shows_replicas: false,
    mkdir_p_skips_parent_check: false,
    getfacl_skips_paths_without_acl: false,
    mkdir_names_parent: false,
    qualifies_missing_paths: false,
    strict_setfacl: false,
    name_quota_takes_unit: false,
    revisions: &[],
    added_commands: &[],
};

pub(super) const V2_10: Dialect = Dialect {
    du_summarises_files: true,
    mkdir_p_skips_parent_check: true,
    getfacl_skips_paths_without_acl: true,
    qualifies_missing_paths: true,
    strict_setfacl: true,
    revisions: &[REVISED_IN_2_10],
    ..V2_7
};

pub(super) const V3_3: Dialect = Dialect {
    du_shows_replicas: true,
    mkdir_names_parent: true,
    name_quota_takes_unit: true,
    revisions: &[REVISED_IN_3_3, REVISED_IN_2_10],
    added_commands: &["-concat", "-head", "-touch"],
    ..V2_10
};
