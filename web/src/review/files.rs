//! The files that are no scripts, with what each gave, and the ways to add more.

use movelab_jobs::review::Role;
use movelab_review::words::{gave, of_paths};
use movelab_text::{Text, number};
use web_sys::File;
use web_sys::js_sys::{Array, JsString};
use yew::prelude::*;

use super::draft::{Draft, Given, Held};
use super::entry::Select;
use super::paste_box::PasteBox;
use super::working::working;
use super::{Panel, words};
use crate::files::ChooseButton;
use crate::form::section_head;
use crate::language::prose;
use crate::widgets::{cross, link, muted_paragraph, muted_span};

pub fn cluster(panel: &Panel) -> Html {
    let Panel { lang, draft, .. } = panel;
    let others = draft.given.iter().filter(|it| it.role != Role::Script).map(|it| item(panel, it));
    let refused = draft.refused.iter().map(|(name, why)| {
        html! { <li><code>{ name.clone() }</code>{ remove(panel, name) }{ refusal(why.get(*lang)) }</li> }
    });
    let items = Vec::from_iter(others.chain(refused));
    let clear = (!draft.is_empty())
        .then(|| link(words::clear(*lang), panel.on(|draft, _| *draft = Draft::default())));
    let title = if draft.is_empty() { words::your_files(*lang) } else { words::your_cluster(*lang) };
    html! {
        <section>
            { section_head(title, clear.unwrap_or_default()) }
            if !items.is_empty() {
                <ul class="cluster-files">{ items }</ul>
            } else if draft.shown_script().is_some() {
                { muted_paragraph(words::no_cluster(*lang)) }
            }
        </section>
    }
}

fn item(panel: &Panel, given: &Given) -> Html {
    let (Panel { lang, draft, .. }, name) = (panel, &given.name);
    let (checked, surveyed) = (draft.last_review.as_deref(), draft.audits());
    let read = checked.and_then(|it| it.review.cluster_files.iter().find(|it| it.name == *name));
    let audit = surveyed.and_then(|it| it.audits.iter().find(|(of, _)| of == name));
    let counts = read.map(|it| gave(*lang, it)).or_else(|| Some(of_paths(*lang, number(audit?.1.paths()))));
    let mut refused =
        checked.into_iter().flat_map(|it| &it.refused).chain(surveyed.into_iter().flat_map(|it| &it.refused));
    html! {
        <li>
            <code>{ name.clone() }</code>
            { muted_span(&counts.unwrap_or_default()) }
            { role(panel, given) }
            { remove(panel, name) }
            { refused.find(|(of, _)| of == name).map(|(_, why)| refusal(why.get(*lang))).unwrap_or_default() }
        </li>
    }
}

fn refusal(why: &Text) -> Html {
    html! { <p class="problem" role="alert">{ prose(why) }</p> }
}

pub fn remove(panel: &Panel, name: &str) -> Html {
    let removed = name.to_owned();
    cross(&words::remove(panel.lang, name), panel.on(move |draft, _| draft.remove(&removed)))
}

/// Content does not always tell, and never which side of an upgrade a file is from.
pub fn role(panel: &Panel, given: &Given) -> Html {
    let lang = panel.lang;
    let may_be = |role: &Role| match role {
        _ if *role == given.role => true,
        _ if given.role == Role::Baseline => false,
        Role::Script => matches!(given.held, Held::Text(_)),
        Role::Cluster => true,
        Role::NewSide => panel.draft.options.to.is_some(),
        Role::Baseline => false,
    };
    let roles = Vec::from_iter(
        [Role::Script, Role::Cluster, Role::NewSide, Role::Baseline].into_iter().filter(may_be),
    );
    let options = Vec::from_iter(roles.iter().map(|role| match role {
        Role::Script => words::as_script(lang).to_owned(),
        Role::Cluster => words::as_cluster(lang).to_owned(),
        Role::NewSide => words::as_new_side(lang).to_owned(),
        Role::Baseline => words::as_baseline(lang).to_owned(),
    }));
    let (chosen, name) =
        (roles.iter().position(|role| *role == given.role).unwrap_or_default(), given.name.clone());
    let on_choice = panel.on(move |draft, index: usize| {
        draft.edit(&name, |given| given.role = roles.get(index).copied().unwrap_or(given.role));
    });
    html! { <Select label={words::role_of(lang, &given.name).plain()} {options} {chosen} {on_choice} /> }
}

pub fn adding(panel: &Panel) -> Html {
    let lang = panel.lang;
    let on_text = panel.on(move |draft, text: JsString| {
        let mut names = (1..u32::MAX).map(|count| format!("{}-{count}", words::pasted(lang)));
        let name = names.find(|name| !draft.has(name)).unwrap_or_default();
        draft.unsorted.extend(File::new_with_str_sequence(&Array::of1(&text), &name));
    });
    let lacks_script = !panel.draft.given.is_empty() && panel.draft.shown_script().is_none();
    let sorting = panel.draft.sort().map(|order| {
        working(panel, order, words::sorting(lang), |draft, order, sorted| {
            draft.take_sorted(&order.files, sorted)
        })
    });
    html! {
        <div class="adding">
            <div class="row">
                <ChooseButton label={words::add_files(lang)} multiple=true on_file={panel.on(|draft, file| draft.unsorted.push(file))} />
                <PasteBox {on_text} />
            </div>
            { sorting.unwrap_or_default() }
            { lacks_script.then(|| muted_paragraph(words::add_scripts(lang))) }
        </div>
    }
}
