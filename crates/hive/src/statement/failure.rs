//! How a statement's failure reaches the console.

use movelab_engine::Phase;
use movelab_sql::{Place, Slip, Unparsable};

use crate::Fact;
use crate::session::Session;
use crate::thrown::{PARSE_EXCEPTION, Result, Thrown};

/// Hive 4.0's return code for a message that has no number.
const GENERIC_ERROR: u32 = 40000;

impl Session<'_> {
    pub(super) fn parse_exception(
        &mut self,
        Unparsable { slip, lacks_source, tokens }: &Unparsable,
    ) -> Thrown {
        let [(earlier, _), (before, place_before), (found, place), (next, next_place), (third, _)] =
            &**tokens;
        let unknown = format!("{place} cannot recognize input near '{found}' '{next}' '{third}'");
        let words = match (slip, self.traits.rule_after_comma) {
            (Slip::OneTooMany | Slip::GoesOn, _) if *lacks_source && self.traits.names_failed_predicate => {
                return self.failed_predicate(*place, found);
            }
            (Slip::OneTooMany, _) => format!("{place} extraneous input '{found}' expecting EOF near '<EOF>'"),
            (Slip::GoesOn, _) => format!("{place} missing EOF at '{found}' near '{before}'"),
            (Slip::NoOperand, _) => format!("{unknown} in expression specification"),
            (Slip::NoColumn, Some(rule)) => format!("{unknown} in {rule}"),
            (Slip::NoColumn, None) => format!("{place_before} missing EOF at ',' near '{earlier}'"),
            (Slip::NoBy, _) => format!("{next_place} missing BY at '{next}' near '<EOF>'"),
            (Slip::Unclosed(closing), _) => format!("{place} missing {closing} at '{found}' near '<EOF>'"),
            (Slip::Other, _) => unknown,
        };
        Thrown::of(PARSE_EXCEPTION, format!("line {words}"))
    }

    /// How the parser refuses an `INSERT` that has no `FROM`.
    pub(super) fn failed_predicate(&mut self, place: Place, found: &str) -> Thrown {
        self.print("FailedPredicateException(regularBody,{$s.tree.getChild(1) !=null}?)");
        let words = format!(
            "line {place} Failed to recognize predicate '{found}'. Failed rule: 'regularBody' in statement"
        );
        Thrown::of(PARSE_EXCEPTION, words)
    }

    pub(crate) fn note_failure(&mut self, thrown: &Thrown) {
        if thrown.is_killed() || matches!(thrown, Thrown::Reported) {
            return;
        }
        self.log_cause(thrown.cause().map_or_else(|| thrown.described(), ToString::to_string));
        self.note(Fact::Failed { message: thrown.message().into(), cause: thrown.cause().cloned() });
    }

    pub(super) fn report_compile_failure(&mut self, thrown: &Thrown) {
        self.note_failure(thrown);
        let class = thrown.class().rsplit(['.', '$']).next().unwrap_or_default();
        let code =
            thrown.code().or_else(|| thrown.code_by_message().filter(|_| self.traits.numbers_by_message));
        let code = code.map(|code| format!(" [Error {code}]:")).unwrap_or_default();
        self.print(format!("FAILED: {class}{code} {}", thrown.message()));
    }

    /// Prints the driver's last line for a task that failed.
    pub(crate) fn report_task(&mut self, task: &str, code: i64, message: Option<&str>) -> Thrown {
        let message = message.map(|message| format!(". {message}")).unwrap_or_default();
        self.print(format!(
            "FAILED: Execution Error, return code {code} from org.apache.hadoop.hive.ql.{task}{message}"
        ));
        Thrown::Reported
    }

    fn return_code(&self, thrown: &Thrown) -> i64 {
        match self.traits.numbers_by_message {
            true => thrown.code_by_message().unwrap_or(GENERIC_ERROR).into(),
            false => thrown.code().unwrap_or(1).into(),
        }
    }

    pub(crate) fn move_task(&mut self, body: impl FnOnce(&mut Self) -> Result) -> Result {
        self.world.trace.before_commit(self.world.storage, self.world.metastore);
        body(self).map_err(|thrown| self.report_file_task("exec.MoveTask", &thrown))
    }

    pub(super) fn report_file_task(&mut self, task: &str, thrown: &Thrown) -> Thrown {
        self.note_failure(thrown);
        if thrown.is_error() {
            return self.report_task(task, -101, Some(thrown.message()));
        }
        if !self.traits.numbers_move_errors || !thrown.is_hives_own() || thrown.code().is_some() {
            self.print(format!("Failed with exception {}", thrown.message()));
        }
        if let Some(cause) = thrown.code().and(thrown.cause()) {
            self.print(format!("Remote Exception: {}", cause.message()));
        }
        let message = self.traits.failure_line_has_message.then(|| thrown.message());
        self.report_task(task, self.return_code(thrown), message)
    }

    pub(super) fn ddl_task(&mut self, body: impl FnOnce(&mut Self) -> Result) -> Result {
        self.phase(Phase::Metastore, |hive| {
            body(hive).map_err(|thrown| {
                if hive.is_carried {
                    return thrown;
                }
                hive.note_failure(&thrown);
                hive.report_task(hive.traits.ddl_task, hive.return_code(&thrown), Some(thrown.message()))
            })
        })
    }
}
