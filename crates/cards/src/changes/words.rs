//! A difference, put into words.

use movelab_hdfs::{Attributes, View};
use movelab_text::{Lang, Text, messages, number, size};

use super::{Difference, Kind, Pair, differences};
use crate::attributes;
use crate::names::short_path;

messages! {
    new = "New", "新增";
    moved = "Moved", "移入";
    replaced = "Replaced", "替换";
    changed = "Changed", "修改";
    removed = "Removed", "删除";
    moved_from(path) = "from `{path}`", "来自 `{path}`";
    with_files(count) = "with {count} {count|file|files}", "含 {count} 个文件";
    and_more(details, count) = "{details}, and {count} more files beside it", "{details}，同目录下另有 {count} 个文件";
    from_to(before, after) = "`{before}` → `{after}`", "`{before}` → `{after}`";
    none = "none", "无";
    zone = "zone", "加密区";
    name_quota = "name quota", "名称配额";
    space_quota = "space quota", "空间配额";
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub verb: &'static str,
    pub path: String,
    pub details: Text,
}

impl Difference {
    pub fn described(&self, lang: Lang, before: View, after: View) -> Option<Change> {
        let (old, new) = (self.old.and_then(|id| before.node(id)), self.new.and_then(|id| after.node(id)));
        let mut change = describe(lang, self.kind, Pair { old, new }, before)?;
        if self.others > 0 {
            change.details = and_more(lang, change.details, number(self.others as u64));
        }
        Some(change)
    }
}

pub fn between(lang: Lang, before: View, after: View) -> Vec<Change> {
    differences(before, after).iter().filter_map(|it| it.described(lang, before, after)).collect()
}

fn describe(lang: Lang, kind: Kind, pair: Pair, before: View) -> Option<Change> {
    let node = pair.new.or(pair.old)?;
    let bytes = node.file().map(|file| Text::from(size(file.size))).unwrap_or_default();
    let status = || {
        let owned = Some(node.attributes()).filter(|owned| !owned.owner.is_empty());
        Text::join(
            &[bytes.clone(), owned.map(|owned| Text::code(&attributes(owned))).unwrap_or_default()],
            ", ",
        )
    };
    let (verb, details) = match kind {
        Kind::New => (new(lang), status()),
        Kind::Replaced => (replaced(lang), status()),
        Kind::Moved => (moved(lang), moved_from(lang, short_path(&before.node(node.id())?.path()))),
        Kind::Changed => (changed(lang), difference(lang, pair.old?.attributes(), node.attributes())),
        Kind::Removed if node.is_directory() => {
            (removed(lang), with_files(lang, number(node.summary().files)))
        }
        Kind::Removed => (removed(lang), bytes),
    };
    Some(Change { verb, path: short_path(&node.path()), details })
}

/// Each attribute that differs, as `750 → 775`.
pub fn difference(lang: Lang, old: &Attributes, new: &Attributes) -> Text {
    let listed = |attributes: &Attributes| {
        let acl: Vec<String> = attributes.acl.iter().map(ToString::to_string).collect();
        [
            attributes.mode.octal(),
            format!("{}:{}", attributes.owner, attributes.group),
            acl.join(","),
            attributes.zone.as_deref().unwrap_or_default().to_owned(),
            attributes.name_quota.map(number).unwrap_or_default(),
            attributes.space_quota.map(size).unwrap_or_default(),
        ]
    };
    let labels = ["", "", "ACL", zone(lang), name_quota(lang), space_quota(lang)];
    let or_none = |value: String| if value.is_empty() { none(lang).to_owned() } else { value };
    let differences = (labels.into_iter().zip(listed(old).into_iter().zip(listed(new))))
        .filter(|(_, (old, new))| old != new)
        .map(|(label, (old, new))| {
            Text::join(&[label.into(), from_to(lang, or_none(old), or_none(new))], " ")
        });
    Text::join(&differences.collect::<Vec<_>>(), ", ")
}
