//! Reading a path, with Java's objections.

use super::Path;
use crate::{ErrorKind, FsError, FsResult};

/// The model's own limit on a text that is read as a path.
const MAX_TEXT_BYTES: usize = 1 << 16;

impl Path {
    /// `new Path(text)`.
    pub fn parse(text: &str) -> FsResult<Self> {
        let illegal = |message: String| Err(FsError::new(ErrorKind::IllegalArgument, message));
        if text.is_empty() {
            return illegal("Can not create a Path from an empty string".into());
        }
        if text.len() > MAX_TEXT_BYTES {
            return illegal(format!("MoveLab reads no path of more than {MAX_TEXT_BYTES} bytes"));
        }
        let (scheme, rest) = match text.split_once(':') {
            Some((scheme, rest)) if !scheme.contains('/') => (Some(scheme), rest),
            _ => (None, text),
        };
        let (authority, path) = match rest.strip_prefix("//") {
            Some(after) if !after.is_empty() => after.split_at(after.find('/').unwrap_or(after.len())),
            _ => ("", rest),
        };
        if let Some(problem) = scheme.and_then(|scheme| uri_problem(scheme, authority, path)) {
            return illegal(format!("java.net.URISyntaxException: {problem}: {text}"));
        }
        let mut prefix = scheme.map(|scheme| format!("{scheme}:")).unwrap_or_default();
        if !authority.is_empty() {
            prefix = format!("{prefix}//{authority}");
        }
        Ok(Self::assemble(&prefix, path))
    }
}

/// What `java.net.URI` objects to.
fn uri_problem(scheme: &str, authority: &str, path: &str) -> Option<String> {
    let is_legal = |at: usize, letter: char| {
        letter.is_ascii_alphabetic() || (at > 0 && (letter.is_ascii_digit() || "+-.".contains(letter)))
    };
    if !path.is_empty() && !path.starts_with('/') {
        Some("Relative path in absolute URI".into())
    } else if scheme.is_empty() {
        Some("Expected scheme name at index 0".into())
    } else if let Some((at, _)) = scheme.char_indices().find(|(at, letter)| !is_legal(*at, *letter)) {
        Some(format!("Illegal character in scheme name at index {at}"))
    } else if authority.is_empty() && path.is_empty() {
        Some(format!("Expected scheme-specific part at index {}", scheme.len() + 1))
    } else {
        None
    }
}
