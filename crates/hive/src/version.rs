//! The Hive versions, and the one table of how they differ.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HiveVersion {
    V0_13,
    #[default]
    V1_2,
    V2_3,
}

/// Which family of functions moves files. The flow itself differs between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveFlow {
    /// `Hive.renameFile`: whole directories are renamed, and nothing is ever copied.
    RenameOnly,
    /// `Hive.moveFile` file by file, copying whatever lies inside its own target.
    FileByFile,
    /// `Hive.moveFile` on whole directories, with a thread pool for single files.
    Pooled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub move_flow: MoveFlow,
    /// Results wait under `hive.exec.stagingdir`, not in the scratch directory.
    pub has_staging_directory: bool,
    /// A client gets a private directory under a shared scratch root when it starts.
    pub has_session_directory: bool,
    pub staging_always_inherits: bool,
    /// Inheritance covers the group and the ACL of new directories, not only their mode.
    pub inherits_full_status: bool,
    pub knows_zones: bool,
    pub knows_object_stores: bool,
    /// `/data/out_staging` counts as inside `/data/out`.
    pub compares_bare_prefixes: bool,
    /// distcp is chosen by the files and bytes under the source, not by the source's own length.
    pub distcp_counts_files: bool,
    /// A local target directory is emptied, not deleted.
    pub keeps_local_directory: bool,
    pub loads_across_file_systems: bool,
    /// `INSERT INTO` a partition that the metastore lacks is carried out as an overwrite.
    pub new_partition_is_replaced: bool,
    pub has_purge: bool,
    /// A refused move to the trash becomes a plain delete.
    pub trash_falls_back_to_delete: bool,
    pub truncate_uses_trash: bool,
    /// The zone-and-trash refusal also hits external tables, whose files would stay.
    pub zone_check_covers_external: bool,
    /// `RENAME` leaves the files of a table that was given its own location.
    pub rename_keeps_custom_location: bool,
    pub compressed_text_stops_combining: bool,
    /// Each output has its own statistics directory, not only the statement's last one.
    pub statistics_for_each_output: bool,
    /// The job's output directory is made once for each input directory.
    pub prepares_output_for_each_input: bool,
    /// A job's output directory is committed even when it is empty.
    pub commits_empty_output: bool,
    /// Empty files get no place in a combined split.
    pub combining_skips_empty_files: bool,
    /// CTAS stages in its `LOCATION`, which must be empty, or its own database, not the current one.
    pub ctas_stages_in_location: bool,
    /// The `FAILED` line of a task repeats the exception's message.
    pub failure_line_has_message: bool,
    /// A few messages of DDL and semantic checks have their later wording.
    pub later_wording: bool,
}

const HIVE_0_13: Traits = Traits {
    move_flow: MoveFlow::RenameOnly,
    has_staging_directory: false,
    has_session_directory: false,
    staging_always_inherits: false,
    inherits_full_status: false,
    knows_zones: false,
    knows_object_stores: false,
    compares_bare_prefixes: true,
    distcp_counts_files: false,
    keeps_local_directory: false,
    loads_across_file_systems: false,
    new_partition_is_replaced: false,
    has_purge: false,
    trash_falls_back_to_delete: false,
    truncate_uses_trash: false,
    zone_check_covers_external: true,
    rename_keeps_custom_location: false,
    compressed_text_stops_combining: true,
    statistics_for_each_output: false,
    prepares_output_for_each_input: true,
    commits_empty_output: true,
    failure_line_has_message: false,
    later_wording: false,
    combining_skips_empty_files: false,
    ctas_stages_in_location: false,
};

const HIVE_1_2: Traits = Traits {
    move_flow: MoveFlow::FileByFile,
    has_staging_directory: true,
    has_session_directory: true,
    staging_always_inherits: true,
    inherits_full_status: true,
    knows_zones: true,
    has_purge: true,
    ..HIVE_0_13
};

const HIVE_2_3: Traits = Traits {
    move_flow: MoveFlow::Pooled,
    staging_always_inherits: false,
    knows_object_stores: true,
    compares_bare_prefixes: false,
    distcp_counts_files: true,
    keeps_local_directory: true,
    loads_across_file_systems: true,
    new_partition_is_replaced: true,
    trash_falls_back_to_delete: true,
    truncate_uses_trash: true,
    zone_check_covers_external: false,
    rename_keeps_custom_location: true,
    compressed_text_stops_combining: false,
    statistics_for_each_output: true,
    prepares_output_for_each_input: false,
    commits_empty_output: false,
    failure_line_has_message: true,
    later_wording: true,
    combining_skips_empty_files: true,
    ctas_stages_in_location: true,
    ..HIVE_1_2
};

impl HiveVersion {
    pub const ALL: [Self; 3] = [Self::V0_13, Self::V1_2, Self::V2_3];

    pub fn name(self) -> &'static str {
        match self {
            Self::V0_13 => "0.13",
            Self::V1_2 => "1.2",
            Self::V2_3 => "2.3",
        }
    }

    /// The line that a version such as `1.2` or `1.2.1` belongs to.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|version| {
            text.strip_prefix(version.name()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    pub fn traits(self) -> &'static Traits {
        match self {
            Self::V0_13 => &HIVE_0_13,
            Self::V1_2 => &HIVE_1_2,
            Self::V2_3 => &HIVE_2_3,
        }
    }
}

impl fmt::Display for HiveVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
