//! Keeps passwords and keys out of the facts and the scenario.

use crate::words;
use crate::words::has_any;

const MASK: &str = "****";
const SECRET_WORDS: [&str; 9] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "accesskey",
    "access.key",
    "account.key",
    "private.key",
    ".sas.",
];
const SECRET_ENDS: [&str; 11] = [
    "pw",
    "key",
    "key.id",
    "token",
    "pwd",
    ".pass",
    "_pass",
    "credential",
    "credentials",
    "sig",
    "signature",
];

/// Masks `user:secret` in every `scheme://user:secret@host` of the line.
pub(super) fn mask_logins(line: &str) -> String {
    let mut pieces = line.split("://");
    let mut masked = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        masked.push_str("://");
        match login_end(words::before(piece, &[' ', '\t', '\'', '"', '<'])).and_then(|end| piece.get(end..)) {
            Some(rest) => masked.extend([MASK, rest]),
            None => masked.push_str(piece),
        }
    }
    masked
}

/// A secret may hold slashes and `@`, so only a port tells a host from a user.
fn login_end(address: &str) -> Option<usize> {
    let end = address.rfind('@')?;
    let (user, secret) = address.get(..end)?.split_once(':')?;
    let port = words::before(secret, &['/', ';', ',', '?']);
    let is_port = port.len() < secret.len() && port.parse::<u16>().is_ok() && port.len() > 1;
    (!user.contains('/') && !is_port).then_some(end)
}

pub fn without_login(text: &str) -> String {
    text.replace("://****@", "://")
}

fn names_secret(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    has_any(&key, &SECRET_WORDS) || SECRET_ENDS.iter().any(|end| key.ends_with(end))
}

/// Masks all of a secret setting, and `password=…` inside any other.
pub(super) fn mask_setting(key: &str, value: &str) -> String {
    if names_secret(key) && !matches!(value, "" | "true" | "false") {
        return MASK.to_owned();
    }
    let separators = ['&', ';', '?', ' ', ','];
    let mut masked = String::new();
    let mut open_quote = None;
    for part in value.split_inclusive(separators) {
        if let Some(quote) = open_quote {
            open_quote = Some(quote).filter(|quote| !part.contains(*quote));
            continue;
        }
        let bare = part.trim_end_matches(separators);
        match bare.split_once('=').filter(|(name, _)| names_secret(name)) {
            Some((name, secret)) => {
                open_quote = ['"', '\''].into_iter().find(|quote| secret.matches(*quote).count() == 1);
                masked.extend([name, "=", MASK, part.get(bare.len()..).unwrap_or_default()]);
            }
            None => masked.push_str(part),
        }
    }
    masked
}

/// A statement without comments, and with only those quoted texts that `keep` gives back.
pub fn outline(statement: &str, keep: &dyn Fn(&str) -> Option<String>) -> String {
    let mut outline = String::new();
    let mut rest = statement;
    while let Some(start) = rest.chars().next() {
        let tail = rest.get(start.len_utf8()..).unwrap_or_default();
        rest = match start {
            '-' if tail.starts_with('-') => {
                tail.find('\n').and_then(|end| tail.get(end..)).unwrap_or_default()
            }
            '/' if tail.starts_with('*') => {
                outline.push(' ');
                words::after(tail, "*/").unwrap_or_default()
            }
            '`' | '\'' | '"' => {
                let (inside, after) = until_quote(tail, start);
                let kept = if start == '`' { Some(inside.to_owned()) } else { keep(inside) };
                outline.push(start);
                outline.push_str(kept.as_deref().unwrap_or(MASK));
                outline.push(start);
                after
            }
            _ => {
                outline.push(start);
                tail
            }
        };
    }
    outline
}

fn until_quote(text: &str, quote: char) -> (&str, &str) {
    let mut escaped = false;
    text.split_once(|character| {
        let closes = character == quote && !escaped;
        escaped = character == '\\' && !escaped;
        closes
    })
    .unwrap_or((text, ""))
}
