//! Hands each step to its engine, and keeps the trace that all of them write into.

use std::collections::BTreeSet;
use std::rc::Rc;

use movelab_engine::Report;
use movelab_hdfs::{Call, Client, Conf, FsEvent, Storage};
use movelab_hive::{Installation, Metastore, run_client, shell_caller};
use movelab_spark::{DataFrame, Destination};
use movelab_sql::{Statement, StatementKind};
use movelab_trace::{EventId, Recorder, Trace};

use crate::{Command, Engines, Event, Limit, Scenario, Step, StepRun};

pub(crate) struct Player<'a> {
    scenario: &'a Scenario,
    conf: &'a Conf,
    engines: Engines,
    /// Worked out for the first step on Spark.
    own_tables: Option<Rc<BTreeSet<String>>>,
    pub trace: Trace<Event>,
    /// Those that have begun.
    pub steps: Vec<StepRun>,
    /// The step that passed a limit.
    pub stopped: Option<(usize, Limit)>,
}

impl<'a> Player<'a> {
    pub fn new(scenario: &'a Scenario, conf: &'a Conf, engines: Engines) -> Self {
        Self {
            scenario,
            conf,
            engines,
            own_tables: None,
            trace: Trace::default(),
            steps: Vec::new(),
            stopped: None,
        }
    }

    /// Plays the first step that has not begun. Returns whether there was one.
    pub fn play_next(&mut self, storage: &mut Storage, metastore: &mut Metastore) -> bool {
        let number = self.steps.len();
        let Some(step) = self.scenario.steps.get(number) else { return false };
        let start = self.trace.open(Event::Step(number));
        self.steps.push(StepRun { events: start..start, meanwhile: start..start, ok: false, report: None });
        storage.kill_after(step.killed_after);
        storage.kill_before(step.killed_before);
        let (ok, report) = match &step.command {
            Command::Shell(command) => {
                let patches = step.client_patches.unwrap_or(self.scenario.patches);
                let caller = shell_caller(&step.user, step.through.as_deref(), self.conf, patches);
                (Client::new(storage, &mut self.trace, self.conf, &caller).shell(command), None)
            }
            Command::Statements(statements) => {
                let report = self.run_statements(number, step, statements, storage, metastore);
                (report.ok, Some(report))
            }
        };
        self.trace.record(Event::StepEnded { ok });
        Recorder::<Event>::close(&mut self.trace);
        if let Some(played) = self.steps.get_mut(number) {
            let end = self.trace.end();
            let meanwhile = if played.meanwhile.is_empty() { end..end } else { played.meanwhile.clone() };
            *played = StepRun { events: start..end, meanwhile, ok, report };
        }
        self.stopped = self.stopped.or(storage.exhausted().map(|effort| (number, Limit::Run(effort))));
        true
    }

    fn run_statements(
        &mut self,
        number: usize,
        step: &Step,
        statements: &[Statement],
        storage: &mut Storage,
        metastore: &mut Metastore,
    ) -> Report {
        let (scenario, conf) = (self.scenario, self.conf);
        let client = movelab_hive::Request {
            number,
            user: &step.user,
            through: step.through.as_deref(),
            statements,
            writes: step.writes.as_deref(),
            query_writes: &step.query_writes,
        };
        if let Some((spark, run_application)) = step.spark.as_ref().zip(self.engines.spark) {
            let metastore_account = scenario.metastore.as_deref();
            let own_tables = &Rc::clone(self.own_tables.get_or_insert_with(|| Rc::new(own_tables(scenario))));
            let world = movelab_spark::World { storage, metastore, journal: self, metastore_account };
            let request = movelab_spark::Request {
                version: scenario.spark.unwrap_or_default(),
                client,
                executors: spark.executors.as_ref().unwrap_or(&step.user),
                dataframe: step.dataframe(),
                own_tables,
            };
            return run_application(world, conf, &request);
        }
        let installation = &Installation {
            version: scenario.hive,
            metastore_account: scenario.metastore.clone(),
            patches: step.client_patches.unwrap_or(scenario.patches),
            guesses_formats: scenario.diagnosed.is_some(),
            distcp_missing: scenario.distcp_missing,
            distcp_incompatible: scenario.distcp_incompatible,
            extra_settings: scenario.extra_settings.clone(),
            has_transactional_tables: scenario.tables.iter().any(|table| table.transactional.is_some()),
        };
        run_client(
            movelab_hive::World { storage, metastore, trace: self, installation },
            conf.clone(),
            &client,
        )
    }
}

/// Their names, without the databases.
fn own_tables(scenario: &Scenario) -> BTreeSet<String> {
    let declared = scenario.tables.iter().filter_map(|table| table.name.rsplit('.').next());
    let mut names = BTreeSet::new();
    names.extend(declared.map(str::to_owned));
    for step in &scenario.steps {
        let Command::Statements(statements) = &step.command else { continue };
        names.extend(statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::CreateTable(create) => Some(create.table.name.clone()),
            _ => None,
        }));
        if let Some(DataFrame { destination: Destination::SaveAsTable(table), .. }) = step.dataframe() {
            names.insert(table.name.clone());
        }
    }
    names
}

impl Recorder<FsEvent> for Player<'_> {
    fn record(&mut self, event: FsEvent) -> EventId {
        self.trace.record(event)
    }

    fn open(&mut self, event: FsEvent) -> EventId {
        self.trace.open(event)
    }

    fn close(&mut self) {
        Recorder::<Event>::close(&mut self.trace);
    }

    fn next_id(&self) -> EventId {
        self.trace.end()
    }
}

impl movelab_hive::Journal for Player<'_> {
    fn note(&mut self, event: movelab_hive::Event) {
        self.trace.record(event.widened());
    }

    fn begin(&mut self, event: movelab_hive::Event) {
        self.trace.open(event.widened());
    }

    fn last_call(&self) -> Option<&Call> {
        self.trace.iter().next_back()?.1.call()
    }

    fn before_commit(&mut self, storage: &mut Storage, metastore: &mut Metastore) {
        let next = self.steps.len();
        if storage.is_killed() || !self.scenario.steps.get(next).is_some_and(|step| step.overlaps) {
            return;
        }
        self.trace.record(Event::Waits);
        let (open, start) = (self.trace.suspend(), self.trace.end());
        storage.meanwhile(|storage| _ = self.play_next(storage, metastore));
        if let Some(waiting) = self.steps.get_mut(next.saturating_sub(1)) {
            waiting.meanwhile = start..self.trace.end();
        }
        self.trace.resume(open);
        self.trace.record(Event::Resumes);
    }
}

impl movelab_spark::Journal for Player<'_> {
    fn trace(&mut self) -> &mut Trace<Event> {
        &mut self.trace
    }
}
