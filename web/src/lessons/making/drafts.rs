//! The trainer's corner of the list of lessons: the drafts, and the ways into the builder.

use std::rc::Rc;

use movelab_authoring::Draft;
use movelab_lesson::{LessonError, wording};
use movelab_link::Route;
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::{saved, words};
use crate::address;
use crate::files::OpenButton;
use crate::form::problem;
use crate::form::words::undo;
use crate::language::{prose, use_lang};
use crate::lessons::{class, courses, words as lesson_words};
use crate::make_lesson::{self, new_draft_name};
use crate::notices::Notice;
use crate::widgets::link;

/// In the draft that already is this lesson, or else in a new one.
fn edit(text: &str, lang: Lang) -> Result<(), LessonError> {
    let draft = Draft::reopen(text, lang)?;
    let is_it =
        |name: &String| saved::draft(name).is_ok_and(|known| known.lesson.text() == draft.lesson.text());
    let name = saved::names().into_iter().find(is_it).unwrap_or_else(|| {
        let name = new_draft_name();
        saved::keep(&name, Rc::new(draft.clone()));
        name
    });
    address::go(&Route::Make(name));
    Ok(())
}

/// For a lesson of the list. One that cannot be read is opened, which says why.
pub fn edit_link(lang: Lang, text: &str) -> Html {
    let text: Rc<str> = text.into();
    let onclick = move |_| edit(&text, lang).unwrap_or_else(|_| address::go(&Route::OwnLesson(text.clone())));
    link(words::edit(lang), onclick.into())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_notice: Callback<Option<Notice>>,
}

#[component]
pub fn Drafts(Props { on_notice }: &Props) -> Html {
    let lang = use_lang();
    let refusal = use_state(|| None::<LessonError>);
    let removed = use_state(|| None::<(String, Rc<Draft>)>);
    let drafts = use_memo(saved::names(), |names| {
        Vec::from_iter(names.iter().map(|name| (name.clone(), saved::draft(name).ok())))
    });
    let title = |draft: Option<&Rc<Draft>>| {
        let title =
            draft.map(|draft| wording::authored(lang, &draft.lesson.title)).filter(|title| !title.is_empty());
        title.unwrap_or_else(|| Text::from(words::untitled(lang)))
    };
    let item = |(name, draft): &(String, Option<Rc<Draft>>)| {
        let remove = draft.clone().map(|draft| {
            let (name, removed) = (name.clone(), removed.setter());
            let onclick = move |_| {
                // Another tab may have changed it since it was listed.
                removed.set(Some((name.clone(), saved::draft(&name).unwrap_or_else(|_| draft.clone()))));
                saved::forget(&name);
            };
            link(lesson_words::remove(lang), onclick.into())
        });
        html! {
            <li>
                <a href={Route::Make(name.clone()).fragment()}>{ prose(&title(draft.as_ref())) }</a>
                <span class="tag">{ words::draft(lang) }</span>{ remove.unwrap_or_default() }
            </li>
        }
    };
    let undo_removal = Option::clone(&removed).map(|(name, draft)| {
        let (said, removed) = (lesson_words::removed(lang, title(Some(&draft))), removed.setter());
        let onclick = move |_| {
            saved::keep(&name, draft.clone());
            removed.set(None);
        };
        html! { <p>{ prose(&said) }{ " " }{ link(undo(lang), onclick.into()) }</p> }
    });
    let on_text = Callback::from({
        let refusal = refusal.setter();
        move |text: String| refusal.set(edit(&text, lang).err())
    });
    html! {
        <section class="for-trainers" aria-label={words::for_trainers(lang)}>
            <div class="row spaced">
                <strong>{ words::for_trainers(lang) }</strong>
                <span class="muted">{ prose(&words::how_to_start(lang, make_lesson::label(lang))) }</span>
                <a href={courses::editor_address()}>{ courses::words::build(lang) }</a>
                { class::class_link(lang) }
                <OpenButton label={words::edit_file(lang)} {on_text} on_notice={on_notice.clone()} />
            </div>
            <div aria-live="polite">{ refusal.as_ref().map(|error| problem(None, &wording::error(lang, error))).unwrap_or_default() }{ undo_removal }</div>
            <ul class="drafts">{ for drafts.iter().map(item) }</ul>
        </section>
    }
}
