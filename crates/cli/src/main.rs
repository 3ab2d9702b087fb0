//! The `movelab` command.

mod help;
mod input;
mod insight;
mod lesson;
mod read;
mod terminal;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use movelab_explain::walk::{Detail, Walk};
use movelab_explain::{Lang, errors, report};

/// Simulates how Hive moves results into place on HDFS.
#[derive(Parser)]
#[command(name = "movelab", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// The language of explanations, errors and help: en or zh
    #[arg(long, global = true, default_value = "en", value_parser = language)]
    lang: Lang,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenarios, and print their decisions and what changed
    Run(RunArguments),
    /// Compare two scenarios, or one scenario on every version of Hive
    Compare(insight::CompareArguments),
    /// Try changes that remove each finding, and list those that work
    Fix(insight::FixArguments),
    /// Read output pasted from a cluster, and print the scenario that it describes
    Read(read::Arguments),
    /// Check lesson files: their answers, their goals and their solution
    Lesson(lesson::Arguments),
}

#[derive(Args)]
struct RunArguments {
    /// Print each outcome as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print every call, not only the key decisions
    #[arg(long, conflicts_with = "json")]
    every_call: bool,
    #[command(flatten)]
    versions: input::VersionFlags,
    /// Scenario files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

fn language(tag: &str) -> Result<Lang, &'static str> {
    Lang::from_tag(tag).ok_or("expected en or zh")
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let matches = help::in_language_of(CommandLine::command(), &words).get_matches();
    let CommandLine { command, lang } =
        CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut all_read = true;
    let written = match command {
        Command::Run(arguments) => run_files(&arguments, lang, &mut all_read),
        Command::Compare(arguments) => insight::compare(&arguments, lang, &mut all_read),
        Command::Fix(arguments) => insight::fix(&arguments, lang, &mut all_read),
        Command::Lesson(arguments) => lesson::check(&arguments, lang, &mut all_read),
        Command::Read(arguments) => read::print(&arguments, lang, &mut all_read),
    };
    match written {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            terminal::complain(&errors::cannot_write(lang, error).plain());
            ExitCode::FAILURE
        }
        _ if all_read => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

fn run_files(arguments: &RunArguments, lang: Lang, all_read: &mut bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let detail = if arguments.every_call { Detail::EveryCall } else { Detail::KeyDecisions };
    for (index, file) in arguments.files.iter().enumerate() {
        let run = input::play_file(file, &arguments.versions, lang).map(|(_, run)| run);
        *all_read &= run.is_ok();
        match run {
            Ok(run) if arguments.json => {
                terminal::write_json(&mut out, &movelab_insight::FullOutcome::of(&run))?
            }
            Err(message) if arguments.json => {
                terminal::write_json(&mut out, &serde_json::json!({ "error": message }))?
            }
            Ok(run) => {
                let mut text = report(lang, &Walk::new(run.into()), detail);
                if arguments.files.len() > 1 {
                    let gap = if index == 0 { "" } else { "\n" };
                    text = format!("{gap}==> {} <==\n{text}", file.display());
                }
                out.write_all(terminal::harmless(&text).as_bytes())?;
            }
            Err(message) => terminal::complain(&message),
        }
        out.flush()?;
    }
    Ok(())
}
