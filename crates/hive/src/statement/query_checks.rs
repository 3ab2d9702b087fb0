//! What Hive's compiler refuses of a query that MoveLab can read.

use movelab_sql::release::Objection;
use movelab_sql::{Novelty, Place, Query, Sighting, Statement, StatementKind, Unselected};

use crate::session::Session;
use crate::thrown::{PARSE_EXCEPTION, Result, Thrown};
use crate::{Fact, settings};

const UNSUPPORTED_SUBQUERY: &str = "Unsupported SubQuery Expression";

impl Session<'_> {
    pub(super) fn check_query(&self, query: &Query) -> Result {
        self.check_keys(query)?;
        self.check_strictly(query)
    }

    fn check_keys(&self, query: &Query) -> Result {
        let Some(Unselected { word, place, selected, is_dispensable, .. }) = query.unselected.as_deref()
        else {
            return Ok(());
        };
        if *is_dispensable && self.traits.orders_by_unselected && self.flag(&settings::COST_BASED).value {
            return Ok(());
        }
        let names = selected.join(", ");
        Err(Thrown::numbered(
            10004,
            format!(
                "Line {place} Invalid table alias or column reference '{word}': (possible column names are: {names})"
            ),
        ))
    }

    pub(super) fn check_words(&mut self, statement: &Statement) -> Result {
        let frees_some = || self.flag_if_any(&settings::RESERVE_KEYWORDS).is_some_and(|it| !it.value);
        let refusals = self.traits.parser.refusals(statement, &frees_some);
        let Some(first) = refusals.first() else { return Ok(()) };
        self.note_refusal(first.objection, &first.written);
        Err(unrecognised(first.word, first.place))
    }

    fn note_refusal(&mut self, objection: Objection, written: &str) {
        self.note(Fact::SyntaxRefused { version: self.version(), objection, written: written.into() });
    }

    /// The errors have Hive's words, but name only one token.
    pub(super) fn check_syntax(&mut self, statement: &StatementKind) -> Result {
        // With `writes`, a query need name no table.
        let has_sizes = self.request.writes_of(self.query.statement).is_some();
        let mut unknown = statement.newer_than(self.traits.newest_syntax);
        let Some(Sighting { novelty, place, word }) =
            unknown.find(|it| !has_sizes || it.novelty != Novelty::InsertWithoutFrom)
        else {
            return Ok(());
        };
        self.note_refusal(Objection::Phrase, novelty.sample());
        let numbered = |code, words: &str| Thrown::numbered(code, format!("Line {place} {words} '{word}'"));
        Err(match novelty {
            Novelty::UnequalJoin => numbered(10017, "Both left and right aliases encountered in JOIN"),
            Novelty::EitherJoin => numbered(10019, "OR not supported in JOIN currently"),
            Novelty::SecondSubquery | Novelty::SubqueryUnderOr => numbered(10249, UNSUPPORTED_SUBQUERY),
            Novelty::ScalarSubquery if self.traits.parses_any_subquery => {
                numbered(10249, UNSUPPORTED_SUBQUERY)
            }
            Novelty::InsertWithoutFrom if self.traits.trips_on_missing_from => {
                Thrown::of("java.lang.NullPointerException", "null")
            }
            Novelty::InsertWithoutFrom => self.failed_predicate(Place::after(&self.statement), "<EOF>"),
            _ => unrecognised(word, *place),
        })
    }

    pub(super) fn check_functions(&self, statement: &Statement) -> Result {
        match statement.first_call(self.traits.missing_functions, self.request.statements) {
            // The parser takes it for a keyword, which has no place.
            Some((name, ..)) if name.eq_ignore_ascii_case("replace") => {
                Err(Thrown::semantic(format!("Line 0:-1 Invalid function '{name}'")))
            }
            Some((name, place, true)) => {
                Err(Thrown::numbered(10011, format!("Line {place} Invalid function '{name}'")))
            }
            Some((name, place, false)) => Err(Thrown::numbered(
                10004,
                format!(
                    "Line {place} Invalid table alias or column reference '{name}': (possible column names are: …)"
                ),
            )),
            None => Ok(()),
        }
    }
}

fn unrecognised(word: &str, place: Place) -> Thrown {
    Thrown::of(PARSE_EXCEPTION, format!("line {place} cannot recognize input near '{word}'"))
}
