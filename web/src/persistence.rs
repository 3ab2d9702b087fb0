//! Keeps the user's work over a reload, and what an example, a file or another tab took the place of.

use movelab_trace::EventId;
use yew::prelude::*;

use crate::examples;
use crate::state::{Action, State};
use crate::storage::{Refused, Shelf};

const TEXT: &str = "movelab.text";
/// Empty unless the text has an error.
const LAST_GOOD_TEXT: &str = "movelab.last-good-text";
const PLACE: &str = "movelab.place";
const EARLIER: &str = "movelab.earlier";
/// Stands between the earlier scenarios. No TOML holds it.
const SEPARATOR: &str = "\0";
const MOST_EARLIER: usize = 10;

/// This tab's work, or else that of the last visit, or else the first example.
pub fn restore() -> Option<State> {
    let saved = |shelf: Shelf| {
        let text = shelf.read(TEXT)?;
        let mut state = State::new(text.as_str().into())
            .or_else(|| State::new(shelf.read(LAST_GOOD_TEXT)?.into()))
            .or_else(|| State::new(examples::FIRST.into()))?;
        state.apply(Action::Open(text.into()));
        let place = shelf.read(PLACE).and_then(|place| place.parse().ok()).map(EventId);
        if let Some(place) = place.filter(|place| *place < state.played.walk.run().trace.end()) {
            state.apply(Action::Seek(place));
        }
        Some(state)
    };
    saved(Shelf::Tab).or_else(|| saved(Shelf::Browser)).or_else(|| State::new(examples::FIRST.into()))
}

/// The user's own scenarios that something else replaced, newest first.
pub fn earlier() -> Vec<String> {
    let joined = Shelf::Browser.read(EARLIER).unwrap_or_default();
    joined.split(SEPARATOR).filter(|text| !text.is_empty()).map(str::to_owned).collect()
}

pub fn set_aside(text: &str) -> Result<(), Refused> {
    if examples::is_example(text) {
        return Ok(());
    }
    let mut texts = earlier();
    texts.retain(|other| other != text);
    texts.insert(0, text.to_owned());
    texts.truncate(MOST_EARLIER);
    Shelf::Browser.write(EARLIER, &texts.join(SEPARATOR))
}

fn save(text: &str, last_good: &str) -> Result<(), Refused> {
    let ours = Shelf::Tab.read(TEXT);
    let another_tabs = Shelf::Browser.read(TEXT).filter(|kept| kept != text && Some(kept) != ours.as_ref());
    let write = |shelf: Shelf| {
        shelf.write(TEXT, text)?;
        shelf.write(LAST_GOOD_TEXT, if last_good == text { "" } else { last_good })
    };
    write(Shelf::Tab)?;
    another_tabs.map_or(Ok(()), |text| set_aside(&text))?;
    write(Shelf::Browser)
}

/// Saves every change, and tells whether the browser refused the latest.
#[hook]
pub fn use_saving(state: &State) -> bool {
    let is_refused = use_state_eq(|| false);
    let report = is_refused.setter();
    use_effect_with((state.source.text.clone(), state.played.text.clone()), move |(text, last_good)| {
        report.set(save(text, last_good).is_err());
    });
    use_effect_with(state.at, |at| {
        // A place is no work: losing it needs no warning.
        Shelf::Tab.write(PLACE, &at.0.to_string()).ok();
    });
    *is_refused
}
