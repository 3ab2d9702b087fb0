//! What differs between two moments of the file systems, folded so that a person can read it.

use movelab_hdfs::{Attributes, FileSystem, InodeId, Node, View, sort_by_key};

use crate::card::attributes;
use crate::names::short_path;
use crate::{Lang, Text, messages, number, size};

/// Of the files in one directory that changed in one way, more than this many become one line.
const MAX_ALIKE: usize = 3;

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
pub(crate) struct Change {
    pub verb: &'static str,
    pub path: String,
    pub details: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Removed,
    Changed,
    Replaced,
    Moved,
    New,
}

const KINDS: usize = Kind::New as usize + 1;

/// One name, as it was and as it is.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: Option<Node<'a>>,
    new: Option<Node<'a>>,
}

/// A change, before it is put into words.
#[derive(Debug)]
pub(crate) struct Difference {
    kind: Kind,
    old: Option<InodeId>,
    new: Option<InodeId>,
    is_directory: bool,
    /// How many more files of its directory it stands for.
    others: usize,
    region: Region,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Region {
    Root,
    Tmp,
    UnderTmp,
    Scratch,
    Elsewhere,
}

impl Region {
    fn of_entry(self, name: &str) -> Self {
        match self {
            Self::Root if name == "tmp" => Self::Tmp,
            Self::Root => Self::Elsewhere,
            Self::Tmp if name.starts_with("hive") => Self::Scratch,
            Self::Tmp => Self::UnderTmp,
            _ => self,
        }
    }
}

impl Pair<'_> {
    fn difference(self, kind: Kind, region: Region) -> Difference {
        let (old, new) = (self.old.map(Node::id), self.new.map(Node::id));
        Difference { kind, old, new, is_directory: self.is_directory(), others: 0, region }
    }

    fn is_directory(self) -> bool {
        self.new.or(self.old).is_some_and(Node::is_directory)
    }
}

impl Difference {
    /// A directory that Hive keeps for its sessions, which every first statement makes.
    pub(crate) fn is_scratch(&self) -> bool {
        self.region == Region::Scratch && self.kind == Kind::New && self.is_directory
    }

    pub(crate) fn described(&self, lang: Lang, before: View, after: View) -> Option<Change> {
        let (old, new) = (self.old.and_then(|id| before.node(id)), self.new.and_then(|id| after.node(id)));
        let mut change = describe(lang, self.kind, Pair { old, new }, before)?;
        if self.others > 0 {
            change.details = and_more(lang, change.details, number(self.others as u64));
        }
        Some(change)
    }
}

pub(crate) fn between(lang: Lang, before: View, after: View) -> Vec<Change> {
    differences(before, after).iter().filter_map(|it| it.described(lang, before, after)).collect()
}

/// Those under `/tmp` come last: they are mostly Hive's scratch directories.
pub(crate) fn differences(before: View, after: View) -> Vec<Difference> {
    let mut found = Vec::new();
    for system in after.file_systems() {
        let root = Pair { old: Some(before.root(system)), new: Some(after.root(system)) };
        let mut waiting =
            vec![(root, if *system == FileSystem::Hdfs { Region::Root } else { Region::Elsewhere })];
        while let Some((directory, region)) = waiting.pop() {
            let kind = kind_of(directory, before, after);
            found.extend(kind.map(|kind| directory.difference(kind, region)));
            if matches!(kind, Some(Kind::Removed | Kind::Moved)) {
                continue;
            }
            let (mut gone, mut present) = (Vec::new(), Vec::new());
            let mut files: [Vec<Difference>; KINDS] = Default::default();
            for_each_entry(directory, &mut |pair| {
                let region = || region.of_entry(pair.new.or(pair.old).map_or("", Node::name));
                if pair.is_directory() {
                    if pair.new.is_some() { &mut present } else { &mut gone }.push((pair, region()));
                } else if let Some(kind) = kind_of(pair, before, after)
                    && let Some(alike) = files.get_mut(kind as usize)
                {
                    add_file(alike, pair.difference(kind, region()));
                }
            });
            found.extend(files.into_iter().flatten());
            gone.append(&mut present);
            waiting.extend(gone.into_iter().rev());
        }
    }
    sort_by_key(&mut found, |it| matches!(it.region, Region::UnderTmp | Region::Scratch));
    found
}

fn add_file(alike: &mut Vec<Difference>, file: Difference) {
    match alike.as_mut_slice() {
        [first] if first.others > 0 => first.others += 1,
        [first, rest @ ..] if rest.len() + 1 == MAX_ALIKE => {
            first.others = MAX_ALIKE;
            alike.truncate(1);
        }
        _ => alike.push(file),
    }
}

fn for_each_entry<'a>(Pair { old, new }: Pair<'a>, visit: &mut dyn FnMut(Pair<'a>)) {
    if let Some((old, new)) = old.zip(new).filter(|(old, new)| old.id() == new.id()) {
        return old.children_until(new).for_each(|[old, new]| visit(Pair { old, new }));
    }
    let child = |parent: Option<Node<'a>>, node: Node| parent?.child(node.name());
    for node in old.into_iter().flat_map(Node::children).filter(|node| child(new, *node).is_none()) {
        visit(Pair { old: Some(node), new: None });
    }
    for node in new.into_iter().flat_map(Node::children) {
        visit(Pair { old: child(old, node), new: Some(node) });
    }
}

fn kind_of(pair: Pair, before: View, after: View) -> Option<Kind> {
    match (pair.old, pair.new) {
        (Some(old), Some(new)) if old.id() == new.id() => {
            (old.attributes() != new.attributes()).then_some(Kind::Changed)
        }
        (_, Some(new)) if before.node(new.id()).is_some() => Some(Kind::Moved),
        (Some(_), Some(_)) => Some(Kind::Replaced),
        // The directories that mirror a path in the trash are no news.
        (None, Some(new)) if new.is_directory() && new.ancestors().any(|node| node.name() == ".Trash") => {
            None
        }
        (None, Some(_)) => Some(Kind::New),
        (Some(old), None) => after.node(old.id()).is_none().then_some(Kind::Removed),
        (None, None) => None,
    }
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
pub(crate) fn difference(lang: Lang, old: &Attributes, new: &Attributes) -> Text {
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
