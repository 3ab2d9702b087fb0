//! What the page has to say outside the forms: trouble with storage, a file or a link, and a run that is behind.

mod words;

use std::rc::Rc;

use movelab_errors::scenario_error;
use movelab_link::{LinkError, Route};
use movelab_scenario::{Limit, ScenarioError};
use movelab_text::{Lang, Text};
use yew::prelude::*;

use crate::form::Form;
use crate::language::prose;
use crate::state::{Action, State};
use crate::widgets::{button, link};
use crate::{address, examples};

#[derive(Clone, PartialEq)]
pub enum Notice {
    /// The work that was just replaced could not be kept in the browser.
    NotSetAside,
    TooLarge(String),
    NotText(String),
    Unreadable(String),
    BadLink(LinkError),
    LinkCannotRun(Rc<ScenarioError>),
    /// A link's scenario was changed, and has taken the place of the user's own.
    LinkKept,
}

impl Notice {
    fn text(&self, lang: Lang) -> Text {
        match self {
            Self::NotSetAside => words::not_set_aside(lang).into(),
            Self::TooLarge(file) => words::too_large(lang, file, movelab_text::size(Limit::TextBytes.most())),
            Self::NotText(file) => words::not_text(lang, file),
            Self::Unreadable(file) => words::unreadable(lang, file),
            Self::BadLink(error) => words::link_error(lang, *error),
            Self::LinkCannotRun(error) => words::cannot_run(lang, scenario_error(lang, error)),
            Self::LinkKept => words::kept(lang).into(),
        }
    }
}

pub fn notices(
    lang: Lang,
    is_unsaved: bool,
    notice: &UseStateHandle<Option<Notice>>,
    remark: Option<Html>,
) -> Html {
    let dismiss = notice.setter();
    html! {
        <div class="notices" role="status">
            if is_unsaved { <p>{ words::not_saved(lang) }</p> }
            { remark.unwrap_or_default() }
            if let Some(notice) = &**notice {
                <p class={classes!((*notice == Notice::LinkKept).then_some("calm"))}>
                    <span>{ prose(&notice.text(lang)) }</span>
                    { link(words::dismiss(lang), Callback::from(move |_| dismiss.set(None))) }
                </p>
            }
        </div>
    }
}

/// For one who has work of their own, and sees a link's scenario in its place.
pub fn visiting(lang: Lang, state: &State) -> Option<Html> {
    (state.link().is_some() && !examples::is_example(&state.own().source.text)).then(|| {
        html! {
            <p class="calm">
                <span>{ words::visiting(lang) }</span>
                { link(words::back_to_own(lang), Callback::from(|_| address::go(&Route::Lab(None)))) }
            </p>
        }
    })
}

/// Lies over the top of the stage, so that nothing moves while a value is half typed.
pub fn behind(form: &Form, on_show_text: Option<Callback<MouseEvent>>) -> Html {
    let Some(error) = &form.source.error else { return Html::default() };
    let lang = form.lang;
    let problem = scenario_error(lang, error);
    let ways_back = html! {
        <>
            { link(words::revert(lang), form.on_action(|| Action::Revert)) }
            { on_show_text.map(|onclick| link(words::show_in_text(lang), onclick)).unwrap_or_default() }
        </>
    };
    if form.source.is_over_budget() {
        let why = html! { <>{ prose(&problem) }{ " " }{ words::earlier_run(lang) }</> };
        return html! { <div class="behind asking">{ over_budget(lang, why, form.on_action(|| Action::GoOn), ways_back) }</div> };
    }
    html! {
        <section class="behind" aria-label={words::last_good_run(lang)}>
            <p><strong>{ words::last_good_run(lang) }</strong>{ " " }{ prose(&problem) }</p>
            <div class="row actions">{ ways_back }</div>
        </section>
    }
}

/// Asks whether a run that was stopped over its budget should go on.
pub fn over_budget(lang: Lang, why: Html, on_go_on: Callback<MouseEvent>, other_ways: Html) -> Html {
    html! {
        <section class="over-budget" aria-label={words::go_on_question(lang)}>
            <p role="status"><strong>{ words::go_on_question(lang) }</strong></p>
            <p>{ why }</p>
            <p class="muted">{ words::cost_of_going_on(lang) }</p>
            <div class="row actions">{ button("primary", words::go_on(lang), on_go_on) }{ other_ways }</div>
        </section>
    }
}
