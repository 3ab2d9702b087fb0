//! The state of the Lab, and every way in which it changes. Only the reducer needs a browser.

mod history;
mod source;
#[cfg(test)]
mod tests;
mod visit;

use std::rc::Rc;

use movelab_link::Shared;
use movelab_scenario::edit::Edit;
use movelab_scenario::{Budget, Conflict, ScenarioErrorKind};
use movelab_stepping::walkthrough::{Detail, Trail};
use movelab_trace::EventId;
use yew::Reducible;

use crate::crash;
use history::History;
pub use source::{Played, Source};
use visit::Visit;

#[derive(Clone)]
pub struct State {
    pub source: Rc<Source>,
    pub played: Rc<Played>,
    pub at: EventId,
    pub history: History,
    /// The scenario to compare with.
    pub pinned: Option<Rc<str>>,
    visit: Option<Rc<Visit>>,
    /// Where the user last went, once an edit has replaced that run. Following this, and not `at`, lets a place come
    /// back after an edit took it away, as happens half-way through typing a value.
    trail: Option<Rc<Trail>>,
    /// Keystrokes in one field make one change to undo.
    is_typing: bool,
}

pub enum Action {
    Edit(Edit),
    /// A keystroke in a form.
    Type(Edit),
    /// A keystroke in the scenario's text.
    TypeText(Rc<str>),
    /// The field that was typed in is left.
    Settle,
    /// The scenario's text is left. It stays exactly as typed.
    SettleText,
    /// Another scenario: an example or a file.
    Open(Rc<str>),
    /// Back to the latest text that could be read.
    Revert,
    Undo,
    Redo,
    Seek(EventId),
    /// To how the last step ended.
    SeekEnd,
    Pin(Option<Rc<str>>),
    /// Looks at a link's scenario, or without one returns to the user's own.
    Visit(Option<Rc<Shared>>),
    /// The link's scenario becomes the user's own.
    KeepLink,
}

impl State {
    /// Starts from a text that can be read.
    pub fn new(text: Rc<str>) -> Option<Self> {
        let (source, played) = Source::read(text, Budget::Lifted);
        let played = played?;
        let at = played.walk.opening();
        Some(Self {
            source,
            trail: None,
            played,
            at,
            history: History::default(),
            pinned: None,
            visit: None,
            is_typing: false,
        })
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Edit(edit) => {
                self.is_typing = false;
                self.edit(&edit, false);
            }
            Action::Type(edit) => self.edit(&edit, true),
            Action::TypeText(text) => self.change(text, true),
            Action::Settle => {
                self.drop_idle_writes();
                self.is_typing = false;
            }
            Action::SettleText => self.is_typing = false,
            Action::Open(text) => {
                self.is_typing = false;
                self.change(text, false);
                if self.source.error.is_none() {
                    self.seek(self.played.walk.opening());
                }
            }
            Action::Revert => {
                self.is_typing = false;
                self.change(self.played.text.clone(), false);
            }
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Seek(at) => self.seek(at),
            Action::SeekEnd => {
                self.seek(self.played.walk.stops(Detail::KeyDecisions).last().copied().unwrap_or_default())
            }
            Action::Pin(text) => self.pinned = text,
            Action::Visit(link) => self.arrive(link),
            Action::KeepLink => self.keep_link(),
        }
    }

    fn seek(&mut self, at: EventId) {
        self.at = at;
        self.trail = None;
    }

    /// A form checks an edit that can be refused before it sends it, so as to say why.
    fn edit(&mut self, edit: &Edit, is_keystroke: bool) {
        if let Ok(text) = self.source.edited(edit) {
            self.change(text.into(), is_keystroke);
        }
    }

    /// When a query has been typed over with something else, the files that it wrote go with it.
    fn drop_idle_writes(&mut self) {
        let Some(error) = &self.source.error else { return };
        if *error.kind == ScenarioErrorKind::Conflict(Conflict::WritesWithoutQuery)
            && let Some(step) = error.key.get(1).and_then(|step| step.parse().ok())
            && self.is_typing
        {
            self.edit(&Edit::SetWrites { step, writes: None }, true);
        }
    }

    fn change(&mut self, text: Rc<str>, is_keystroke: bool) {
        if text == self.source.text {
            return;
        }
        if !self.is_typing {
            self.history.record(self.source.text.clone());
        }
        self.is_typing = is_keystroke;
        self.read(text);
    }

    fn travel(&mut self, step: fn(&mut History, Rc<str>) -> Option<Rc<str>>) {
        self.is_typing = false;
        if let Some(text) = step(&mut self.history, self.source.text.clone()) {
            self.read(text);
        }
    }

    fn read(&mut self, text: Rc<str>) {
        let (source, played) = Source::read(text, Budget::Lifted);
        self.source = source;
        if let Some(played) = played {
            self.follow(played);
        }
    }

    fn follow(&mut self, played: Rc<Played>) {
        let trail = self.trail.get_or_insert_with(|| Rc::new(self.played.walk.trail(self.at)));
        self.at = played.walk.follow(trail);
        self.played = played;
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        if let Action::TypeText(text) = &action {
            crash::offer(text);
        }
        next.apply(action);
        if !Rc::ptr_eq(&next.source, &self.source) {
            crash::offer(&next.source.text);
        }
        Rc::new(next)
    }
}
