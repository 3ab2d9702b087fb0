//! Reads and runs a paste a little at a time, and lays out what comes of it.

use std::rc::Rc;

use movelab_diagnose::words::page as words;
use movelab_diagnose::{Diagnosis, Inquiry, words as sentences};
use movelab_findings::Appraisal;
use movelab_paste::Paste;
use movelab_scenario::ScenarioError;
use yew::prelude::*;

use super::answer::Answer;
use super::{Opening, reading};
use crate::insight::{progress, use_slices};
use crate::language::{prose, use_lang};

/// A paste with all that follows from it.
pub struct Case {
    pub paste: Rc<Paste>,
    pub diagnosis: Diagnosis,
    pub appraisal: Rc<Appraisal>,
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

enum Stage {
    Unread(Rc<str>),
    Running(Rc<Paste>, Box<Inquiry>),
    Done(Rc<Case>),
    TooLong,
    Unrecognised,
    Unbuildable(ScenarioError),
}

impl Stage {
    fn advance(&mut self) -> bool {
        *self = match std::mem::replace(self, Self::Unrecognised) {
            Self::Unread(text) => match Paste::read(&text) {
                Err(_) => Self::TooLong,
                Ok(paste) if paste.is_empty() => Self::Unrecognised,
                Ok(paste) => {
                    let inquiry = Box::new(Inquiry::new(&paste));
                    Self::Running(paste.into(), inquiry)
                }
            },
            Self::Running(paste, mut inquiry) => match inquiry.advance(&paste) {
                None => Self::Running(paste, inquiry),
                Some(Err(error)) => Self::Unbuildable(error),
                Some(Ok(diagnosis)) => {
                    let appraisal = Rc::new(Appraisal::new(diagnosis.run.clone()));
                    Self::Done(Rc::new(Case { paste, diagnosis, appraisal }))
                }
            },
            ended => ended,
        };
        matches!(self, Self::Running(..))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: Rc<str>,
    pub on_open: Callback<Opening>,
}

#[component]
pub fn Study(props: &Props) -> Html {
    let lang = use_lang();
    let stage = use_slices(props.text.clone(), |text| Stage::Unread(text.clone()), Stage::advance);
    let problem = |text| html! { <p class="verdict warn" role="alert">{ prose(&text) }</p> };
    let content = match &stage.borrow().work {
        Stage::Unread(_) => progress(0, 1, &words::reading(lang).into()),
        Stage::Running(_, inquiry) => {
            let (done, all) = inquiry.progress();
            progress(done, all, &words::reading(lang).into())
        }
        Stage::TooLong => problem(sentences::too_long(lang)),
        Stage::Unrecognised => problem(sentences::nothing_read(lang)),
        Stage::Unbuildable(error) => problem(sentences::no_scenario(lang, error)),
        Stage::Done(case) => {
            return html! {
                <>
                    <Answer case={case.clone()} on_open={props.on_open.clone()} />
                    { reading::view(lang, &props.text, case) }
                </>
            };
        }
    };
    html! { <div class="answer">{ content }</div> }
}
