//! What `set`, `set -v` and `hdfs getconf` print, from the Hive CLI, Beeline or Spark.

use movelab_hive::HiveVersion;

use crate::commands::Asked;
use crate::{Reader, SettingFacts, secrets, words};

const HADOOP_PREFIXES: [&str; 12] = [
    "hive.",
    "hadoop.",
    "dfs.",
    "fs.",
    "mapred.",
    "mapreduce.",
    "yarn.",
    "tez.",
    "spark.",
    "javax.",
    "env:",
    "system:",
];

pub(super) fn read(reader: &mut Reader, text: &str) -> bool {
    let asked = reader.asked == Asked::Settings;
    let is_heading = text == "set" || text.starts_with("key") && text.ends_with("value") && asked;
    if is_heading || text.strip_suffix(" is undefined").is_some_and(is_key) {
        return true;
    }
    // Beeline's CSV formats quote the line.
    let text =
        ['\'', '"'].iter().find_map(|quote| text.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(text);
    if let Some((key, value)) = as_in_yaml_or_json(text) {
        set(reader, key, value);
        return true;
    }
    let columns = || text.split_once(['|', '\t']).filter(|(key, _)| asked || is_of_hadoop(key));
    let pair = text.split_once('=').filter(|(key, _)| is_key(key.trim_end())).or_else(columns);
    match (pair.map(|(key, value)| (key.trim(), value.trim())), &reader.asked) {
        (Some((_, "<undefined>")), _) => {}
        (Some((key, value)), _) if is_key(key) && (asked || is_dotted(key)) => {
            let value = if asked { value } else { value.strip_suffix(';').unwrap_or(value) };
            set(reader, key, value);
        }
        (_, Asked::Setting(key)) if !text.contains(' ') => {
            set(reader, &key.clone(), text);
            reader.asked = Asked::Nothing;
        }
        _ => return false,
    }
    true
}

/// Only for a setting of the model, since loggers have such names too.
fn as_in_yaml_or_json(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(':')?;
    let [key, value] = [key, value].map(|part| part.trim_matches([' ', '"', '\'', ',']));
    is_modelled_setting(key).then_some((key, value))
}

/// Whether the line starts like a setting that no sentence or condition would.
pub(super) fn is_of_hadoop(text: &str) -> bool {
    words::starts_with_any(text, &HADOOP_PREFIXES) && is_key(words::before(text, &['=']).trim_end())
}

fn is_key(key: &str) -> bool {
    key.starts_with(|start: char| start.is_ascii_alphabetic() || start == '_')
        && key.chars().all(|character| character.is_ascii_alphanumeric() || "._-:*$".contains(character))
}

/// `t.id` is more likely a column.
fn is_dotted(key: &str) -> bool {
    key.find(['.', ':']).is_some_and(|dot| dot > 1)
}

/// The last value in the paste wins.
pub(super) fn set(reader: &mut Reader, key: &str, value: &str) {
    let key = key.strip_prefix("hiveconf:").unwrap_or(key);
    let line = reader.line;
    let value = secrets::mask_setting(key, value);
    if key == "system:user.name" {
        reader.paste.progress.process_user = words::name(&value);
    }
    if key.contains(':') {
        reader.script.variables.insert(key.to_owned(), value);
    } else if is_key(key) && reader.paste.settings.get(key).is_none_or(|old| old.line <= line) {
        reader.paste.settings.insert(key.to_owned(), SettingFacts { line, value });
    }
}

/// Only these settings of a paste go into its scenario.
pub fn is_modelled_setting(key: &str) -> bool {
    HiveVersion::ALL.into_iter().any(|hive| movelab_hive::settings::is_known(hive, key))
}
