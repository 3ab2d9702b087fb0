//! The whole link to a route, to copy.

use movelab_link::Route;
use movelab_text::{Lang, number};
use yew::prelude::*;

use crate::address;
use crate::copyable::copyable;
use crate::language::prose;
use crate::share::words;
use crate::widgets::muted_paragraph;

/// Many chat programs take no longer message.
const LONG_LINK: usize = 4000;

pub fn link_box(lang: Lang, route: &Route) -> Html {
    let link = address::link_to(route);
    let (length, is_file) = (link.len(), link.starts_with("file:"));
    html! {
        <div class="to-copy link-box">
            { copyable(words::link(lang), link) }
            if length > LONG_LINK { <p class="caution">{ prose(&words::long_link(lang, number(length as u64))) }</p> }
            if is_file { { muted_paragraph(words::from_disk(lang)) } }
        </div>
    }
}
