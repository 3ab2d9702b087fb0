//! A card for every event: one question, its answer, the values compared, and what follows.

mod call;
pub mod changes;
mod distcp;
mod fact;
mod file_system;
mod folded;
mod headings;
mod inherit;
mod job;
mod join;
mod moving;
pub mod names;
mod parts;
mod prepare;
mod question;
mod refusal;
mod refused_set;
mod refused_syntax;
mod scene;
mod script;
mod spark;
mod step;
mod table;
mod upkeep;
mod work;

use movelab_engine::Engine;
use movelab_scenario::{Event, Run, Scenario};

pub use call::new_mode;
pub use folded::{inherits_after_copy, repeats, reprise};
pub use names::attributes;
pub use parts::{Card, Fact, Tone, WalkRow};
pub use refusal::{letters, matched};
pub use refused_syntax::why_refused;
pub use scene::Scene;
pub use script::place_of_statement;
pub use spark::link_spark;
pub use step::{ended, last_words};

use movelab_text::{Lang, Text};

pub use headings::{item_label, phase_label, step_label};

pub fn of(lang: Lang, run: &Run, step: usize, event: &Event) -> Card {
    match event {
        Event::StepEnded { ok } => ended(lang, run, step, *ok, None),
        _ => of_event(lang, &run.scenario, step, event),
    }
}

/// All but a step's end say all by themselves.
pub fn of_event(lang: Lang, scenario: &Scenario, step: usize, event: &Event) -> Card {
    let flow = scenario.hive_of(step).traits().move_flow;
    let heading = |title: Text| Card::new(title, Text::default());
    match event {
        Event::Step(index) => heading(step_label(lang, index + 1)),
        Event::Phase(phase) => heading(phase_label(lang, *phase).into()),
        Event::Item { kind, index, count } => heading(item_label(lang, *kind, *index, *count)),
        Event::Statement(text) => step::statement(lang, scenario, step, text),
        Event::StepEnded { .. } => heading(step_label(lang, step + 1)),
        Event::Waits => step::waits(lang, step),
        Event::Resumes => step::resumes(lang, step),
        Event::Job(details) if details.engine == Engine::Spark => spark::linked_card(lang, event, flow),
        Event::SiblingWork(_) | Event::SiblingDecision(_) | Event::SiblingFact(_) => {
            spark::linked_card(lang, event, flow)
        }
        Event::Job(details) => job::card(lang, details),
        Event::Work(details) => work::card(lang, details, flow),
        Event::Decision(decision) => question::card(lang, decision, flow),
        Event::Fact(details) => fact::card(lang, details),
        Event::Fs(details) => {
            file_system::card(lang, details, scenario.steps.get(step).map_or("", |step| &step.user))
        }
    }
}
