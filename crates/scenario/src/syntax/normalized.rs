//! Makes TOML of the text as people save and type it.

use toml_edit::Value;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// No-break, wide and zero-width spaces, which web pages and input methods put between words.
const ODD_SPACES: [char; 5] = ['\u{a0}', '\u{202f}', '\u{3000}', '\u{200b}', '\u{feff}'];

/// The text with no byte order mark or Markdown fence, with `\n` for line ends, and with quotes put
/// around values such as `32MB`, `022` and `TRUE`, which have one meaning but which TOML refuses bare.
#[derive(Clone)]
pub(super) struct NormalizedText {
    text: String,
    /// Where in `text` a quote was added.
    added: Vec<usize>,
    /// Where in `text` each line but the first starts.
    line_starts: Vec<usize>,
}

impl NormalizedText {
    pub fn new(written: &str) -> Self {
        let written = written.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let written = without_fence(&written).unwrap_or(written);
        let mut normalized =
            Self { text: String::with_capacity(written.len()), added: Vec::new(), line_starts: Vec::new() };
        // For each open bracket, whether it is a list of values.
        let mut lists: Vec<bool> = Vec::new();
        let mut after_equals = false;
        let mut bare = String::new();
        for token in Source::new(&written).lex() {
            let text = written.get(token.span().start()..token.span().end()).unwrap_or_default();
            let spaced = (token.kind() == TokenKind::Atom).then(|| text.replace(ODD_SPACES, " "));
            let text = spaced.as_deref().unwrap_or(text);
            let is_value = after_equals || lists.last() == Some(&true);
            match token.kind() {
                TokenKind::Atom | TokenKind::Dot if is_value => bare.push_str(text),
                TokenKind::Whitespace if bare.is_empty() => normalized.text.push_str(text),
                TokenKind::Whitespace => bare.push_str(text),
                kind => {
                    normalized.push_bare(&std::mem::take(&mut bare), after_equals);
                    normalized.text.push_str(text);
                    after_equals = kind == TokenKind::Equals;
                    match kind {
                        TokenKind::LeftSquareBracket => lists.push(is_value),
                        TokenKind::LeftCurlyBracket => lists.push(false),
                        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(lists.pop()),
                        _ => {}
                    }
                }
            }
        }
        normalized.push_bare(&bare, after_equals);
        normalized.line_starts = normalized.text.match_indices('\n').map(|(at, _)| at + 1).collect();
        normalized
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn push_bare(&mut self, bare: &str, stands_alone: bool) {
        let (indent, bare) = bare.split_at(bare.len() - bare.trim_start().len());
        self.text.push_str(indent);
        let (value, blanks) = bare.split_at(bare.trim_end().len());
        let is_boolean = value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false");
        // In a list, `000` is more likely the end of `1,000` than a value.
        let is_quantity = value.starts_with(|first: char| first.is_ascii_digit())
            && (stands_alone || value.ends_with(char::is_alphabetic))
            && value.chars().all(|letter| letter.is_ascii_alphanumeric() || " .".contains(letter));
        if !(is_boolean || is_quantity) || value.parse::<Value>().is_ok() {
            return self.text.push_str(bare);
        }
        self.added.extend([self.text.len(), self.text.len() + value.len() + 1]);
        self.text.extend(["\"", value, "\"", blanks]);
    }

    /// The line and column, from 1, at which the user sees this byte of `text`.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = self.text.get(..offset).unwrap_or(&self.text);
        let lines_before = self.line_starts.partition_point(|start| *start <= before.len());
        let start = self.line_starts.get(..lines_before).and_then(<[usize]>::last).map_or(0, |start| *start);
        let added_before = |end: usize| self.added.partition_point(|at| *at < end);
        let added = added_before(before.len()) - added_before(start);
        (lines_before + 1, before.get(start..).unwrap_or_default().chars().count() + 1 - added)
    }
}

/// What a pasted Markdown code block holds, on the same lines as before.
fn without_fence(text: &str) -> Option<String> {
    let (before, rest) = text.split_once("```").filter(|(before, _)| before.trim().is_empty())?;
    let (_language, inside) = rest.trim_end().strip_suffix("```")?.split_once('\n')?;
    Some([before, "\n", inside].concat())
}
