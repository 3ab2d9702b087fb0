//! Lists and sentences, joined as each language joins them.

use crate::{Lang, Text, messages, number};

/// A list longer than this ends in a count.
const MAX_LISTED: usize = 5;

messages! {
    comma = ", ", "、";
    pair(first, last) = "{first} and {last}", "{first}、{last}";
    pub with_more(first, count) = "{first} and {count} more", "{first} 及另外 {count} 项";
    pub labelled(label, value) = "{label}: {value}", "{label}：{value}";
    space = " ", "";
}

/// `a, b and c`
pub fn list(lang: Lang, items: &[Text]) -> Text {
    match items.split_at_checked(MAX_LISTED).filter(|(_, rest)| rest.len() > 1) {
        Some((shown, rest)) => with_more(lang, Text::join(shown, comma(lang)), number(rest.len() as u64)),
        None => match items.split_last() {
            Some((last, first @ [_, ..])) => pair(lang, Text::join(first, comma(lang)), last),
            _ => Text::join(items, ""),
        },
    }
}

pub fn sentences(lang: Lang, parts: &[Text]) -> Text {
    Text::join(parts, space(lang))
}
