//! Files of a failed step that readers see beside those of a later one.

use movelab_hdfs::{ContentId, Node, Operation, View};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Detail, Finding, FindingKind};
use crate::execution::{Execution, add_size};

/// What each failed step has written so far. A copy has the content of its source.
type Writers<'a> = FxHashMap<ContentId, &'a Execution<'a>>;

pub(super) fn find<'a>(executions: &'a [Execution<'a>]) -> Vec<Finding> {
    let (mut writers, mut found) = (Writers::default(), Vec::new());
    let last_step = executions.last().map(|last| last.step);
    for execution in executions.iter().filter(|execution| !execution.is_by_hand()) {
        if execution.ok && !writers.is_empty() {
            found.extend(beside(execution, &writers));
        }
        let has_failed = execution.run.steps.get(execution.step).is_some_and(|step| !step.ok);
        if has_failed && Some(execution.step) != last_step {
            let own = execution.files_made().filter_map(|file| Some(file.file()?.content));
            // A copy of what was there before, as a load makes, is not written again by a rerun.
            let copied =
                FxHashSet::<ContentId>::from_iter(execution.copies.iter().filter_map(|(id, call)| {
                    let Operation::Create { copy_of: Some(source), .. } = &call.operation else {
                        return None;
                    };
                    let source = execution.run.storage.before(*id).get(source)?;
                    Some(execution.before.node(source.id())?.file()?.content)
                }));
            writers
                .extend(own.filter(|content| !copied.contains(content)).map(|content| (content, execution)));
        }
    }
    found
}

fn beside<'a>(execution: &Execution<'a>, writers: &Writers<'a>) -> Option<Finding> {
    let visible = |view: View<'a>| {
        let writes = execution.writes.iter().filter(|write| write.aim.writes());
        writes.filter_map(move |write| view.get(&write.target)).flat_map(Node::visible_files)
    };
    let seen = FxHashSet::<ContentId>::from_iter(
        visible(execution.before).filter_map(|file| Some(file.file()?.content)),
    );
    let text = |execution: &Execution<'a>| execution.statement.map(|statement| statement.text.trim());
    let mut extra = visible(execution.after).filter_map(|file| {
        let content = file.file()?.content;
        // One that it overlaps has not failed yet, and is told so itself.
        let writer = writers
            .get(&content)
            .filter(|writer| writer.step != execution.step && writer.events.end <= execution.events.start)?;
        let (is_rerun, published) = (text(writer) == text(execution), !seen.contains(&content));
        (is_rerun || published).then_some((file, writer.step, is_rerun, published))
    });
    let (first, of_step, is_rerun, published) = extra.next()?;
    let files = Vec::from_iter([first].into_iter().chain(extra.map(|(file, ..)| file)));
    let publishing = execution.calls().find(|(_, call)| {
        call.inode.is_some_and(|it| first.ancestors().any(|node| node.id() == it))
            && matches!(call.operation, Operation::Rename { .. })
    });
    let event = publishing.map_or(execution.events.start, |(id, _)| id);
    let detail =
        Detail::Duplicates { of_step, bytes: files.iter().copied().fold(0, add_size), is_rerun, published };
    Some(execution.finding(
        FindingKind::Duplicates,
        event,
        files.into_iter().map(Node::path).collect(),
        detail,
    ))
}
