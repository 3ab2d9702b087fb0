//! Running one statement.

mod alter;
mod analyze;
mod concatenate;
mod create;
mod destination;
mod drop;
mod existing_directory;
mod failure;
mod insert;
mod load_data;
mod names;
mod query_checks;
mod relocate;
mod repair;
mod select;
mod set;
mod sink;
mod spark_tables;
mod strict_mode;
mod temporary;
mod truncate;
mod unplayed;
mod view;
mod warehouses;

use movelab_engine::Phase;
use movelab_engine::settings::NOW;
use movelab_hdfs::ShellCommand;
use movelab_sql::{Statement, StatementKind};

use crate::query_directories::QueryDirectories;
use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::{Event, Fact};

impl Session<'_> {
    pub(crate) fn run_statement(&mut self, index: usize, statement: &Statement) -> bool {
        self.query = QueryDirectories::new(self.request.number, index);
        self.statement = statement.text.as_str().into();
        self.within(Event::Statement(self.statement.clone()), |hive| {
            let now = hive.conf.lookup(NOW.key).map(|now| now.value);
            let (kind, _) = hive.through_views(statement, now.as_deref());
            if hive.is_withheld(statement, &kind) {
                return !hive.world.storage.is_killed();
            }
            let outcome = match &statement.unparsable {
                Some(fault) => Err(hive.parse_exception(fault)),
                None => (hive.check_spark_tables(statement))
                    .and_then(|()| hive.check_words(statement))
                    .and_then(|()| hive.check_syntax(&kind))
                    .and_then(|()| hive.check_functions(statement))
                    .and_then(|()| hive.execute(&kind)),
            };
            hive.close_writes(outcome.is_ok());
            match &outcome {
                Ok(())
                    if matches!(
                        statement.kind,
                        StatementKind::Set(_)
                            | StatementKind::Reset { .. }
                            | StatementKind::Dfs { .. }
                            | StatementKind::Harmless(_)
                    ) => {}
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

    pub(crate) fn execute(&mut self, kind: &StatementKind) -> Result {
        match kind {
            StatementKind::Set(set) => self.set(set),
            StatementKind::Use { database } => {
                match self.require_database(database) {
                    Err(_) if self.world.metastore.doubts_database(database) => Ok(()),
                    Err(refusal) if self.traits.use_fails_in_ddl_task => {
                        self.ddl_task(|_| Err(Thrown::hive(refusal.message())))
                    }
                    checked => checked,
                }?;
                self.database.clone_from(database);
                Ok(())
            }
            StatementKind::Reset { keys } => {
                self.conf.reset(keys, &self.starting_conf);
                self.note(Fact::Reset);
                Ok(())
            }
            StatementKind::Harmless(name) => {
                self.note(Fact::PassedOver { name: name.as_str().into() });
                Ok(())
            }
            // It has been withheld.
            StatementKind::NotModelled(_) => Ok(()),
            StatementKind::CreateView(create) => self.create_view(create),
            StatementKind::DropView { view, if_exists } => self.drop_view(view, *if_exists),
            StatementKind::Repair { table, adds, drops } => self.repair(table, *adds, *drops),
            StatementKind::Analyze(analyze) => self.analyze(analyze),
            StatementKind::Dfs { arguments } => self.dfs(arguments),
            StatementKind::CreateDatabase { name, if_not_exists, location } => {
                self.create_database(name, *if_not_exists, location.as_ref())
            }
            StatementKind::DropDatabase { name, if_exists, cascade } => {
                self.drop_database(name, *if_exists, *cascade)
            }
            StatementKind::CreateTable(create) => self.create_table(create),
            StatementKind::DropTable { table, if_exists, purge } => {
                self.drop_table(table, *if_exists, *purge)
            }
            StatementKind::Truncate { table, partition } => self.truncate(table, partition),
            StatementKind::AlterTable { table, change } => self.alter_table(table, change),
            StatementKind::LoadData(load) => self.load_data(load),
            StatementKind::Insert(inserts) => self.insert(inserts),
            StatementKind::Select(query) => self.select(query),
            StatementKind::Spark(_) => Ok(()),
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
}
