//! The whole link to a route, to copy.

use movelab_explain::number;
use movelab_explain::room::links as words;
use movelab_link::Route;
use yew::prelude::*;

use crate::address;
use crate::insight::Copyable;
use crate::language::{prose, use_lang};

/// Many chat programs take no longer message.
const LONG_LINK: usize = 4000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub route: Route,
}

#[component]
pub fn LinkBox(Props { route }: &Props) -> Html {
    let lang = use_lang();
    let link = address::link_to(route);
    let (length, is_file) = (link.len(), link.starts_with("file:"));
    html! {
        <div class="to-copy link-box">
            <Copyable label={words::link(lang)} text={link} />
            if length > LONG_LINK { <p class="caution">{ prose(&words::long_link(lang, number(length as u64))) }</p> }
            if is_file { <p class="muted">{ words::from_disk(lang) }</p> }
        </div>
    }
}
