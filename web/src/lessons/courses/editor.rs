//! Putting a course together: its lessons in order on the left, and what can be added on the right.

use std::rc::Rc;

use movelab_authoring::write_in;
use movelab_lesson::{CheckedLesson, Course, CourseLesson, LessonError, wording};
use movelab_scenario::{Budget, Caption};
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::hand_out::HandOut;
use super::{lesson_title, saved, supply, title, words};
use crate::files::OpenButton;
use crate::form::words::{remove as remove_label, undo};
use crate::form::{problem, use_focus};
use crate::language::{prose, use_lang};
use crate::lessons::course::{TRACKS, address_of, course};
use crate::lessons::list::title_of;
use crate::lessons::making::editor::{panel, remove, versions};
use crate::lessons::texts::use_texts;
use crate::lessons::words as lesson_words;
use crate::notices::Notice;
use crate::widgets::{cross, link, muted_paragraph};

type Change = Rc<dyn Fn(&mut Course)>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_notice: Callback<Option<Notice>>,
}

#[component]
pub fn CourseEditor(Props { on_notice }: &Props) -> Html {
    let (lang, texts, focus) = (use_lang(), use_texts(), use_focus());
    let built_in = use_memo(texts.clone().unwrap_or_default(), |texts| {
        Vec::from_iter(texts.iter().map(|it| title_of(it)))
    });
    let own = use_memo((), |()| supply::own_lessons());
    let draft = saved::draft();
    let titles = use_memo((draft.lessons.clone(), built_in.clone()), |(lessons, built_in)| {
        Vec::from_iter(lessons.iter().map(|lesson| lesson_title(lesson, built_in)))
    });
    // The course before its lessons last changed. Setting it also draws the new one.
    let before = use_state(|| None::<Course>);
    let refusal = use_state(|| None::<LessonError>);
    let change = Callback::from({
        let (before, refusal) = (before.setter(), refusal.setter());
        move |change: Change| {
            let old = saved::draft();
            let mut new = old.clone();
            change(&mut new);
            new.lessons.truncate(Course::MOST_LESSONS);
            before.set((old.lessons != new.lessons).then_some(old));
            refusal.set(None);
            saved::keep_draft(new);
        }
    });
    let click = |made: Change| change.reform(move |_: MouseEvent| made.clone());
    let become_course = |course: Course| click(Rc::new(move |draft| draft.clone_from(&course)));

    let row = |(index, (lesson, caption)): (usize, (&CourseLesson, &Caption))| {
        let title = wording::authored(lang, caption);
        let shift = |label: Text, class: &'static str, sign: &'static str, to: Option<usize>| {
            let focus = focus.clone();
            let onclick = click(Rc::new(move |draft| {
                let Some(to) = to else { return };
                focus.emit(format!(".ordered > li:nth-child({}) .{class}", to + 1).into());
                draft.lessons.get_mut(index.min(to)..=index.max(to)).unwrap_or_default().reverse();
            }));
            html! { <button class={classes!("quiet", "more", class)} aria-label={label.plain()} title={label.plain()} aria-disabled={to.is_none().to_string()} {onclick}>{ sign }</button> }
        };
        let is_own = matches!(lesson, CourseLesson::Own(_));
        let newest =
            own.iter().find(|(_, other)| is_own && other == caption).map(|(newest, _)| newest.clone());
        let newer = newest.filter(|it| draft.place_of(&it.name()).is_none()).map(|newer| {
            link(
                words::take_newer(lang),
                click(Rc::new(move |draft| {
                    draft.lessons.get_mut(index).into_iter().for_each(|it| it.clone_from(&newer))
                })),
            )
        });
        html! {
            <li>
                <span>{ format!("{}. ", index + 1) }{ prose(&title) }{ " " }{ newer.unwrap_or_default() }</span>
                { shift(words::earlier(lang, &title), "upwards", "↑", index.checked_sub(1)) }
                { shift(words::later(lang, &title), "downwards", "↓", Some(index + 1).filter(|next| *next < draft.lessons.len())) }
                { cross(&remove_label(lang, title.plain()), click(Rc::new(move |draft| remove(&mut draft.lessons, index)))) }
            </li>
        }
    };
    let offer = |(lesson, caption): (CourseLesson, &Caption)| {
        let is_in = draft.place_of(&lesson.name()).is_some();
        let toggle: Change = Rc::new(move |draft| match draft.place_of(&lesson.name()) {
            Some(place) => remove(&mut draft.lessons, place),
            None => draft.add(lesson.clone()),
        });
        html! {
            <label class="switch">
                <input type="checkbox" checked={is_in} onchange={change.reform(move |_| toggle.clone())} />
                <span>{ prose(&wording::authored(lang, caption)) }</span>
            </label>
        }
    };
    let track = |(directory, name): (&str, fn(Lang) -> &'static str)| {
        let lessons =
            course().into_iter().zip(built_in.iter()).filter(|(lesson, _)| lesson.track == directory);
        let offers =
            lessons.map(|(lesson, title)| offer((CourseLesson::BuiltIn(lesson.name.to_owned()), title)));
        html! { <div><h4>{ name(lang) }</h4>{ for offers }</div> }
    };
    let on_file = Callback::from({
        let (change, refusal) = (change.clone(), refusal.setter());
        move |text: String| match from_file(text) {
            Ok(made) => change.emit(made),
            Err(error) => refusal.set(error),
        }
    });
    let on_title = change.reform(|(lang, text): (Lang, String)| {
        Rc::new(move |draft: &mut Course| write_in(&mut draft.title, lang, text.clone())) as Change
    });

    let ordered = html! {
        <>
            <div class="text"><span aria-hidden="true">{ words::title(lang) }</span>{ versions(lang, &draft.title, &[lang], &words::title(lang).into(), &on_title) }</div>
            <p class="muted" hidden={!draft.lessons.is_empty()}>{ words::how_to_build(lang) }</p>
            <ol class="rows ordered">{ for draft.lessons.iter().zip(titles.iter()).enumerate().map(row) }</ol>
            <div class="row spaced">
                { Option::clone(&before).map(|before| link(undo(lang), become_course(before))).unwrap_or_default() }
                { (!draft.lessons.is_empty()).then(|| link(words::start_anew(lang), become_course(Course::default()))) }
            </div>
            <div role="status">if saved::is_draft_unsaved() { <p class="problem">{ words::not_kept(lang) }</p> }</div>
        </>
    };
    let earlier = |course: Course| html! { <button class="link" onclick={become_course(course.clone())}>{ prose(&words::start_from(lang, title(lang, &course))) }</button> };
    let supply = html! {
        <>
            <div>
                <h4>{ words::your_own(lang) }</h4>
                { for own.iter().map(|(lesson, title)| offer((lesson.clone(), title))) }
                if own.is_empty() { { muted_paragraph(words::none_of_your_own(lang)) } }
            </div>
            <div class="row spaced">
                <OpenButton label={words::from_file(lang)} on_text={on_file} on_notice={on_notice.clone()} />
                { for saved::all().into_iter().filter(|course| *course != draft).map(earlier) }
                { refusal.as_ref().map(|error| problem(None, &wording::error(lang, error))).unwrap_or_default() }
            </div>
            { texts.map_or_else(|waiting| waiting, |_| TRACKS.map(track).into_iter().collect()) }
        </>
    };
    html! {
        <div class="lesson making">
            <nav class="lesson-bar" aria-label={words::build(lang)}>
                <a href={address_of("")}>{ lesson_words::all_lessons(lang) }</a>
                <h2>{ words::build(lang) }</h2>
            </nav>
            <main class="panels">
                <div>{ panel(words::the_course(lang), ordered) }<HandOut course={draft.clone()} /></div>
                <div>{ panel(words::add_lessons(lang), supply) }</div>
            </main>
        </div>
    }
}

/// A course takes the draft's place, and a lesson is added to it.
fn from_file(text: String) -> Result<Change, Option<LessonError>> {
    if Course::is_meant_by(&text) {
        let course = Course::parse(&text)?;
        return Ok(Rc::new(move |draft| draft.clone_from(&course)));
    }
    match CheckedLesson::open_within(&text, Budget::Usual) {
        Err(errors) if !errors.iter().any(LessonError::is_over_budget) => Err(errors.into_iter().next()),
        _ => Ok(Rc::new(move |draft| draft.add(CourseLesson::Own(text.clone())))),
    }
}
