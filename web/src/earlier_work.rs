//! The user's own scenarios that something else replaced. They stay until the user removes them.

use crate::examples;
use crate::storage::{Refused, StorageArea};

const EARLIER: &str = "movelab.earlier";
/// The latest work of each tab that another tab wrote over.
const OTHER_TABS: &str = "movelab.other-tabs";
/// Stands between the earlier scenarios. No TOML holds it.
const SEPARATOR: &str = "\0";

pub fn all() -> Vec<String> {
    let mut texts = list(OTHER_TABS);
    let replaced = list(EARLIER);
    texts.retain(|text| !replaced.contains(text));
    texts.extend(replaced);
    texts
}

pub fn set_aside(text: &str) -> Result<(), Refused> {
    rewrite(EARLIER, Some(text), None)
}

/// Keeps what another tab had saved. It takes the place of `ours`, with which this tab goes on, so
/// tabs that take turns leave one entry each.
pub fn set_aside_for_other_tab(theirs: &str, ours: Option<&str>) -> Result<(), Refused> {
    rewrite(OTHER_TABS, Some(theirs), ours)
}

pub fn forget(text: &str) -> Result<(), Refused> {
    rewrite(EARLIER, None, Some(text)).and(rewrite(OTHER_TABS, None, Some(text)))
}

/// Newest first.
fn list(key: &str) -> Vec<String> {
    let joined = StorageArea::Local.read(key).unwrap_or_default();
    joined.split(SEPARATOR).filter(|text| !text.is_empty()).map(str::to_owned).collect()
}

fn rewrite(key: &str, added: Option<&str>, removed: Option<&str>) -> Result<(), Refused> {
    let added = added.filter(|text| !examples::is_example(text));
    if added.or(removed).is_none() {
        return Ok(());
    }
    let mut texts = list(key);
    texts.retain(|text| ![added, removed].contains(&Some(text)));
    if let Some(added) = added {
        texts.insert(0, added.to_owned());
    }
    StorageArea::Local.write(key, &texts.join(SEPARATOR))
}
