//! `movelab run`: each scenario's trace, or its outcome as JSON.

use std::io;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use movelab_findings::FullOutcome;
use movelab_report::report;
use movelab_stepping::walkthrough::{Detail, Walkthrough};
use movelab_text::Lang;

use crate::{input, terminal};

#[derive(Args)]
pub struct Arguments {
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

pub fn print(arguments: &Arguments, lang: Lang, all_read: &mut bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let detail = if arguments.every_call { Detail::EveryCall } else { Detail::KeyDecisions };
    for (index, file) in arguments.files.iter().enumerate() {
        let run = input::play_file(file, &arguments.versions, lang).map(|(_, run)| run);
        *all_read &= run.is_ok();
        match run {
            Ok(run) if arguments.json => terminal::write_json(&mut out, &FullOutcome::of(&run))?,
            Err(message) if arguments.json => terminal::write_json_error(&mut out, &message)?,
            Ok(run) => {
                let mut text = report(lang, &Walkthrough::new(run.into()), detail);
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
