//! From scripts to their rows.

use std::collections::{BTreeMap, BTreeSet};

use movelab_findings::FindingKind;
use movelab_scenario::parse_size;
use movelab_sql::Statement;

use crate::baseline::Accepted;
use crate::expect::Expected;
use crate::plan::{Catalog, Definitions, Planned, Role, plan};
use crate::play::Player;
use crate::remedies::{self, Allowance};
use crate::script::Script;
use crate::seen::Seen;
use crate::setup::Setup;
use crate::words::{self, assumed, expected};
use crate::{
    Cluster, ClusterReader, Expectation, Found, NamedText, Options, Request, Review, Row, ScriptReview,
    Status, Words, upgrade,
};

/// One script as it ran on one setup.
pub(crate) struct Checked<'a> {
    pub file: &'a str,
    pub player: Player<'a>,
    pub seen: Vec<Option<Seen>>,
}

/// `on_progress` hears how many scripts are done, and of how many.
pub fn review(request: &Request, on_progress: &mut dyn FnMut((usize, usize))) -> Result<Review, Words> {
    let mut reader = ClusterReader::default();
    request.cluster.iter().try_for_each(|file| reader.add(file))?;
    let scripts = reader.take_scripts(request.scripts.clone())?;
    review_on(&reader.finish(), &Cluster::of(&request.to_cluster)?, &scripts, &request.options, on_progress)
}

/// Each script starts from the cluster as its files show it. `site` has the site files of [`Options::to`].
pub fn review_on(
    cluster: &Cluster,
    site: &Cluster,
    scripts: &[NamedText],
    options: &Options,
    on_progress: &mut dyn FnMut((usize, usize)),
) -> Result<Review, Words> {
    let present = Setup::new(cluster, options)?;
    let upgraded =
        options.to.as_deref().map(|to| present.upgraded(to, cluster, site, options)).transpose()?;
    let setup = upgraded.as_ref().unwrap_or(&present);
    let (sizes, for_all) =
        (sizes(options)?, read_expectations(options.expectations.iter().map(String::as_str), None, options)?);
    let read =
        scripts.iter().map(|file| Script::read(file, setup, options)).collect::<Result<Vec<_>, _>>()?;
    let mut of_scripts = Definitions::default();
    read.iter().for_each(|script| script.define(&mut of_scripts));
    let (mut sizes_used, mut done) = (BTreeSet::new(), 0);
    let mut check_all = |setup| {
        let check = |index: usize| {
            let script = read.get(index)?;
            on_progress((done, read.len() * (1 + usize::from(upgraded.is_some()))));
            let (plans, used) = plan(Catalog { cluster, setup, of_scripts: &of_scripts }, script, &sizes);
            sizes_used.extend(used);
            done += 1;
            let mut player = Player::new(cluster, setup, plans);
            Some(Checked { file: script.file, seen: player.play(), player })
        };
        Vec::from_iter((0..read.len()).filter_map(check))
    };
    let checked = check_all(setup);
    let before = upgraded.as_ref().map(|_| check_all(&present));
    let mut review = Review {
        engine: setup.name(),
        user: setup.user.clone(),
        users: cluster.facts.users.keys().cloned().collect(),
        cluster_files: cluster.files.iter().chain(&site.files).cloned().collect(),
        scripts: read
            .iter()
            .zip(&checked)
            .map(|(script, checked)| checked.reviewed(script, options))
            .collect(),
        expectations: Vec::new(),
        assumptions: setup.assumptions.clone(),
        is_access_checked: !setup.has_policy_engine && !present.has_policy_engine,
        upgrade: None,
    };
    let of_runs = checked.iter().flat_map(|it| it.seen.iter().flatten()).flat_map(|it| &it.assumptions);
    let unused = sizes
        .keys()
        .filter(|it| !sizes_used.contains(*it))
        .map(|it| Words::new(|lang| assumed::unused_size(lang, it)));
    let has_query = read.iter().flat_map(|it| &it.statements).any(Statement::is_query);
    for words in of_runs.cloned().chain(unused).chain(has_query.then(|| Words::new(assumed::columns_fit))) {
        review.assumptions.extend((!review.assumptions.contains(&words)).then_some(words));
    }
    for ((script, checked), reviewed) in read.iter().zip(&checked).zip(&mut review.scripts) {
        let own = read_expectations(script.expectations(), Some(script.file), options)?;
        let about_it = for_all.iter().filter(|it| it.last_writer(&checked.player).is_some());
        review.expectations.extend(own.iter().chain(about_it).map(|it| checked.test(it, reviewed)));
    }
    let idle = Player::new(cluster, setup, Vec::new());
    let untouched =
        for_all.iter().filter(|it| checked.iter().all(|script| it.last_writer(&script.player).is_none()));
    review.expectations.extend(untouched.map(|it| it.untouched(&idle, &checked)));
    match before {
        Some(before) => {
            review.upgrade = Some(upgrade::compare(&before, &checked, &mut review.scripts, [&present, setup]))
        }
        None => search_remedies(&checked, &mut review.scripts, options),
    }
    options.baseline.apply(&mut review);
    Ok(review)
}

fn sizes(options: &Options) -> Result<BTreeMap<String, u64>, Words> {
    let read = |(target, size): &(String, String)| {
        let target = if target.contains('/') {
            target.clone()
        } else {
            movelab_engine::warehouse::full_name(&target.to_lowercase())
        };
        let why = |kind| options.refusal("--size", |lang| movelab_errors::scenario_problem(lang, &kind));
        Ok((target, parse_size(size).map_err(why)?))
    };
    options.sizes.iter().map(read).collect()
}

fn read_expectations<'a>(
    texts: impl Iterator<Item = &'a str>,
    file: Option<&str>,
    options: &Options,
) -> Result<Vec<Expected>, Words> {
    let placed = |why: Words| match file {
        Some(file) => Words::new(|lang| words::in_file(lang, file, why.get(lang))),
        None => options.refusal("--expect", |lang| why.get(lang).clone()),
    };
    texts.map(|text| Expected::read(text).map_err(placed)).collect()
}

/// The grave findings come first, in case the trials do not last for all.
fn search_remedies(checked: &[Checked<'_>], scripts: &mut [ScriptReview], options: &Options) {
    let mut allowance = Allowance::default();
    for is_grave in [true, false] {
        for (Checked { file, player, .. }, script) in checked.iter().zip(&mut *scripts) {
            for (own, row) in
                player.plans.iter().enumerate().zip(&mut script.rows).filter(|(own, _)| own.1.text.is_some())
            {
                let mut findings = std::mem::take(&mut row.findings);
                let is_of_run = |found: &Found| {
                    !found.was_searched && FindingKind::ALL.iter().any(|kind| kind.name() == found.kind)
                };
                let is_open =
                    |it: &Found| !options.baseline.has(&Accepted::of(file, row, &it.kind, &it.cause));
                for found in
                    findings.iter_mut().filter(|it| it.is_grave == is_grave && is_of_run(it) && is_open(it))
                {
                    remedies::search(player, own, found, row.effect.as_ref(), &mut allowance);
                }
                row.findings = findings;
            }
        }
    }
}

impl Checked<'_> {
    fn reviewed(&self, script: &Script<'_>, options: &Options) -> ScriptReview {
        let lacking = self.player.plans.iter().flat_map(|it| it.variables.iter().cloned());
        let row = |((index, planned), seen): ((usize, &Planned), &Option<Seen>)| Row {
            scenario: (options.with_scenarios && planned.text.is_some())
                .then(|| self.player.stage(self.player.setup, (index, planned)).text),
            ..row(planned, seen.clone().unwrap_or_default())
        };
        let mut rows = Vec::from_iter(self.player.plans.iter().enumerate().zip(&self.seen).map(row));
        for index in 0..rows.len() {
            let so_far = self.player.plans.get(..=index).unwrap_or_default();
            let loss = crate::refills::loss(self.player.setup, so_far, &rows);
            if let Some(row) = rows.get_mut(index) {
                row.findings.extend(loss);
            }
        }
        let last_write = rows.iter().rposition(|row| row.status != Status::Harmless);
        let [_, failures] = self.troubles();
        if let Some(failed) =
            failures.first().filter(|it| Some(**it) < last_write).and_then(|it| rows.get_mut(*it))
        {
            failed.assumptions.push(Words::new(assumed::goes_on));
        }
        let variables = Vec::from_iter(BTreeSet::from_iter(script.variables.iter().cloned().chain(lacking)));
        ScriptReview { file: self.file.to_owned(), variables, rows }
    }

    /// The statements that were not checked, and those that fail.
    pub fn troubles(&self) -> [Vec<usize>; 2] {
        let all = || self.player.plans.iter().zip(&self.seen).enumerate();
        let has_gap = |planned: &Planned, seen: &Option<Seen>| {
            planned.gap.is_some() || seen.as_ref().is_some_and(|it| it.gap.is_some())
        };
        let fails = |planned: &Planned, seen: &Option<Seen>| {
            planned.refusal.is_some()
                || seen.as_ref().is_some_and(|it| it.effect.is_none() && it.gap.is_none())
        };
        [has_gap, fails]
            .map(|test| all().filter(|(_, (planned, seen))| test(planned, seen)).map(|it| it.0).collect())
    }

    /// One that is unmet becomes a finding of the last statement that writes its path.
    fn test(&self, expected: &Expected, reviewed: &mut ScriptReview) -> Expectation {
        let [gaps, failures] = self.troubles();
        let mut answer = expected.test(&self.player, Some(self.file), &gaps, &failures);
        let index = expected.last_writer(&self.player).or(reviewed.rows.len().checked_sub(1));
        match index.and_then(|index| reviewed.rows.get_mut(index)).filter(|_| answer.is_met == Some(false)) {
            Some(row) => row.findings.push(Found::new(
                "expectation",
                answer.text.clone(),
                expected::title,
                answer.words.clone(),
            )),
            None if answer.is_met == Some(false) => answer.file = None,
            None => {}
        }
        answer
    }
}

fn row(planned: &Planned, seen: Seen) -> Row {
    let mut findings = Vec::from_iter(planned.refusal_found().into_iter().chain(seen.findings));
    if seen.effect.is_some() && findings.iter().all(|it| it.kind != FindingKind::DataLost.name()) {
        findings.extend(planned.sweep.clone());
    }
    // A failure on a table that was only made up says nothing.
    let is_guessed = planned.gap.is_some();
    findings.retain(|found| !is_guessed || found.kind != FindingKind::Failed.name());
    let gap = planned.gap.clone().or(seen.gap);
    let status = match &gap {
        Some(gap) if gap.kind == crate::GapKind::Unreadable => Status::Unreadable,
        Some(_) => Status::NotModelled,
        None if planned.role == Role::Harmless && findings.is_empty() => Status::Harmless,
        None => Status::Checked,
    };
    Row {
        line: planned.line,
        last_line: planned.last_line,
        source: planned.source.clone(),
        status,
        target: Some(planned.targets.join(", ")).filter(|it| !it.is_empty()),
        gap,
        effect: seen.effect.filter(|_| status != Status::Harmless),
        findings,
        assumptions: planned.assumptions.clone(),
        scenario: None,
    }
}
