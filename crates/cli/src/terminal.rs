//! Printing, so that no name in a scenario can act on the user's terminal.

use std::io::{self, Write};

use serde::Serialize;

/// Control characters other than line ends and tabs, and those that turn the direction of writing.
fn acts_on_terminal(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each such character spelled out as JSON and TOML spell it.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if acts_on_terminal(character) {
            shown += &format!("\\u{:04x}", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// One line. JSON itself lets some control characters stand.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", harmless(&serde_json::to_string(value)?))
}

pub fn write_json_error(out: &mut dyn Write, message: &str) -> io::Result<()> {
    write_json(out, &serde_json::json!({ "error": message }))
}

pub fn print_or_complain(report: Result<String, String>, all_read: &mut bool) -> io::Result<()> {
    *all_read = report.is_ok();
    match report {
        Ok(text) => io::stdout().write_all(harmless(&text).as_bytes()),
        Err(message) => {
            complain(&message);
            Ok(())
        }
    }
}

pub fn complain(message: &str) {
    // With standard error closed there is nowhere left to say so, and the exit status still tells.
    let _ = writeln!(io::stderr(), "movelab: {}", harmless(message));
}
