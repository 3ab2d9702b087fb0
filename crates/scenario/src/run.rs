//! Plays a scenario from start to end.

use std::ops::Range;
use std::rc::Rc;

use movelab_hdfs::{Reading, Storage};
use movelab_hive::{Event, Report};
use movelab_trace::{EventId, Trace};

use crate::Scenario;

/// Everything that happened, to be stepped through in either direction.
#[derive(Debug)]
pub struct Run {
    pub scenario: Scenario,
    pub trace: Trace<Event>,
    /// The file systems, at any event.
    pub storage: Storage,
    pub steps: Vec<StepRun>,
    /// Each distinct value that was read, in the order of first reading.
    pub settings_read: Vec<Reading<Rc<str>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StepRun {
    /// From its [`Event::Step`] to just after its [`Event::StepEnded`].
    pub events: Range<EventId>,
    pub ok: bool,
    /// `None` for a shell command.
    pub hive: Option<Report>,
}
