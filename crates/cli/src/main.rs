//! The `movelab` command.

mod input;
mod terminal;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use movelab_explain::{Lang, errors};

/// Simulates how Hive moves results into place on HDFS.
#[derive(Parser)]
#[command(name = "movelab", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// The language of explanations and errors: en or zh
    #[arg(long, global = true, default_value = "en", value_parser = language)]
    lang: Lang,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenarios, and print their decisions and what changed
    Run(RunArguments),
}

#[derive(Args)]
struct RunArguments {
    /// Print each outcome as one line of JSON
    #[arg(long, required = true)]
    json: bool,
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
    let CommandLine { command: Command::Run(arguments), lang } = CommandLine::parse();
    let mut all_read = true;
    match run_files(&arguments, lang, &mut all_read) {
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
    for file in &arguments.files {
        let run = input::read_scenario(file, &arguments.versions, lang)
            .map(|scenario| movelab_scenario::run(&scenario));
        *all_read &= run.is_ok();
        match run {
            Ok(run) => serde_json::to_writer(&mut out, &run.outcome())?,
            Err(message) => serde_json::to_writer(&mut out, &serde_json::json!({ "error": message }))?,
        }
        writeln!(out)?;
        out.flush()?;
    }
    Ok(())
}
