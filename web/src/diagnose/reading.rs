//! What was understood of a paste, what was skipped or assumed, and the commands that would settle that.

use movelab_diagnose::words as sentences;
use movelab_diagnose::words::page as words;
use movelab_paste::Topic;
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::section;
use super::study::Case;
use crate::copyable::copyable;
use crate::language::prose;
use crate::widgets::{list_item, muted_paragraph};

const MAX_SKIPPED_LINES: usize = 50;
const MAX_SKIPPED_LETTERS: usize = 120;

pub fn view(lang: Lang, text: &str, Case { paste, diagnosis, .. }: &Case) -> Html {
    let understood =
        sentences::understood(lang, paste).into_iter().map(|(label, what)| (label.to_owned(), what));
    let by_version =
        diagnosis.by_version.iter().map(|it| (format!("Hive {}", it.hive), sentences::on_version(lang, it)));
    let assumed = diagnosis.assumptions.iter().map(|assumption| sentences::assumption(lang, assumption));
    let commands = |label: &'static str, lines: &[String]| {
        (!lines.is_empty()).then(|| copyable(label, lines.join("\n")))
    };
    let missing = &diagnosis.missing;
    let to_be_sure = html! {
        <>
            { muted_paragraph(words::run_these(lang)) }
            { commands(words::shell(lang), &missing.shell) }
            { commands(words::hive(lang), &missing.hive) }
        </>
    };
    html! {
        <div class="reading" role="region" aria-label={words::understood(lang)} tabindex="0">
            { pairs(words::understood(lang), understood.collect()) }
            { skipped(lang, text, &paste.topics) }
            { list(words::version(lang), sentences::versions(lang, diagnosis)) }
            { pairs(words::each_version(lang), by_version.collect()) }
            { list(words::assumed(lang), assumed.collect()) }
            if !missing.shell.is_empty() || !missing.hive.is_empty() {
                { section(words::to_be_sure(lang).into(), to_be_sure) }
            }
        </div>
    }
}

fn pairs(title: &'static str, rows: Vec<(String, Text)>) -> Html {
    if rows.is_empty() {
        return Html::default();
    }
    let row = |(label, what): (String, Text)| html! { <><dt>{ label }</dt><dd>{ prose(&what) }</dd></> };
    section(title.into(), html! { <dl>{ for rows.into_iter().map(row) }</dl> })
}

fn list(title: &'static str, lines: Vec<Text>) -> Html {
    if lines.is_empty() {
        return Html::default();
    }
    section(title.into(), html! { <ul>{ for lines.iter().map(list_item) }</ul> })
}

fn skipped(lang: Lang, text: &str, topics: &[Topic]) -> Html {
    let (mut lines, mut count) = (Vec::new(), 0);
    for (index, (line, topic)) in text.split('\n').zip(topics).enumerate() {
        count += usize::from(*topic == Topic::Skipped);
        if *topic == Topic::Skipped && count <= MAX_SKIPPED_LINES {
            let start: String = line.chars().take(MAX_SKIPPED_LETTERS).collect();
            lines.push(html! { <><dt>{ index + 1 }</dt><dd><code>{ start }</code></dd></> });
        }
    }
    html! {
        if count > 0 {
            <details class="skipped">
                <summary>{ prose(&words::skipped_lines(lang, count)) }</summary>
                <dl>{ lines }</dl>
                if count > MAX_SKIPPED_LINES {
                    <p class="muted">{ prose(&words::and_more(lang, count - MAX_SKIPPED_LINES)) }</p>
                }
            </details>
        }
    }
}
