//! The root component.

use yew::prelude::*;

#[component]
pub fn App() -> Html {
    html! { <div class="lab"><header class="header"><h1>{ "MoveLab" }</h1></header></div> }
}
