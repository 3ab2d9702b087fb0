//! The class: learners hand in, and their trainer sees how it went. It reads the trainer's progress and never writes it.

mod grid;
mod hand_in;
mod intake;
mod saved;
mod summary;
mod words;

use std::rc::Rc;

use movelab_class::{HandIn, Results, Shelf, words as said};
use movelab_lesson::{CourseLesson, Progress};
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::course::{address_of, course};
use super::texts::{Texts, use_texts};
use super::{courses, saved_progress};
use crate::files::download_as;
use crate::form::words::undo;
use crate::language::{prose, use_lang};
use crate::widgets::{button, link};
pub use hand_in::HandInButton;
use intake::{Brought, Intake, Offer};
use saved::Kept;

/// Its address is that of a lesson of this name.
pub const NAME: &str = "class";

pub fn class_link(lang: Lang) -> Html {
    html! { <a href={address_of(NAME)}>{ words::the_class(lang) }</a> }
}

/// What the trainer did last.
enum Deed {
    Added(Brought),
    /// With what was taken away, to put it back.
    Removed(Text, Vec<Offer>),
}

#[component]
pub fn ClassView() -> Html {
    let (lang, texts) = (use_lang(), use_texts());
    let kept = use_state(|| Rc::new(saved::kept()));
    let deed = use_state(|| None::<Deed>);
    let shelf = use_memo((texts.clone().ok(), kept.lessons.clone()), |(texts, lessons)| {
        texts.as_ref().map(|texts| shelf(texts, lessons))
    });
    let results = use_memo((Rc::clone(&kept), texts.is_ok()), |(kept, _)| {
        Option::as_ref(&shelf).map(|shelf| Rc::new(Results::new(&kept.class, shelf)))
    });
    let change = {
        let (kept, deed) = (kept.setter(), deed.setter());
        move |change: &dyn Fn(&mut Kept) -> Deed| {
            let (changed, done) = saved::update(change);
            kept.set(Rc::new(changed));
            deed.set(Some(done));
        }
    };
    let on_offers = Callback::from({
        let change = change.clone();
        move |offers: Vec<Offer>| change(&|kept| Deed::Added(intake::bring(kept, &offers)))
    });
    let on_remove = Callback::from({
        let change = change.clone();
        move |learner: HandIn| {
            change(&|kept| {
                kept.class.remove(&learner);
                Deed::Removed(words::removed(lang, learner.name()), vec![Offer::pasted(learner.code())])
            })
        }
    });
    let on_clear = Callback::from(move |_| {
        change(&|kept| {
            let Kept { class, lessons } = std::mem::take(kept);
            Deed::Removed(
                words::cleared(lang),
                lessons.into_iter().chain([class.text()]).map(Offer::pasted).collect(),
            )
        })
    });
    let status = deed.as_ref().map(|deed| match deed {
        Deed::Added(brought) => intake::receipt(lang, brought),
        Deed::Removed(what, back) => {
            let back = back.clone();
            html! { <p>{ prose(what) }{ " " }{ link(undo(lang), on_offers.reform(move |_| back.clone())) }</p> }
        }
    });
    let shown = Option::clone(&results).filter(|results| !results.names.is_empty()).map(|results| {
        let cautions = [said::namesakes(lang, &kept.class.namesakes()), said::unmarked(lang, &results.unmarked)];
        let export = {
            let results = results.clone();
            move |_| download_as("text/csv", "movelab-class.csv", &results.csv(lang))
        };
        html! {
            <>
                <div class="row spaced">
                    <h3>{ prose(&words::learners(lang, results.names.len())) }</h3>
                    { button("", words::export(lang), export.into()) }
                    { link(words::clear(lang), on_clear) }
                </div>
                { for cautions.iter().flatten().map(|caution| html! { <p class="remark-box">{ prose(caution) }</p> }) }
                { summary::view(lang, &results) }
                { grid::view(lang, &results, kept.class.learners(), &on_remove) }
            </>
        }
    });
    html! {
        <Intake {on_offers}>
            <div role="status">{ status.unwrap_or_default() }if saved::is_unsaved() { <p class="remark-box bad">{ words::not_kept(lang) }</p> }</div>
            <div hidden={texts.is_ok()}>{ texts.clone().err() }</div>
            { shown.unwrap_or_default() }
        </Intake>
    }
}

/// The lessons of this browser's courses in their order, then its other own lessons, `added`, and the built-in ones.
fn shelf(texts: &Texts, added: &[String]) -> Shelf {
    let mut shelf = Shelf::default();
    let built_in = || course().into_iter().map(|lesson| lesson.name).zip(texts.iter());
    for lesson in courses::saved::all().iter().flat_map(|course| &course.lessons) {
        let text = match lesson {
            CourseLesson::Own(text) => Some(text),
            CourseLesson::BuiltIn(name) => built_in().find(|(known, _)| known == name).map(|(_, text)| text),
        };
        text.into_iter().for_each(|text| shelf.add(&lesson.name(), text));
    }
    for text in saved_progress::progress().lessons.iter().chain(added) {
        shelf.add(&Progress::name_of(text), text);
    }
    built_in().for_each(|(name, text)| shelf.add(name, text));
    shelf
}
