//! Catches `Alice` for `alice`. HDFS would take her for a stranger, and the run would show a refusal
//! that the author never meant.

use std::collections::{BTreeMap, BTreeSet};

use movelab_hdfs::SUPERUSER;

use super::Result;
use super::field::{Field, Record};
use crate::{ScenarioErrorKind, User};

const USER_KEYS: [&str; 3] = ["user", "through", "owner"];

pub(super) fn check(top: &Record<'_>, users: &[User]) -> Result<()> {
    let listed: BTreeSet<&str> = users.iter().map(|user| user.name.as_str()).chain([SUPERUSER]).collect();
    let by_look: BTreeMap<String, &str> = listed.iter().map(|name| (look(name), *name)).collect();
    let records = [top.get("hdfs").and_then(Field::members), top.get("steps").and_then(Field::items)];
    let fields = records.iter().flatten().flatten().filter_map(Field::members).flatten();
    for field in fields.filter(|field| USER_KEYS.contains(&field.name.as_str())) {
        let found = field.account()?;
        if let Some(twin) = by_look.get(&look(&found)).filter(|_| !listed.contains(found.as_str())) {
            return Err(field.error(ScenarioErrorKind::AlmostUser { found, listed: (*twin).to_owned() }));
        }
    }
    Ok(())
}

/// The name in narrow lower-case letters, without a closing full stop.
fn look(name: &str) -> String {
    let narrow = |letter: char| match letter {
        '！'..='～' => {
            char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!')).unwrap_or(letter)
        }
        _ => letter,
    };
    name.trim_end_matches(['.', '。']).chars().map(narrow).flat_map(char::to_lowercase).collect()
}
