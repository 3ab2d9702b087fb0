//! Has the input diagnosed, and lays out what comes of it. While more is read, the earlier answer stays.

use movelab_diagnose::words::page as words;
use movelab_jobs::Job;
use movelab_jobs::diagnosis::Diagnose as Input;
use movelab_text::{Lang, Text};
use web_sys::Element;
use yew::prelude::*;

use super::{Controls, answer, reading};
use crate::language::{prose, use_lang};
use crate::waiting;
use crate::worker::use_job;

type Output = <Input as Job>::Output;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub input: Input,
    /// The input as it was when typing last rested.
    pub settled: Input,
    /// Says that a file is not in the answer yet.
    pub unread: Option<Text>,
    pub controls: Controls,
}

#[component]
pub fn Diagnosis(Props { input, settled, unread, controls }: &Props) -> Html {
    let lang = use_lang();
    let panel = use_node_ref();
    let job = use_job(settled.clone());
    let last = use_mut_ref(|| None::<(Input, Output)>);
    if let Some(output) = job.outputs().first() {
        last.replace(Some((settled.clone(), output.clone())));
    }
    let last = last.borrow();
    let is_fresh = last.as_ref().is_some_and(|(answered, _)| answered == input);
    let is_coming = job.is_busy() || settled != input;
    let shown = last.as_ref().filter(|(answered, _)| is_fresh || is_coming && goes_on(answered, input));
    let shown = shown.map(|(_, output)| output);
    let view = shown.and_then(|output| output.as_ref().ok());

    // A reply is pasted with the questions in view, and what it changes is above them.
    use_effect_with((panel.clone(), view.map(|it| it.answer.clone())), |(panel, _)| {
        panel.cast::<Element>().iter().for_each(|panel| panel.set_scroll_top(0));
    });

    let doing = if shown.is_some() { words::reading_again(lang) } else { words::reading(lang) }.into();
    let waiting = (!is_fresh).then(|| {
        job.unfinished(lang, &doing).unwrap_or_else(|| waiting::progress(&doing, None, Html::default()))
    });
    // The lines of an earlier answer may have moved.
    let on_mark = if is_fresh { controls.on_mark.clone() } else { Callback::noop() };
    let content = shown.map(|output| match output {
        Ok(view) => answer::view(lang, view, &Controls { on_mark, ..controls.clone() }),
        Err(why) => html! { <p class="verdict unknown" role="alert">{ prose(why.get(lang)) }</p> },
    });
    let class = classes!("answer", (shown.is_some() && !is_fresh).then_some("is-stale"));
    html! {
        <>
            <div ref={panel} {class} role="region" aria-label={words::diagnosis(lang)} tabindex="0">
                // A screen reader announces changes only inside a live region that was already there.
                <p class="sr-only announcement" role="status">
                    { view.filter(|_| is_fresh).map(|it| prose(&answer::in_brief(lang, &it.answer))) }
                </p>
                <div class="updating">{ waiting }</div>
                { unread.as_ref().map(unread_file).unwrap_or_default() }
                <div class="said">{ content }</div>
            </div>
            { view.map(|view| reading::view(lang, view)).unwrap_or_default() }
        </>
    }
}

/// Whether the input was added to or edited, and not replaced by another matter.
fn goes_on(earlier: &Input, now: &Input) -> bool {
    let mut lines = earlier.paste.trim().lines();
    let (first, last) = (lines.next().unwrap_or_default(), lines.next_back());
    now.files.starts_with(&earlier.files)
        && (now.paste.trim().starts_with(first) || last.is_some_and(|last| now.paste.trim().ends_with(last)))
}

fn unread_file(text: &Text) -> Html {
    html! { <p class="unread">{ prose(text) }</p> }
}

/// While the first words are still being typed, or the first file read.
pub fn pending(lang: Lang, unread: Option<&Text>) -> Html {
    let typing = || waiting::progress(&words::reading(lang).into(), None, Html::default());
    html! { <div class="answer">{ unread.map_or_else(typing, unread_file) }</div> }
}
