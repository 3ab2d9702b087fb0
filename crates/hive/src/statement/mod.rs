//! Running one statement, and how its failure reaches the console.

mod alter;
mod create;
mod drop;
mod insert;
mod load_data;
mod names;
mod select;
mod truncate;

use movelab_hdfs::{Origin, ShellCommand};

use crate::hql::{Set, Statement, StatementKind};
use crate::session::Session;
use crate::staging::QueryDirectories;
use crate::thrown::{Result, Thrown};
use crate::{Event, Fact, Phase, settings};

/// A metastore error as the client prints it.
pub(crate) fn meta_exception(error: &Thrown) -> String {
    format!("MetaException(message:{}{}", meta_message(error), error.closing(")"))
}

/// The metastore's words for an exception that it caught.
fn meta_message(error: &Thrown) -> String {
    match error {
        Thrown::Fs(error) => format!("Got exception: {} {}", error.class(), error.message()),
        _ => error.message().to_owned(),
    }
}

impl Session<'_> {
    pub(crate) fn run_statement(&mut self, index: usize, statement: &Statement) -> bool {
        self.query = QueryDirectories::new(self.request.number, index);
        self.within(Event::Statement(statement.text.as_str().into()), |hive| {
            let outcome = hive.execute(&statement.kind);
            match &outcome {
                Ok(()) if matches!(statement.kind, StatementKind::Set(_) | StatementKind::Dfs { .. }) => {}
                Ok(()) => hive.print("OK"),
                Err(Thrown::Reported) => {}
                Err(thrown) => hive.report_compile_failure(thrown),
            }
            if hive.has_query_directories() {
                hive.phase(Phase::CleanUp, Session::remove_query_directories);
            }
            outcome.is_ok() && !hive.world.storage.is_killed()
        })
    }

    fn execute(&mut self, kind: &StatementKind) -> Result {
        match kind {
            StatementKind::Set(set) => {
                self.set(set);
                Ok(())
            }
            StatementKind::Use { database } => {
                self.require_database(database)?;
                self.database.clone_from(database);
                Ok(())
            }
            StatementKind::Dfs { arguments } => self.dfs(arguments),
            StatementKind::CreateDatabase { name, if_not_exists, location } => {
                self.create_database(name, *if_not_exists, location.as_ref())
            }
            StatementKind::DropDatabase { name, if_exists, cascade } => {
                self.drop_database(name, *if_exists, *cascade)
            }
            StatementKind::CreateTable(create) => self.create_table(create),
            StatementKind::DropTable { table, purge, .. } => self.drop_table(table, *purge),
            StatementKind::Truncate { table, partition } => self.truncate(table, partition),
            StatementKind::AlterTable { table, change } => self.alter_table(table, change),
            StatementKind::LoadData(load) => self.load_data(load),
            StatementKind::Insert(inserts) => self.insert(inserts),
            StatementKind::Select(query) => self.select(query),
        }
    }

    fn set(&mut self, set: &Set) {
        match set {
            Set::Setting { key, value } => {
                self.conf.set(key, value, Origin::Set);
                let known = settings::is_known(self.version(), key);
                self.note(Fact::Set { key: key.as_str().into(), value: value.as_str().into(), known });
            }
            Set::Variable { .. } => {}
            Set::Show { key } => {
                let mut known =
                    settings::all(self.version()).chain(movelab_hdfs::settings::ALL.iter().copied());
                let setting = known.find(|setting| setting.is_named(key));
                let reading =
                    setting.map(|setting| self.conf.text(&setting)).or_else(|| self.conf.lookup(key));
                self.print(reading.map_or_else(
                    || format!("{key} is undefined"),
                    |reading| format!("{key}={}", reading.value),
                ));
            }
        }
    }

    fn dfs(&mut self, arguments: &str) -> Result {
        let command = ShellCommand::parse(&format!("hdfs dfs {arguments}"));
        if command.is_ok_and(|command| self.fs().shell(&command)) {
            return Ok(());
        }
        self.print("Command failed with exit code = 1");
        Err(Thrown::Reported)
    }

    pub(crate) fn note_failure(&mut self, thrown: &Thrown) {
        if thrown.is_killed() || matches!(thrown, Thrown::Reported) {
            return;
        }
        self.log_cause(thrown.cause().map_or_else(|| thrown.described(), ToString::to_string));
        self.note(Fact::Failed { message: thrown.message().into(), cause: thrown.cause().cloned() });
    }

    fn report_compile_failure(&mut self, thrown: &Thrown) {
        self.note_failure(thrown);
        let class = thrown.class().rsplit(['.', '$']).next().unwrap_or_default();
        let code = match thrown {
            Thrown::Hive { code: Some(code), .. } => format!(" [Error {code}]:"),
            _ => String::new(),
        };
        self.print(format!("FAILED: {class}{code} {}", thrown.message()));
    }

    /// Prints the driver's last line for a task that failed.
    pub(crate) fn report_task(&mut self, task: &str, code: i16, message: Option<&str>) -> Thrown {
        let message = message.map(|message| format!(". {message}")).unwrap_or_default();
        self.print(format!(
            "FAILED: Execution Error, return code {code} from org.apache.hadoop.hive.ql.exec.{task}{message}"
        ));
        Thrown::Reported
    }

    pub(crate) fn move_task(&mut self, body: impl FnOnce(&mut Self) -> Result) -> Result {
        self.plain_task("MoveTask", body)
    }

    /// Runs a task that prints `Failed with exception` and returns 1.
    fn plain_task(&mut self, task: &str, body: impl FnOnce(&mut Self) -> Result) -> Result {
        body(self).map_err(|thrown| {
            self.note_failure(&thrown);
            if thrown.is_error() {
                return self.report_task(task, -101, Some(thrown.message()));
            }
            self.print(format!("Failed with exception {}", thrown.message()));
            self.report_task(task, 1, self.traits.failure_line_has_message.then(|| thrown.message()))
        })
    }

    fn ddl_task(&mut self, body: impl FnOnce(&mut Self) -> Result) -> Result {
        self.phase(Phase::Metastore, |hive| {
            body(hive).map_err(|thrown| {
                hive.note_failure(&thrown);
                hive.report_task("DDLTask", 1, Some(thrown.message()))
            })
        })
    }
}
