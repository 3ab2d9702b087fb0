//! What every form shares: the scenario to show, the way to change it, and the fields.

mod add_by_name;
mod choice;
mod field;
mod focus;

use std::rc::Rc;

use movelab_explain::{Lang, Text};
use movelab_scenario::ScenarioError;
use movelab_scenario::edit::{Draft, Edit, TopKey};
use yew::prelude::*;

use crate::language::prose;
use crate::state::{Action, Played, Source, State};
pub use add_by_name::AddByName;
pub use choice::{Choice, Switch, plain_options};
pub use field::{Field, Kind};
pub use focus::use_focus;

/// The keys that lead to a value in the scenario's text, as in a [`ScenarioError`].
pub type Place = Vec<String>;

pub fn place(keys: &[&str]) -> Place {
    keys.iter().map(|key| (*key).to_owned()).collect()
}

#[derive(Clone, PartialEq)]
pub struct Form {
    pub lang: Lang,
    pub source: Rc<Source>,
    pub played: Rc<Played>,
    pub dispatcher: UseReducerDispatcher<State>,
}

#[derive(PartialEq, Properties)]
pub struct FormProps {
    pub form: Form,
}

impl Form {
    pub fn draft(&self) -> &Draft {
        self.source.draft.as_ref().unwrap_or(Draft::EMPTY)
    }

    pub fn edit(&self, edit: Edit) {
        self.dispatcher.dispatch(Action::Edit(edit));
    }

    /// A click that makes this edit.
    pub fn on_click(&self, edit: Edit) -> Callback<MouseEvent> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |_| dispatcher.dispatch(Action::Edit(edit.clone())))
    }

    /// The error, if it is at this place or inside it.
    pub fn error_under(&self, place: &[String]) -> Option<&ScenarioError> {
        self.source.error.as_ref().filter(|error| !place.is_empty() && error.key.starts_with(place))
    }

    /// The message for an error at this very place, which no field inside it will show.
    pub fn problem_at(&self, place: &[String]) -> Html {
        let error = self.error_under(place).filter(|error| error.key == place);
        error.map(|error| problem(None, &self.describe(error))).unwrap_or_default()
    }

    pub fn describe(&self, error: &ScenarioError) -> Text {
        movelab_explain::errors::scenario_problem(self.lang, &error.kind)
    }

    /// The users that a step or a file can be given.
    pub fn accounts(&self) -> Vec<&str> {
        let mut accounts: Vec<&str> = self.draft().users.iter().map(|(user, _)| user.as_str()).collect();
        if !accounts.contains(&movelab_hdfs::SUPERUSER) {
            accounts.push(movelab_hdfs::SUPERUSER);
        }
        accounts
    }

    /// A small button that takes something away.
    pub fn remove_button(&self, what: &str, edit: Edit) -> Html {
        let label = movelab_explain::compose::form::remove(self.lang, what).plain();
        html! {
            <button class="quiet remove" title={label.clone()} aria-label={label} onclick={self.on_click(edit)}>
                { "×" }
            </button>
        }
    }
}

pub fn problem(id: Option<String>, message: &Text) -> Html {
    html! { <p class="problem" role="alert" {id}>{ prose(message) }</p> }
}

/// A heading with one action on its right.
pub fn section_head(title: &'static str, action: Html) -> Html {
    html! { <div class="section-head"><h2>{ title }</h2>{ action }</div> }
}

/// "+ Add", which a screen reader hears as `label`.
pub fn add_button(lang: Lang, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="link" aria-label={label} {onclick}>{ movelab_explain::compose::form::add(lang) }</button> }
}

/// A field with its label in sight.
pub fn labelled(label: &'static str, control: Html) -> Html {
    html! { <div class="labelled"><span aria-hidden="true">{ label }</span><div class="row">{ control }</div></div> }
}

/// The key under which the title or the note is shown: the Chinese one if it is wanted and there.
pub fn translated(draft: &Draft, lang: Lang, plain: TopKey, chinese: TopKey) -> TopKey {
    if lang == Lang::Chinese && draft.get(chinese).is_some() { chinese } else { plain }
}

/// What was typed, unless it is blank.
pub fn filled(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// The names of a list that was typed with commas or spaces.
pub fn names(text: &str) -> Vec<String> {
    text.split([',', '，', '、', ' ']).filter_map(filled).collect()
}

/// The first of `stem`, `stem2`, `stem3` and so on that is not taken.
pub fn free_name(stem: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u32| format!("{stem}{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// `40M` and `41943040` as `40 MB`. What that would round, or what is no size, stays as written.
pub fn readable_size(written: &str) -> String {
    let exact = |bytes: u64| {
        Some(movelab_explain::size(bytes)).filter(|short| movelab_scenario::parse_size(short) == Ok(bytes))
    };
    movelab_scenario::parse_size(written).ok().and_then(exact).unwrap_or_else(|| written.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_only_shortened_when_no_byte_is_lost() {
        assert_eq!(
            ["40M", "33554432", "33554433", "lots"].map(readable_size),
            ["40 MB", "32 MB", "33554433", "lots"]
        );
    }

    #[test]
    fn a_list_is_typed_with_any_comma() {
        assert_eq!(names(" etl, analysts，销售 "), ["etl", "analysts", "销售"]);
    }
}
