//! The shell: the Lab's state, the header, and the view that the address names.

use std::mem::discriminant;

use movelab_link::Route;
use yew::prelude::*;

use crate::dom::scroll_to_top;
use crate::form::{Form, use_focus};
use crate::introduction::Introduction;
use crate::lab::Lab;
use crate::language::{self, LanguageProvider, use_lang};
use crate::later::{View, later};
use crate::navigation::{arrival, destination, use_route};
use crate::notices::{Notice, notices, visiting};
use crate::persistence::{self, use_saving};
use crate::present;
use crate::share::Handout;
use crate::state::{Action, State};
use crate::view::ViewProps;
use crate::{diagnose, earlier_work, glossary, header, replay, review};

#[derive(Clone, Properties)]
pub struct Start {
    state: State,
    route: Route,
    notice: Option<Notice>,
}

/// It is read once.
impl PartialEq for Start {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Start {
    pub fn from_browser() -> Option<Self> {
        language::declare(language::preferred());
        let (mut state, (route, notice)) = (persistence::restore()?, destination());
        state.apply(arrival(&route));
        Some(Self { state, route, notice })
    }
}

#[component]
pub fn App(start: &Start) -> Html {
    html! { <LanguageProvider><Shell ..start.clone() /></LanguageProvider> }
}

#[component]
fn Shell(start: &Start) -> Html {
    let lang = use_lang();
    let state = use_reducer(|| start.state.clone());
    let is_unsaved = use_saving(state.own());
    let notice = use_state_eq(|| start.notice.clone());
    let on_notice = use_callback(notice.setter(), |new, notice| notice.set(new));
    let (route, show) = use_route(&start.route, &state, &on_notice);
    use_effect_with(discriminant(&route), |_| scroll_to_top());
    let focus = use_focus();

    let on_open = show.reform({
        let (own, dispatcher, on_notice) =
            (state.own().source.text.clone(), state.dispatcher(), on_notice.clone());
        move |text: String| {
            on_notice.emit(earlier_work::set_aside(&own).err().map(|_| Notice::NotSetAside));
            dispatcher.dispatch(Action::Visit(None));
            dispatcher.dispatch(Action::Open(text.into()));
            Route::Lab(None)
        }
    });
    let present = |is_presenting: bool| {
        let (link, focus) = (state.link(), focus.clone());
        show.reform(move |()| {
            if !is_presenting {
                focus.emit(".start-presenting".into());
            }
            if is_presenting { Route::Present(link.clone()) } else { Route::Lab(link.clone()) }
        })
    };
    let form = Form::of(lang, &state);
    let props = ViewProps { route, on_open, on_notice };
    let is_in_lab = matches!(props.route, Route::Lab(_));
    let is_presenting = matches!(props.route, Route::Present(_));
    let tools = is_in_lab.then(|| header::lab_tools(&form, &state, &props, present(true)));
    let engine = (state.source.awaits_engine() && (is_in_lab || is_presenting))
        .then(|| later(View::Replay(replay::Props { dispatcher: state.dispatcher() })));
    html! {
        <div class="shell">
            if !is_presenting { { header::view(lang, &props.route, tools) } }
            { notices(lang, is_unsaved, &notice, engine.or_else(|| is_in_lab.then(|| visiting(lang, &state)).flatten())) }
            if props.route == Route::Lab(None) { <Introduction as_welcome=true /> }
            { view(&props, &form, &state, present(false)) }
            if is_in_lab || is_presenting { <Handout form={form.clone()} /> }
            { glossary::definitions(lang) }
        </div>
    }
}

fn view(props: &ViewProps, form: &Form, state: &State, on_leave: Callback<()>) -> Html {
    match props.route {
        Route::Present(_) => {
            later(View::Present(yew::props!(present::Props { form: form.clone(), at: state.at, on_leave })))
        }
        Route::Diagnose => later(View::Diagnose(diagnose::Props {
            view: props.clone(),
            dispatcher: form.dispatcher.clone(),
        })),
        Route::Review => later(View::Review(review::Props {
            on_open: props.on_open.clone(),
            dispatcher: form.dispatcher.clone(),
        })),
        Route::Lessons(_) | Route::OwnLesson(_) | Route::Course(_) | Route::Make(_) => {
            later(View::Lessons(props.clone()))
        }
        _ => html! { <Lab form={form.clone()} at={state.at} /> },
    }
}
