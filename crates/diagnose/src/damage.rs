//! What the failed statement had already removed when it stopped, and where that may still be.

use std::collections::BTreeMap;

use movelab_fixes::change::shell_word;
use movelab_hdfs::settings::TRASH_INTERVAL;
use movelab_hdfs::{FileSystem, Path};
use movelab_hive::staging_names::{RESULT_PREFIX, staging_depth};
use movelab_scenario::Run;

use crate::Likeness;
use crate::quotas::FILLER;
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    /// The directory whose files went.
    pub directory: Path,
    /// The run did this. Otherwise the statement is only of a kind that does.
    pub is_certain: bool,
    /// How many listed files, and their bytes. `None` if no listing showed them.
    pub listed: Option<(usize, u64)>,
    /// Where the trash would hold them. `None` if it is off or was passed by.
    pub trash: Option<Path>,
    /// The run put them there. Otherwise the paste does not say whether the trash is on.
    pub is_in_trash: bool,
    /// The new data, where it is still whole.
    pub new_data: Option<Path>,
    /// The file to load, if it lay among the old files and went with them.
    pub lost_source: Option<Path>,
}

impl Damage {
    pub(super) fn of(world: &World<'_>, run: &Run, likeness: Likeness) -> Option<Self> {
        let place = world.places.iter().find(|place| place.replaces && place.directory.is_on_hdfs())?;
        if world.is_transactional(&place.root) {
            return None;
        }
        let (before, after) = (run.storage.initial(), run.storage.latest());
        let is_certain = likeness >= Likeness::SameCause && run.steps.iter().any(|step| !step.ok);
        let reached_the_move =
            world.paste.failed_with("MoveTask") || world.paste.progress.destination.is_some();
        let files =
            after.root(&FileSystem::Hdfs).walk().filter_map(|node| Some((node.file()?.content, node)));
        let now: BTreeMap<_, _> = files.collect();
        let old = before.get(&place.directory)?.walk().filter(|node| !node.name().starts_with(FILLER));
        let (mut listed, mut any_gone, mut is_in_trash) = (None, false, false);
        let mut used = None;
        for (node, file) in old.filter_map(|node| Some((node, node.file()?))) {
            let found = now.get(&file.content).map(|node| node.path());
            let trash = found.as_ref().and_then(trash_of);
            let trashed = trash.is_some();
            used = used.or(trash);
            if is_certain && found.is_some() && !trashed {
                continue;
            }
            any_gone = true;
            is_in_trash |= trashed && is_certain;
            if !world.stand_ins.contains(&node.path().without_scheme()) {
                let (count, bytes): &mut (usize, u64) = listed.get_or_insert_default();
                (*count, *bytes) = (*count + 1, bytes.saturating_add(file.size));
            }
        }
        (any_gone && (is_certain || reached_the_move)).then_some(())?;
        let may_be_on = match world.paste.setting(TRASH_INTERVAL.key) {
            Some(interval) => interval != TRASH_INTERVAL.default && !is_certain,
            None => true,
        };
        let zone = before
            .zone_of(&place.directory)
            .map(|zone| zone.root.without_scheme().child(".Trash").child(&world.actor));
        let home = Path::root().child("user").child(&world.actor).child(".Trash");
        let trash = used.or(zone).unwrap_or(home).child("Current").child(place.directory.path());
        let staged = world
            .paste
            .nodes
            .keys()
            .rfind(|path| staging_depth(path).is_some() && path.name().starts_with(RESULT_PREFIX));
        let source = world.source.as_ref().filter(|source| is_certain && after.get(source).is_some());
        Some(Self {
            directory: place.directory.clone(),
            is_certain: is_certain
                && world
                    .task
                    .is_some_and(|task| task.line.is_some() || world.paste.progress.overwrites.is_some()),
            listed,
            trash: (is_in_trash || may_be_on).then_some(trash),
            is_in_trash,
            new_data: source.or(staged).cloned(),
            lost_source: world
                .source
                .clone()
                .filter(|it| is_certain && source.is_none() && it.is_within(&place.directory)),
        })
    }

    /// Commands that look in the trash, and copy what is there back.
    pub fn trash_commands(&self) -> Option<String> {
        let (trash, directory) =
            (shell_word(self.trash.as_ref()?.as_str()), shell_word(self.directory.as_str()));
        Some(format!(
            "hdfs dfs -ls {trash}\nhdfs dfs -mkdir -p {directory}\nhdfs dfs -cp {trash}/'*' {directory}/"
        ))
    }

    /// Commands that find snapshots, and copy from one of the directory itself.
    pub fn snapshot_commands(&self) -> String {
        let directory = shell_word(self.directory.as_str());
        format!(
            "hdfs lsSnapshottableDir\nhdfs dfs -ls {directory}/.snapshot\n\
             hdfs dfs -cp {directory}/.snapshot/NAME/'*' {directory}/"
        )
    }
}

/// The directory that holds the checkpoint `Current`, if the path is in one.
fn trash_of(path: &Path) -> Option<Path> {
    let depth =
        path.names().position(|name| name == "Current").filter(|_| path.path().contains("/.Trash/"))?;
    Some(path.without_scheme().ancestor(depth))
}
