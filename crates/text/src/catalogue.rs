//! Declaring a message once, with its languages side by side.

use std::fmt::Display;

use crate::text::is_han;
use crate::{Style, Text};

/// Declares messages as functions of a [`Lang`](crate::Lang), English first.
///
/// ```
/// use movelab_text::{Lang, messages};
///
/// messages! {
///     pub next = "Next", "下一步";
///     pub holds(path, count) = "`{path}` holds {count} {count|file|files}.", "`{path}` 下有 {count} 个文件。";
/// }
///
/// assert_eq!(next(Lang::Chinese), "下一步");
/// assert_eq!(holds(Lang::English, "/data", 1).plain(), "/data holds 1 file.");
/// ```
///
/// Without parentheses a message is a label, a `&'static str`. With them, even empty, it is a
/// [`Text`]: backticks enclose code, `{name}` inserts an [`Argument`], and `{name|one|other}` picks
/// a word by whether the argument is 1. A brace that no lower-case letter follows is itself.
///
/// A missing language, or a placeholder that names no argument, does not compile:
///
/// ```compile_fail
/// crate::messages! { moved(path) = "Moved {path}", "已移动 {file}"; }
/// ```
#[macro_export]
macro_rules! messages {
    ($($(#[$meta:meta])* $vis:vis $name:ident $(($($argument:ident),*))? = $english:literal, $chinese:literal;)*) => {
        $($crate::messages!(@one $(#[$meta])* $vis $name $(($($argument),*))? $english $chinese);)*
    };
    (@one $(#[$meta:meta])* $vis:vis $name:ident $english:literal $chinese:literal) => {
        $(#[$meta])*
        $vis fn $name(lang: $crate::Lang) -> &'static str {
            lang.pick($english, $chinese)
        }
    };
    (@one $(#[$meta:meta])* $vis:vis $name:ident ($($argument:ident),*) $english:literal $chinese:literal) => {
        $(#[$meta])*
        $vis fn $name(lang: $crate::Lang $(, $argument: impl $crate::Argument)*) -> $crate::Text {
            const NAMES: &str = concat!($(stringify!($argument), " "),*);
            const _: () = assert!(
                $crate::catalogue::is_well_formed($english, NAMES)
                    && $crate::catalogue::is_well_formed($chinese, NAMES),
                "a placeholder names no argument, or a backtick is not closed"
            );
            $crate::catalogue::fill(lang.pick($english, $chinese), NAMES, &[$(&$argument),*])
        }
    };
}

/// What a message can insert: anything that displays, taken letter for letter, or another [`Text`].
pub trait Argument {
    fn write(&self, style: Style, text: &mut Text);
}

impl<T: Display> Argument for T {
    fn write(&self, style: Style, text: &mut Text) {
        write_displayed(self, style, text);
    }
}

fn write_displayed(value: &dyn Display, style: Style, text: &mut Text) {
    text.push(style, &value.to_string());
}

impl Argument for Text {
    fn write(&self, style: Style, text: &mut Text) {
        match style {
            Style::Prose => text.append(self),
            Style::Code => text.push(style, &self.plain()),
        }
    }
}

impl Argument for &Text {
    fn write(&self, style: Style, text: &mut Text) {
        Text::write(self, style, text);
    }
}

/// Only the template is searched for backticks and braces, so an argument can never become markup.
#[doc(hidden)]
#[inline(never)]
pub fn fill(template: &str, names: &str, arguments: &[&dyn Argument]) -> Text {
    let mut text = Text::default();
    for (run, style) in template.split('`').zip([Style::Prose, Style::Code].into_iter().cycle()) {
        let mut pieces = run.split('{');
        text.push(style, pieces.next().unwrap_or_default());
        for piece in pieces {
            let (placeholder, rest) = piece.split_once('}').unwrap_or_default();
            let (name, words) = placeholder.split_once('|').unwrap_or((placeholder, ""));
            let Some((_, argument)) = names.split(' ').zip(arguments).find(|(known, _)| *known == name)
            else {
                text.push(style, "{");
                text.push(style, piece);
                continue;
            };
            match words.split_once('|') {
                Some((one, other)) => text.push(style, if is_one(*argument) { one } else { other }),
                None => {
                    let mut written = Text::default();
                    argument.write(style, &mut written);
                    text.close_gap_before(&written);
                    text.append(&written);
                }
            }
            let joined = rest.strip_prefix(' ').filter(|rest| rest.starts_with(is_han) && text.ends_in_han());
            text.push(style, joined.unwrap_or(rest));
        }
    }
    text
}

fn is_one(argument: &dyn Argument) -> bool {
    let mut text = Text::default();
    argument.write(Style::Prose, &mut text);
    text.plain() == "1"
}

#[doc(hidden)]
pub const fn is_well_formed(template: &str, names: &str) -> bool {
    let mut rest = template.as_bytes();
    let mut in_code = false;
    while let [first, tail @ ..] = rest {
        match (first, tail) {
            (b'`', _) => in_code = !in_code,
            (b'{', [b'a'..=b'z', ..]) if !starts_with_name(tail, names.as_bytes()) => return false,
            _ => {}
        }
        rest = tail;
    }
    !in_code
}

/// `names` has a space after each name.
const fn starts_with_name(placeholder: &[u8], mut names: &[u8]) -> bool {
    let mut unmatched = placeholder;
    while let [letter, later @ ..] = names {
        unmatched = match (letter, unmatched) {
            (b' ', [b'}' | b'|', ..]) => return true,
            (b' ', _) => placeholder,
            (_, [first, tail @ ..]) if *first == *letter => tail,
            _ => &[],
        };
        names = later;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lang;

    messages! {
        holds(path, count) = "`{path}` holds {count} {count|file|files}", "`{path}` 下有 {count} 个文件";
        because(reason) = "Write `{ size = 1 }`: {reason}", "请写成 `{ size = 1 }`：{reason}";
    }

    fn marked(text: &Text) -> String {
        let mark = |span: &crate::Span| match span.style {
            Style::Prose => span.text.clone(),
            Style::Code => format!("<{}>", span.text),
        };
        text.spans().iter().map(mark).collect()
    }

    #[test]
    fn a_message_has_code_plurals_and_both_languages() {
        assert_eq!(marked(&holds(Lang::English, "/a", 1)), "</a> holds 1 file");
        assert_eq!(marked(&holds(Lang::English, "/a", 21)), "</a> holds 21 files");
        assert_eq!(marked(&holds(Lang::Chinese, "/a", 2)), "</a> 下有 2 个文件");
    }

    #[test]
    fn a_space_beside_a_placeholder_never_parts_two_chinese_words() {
        let sentence = |paths: &str| fill("缺少 {paths} 中的数据", "paths", &[&paths]).plain();
        assert_eq!(sentence("a 及另外 2 项"), "缺少 a 及另外 2 项中的数据");
        assert_eq!(sentence("目录 a"), "缺少目录 a 中的数据");
        assert_eq!(marked(&holds(Lang::Chinese, "/数据", 2)), "</数据> 下有 2 个文件");
    }

    #[test]
    fn an_argument_is_never_markup() {
        assert_eq!(marked(&holds(Lang::English, "/`a`{count}", 0)), "</`a`{count}> holds 0 files");
    }

    #[test]
    fn a_message_inside_another_keeps_its_code() {
        let text = because(Lang::English, holds(Lang::English, "/a", 1));
        assert_eq!(marked(&text), "Write <{ size = 1 }>: </a> holds 1 file");
    }

    #[test]
    fn a_placeholder_must_name_a_whole_argument() {
        assert!(is_well_formed("`{path}` {count|a|b} { x }", "path count "));
        assert!(!is_well_formed("{pat}", "path "));
        assert!(!is_well_formed("{paths}", "path "));
        assert!(!is_well_formed("`{path}", "path "));
    }
}
