//! The Review view: the user's files on the left, and on the right their audit or a row for each statement.

mod answer;
mod audit;
mod detail;
mod draft;
mod entry;
mod expectations;
mod files;
mod paste_box;
mod rows;
mod script;
mod tools;
mod upgrade;
mod words;
mod working;

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use movelab_text::Lang;
use wasm_bindgen::JsCast;
use web_sys::File;
use yew::prelude::*;

use crate::dom::find;
use crate::files::each_file;
use crate::language::use_lang;
use crate::state::{Action, State};
use crate::worker;
use draft::Draft;

/// What every part of the view is drawn from.
struct Panel {
    lang: Lang,
    draft: Rc<Draft>,
    redraw: UseForceUpdateHandle,
    /// Makes a scenario the Lab's, and goes there.
    on_open: Callback<String>,
}

impl Panel {
    /// A callback that changes the draft.
    fn on<T: 'static>(&self, change: impl Fn(&mut Draft, T) + 'static) -> Callback<T> {
        let redraw = self.redraw.clone();
        Callback::from(move |value| {
            Draft::change(|draft| change(draft, value));
            redraw.force_update();
        })
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub on_open: Callback<String>,
    /// Of the Lab.
    pub dispatcher: UseReducerDispatcher<State>,
}

#[component]
pub fn Review(props: &Props) -> Html {
    let (lang, redraw) = (use_lang(), use_force_update());
    let Props { on_open, dispatcher } = props.clone();
    // A row's scenario ends in its statement, after those that it needs.
    let on_open = Callback::from(move |scenario| {
        on_open.emit(scenario);
        dispatcher.dispatch(Action::SeekLastStatement);
    });
    let panel = Panel { lang, draft: Draft::current(), redraw, on_open };
    let place_of_tools = use_state(|| None);
    let set_place = place_of_tools.setter();
    let on_file = panel.on(|draft, file| draft.unsorted.push(file));
    use_effect_with((), move |()| {
        worker::prepare();
        set_place.set(find(".header .review-tools"));
        let listeners = take_drops(on_file);
        move || drop(listeners)
    });
    html! {
        <main class="review">
            <div class="given" role="region" aria-label={words::your_files(lang)}>
                { files::cluster(&panel) }
                { script::view(&panel) }
                { files::adding(&panel) }
                { expectations::view(&panel) }
                <p class="private">{ words::private(lang) }</p>
            </div>
            <div class="answer" role="region" aria-label={words::result(lang)} tabindex="0">{ answer::view(&panel) }</div>
            { (*place_of_tools).clone().map(|place| create_portal(tools::view(&panel), place)).unwrap_or_default() }
        </main>
    }
}

/// On the whole page: a file that misses would open in its place, and the review would be lost.
fn take_drops(on_file: Callback<File>) -> [EventListener; 2] {
    let (page, options) = (gloo::utils::document(), EventListenerOptions::enable_prevent_default());
    let on_drop = move |event: &Event| {
        for file in each_file(event.unchecked_ref::<DragEvent>().data_transfer().and_then(|it| it.files())) {
            // Dropped text is left to a text area.
            event.prevent_default();
            on_file.emit(file);
        }
    };
    [
        EventListener::new_with_options(&page, "dragover", options, Event::prevent_default),
        EventListener::new_with_options(&page, "drop", options, on_drop),
    ]
}

/// A fold whose state the browser keeps.
fn fold(class: &'static str, summary: Html, content: Html) -> Html {
    html! { <details class={classes!("fold", class)}><summary>{ summary }</summary><div>{ content }</div></details> }
}

/// `part` of `whole`, as a width.
fn share(part: u64, whole: u64) -> String {
    format!("width:{}%", (u128::from(part) * 100).div_ceil(whole.max(1).into()) as u64)
}
