//! Errors and stack traces. The lines are read as one text, so a message may be wrapped anywhere
//! between its words.

use crate::messages::{MESSAGES, Message};
use crate::words::{has_any, starts_with_any};
use crate::{Failure, FailureKind, Outside, Reader, Topic, line};

/// Of one message in a long log, only this many of the last are read.
const MAX_OCCURRENCES: usize = 200;

/// The lines as one text, and where each starts in it.
struct Joined {
    text: String,
    starts: Vec<(usize, usize)>,
}

impl Joined {
    fn new(lines: &[(usize, &str)]) -> Self {
        let mut joined = Self { text: String::new(), starts: Vec::new() };
        for (number, text) in lines {
            joined.starts.push((joined.text.len(), *number));
            // JSON, Python and HTML escape quotes, and editors curl them.
            let plain =
                text.replace("\\\"", "\"").replace("\\'", "'").replace("&quot;", "\"").replace("\\n", " \t");
            joined.text.extend(plain.chars().map(|character| match character {
                '“' | '”' => '"',
                '‘' | '’' => '\'',
                _ => character,
            }));
            joined.text.push('\n');
        }
        joined
    }

    fn line_at(&self, offset: usize) -> usize {
        let index = self.starts.partition_point(|(start, _)| *start <= offset).saturating_sub(1);
        self.starts.get(index).map_or(0, |(_, number)| *number)
    }
}

pub(super) fn read(reader: &mut Reader, lines: &[(usize, &str)]) {
    let joined = Joined::new(lines);
    let flat = joined.text.replace('\n', " ");
    let mut best: Option<Failure> = None;
    for &(words, kind, read) in MESSAGES {
        let starts: Vec<usize> = flat.match_indices(words).map(|(start, _)| start).collect();
        for (index, &start) in starts.iter().enumerate().skip(starts.len().saturating_sub(MAX_OCCURRENCES)) {
            let from = index.checked_sub(1).and_then(|previous| starts.get(previous)).copied().unwrap_or(0);
            let to = starts.get(index + 1).copied().unwrap_or(flat.len());
            let (Some(before), Some(after), Some(in_lines)) = (
                flat.get(from..start),
                flat.get(start + words.len()..to),
                joined.text.get(start + words.len()..to),
            ) else {
                continue;
            };
            let mut failure = Failure::new(kind, joined.line_at(start));
            let own_line =
                joined.text.get(from..start).and_then(|it| it.rsplit('\n').next()).unwrap_or_default();
            failure.is_aside = is_aside(own_line, kind);
            if read(reader, &Message { before, after, in_lines }, &mut failure).is_some() {
                reader.mark(failure.line, Topic::Error);
                best = best.filter(|best| best.rank() > failure.rank()).or(Some(failure));
            }
        }
    }
    reader.paste.outside = Outside::named_in(&flat);
    for (path, quoted) in std::mem::take(&mut reader.quotes) {
        if !reader.unplaced.contains(&Some(path.clone())) {
            quoted.fill(reader.node(path));
        }
    }
    reader.paste.failure = best;
    for &(number, text) in lines {
        if let Some(failed) = text.find("FAILED: ").and_then(|start| text.get(start..)) {
            reader.paste.failed_line =
                Some((number, failed.split(" (state=").next().unwrap_or(failed).to_owned()));
        }
        if starts_with_any(text, &["Exception in thread ", "Error in query: "]) {
            reader.paste.crashed = true;
        }
        if line::is_frame(text) || has_any(text, &["Exception", "FAILED: ", "Failed with "]) {
            reader.mark(number, Topic::Error);
        }
    }
}

fn is_aside(start_of_line: &str, kind: FailureKind) -> bool {
    starts_with_any(start_of_line, &["ls: ", "getfacl: ", "count: ", "du: ", "cat: ", "RemoteException: "])
        || kind == FailureKind::NotOwner
            && has_any(start_of_line, &["Unable to inherit", "chgrp: ", "chmod: ", "setfacl: "])
}
