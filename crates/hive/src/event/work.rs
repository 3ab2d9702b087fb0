//! Hive's functions, and the actions that it chooses between.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorkKind {
    /// Makes the staging directory, or a query's scratch directory.
    MakeStaging,
    /// `Utilities.createDirsWithPermission`.
    CreateDirsWithPermission,
    /// The `temp-dir-owner` patch gives a job's output directory to the proxy user.
    HandToProxyUser,
    /// The job's `_tmp.-ext-N` becomes `-ext-N`.
    CommitJob,
    /// The branch of `MoveTask` for a directory: a `DIRECTORY` target, CTAS, or a move inside staging.
    MoveTask,
    /// The branch of `MoveTask` for a table or one partition.
    Load,
    /// `Hive.replaceFiles`.
    ReplaceFiles,
    /// `Hive.copyFiles`.
    CopyFiles,
    /// `Hive.moveFile`.
    MoveFile,
    /// `Hive.renameFile`, which Hive 0.13 has in place of `moveFile`.
    RenameFile,
    /// `Hive.mvFile`, which Hive 2.3's `copyFiles` calls in place of `moveFile`.
    MvFile,
    /// `Hive.moveAcidFiles`.
    MoveBuckets,
    /// `FileUtils.copy`.
    Copy,
    /// Deletes or empties a target on the client's disk, then copies the result there.
    CopyToLocal,
    /// Deletes the target without the trash.
    DeleteTarget,
    /// Removes what the target held: the visible entries, or in Hive 0.13 the whole directory.
    ClearOldData,
    /// Makes a missing target or its parents.
    MakeDirectory,
    /// Copies from the client's disk.
    Upload,
    Rename,
    Distcp,
    /// Streams the bytes through the Hive process.
    ClientCopy,
    /// Gives the target the source's group, and its mode or ACL.
    Inherit,
    /// The metastore removes the files of a dropped database, table or partition.
    DropData,
    Truncate,
    /// Deletes a staging or scratch directory.
    RemoveStaging,
}
