//! The steps: what is run, by whom, and through what.

use movelab_explain::Lang;
use movelab_explain::compose::steps as words;
use movelab_scenario::Command;
use movelab_scenario::edit::{Edit, StepDraft, StepKey};
use yew::prelude::*;

use super::PlacedProps;
use super::cluster::PATCHES;
use super::writes::{self, Sizes};
use crate::form::{
    Choice, Field, Form, Kind, add_button, filled, labelled, place, plain_options, section_head, use_focus,
};

const NEW_STEP: &str = "hdfs dfs -ls /";
const SERVER_ACCOUNT: &str = "hive";
const SCROLL_MARGIN: f64 = 12.0;

#[component]
pub fn Steps(PlacedProps { form, at }: &PlacedProps) -> Html {
    let focus = use_focus();
    let expanded = use_state_eq(|| None::<usize>);
    let sizes = use_memo(form.played.clone(), |played| writes::sizes_of_steps(played));
    let steps = &form.draft().steps;
    let user = steps.last().and_then(|step| step.get(StepKey::User)).or(form.accounts().first().copied());
    let add = Edit::AddStep { user: user.unwrap_or_default().to_owned(), run: NEW_STEP.to_owned() };
    let add = form.on_click(add).reform({
        let focus = focus.clone();
        move |event| {
            focus.emit(".steps > ol > li:last-child textarea".into());
            event
        }
    });
    // Another note means another scenario, which is read from the top.
    let place_in_run = (form.played.walk.step_of(*at), form.played.scenario().note.clone());
    use_effect_with(place_in_run, |(step, _)| scroll_to_step(*step));
    let card = |(index, step): (usize, _)| {
        let is_current = form.played.walk.run().steps.get(index).is_some_and(|ran| ran.events.contains(at));
        Card {
            form,
            index,
            step,
            is_current,
            expanded: &expanded,
            focus: &focus,
            sizes: sizes.get(index).unwrap_or(&Sizes::NoJob),
        }
        .view()
    };
    html! {
        <section class="steps">
            { section_head(words::steps(form.lang), add_button(form.lang, words::add_step(form.lang), add)) }
            <ol>{ for steps.iter().enumerate().map(card) }</ol>
        </section>
    }
}

/// Scrolls the column alone, never the page, and not under someone who is working in it.
fn scroll_to_step(index: usize) {
    let find = |selector| gloo::utils::document().query_selector(selector).ok().flatten();
    let Some(column) = find(".composer:not(:focus-within)") else { return };
    let Some(step) = find(".steps [aria-current]").filter(|_| index > 0) else {
        return column.set_scroll_top(0);
    };
    let (view, step) = (column.get_bounding_client_rect(), step.get_bounding_client_rect());
    let below = (step.bottom() - view.bottom() + SCROLL_MARGIN).max(0.0);
    column.scroll_by_with_x_and_y(0.0, below.min(step.top() - view.top() - SCROLL_MARGIN));
}

struct Card<'a> {
    form: &'a Form,
    index: usize,
    step: &'a StepDraft,
    sizes: &'a Sizes,
    /// The run is in this step.
    is_current: bool,
    /// The step whose rarer controls are in sight.
    expanded: &'a UseStateHandle<Option<usize>>,
    focus: &'a Callback<AttrValue>,
}

impl Card<'_> {
    fn view(&self) -> Html {
        let (form, lang) = (self.form, self.form.lang);
        let is_expanded = **self.expanded == Some(self.index);
        let toggle = {
            let (expanded, next) = (self.expanded.setter(), (!is_expanded).then_some(self.index));
            move |_| expanded.set(next)
        };
        let step = self.index;
        let has = |key| self.step.get(key).is_some();
        let is_one_of_many = form.draft().steps.len() > 1;
        let caption = if lang == Lang::Chinese && has(StepKey::CaptionZh) {
            StepKey::CaptionZh
        } else {
            StepKey::Caption
        };
        html! {
            <li class="box" aria-current={(is_one_of_many && self.is_current).then_some("step")}>
            <div role="group" aria-label={words::step(lang, step + 1).plain()}>
                if is_one_of_many { <span class="number" aria-hidden="true">{ step + 1 }</span> }
                if has(caption) && !is_expanded { <p class="caption">{ self.value(caption) }</p> }
                <div class="row">
                    <Field
                        form={form.clone()} class="mono bare" kind={Kind::Lines}
                        label={words::statement(lang)}
                        placeholder={words::statement_hint(lang)}
                        value={self.value(StepKey::Run)}
                        place={self.place(StepKey::Run)}
                        edit={move |text| Edit::SetStep { step, key: StepKey::Run, value: Some(text) }}
                    />
                </div>
                <div class="row">
                    <span class="muted" aria-hidden="true">{ words::as_user(lang) }</span>
                    <Choice
                        form={form.clone()}
                        label={words::user(lang)}
                        value={self.value(StepKey::User)}
                        options={plain_options(&form.accounts())}
                        edit={self.setter(StepKey::User)}
                    />
                    if has(StepKey::Through) || !self.is_shell() { { self.client() } }
                    <button
                        class="quiet more" title={words::more(lang)} aria-label={words::more(lang)}
                        aria-expanded={is_expanded.to_string()} onclick={toggle}
                    >{ "⋯" }</button>
                    { form.problem_at(&self.place(StepKey::User)) }
                </div>
                { writes::view(form, step, self.step.writes.as_ref(), self.sizes, is_expanded) }
                if is_expanded && has(StepKey::Through) { { self.field(StepKey::Through, words::server_account(lang), None) } }
                if is_expanded || has(StepKey::KilledAfter) {
                    { self.field(StepKey::KilledAfter, words::killed_after(lang), Some(words::never(lang))) }
                }
                if is_expanded || has(StepKey::ClientPatches) { { self.client_patches() } }
                if is_expanded { { self.field(caption, words::caption(lang), None) } }
                if is_expanded { { self.order_buttons() } }
                { form.problem_at(&place(&["steps", &step.to_string()])) }
            </div>
            </li>
        }
    }

    fn is_shell(&self) -> bool {
        self.form
            .played
            .scenario()
            .steps
            .get(self.index)
            .is_some_and(|step| matches!(step.command, Command::Shell(_)))
    }

    fn value(&self, key: StepKey) -> String {
        self.step.get(key).unwrap_or_default().to_owned()
    }

    fn place(&self, key: StepKey) -> Vec<String> {
        place(&["steps", &self.index.to_string(), key.name()])
    }

    fn setter(&self, key: StepKey) -> Callback<String, Edit> {
        let step = self.index;
        // An emptied translation stays, or the next keystroke would land in the other language.
        let if_blank = (key == StepKey::CaptionZh).then(String::new);
        Callback::from(move |text: String| Edit::SetStep {
            step,
            key,
            value: filled(&text).or(if_blank.clone()),
        })
    }

    fn field(&self, key: StepKey, label: &'static str, placeholder: Option<&'static str>) -> Html {
        // Emptying the server's account on the way to another must not switch to the CLI.
        let kind = match key {
            StepKey::Through => Kind::Name,
            StepKey::Caption | StepKey::CaptionZh => Kind::Lines,
            _ => Kind::Value,
        };
        let (value, place, edit) = (self.value(key), self.place(key), self.setter(key));
        labelled(
            label,
            html! { <Field form={self.form.clone()} {label} {kind} {placeholder} {value} {place} {edit} /> },
        )
    }

    fn client(&self) -> Html {
        let lang = self.form.lang;
        let account = self.step.get(StepKey::Through).unwrap_or(SERVER_ACCOUNT);
        let options =
            vec![(String::new(), "Hive CLI".to_owned()), (account.to_owned(), "HiveServer2".to_owned())];
        html! {
            <>
                <span class="muted" aria-hidden="true">{ words::in_client(lang) }</span>
                <Choice
                    form={self.form.clone()} label={words::client(lang)} {options}
                    value={self.value(StepKey::Through)} edit={self.setter(StepKey::Through)}
                />
            </>
        }
    }

    fn client_patches(&self) -> Html {
        let (lang, key) = (self.form.lang, StepKey::ClientPatches);
        let mut options = vec![(String::new(), words::as_the_cluster(lang).to_owned())];
        options.extend(PATCHES.map(|(name, label)| (name.to_owned(), label(lang).to_owned())));
        let (label, value, edit) = (words::client_patches(lang), self.value(key), self.setter(key));
        labelled(
            label,
            html! {
                <><Choice form={self.form.clone()} {label} {options} {value} {edit} />{ self.form.problem_at(&self.place(key)) }</>
            },
        )
    }

    fn order_buttons(&self) -> Html {
        let (lang, index) = (self.form.lang, self.index);
        let button = |label: &'static str, edit: Edit, then: Option<usize>| {
            let (form, expanded, focus) = (self.form.clone(), self.expanded.setter(), self.focus.clone());
            let onclick = move |_| {
                focus.emit(
                    if then.is_some() {
                        ".steps [aria-expanded=true]"
                    } else {
                        ".steps .section-head button"
                    }
                    .into(),
                );
                expanded.set(then);
                form.edit(edit.clone());
            };
            html! { <button class="link" {onclick}>{ label }</button> }
        };
        let swap = |label, other: usize| button(label, Edit::SwapSteps(index, other), Some(other));
        html! {
            <div class="row actions">
                if index > 0 { { swap(words::move_up(lang), index - 1) } }
                if index + 1 < self.form.draft().steps.len() { { swap(words::move_down(lang), index + 1) } }
                { button(words::delete_step(lang), Edit::RemoveStep(index), None) }
            </div>
        }
    }
}
