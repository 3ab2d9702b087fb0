//! What must be equal for two runs to count as the same. It knows no engine, and no inode's number.

use std::collections::BTreeSet;
use std::rc::Rc;

use movelab_findings::Analysis;
use movelab_findings::words::finding_text;
use movelab_hdfs::{Node, View};
use movelab_scenario::{Event, Run, audit_lines};
use movelab_stepping::name_of;
use movelab_text::Lang;
use movelab_trace::EventId;

/// Every event, answer, call, finding and changed path, as lines. Their order says nothing, since a
/// directory is listed by name.
pub(crate) fn deeds(run: &Rc<Run>) -> Vec<String> {
    let mut lines = Vec::new();
    for (id, event) in run.trace.iter() {
        let step = run.step_of(id);
        lines.push(format!("{step} {} {:?}", name_of(event), event.answer()));
        lines.extend(audit_lines(run, event).map(|line| format!("{step} {line}")));
        if let Event::Job(job) = event {
            lines.push(format!("{step} {} {} {:?}", job.inputs.len(), job.splits.len(), job.outputs));
        }
    }
    let analysis = Analysis::new(run.clone());
    lines.extend(analysis.findings.iter().map(|finding| format!("{} {:?}", finding.step, finding.kind)));
    lines.push(format!("{:?} {:?}", Vec::from_iter(run.steps.iter().map(|it| it.ok)), analysis.cost));
    let (before, after) = (tree(run.storage.initial()), tree(run.storage.latest()));
    lines.extend(before.difference(&after).map(|line| format!("- {line}")));
    lines.extend(after.difference(&before).map(|line| format!("+ {line}")));
    lines
}

/// The same, with all that a learner reads: the cards, the console and the findings.
pub(crate) fn deeds_and_words(run: &Rc<Run>) -> Vec<String> {
    let lang = Lang::English;
    let card = |(id, event)| format!("{:?}", movelab_cards::of(lang, run, run.step_of(id), event));
    let mut lines = deeds(run);
    lines.extend(run.landmarks(EventId::default()..run.trace.end()).map(card));
    lines.extend(
        movelab_findings::findings(run).iter().map(|it| finding_text(lang, &run.scenario, it).plain()),
    );
    lines
}

pub(crate) fn nodes(view: View<'_>) -> impl Iterator<Item = Node<'_>> {
    view.file_systems().flat_map(move |system| view.root(system).walk())
}

fn tree(view: View<'_>) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for node in nodes(view) {
        let (path, it, size) = (node.path(), node.attributes(), node.file().map(|file| file.size));
        lines.insert(format!(
            "{path} {size:?} {} {} {} {}",
            it.mode.octal(),
            it.owner,
            it.group,
            it.zone.is_some()
        ));
        lines.extend(it.acl.iter().map(|entry| format!("{path} {entry}")));
    }
    lines
}
