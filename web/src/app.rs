//! The root component.

use yew::prelude::*;

use crate::language::{LanguageProvider, LanguageSwitch};

#[component]
pub fn App() -> Html {
    html! {
        <LanguageProvider>
            <div class="lab"><header class="header"><h1>{ "MoveLab" }</h1><LanguageSwitch /></header></div>
        </LanguageProvider>
    }
}
