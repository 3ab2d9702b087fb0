//! The list of lessons by track, with the learner's progress and its file.

use std::rc::Rc;

use movelab_lesson::wording::outdated;
use movelab_lesson::{CheckedLesson, Course, CourseLesson, Lesson, LessonError, Progress, wording};
use movelab_link::Route;
use movelab_scenario::{Budget, Caption};
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::course::{TRACKS, address_of, course};
use super::texts::Texts;
use super::{ListMessage, courses, making, saved_progress};
use crate::address;
use crate::files::{OpenButton, download};
use crate::form::words::undo;
use crate::introduction::Introduction;
use crate::language::{prose, use_lang};
use crate::lessons::words;
use crate::notices::Notice;
use crate::view::lessons;
use crate::widgets::{button, link};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// Or what to draw until they have arrived.
    pub texts: Result<Texts, Html>,
    pub message: Option<ListMessage>,
    pub on_notice: Callback<Option<Notice>>,
}

#[component]
pub(super) fn List(props: &Props) -> Html {
    let lang = use_lang();
    let titles = use_memo(props.texts.clone().unwrap_or_default(), |texts| {
        texts.iter().map(|text| title_of(text)).collect::<Vec<_>>()
    });
    let message = use_state(|| None::<ListMessage>);
    let (progress, course) = (saved_progress::progress(), course());

    let say = message.setter();
    let on_import = Callback::from(move |text: String| {
        say.set(Some(match Progress::parse(&text) {
            Ok(imported) => {
                saved_progress::update(&mut |progress| progress.merge(imported.clone()));
                ListMessage(words::imported, Rc::from([]))
            }
            Err(error) => ListMessage(words::not_imported, Rc::from([error])),
        }));
    });
    // Whoever picks a file may be its author, who wants to mend it before it is kept.
    let untrue = use_state(|| None::<(String, Rc<CheckedLesson>)>);
    let (say, doubt) = (message.setter(), untrue.setter());
    let on_lesson =
        Callback::from(move |text: String| match CheckedLesson::open_within(&text, Budget::Usual) {
            Ok(checked) if !checked.untrue.is_empty() => {
                say.set(None);
                doubt.set(Some((text, Rc::new(checked))))
            }
            Err(errors) if !errors.iter().any(LessonError::is_over_budget) => {
                doubt.set(None);
                say.set(Some(ListMessage(words::not_opened, errors.into())))
            }
            _ => address::go(&Route::OwnLesson(text.into())),
        });
    let on_file = Callback::from(move |text: String| match Course::is_meant_by(&text) {
        true => address::go(&Route::Course(text.into())),
        false => on_lesson.emit(text),
    });
    let (own_courses, removed_course) = (courses::saved::all(), use_state(|| None::<Course>));
    let doubts = untrue.as_ref().map(|(text, checked)| {
        let remarks = Text::join(&outdated::remarks(lang, checked, true), " ");
        let href = Route::OwnLesson(text.as_str().into()).fragment();
        html! { <p class="remark-box bad">{ prose(&remarks) }{ " " }<a {href}>{ outdated::open_anyway(lang) }</a></p> }
    });
    let removed = use_state(|| None::<String>);
    let own_titles = Vec::from_iter(progress.lessons.iter().map(|text| title_of(text)));
    let own = |(index, (text, title)): (usize, (&String, &Caption))| {
        let (note, gone) = (removed.setter(), text.clone());
        let onclick = move |_| {
            saved_progress::update(&mut |progress| progress.lessons.retain(|other| *other != gone));
            note.set(Some(gone.clone()));
        };
        let alike_among =
            |count: usize| own_titles.iter().take(count).filter(|other| *other == title).count();
        let beside = html! {
            <>
                if alike_among(usize::MAX) > 1 { <span class="tag">{ prose(&words::revision(lang, alike_among(index + 1))) }</span> }
                { making::edit_link(lang, text) }
                { link(words::remove(lang), onclick.into()) }
            </>
        };
        let href = Route::OwnLesson(text.as_str().into()).fragment();
        entry(lang, &progress, &Progress::name_of(text), title, href, beside)
    };
    let undo_removal = Option::clone(&removed).map(|text| {
        let (note, said) =
            (removed.setter(), words::removed(lang, wording::authored(lang, &title_of(&text))));
        let onclick = move |_| {
            saved_progress::update(&mut |progress| progress.add_lesson(&text));
            note.set(None);
        };
        html! { <p>{ prose(&said) }{ " " }{ link(undo(lang), onclick.into()) }</p> }
    });
    let of_track = |(directory, title): (&str, fn(Lang) -> &'static str)| {
        let lessons = course.iter().zip(titles.iter()).filter(|(lesson, _)| lesson.track == directory);
        let entries = lessons
            .map(|(it, title)| entry(lang, &progress, it.name, title, address_of(it.name), Html::default()));
        track(title(lang), entries.collect())
    };
    let built_in = || course.iter().map(|lesson| CourseLesson::BuiltIn(lesson.name.to_owned())).collect();
    let followed: Vec<CourseLesson> =
        own_courses.first().map_or_else(built_in, |latest| latest.lessons.clone());
    let left: Vec<_> = followed.iter().filter(|lesson| !is_solved(&progress, &lesson.name())).collect();
    let is_loose = |(_, (text, _)): &(usize, (&String, &Caption))| {
        own_courses.iter().all(|course| course.place_of(&Progress::name_of(text)).is_none())
    };
    let loose =
        Vec::from_iter(progress.lessons.iter().zip(&own_titles).enumerate().filter(is_loose).map(own));
    let call = if progress.attempts.is_empty() { words::begin(lang) } else { words::go_on(lang) };
    html! {
        <>
            { saved_progress::warning(lang) }
            <main class="lessons">
                <h2>{ lessons(lang) }</h2>
                <p>{ words::lead(lang) }</p>
                <div class="row">
                    if let Some(next) = left.first() { <a class="call" href={courses::address(next)}>{ call }</a> }
                    <span class="muted count">{ prose(&words::finished_of(lang, followed.len() - left.len(), followed.len())) }</span>
                    <Introduction />
                    <super::class::HandInButton />
                    { button("", words::export(lang), Callback::from(|_| download("movelab-progress.toml", &saved_progress::progress().text()))) }
                    <OpenButton label={words::import(lang)} on_text={on_import} on_notice={props.on_notice.clone()} />
                    <OpenButton label={words::open_file(lang)} hint={courses::words::file_hint(lang)} on_text={on_file} on_notice={props.on_notice.clone()} />
                </div>
                <div role="status">{ message.as_ref().or(props.message.as_ref()).map(|message| message_view(lang, message)).unwrap_or_default() }{ doubts }{ undo_removal }{ courses::listed::undo_removal(lang, &removed_course) }</div>
                <making::Drafts on_notice={props.on_notice.clone()} />
                // The element stays, or Yew would draw anew the controls above it, under the user's hand.
                <div hidden={props.texts.is_ok()}>{ props.texts.clone().err() }</div>
                <div class="tracks">
                    { for own_courses.iter().map(|course| courses::listed::view(lang, course, &titles, &progress, &removed_course)) }
                    if !loose.is_empty() { { track(words::track_own(lang), loose.into_iter().collect()) } }
                    if props.texts.is_ok() { { for TRACKS.map(of_track) } }
                </div>
            </main>
        </>
    }
}

/// A lesson from an imported file may be one that this release cannot read. Opening it says why.
pub(super) fn title_of(text: &str) -> Caption {
    Lesson::parse(text).map_or(Caption { text: Some("?".to_owned()), chinese: None }, |lesson| lesson.title)
}

fn is_solved(progress: &Progress, name: &str) -> bool {
    progress.attempts_at(name).any(|attempt| attempt.solved)
}

fn track(title: &'static str, entries: Html) -> Html {
    html! { <section><h3>{ title }</h3><ol>{ entries }</ol></section> }
}

pub(super) fn entry(
    lang: Lang,
    progress: &Progress,
    name: &str,
    title: &Caption,
    href: String,
    beside: Html,
) -> Html {
    html! {
        <li>
            <a {href}>{ prose(&wording::authored(lang, title)) }</a>
            if is_solved(progress, name) {
                <span class="tag good">{ words::finished(lang) }</span>
            } else if progress.attempts_at(name).any(|attempt| !attempt.answers.is_empty()) {
                <span class="tag">{ words::begun(lang) }</span>
            }
            { beside }
        </li>
    }
}

fn message_view(lang: Lang, ListMessage(sentence, errors): &ListMessage) -> Html {
    html! {
        <div class={classes!("remark-box", (!errors.is_empty()).then_some("bad"))}>
            <strong>{ prose(&sentence(lang)) }</strong>
            { for errors.iter().map(|error| html! { <p>{ prose(&wording::error(lang, error)) }</p> }) }
        </div>
    }
}
