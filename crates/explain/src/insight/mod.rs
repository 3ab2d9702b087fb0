//! The words for what a run means: findings, cost, rights, comparisons and fixes.

mod access;
pub mod compare;
pub mod cost;
mod findings;
mod plain;
mod remedies;
pub mod rights;
pub mod words;

pub use findings::{finding_quote, finding_text, finding_title};
pub(crate) use plain::append_findings;
pub use plain::{comparison_report, fixes_report, versions_report};
pub use remedies::{fix_cautions, fix_summary, snippet_label, what_if_label};

use crate::{Lang, Text, messages, number};

/// A list longer than this ends in a count.
const MAX_LISTED: usize = 5;

messages! {
    comma = ", ", "、";
    pair(first, last) = "{first} and {last}", "{first}、{last}";
    with_more(first, count) = "{first} and {count} more", "{first} 及另外 {count} 项";
    space = " ", "";
}

/// `a, b and c`
fn list(lang: Lang, items: &[Text]) -> Text {
    match items.split_at_checked(MAX_LISTED).filter(|(_, rest)| rest.len() > 1) {
        Some((shown, rest)) => with_more(lang, Text::join(shown, comma(lang)), number(rest.len() as u64)),
        None => match items.split_last() {
            Some((last, first @ [_, ..])) => pair(lang, Text::join(first, comma(lang)), last),
            _ => Text::join(items, ""),
        },
    }
}

pub(crate) fn sentences(lang: Lang, parts: &[Text]) -> Text {
    Text::join(parts, space(lang))
}
