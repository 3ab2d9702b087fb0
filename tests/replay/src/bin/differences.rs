//! For the recorder, which plays a case again to see whether it is a race.

use std::io;

use clap::Parser;
use movelab_replay::{Level, differences};
use serde_json::Value;

/// Reads a JSON list of two outcomes from standard input, and prints a JSON list of their differences.
#[derive(Parser)]
struct Arguments {
    hive: String,
    level: Level,
}

fn main() -> serde_json::Result<()> {
    let Arguments { hive, level } = Arguments::parse();
    let [first, second]: [Value; 2] = serde_json::from_reader(io::stdin().lock())?;
    serde_json::to_writer(io::stdout().lock(), &differences(&first, &second, &hive, level))
}
