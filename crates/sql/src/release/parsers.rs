//! The words and phrases that each release lacks.

use super::reserved::{
    ALWAYS, FROM_1_2, FROM_2_3, FROM_3_1, FROM_4_0, NEW_OF_SQL_2011, NOT_RESERVED, NOT_RESERVED_IN_0_13,
    NOT_RESERVED_IN_1_2, OF_SQL_2011, UP_TO_2_3,
};
use super::{Parser, phrases};

pub const OF_0_13: Parser = Parser {
    reserved: &[ALWAYS, UP_TO_2_3],
    no_table_aliases: &[OF_SQL_2011, NOT_RESERVED, NOT_RESERVED_IN_0_13],
    missing_phrases: &[
        phrases::FROM_1_2,
        phrases::FROM_2_3,
        phrases::FROM_3_1,
        phrases::FROM_4_0,
        phrases::NEVER,
    ],
    takes_block_comments: false,
};

pub const OF_1_2: Parser = Parser {
    reserved: &[ALWAYS, UP_TO_2_3, OF_SQL_2011, NEW_OF_SQL_2011, FROM_1_2],
    no_table_aliases: &[OF_SQL_2011, NEW_OF_SQL_2011, NOT_RESERVED, NOT_RESERVED_IN_1_2],
    missing_phrases: &[
        phrases::UP_TO_0_13,
        phrases::FROM_2_3,
        phrases::FROM_3_1,
        phrases::FROM_4_0,
        phrases::NEVER,
    ],
    takes_block_comments: false,
};

pub const OF_2_3: Parser = Parser {
    reserved: &[ALWAYS, UP_TO_2_3, OF_SQL_2011, NEW_OF_SQL_2011, FROM_1_2, FROM_2_3],
    no_table_aliases: &[],
    missing_phrases: &[
        phrases::UP_TO_0_13,
        phrases::UP_TO_1_2,
        phrases::FROM_3_1,
        phrases::FROM_4_0,
        phrases::NEVER,
    ],
    takes_block_comments: true,
};

pub const OF_3_1: Parser = Parser {
    reserved: &[ALWAYS, OF_SQL_2011, NEW_OF_SQL_2011, FROM_1_2, FROM_2_3, FROM_3_1],
    no_table_aliases: &[],
    missing_phrases: &[phrases::UP_TO_0_13, phrases::UP_TO_1_2, phrases::FROM_4_0, phrases::NEVER],
    takes_block_comments: true,
};

pub const OF_4_0: Parser = Parser {
    reserved: &[ALWAYS, OF_SQL_2011, NEW_OF_SQL_2011, FROM_1_2, FROM_2_3, FROM_3_1, FROM_4_0],
    no_table_aliases: &[],
    missing_phrases: &[phrases::UP_TO_0_13, phrases::UP_TO_1_2, phrases::NEVER],
    takes_block_comments: true,
};
