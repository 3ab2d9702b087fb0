//! Queries that Hive's parser takes, and queries that it refuses.

use crate::{HqlErrorKind, parse, parse_any_dialect, parse_quoted};

const TAKEN: &str = include_str!("taken.sql");
/// `^` marks where the trouble starts.
const REFUSED: &str = include_str!("refused.sql");

#[test]
fn valid_queries_are_read() {
    for query in TAKEN.lines() {
        assert_eq!(parse(query).map(drop), Ok(()), "{query}");
    }
}

#[test]
fn a_slip_is_refused_where_it_stands() {
    for marked in REFUSED.lines() {
        let offset = parse(&marked.replace('^', "")).map(drop).map_err(|error| Some(error.offset));
        assert_eq!(offset, Err(marked.find('^')), "{marked}");
    }
}

#[test]
fn another_engine_keeps_its_own_expressions() {
    let query = "INSERT INTO t SELECT transform(a, x -> x + 1), b::int FROM s";
    assert!(parse(query).is_err() && parse_any_dialect(query, &|_| None).is_ok());
}

#[test]
fn another_engine_keeps_its_own_joins() {
    let query = "SELECT a FROM s NATURAL JOIN u LEFT ANTI JOIN v ON v.a = s.a SEMI JOIN w ON w.a = s.a";
    assert_eq!(parse_any_dialect(query, &|_| None).map(drop), Ok(()));
}

#[test]
fn a_quoted_statement_may_be_shortened() {
    assert!(parse_quoted("INSERT INTO t SELECT ... FROM s WHERE ...", &|_| None).is_ok());
}

#[test]
fn nesting_without_brackets_has_a_limit() {
    for opening in ["CASE WHEN ", "a["] {
        let error = parse(&format!("SELECT {}", opening.repeat(9999))).unwrap_err();
        assert_eq!(error.kind, HqlErrorKind::TooDeep { limit: 200 });
    }
}
