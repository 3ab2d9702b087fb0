//! The behaviours in which Hive versions differ.

use movelab_engine::Engine;
use movelab_sql::{JoinPlanning, Novelty, release};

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

/// What turns on the checks of strict mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrictChecks {
    ModeAlone,
    /// One switch stands for whole scans and unlimited sorts, and another for cross joins.
    SwitchForLargeQueries,
    SwitchForEach,
}

/// How `moveFile` renames one file of a directory that cannot move as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChildRename {
    /// It fails if the name is taken.
    Plain,
    Overwriting,
    AfterDelete,
}

/// Which copies keep extended attributes, unless the options of distcp say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeptAttributes {
    Never,
    /// It runs with `-pbx`, whatever the target can keep. Any option takes the place of that flag.
    ByDistcp,
    /// Also a copy through the Hive process.
    WhereBothHaveThem,
}

/// What an overwrite does when it cannot list the old files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnlistedOldData {
    Ignored,
    Fails,
    FailsUnlessMissing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub move_flow: MoveFlow,
    /// Results wait under `hive.exec.stagingdir`, not in the scratch directory.
    pub has_staging_directory: bool,
    /// A client gets a private directory under a shared scratch root when it starts.
    pub has_session_directory: bool,
    pub inherits_permissions: bool,
    pub staging_always_inherits: bool,
    /// Inheritance copies the ACL where ACLs are on.
    pub inherits_acls: bool,
    /// A new directory inherits its group too, and from the nearest directory that existed.
    pub new_directories_inherit_group: bool,
    /// It runs `-chgrp` even for a store that reports no group, and the shell complains.
    pub passes_on_empty_group: bool,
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
    /// `TRUNCATE` gives the directory that it makes anew the group and permissions of the old one.
    pub truncate_restores_permissions: bool,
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
    /// Every load makes the metastore list the table's files, and fails if it may not.
    pub load_needs_listing: bool,
    /// `INSERT INTO` looks up its table, and whether that is encrypted, before anything else.
    pub inspects_insert_target: bool,
    /// With the trash on, the metastore refuses to drop what lies in a zone.
    pub zone_blocks_drop: bool,
    pub truncates_in_metastore: bool,
    /// A `SET` of how the client talks to the metastore makes it connect anew.
    pub reconnects_to_metastore: bool,

    // What is refused before anything runs
    pub refuses_unknown_keys: bool,
    /// A key is also fixed if it only starts with one of the restricted list.
    pub fixes_keys_by_prefix: bool,
    /// With the cost-based planner, the keys of `ORDER BY` need not be selected.
    pub orders_by_unselected: bool,
    /// `PARTITION (hr=07)` names `hr=7`, and so does `'07'` for a column of numbers.
    pub converts_partition_values: bool,
    /// So does a value that the rows give.
    pub converts_dynamic_values: bool,
    /// The statistics of its columns then look for a partition under its converted value, and fail.
    pub statistics_convert_values: bool,
    /// The cost-based planner makes one row source of a `UNION ALL` of constants.
    pub folds_constant_branches: bool,
    /// On Tez, branches of a `UNION ALL` that write dynamic partitions share no temporary directory.
    pub commits_branches_apart: bool,
    /// A date is taken for a timestamp, and the other way round.
    pub mixes_dates_and_times: bool,
    pub rolls_dates_over: bool,
    /// What ends a timestamp that has no fraction.
    pub whole_second: &'static str,
    pub truncate_converts_values: bool,
    pub strict_checks: StrictChecks,

    // The move from Hive 3.1 on
    pub child_rename: ChildRename,
    pub unlisted_old_data: UnlistedOldData,
    /// A target inside the source also gets the files one by one.
    pub moves_into_own_subdirectory: bool,
    /// `mvFile` tests each name, where earlier versions try to rename to it.
    pub tests_name_before_rename: bool,
    /// `mvFile` goes on when it has copied a file and cannot delete the source.
    pub tolerates_undeletable_source: bool,
    /// The target is deleted without a look at whether it exists.
    pub deletes_missing_target: bool,
    /// An overwrite clears its target even if the metastore has no such partition, or nothing came.
    pub always_clears_target: bool,
    pub always_creates_parents: bool,
    /// A partition is loaded where it is, whichever file system it and the files are on.
    pub keeps_partition_location: bool,
    /// `LOAD DATA` that a move cannot do becomes an `INSERT`.
    pub loads_by_job: bool,
    /// Such a load still overwrites if it says so.
    pub job_load_overwrites: bool,
    /// distcp runs without `-skipcrccheck`.
    pub distcp_compares_checksums: bool,
    pub kept_attributes: KeptAttributes,
    /// distcp runs with `-delete`.
    pub distcp_deletes_extras: bool,
    /// The blobstore settings cannot take the last job's output off an object store.
    pub final_job_stays_on_store: bool,

    // Jobs
    /// What the names of unfinished output start with.
    pub temporary_prefix: &'static str,
    /// A job's output gets a third name, `.moved`, on its way, so that late tasks cannot add to it.
    pub commits_through_moved: bool,
    /// On an object store it does not.
    pub spares_stores_a_rename: bool,
    /// There the job of a CTAS only lists its files, and the last move takes them from where tasks left them.
    pub lists_ctas_files_on_stores: bool,
    /// A task makes the directory of each new dynamic partition, so as to count it.
    pub counts_dynamic_partitions: bool,
    /// An `INSERT` with no `PARTITION` clause takes every partition column from the rows.
    pub infers_partition_clause: bool,
    pub ctas_gathers_column_statistics: bool,
    /// The staging directory of an encrypted table's column statistics is deleted afterwards.
    pub removes_statistics_staging: bool,
    /// In an overwrite of a table, an input directory with no files gets a mapper, though empty files get none.
    pub empty_directory_gets_mapper: bool,
    /// The sort by partition comes after the point at which the rows are counted, so it cannot sum them up.
    pub statistics_precede_sort: bool,
    /// The engines on which a shuffle hashes its keys with Murmur3, and not as Java does.
    pub hashes_by_murmur: &'static [Engine],
    pub sorts_nulls_last: bool,
    /// The sort by partition comes after the values have got the target's types.
    pub sorts_by_target_types: bool,
    /// Tez may lower the reducers only if Hive's estimate is large enough.
    pub keeps_few_reducers: bool,
    /// What stands before the number of a `UNION ALL`'s branch in the name of its directory, on Tez.
    pub union_prefix: &'static str,
    /// Files are cut for a whole number of waves, though the groups aim for the fraction too.
    pub cuts_for_whole_waves: bool,
    pub planner_drops_hints: bool,
    /// For an `IN` by an expression, the cost-based planner removes the subquery's duplicates by a shuffle.
    pub groups_subqueries: bool,
    /// Tez reads a table once for all the map joins that hold the same rows of it.
    pub shares_held_scans: bool,
    /// Tez adds the hash table's own size to that of a map join's small sides.
    pub counts_hash_table: bool,
    /// Of the virtual column that says whether a row is deleted.
    pub deleted_mark_bytes: u64,
    /// A reducer that gives up deletes the file that it has open.
    pub deletes_aborted_file: bool,
    /// A task that has too many partitions says how many.
    pub partition_limit_error_counts: bool,

    // Tables
    pub has_transactions: bool,
    /// Manifests are kept in the table's directory, and those of a base under the statement's number.
    pub keeps_manifests_in_table: bool,
    /// A CTAS that writes in place stages its statistics in the new table.
    pub ctas_statistics_in_table: bool,
    /// `TRUNCATE` of a transactional table writes an empty base, and deletes nothing.
    pub truncates_by_base: bool,
    pub rename_takes_write_id: bool,
    /// A table that is not transactional is external, and may still own its files.
    pub translates_to_external: bool,
    /// A database with a location of its own also gets a directory in the warehouse.
    pub databases_have_managed_directory: bool,
    /// A scratch root that is not open to all is given the missing bits, if the user may do that.
    pub opens_scratch_root: bool,
    /// The metastore lists the files of a new table or partition whose directory is there already.
    pub metastore_measures_new_entries: bool,
    /// The metastore lists the directory of a new table that has no partitions, if it is there already.
    pub create_lists_in_metastore: bool,
    /// `CREATE TABLE` lists a directory that its `LOCATION` names.
    pub create_lists_given_location: bool,
    /// If a renamed table has no directory to move, its partitions keep their locations.
    pub partitions_follow_moved_data_only: bool,
    /// `RENAME` has an error of its own for a location that cannot be looked at.
    pub rename_checks_access_first: bool,
    /// The directory for a merge is staged for the result's directory, and so may lie inside it.
    pub merge_stages_under_result: bool,
    /// In a multi-insert, the targets with a `WHERE` are planned after those without.
    pub plans_filtered_targets_last: bool,
    /// A partition's results wait under its path, but on the file system of its table.
    pub stages_on_file_system_of_table: bool,
    /// Only the cluster's own NameNode is asked for a zone, so a path on another one throws.
    pub asks_own_namenode_for_zones: bool,

    // Messages
    /// The `FAILED` line of a task repeats the exception's message.
    pub failure_line_has_message: bool,
    /// A failed `ALTER TABLE` or `DROP PARTITION` keeps its cause to the log.
    pub ddl_errors_omit_cause: bool,
    /// `USE` finds that a database is missing only when it runs.
    pub use_fails_in_ddl_task: bool,
    /// A wrong `PARTITION` clause is a plain `SemanticException`.
    pub partition_spec_error_is_semantic: bool,
    /// Errors name a table as the statement did, with or without its database.
    pub errors_name_table_as_written: bool,
    /// "Table not found" for `db.t` has no number, and line 0.
    pub missing_qualified_table_has_no_place: bool,
    /// A failed `ADD PARTITION` has `java.io.IOException` before its cause.
    pub add_partition_error_names_io_exception: bool,
    /// `DROP PARTITION` by a column that the table lacks throws a `NullPointerException`.
    pub drop_partition_trips_on_unknown_column: bool,
    /// An `INSERT` with a wrong `PARTITION` clause fails with the exception of that check, not a new one.
    pub insert_keeps_partition_spec_exception: bool,
    /// Refused moves have error numbers, and other failed moves print one line less.
    pub numbers_move_errors: bool,
    /// An overwrite that cannot delete the old files names the old path, not the destination.
    pub cleanup_error_names_old_path: bool,
    /// Every error number is looked up from the message.
    pub numbers_by_message: bool,
    pub prints_submission_exception: bool,
    /// The errors of `copyFiles` and `checkPaths` leave out their cause.
    pub copy_files_errors_omit_cause: bool,
    /// "has nested directory" runs into the path that follows.
    pub nested_directory_error_lacks_space: bool,
    /// "Table hive.default.t already exists" has the catalogue and the database.
    pub table_exists_error_names_catalog: bool,
    /// A failed `RENAME` quotes the exception that the metastore caught.
    pub rename_error_quotes_exception: bool,
    /// The refusal of a `PARTITION` clause starts with the table's name.
    pub partition_spec_error_names_table: bool,
    /// "Exception when loading 2 partitions in table" has its unit.
    pub load_error_says_partitions: bool,
    /// `ADD` and `DROP PARTITION` name a missing table as the other `ALTER TABLE`s do.
    pub partition_ddl_qualifies_missing_table: bool,
    /// "Error creating" a directory's staging leaves out "temporary folder on:".
    pub staging_error_omits_temporary_folder: bool,
    /// What stands before and after the type that a `SET` has missed.
    pub around_expected_type: [&'static str; 2],
    pub fixed_keys_are_in: &'static str,
    /// The rule that fails on a comma with no column after it, unless the parser stops before that comma.
    pub rule_after_comma: Option<&'static str>,
    /// The parser has words of its own for an `INSERT` that goes on without a `FROM`.
    pub names_failed_predicate: bool,
    /// A temporary table may have partitions.
    pub partitions_temporary_tables: bool,
    /// `CREATE VIEW IF NOT EXISTS` fails on a name that is taken.
    pub view_ignores_if_not_exists: bool,
    /// `MSCK` is the metastore's code, which says why it fails and goes on past a partition that it cannot list.
    pub repair_is_in_metastore: bool,
    /// `unix_timestamp` of a constant is a constant.
    pub prunes_by_unix_timestamp: bool,
    /// Of the functions that the model evaluates.
    pub missing_functions: &'static [&'static str],
    pub parser: release::Parser,
    /// `ALTER TABLE` takes a table with its database.
    pub alters_in_any_database: bool,
    pub newest_syntax: Option<Novelty>,
    /// The parser takes a subquery anywhere in an expression, and leaves it to the planner to refuse it.
    pub parses_any_subquery: bool,
    /// An `INSERT` with no `FROM` gets past the parser, and trips the planner.
    pub trips_on_missing_from: bool,
    /// What the cost-based planner does to joins.
    pub join_planning: JoinPlanning,
    /// The sort by partition leaves out one whose values are all constants.
    pub sort_skips_constants: bool,
    /// `CREATE TEMPORARY TABLE … AS` may take the name of a table that lasts.
    pub temporary_ctas_hides_table: bool,
    /// The refusals of `CONCATENATE` are not wrapped, so they keep their numbers, and they name the catalogue.
    pub numbers_concatenate_refusals: bool,
    /// `MSCK` has `DROP PARTITIONS` and `SYNC PARTITIONS`.
    pub repair_drops: bool,
    /// `MSCK` only reports a table that does not exist.
    pub repair_ignores_missing_table: bool,
    /// `MSCK` stops at a file or an empty directory above the partitions' level.
    pub repair_refuses_files: bool,
    /// `MSCK` stops at a directory that is not named after its partition column.
    pub repair_refuses_names: bool,
    /// `ANALYZE … FOR COLUMNS` counts the rows too, and no `ANALYZE` needs a `PARTITION` clause.
    pub analyzes_columns_with_rows: bool,
    /// `FOR COLUMNS` needs no list of them.
    pub analyzes_every_column: bool,
    /// The formats whose footers give `ANALYZE` the count of rows, with no job.
    pub counted_formats: &'static [&'static str],
    pub concatenated_formats: &'static [&'static str],
    /// `CONCATENATE` refuses an external table.
    pub concatenates_managed_only: bool,
    /// `SET LOCATION` refuses a path without a scheme.
    pub location_needs_scheme: bool,
    /// With `NAME` for the full name, and `VIEW` for the view's own.
    pub view_exists: &'static str,
    /// For a format that cannot be joined, and for buckets.
    pub concatenate_refusals: [&'static str; 2],
    pub ddl_task: &'static str,
    /// What stands before and after the path when the scratch root is refused.
    pub scratch_refusal: [&'static str; 2],
}
