//! Reads the changes of a solution or a trial.

use movelab_scenario::{Field, Record, Wanted};

use super::MOST_STEPS;
use super::values::{Result, index, items, texts};
use crate::{Change, Problem, Trial};

/// The keys of each kind of change. The first tells the kind.
const KINDS: [&[&str]; 8] = [
    &["set", "to"],
    &["unset"],
    &["add", "user", "before"],
    &["step", "run"],
    &["groups", "user"],
    &["hive"],
    &["hadoop"],
    &["patches"],
];

pub(super) fn trial(record: &Record<'_>, passes: bool) -> Result<Trial> {
    let mut changes = Vec::new();
    for field in items(Some(record.required("changes")?), 1, 20)? {
        changes.push(change(&field)?);
    }
    Ok(Trial { line: record.whole.line(), changes, passes })
}

fn change(field: &Field<'_>) -> Result<Change> {
    let members = field.table()?;
    let kind =
        KINDS.into_iter().find(|keys| members.iter().any(|it| keys.first() == Some(&it.name.as_str())));
    let keys = kind.ok_or_else(|| Problem::NoChange.at(field))?;
    let record = field.record(keys, Wanted::Table)?;
    let text = |key| record.required(key)?.text();
    Ok(match keys {
        ["set", ..] => Change::Setting { name: text("set")?, value: Some(text("to")?) },
        ["unset"] => Change::Setting { name: text("unset")?, value: None },
        ["add", ..] => {
            let before = record.get("before").map(|step| index(step, MOST_STEPS)).transpose()?;
            Change::Add { user: text("user")?, run: text("add")?, before }
        }
        ["step", ..] => {
            Change::Rewrite { step: index(record.required("step")?, MOST_STEPS)?, run: text("run")? }
        }
        ["groups", ..] => Change::Groups { user: text("user")?, groups: texts(record.get("groups"))? },
        ["hive"] => Change::Hive(text("hive")?),
        ["hadoop"] => Change::Hadoop(text("hadoop")?),
        _ => Change::Patches(texts(record.get("patches"))?),
    })
}
