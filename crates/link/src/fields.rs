//! Named texts in one text. Each is a line `NAME BYTES`, then that many bytes and a line break.

use crate::LinkError;

pub(crate) fn write(all: &mut String, name: &str, value: &str) {
    all.extend([name, " ", &value.len().to_string(), "\n", value, "\n"]);
}

/// The first field of that name. Other names are passed over, so a later release can add some.
pub(crate) fn read<'a>(mut all: &'a str, wanted: &str) -> Result<Option<&'a str>, LinkError> {
    while !all.is_empty() {
        let (name, value, rest) = first(all).ok_or(LinkError::Damaged)?;
        if name == wanted {
            return Ok(Some(value));
        }
        all = rest;
    }
    Ok(None)
}

fn first(all: &str) -> Option<(&str, &str, &str)> {
    let (head, rest) = all.split_once('\n')?;
    let (name, length) = head.split_once(' ')?;
    let (value, rest) = rest.split_at_checked(length.parse().ok()?)?;
    Some((name, value, rest.strip_prefix('\n')?))
}
