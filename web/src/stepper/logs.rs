//! The console and the audit log, as far as the current stop.

use std::rc::Rc;

use movelab_stepping::logs::{Line, Log, lines};
use movelab_stepping::walkthrough::{Detail, Walkthrough};
use movelab_stepping::words;
use movelab_trace::EventId;
use web_sys::Element;
use yew::prelude::*;

use crate::language::use_lang;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub log: Log,
    pub walk: Rc<Walkthrough>,
    pub at: EventId,
    pub detail: Detail,
}

#[component]
pub fn LogPanel(props: &Props) -> Html {
    let lang = use_lang();
    let is_open = use_state_eq(|| false);
    let scroller = use_node_ref();
    use_effect_with((props.walk.clone(), props.at, *is_open, scroller.clone()), |(.., scroller)| {
        if let Some(scroller) = scroller.cast::<Element>() {
            scroller.set_scroll_top(scroller.scroll_height());
        }
    });

    let (class, title) = match props.log {
        Log::Console => ("console", words::console(lang)),
        Log::Audit => ("audit", words::audit_log(lang)),
    };
    let line = |line: Line| html! { <div class={classes!(line.is_new.then_some("new"))}>{ line.text }</div> };
    let body = is_open.then(|| match lines(props.log, &props.walk, props.at, props.detail) {
        lines if lines.is_empty() => html! { <p class="muted">{ words::no_lines(lang) }</p> },
        lines => html! {
            <div class="lines" role="group" aria-label={title} tabindex="0" ref={scroller}>{ for lines.into_iter().map(line) }</div>
        },
    });
    let expanded = is_open.to_string();
    html! {
        <section class={classes!("log", class)}>
            <div class="section-head">
                <h2><button aria-expanded={expanded} onclick={move |_| is_open.set(!*is_open)}>{ title }</button></h2>
            </div>
            { body.unwrap_or_default() }
        </section>
    }
}
