//! The words that Hive's parsers refuse as a name without backticks, in the groups in which they came.

/// Words, with a space between them.
pub type Words = &'static str;

pub const ALWAYS: Words = "and case cast char column cross current database distinct div else end exchange extended \
    following from function having if join less macro map more not on or over preceding preserve reduce select \
    tablesample then transform unbounded uniquejoin varchar when where window";
/// From Hive 1.2, where a setting can still free them.
pub const OF_SQL_2011: Words = "all alter array as authorization between bigint binary boolean both by create cube \
    cursor date decimal delete describe double drop exists external fetch float for full grant group grouping import \
    in inner insert int intersect into is lateral left like local none of order out outer partition percent \
    procedure range reads revoke right rollup row rows set smallint table timestamp to trigger truncate union update \
    user using values with";
pub const FROM_1_2: Words = "conf interval";
pub const FROM_2_3: Words = "commit constraint except extract floor foreign integer merge minus only precision \
    primary references regexp rlike rollback start";
pub const FROM_3_1: Words = "any application dec numeric sync time timestamplocaltz unique";
pub const FROM_4_0: Words =
    "compactionid convert ddl force leading older pkfk_join prepare qualify real some than trailing";
pub const UP_TO_2_3: Words = "partialscan";

pub(crate) const ALL: &[Words] = &[ALWAYS, OF_SQL_2011, FROM_1_2, FROM_2_3, FROM_3_1, FROM_4_0, UP_TO_2_3];

pub(crate) fn is_among(word: &str, groups: &[Words]) -> bool {
    groups.iter().flat_map(|group| group.split(' ')).any(|it| it.eq_ignore_ascii_case(word))
}
