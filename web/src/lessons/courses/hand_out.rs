//! A course as a link and as a file.

use std::rc::Rc;

use movelab_lesson::{Course, CourseLesson, wording};
use movelab_link::Route;
use yew::prelude::*;

use super::{saved, title, words};
use crate::files::{download, file_name};
use crate::form::problem;
use crate::language::use_lang;
use crate::lessons::making::editor::panel;
use crate::lessons::making::note_handed_out;
use crate::lessons::words as lesson_words;
use crate::share::link_box;
use crate::widgets::muted_paragraph;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub course: Course,
}

#[component]
pub fn HandOut(Props { course }: &Props) -> Html {
    let lang = use_lang();
    let linked = use_state_eq(|| None::<Rc<str>>);
    let text: Rc<str> = course.text().into();
    let unreadable = Course::parse(&text).err();
    let is_ready = !course.lessons.is_empty() && unreadable.is_none();
    let handing = |then: Callback<Rc<str>>| {
        let (course, text) = (course.clone(), text.clone());
        Callback::from(move |_| {
            saved::open(&course);
            for lesson in &course.lessons {
                if let CourseLesson::Own(text) = lesson {
                    note_handed_out(text);
                }
            }
            then.emit(text.clone());
        })
    };
    let (name, set_linked) = (file_name(&title(lang, course).plain()), linked.setter());
    let on_link = handing(Callback::from(move |text| set_linked.set(Some(text))));
    let on_save = handing(Callback::from(move |text: Rc<str>| download(&name, &text)));
    let content = html! {
        <>
            { muted_paragraph(words::link_holds_all(lang)) }
            <div class="row">
                <button class="primary" disabled={!is_ready} onclick={on_link}>{ lesson_words::hand_out(lang) }</button>
                <button disabled={!is_ready} onclick={on_save}>{ words::save(lang) }</button>
                { unreadable.map(|error| problem(None, &wording::error(lang, &error))).unwrap_or_default() }
            </div>
            if linked.as_ref() == Some(&text) { { link_box(lang, &Route::Course(text.clone())) } }
        </>
    };
    panel(words::hand_out(lang), content)
}
