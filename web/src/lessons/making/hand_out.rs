//! The last part: the lesson as a link, as a file, and in a course.

use std::rc::Rc;

use movelab_authoring::Lack;
use movelab_lesson::{CourseLesson, Lesson, wording};
use movelab_link::Route;
use yew::prelude::*;

use super::editor::{PartProps, panel};
use super::words;
use crate::files::{download, file_name};
use crate::form::problem;
use crate::language::prose;
use crate::lessons::{courses, saved_progress, words as lesson_words};
use crate::share::link_box;
use crate::widgets::{button, muted_paragraph};

/// The trainer's own list gets it, so that the class's hand-ins can be marked after the draft has moved on.
pub fn note_handed_out(text: &str) {
    saved_progress::update(&mut |progress| progress.add_lesson(text));
}

#[component]
pub fn HandOut(PartProps { editor }: &PartProps) -> Html {
    let (lang, draft) = (editor.lang, &editor.draft);
    let text: Rc<str> = draft.lesson.text().into();
    let linked = use_state_eq(|| None::<Rc<str>>);
    let real = use_memo(editor.subject.clone(), |_| {
        draft.names().iter().filter(|name| name.old == name.new).count()
    });
    let lacks = editor.proof.lacks(draft);
    let unreadable = use_memo((text.clone(), lacks.is_empty()), |(text, is_whole)| {
        is_whole.then(|| Lesson::parse(text).err()).flatten()
    });
    let is_sound = lacks.is_empty() && unreadable.is_none();
    let leaks = lacks.iter().any(|lack| matches!(lack, Lack::RealName(_)));
    let handing = |then: Callback<Rc<str>>| {
        let text = text.clone();
        Callback::from(move |_| {
            is_sound.then_some(&*text).into_iter().for_each(note_handed_out);
            then.emit(text.clone());
        })
    };
    let name = file_name(&wording::authored(lang, &draft.lesson.title).plain());
    let (on_save, set_linked) =
        (handing(Callback::from(move |text: Rc<str>| download(&name, &text))), linked.setter());
    let on_link = handing(Callback::from(move |text| set_linked.set(Some(text))));
    let on_course =
        handing(Callback::from(|text: Rc<str>| courses::add_and_edit(CourseLesson::Own(text.to_string()))));

    let as_link = html! {
        <>
            <p>{ lesson_words::link_holds_all(lang) }</p>
            <div class="row"><button class="primary" disabled={!is_sound} onclick={on_link}>{ lesson_words::hand_out(lang) }</button></div>
            if is_sound && linked.as_ref() == Some(&text) { { link_box(lang, &Route::OwnLesson(text.clone())) } }
        </>
    };
    let as_file = html! {
        <>
            { muted_paragraph(words::about_file(lang)) }
            <div class="row"><button disabled={leaks} onclick={on_save}>{ words::save(lang) }</button></div>
        </>
    };
    let in_course = html! {
        <>
            { muted_paragraph(words::about_course(lang)) }
            if is_sound { <div class="row">{ button("", words::add_to_course(lang), on_course) }</div> }
        </>
    };
    html! {
        <main class="panels single">
            <div>
                { Option::as_ref(&unreadable).map(|error| problem(None, &wording::problem(lang, &error.problem))).unwrap_or_default() }
                if !lacks.is_empty() { <p class="remark-box bad">{ words::not_yet(lang) }</p> }
                if *real > 0 { <p class="remark-box">{ prose(&words::has_real_names(lang, *real)) }</p> }
                { panel(words::as_link(lang), as_link) }
                { panel(words::as_file(lang), as_file) }
                { panel(words::in_course(lang), in_course) }
            </div>
        </main>
    }
}
