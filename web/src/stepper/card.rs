//! Draws the card of the current event.

use movelab_explain::card::{Card, Fact, Tone, WalkRow};
use yew::prelude::*;

use crate::language::prose;

fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Neutral => "neutral",
        Tone::Good => "good",
        Tone::Warning => "warn",
        Tone::Bad => "bad",
    }
}

pub fn view(card: &Card, footer: Html) -> Html {
    let tone = card.answer.map(|(_, tone)| tone_class(tone));
    html! {
        <section class={classes!("card", tone)} aria-live="polite" aria-atomic="true" tabindex="0">
            <h2>
                { prose(&card.title) }
                if let Some((answer, _)) = card.answer {
                    { " " }<span class={classes!("tag", tone)}>{ answer }</span>
                }
            </h2>
            if !card.facts.is_empty() {
                <dl class="facts">{ for card.facts.iter().map(fact) }</dl>
            }
            if !card.walk.is_empty() {
                <table class="walk"><tbody>{ for card.walk.iter().map(walk_row) }</tbody></table>
            }
            if !card.body.is_empty() {
                <p>{ prose(&card.body) }</p>
            }
            if !card.folded.is_empty() {
                <p class="muted folded">{ prose(&card.folded) }</p>
            }
            if let Some(quote) = &card.quote {
                <pre lang="en">{ quote.clone() }</pre>
            }
            { footer }
        </section>
    }
}

fn fact(fact: &Fact) -> Html {
    html! {
        <>
            <dt>{ prose(&fact.label) }</dt>
            <dd><code>{ fact.value.clone() }</code>{ " " }<span class="muted">{ prose(&fact.note) }</span></dd>
        </>
    }
}

fn walk_row(row: &WalkRow) -> Html {
    html! {
        <tr class={if row.passed { "passed" } else { "refused" }}>
            <th scope="row"><code>{ row.path.clone() }</code></th>
            <td><code>{ row.attributes.clone() }</code></td>
            <td>{ prose(&row.matched) }</td>
            <td>{ if row.passed { "✓ " } else { "✗ " } }{ prose(&row.verdict) }</td>
        </tr>
    }
}
