//! Draws a job's files, splits and waves. The words beside each shape are its text alternative.

use movelab_stepping::packing as words;
use movelab_stepping::packing::{Row, Segment, Shape, WHOLE};
use movelab_stepping::walkthrough::Walkthrough;
use movelab_text::{Lang, number};
use movelab_trace::EventId;
use yew::prelude::*;

use crate::language::prose;

/// `None` at a stop that has a flow chart instead.
pub fn view(lang: Lang, walk: &Walkthrough, at: EventId) -> Option<Html> {
    let rows = walk.packing(lang, at)?;
    let row = |row: &Row| {
        html! {
            <li class={classes!(row.is_current.then_some("current"))}>
                <p><strong>{ prose(&row.heading) }</strong>{ " " }<span class="muted">{ prose(&row.detail) }</span></p>
                <div aria-hidden="true">{ shape(lang, &row.shape) }</div>
            </li>
        }
    };
    Some(html! { <ol class="packing" aria-label={words::title(lang)}>{ for rows.iter().map(row) }</ol> })
}

fn shape(lang: Lang, shape: &Shape) -> Html {
    match shape {
        Shape::Bar(segments) => segments.iter().map(segment).collect(),
        Shape::Waves { cells, busy, more } => {
            let wave = |busy: &u64| {
                let cell = |cell| html! { <i class={classes!((cell < *busy).then_some("busy"))} /> };
                html! { <span class="wave">{ for (0..*cells).map(cell) }</span> }
            };
            let more =
                (*more > 0).then(|| html! { <b>{ prose(&words::more_waves(lang, number(*more))) }</b> });
            busy.iter().map(wave).chain(more).collect()
        }
    }
}

fn segment(Segment { width, count, label }: &Segment) -> Html {
    let style = format!("width: calc(100% * {width} / {WHOLE}); --count: {count}");
    html! { <span class={classes!("piece", (*count > 1).then_some("crowd"))} {style}><span>{ label.clone() }</span></span> }
}
