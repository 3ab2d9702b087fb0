//! `SET` and `RESET`. Only a valid value of a setting that the model reads is kept.

use std::rc::Rc;

use movelab_diagnose::replay::without_host;
use movelab_hdfs::Setting;
use movelab_hive::HiveVersion;
use movelab_hive::settings::{COST_BASED, ENGINE, RESERVE_KEYWORDS, find};
use movelab_paste::{is_read_by_any_engine, printed_setting};

use movelab_cards::why_refused;
use movelab_scenario::{Command, Scenario};
use movelab_spark::settings::OVERWRITE_MODE;
use movelab_sql::release::Objection;
use movelab_sql::{JoinPlanning, Statement};

use super::{Planner, UNKNOWN_SETTING};
use crate::words::{assumed, gaps};
use crate::{Gap, GapKind, Words};

/// The same for each of a setting's names.
fn own_name(key: &str) -> &str {
    HiveVersion::ALL.into_iter().find_map(|hive| find(hive, key)).map_or(key, |setting| setting.key)
}

impl Planner<'_> {
    /// Returns the statement as it may be shown, if its value may be.
    pub(super) fn set(&mut self, key: &str, value: &str, unknowns: &[String]) -> Option<String> {
        let shown = || Some(format!("SET {key}={}", printed_setting(key, value)?));
        if unknowns.is_empty() && self.is_refused(key, value) {
            return shown();
        }
        is_read_by_any_engine(key).then_some(())?;
        let Some(value) = printed_setting(key, value).filter(|_| unknowns.is_empty()) else {
            // A codec changes only the names of files.
            self.catalog.setup.find(key).filter(|_| !key.ends_with(".codec"))?;
            let gap = match unknowns.first() {
                Some(template) => self.lacking(template),
                None => Gap::new(GapKind::NotModelled, |lang| gaps::odd_value(lang, key)),
            };
            self.doubt(gap);
            return None;
        };
        Rc::make_mut(&mut self.session).insert(own_name(key).to_owned(), without_host(&value));
        Some(format!("SET {key}={value}"))
    }

    /// Asks the model, in a run of its own that nobody sees. Only Apache's build is known to refuse,
    /// and on any other the statements go on without the setting.
    fn is_refused(&mut self, key: &str, value: &str) -> bool {
        let setup = self.catalog.setup;
        let is_plain = key.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter));
        if !key.starts_with("hive.") || !is_plain || setup.spark.is_some() {
            return false;
        }
        let Ok(statements) = movelab_sql::parse(&format!("SET {key}={}", value.replace(';', "\\;"))) else {
            return false;
        };
        let Ok(mut scenario) = Scenario::parse("[[steps]]\nuser = 'hdfs'\nrun = 'SET a.b=1'") else {
            return false;
        };
        let is_validation = |(key, _): &(&String, &String)| *key == "hive.conf.validation";
        let set = setup
            .settings
            .iter()
            .map(|(key, value)| (key, value))
            .chain(&*self.session)
            .filter(is_validation);
        scenario.settings = set.map(|(key, value)| (key.clone(), value.clone())).collect();
        scenario.steps.iter_mut().for_each(|step| step.command = Command::Statements(statements.clone()));
        let mut refuses = |hive: HiveVersion| {
            (scenario.hive, scenario.hadoop) = (hive, hive.usual_hadoop());
            movelab_scenario::run(&scenario).steps.iter().any(|step| !step.ok)
        };
        let hive = setup.hive;
        if !refuses(hive) {
            return false;
        }
        let is_unsure = setup.is_vendors || setup.is_version_guessed;
        // Hive 0.13 takes any key.
        let all_refuse =
            is_unsure && HiveVersion::ALL.into_iter().filter(|it| *it > HiveVersion::V0_13).all(refuses);
        if !is_unsure || all_refuse && !setup.is_vendors {
            let why = |lang| match all_refuse {
                true => gaps::set_refused_by_all(lang, key),
                false => gaps::set_refused(lang, hive, key),
            };
            self.planned.refusal = Some((Words::new(why), UNKNOWN_SETTING.into()));
        } else if all_refuse || setup.is_new_side {
            self.doubt(Gap::new(GapKind::Doubtful, |lang| gaps::set_may_be_refused(lang, hive, key)));
        } else {
            self.assume(|lang| assumed::set_is_taken(lang, hive, key));
        }
        true
    }

    /// An outline has none of the words, syntax and functions that a version may lack, so a run would not find them.
    pub(super) fn check_version(&mut self, statement: &Statement) {
        let (hive, statements) = (self.catalog.setup.hive, &self.script.statements);
        if self.planned.is_on_spark {
            return;
        }
        let are_freed = movelab_hive::settings::has(hive, &RESERVE_KEYWORDS)
            && self.setting(&RESERVE_KEYWORDS).eq_ignore_ascii_case("false");
        let refusals = hive.traits().parser.refusals(statement, &|| are_freed);
        let novelty = statement.kind.newer_than(hive.traits().newest_syntax).next();
        let novelty = novelty.map(|it| (Objection::Phrase, it.novelty.sample()));
        for (objection, written) in
            refusals.iter().map(|it| (it.objection, it.written.as_str())).chain(novelty)
        {
            self.object(objection, written);
        }
        if let Some((name, ..)) = statement.first_call(hive.traits().missing_functions, statements) {
            let name = name.to_lowercase();
            let taken = Words::new(|lang| assumed::function_is_there(lang, hive, &name));
            self.refuse_on_apache(
                "unknown-function",
                taken,
                Words::new(|lang| gaps::no_function(lang, hive, &name)),
            );
        }
    }

    fn object(&mut self, objection: Objection, written: &str) {
        let hive = self.catalog.setup.hive;
        let why = Words::new(|lang| why_refused(lang, hive, objection, written));
        let taken = |sample: &str| Words::new(|lang| assumed::syntax_is_taken(lang, hive, sample));
        match objection {
            Objection::ReservedWord => {
                self.refuse_on_apache("reserved-word", taken(&written.to_lowercase()), why)
            }
            Objection::Type => _ = self.planned.refusal.get_or_insert((why, "unknown-type".into())),
            Objection::Name | Objection::Phrase => self.refuse_on_apache("newer-syntax", taken(written), why),
        }
    }

    /// A vendor's build, or a version that is only a guess, is assumed to take it.
    fn refuse_on_apache(&mut self, cause: &str, taken: Words, refused: Words) {
        if self.catalog.setup.is_vendors || self.catalog.setup.is_version_guessed {
            return self.assume(|lang| taken.get(lang).clone());
        }
        self.planned.refusal.get_or_insert((refused, cause.into()));
    }

    /// What the planner will make of the script's joins.
    pub(super) fn join_planning(&self) -> JoinPlanning {
        match self.setting(&COST_BASED).eq_ignore_ascii_case("true") {
            _ if self.planned.is_on_spark => JoinPlanning::Full,
            true => self.catalog.setup.hive.traits().join_planning,
            false => JoinPlanning::Plain,
        }
    }

    /// With no keys, of every setting.
    pub(super) fn reset(&mut self, keys: &[String]) {
        Rc::make_mut(&mut self.session)
            .retain(|key, _| !keys.is_empty() && keys.iter().all(|it| own_name(it) != key));
    }

    pub(super) fn setting(&self, setting: &Setting) -> &str {
        self.session.get(setting.key).map_or(self.catalog.setup.setting(setting), String::as_str)
    }

    /// Hive on Spark plans its jobs in its own way.
    pub(super) fn doubt_engine(&mut self) {
        if self.setting(&ENGINE) == "spark" && !self.planned.is_on_spark {
            self.doubt(Gap::new(GapKind::NotModelled, gaps::hive_on_spark));
        }
    }

    /// Whether an overwrite of a data source table would clear the partitions that get no rows too.
    pub(super) fn overwrites_statically(&self) -> bool {
        self.planned.is_on_spark && !self.setting(&OVERWRITE_MODE).eq_ignore_ascii_case("dynamic")
    }
}
