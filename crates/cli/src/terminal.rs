//! Keeps the names in a scenario from acting on the user's terminal.

use std::io::{self, Write};

/// The text with control characters other than line ends and tabs spelled out.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub fn complain(message: &str) {
    // With standard error closed there is nowhere left to say so, and the exit status still tells.
    let _ = writeln!(io::stderr(), "movelab: {}", harmless(message));
}
