//! What the reader of a query notes, for a release to judge later.

use super::reserved::is_keyword;
use crate::lexer::Token;
use crate::{Novelty, Place, Sighting};

/// It keeps the first of each kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Syntax {
    pub(crate) sightings: Vec<Sighting>,
    pub(super) keyword_aliases: Vec<KeywordAlias>,
}

/// A keyword that a query gives as a name, without backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct KeywordAlias {
    pub word: String,
    pub place: Place,
    pub is_of_table: bool,
}

impl Syntax {
    pub(crate) fn sight(&mut self, novelty: Novelty, token: &Token<'_>) {
        if self.sightings.iter().all(|it| it.novelty != novelty) {
            self.sightings.push(Sighting { novelty, place: token.place, word: token.text.to_owned() });
        }
    }

    pub(crate) fn note_alias(&mut self, token: &Token<'_>, is_of_table: bool) {
        let is_same = |it: &KeywordAlias| it.is_of_table == is_of_table && token.is(&it.word);
        if is_keyword(token.text) && !self.keyword_aliases.iter().any(is_same) {
            self.keyword_aliases.push(KeywordAlias {
                word: token.text.to_owned(),
                place: token.place,
                is_of_table,
            });
        }
    }
}
