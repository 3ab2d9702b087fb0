//! The views that the Lab does not need, Spark's engine and `simulate`. `./dev build` moves all that only [`REST`] reaches into a
//! module of its own, which is fetched when the first of them is wanted.

use futures::FutureExt;
use movelab_scenario::{Budget, Document, Engines, Run, ScenarioError, Versions};
use movelab_text::Lang;
use wasm_bindgen::{JsError, JsValue};
use yew::prelude::*;

use crate::composer::dataframe;
use crate::diagnose::{self, Diagnose};
use crate::download::{Download, Fetched, use_download};
use crate::findings::{comparison, engines, fixes, versions, what_if};
use crate::form::Form;
use crate::lessons::Lessons;
use crate::review::{self, Review};
use crate::view::ViewProps;
use crate::waiting::{loading, not_fetched};
use crate::widgets::button;
use crate::{javascript, later_styles, present, replay, tree_editor};

#[derive(Clone, PartialEq)]
pub enum View {
    Present(present::Props),
    Lessons(ViewProps),
    Diagnose(diagnose::Props),
    Review(review::Props),
    Fixes(fixes::Props),
    SideBySide(comparison::Props),
    Versions(versions::Props),
    /// Of the step with this index.
    DataFrame(Form, usize),
    WhatIfs(what_if::Props),
    TreeEditor(tree_editor::Props),
    /// Shows nothing, and plays the scenario that waited for its engine.
    Replay(replay::Props),
    Engines(engines::Props),
}

pub fn later(view: View) -> Html {
    html! { <Later {view} /> }
}

fn draw(view: View) -> Html {
    later_styles::add();
    match view {
        View::Present(props) => html! { <present::Present ..props /> },
        View::Lessons(props) => html! { <Lessons ..props /> },
        View::Diagnose(props) => html! { <Diagnose ..props /> },
        View::Review(props) => html! { <Review ..props /> },
        View::Fixes(props) => html! { <fixes::FixList ..props /> },
        View::SideBySide(props) => html! { <comparison::SideBySide ..props /> },
        View::Engines(props) => html! { <engines::EngineTable ..props /> },
        View::Versions(props) => html! { <versions::VersionTable ..props /> },
        View::DataFrame(form, step) => dataframe::view(&form, step),
        View::WhatIfs(props) => html! { <what_if::WhatIfs ..props /> },
        View::TreeEditor(props) => html! { <tree_editor::TreeEditor ..props /> },
        View::Replay(props) => html! { <replay::Replay ..props /> },
    }
}

#[derive(Clone, Copy)]
struct Rest {
    draw: fn(View) -> Html,
    engines: Engines,
    simulate: fn(&JsValue) -> Result<JsValue, JsError>,
}

const REST: Rest = Rest { draw, engines: Engines::ALL, simulate: javascript::outcome };

thread_local! {
    static DOWNLOAD: Download<Rest> = const { Download::new(|| fetch().boxed_local()) };
}

#[cfg(feature = "split")]
async fn fetch() -> Fetched<Rest> {
    #[wasm_split_helpers::wasm_split(views, fallible)]
    fn split_off() -> Result<Rest, wasm_split_helpers::SplitLoaderError> {
        movelab_cards::link_spark();
        Ok(REST)
    }
    split_off().await.map_err(|error| error.to_string().into())
}

#[cfg(not(feature = "split"))]
async fn fetch() -> Fetched<Rest> {
    Ok(REST)
}

pub async fn download() -> Fetched<()> {
    DOWNLOAD.with(Download::get).await.map(drop)
}

fn arrived() -> Option<Rest> {
    if cfg!(feature = "split") { DOWNLOAD.with(Download::peek) } else { Some(REST) }
}

/// On the engines that are here by now.
pub fn play(document: &Document, budget: Budget) -> Result<Run, ScenarioError> {
    document.play_on(arrived().map_or(Engines::HIVE, |rest| rest.engines), Versions::default(), budget)
}

pub fn simulate(scenario: &JsValue) -> Result<JsValue, JsError> {
    (arrived().ok_or_else(|| JsError::new(not_fetched(Lang::English)))?.simulate)(scenario)
}

#[derive(PartialEq, Properties)]
struct Props {
    view: View,
}

#[component]
fn Later(Props { view }: &Props) -> Html {
    match use_download(&DOWNLOAD, loading, not_fetched) {
        Ok(rest) => (rest.draw)(view.clone()),
        // Nobody has asked for them, and the card is whole without them.
        Err(_) if matches!(view, View::WhatIfs(_)) => Html::default(),
        Err(waiting) => html! {
            <div class="later">
                { waiting }
                // Present hides the header, and so every other way back.
                if let View::Present(present::Props { form, on_leave, .. }) = view {
                    { button("", present::words::leave(form.lang), on_leave.reform(|_| ())) }
                }
            </div>
        },
    }
}
