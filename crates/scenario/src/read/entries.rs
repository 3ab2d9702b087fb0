//! Reads `[hdfs]`, `[local]` and `[objects]`.

use std::collections::BTreeSet;

use movelab_hdfs::{AclEntry, FileSystem, Mode, Name, Path, Seed, SeedError};

use super::field::{Field, Record};
use super::totals::Totals;
use super::{Distinct, Result};
use crate::start::{Obstacle, default_tmp, starting_storage};
use crate::{Conflict, Entry, Limit, Scenario, ScenarioErrorKind, Wanted};

const HDFS_KEYS: &[&str] =
    &["size", "owner", "group", "mode", "acl", "zone", "count", "block_size", "name_quota", "space_quota"];

struct Section {
    key: &'static str,
    entry_keys: &'static [&'static str],
    expected: Wanted,
    /// The path as the model names it, if it belongs in this section.
    place: fn(Path) -> Option<Path>,
}

const SECTIONS: [Section; 3] = [
    Section {
        key: "hdfs",
        entry_keys: HDFS_KEYS,
        expected: Wanted::AbsolutePath,
        place: |path| path.is_on_hdfs().then(|| path.without_scheme()),
    },
    Section {
        key: "local",
        entry_keys: &["size", "count", "read_only"],
        expected: Wanted::AbsolutePath,
        place: |path| {
            matches!(path.scheme(), None | Some("file"))
                .then(|| FileSystem::Local.root().with_path(path.path()))
        },
    },
    Section {
        key: "objects",
        entry_keys: &["size", "count"],
        expected: Wanted::ObjectUrl,
        place: |path| {
            Some(path).filter(|path| {
                path.authority().is_some() && matches!(path.file_system(), Some(FileSystem::Store(_)))
            })
        },
    },
];

/// The entries of all three sections, parents first, each with the place where it is declared.
pub(super) fn read<'a>(top: &Record<'a>, totals: &mut Totals) -> Result<Vec<(Field<'a>, Entry)>> {
    let mut entries = Vec::new();
    let mut declared = Distinct::default();
    let mut parents = BTreeSet::new();
    for section in &SECTIONS {
        for field in top.read(section.key, Field::table)?.unwrap_or_default() {
            field.refuse_top_level_key()?;
            field.within(Limit::PathLength, field.name.chars().count() as u64)?;
            let path = absolute_path(&field.name).and_then(section.place);
            let path = path.ok_or_else(|| field.wrong_key(section.expected))?;
            declared.add(&field, path.as_str())?;
            let entry = entry(&field.record(section.entry_keys, Wanted::Entry)?, path)?;
            add_to_totals(&field, &entry, parents.insert(entry.path.parent()), totals)?;
            entries.push((field, entry));
        }
    }
    let (path, seed) = default_tmp();
    if !declared.0.contains(path.as_str()) {
        entries.push((top.whole.clone(), Entry { path, count: None, seed }));
    }
    entries.sort_by_key(|(_, entry)| entry.path.depth());
    Ok(entries)
}

/// A bucket with no path is its root.
pub(super) fn absolute_path(text: &str) -> Option<Path> {
    let path = Path::parse(text.trim()).ok()?;
    let path = if path.path().is_empty() && path.authority().is_some() { path.with_path("/") } else { path };
    Some(path).filter(|path| path.is_absolute() && path.file_system().is_some())
}

pub(super) fn check_length(field: &Field<'_>, path: &Path) -> Result<()> {
    field.within(Limit::Depth, path.depth() as u64)?;
    field.within(Limit::PathLength, path.path().encode_utf16().count() as u64)?;
    field.within(Limit::NameBytes, path.names().map(str::len).max().unwrap_or(0) as u64)
}

fn entry(record: &Record<'_>, path: Path) -> Result<Entry> {
    let name = |key: &str| record.read(key, |field| field.account().map(Name::from));
    let seed = Seed {
        size: record.read("size", Field::size)?,
        block_size: record.read("block_size", positive_size)?,
        owner: name("owner")?,
        group: name("group")?,
        mode: record.read("mode", |field| field.parsed(Wanted::Mode, mode))?,
        acl: record.read("acl", |field| field.list(acl))?.unwrap_or_default().concat(),
        zone: name("zone")?,
        name_quota: record.read("name_quota", |field| field.whole_number(1))?,
        space_quota: record.read("space_quota", Field::size)?,
        read_only: record.read("read_only", Field::boolean)?.unwrap_or(false),
    };
    let count = record.read("count", |field| field.whole_number(1))?;
    let (is_file, has_star) = (seed.size.is_some(), path.path().contains('*'));
    let conflicts = [
        ("size", path.is_root(), Conflict::RootIsDirectory),
        ("count", !has_star, Conflict::CountWithoutStar),
        ("block_size", !is_file, Conflict::OnlyForFiles),
        ("zone", is_file, Conflict::OnlyForDirectories),
        ("name_quota", is_file, Conflict::OnlyForDirectories),
        ("space_quota", is_file, Conflict::OnlyForDirectories),
        ("acl", is_file && seed.acl.iter().any(AclEntry::is_default), Conflict::DefaultAclOnFile),
    ];
    for (key, applies, conflict) in conflicts {
        if let Some(field) = record.get(key).filter(|_| applies) {
            return Err(field.key_error(ScenarioErrorKind::Conflict(conflict)));
        }
    }
    if has_star && count.is_none() {
        return Err(record.whole.key_error(ScenarioErrorKind::Conflict(Conflict::StarWithoutCount)));
    }
    Ok(Entry { path, count, seed })
}

fn positive_size(field: &Field<'_>) -> Result<u64> {
    Some(field.size()?).filter(|size| *size > 0).ok_or_else(|| field.wrong(Wanted::WholeNumber { least: 1 }))
}

/// Octal digits, or the letters that `-ls` prints.
fn mode(text: &str) -> Option<Mode> {
    let letters = text
        .get(text.len().saturating_sub(9)..)
        .filter(|_| text.len() == 9 || text.len() == 10 && text.starts_with(['d', '-']));
    match letters {
        Some(letters) => (0..=0o1777).map(Mode::new).find(|mode| mode.to_string() == letters),
        None => Mode::parse_octal(if text == "0" { "000" } else { text }),
    }
}

fn acl(field: &Field<'_>) -> Result<Vec<AclEntry>> {
    field.parsed(Wanted::Acl, |text| {
        let specs: Vec<&str> =
            text.split([',', '，', '\n']).map(str::trim).filter(|spec| !spec.is_empty()).collect();
        if specs.is_empty() { Some(Vec::new()) } else { AclEntry::parse_list(&specs.join(",")).ok() }
    })
}

fn add_to_totals(field: &Field<'_>, entry: &Entry, has_new_parent: bool, totals: &mut Totals) -> Result<()> {
    let count = entry.count.unwrap_or(1);
    if let Some(size) = entry.seed.size {
        totals.add_files(field, count, size)?;
    }
    let path = entry.paths().next().unwrap_or_else(Path::root);
    check_length(field, &path)?;
    let repeated = entry.path.names().skip_while(|name| !name.contains('*')).count().max(1);
    let implied = if has_new_parent { path.depth().saturating_sub(repeated) } else { 0 };
    totals.add(field, Limit::Directories, 1, implied as u64)?;
    totals.add(
        field,
        Limit::Directories,
        count,
        (repeated - usize::from(entry.seed.size.is_some())) as u64,
    )?;
    totals.add(field, Limit::PathBytes, count, path.as_str().len() as u64)
}

/// Lays the tree down once, to find the entries and tables that are in each other's way.
pub(super) fn check_together(
    scenario: &Scenario,
    root: &Field<'_>,
    entries: &[Field<'_>],
    tables: &[Field<'_>],
) -> Result<()> {
    let most = if counts_may_overlap(scenario) { usize::MAX } else { 1 };
    let (field, error) = match starting_storage(scenario, &scenario.conf(), most).1 {
        None => return Ok(()),
        Some(Obstacle::Table(index, SeedError::Exists)) => {
            let location =
                scenario.tables.get(index).map(|table| table.location.to_string()).unwrap_or_default();
            let kind = ScenarioErrorKind::Conflict(Conflict::LocationIsFile(location));
            return Err(tables.get(index).unwrap_or(root).key_error(kind));
        }
        Some(Obstacle::Table(index, error)) => (tables.get(index).unwrap_or(root), error),
        Some(Obstacle::Entry(index, error)) => (entries.get(index).unwrap_or(root), error),
    };
    Err(field.key_error(match error {
        SeedError::InvalidPath => {
            ScenarioErrorKind::Wrong { expected: Wanted::AbsolutePath, found: field.name.clone() }
        }
        SeedError::UnderFile(file) => {
            ScenarioErrorKind::Conflict(Conflict::InsideFile(file.path().to_owned()))
        }
        SeedError::NestedZone(zone) => {
            ScenarioErrorKind::Conflict(Conflict::InsideZone(zone.path().to_owned()))
        }
        SeedError::NeedsDirectory => ScenarioErrorKind::Conflict(Conflict::OnlyForDirectories),
        SeedError::Exists => ScenarioErrorKind::Duplicate(field.name.clone()),
        SeedError::Acl(refusal) => {
            ScenarioErrorKind::Conflict(Conflict::AclRefused(refusal.message().to_owned()))
        }
    }))
}

/// Unless some other path starts as a counted one does, the first of its paths stands for them all.
fn counts_may_overlap(scenario: &Scenario) -> bool {
    let entries = scenario.entries.iter().map(|entry| entry.path.as_str());
    let paths = entries.chain(scenario.tables.iter().map(|table| table.location.as_str()));
    let mut stems: Vec<(&str, bool)> =
        paths.map(|path| path.split_once('*').map_or((path, false), |(stem, _)| (stem, true))).collect();
    stems.sort();
    stems
        .iter()
        .zip(stems.iter().skip(1))
        .any(|((stem, counted), (next, _))| *counted && next.starts_with(stem))
}
