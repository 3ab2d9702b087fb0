//! The verdict on a paste, then its cause, what is already destroyed, and only then the fixes.

use std::rc::Rc;

use movelab_diagnose::words::page as words;
use movelab_diagnose::{Damage, Diagnosis, Verdict, words as sentences};
use movelab_findings::Finding;
use movelab_findings::words::{finding_title, labels};
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::study::Case;
use super::{Opening, Stop, section};
use crate::copyable::copyable;
use crate::form::use_focus;
use crate::insight::{FixList, finding_row};
use crate::language::{prose, use_lang};
use crate::widgets::{button, link};

/// One statement has few findings. A paste that gives more is better read in the Lab.
const MAX_FINDINGS: usize = 12;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub case: Rc<Case>,
    pub on_open: Callback<Opening>,
}

#[component]
pub fn Answer(Props { case, on_open }: &Props) -> Html {
    let lang = use_lang();
    let focus = use_focus();
    let chosen = use_state_eq(|| 0);
    let Case { paste, diagnosis, appraisal } = &**case;
    let open = |text: Rc<str>, stop: Stop| on_open.reform(move |_: MouseEvent| (text.clone(), stop));
    let tone = match diagnosis.verdict {
        Verdict::Reproduced => "good",
        Verdict::NoError => "neutral",
        _ => "warn",
    };
    let findings: Vec<&Finding> =
        appraisal.findings.iter().filter(|finding| diagnosis.tells_of(finding)).take(MAX_FINDINGS).collect();
    let row = |(index, finding): (usize, &&Finding)| {
        let (chosen, focus) = (chosen.setter(), focus.clone());
        let choose = move |_| {
            focus.emit(".answer .cures".into());
            chosen.set(index);
        };
        let actions = html! {
            <>
                { link(labels::go_to_step(lang), open(diagnosis.scenario.clone(), Stop::At(finding.event))) }
                if findings.len() > 1 {
                    { link(labels::find_a_fix(lang), choose.into()) }
                }
            </>
        };
        finding_row(lang, &appraisal.run.scenario, finding, actions)
    };
    let fixes = findings.get(*chosen).or(findings.first()).map(|finding| {
        let on_apply = on_open.reform(|text: String| (text.into(), Stop::End));
        let title = words::fixes_for(lang, finding_title(lang, finding.kind)).plain();
        let list = html! {
            <FixList key={*chosen} text={diagnosis.scenario.clone()} appraisal={appraisal.clone()} finding={(*finding).clone()} {on_apply} has_happened=true />
        };
        html! { <div class="cures" tabindex="-1">{ section(title, list) }</div> }
    });
    let has_scenario =
        !diagnosis.run.steps.is_empty() || !paste.nodes.is_empty() || !paste.settings.is_empty();
    html! {
        <div class="answer" role="region" aria-label={words::diagnosis(lang)} tabindex="0">
            <div class={classes!("verdict", tone)}>
                <h2 aria-live="polite">{ sentences::verdict(lang, diagnosis) }</h2>
                { for sentences::advice(lang, paste, diagnosis).iter().map(|line| html! { <p>{ prose(line) }</p> }) }
                if has_scenario {
                    { button("", words::step_through(lang), open(diagnosis.scenario.clone(), Stop::Start)) }
                }
            </div>
            if !findings.is_empty() {
                { section(labels::to_notice(lang).into(), html! { <ul class="findings">{ for findings.iter().enumerate().map(row) }</ul> }) }
            }
            { diagnosis.damage.as_ref().map(|lost| damage(lang, lost)) }
            { fixes }
            { causes(lang, diagnosis, &open) }
        </div>
    }
}

fn damage(lang: Lang, lost: &Damage) -> Html {
    let remedy = |remedy: sentences::Remedy| {
        html! {
            <>
                <p>{ prose(&remedy.text) }</p>
                { remedy.commands.map(|text| copyable(words::shell(lang), text)) }
            </>
        }
    };
    let content = html! {
        <div class="damage">
            <p><strong>{ prose(&sentences::damage(lang, lost)) }</strong></p>
            { for sentences::remedies(lang, lost).into_iter().map(remedy) }
        </div>
    };
    section(words::destroyed(lang, lost).into(), content)
}

fn causes(lang: Lang, diagnosis: &Diagnosis, open: &dyn Fn(Rc<str>, Stop) -> Callback<MouseEvent>) -> Html {
    let item = |(name, why): (&'static str, Text), action: Html| {
        html! {
            <li class="finding">
                <div class="row"><strong>{ name }</strong><span class="beside">{ action }</span></div>
                <p>{ prose(&why) }</p>
            </li>
        }
    };
    let list = |title: &'static str, items: Vec<Html>| {
        (!items.is_empty()).then(|| section(title.into(), html! { <ul class="findings">{ items }</ul> }))
    };
    let modelled = diagnosis.possible_causes.iter().map(|cause| {
        let onclick = open(cause.example().into(), Stop::Start);
        item(sentences::cause(lang, *cause), link(words::see_example(lang), onclick))
    });
    let outside =
        diagnosis.outside.iter().map(|cause| item(sentences::outside(lang, *cause), Html::default()));
    html! {
        <>
            { list(words::possible_causes(lang), modelled.collect()) }
            { list(words::not_modelled(lang), outside.collect()) }
        </>
    }
}
