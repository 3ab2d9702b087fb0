//! Data of an encryption zone, or meant for one, that was written where no zone protects it.

use movelab_hdfs::{Call, FileSystem, Node, Operation, Outcome, Path};
use movelab_hive::{Event, Question};
use movelab_trace::EventId;

use super::{Detail, Finding, FindingKind};
use crate::act::{Act, copy_made};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// It waited outside the zone that it was meant for.
    Staged,
    /// A job read the zone and wrote outside it.
    Queried,
    Copied,
    /// The zone's own directory was replaced by a plain one.
    ZoneGone,
}

/// Why what is written from some event on ought to be encrypted.
struct Duty {
    event: EventId,
    zone: Path,
    exposure: Exposure,
    /// It covers only the files under this directory.
    under: Option<Path>,
}

pub(super) fn find(act: &Act) -> Option<Finding> {
    act.run.storage.has_zones().then(|| lost_zone(act).or_else(|| written_outside(act)))?
}

fn lost_zone(act: &Act) -> Option<Finding> {
    act.targets.iter().find_map(|target| {
        let (zone, now) = (act.before.zone_of(&target.path)?.root, act.after.get(&target.path)?);
        now.zone().is_none().then_some(())?;
        let is_removal = |call: &Call| {
            call.outcome == Outcome::Changed
                && call.path.path() == zone.path()
                && matches!(call.operation, Operation::Delete { .. } | Operation::Rename { .. })
        };
        let event = act.calls().find(|(_, call)| is_removal(call)).map_or(target.scope, |(id, _)| id);
        let mut paths: Vec<Path> = now.visible_files().map(Node::path).collect();
        paths.extend(paths.is_empty().then(|| now.path()));
        let detail = Detail::Plaintext { zone, exposure: Exposure::ZoneGone, remains: true };
        Some(act.finding(FindingKind::PlaintextOutsideZone, event, paths, detail))
    })
}

fn written_outside(act: &Act) -> Option<Finding> {
    let duties = duties(act);
    let (mut first, mut exposed) = (None, Vec::new());
    for (id, call) in act.calls() {
        let is_written = matches!(call.operation, Operation::Create { size: 1.., .. })
            && call.outcome == Outcome::Changed
            && (!duties.is_empty() || copy_made(call).is_some());
        if !is_written || zone_at(act, id, &call.path).is_some() {
            continue;
        }
        let covers =
            |duty: &&Duty| duty.event < id && duty.under.as_ref().is_none_or(|it| call.path.is_within(it));
        let cause = duties.iter().find(covers).map(|duty| (duty.event, duty.zone.clone(), duty.exposure));
        if let Some(cause) = cause.or_else(|| copied_in_the_clear(act, id, call)) {
            first = first.or(Some(cause));
            exposed.push(call);
        }
    }
    let (event, zone, exposure) = first?;
    let resting = exposed.iter().filter_map(|call| act.resting_place(call));
    let mut paths: Vec<Path> = resting.filter(|path| act.after.zone_of(path).is_none()).collect();
    let remains = !paths.is_empty();
    if !remains {
        paths.extend(exposed.iter().map(|call| call.path.clone()));
    }
    Some(act.finding(
        FindingKind::PlaintextOutsideZone,
        event,
        paths,
        Detail::Plaintext { zone, exposure, remains },
    ))
}

fn zone_at(act: &Act, id: EventId, path: &Path) -> Option<Path> {
    act.run.storage.before(id).zone_of(path).map(|zone| zone.root)
}

fn duties(act: &Act) -> Vec<Duty> {
    let duty = |(event, happening): (EventId, &Event)| match happening {
        Event::Decision(decision) => match &decision.question {
            Question::StagesInsideTarget { target, staging, .. } => {
                let zone = zone_at(act, event, target)?;
                Some(Duty { event, zone, exposure: Exposure::Staged, under: staging.parent() })
            }
            _ => None,
        },
        Event::Job(job) => {
            let zone = job.inputs.iter().find_map(|input| zone_at(act, event, &input.path))?;
            Some(Duty { event, zone, exposure: Exposure::Queried, under: None })
        }
        _ => None,
    };
    act.landmarks().filter_map(duty).collect()
}

/// A copy out of a zone, or an upload that stops outside the zone that it is loaded into.
fn copied_in_the_clear(act: &Act, id: EventId, call: &Call) -> Option<(EventId, Path, Exposure)> {
    let (source, _) = copy_made(call)?;
    if source.file_system() != Some(FileSystem::Local) {
        return Some((id, zone_at(act, id, source)?, Exposure::Copied));
    }
    Some((id, act.before.zone_of(&act.targets.first()?.path)?.root, Exposure::Staged))
}
