//! The words that Hive's parsers refuse as a name without backticks, in the groups in which they came.

/// Words, with a space between them.
pub type Words = &'static str;

pub const ALWAYS: Words = "and case cast char column cross current database distinct div else end exchange extended \
    following from function having if join less macro map more not on or over preceding preserve reduce select \
    tablesample then transform unbounded uniquejoin varchar when where window";
/// From Hive 1.2, where a setting can still free them.
pub const OF_SQL_2011: Words = "all alter array as between bigint binary boolean both by create cube \
    cursor date decimal delete describe double drop exists external false fetch float for full grant group grouping import in inner \
    insert int intersect into is lateral left like local none null of order out outer partition percent procedure \
    range reads revoke right rollup row rows set smallint table timestamp to trigger true truncate union update user \
    using with";
/// These as well, which were no keywords before.
pub const NEW_OF_SQL_2011: Words = "authorization current_date current_timestamp values";
pub const FROM_1_2: Words = "conf interval";
pub const FROM_2_3: Words = "commit constraint except extract floor foreign integer merge minus only precision \
    primary references regexp rlike rollback start";
pub const FROM_3_1: Words = "any application dec numeric sync time timestamplocaltz unique";
pub const FROM_4_0: Words =
    "compactionid convert ddl force leading older pkfk_join prepare qualify real some than trailing";
pub const UP_TO_2_3: Words = "partialscan";

/// Keywords that are free as names, but up to Hive 1.2 not as a table's alias.
pub const NOT_RESERVED: Words = "\
    add admin after analyze archive asc before bucket buckets cascade change cluster clustered clusterstatus \
    collection columns comment compact compactions compute concatenate continue data databases datetime \
    dbproperties deferred defined delimited dependency desc directories directory disable distribute enable \
    escaped exclusive explain export fields file fileformat first format formatted functions hold_ddltime \
    idxproperties ignore index indexes inpath inputdriver inputformat items jar keys limit lines load \
    location lock locks logical long mapjoin materialized minus msck no_drop noscan offline option \
    outputdriver outputformat overwrite owner partitioned partitions plus pretty principals protection purge \
    read readonly rebuild recordreader recordwriter regexp rename repair replace restrict rlike role roles \
    schema schemas semi serde serdeproperties sets shared show show_database skewed sort sorted ssl \
    statistics stored streamtable string struct tables tblproperties temporary terminated tinyint touch \
    transactions unarchive undo uniontype unlock unset unsigned use utc view while";
pub const NOT_RESERVED_IN_0_13: Words = "default rcfile sequencefile textfile";
pub const NOT_RESERVED_IN_1_2: Words =
    "day hour metadata minute month reload replication rewrite second server uri year";

pub(crate) const FREED_BY_SETTING: &[Words] = &[OF_SQL_2011, NEW_OF_SQL_2011];
pub(crate) const ALL: &[Words] =
    &[ALWAYS, OF_SQL_2011, NEW_OF_SQL_2011, FROM_1_2, FROM_2_3, FROM_3_1, FROM_4_0, UP_TO_2_3];

pub(crate) fn is_keyword(word: &str) -> bool {
    is_among(word, ALL) || is_among(word, &[NOT_RESERVED, NOT_RESERVED_IN_0_13, NOT_RESERVED_IN_1_2])
}

pub(crate) fn is_among(word: &str, groups: &[Words]) -> bool {
    groups.iter().flat_map(|group| group.split(' ')).any(|it| it.eq_ignore_ascii_case(word))
}
