//! Terms that explain themselves: each is a button that opens its definition beside it.

use movelab_text::glossary::{TERMS, Term, clinging, find_terms};
use movelab_text::{Lang, Style, Text};
use yew::prelude::*;

use crate::language::code;

fn id(term: usize) -> AttrValue {
    format!("term-{term}").into()
}

/// A sentence with its code in `<code>`, and the first mention of each term as a button.
pub fn explained(text: &Text) -> Html {
    let (mut parts, mut seen) = (Vec::new(), Vec::new());
    for span in text.spans() {
        if span.style == Style::Code {
            parts.push(code(&span.text));
            continue;
        }
        let part = |start: usize, end: usize| span.text.get(start..end).unwrap_or_default();
        let mut done = 0;
        for (place, term) in find_terms(&span.text, &mut seen) {
            // A line may break on either side of a button, even before a full stop.
            let (head, tail) = clinging(part(done, place.start), part(place.end, span.text.len()));
            parts.push(part(done, place.start - head.len()).into());
            parts.push(html! {
                <span class="unbroken">
                    { head }
                    <button class="term" popovertarget={id(term)} aria-describedby={id(term)}>{ part(place.start, place.end) }</button>
                    { tail }
                </span>
            });
            done = place.end + tail.len();
        }
        parts.push(part(done, span.text.len()).into());
    }
    parts.into_iter().collect()
}

/// Drawn once for the whole page. The browser shows, places and dismisses each.
pub fn definitions(lang: Lang) -> Html {
    let definition = |(index, term): (usize, &Term)| {
        html! {
            <div id={id(index)} class="definition" popover="auto" role="status">
                <strong>{ term.name(lang) }</strong>{ " " }{ term.meaning(lang) }
            </div>
        }
    };
    TERMS.iter().enumerate().map(definition).collect()
}
