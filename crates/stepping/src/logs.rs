//! The console and the NameNode's audit log, as far as a run has come.

use movelab_hdfs::FsEvent;
use movelab_scenario::Event;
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
    let line = |(id, event): (EventId, &Event)| {
        let text = match (log, event) {
            (Log::Console, Event::Fs(FsEvent::Console(line))) => line.to_string(),
            (Log::Console, Event::Fs(FsEvent::Shell(command))) => format!("$ {command}"),
            (Log::Console, Event::Statement(statement)) => format!("hive> {};", statement.trim()),
            (Log::Audit, Event::Fs(FsEvent::Call(call))) => call.audit_line()?,
            _ => return None,
        };
        Some(Line { text, is_new: id >= at })
    };
    let (run, so_far) = (walk.run(), EventId(0)..walk.shown(at, detail).end);
    let events: &mut dyn DoubleEndedIterator<Item = (EventId, &Event)> = match log {
        Log::Console => &mut run.landmarks(so_far),
        Log::Audit => &mut run.trace.range(so_far),
    };
    let mut latest_first = events.rev().filter_map(line);
    let mut lines: Vec<Line> = latest_first.by_ref().take(MAX_LINES).collect();
    lines.extend(latest_first.next().map(|_| Line { text: "…".to_owned(), is_new: false }));
    lines.reverse();
    lines
}
