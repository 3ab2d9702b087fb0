//! Goes down a script once, and works out for each statement what a run of it needs.

mod catalog;
mod columns;
mod commands;
mod hazards;
mod history;
mod needs;
mod partition_values;
mod paths;
mod reads;
mod session;
mod statements;
mod tables;
mod unread;
mod writes;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use movelab_diagnose::replay::without_host;
use movelab_engine::output_sizes::OutputSizes;
use movelab_engine::warehouse::DEFAULT_DATABASE;
use movelab_findings::FindingKind;
use movelab_findings::words::finding_title;
use movelab_hdfs::Path;
use movelab_sql::{Statement, TableName, View};
use movelab_text::{Lang, Text};

use catalog::Table;
pub(crate) use catalog::{Catalog, Definitions};
use history::Values;
pub(crate) use needs::{Contents, Needs, Thing, meet};

use crate::script::{Script, qualified};
use crate::words::gaps;
use crate::{Found, Gap, GapKind, SizedBy, Words};

/// The cause of a `SET` that the version refuses.
pub(crate) const UNKNOWN_SETTING: &str = "unknown-setting";

/// The modelled settings that a script has set so far.
pub(crate) type Session = Rc<BTreeMap<String, String>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Planned {
    pub line: usize,
    pub last_line: usize,
    pub source: String,
    /// Its outline. `None` if it is not run.
    pub text: Option<String>,
    /// With its views replaced by their tables.
    pub statement: Option<Statement>,
    pub is_on_spark: bool,
    pub database: String,
    pub session: Session,
    pub targets: Vec<String>,
    pub reads: Vec<Thing>,
    pub writes: Vec<Thing>,
    pub role: Role,
    /// A query reads the same rows whether or not it succeeds.
    pub keeps_rows: bool,
    pub needs: Needs,
    /// The partition columns of each table that it names.
    pub columns: BTreeMap<String, Vec<String>>,
    pub dynamic_columns: Vec<String>,
    /// By target. An empty one is left to the model.
    pub sizes: Vec<OutputSizes>,
    pub sized_by: Option<SizedBy>,
    /// No listing shows what is in its target.
    pub is_unlisted: bool,
    pub gap: Option<Gap>,
    /// Why it fails, where that is known without a run, and the name of that cause.
    pub refusal: Option<(Words, String)>,
    /// The loss, if it clears a directory that is far more than one job's.
    pub sweep: Option<Found>,
    pub assumptions: Vec<Words>,
    /// Those that it lacks.
    pub variables: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// It changes no file, though it may be run.
    #[default]
    Harmless,
    Data,
    /// It makes, changes or removes a table or a database, so later statements cannot do without it.
    Definition,
    /// The same, for a table that ends with the session.
    Temporary,
}

#[derive(Clone, Debug)]
enum Known {
    Table(Box<Table>),
    /// It was dropped or renamed on this line.
    Gone(usize),
}

/// What the script has put into a table.
#[derive(Clone, Debug, Default)]
struct Made {
    partitions: BTreeMap<String, u64>,
    values: Values,
    /// What a listing shows of it is no longer there.
    hides_listing: bool,
}

struct Planner<'a> {
    catalog: Catalog<'a>,
    script: &'a Script<'a>,
    given_sizes: &'a BTreeMap<String, u64>,
    sizes_used: BTreeSet<String>,
    database: String,
    session: Session,
    known: BTreeMap<String, Known>,
    made: BTreeMap<String, Made>,
    /// `None` for one that was dropped.
    views: BTreeMap<String, Option<View>>,
    /// Those that the script makes, with the location that it gives.
    databases: BTreeMap<String, Option<Path>>,
    places_written: Vec<Path>,
    /// What statements that are not run would have changed, with their lines.
    unsettled: Vec<(Thing, usize)>,
    /// The first line that may have changed anything.
    opaque_line: Option<usize>,
    /// Up to this line, a text that is no statement may be a command's password.
    command_reach: usize,
    planned: Planned,
}

/// One for each statement, and the targets whose given size was used.
pub(crate) fn plan(
    catalog: Catalog<'_>,
    script: &Script<'_>,
    given_sizes: &BTreeMap<String, u64>,
) -> (Vec<Planned>, BTreeSet<String>) {
    let mut planner = Planner {
        catalog,
        script,
        given_sizes,
        sizes_used: BTreeSet::new(),
        database: DEFAULT_DATABASE.to_owned(),
        session: Session::default(),
        known: BTreeMap::new(),
        made: BTreeMap::new(),
        views: BTreeMap::new(),
        databases: BTreeMap::new(),
        places_written: Vec::new(),
        unsettled: Vec::new(),
        opaque_line: None,
        command_reach: 0,
        planned: Planned::default(),
    };
    (script.statements.iter().map(|statement| planner.next(statement)).collect(), planner.sizes_used)
}

impl Planned {
    pub fn outline(&self, statement: &Statement) -> String {
        let columns = |table: &TableName| {
            self.columns.get(&qualified(table, &self.database)).cloned().unwrap_or_default()
        };
        let outline = if self.is_on_spark { movelab_sql::spark_outline } else { movelab_sql::outline };
        outline(statement, &without_host, &columns).text
    }

    pub fn refusal_found(&self) -> Option<Found> {
        let ((why, cause), kind) = (self.refusal.clone()?, FindingKind::Failed);
        Some(Found {
            was_searched: true,
            ..Found::new(kind.name(), cause, |lang| finding_title(lang, kind), why)
        })
    }

    /// Whether it cannot be judged unless the earlier one has succeeded.
    pub fn needs_earlier(&self, earlier: &Self) -> bool {
        !earlier.keeps_rows && meet(&earlier.writes, &self.reads)
            || matches!(earlier.role, Role::Definition | Role::Temporary)
                && meet(&earlier.writes, &self.writes)
    }

    pub fn touches(&self, things: &[Thing]) -> bool {
        meet(&self.reads, things) || meet(&self.writes, things)
    }
}

impl Gap {
    pub(crate) fn new(kind: GapKind, text: impl Fn(Lang) -> Text) -> Self {
        Self { kind, text: Words::new(text), command: None, is_accepted: false }
    }
}

impl Planner<'_> {
    fn next(&mut self, statement: &Statement) -> Planned {
        let (script, span) = (self.script, &statement.span);
        let (line, last_line) =
            (script.line_of(span.start), script.line_of(span.end.max(span.start + 1) - 1));
        let (database, session) = (self.database.clone(), self.session.clone());
        self.planned = Planned { line, last_line, database, session, ..Planned::default() };
        self.planned.is_on_spark = self.catalog.setup.spark.is_some();
        let mut shown = self.take(statement);
        if script.holds_secret(&shown) || self.planned.targets.iter().any(|it| script.holds_secret(it)) {
            shown.clear();
            let Planned { writes, database, .. } = std::mem::take(&mut self.planned);
            self.planned =
                Planned { line, last_line, database, writes, role: Role::Data, ..Planned::default() };
            self.leave_out(gaps::holds_secret);
        }
        self.planned.source = self.source(statement, &shown);
        if let Some((_, earlier)) =
            self.unsettled.iter().find(|(it, _)| self.planned.touches(std::slice::from_ref(it)))
            && (self.planned.statement.is_some() || self.planned.refusal.is_some())
        {
            let gap = Gap::new(GapKind::Dependent, |lang| gaps::depends_on_unchecked(lang, earlier));
            (self.planned.statement, self.planned.refusal, self.planned.gap) = (None, None, Some(gap));
        }
        if let Some(earlier) = self.opaque_line.filter(|it| *it < line && self.planned.statement.is_some()) {
            self.assume(|lang| crate::words::assumed::after_opaque(lang, earlier));
        }
        let mut planned = std::mem::take(&mut self.planned);
        planned.statement.take_if(|_| planned.refusal.is_some());
        planned.text = planned.statement.as_ref().map(|_| shown);
        if planned.text.is_none() {
            let new = Vec::from_iter(
                planned.writes.iter().filter(|it| self.unsettled.iter().all(|(known, _)| known != *it)),
            );
            self.unsettled.extend(new.into_iter().map(|thing| (thing.clone(), line)));
        }
        self.places_written.extend(planned.writes.iter().filter_map(|thing| match thing {
            Thing::Place(place) if planned.role == Role::Data => Some(place.clone()),
            _ => None,
        }));
        planned
    }

    fn name(&self, table: &TableName) -> String {
        qualified(table, &self.database)
    }

    fn assume(&mut self, words: impl Fn(Lang) -> Text) {
        let words = Words::new(words);
        self.planned.assumptions.extend((!self.planned.assumptions.contains(&words)).then_some(words));
    }

    /// It is run all the same, and does not count as checked.
    fn doubt(&mut self, gap: Gap) {
        self.planned.gap.get_or_insert(gap);
    }

    fn leave_out(&mut self, why: impl Fn(Lang) -> Text) {
        (self.planned.statement, self.planned.gap) = (None, Some(Gap::new(GapKind::NotModelled, why)));
    }
}
