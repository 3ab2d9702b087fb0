//! Prints the median milliseconds from the scenario on standard input to its run.
//! With `--outcome`, that includes the outcome, as the recorder's time does.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, io};

const TIME_TO_SPEND: Duration = Duration::from_millis(400);

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let with_outcome = env::args().any(|argument| argument == "--outcome");
    let mut times: Vec<Duration> = Vec::new();
    let began = Instant::now();
    while began.elapsed() < TIME_TO_SPEND {
        let start = Instant::now();
        let run = movelab_scenario::play(black_box(&text))
            .map_err(|error| io::Error::other(format!("{error:?}")))?;
        black_box(with_outcome.then(|| run.outcome()));
        times.push(start.elapsed());
        if run.steps.iter().any(|step| !step.ok) {
            return Err(io::Error::other("a step fails, so the time means nothing"));
        }
    }
    times.sort();
    println!("{}", times.get(times.len() / 2).copied().unwrap_or_default().as_secs_f64() * 1000.0);
    Ok(())
}
