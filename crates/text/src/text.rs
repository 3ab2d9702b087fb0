//! A sentence as runs of prose and code. It is never markup, so nothing in it needs parsing again.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Prose,
    /// A path, a setting or anything else that is typed letter for letter.
    Code,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub style: Style,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    spans: Vec<Span>,
}

pub(crate) fn is_han(letter: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&letter)
}

impl Text {
    pub fn code(text: &str) -> Self {
        Self::styled(Style::Code, text)
    }

    fn styled(style: Style, text: &str) -> Self {
        let mut styled = Self::default();
        styled.push(style, text);
        styled
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The characters alone, for a terminal or an attribute.
    pub fn plain(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }

    pub fn push(&mut self, style: Style, text: &str) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.push_str(text),
            _ => self.spans.push(Span { style, text: text.to_owned() }),
        }
    }

    pub fn append(&mut self, other: &Self) {
        for span in &other.spans {
            self.push(span.style, &span.text);
        }
    }

    pub(crate) fn ends_in_han(&self) -> bool {
        self.spans.last().is_some_and(|last| last.style == Style::Prose && last.text.ends_with(is_han))
    }

    /// Chinese has a space beside Latin letters and digits, and none between its own words.
    pub(crate) fn close_gap_before(&mut self, next: &Self) {
        let is_chinese =
            next.spans.first().is_some_and(|it| it.style == Style::Prose && it.text.starts_with(is_han));
        let has_gap =
            |last: &&mut Span| last.text.strip_suffix(' ').is_some_and(|before| before.ends_with(is_han));
        self.spans.last_mut().filter(|last| is_chinese && has_gap(last)).map(|last| last.text.pop());
    }

    /// The parts that are not empty, with `separator` between them.
    pub fn join(parts: &[Self], separator: &str) -> Self {
        let mut joined = Self::default();
        for part in parts.iter().filter(|part| !part.is_empty()) {
            if !joined.is_empty() {
                joined.push(Style::Prose, separator);
            }
            joined.append(part);
        }
        joined
    }
}

impl From<&str> for Text {
    fn from(prose: &str) -> Self {
        Self::styled(Style::Prose, prose)
    }
}

impl From<String> for Text {
    fn from(prose: String) -> Self {
        prose.as_str().into()
    }
}
