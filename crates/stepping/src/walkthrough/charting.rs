//! Picks the chart for a stop. One that has no box of its own borrows a neighbour's chart.

use movelab_engine::Phase;
use movelab_hdfs::FsEvent;
use movelab_hive::{Fact, WorkKind};
use movelab_scenario::Event;
use movelab_spark::Fact as SparkFact;
use movelab_text::Lang;
use movelab_trace::EventId;

use super::stops::is_work;
use super::{Detail, Walkthrough};
use crate::chart;
use crate::chart::{Chart, Light};

impl Walkthrough {
    pub fn chart(&self, lang: Lang, at: EventId) -> Option<Chart> {
        let step = self.step_of(at);
        let stops = self.stops_of(step, Detail::KeyDecisions);
        let (earlier, later) = stops.split_at(stops.partition_point(|stop| *stop < at));
        let has_own = |id: &&EventId| self.light(**id) == Light::Current && self.step_of(**id) == step;
        let light = self.light(at);
        let source = match light {
            Light::Current | Light::SoFar => None,
            Light::Nothing => {
                let is_statement =
                    |id: &&EventId| matches!(self.run.trace.get(**id), Some(Event::Statement(_)));
                let mut ahead = later.iter().skip_while(|id| **id == at).take_while(|id| !is_statement(id));
                ahead
                    .find(|id| self.is_in_move_file(**id) && has_own(id))
                    .or_else(|| later.iter().find(has_own))
            }
            Light::Way => {
                earlier.iter().rev().filter(has_own).find(|id| {
                    !self.is_in(**id, Phase::CleanUp) && !self.is_reprise(**id, Detail::KeyDecisions)
                })
            }
        };
        chart::chart(lang, &self.run, &self.places, source.copied().unwrap_or(at), light)
    }

    /// A decision's chart, with no box or label that is there because the run comes to it later.
    pub(crate) fn chart_so_far(&self, lang: Lang, at: EventId) -> Option<Chart> {
        chart::chart(lang, &self.run, &self.places, at, Light::SoFar)
    }

    /// What announces work shows the move ahead, unlit. What remarks on work keeps the way that it went.
    fn light(&self, at: EventId) -> Light {
        match self.run.trace.get(at) {
            Some(Event::Statement(_)) => Light::Nothing,
            Some(Event::StepEnded { .. } | Event::Fs(FsEvent::Killed { .. })) => Light::Way,
            Some(Event::Fact(fact)) => match **fact {
                Fact::Set { .. }
                | Fact::Reset
                | Fact::Upkeep(_)
                | Fact::PassedOver { .. }
                | Fact::SetRefused { .. }
                | Fact::SyntaxRefused { .. }
                | Fact::Join(_)
                | Fact::AssumedWrites { .. }
                | Fact::LoadsByJob { .. }
                | Fact::ManifestIgnored { .. }
                | Fact::NotModelled(_) => Light::Nothing,
                Fact::Failed { .. }
                | Fact::DistcpFailed { .. }
                | Fact::Swallowed { .. }
                | Fact::RenamesRefused(_) => Light::Way,
                Fact::Catalog(_)
                    if self
                        .before(at, Detail::KeyDecisions)
                        .is_some_and(|id| self.is_in(id, Phase::Move)) =>
                {
                    Light::Way
                }
                _ => Light::Current,
            },
            Some(Event::SiblingFact(fact)) => match **fact {
                SparkFact::Started { .. } | SparkFact::Counted { .. } => Light::Current,
                SparkFact::Set { .. } | SparkFact::OtherCommitter(_) => Light::Nothing,
                SparkFact::NotRemoved { .. } | SparkFact::RenameIgnored { .. } | SparkFact::Failed { .. } => {
                    Light::Way
                }
            },
            _ => Light::Current,
        }
    }

    fn is_in_move_file(&self, at: EventId) -> bool {
        let is_move_file = |event| is_work(event, WorkKind::MoveFile) || is_work(event, WorkKind::RenameFile);
        self.light(at) == Light::Current
            && !self.went_wrong(at)
            && self.nest(at).any(|(_, event)| is_move_file(event))
    }

    fn is_in(&self, at: EventId, phase: Phase) -> bool {
        self.nest(at).any(|(_, event)| matches!(event, Event::Phase(around) if *around == phase))
    }
}
