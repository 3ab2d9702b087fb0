//! Keeps the view and the Lab's scenario in step with the address bar.

use gloo::events::EventListener;
use movelab_link::Route;
use movelab_scenario::Scenario;
use yew::prelude::*;

use crate::notices::Notice;
use crate::state::{Action, State};
use crate::{address, earlier_work, examples};

/// Where the address bar leads. A link that cannot be opened leads to the visitor's own Lab.
pub fn destination() -> (Route, Option<Notice>) {
    let runnable = |route: Route| match &route {
        Route::Lab(Some(link)) | Route::Present(Some(link)) => Scenario::parse(&link.scenario)
            .map(|_| route.clone())
            .map_err(|error| Notice::LinkCannotRun(error.into())),
        _ => Ok(route),
    };
    match address::current().map_err(Notice::BadLink).and_then(runnable) {
        Ok(route) => (route, None),
        Err(notice) => (Route::Lab(None), Some(notice)),
    }
}

/// What arriving at a route does to the Lab.
pub fn arrival(route: &Route) -> Action {
    match route {
        Route::Lab(link) | Route::Present(link) => Action::Visit(link.clone()),
        _ => Action::Visit(None),
    }
}

/// The route that is shown, and a way to show another at once. `state` has already arrived at `first`.
#[hook]
pub fn use_route(
    first: &Route,
    state: &UseReducerHandle<State>,
    on_notice: &Callback<Option<Notice>>,
) -> (Route, Callback<Route>) {
    let route = use_state(|| first.clone());
    let (set_route, dispatcher, notify) = (route.setter(), state.dispatcher(), on_notice.clone());
    use_effect_with((), move |()| {
        let listener = EventListener::new(&gloo::utils::window(), "hashchange", move |_| {
            let (route, notice) = destination();
            dispatcher.dispatch(arrival(&route));
            set_route.set(route);
            notify.emit(notice);
        });
        move || drop(listener)
    });
    let show = use_callback(route.setter(), |route: Route, set_route| {
        address::note(&route);
        set_route.set(route);
    });

    let (state, show_own, notify) = (state.clone(), show.clone(), on_notice.clone());
    let own_route = if matches!(*route, Route::Present(_)) { Route::Present(None) } else { Route::Lab(None) };
    use_effect_with(state.has_changed_link(), move |has_changed| {
        if *has_changed {
            notify.emit(set_aside_replaced_work(&state));
            state.dispatch(Action::KeepLink);
            show_own.emit(own_route);
        }
    });
    ((*route).clone(), show)
}

/// Sets aside what a changed link is about to take the place of.
fn set_aside_replaced_work(state: &State) -> Option<Notice> {
    let own = state.own();
    let replaced_pin = own.pinned.iter().filter(|pin| state.pinned.as_ref().is_some_and(|new| new != *pin));
    // Undo leads from the link's scenario to the user's own, which then loses no place.
    let replaced =
        Some(&own.source.text).filter(|text| **text != state.source.text && !examples::is_example(text));
    match replaced_pin.chain(replaced).try_for_each(|text| earlier_work::set_aside(text)) {
        Err(_) => Some(Notice::NotSetAside),
        Ok(()) => replaced.map(|_| Notice::LinkKept),
    }
}
