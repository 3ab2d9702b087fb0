//! What Hive's parsers refuse and this reader takes, by the release in which it came. Each release's own parser gave the verdict.
//!
//! [`pattern`](super::pattern) explains the marks.

pub type Phrases = &'static [&'static str];

pub const FROM_1_2: Phrases = &[
    "OVERWRITE DIRECTORY <text> ROW|STORED",
    "INTERVAL <text>",
    "TIMESTAMP <text>",
    "^ CREATE … LIKE <name> ROW|STORED",
    "^ ALTER|TRUNCATE TABLE ? . ?",
    "UPDATE STATISTICS",
    "OUTPUTFORMAT <text> SERDE",
    "^ MSCK … TABLE ? . ?",
    "^ ALTER … ( … ) PURGE|CASCADE",
];
pub const FROM_2_3: Phrases = &[
    "^ (",
    "FROM|JOIN ( !SELECT|FROM|MAP|VALUES",
    "UNION ALL|DISTINCT (",
    "UNION (",
    "( WITH",
    "LIMIT <number> ,|OFFSET",
    "NULLS FIRST|LAST",
    "GROUP BY ROLLUP|CUBE (",
    "GROUP BY ( )",
    "WHERE|AND|OR|ON ( <name> , … ) IN|NOT",
    "<bar> <bar>",
    "count|sum|avg|min|max ( ALL",
    "extract ( ? FROM",
    "floor ( … TO",
    "INTERVAL <number>",
    "INTERVAL ( … ) YEAR|MONTH|DAY|HOUR|MINUTE|SECOND",
    "INTERVAL <text> YEARS|MONTHS|DAYS|HOURS|MINUTES|SECONDS",
    "<type> integer",
    "<type> double precision",
    "PRIMARY|FOREIGN KEY",
    "DROP CONSTRAINT",
];
pub const FROM_3_1: Phrases = &[
    "IS TRUE|FALSE",
    "IS NOT TRUE|FALSE",
    "IS|NOT DISTINCT FROM",
    "<type> numeric|dec|timestamplocaltz",
    "<type> timestamp WITH",
    "<type> ? NOT|DEFAULT|PRIMARY|UNIQUE|CHECK|REFERENCES|CONSTRAINT",
    "<type> ? ( … ) NOT|DEFAULT|PRIMARY|UNIQUE|CHECK|REFERENCES|CONSTRAINT",
    "CONSTRAINT ? UNIQUE|CHECK",
    "SET OWNER",
    "^ MSCK … ADD PARTITIONS",
];
pub const FROM_4_0: Phrases = &[
    "WITH !SERDEPROPERTIES ( … ) AS",
    "ANY|SOME ( SELECT",
    "QUALIFY !)|] =|<|<=",
    "QUALIFY ? ( … ) OVER",
    "cast ( … FORMAT <text>",
    "IS UNKNOWN",
    "IS NOT UNKNOWN",
    "IGNORE|RESPECT NULLS",
    "WITHIN GROUP (",
    "trim ( BOTH|LEADING|TRAILING",
    "cast ( … AS array|map|struct",
    "<type> real",
    "^ TRUNCATE !TABLE",
];
pub const UP_TO_1_2: Phrases = &["IGNORE PROTECTION", "SELECT|,|( regexp|rlike ("];
pub const UP_TO_0_13: Phrases = &[
    "ORDER|SORT BY ( … ASC|DESC",
    "SET FILEFORMAT INPUTFORMAT ? OUTPUTFORMAT ? $",
    "ORDER|SORT|DISTRIBUTE|CLUSTER BY … UNION",
    "LIMIT <number> UNION",
];
pub const NEVER: Phrases = &[
    "FROM|JOIN ( ( SELECT … ) )",
    "FROM|JOIN ( SELECT … ) !AS (",
    "FROM|JOIN ( SELECT … ) AS ? (",
    "OVERWRITE TABLE <name> ( !SELECT|FROM|WITH|(",
    "OVERWRITE TABLE <name> PARTITION ( … ) ( !SELECT|FROM|WITH|(",
    "INTO|OVERWRITE TABLE <name> FROM",
    "WHERE|AND|OR|ON IN (",
    "TABLESAMPLE ( <number> )",
    "SELECT|WHEN|THEN|ELSE|AND|BETWEEN|(|,|+|-|*|/|=|<|>|<=|>= . <number>",
    "INTERVAL <number> WEEK|WEEKS",
    "INTERVAL <text> WEEK|WEEKS",
    "substr|substring ( … FROM",
    "LINES|KEYS|ITEMS TERMINATED BY <text> FIELDS|COLLECTION",
    "LINES TERMINATED BY <text> MAP",
    "( PARTITION BY … SORT BY",
    "( DISTRIBUTE BY … ORDER BY",
    "ROWS|RANGE UNBOUNDED FOLLOWING",
];
pub(super) const NO_NAMES: Phrases = &["<odd>"];
pub(super) const NO_TYPES: Phrases = &[
    "<type> !array|bigint|binary|boolean|char|date|dec|decimal|double|float|int|integer|map|numeric|real|smallint|\
     string|struct|timestamp|timestamplocaltz|tinyint|uniontype|varchar",
    "<type> bigint|boolean|double|float|int|integer|smallint|string|timestamp|tinyint (",
    "<type> char|varchar !(",
    "<type> array|map|struct|uniontype !<",
];
