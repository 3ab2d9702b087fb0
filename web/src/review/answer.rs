//! The right side: what is being worked out, the verdict, and under it the rows or the audit.

use movelab_jobs::review::{Content, Role};
use movelab_review::Review;
use movelab_review::words::{self as said, upgrade as of_upgrade};
use movelab_text::{Lang, Text, sentences};
use yew::prelude::*;

use super::draft::Held;
use super::working::working;
use super::{Panel, audit, expectations, fold, rows, tools, upgrade, words};
use crate::language::prose;
use crate::widgets::{button, list_item};

const SAMPLES: [(&str, Role, &str); 2] = [
    ("cluster.txt", Role::Cluster, include_str!("sample.txt")),
    ("daily.hql", Role::Script, include_str!("sample.hql")),
];

pub fn view(panel: &Panel) -> Html {
    let Panel { lang, draft, .. } = panel;
    if draft.given.is_empty() {
        return welcome(panel);
    }
    let review = draft.review().map(|it| &it.review);
    let audits = draft.audits().map_or(&[][..], |it| &it.audits);
    let refusal =
        draft.checked.as_ref().filter(|_| draft.is_answered()).and_then(|(_, it)| it.as_ref().err());
    let is_busy = draft.check().is_some() && !draft.is_answered()
        || draft.survey().is_some() && draft.audits().is_none();
    let has_scripts = draft.shown_script().is_some();
    let announced = match (review, audits.first()) {
        (Some(review), _) => headline(*lang, review),
        (_, Some((_, audit))) if !has_scripts => movelab_audit::words::headline(*lang, audit),
        _ => Text::default(),
    };
    let each_audit = audits.iter().map(|(name, it)| match has_scripts || audits.len() > 1 {
        true => {
            let summary = words::listing_itself(*lang, name, movelab_audit::words::headline(*lang, it));
            fold("listing", prose(&summary), audit::view(*lang, it))
        }
        false => audit::view(*lang, it),
    });
    html! {
        <>
            // A screen reader announces changes only inside a live region that was already there.
            <p class="sr-only announcement" role="status">{ (!is_busy).then(|| prose(&announced)) }</p>
            <div class="jobs">{ jobs(panel) }</div>
            { refusal.map(|why| html! { <p class="verdict refused" role="alert">{ prose(why.get(*lang)) }</p> }).unwrap_or_default() }
            <div class={classes!("said", (review.is_some() && !draft.is_checked()).then_some("is-earlier"))} aria-busy={is_busy.to_string()}>
                { review.map(|review| reviewed(panel, review)).unwrap_or_default() }
                <>{ for each_audit }</>
                if !has_scripts && !is_busy && audits.is_empty() {
                    <p class="verdict">{ prose(&words::nothing_to_review(*lang)) }</p>
                }
            </div>
        </>
    }
}

/// Each in a place of its own, so that the end of one does not start another anew.
fn jobs(panel: &Panel) -> Html {
    let Panel { lang, draft, .. } = panel;
    let check = draft.check().filter(|_| !draft.is_answered()).map(|order| {
        working(panel, order, words::checking(*lang), |draft, order, output| {
            draft.last_review = output.clone().ok().or(draft.last_review.take());
            draft.checked = Some((order, output));
        })
    });
    let survey = draft.survey().filter(|_| draft.audits().is_none()).map(|order| {
        working(panel, order, words::auditing(*lang), |draft, order, output| {
            draft.surveyed = Some((order, output))
        })
    });
    let export = draft.export.clone().map(|order| {
        working(panel, order, words::exporting(*lang), |draft, order, output| {
            draft.export = None;
            match output {
                Ok(Content::Text(text)) => tools::save("audit", order.job.format, &text),
                Ok(Content::File(_)) => {}
                Err(why) => draft.refused.push((order.job.name, why)),
            }
        })
    });
    html! { <><div>{ check }</div><div>{ survey }</div><div>{ export }</div></> }
}

fn headline(lang: Lang, review: &Review) -> Text {
    review.upgrade.as_ref().map_or_else(|| said::headline(lang, review), |it| of_upgrade::headline(lang, it))
}

fn reviewed(panel: &Panel, review: &Review) -> Html {
    let (lang, tally) = (panel.lang, review.tally());
    let sizes = said::about_sizes(lang, review);
    let has_new_side = panel.draft.with_role(Role::NewSide).next().is_some();
    let basis = match review.upgrade {
        Some(_) => [
            Some(of_upgrade::reach_of(lang, review)),
            (!has_new_side).then(|| words::new_side_hint(lang)),
            None,
        ],
        None => {
            let hint = (!sizes.is_empty()).then(|| words::click_size(lang));
            [Some(sizes), hint, (!review.is_access_checked).then(|| said::access_not_checked(lang))]
        }
    };
    let is_worse = review.upgrade.iter().flat_map(|it| &it.groups).any(|group| group.is_worse);
    // Green is only for what was checked whole.
    let tone = match tally.passes() && review.is_access_checked {
        _ if tally.findings > 0 || is_worse => Some("faulty"),
        is_clean => is_clean.then_some("all-well"),
    };
    let assumed = review.assumptions.iter().map(|it| list_item(it.get(lang)));
    html! {
        <>
            { verdict(tone, &headline(lang, review), &sentences(lang, &Vec::from_iter(basis.into_iter().flatten()))) }
            { review.upgrade.as_ref().map(|it| upgrade::view(panel, review, it)).unwrap_or_default() }
            { rows::view(panel) }
            { expectations::outcomes(lang, review) }
            { rows::harmless(panel) }
            if !review.assumptions.is_empty() {
                { fold("assumed", prose(&words::assumptions(lang, review.assumptions.len())), html! { <ul>{ for assumed }</ul> }) }
            }
        </>
    }
}

pub fn verdict(tone: Option<&'static str>, headline: &Text, basis: &Text) -> Html {
    html! { <div class={classes!("verdict", tone)}><h2><span>{ prose(headline) }</span></h2><p class="muted">{ prose(basis) }</p></div> }
}

fn welcome(panel: &Panel) -> Html {
    let lang = panel.lang;
    let on_sample = panel.on(|draft, _| {
        SAMPLES
            .into_iter()
            .for_each(|(name, role, text)| draft.add(name.to_owned(), role, Held::Text(text.into())));
        draft.options.variables = vec![("dt".to_owned(), "2026-03-04".to_owned())];
    });
    html! {
        <div class="paste-help">
            <h2>{ words::invitation(lang) }</h2>
            <p>{ prose(&words::what_happens(lang)) }</p>
            <ul>{ for [words::wants_listing, words::wants_scripts, words::wants_more].map(|line| list_item(&line(lang))) }</ul>
            { button("primary", words::try_sample(lang), on_sample) }
        </div>
    }
}
