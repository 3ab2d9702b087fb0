//! The steps of a scenario: what puts the metastore in order, and the statements with their settings.

use std::collections::BTreeMap;

use movelab_diagnose::replay::drafts;
use movelab_engine::output_sizes;
use movelab_engine::settings::OUTPUT_SIZES;
use movelab_engine::warehouse::{DEFAULT_DATABASE, split_name};
use movelab_hdfs::SUPERUSER;
use movelab_hdfs::settings::PROXY_USER_PREFIX;
use movelab_hive::settings::DO_AS;
use movelab_scenario::edit::{StepDraft, StepKey, Values};
use movelab_scenario::schema::SPARK_ENGINE;

use super::Placed;
use crate::plan::Needs;
use crate::setup::Setup;

/// With doAs on, the statements are run as by the user's own client, so no proxy rule is asked.
pub(super) fn settings(setup: &Setup) -> Vec<(String, String)> {
    let mut settings =
        Vec::from_iter(setup.settings.iter().filter(|(key, _)| !key.starts_with(PROXY_USER_PREFIX)).cloned());
    // A layout has no other client.
    if setup.layout.is_some() && setup.setting(&DO_AS) != "false" {
        settings.extend(
            ["groups", "hosts"].map(|list| (format!("{PROXY_USER_PREFIX}hive.{list}"), "*".to_owned())),
        );
    }
    settings
}

/// Also gives the owners of each step's statements. The preparation has none.
pub(super) fn drafts(
    setup: &Setup,
    needs: &Needs,
    steps: &[&[Placed<'_>]],
    user: &str,
) -> (Vec<StepDraft>, Vec<Vec<Option<usize>>>) {
    let draft = |user: &str, through: Option<&str>, run: Vec<String>| StepDraft {
        values: Values::default()
            .with(StepKey::User, Some(user))
            .with(StepKey::Through, through)
            .with(StepKey::Run, Some(run.join(";\n"))),
        ..StepDraft::default()
    };
    let preparation = preparation(setup, needs);
    let mut drafted = Vec::from_iter((!preparation.is_empty()).then(|| draft(SUPERUSER, None, preparation)));
    let mut owners = vec![Vec::new(); drafted.len()];
    for step in steps.iter().filter(|step| !step.is_empty()) {
        let (own, run) = statements(setup, step).into_iter().unzip();
        owners.push(own);
        let step = draft(user, setup.service(), run);
        drafted.push(StepDraft {
            values: step.values.with(StepKey::Engine, setup.spark.map(|_| SPARK_ENGINE)),
            ..step
        });
    }
    (drafted, owners)
}

/// A scenario has a database only by a table in it, and its tables start plain.
fn preparation(setup: &Setup, needs: &Needs) -> Vec<String> {
    let is_missing = |database: &&String| needs.tables.keys().all(|name| split_name(name).0 != *database);
    let databases =
        needs.databases.iter().filter(is_missing).map(|it| format!("CREATE DATABASE IF NOT EXISTS `{it}`"));
    let alterations = needs.tables.iter().flat_map(|(name, facts)| {
        let changes =
            drafts::typing(facts).into_iter().chain(drafts::bucketing(facts)).chain(drafts::purging(facts));
        changes.map(|change| drafts::alter(setup.hive, name, &change))
    });
    databases.chain(alterations).collect()
}

fn statements(setup: &Setup, step: &[Placed<'_>]) -> Vec<(Option<usize>, String)> {
    let (mut run, mut database, mut set) = (Vec::new(), DEFAULT_DATABASE, BTreeMap::<&str, String>::new());
    for (index, planned) in step {
        if planned.database != database {
            database = &planned.database;
            run.push((None, format!("USE `{database}`")));
        }
        let usual = |key: &str| setup.find(key).map_or("", |setting| setup.setting(&setting)).to_owned();
        let mut wanted: BTreeMap<&str, String> = set.keys().map(|key| (*key, usual(key))).collect();
        wanted.extend(
            planned
                .session
                .iter()
                .filter(|(key, _)| setup.find(key).is_some())
                .map(|(key, value)| (key.as_str(), value.clone())),
        );
        let sizes = output_sizes::written(&planned.sizes);
        match planned.statement.as_ref().is_some_and(|it| it.is_query()) {
            true if !sizes.is_empty() => drop(wanted.insert(OUTPUT_SIZES.key, sizes)),
            true => {}
            false => drop(wanted.remove(OUTPUT_SIZES.key)),
        }
        for (key, value) in wanted {
            if set.get(key) != Some(&value) {
                run.push((None, format!("SET {key}={value}")));
                set.insert(key, value);
            }
        }
        run.extend(planned.text.clone().map(|text| (Some(*index), text)));
    }
    run
}
