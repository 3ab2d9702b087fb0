//! A command's flags and operands, read as Hadoop's `CommandFormat` reads them.

use crate::{ErrorKind, FsError, FsResult};

pub(super) struct Words<'a> {
    flags: Vec<&'a str>,
    pub(super) operands: Vec<&'a str>,
}

/// An error that the shell follows with the command's usage.
pub(super) fn misuse(message: impl Into<std::rc::Rc<str>>) -> FsError {
    FsError::new(ErrorKind::IllegalArgument, message)
}

impl<'a> Words<'a> {
    /// Flags end at the first word that is none. At least `least` operands must follow.
    pub(super) fn read(arguments: &[&'a str], known: &[&str], least: usize) -> FsResult<Self> {
        let words = Self::read_leniently(arguments, known);
        match words.operands.first().filter(|word| is_flag(word)) {
            Some(unknown) => Err(misuse(format!("Illegal option {unknown}"))),
            None => words.at_least(least),
        }
    }

    /// An unknown flag counts as an operand, as the mode `-w` does.
    pub(super) fn read_leniently(arguments: &[&'a str], known: &[&str]) -> Self {
        let (leading, rest) = arguments.split_at(arguments.iter().take_while(|word| is_flag(word)).count());
        let (flags, mut operands): (Vec<&str>, Vec<&str>) =
            leading.iter().partition(|word| known.contains(word));
        operands.extend(rest);
        Self { flags, operands }
    }

    pub(super) fn at_least(self, least: usize) -> FsResult<Self> {
        match self.operands.len() {
            count if count < least => {
                Err(misuse(format!("Not enough arguments: expected {least} but got {count}")))
            }
            _ => Ok(self),
        }
    }

    pub(super) fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    /// Takes the first operand away.
    pub(super) fn shift(&mut self) -> &'a str {
        if self.operands.is_empty() { "" } else { self.operands.remove(0) }
    }

    /// The operands, or the working directory if there are none.
    pub(super) fn paths_or_here(&self) -> &[&'a str] {
        if self.operands.is_empty() { &["."] } else { &self.operands }
    }
}

fn is_flag(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-')
}
