//! A card for every event: one question, its answer, the values compared, and what follows.

mod call;
pub mod changes;
mod distcp;
mod fact;
mod file_system;
mod headings;
mod job;
mod moving;
pub mod names;
mod parts;
mod prepare;
mod question;
mod refusal;
mod step;
mod table;
mod work;

use movelab_engine::ItemKind;
use movelab_scenario::{Event, Run, Scenario};

pub use call::new_mode;
pub use names::attributes;
pub use parts::{Card, Fact, Tone, WalkRow};
pub use refusal::{letters, matched};
pub use step::{ended, last_words};

use movelab_text::{Lang, Text, messages, number};

pub use headings::{item_label, phase_label, step_label};

messages! {
    pub inherits_after_copy() = "After each copy, Hive also applies the target's own permissions to all under it.",
        "每次复制之后，Hive 还会把目标自身的权限应用到其下的全部内容。";
    more_files(count) = "{count} more {count|file|files} went the same way.", "另有 {count} 个文件走了同样的路径。";
    more_partitions(count) = "{count} more {count|partition|partitions} went the same way.", "另有 {count} 个分区走了同样的路径。";
    more_tasks(count) = "{count} more {count|task|tasks} went the same way.", "另有 {count} 个任务走了同样的路径。";
    more_paths(count) = "The same happens to {count} more {count|path|paths}.", "另有 {count} 个路径也是如此。";
}

pub fn of(lang: Lang, run: &Run, step: usize, event: &Event) -> Card {
    match event {
        Event::StepEnded { ok } => ended(lang, run, step, *ok, None),
        _ => of_event(lang, &run.scenario, step, event),
    }
}

/// All but a step's end say all by themselves.
pub fn of_event(lang: Lang, scenario: &Scenario, step: usize, event: &Event) -> Card {
    let flow = scenario.hive.traits().move_flow;
    let heading = |title: Text| Card::new(title, Text::default());
    match event {
        Event::Step(index) => heading(step_label(lang, index + 1)),
        Event::Phase(phase) => heading(phase_label(lang, *phase).into()),
        Event::Item { kind, index, count } => heading(item_label(lang, *kind, *index, *count)),
        Event::Statement(text) => step::statement(lang, scenario, step, text),
        Event::StepEnded { .. } => heading(step_label(lang, step + 1)),
        Event::Job(details) => job::card(lang, details),
        Event::Work(details) => work::card(lang, details, flow),
        Event::Decision(decision) => question::card(lang, decision, flow),
        Event::Fact(details) => fact::card(lang, details),
        Event::Fs(details) => {
            file_system::card(lang, details, scenario.steps.get(step).map_or("", |step| &step.user))
        }
    }
}

/// Says that `others` more events are folded into a stop.
pub fn folded(lang: Lang, unit: Option<ItemKind>, others: u64) -> Text {
    let others = number(others);
    match unit {
        Some(ItemKind::File) => more_files(lang, others),
        Some(ItemKind::Partition) => more_partitions(lang, others),
        Some(ItemKind::Mapper | ItemKind::Reducer) => more_tasks(lang, others),
        None => more_paths(lang, others),
    }
}
