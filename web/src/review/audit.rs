//! An audit, drawn: the sizes of the files, and for each kind the worst tables with what to do.

use movelab_audit::{Audit, Finding, Section, Table, words as said};
use movelab_text::{Lang, number};
use yew::prelude::*;

use super::answer::verdict;
use super::{share, words};
use crate::copyable::copyable;
use crate::language::{code, prose};
use crate::widgets::{list_item, muted_span};

pub fn view(lang: Lang, audit: &Audit) -> Html {
    let tone = if audit.sections.is_empty() {
        (audit.unread.count == 0).then_some("all-well")
    } else {
        Some("faulty")
    };
    let notes = said::notes(lang, audit);
    let unread = audit.unread.first.iter().map(|line| list_item(&said::unread_line(lang, line)));
    html! {
        <div class="said listing-audit">
            { verdict(tone, &said::headline(lang, audit), &said::extent(lang, audit)) }
            if audit.unread.count > 0 {
                { super::fold("unread-lines", prose(&said::unreadable(lang, number(audit.unread.count))), html! { <ul>{ for unread }</ul> }) }
            }
            { sizes(lang, audit).unwrap_or_default() }
            <>{ for audit.sections.iter().map(|it| section(lang, it)) }</>
            if !notes.is_empty() { <ul class="muted notes">{ for notes.iter().map(list_item) }</ul> }
        </div>
    }
}

fn bar(value: u64, most: u64, is_fault: bool) -> Html {
    html! { <span class="bar"><span class={is_fault.then_some("warn")} style={share(value, most)} /></span> }
}

fn sizes(lang: Lang, audit: &Audit) -> Option<Html> {
    let bands = said::bands(lang, audit.sizes);
    let most = bands.iter().map(|band| band.files).max().filter(|most| *most > 0)?;
    let band = |band: &said::Band| {
        html! {
            <li class="measured">
                <span>{ band.label.clone() }if band.is_small { { " " }<span class="tag plain">{ said::small(lang) }</span> }</span>
                { bar(band.files, most, band.is_small) }
                <span>{ number(band.files) }</span>
            </li>
        }
    };
    Some(
        html! { <section class="plate file-sizes"><h3>{ said::sizes_title(lang) }</h3><ul>{ for bands.iter().map(band) }</ul></section> },
    )
}

fn section(lang: Lang, section: &Section) -> Html {
    let kind = section.kind;
    let most = section.tables.first().map_or(0, |table| kind.weight(table.total));
    let table = |(rank, table): (usize, &Table)| {
        let more = table.total.findings - table.findings.len() as u64;
        html! {
            <details open={rank == 0}>
                <summary class="measured">
                    <span>{ code(short_name(section, table)) }</span>
                    { bar(kind.weight(table.total), most, true) }
                    <span>{ prose(&said::measure(lang, kind, table.total)) }</span>
                </summary>
                <div class="detail">
                    <p class="muted">{ code(&table.path) }</p>
                    <>{ for table.findings.iter().map(|it| finding(lang, table, it)) }</>
                    if more > 0 { <p class="muted">{ prose(&words::more_in_export(lang, number(more))) }</p> }
                </div>
            </details>
        }
    };
    let more = section.table_count - section.tables.len() as u64;
    html! {
        <section class="plate ranking" data-kind={kind.name()}>
            <div class="row spaced"><h3>{ said::kind_title(lang, kind) }</h3>{ muted_span(&said::measure(lang, kind, section.total)) }</div>
            <div>{ for section.tables.iter().enumerate().map(table) }</div>
            if more > 0 { <p class="muted">{ prose(&words::more_in_export(lang, number(more))) }</p> }
            <h4>{ said::what_to_do(lang) }</h4>
            <ul class="notes">{ for said::advice(lang, section).iter().map(list_item) }</ul>
        </section>
    }
}

/// Its last two names, unless another table has them too.
fn short_name<'a>(section: &Section, table: &'a Table) -> &'a str {
    let start =
        table.path.rmatch_indices('/').nth(1).map_or(0, |(slash, _)| if slash == 0 { 0 } else { slash + 1 });
    let short = table.path.get(start..).unwrap_or(&table.path);
    if section.tables.iter().filter(|other| other.path.ends_with(short)).count() == 1 {
        short
    } else {
        &table.path
    }
}

fn finding(lang: Lang, table: &Table, finding: &Finding) -> Html {
    html! {
        <div class="advice">
            <p>{ prose(&said::finding_text(lang, table, finding)) }</p>
            if !finding.commands.is_empty() { { copyable(words::command(lang), finding.commands.join("\n")) } }
        </div>
    }
}
