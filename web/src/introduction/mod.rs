//! The one-minute introduction. A first visit is offered it, in a line that covers nothing.

mod words;

use movelab_text::Lang;
use yew::prelude::*;

use crate::glossary::explained;
use crate::language::use_lang;
use crate::lessons::{first_lesson, words as page};
use crate::sheet::Sheet;
use crate::storage::StorageArea;
use crate::widgets::{button, link};

const KEY: &str = "movelab.introduced";
const LAST_SLIDE: usize = 2;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// A welcome that goes for good once it is taken or skipped. Otherwise only the button is drawn.
    #[prop_or_default]
    pub as_welcome: bool,
}

#[component]
pub fn Introduction(Props { as_welcome }: &Props) -> Html {
    let lang = use_lang();
    let is_new = use_state_eq(|| StorageArea::Local.read(KEY).is_none());
    let slide = use_state_eq(|| None::<usize>);
    let show = Callback::from({
        let (is_new, slide) = (is_new.setter(), slide.setter());
        move |next: Option<usize>| {
            // Without storage the welcome comes again, which harms nothing.
            StorageArea::Local.write(KEY, "1").ok();
            is_new.set(false);
            slide.set(next);
        }
    });
    let take = button("", words::take(lang), show.reform(|_| Some(0)));
    html! {
        <>
            if !as_welcome {
                { take }
            } else if *is_new {
                <aside class="welcome" aria-label={words::title(lang)}>
                    <span>{ words::welcome(lang) }</span>
                    { take }
                    { link(words::skip(lang), show.reform(|_| None)) }
                </aside>
            }
            if let Some(index) = *slide {
                <Sheet title={words::title(lang)} on_close={show.reform(|()| None)}>{ view(lang, index, &show) }</Sheet>
            }
        </>
    }
}

fn view(lang: Lang, index: usize, show: &Callback<Option<usize>>) -> Html {
    let (title, body) = match index {
        0 => (words::what_title(lang), words::what(lang)),
        1 => (words::step_title(lang), words::step(lang)),
        _ => (words::change_title(lang), words::change(lang)),
    };
    let next = (index < LAST_SLIDE).then_some(index + 1);
    let (class, label) =
        if next.is_some() { ("primary", words::go_on(lang)) } else { ("", words::explore(lang)) };
    let way = [words::job(lang), words::staging(lang), words::moving(lang), words::target(lang)];
    html! {
        <div class="introduction">
            <ol class="way">{ for way.map(|station| html! { <li>{ station }</li> }) }</ol>
            <div aria-live="polite"><h3>{ title }</h3><p>{ explained(&body) }</p></div>
            <div class="row">
                <span class="muted">{ format!("{} / {}", index + 1, LAST_SLIDE + 1) }</span>
                { button(class, label, show.reform(move |_| next)) }
                if next.is_none() { <a class="call" href={first_lesson()}>{ page::begin(lang) }</a> }
            </div>
        </div>
    }
}
