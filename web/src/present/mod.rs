//! Present: one stop at a time in large type, with a pause before each answer.

mod clicker;
mod inputs;
pub mod words;

use movelab_cards::Card;
use movelab_stepping::guess::{Guess, statement, told_chart};
use movelab_stepping::walkthrough::Detail;
use movelab_stepping::words as stepping;
use movelab_text::Text;
use movelab_trace::EventId;
use web_sys::Element;
use yew::prelude::*;

use crate::findings::{cost_tiles, kind_tag, offered_what_ifs, what_if};
use crate::form::{Form, use_focus, versions};
use crate::notices::behind;
use crate::picture::Files;
use crate::state::Action;
use crate::stepper::{badge, breadcrumb, card_view, chart_view, packing_view};
use crate::time_bar::{Sight, TimeBar};
use crate::widgets::{focus_keeping_button, muted_paragraph, toggle_button};
use clicker::{Deck, Press, Slide, use_clicker};

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub form: Form,
    pub at: EventId,
    pub on_leave: Callback<()>,
    /// A lesson's own questions, each with the stop before which it is asked.
    #[prop_or_default]
    pub questions: Vec<(EventId, Text)>,
    /// In a challenge, a "What if" would do the learner's work.
    #[prop_or(true)]
    pub offers_what_ifs: bool,
}

#[component]
pub fn Present(Props { form, at, on_leave, questions, offers_what_ifs }: &Props) -> Html {
    let (lang, walk) = (form.lang, &form.played.walk);
    let revealed = use_state_eq(|| false);
    let wants_cost = use_state_eq(|| false);
    let (chart_area, focus) = (use_node_ref(), use_focus());
    use_memo((), |()| focus.emit(".present > footer .primary".into()));
    let slide = Slide { at: *at, is_revealed: *revealed };
    let deck = Deck { walk, questions };
    let (previous, next) = (slide.previous(deck), slide.next(deck));
    let on_seek = Callback::from({
        let (dispatcher, revealed) = (form.dispatcher.clone(), revealed.setter());
        move |at| {
            revealed.set(true);
            dispatcher.dispatch(Action::Seek(at));
        }
    });
    let press = Callback::from({
        let (dispatcher, first, on_leave) = (form.dispatcher.clone(), Slide::first(walk), on_leave.clone());
        move |press| {
            let to = match press {
                Press::Forward => next,
                Press::Back => previous,
                Press::Start => Some(first),
                Press::Leave => return on_leave.emit(()),
            };
            if let Some(to) = to {
                revealed.set(to.is_revealed);
                dispatcher.dispatch(Action::Seek(to.at));
            }
        }
    });
    use_clicker(press.clone());
    use_effect({
        let chart_area = chart_area.clone();
        move || chart_area.cast::<Element>().iter().for_each(centre_current_box)
    });

    let is_asking = slide.is_asking(deck);
    let (card, chart, tree_at, place, detail) = match is_asking.then(|| deck.guess(lang, *at)).flatten() {
        Some(Guess { card, chart, tree_at, place }) => (Some(card), chart, tree_at, place, Detail::EveryCall),
        None => (
            walk.card(lang, *at, Detail::KeyDecisions),
            told_chart(lang, walk, *at),
            *at,
            *at,
            Detail::KeyDecisions,
        ),
    };
    let chart = chart.map(|chart| chart_view(&chart, stepping::chart_description(lang, &chart).plain()));
    let (is_cost_wanted, is_last) = (*wants_cost, next.is_none());
    let button = |class: &'static str, label: &'static str, pressed: Press, is_possible: bool| {
        focus_keeping_button(class, label.into(), is_possible, press.reform(move |_| pressed))
    };
    let what_ifs = html! { if *offers_what_ifs { { offered_what_ifs(what_if::Props { form: form.clone(), at: *at, hides_future: !is_last }) } } };
    let user = form.played.scenario().steps.get(walk.step_of(*at)).map(|step| step.user.to_string());
    html! {
        <div class={classes!("present", is_asking.then_some("is-asking"))}>
            <header>
                <h1><span class="muted">{ user }</span>{ " " }<code>{ statement(walk, *at).to_owned() }</code></h1>
                { versions::engines(form) }
            </header>
            { behind(form, None) }
            <main class="stage">
                if let Some(drawing) = packing_view(lang, walk, *at).filter(|_| !is_asking) {
                    { drawing }
                } else {
                    <div class="chart-area" ref={chart_area} tabindex="0">{ chart }</div>
                }
                if let Some(card) = card {
                    { editable_card(form, *at, card, is_asking, what_ifs) }
                } else {
                    { muted_paragraph(stepping::no_steps(lang)) }
                }
                if is_last { { outcome(form) } } else if is_cost_wanted && !is_asking { { cost_so_far(form, *at) } }
            </main>
            <aside class="inspector" aria-label={stepping::tree(lang)}>
                <Files walk={walk.clone()} at={tree_at} {detail} is_paused={is_asking} />
            </aside>
            <footer>
                { button("", stepping::start(lang), Press::Start, previous.is_some()) }
                { button("", stepping::back(lang), Press::Back, previous.is_some()) }
                { button("primary", if is_asking { words::reveal(lang) } else { stepping::next(lang) }, Press::Forward, !is_last) }
                if previous.is_some() { { breadcrumb(lang, walk, place) } } else { <p class="breadcrumb">{ words::clicker_hint(lang) }</p> }
                { toggle_button(words::show_cost(lang), is_cost_wanted, Callback::from(move |_| wants_cost.set(!is_cost_wanted))) }
                { button("", words::leave(lang), Press::Leave, true) }
                <TimeBar form={form.clone()} at={*at} sight={Sight::of_slide(is_asking, is_last)} {on_seek} />
            </footer>
        </div>
    }
}

/// A "What if" names the other answer, so it waits for this one.
fn editable_card(form: &Form, at: EventId, card: Card, is_asking: bool, what_ifs: Html) -> Html {
    let footer = html! {
        <>
            { inputs::view(form, at, &card) }
            if !is_asking { { what_ifs }{ badge(form.lang, &form.played.walk, at) } }
        </>
    };
    card_view(&Card { facts: Vec::new(), ..card }, footer)
}

/// The totals and the findings would answer questions that are still to come.
fn cost_so_far(Form { lang, played, .. }: &Form, at: EventId) -> Html {
    let cost = played.analysis.cost_before(played.walk.shown(at, Detail::KeyDecisions).end);
    html! { <div class="outcome so-far">{ muted_paragraph(words::cost_so_far(*lang)) }{ cost_tiles(*lang, &cost) }</div> }
}

/// The cost of the whole run, and each kind of finding once.
fn outcome(form: &Form) -> Html {
    let mut kinds = Vec::new();
    for finding in &form.played.analysis.findings {
        if !kinds.contains(&finding.kind) {
            kinds.push(finding.kind);
        }
    }
    html! {
        <div class="outcome">
            { cost_tiles(form.lang, &form.played.analysis.cost) }
            <p class="row">{ for kinds.into_iter().map(|kind| kind_tag(form.lang, kind)) }</p>
        </div>
    }
}

/// At this size only some rows of a chart fit.
fn centre_current_box(area: &Element) {
    let last = |selector| {
        let boxes = area.query_selector_all(selector).ok()?;
        boxes.item(boxes.length().checked_sub(1)?).map(wasm_bindgen::JsCast::unchecked_into::<Element>)
    };
    let Some(current) = last(".current").or_else(|| last(".passed")) else { return area.set_scroll_top(0) };
    let (frame, current) = (area.get_bounding_client_rect(), current.get_bounding_client_rect());
    let off_centre = (current.top() + current.bottom() - frame.top() - frame.bottom()) / 2.0;
    area.set_scroll_top(area.scroll_top() + off_centre as i32);
}
