//! Why a version of Hive cannot compile a statement.

use movelab_hive::HiveVersion;
use movelab_sql::release::Objection;
use movelab_text::{Lang, Text, messages};

use crate::parts::{self, Card, Tone};

messages! {
    title() = "The statement cannot be compiled", "语句无法编译";
    no_syntax(hive, sample) = "Hive {hive} does not take `{sample}`.", "Hive {hive} 不支持 `{sample}`。";
    reserved(hive, word) = "In Hive {hive}, `{word}` is a reserved word. As a name it needs backticks.", "在 Hive {hive} 中，`{word}` 是保留字，用作名称时必须加反引号。";
    no_type(word) = "Hive has no type `{word}` in this form. `varchar` and `char` need a length, and of the others only `decimal` may have one.", "Hive 没有这种写法的 `{word}` 类型。`varchar` 和 `char` 必须给出长度，其余类型中只有 `decimal` 可以带长度。";
    odd_name(word) = "`{word}` needs backticks, as does any name that starts with `_` or is not ASCII.",
        "`{word}` 必须加反引号。以 `_` 开头或含非 ASCII 字符的名称都是如此。";
}

pub fn why_refused(lang: Lang, hive: HiveVersion, objection: Objection, written: &str) -> Text {
    match objection {
        Objection::ReservedWord => reserved(lang, hive, written.to_lowercase()),
        Objection::Name => odd_name(lang, written),
        Objection::Type => no_type(lang, written.to_lowercase()),
        Objection::Phrase => no_syntax(lang, hive, written),
    }
}

pub(super) fn card(lang: Lang, hive: HiveVersion, objection: Objection, written: &str) -> Card {
    Card::new(title(lang), why_refused(lang, hive, objection, written))
        .answered(parts::refused(lang), Tone::Bad)
}
