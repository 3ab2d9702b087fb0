//! `movelab check`: whole scripts against a cluster's files, as a linter.

mod baseline;
mod config;
mod files;
mod json;
mod junit;
mod problems;
mod sarif;
mod table;
mod text;
mod upgrade;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use movelab_review::{ClusterReader, Options, Review, export, review_on};
use movelab_text::{Lang, messages};

use crate::terminal;

messages! {
    no_script() = "There is no script to check. Name one, or list them under `scripts` in `movelab.toml`.",
        "没有可检查的脚本。请指定脚本，或在 `movelab.toml` 的 `scripts` 中列出。";
    only_a_cluster(name) = "`{name}` describes a cluster and holds no statement, so nothing was checked. Give it after `--cluster`, and the scripts without.",
        "`{name}` 描述的是集群，其中没有语句，因此没有检查任何内容。请把它放在 `--cluster` 之后，脚本则不加该选项。";
    no_statement(place) = "No statement that was run is at `{place}`.", "`{place}` 处没有已运行的语句。";
    needs_to() = "`--to-cluster` needs `--to`.", "`--to-cluster` 需要与 `--to` 一起使用。";
}

#[derive(Args, Clone, Default)]
pub struct Arguments {
    /// A listing, a site file, SHOW CREATE TABLE, id, or a scenario; give it once for each file
    #[arg(long, value_name = "FILE")]
    cluster: Vec<PathBuf>,
    /// Use this Hive in place of the cluster's: 0.13, 1.2, 2.3, 3.1, 4.0 or hdp-cdp
    #[arg(long, value_name = "VERSION")]
    hive: Option<String>,
    /// Use this Hadoop in place of the cluster's: 2.7, 2.10 or 3.3
    #[arg(long, value_name = "VERSION")]
    hadoop: Option<String>,
    /// Run the scripts on this Spark: 2.4 or 3.5
    #[arg(long, value_name = "VERSION")]
    spark: Option<String>,
    /// Who runs the scripts
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// The value of ${NAME}, ${hivevar:NAME} or a scheduler's {{ NAME }}
    #[arg(long, value_name = "NAME=VALUE", value_parser = first_pair)]
    hivevar: Vec<(String, String)>,
    /// A setting, or the value of ${hiveconf:NAME}
    #[arg(long, value_name = "NAME=VALUE", value_parser = first_pair)]
    hiveconf: Vec<(String, String)>,
    /// How much is written to a table or directory, such as dwd.orders=2G
    #[arg(long, value_name = "TARGET=SIZE", value_parser = last_pair)]
    size: Vec<(String, String)>,
    /// What must hold afterwards, such as "reads bob /data/out = yes"
    #[arg(long, value_name = "CONDITION")]
    expect: Vec<String>,
    /// The file of accepted findings
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Accept all that is found now, by writing it to the baseline
    #[arg(long)]
    write_baseline: bool,
    /// Report what changes on this version of Hive, or on hdp-cdp
    #[arg(long, value_name = "VERSION")]
    to: Option<String>,
    /// A site file of the side that --to names
    #[arg(long, value_name = "FILE")]
    to_cluster: Vec<PathBuf>,
    /// Read this in place of the nearest movelab.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// Scripts, or folders of them; - is standard input
    #[arg(value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
}

#[derive(Args, Clone, Default)]
#[group(multiple = false)]
struct Output {
    /// Print every statement as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print SARIF, for code scanning
    #[arg(long)]
    sarif: bool,
    /// Print JUnit XML, for a CI's test report
    #[arg(long)]
    junit: bool,
    /// Print every statement as CSV
    #[arg(long)]
    csv: bool,
    /// Print the scenario of the statement on this line, for the Lab or movelab run
    #[arg(long, value_name = "FILE:LINE")]
    scenario: Option<String>,
}

/// Clap would print a value that it refuses, so one with no `=` is taken for a name whose value is empty.
fn first_pair(text: &str) -> Result<(String, String), std::convert::Infallible> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn last_pair(text: &str) -> Result<(String, String), &'static str> {
    let (target, size) = text.rsplit_once('=').ok_or("expected TARGET=SIZE")?;
    Ok((target.trim().to_owned(), size.to_owned()))
}

pub fn print(arguments: &Arguments, lang: Lang, passes: &mut bool) -> io::Result<()> {
    let mut errors = Vec::new();
    let checked = check(arguments, lang, &mut errors)
        .and_then(|review| Ok((shown(arguments, &review, &errors, lang)?, review)));
    errors.iter().for_each(|error| terminal::complain(error));
    match checked {
        Ok((output, review)) => {
            *passes = errors.is_empty() && (arguments.output.scenario.is_some() || review.tally().passes());
            io::stdout().write_all(terminal::harmless(&output).as_bytes())
        }
        Err(message) => {
            *passes = false;
            terminal::complain(&message);
            if arguments.output.json {
                terminal::write_json_error(&mut io::stdout(), &message)
            } else {
                Ok(())
            }
        }
    }
}

/// A script that cannot be opened goes to `errors`, and the rest are checked.
fn check(arguments: &Arguments, lang: Lang, errors: &mut Vec<String>) -> Result<Review, String> {
    let arguments = config::completed(arguments.clone(), lang)?;
    if arguments.to.is_none() && !arguments.to_cluster.is_empty() {
        return Err(needs_to(lang).plain());
    }
    let said = |words: movelab_review::Words| words.get(lang).plain();
    let (mut cluster, mut site) = (ClusterReader::default(), ClusterReader::default());
    arguments.cluster.iter().try_for_each(|file| files::read_cluster(&mut cluster, file, lang))?;
    arguments.to_cluster.iter().try_for_each(|file| files::read_cluster(&mut site, file, lang))?;
    let scripts = files::read_scripts(&arguments.scripts, lang, errors);
    let is_none_left = scripts.is_empty() && !arguments.scripts.is_empty();
    let with_text = scripts.iter().find(|it| !it.text.is_empty()).map(|it| it.name.clone());
    let scripts = if is_none_left { scripts } else { cluster.take_scripts(scripts).map_err(said)? };
    if scripts.is_empty() {
        return Err(errors.pop().unwrap_or_else(|| no_script(lang).plain()));
    }
    if let Some(name) = with_text.filter(|_| scripts.iter().all(|it| it.text.is_empty())) {
        return Err(only_a_cluster(lang, &name).plain());
    }
    let stored =
        baseline::Stored::new(arguments.baseline.as_deref(), arguments.write_baseline, &scripts, lang)?;
    let settings = arguments.hiveconf.iter().map(|(name, value)| (format!("hiveconf:{name}"), value.clone()));
    let options = Options {
        variables: arguments.hivevar.iter().cloned().chain(settings).collect(),
        baseline: stored.for_review(),
        with_scenarios: arguments.output.scenario.is_some(),
        names_flags: true,
        hive: arguments.hive,
        hadoop: arguments.hadoop,
        spark: arguments.spark,
        user: arguments.user,
        sizes: arguments.size,
        expectations: arguments.expect,
        to: arguments.to,
    };
    let mut review =
        review_on(&cluster.finish(), &site.finish(), &scripts, &options, &mut |_| {}).map_err(said)?;
    if arguments.write_baseline {
        stored.write(&mut review, lang)?;
    }
    Ok(review)
}

fn shown(arguments: &Arguments, review: &Review, errors: &[String], lang: Lang) -> Result<String, String> {
    Ok(match &arguments.output {
        Output { json: true, .. } => format!("{}\n", json::of(lang, review, errors)),
        Output { sarif: true, .. } => format!("{:#}\n", sarif::of(lang, review, errors)),
        Output { junit: true, .. } => junit::of(lang, review, errors).map_err(|error| error.to_string())?,
        Output { csv: true, .. } => export::csv(lang, review),
        Output { scenario: Some(place), .. } => {
            scenario_at(review, place).ok_or_else(|| no_statement(lang, place).plain())?
        }
        _ => {
            review.upgrade.as_ref().map_or_else(|| text::of(lang, review), |it| upgrade::of(lang, review, it))
        }
    })
}

/// With one script, the line alone will do.
fn scenario_at(review: &Review, place: &str) -> Option<String> {
    let (wanted, line) = place.rsplit_once(':').unwrap_or(("", place));
    let line: usize = line.parse().ok()?;
    let is_in = |file: &str| file == wanted || wanted.is_empty() && review.scripts.len() == 1;
    review
        .rows()
        .filter(|(file, row)| is_in(file) && (row.line..=row.last_line).contains(&line))
        .find_map(|(_, row)| row.scenario.clone())
}
