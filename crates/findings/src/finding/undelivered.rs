//! Results that a statement reported as moved, and that are nowhere.

use movelab_hdfs::{Node, Path};

use super::{Detail, Finding, FindingKind, LossReason};
use crate::act::{Act, add_size, among};

/// Hive ignores some refusals of the move, and then deletes staging with the result still in it.
pub(super) fn find(act: &Act) -> Option<Finding> {
    let targets = act.targets.iter().filter(|target| act.ok && target.aim.writes());
    let (mut paths, mut bytes, mut event) = (Vec::<Path>::new(), 0, None);
    for target in targets {
        let inside = act.run.trace.inside(target.scope);
        if among(&act.copies, &inside).next().is_some() {
            continue;
        }
        let staged =
            target.source.as_ref().and_then(|source| act.run.storage.before(target.scope).get(source));
        let is_gone =
            |file: &Node| act.after.node(file.id()).is_none() && act.before.node(file.id()).is_none();
        let gone: Vec<Node> = staged.into_iter().flat_map(Node::visible_files).filter(is_gone).collect();
        // An old file in the place of a new one is another finding.
        let is_missing = |file: &Node| act.after.get(&target.path.child(file.name())).is_none();
        if gone.iter().copied().filter(is_missing).fold(0, add_size) == 0 {
            continue;
        }
        event = event
            .or(act.calls_in(&inside).find(|(_, call)| call.is_refused()).map(|(id, _)| id))
            .or(Some(target.scope));
        paths.extend(gone.iter().map(|file| target.path.child(file.name())));
        bytes = gone.into_iter().fold(bytes, add_size);
    }
    Some(act.finding(
        FindingKind::DataLost,
        event?,
        paths,
        Detail::DataLost { bytes, reason: LossReason::NeverArrived },
    ))
}
