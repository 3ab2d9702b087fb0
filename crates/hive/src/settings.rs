//! The Hive settings that the model reads, with each version's defaults.

use std::rc::Rc;

use movelab_engine::settings::{
    CALL_TIME, JOB_START, LOADS_BACKWARDS, NOW, OUTPUT_DIVISOR, OUTPUT_SIZES, ROW_BYTES, SLOTS, TASK_START,
    THROUGHPUT,
};
use movelab_hdfs::SettingKind::{Bool, Bytes, Choice, Float, Int, Text};
use movelab_hdfs::{Conf, Setting};

use crate::HiveVersion::{self, V0_13, V1_2, V2_3, V3_1, V4_0};

const COMBINING_FORMAT: &str = "org.apache.hadoop.hive.ql.io.CombineHiveInputFormat";
const PLAIN_FORMAT: &str = "org.apache.hadoop.hive.ql.io.HiveInputFormat";

const NO_TRANSACTIONS: &str = "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager";
pub(crate) const TRANSACTIONS: &str = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager";

pub const COPY_MAX_SIZE: Setting = Setting::new("hive.exec.copyfile.maxsize", "33554432", Bytes);
pub const COPY_MAX_FILES: Setting = Setting::new("hive.exec.copyfile.maxnumfiles", "1", Int);
pub const STAGING_DIR: Setting = Setting::new("hive.exec.stagingdir", ".hive-staging", Text);
pub const SCRATCH_DIR: Setting = Setting::new("hive.exec.scratchdir", "/tmp/hive", Text);
pub const SCRATCH_MODE: Setting = Setting::new("hive.scratch.dir.permission", "700", Text);
pub const WAREHOUSE_DIR: Setting = Setting::new("hive.metastore.warehouse.dir", "/user/hive/warehouse", Text);
pub const EXTERNAL_WAREHOUSE_DIR: Setting = Setting::new("hive.metastore.warehouse.external.dir", "", Text);
pub const CREATE_INSERT_ONLY: Setting = Setting::new("hive.create.as.insert.only", "false", Bool);
pub const CREATE_ACID: Setting =
    Setting::new("metastore.create.as.acid", "false", Bool).with_aliases(&["hive.create.as.acid"]);
pub const STRICT_MANAGED_TABLES: Setting = Setting::new("hive.strict.managed.tables", "false", Bool);
pub const MANAGED_FORMAT: Setting = Setting::new("hive.default.fileformat.managed", "none", Text);
pub const INHERIT_PERMS: Setting = Setting::new("hive.warehouse.subdir.inherit.perms", "true", Bool);
pub const MULTILEVEL_DIRS: Setting = Setting::new("hive.insert.into.multilevel.dirs", "false", Bool);
pub const SUBDIRECTORIES: Setting = Setting::new("hive.mapred.supports.subdirectories", "false", Bool);
pub const MOVE_THREADS: Setting = Setting::new("hive.mv.files.thread", "15", Int);
pub const GATHER_STATISTICS: Setting = Setting::new("hive.stats.autogather", "true", Bool);
pub const COLUMN_STATISTICS: Setting = Setting::new("hive.stats.column.autogather", "true", Bool);
pub const LOAD_OWNER: Setting = Setting::new("hive.load.data.owner", "", Text);
/// Hive passes it on as a flag when it is set to nothing.
pub const DISTCP_SKIP_CHECKSUMS: Setting = Setting::new("distcp.options.skipcrccheck", "(not set)", Text);
pub const DISTCP_UPDATE: Setting = Setting::new("distcp.options.update", "(not set)", Text);
/// Keeps the block size and nothing else.
pub const DISTCP_KEEP_BLOCKS: Setting = Setting::new("distcp.options.pb", "(not set)", Text);
pub const TRANSACTION_MANAGER: Setting =
    Setting::new("hive.txn.manager", NO_TRANSACTIONS, Choice(&[NO_TRANSACTIONS, TRANSACTIONS]));
pub const DIRECT_INSERT: Setting = Setting::new("hive.acid.direct.insert.enabled", "true", Bool);
pub const SORT_PARTITIONS: Setting = Setting::new("hive.optimize.sort.dynamic.partition", "false", Bool);
pub const SORT_PARTITIONS_THRESHOLD: Setting =
    Setting::new("hive.optimize.sort.dynamic.partition.threshold", "0", Int);
pub const SCRATCH_FOR_STAGING: Setting = Setting::new("hive.use.scratchdir.for.staging", "false", Bool);
pub const MSCK_VALIDATION: Setting =
    Setting::new("hive.msck.path.validation", "throw", Choice(&["throw", "skip", "ignore"]));
pub const CONCATENATE_EXTERNAL: Setting = Setting::new("hive.concatenate.external.table", "false", Bool);
pub const DO_AS: Setting = Setting::new("hive.server2.enable.doAs", "true", Bool);
pub const SET_UGI: Setting = Setting::new("hive.metastore.execute.setugi", "true", Bool);
pub const DYNAMIC_PARTITIONS: Setting = Setting::new("hive.exec.dynamic.partition", "true", Bool);
pub const DYNAMIC_PARTITION_MODE: Setting =
    Setting::new("hive.exec.dynamic.partition.mode", "strict", Choice(&["strict", "nonstrict"]));
pub const MAX_DYNAMIC_PARTITIONS: Setting = Setting::new("hive.exec.max.dynamic.partitions", "1000", Int);
pub const MAX_PARTITIONS_PER_TASK: Setting =
    Setting::new("hive.exec.max.dynamic.partitions.pernode", "100", Int);
pub const MAX_CREATED_FILES: Setting = Setting::new("hive.exec.max.created.files", "100000", Int);
pub const ENFORCE_BUCKETS: Setting = Setting::new("hive.enforce.bucketing", "false", Bool);
pub const MERGE_SHUFFLES: Setting = Setting::new("hive.optimize.reducededuplication", "true", Bool);
pub const VALIDATION: Setting = Setting::new("hive.conf.validation", "true", Bool);
pub const COST_BASED: Setting = Setting::new("hive.cbo.enable", "true", Bool);
pub const ANTI_JOINS: Setting = Setting::new("hive.auto.convert.anti.join", "true", Bool);
pub const DROP_IDLE_SORTS: Setting = Setting::new("hive.remove.orderby.in.subquery", "true", Bool);
pub const QUERY_MODE: Setting = Setting::new("hive.mapred.mode", "nonstrict", Text);
pub const REFUSE_CROSS_JOINS: Setting = Setting::new("hive.strict.checks.cartesian.product", "true", Bool);
pub const REFUSE_LARGE_QUERIES: Setting = Setting::new("hive.strict.checks.large.query", "false", Bool);
pub const REFUSE_WHOLE_SCANS: Setting = Setting::new("hive.strict.checks.no.partition.filter", "false", Bool);
pub const REFUSE_UNLIMITED_SORTS: Setting =
    Setting::new("hive.strict.checks.orderby.no.limit", "false", Bool);
pub const MAP_JOINS: Setting = Setting::new("hive.auto.convert.join", "true", Bool);
pub const PLANNED_MAP_JOINS: Setting = Setting::new("hive.auto.convert.join.noconditionaltask", "true", Bool);
pub const PLANNED_MAP_JOIN_SIZE: Setting =
    Setting::new("hive.auto.convert.join.noconditionaltask.size", "10000000", Bytes);
pub const SMALL_TABLE_SIZE: Setting = Setting::new("hive.mapjoin.smalltable.filesize", "25000000", Bytes);
pub const IGNORE_JOIN_HINTS: Setting = Setting::new("hive.ignore.mapjoin.hint", "true", Bool);
pub const MERGE_JOINS: Setting = Setting::new("hive.merge.nway.joins", "true", Bool);
pub const ESTIMATE_BY_COLUMNS: Setting = Setting::new("hive.stats.fetch.column.stats", "true", Bool);
pub const RECURSIVE_INPUT: Setting =
    Setting::new("mapreduce.input.fileinputformat.input.dir.recursive", "false", Bool)
        .with_aliases(&["mapred.input.dir.recursive"]);
pub const STORE_SCHEMES: Setting = Setting::new("hive.blobstore.supported.schemes", "s3,s3a,s3n", Text);
pub const STORE_OPTIMIZATIONS: Setting = Setting::new("hive.blobstore.optimizations.enabled", "true", Bool);
pub const STORE_AS_SCRATCH: Setting =
    Setting::new("hive.blobstore.use.blobstore.as.scratchdir", "false", Bool);
pub const ENGINE: Setting = Setting::new("hive.execution.engine", "mr", Choice(&["mr", "tez"]));
pub const FETCH_CONVERSION: Setting =
    Setting::new("hive.fetch.task.conversion", "more", Choice(&["none", "minimal", "more"]));
pub const FETCH_THRESHOLD: Setting =
    Setting::new("hive.fetch.task.conversion.threshold", "1073741824", Bytes);
pub const INPUT_FORMAT: Setting =
    Setting::new("hive.input.format", COMBINING_FORMAT, Choice(&[COMBINING_FORMAT, PLAIN_FORMAT]));
pub const COMBINE_COMPRESSED: Setting =
    Setting::new("hive.hadoop.supports.splittable.combineinputformat", "false", Bool);
pub const MAX_SPLIT_SIZE: Setting =
    Setting::new("mapreduce.input.fileinputformat.split.maxsize", "256000000", Bytes)
        .with_aliases(&["mapred.max.split.size"]);
pub const MIN_SPLIT_SIZE: Setting = Setting::new("mapreduce.input.fileinputformat.split.minsize", "1", Bytes)
    .with_aliases(&["mapred.min.split.size"]);
pub const MIN_SPLIT_SIZE_PER_NODE: Setting =
    Setting::new("mapreduce.input.fileinputformat.split.minsize.per.node", "1", Bytes)
        .with_aliases(&["mapred.min.split.size.per.node"]);
pub const MIN_SPLIT_SIZE_PER_RACK: Setting =
    Setting::new("mapreduce.input.fileinputformat.split.minsize.per.rack", "1", Bytes)
        .with_aliases(&["mapred.min.split.size.per.rack"]);
pub const REQUESTED_MAPS: Setting =
    Setting::new("mapreduce.job.maps", "2", Int).with_aliases(&["mapred.map.tasks"]);
/// With `local`, Hadoop's default, a job asks for one map whatever [`REQUESTED_MAPS`] says.
pub const FRAMEWORK: Setting = Setting::new("mapreduce.framework.name", "yarn", Choice(&["local", "yarn"]));
pub const REDUCERS: Setting =
    Setting::new("mapreduce.job.reduces", "-1", Int).with_aliases(&["mapred.reduce.tasks"]);
pub const BYTES_PER_REDUCER: Setting =
    Setting::new("hive.exec.reducers.bytes.per.reducer", "256000000", Bytes);
pub const MAX_REDUCERS: Setting = Setting::new("hive.exec.reducers.max", "1009", Int);
pub const MERGE_MAP_FILES: Setting = Setting::new("hive.merge.mapfiles", "true", Bool);
pub const MERGE_REDUCE_FILES: Setting = Setting::new("hive.merge.mapredfiles", "false", Bool);
pub const MERGE_TEZ_FILES: Setting = Setting::new("hive.merge.tezfiles", "false", Bool);
pub const MERGE_AVERAGE_SIZE: Setting = Setting::new("hive.merge.smallfiles.avgsize", "16000000", Bytes);
pub const MERGE_TASK_SIZE: Setting = Setting::new("hive.merge.size.per.task", "256000000", Bytes);
pub const AUTO_REDUCERS: Setting = Setting::new("hive.tez.auto.reducer.parallelism", "false", Bool);
pub const LEAST_REDUCERS_FACTOR: Setting = Setting::new("hive.tez.min.partition.factor", "0.25", Float);
pub const MOST_REDUCERS_FACTOR: Setting = Setting::new("hive.tez.max.partition.factor", "2.0", Float);
pub const LOWERING_THRESHOLD: Setting =
    Setting::new("hive.tez.auto.reducer.parallelism.min.threshold", "1.0", Float);
pub const COMPRESS_OUTPUT: Setting = Setting::new("hive.exec.compress.output", "false", Bool);
pub const OUTPUT_CODEC: Setting = Setting::new(
    "mapreduce.output.fileoutputformat.compress.codec",
    "org.apache.hadoop.io.compress.DefaultCodec",
    Text,
)
.with_aliases(&["mapred.output.compression.codec"]);
pub const RESERVE_KEYWORDS: Setting = Setting::new("hive.support.sql11.reserved.keywords", "true", Bool);
pub const TEZ_WAVES: Setting = Setting::new("tez.grouping.split-waves", "1.7", Float);
pub const TEZ_GROUP_COUNT: Setting = Setting::new("tez.grouping.split-count", "0", Int);
pub const INPUT_GROWTH: Setting = Setting::new("hive.stats.deserialization.factor", "1.0", Float);
pub const TEZ_MIN_GROUP: Setting = Setting::new("tez.grouping.min-size", "52428800", Bytes);
pub const TEZ_MAX_GROUP: Setting = Setting::new("tez.grouping.max-size", "1073741824", Bytes);

/// The settings of every version.
const COMMON: &[Setting] = &[
    SCRATCH_DIR,
    WAREHOUSE_DIR,
    GATHER_STATISTICS,
    DO_AS,
    SET_UGI,
    DYNAMIC_PARTITIONS,
    DYNAMIC_PARTITION_MODE,
    MAX_DYNAMIC_PARTITIONS,
    MAX_PARTITIONS_PER_TASK,
    MAX_CREATED_FILES,
    RECURSIVE_INPUT,
    MERGE_SHUFFLES,
    VALIDATION,
    QUERY_MODE,
    MAP_JOINS,
    PLANNED_MAP_JOINS,
    PLANNED_MAP_JOIN_SIZE,
    SMALL_TABLE_SIZE,
    IGNORE_JOIN_HINTS,
    ENGINE,
    FETCH_CONVERSION,
    FETCH_THRESHOLD,
    INPUT_FORMAT,
    MAX_SPLIT_SIZE,
    MIN_SPLIT_SIZE,
    MIN_SPLIT_SIZE_PER_NODE,
    MIN_SPLIT_SIZE_PER_RACK,
    FRAMEWORK,
    REQUESTED_MAPS,
    REDUCERS,
    BYTES_PER_REDUCER,
    MAX_REDUCERS,
    MERGE_MAP_FILES,
    MERGE_REDUCE_FILES,
    MERGE_TEZ_FILES,
    MERGE_AVERAGE_SIZE,
    MERGE_TASK_SIZE,
    COMPRESS_OUTPUT,
    OUTPUT_CODEC,
    TEZ_WAVES,
    TEZ_GROUP_COUNT,
    INPUT_GROWTH,
    TEZ_MIN_GROUP,
    TEZ_MAX_GROUP,
    SLOTS,
    OUTPUT_DIVISOR,
    OUTPUT_SIZES,
    ROW_BYTES,
    LOADS_BACKWARDS,
    THROUGHPUT,
    JOB_START,
    TASK_START,
    CALL_TIME,
    NOW,
];

/// The other settings, with the first and the last version in which they have an effect.
const OF_SOME_VERSIONS: &[(HiveVersion, HiveVersion, &[Setting])] = &[
    (V1_2, V4_0, &[COPY_MAX_SIZE, STAGING_DIR, SCRATCH_MODE]),
    (V1_2, V4_0, &[AUTO_REDUCERS, LEAST_REDUCERS_FACTOR, MOST_REDUCERS_FACTOR]),
    (V2_3, V4_0, &[COPY_MAX_FILES, MOVE_THREADS, STORE_SCHEMES, STORE_OPTIMIZATIONS, STORE_AS_SCRATCH]),
    (V2_3, V4_0, &[MERGE_JOINS, COST_BASED]),
    (V2_3, V4_0, &[REFUSE_CROSS_JOINS]),
    (V1_2, V1_2, &[RESERVE_KEYWORDS]),
    (V2_3, V2_3, &[REFUSE_LARGE_QUERIES]),
    (V3_1, V4_0, &[REFUSE_WHOLE_SCANS, REFUSE_UNLIMITED_SORTS, DROP_IDLE_SORTS]),
    (V0_13, V1_2, &[ENFORCE_BUCKETS, SUBDIRECTORIES, COMBINE_COMPRESSED]),
    (V0_13, V2_3, &[INHERIT_PERMS]),
    (V0_13, V3_1, &[MULTILEVEL_DIRS, SORT_PARTITIONS]),
    (V3_1, V4_0, &[COLUMN_STATISTICS, LOAD_OWNER, DISTCP_SKIP_CHECKSUMS, TRANSACTION_MANAGER]),
    (
        V3_1,
        V4_0,
        &[EXTERNAL_WAREHOUSE_DIR, CREATE_INSERT_ONLY, CREATE_ACID, STRICT_MANAGED_TABLES, MANAGED_FORMAT],
    ),
    (V3_1, V4_0, &[DISTCP_UPDATE, DISTCP_KEEP_BLOCKS]),
    (V2_3, V4_0, &[MSCK_VALIDATION]),
    (V4_0, V4_0, &[ANTI_JOINS, CONCATENATE_EXTERNAL, LOWERING_THRESHOLD]),
    (V4_0, V4_0, &[DIRECT_INSERT, SORT_PARTITIONS_THRESHOLD, SCRATCH_FOR_STAGING, ESTIMATE_BY_COLUMNS]),
];

/// What every path in scratch starts with: up to the first variable, as in `/tmp/hive-${system:user.name}`.
pub fn scratch_prefix(conf: &Conf, version: HiveVersion) -> String {
    let root = conf.text(&in_version(version, &SCRATCH_DIR)).value;
    root.split("${").next().filter(|root| root.len() > 1).unwrap_or(SCRATCH_DIR.default).to_owned()
}

/// The settings whose default in this version is not that of the constant.
fn other_defaults(version: HiveVersion) -> &'static [Setting] {
    const OF_0_13: &[Setting] = &[
        SCRATCH_DIR.with_default("/tmp/hive-${system:user.name}"),
        INHERIT_PERMS.with_default("false"),
        SET_UGI.with_default("false"),
        BYTES_PER_REDUCER.with_default("1000000000"),
        MAX_REDUCERS.with_default("999"),
        FETCH_CONVERSION.with_default("minimal"),
        FETCH_THRESHOLD.with_default("-1"),
        SORT_PARTITIONS.with_default("true"),
    ];
    const OF_3_1: &[Setting] = &[INPUT_GROWTH.with_default("10.0"), REFUSE_CROSS_JOINS.with_default("false")];
    const OF_4_0: &[Setting] = &[
        INPUT_GROWTH.with_default("10.0"),
        DYNAMIC_PARTITION_MODE.with_default("nonstrict"),
        FETCH_THRESHOLD.with_default("209715200"),
        MERGE_JOINS.with_default("false"),
        REFUSE_CROSS_JOINS.with_default("false"),
    ];
    match version {
        V0_13 => OF_0_13,
        V1_2 | V2_3 => &[],
        V3_1 => OF_3_1,
        V4_0 => OF_4_0,
    }
}

fn of_some_versions(version: HiveVersion) -> impl Iterator<Item = &'static Setting> {
    let groups = OF_SOME_VERSIONS.iter().filter(move |(first, last, _)| (*first..=*last).contains(&version));
    groups.flat_map(|(.., settings)| *settings)
}

/// Whether this version has a setting that not all have.
pub fn has(version: HiveVersion, setting: &Setting) -> bool {
    of_some_versions(version).any(|other| other.key == setting.key)
}

/// The setting with this version's default.
pub fn in_version(version: HiveVersion, setting: &Setting) -> Setting {
    *other_defaults(version).iter().find(|other| other.key == setting.key).unwrap_or(setting)
}

/// The Hive settings that have an effect in this version.
pub fn all(version: HiveVersion) -> impl Iterator<Item = Setting> {
    of_some_versions(version).chain(COMMON).map(move |setting| in_version(version, setting))
}

/// The setting of Hive or of Hadoop that has this name or alias in this version.
pub fn find(version: HiveVersion, key: &str) -> Option<Setting> {
    all(version).chain(movelab_hdfs::settings::ALL.iter().copied()).find(|setting| setting.is_named(key))
}

/// The value under any of the setting's names, its default, or the value of a key that is only set.
pub fn value_in(conf: &Conf, version: HiveVersion, key: &str) -> Option<Rc<str>> {
    find(version, key)
        .map(|setting| conf.text(&setting))
        .or_else(|| conf.lookup(key))
        .map(|reading| reading.value)
}

/// Whether the key, of Hive or of Hadoop, has an effect in this version.
pub fn is_known(version: HiveVersion, key: &str) -> bool {
    movelab_hdfs::settings::is_known(key) || all(version).any(|setting| setting.is_named(key))
}
