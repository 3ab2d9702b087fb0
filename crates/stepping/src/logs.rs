//! The console and the NameNode's audit log, as far as a run has come.

use movelab_hdfs::FsEvent;
use movelab_scenario::{Event, Run, audit_lines};
use movelab_trace::EventId;

use crate::walkthrough::{Detail, Walkthrough};

/// A panel shows the end of its log, as a terminal does.
const MAX_LINES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Log {
    Console,
    Audit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// The current stop wrote it.
    pub is_new: bool,
}

/// The last lines, oldest first, after a `…` if there were more.
pub fn lines(log: Log, walk: &Walkthrough, at: EventId, detail: Detail) -> Vec<Line> {
    let (run, so_far) = (walk.run(), EventId(0)..walk.shown(at, detail).end);
    let line = |id: EventId, text: String| Line { text, is_new: id >= at };
    let latest_first: &mut dyn Iterator<Item = Line> = match log {
        Log::Console => &mut run
            .landmarks(so_far)
            .rev()
            .filter_map(|(id, event)| Some(line(id, printed(run, id, event)?))),
        Log::Audit => &mut (run.trace.range(so_far).rev())
            .flat_map(|(id, event)| audit_lines(run, event).rev().map(move |text| line(id, text))),
    };
    let mut lines: Vec<Line> = latest_first.take(MAX_LINES).collect();
    lines.extend(latest_first.next().map(|_| Line { text: "…".to_owned(), is_new: false }));
    lines.reverse();
    lines
}

fn printed(run: &Run, id: EventId, event: &Event) -> Option<String> {
    match event {
        Event::Fs(FsEvent::Console(line)) => Some(line.to_string()),
        Event::Fs(FsEvent::Shell(command)) => Some(format!("$ {command}")),
        Event::Statement(statement) => {
            let prompt = if run.scenario.spark_of(run.step_of(id)).is_some() { "spark-sql" } else { "hive" };
            Some(format!("{prompt}> {};", statement.trim()))
        }
        _ => None,
    }
}
