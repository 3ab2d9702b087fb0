//! How a value that was typed as text is written in TOML.

use toml_edit::{InlineTable, Value};

use super::draft::OutputDraft;
use super::error::EditError;
use crate::schema::{Key, OutputKey, Shape};

/// As its key's kind is usually written. What is not of that kind stays text, for the reader to refuse.
pub(super) fn value(key: impl Key, text: &str) -> Value {
    match key.declaration().shape {
        Shape::Number => number_or_text(text),
        Shape::Flag => text.parse::<bool>().map_or_else(|_| text.into(), Value::from),
        Shape::OneOrList if !text.contains(',') => text.into(),
        Shape::List | Shape::OneOrList => text.split(',').collect(),
        Shape::Text | Shape::User | Shape::Acl | Shape::Section(_) | Shape::Nested => text.into(),
    }
}

/// The name and the value that an edit sets. No text can take the place of a section or of the steps.
pub(super) fn assignment(
    key: impl Key,
    text: Option<&str>,
) -> Result<(&'static str, Option<Value>), EditError> {
    let declaration = key.declaration();
    if !declaration.shape.is_plain() {
        return Err(EditError::Unreadable);
    }
    Ok((declaration.name, text.map(|text| value(key, text))))
}

pub(super) fn setting(text: &str) -> Value {
    text.parse::<bool>().map_or_else(|_| number_or_text(text), Value::from)
}

pub(super) fn outputs(files: &[OutputDraft]) -> Value {
    let pair = |key: OutputKey, text: &str| (key.name(), value(key, text));
    let output = |file: &OutputDraft| match &file.count {
        None => value(OutputKey::Size, &file.size),
        Some(count) => inline([pair(OutputKey::Size, &file.size), pair(OutputKey::Count, count)]),
    };
    files.iter().map(output).collect()
}

pub(super) fn list(items: &[String]) -> Value {
    items.iter().collect()
}

pub(super) fn inline<'a>(pairs: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    pairs.into_iter().collect::<InlineTable>().into()
}

/// A number if the text is exactly how that number is written, so that `022` stays `022`.
fn number_or_text(text: &str) -> Value {
    text.parse::<i64>()
        .ok()
        .filter(|number| number.to_string() == text)
        .map_or_else(|| text.into(), Value::from)
}
