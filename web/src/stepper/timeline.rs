//! The timeline: one slot for each stop, under a range input that does the clicking and dragging.

use std::rc::Rc;

use movelab_stepping::walkthrough::{Band, Detail, Walkthrough};
use movelab_stepping::words;
use movelab_text::Lang;
use movelab_trace::EventId;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// With more key decisions than this, their marks would run together.
const MAX_MARKS: usize = 80;

pub fn view(
    lang: Lang,
    walk: &Rc<Walkthrough>,
    at: EventId,
    detail: Detail,
    seek: &Callback<EventId>,
) -> Html {
    let count = walk.stops(detail).len();
    let slot = walk.slot(at, detail);
    let oninput = {
        let (walk, seek) = (walk.clone(), seek.clone());
        move |event: InputEvent| {
            let slot = event.target_unchecked_into::<HtmlInputElement>().value().parse::<usize>();
            if let Some(id) = slot.ok().and_then(|slot| walk.stops(detail).get(slot)) {
                seek.emit(*id);
            }
        }
    };
    let mark = |id: &EventId| {
        let class = classes!("mark", (*id <= at).then_some("passed"), walk.went_wrong(*id).then_some("bad"));
        html! { <i {class} style={format!("--slot:{}", walk.slot(*id, detail))} /> }
    };
    let band = |band: Band| {
        let state = match &band.slots {
            slots if slots.contains(&slot) => "current",
            slots if slots.end <= slot => "passed",
            _ => "ahead",
        };
        // A Chinese character is as wide as two letters.
        let letters: usize = band.label.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
        let style = format!("--slot:{};--span:{};--letters:{letters}", band.slots.start, band.slots.len());
        html! { <div class={classes!("band", state)} {style}><span>{ band.label }</span></div> }
    };
    let marks =
        Some(walk.stops(Detail::KeyDecisions)).filter(|stops| stops.len() <= MAX_MARKS).unwrap_or_default();
    html! {
        <div class="timeline" style={format!("--slots:{count}")}>
            <input type="range" min="0" max={count.saturating_sub(1).to_string()} value={slot.to_string()} {oninput}
                aria-label={words::timeline(lang)} aria-valuetext={words::stop_of(lang, slot + 1, count).plain()} />
            <div aria-hidden="true">
                { for walk.bands(lang, at, detail).into_iter().map(band) }
                { for marks.iter().map(mark) }
                <i class="mark here" style={format!("--slot:{slot}")} />
            </div>
        </div>
    }
}
