//! Long work done a little at a time, so that the page keeps drawing and answering.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use movelab_text::Text;
use web_sys::js_sys::Date;
use yew::prelude::*;

use crate::language::prose;

const SLICE_MILLISECONDS: f64 = 25.0;

pub struct Sliced<Work> {
    pub work: Work,
    pub is_finished: bool,
}

/// Starts work anew whenever `input` changes, and calls `advance` until it returns false.
#[hook]
pub fn use_slices<Input, Work>(
    input: Input,
    start: fn(&Input) -> Work,
    advance: fn(&mut Work) -> bool,
) -> Rc<RefCell<Sliced<Work>>>
where
    Input: PartialEq + 'static,
    Work: 'static,
{
    let shared = use_memo(input, |input| RefCell::new(Sliced { work: start(input), is_finished: false }));
    let redraw = use_force_update();
    let (pending, is_finished) = (shared.clone(), shared.borrow().is_finished);
    use_effect(move || {
        let slice = move || {
            pending.borrow_mut().run_until(Date::now() + SLICE_MILLISECONDS, advance);
            redraw.force_update();
        };
        let timeout = (!is_finished).then(|| Timeout::new(0, slice));
        move || drop(timeout)
    });
    shared
}

impl<Work> Sliced<Work> {
    fn run_until(&mut self, end: f64, advance: fn(&mut Work) -> bool) {
        loop {
            self.is_finished = !advance(&mut self.work);
            if self.is_finished || Date::now() > end {
                return;
            }
        }
    }
}

pub fn progress(done: usize, all: usize, doing: &Text) -> Html {
    html! {
        <label class="searching muted">
            <progress value={done.to_string()} max={all.to_string()} />
            { prose(doing) }
        </label>
    }
}
