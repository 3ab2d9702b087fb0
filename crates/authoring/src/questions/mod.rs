//! The questions that a stop can answer, each with its true answer and the likely wrong ones.
//!
//! Every option has its conditions, so the checker proves a question from here as it does a written one.

mod counts;
mod outcomes;
mod rights;
mod topics;
mod words;

use std::collections::HashSet;

use movelab_engine::JobKind;
use movelab_findings::words::finding_text;
use movelab_findings::{Finding, FindingKind, findings};
use movelab_hdfs::{Operation, Path};
use movelab_lesson::{Choice, Condition, Prediction};
use movelab_scenario::{Caption, Event, Run};
use movelab_stepping::name_of;
use movelab_stepping::walkthrough::{Detail, Walkthrough};
use movelab_text::{Lang, Text, sentences};
use movelab_trace::EventId;

use crate::goals::shown;
use crate::texts::caption;
use topics::Topic;

const MOST_GOOD_STOPS: usize = 8;

/// A key decision, and what its questions are made of.
struct Stop<'a> {
    walk: &'a Walkthrough,
    run: &'a Run,
    at: EventId,
    event: &'a Event,
    /// The stop whose card gives the reason, where no finding does.
    explained_at: EventId,
    step: usize,
    /// Of its step.
    findings: Vec<Finding>,
    languages: &'a [Lang],
}

/// Its words, and its conditions without their step.
type Answer = (Caption, Vec<String>);

/// At the key decision that `at` is, or follows.
pub fn at(walk: &Walkthrough, at: EventId, languages: &[Lang]) -> Vec<Prediction> {
    let at = walk
        .stops(Detail::KeyDecisions)
        .get(walk.slot(at, Detail::KeyDecisions))
        .copied()
        .unwrap_or_default();
    let (run, step) = (&**walk.run(), walk.step_of(at));
    let Some(event) = run.trace.get(at) else { return Vec::new() };
    let findings = findings(run).into_iter().filter(|finding| finding.step == step).collect();
    let mut stop = Stop { walk, run, at, event, explained_at: at, step, findings, languages };
    let here = walk.shown(at, Detail::KeyDecisions);
    let noticed = stop.findings.iter().any(|finding| here.contains(&finding.event)).then_some(Topic::Noticed);
    let mut questions: Vec<Prediction> = Vec::new();
    for &topic in [Topic::Decision].iter().chain(Topic::at(walk, at)).chain(&noticed) {
        // The end of a step only lists what changed. The reason is with the last decision on the topic.
        let earlier = walk.stops_of(step, Detail::KeyDecisions).iter().filter(|it| **it < at);
        let decided = earlier.rev().find(|it| Topic::at(walk, **it).contains(&topic));
        stop.explained_at =
            decided.copied().filter(|_| matches!(event, Event::StepEnded { .. })).unwrap_or(at);
        for question in topic.questions(&stop) {
            questions.extend(questions.iter().all(|it| it.question != question.question).then_some(question));
        }
    }
    questions
}

/// Where something surprising happens, and where a step ends, in the order of the run. Steps and
/// statements that only prepare for another come last in the choice.
pub fn good_stops(walk: &Walkthrough) -> Vec<EventId> {
    let (trace, mut ranked, mut seen) = (&walk.run().trace, Vec::new(), HashSet::new());
    let found = findings(walk.run());
    for &at in
        walk.stops(Detail::KeyDecisions).iter().filter(|at| !walk.is_reprise(**at, Detail::KeyDecisions))
    {
        let Some(event) = trace.get(at) else { continue };
        let step = walk.step_of(at);
        let statement = trace.ancestors(at).find(|(_, it)| matches!(it, Event::Statement(_)));
        let is_here = |it: &&Finding| match statement {
            Some((start, _)) => (start..trace.inside(start).end).contains(&it.event),
            None => it.step == step,
        };
        let kinds = Vec::from_iter(found.iter().filter(is_here).map(|it| it.kind));
        let prepares = kinds.is_empty() && found.iter().any(|it| it.step == step);
        let rank = match event {
            Event::StepEnded { .. } if kinds.is_empty() && step + 1 < walk.run().steps.len() => 3,
            Event::StepEnded { .. } => 0,
            Event::Job(job) if job.kind == JobKind::Query && !job.inputs.is_empty() => {
                if kinds.contains(&FindingKind::SmallFiles) { 0 } else { 2 }
            }
            _ if event.is_turn() || walk.went_wrong(at) && !event.is_failure() => 1,
            _ => continue,
        };
        ranked.push((prepares, rank, at, (step, name_of(event))));
    }
    ranked.sort_by_key(|(prepares, rank, at, _)| (*prepares, *rank, *at));
    let is_new = |(.., name): &(_, _, _, _)| seen.insert(*name);
    let mut stops = Vec::from_iter(ranked.into_iter().filter(is_new).take(MOST_GOOD_STOPS).map(|it| it.2));
    stops.sort();
    stops
}

impl Stop<'_> {
    fn say(&self, sentence: &dyn Fn(Lang) -> Text) -> Caption {
        caption(self.languages, sentence)
    }

    fn answer(&self, words: fn(Lang) -> &'static str, when: &[&str]) -> Answer {
        (self.say(&|lang| words(lang).into()), when.iter().map(|it| (*it).to_owned()).collect())
    }

    fn in_step(&self, condition: &str) -> String {
        format!("step {}: {condition}", self.step + 1)
    }

    /// What a measure shows at the end of the step.
    fn shown(&self, measure: &str) -> Option<String> {
        shown(self.run, &self.in_step(measure))
    }

    fn events(&self) -> impl Iterator<Item = (EventId, &Event)> {
        self.run.steps.get(self.step).into_iter().flat_map(|step| self.run.events_of(step))
    }

    /// Where the step is putting its data at this stop.
    fn target(&self) -> Option<&Path> {
        let Some(report) = &self.run.steps.get(self.step)?.report else {
            let call = self
                .events()
                .filter(|(id, _)| *id <= self.at)
                .filter_map(|(_, event)| event.call())
                .last()?;
            return Some(if let Operation::Rename { to, .. } = &call.operation { to } else { &call.path });
        };
        let latest = report.writes.iter().rfind(|write| write.scope <= self.at);
        let holds_it = |target: &&Path| latest.is_some_and(|write| write.target.is_within(target));
        report.targets.iter().find(holds_it).or(report.targets.first())
    }

    /// None unless just one answer holds. A finding of one of the kinds is the reason, or else the stop's card.
    fn ask(
        &self,
        question: &dyn Fn(Lang) -> Text,
        answers: Vec<Answer>,
        kinds: &[FindingKind],
    ) -> Vec<Prediction> {
        let choice = |(text, when): Answer| {
            let read = |it: &String| Condition::read(&self.in_step(it), self.run.steps.len());
            Some(Choice { text, when: when.iter().map(read).collect::<Option<_>>()? })
        };
        let options = Vec::from_iter(answers.into_iter().filter_map(choice));
        let holds = |option: &Choice| option.when.iter().all(|it| it.holds_in(self.run));
        let holding =
            Vec::from_iter(options.iter().enumerate().filter(|(_, it)| holds(it)).map(|(index, _)| index));
        let (&[answer], true) = (holding.as_slice(), options.len() > 1) else { return Vec::new() };
        let name = name_of(self.event);
        let earlier =
            self.walk.stops_of(self.step, Detail::KeyDecisions).iter().take_while(|stop| **stop < self.at);
        // The stops of a step that overlaps it lie among its own.
        let earlier = earlier.filter(|stop| self.walk.step_of(**stop) == self.step);
        let several_steps = self.run.steps.len() > 1;
        vec![Prediction {
            question: self.say(&|lang| {
                if several_steps {
                    words::in_step(lang, self.step + 1, question(lang))
                } else {
                    question(lang)
                }
            }),
            options,
            answer,
            step: self.step,
            at: name.to_owned(),
            occurrence: earlier.filter(|stop| self.run.trace.get(**stop).map(name_of) == Some(name)).count(),
            why: self.say(&|lang| self.reason(lang, kinds)),
            ..Prediction::default()
        }]
    }

    fn reason(&self, lang: Lang, kinds: &[FindingKind]) -> Text {
        let found = self.findings.iter().filter(|finding| kinds.contains(&finding.kind));
        let told = sentences(
            lang,
            &Vec::from_iter(found.take(2).map(|it| finding_text(lang, &self.run.scenario, it))),
        );
        let card = self.walk.card(lang, self.explained_at, Detail::KeyDecisions).unwrap_or_default();
        let facts = Vec::from_iter(card.facts.iter().map(|it| words::fact(lang, &it.label, &it.value)));
        [told, card.body, sentences(lang, &facts)].into_iter().find(|it| !it.is_empty()).unwrap_or(card.title)
    }
}
