//! How the shells of the Hadoop lines differ.

#[derive(Debug)]
pub(crate) struct Dialect {
    /// `-du` asks the NameNode about files too.
    pub(super) du_summarises_files: bool,
    /// `-du` prints one table, with a second column that counts every replica.
    pub(super) du_shows_replicas: bool,
    /// `-mkdir -p` does not look for the parent, and `-getfacl` asks only where there is an ACL.
    pub(super) spares_reads: bool,
    /// `-mkdir` names the parent that is missing, and not its own argument.
    pub(super) mkdir_names_parent: bool,
    /// An error about a missing parent ends with the qualified path.
    pub(super) qualifies_missing_paths: bool,
    /// `-setfacl` insists on one of its flags and on an entry.
    pub(super) strict_setfacl: bool,
    /// A name quota may have a unit, as a space quota may.
    pub(super) name_quota_takes_unit: bool,
    /// The commands that are not as in 2.7. The first entry for a name counts.
    pub(super) revisions: &'static [&'static [Revision]],
    /// Commands that 2.7 lacks. None is modelled.
    pub(super) added_commands: &'static [&'static str],
}

#[derive(Debug)]
pub(super) struct Revision {
    names: &'static [&'static str],
    pub(super) usage: &'static str,
    /// Flags that 2.7 lacks: those that are modelled, and those that are not.
    pub(super) flags: &'static [&'static str],
    pub(super) other_flags: &'static [&'static str],
}

impl Dialect {
    pub(super) fn revision(&self, command: &str) -> Option<&'static Revision> {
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

pub(crate) const V2_7: Dialect = Dialect {
    du_summarises_files: false,
    du_shows_replicas: false,
    spares_reads: false,
    mkdir_names_parent: false,
    qualifies_missing_paths: false,
    strict_setfacl: false,
    name_quota_takes_unit: false,
    revisions: &[],
    added_commands: &[],
};

pub(crate) const V2_10: Dialect = Dialect {
    du_summarises_files: true,
    spares_reads: true,
    qualifies_missing_paths: true,
    strict_setfacl: true,
    revisions: &[REVISED_IN_2_10],
    ..V2_7
};

pub(crate) const V3_3: Dialect = Dialect {
    du_shows_replicas: true,
    mkdir_names_parent: true,
    name_quota_takes_unit: true,
    revisions: &[REVISED_IN_3_3, REVISED_IN_2_10],
    added_commands: &["-concat", "-head", "-touch"],
    ..V2_10
};
