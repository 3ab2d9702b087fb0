//! The paths that statements name, and the files that they load.

use movelab_diagnose::replay::NOBODY_NAMED;
use movelab_hdfs::{Path, has_wildcards};
use movelab_hive::HiveVersion;
use movelab_paste::words;
use movelab_sql::LoadData;

use super::Planner;
use super::needs::{Contents, Thing};
use super::reads::assumed_bytes;
use crate::words::{assumed, gaps};
use crate::{Gap, GapKind};

impl Planner<'_> {
    pub(super) fn load(&mut self, name: &str, load: &mut LoadData) {
        load.path.value = self.absolute(&load.path.value, load.local);
        if let Some(source) = self.place(&load.path.value, load.local) {
            self.planned.writes.extend((!load.local).then(|| Thing::Place(fixed_part(&source))));
            let bytes = self.given_sizes.get(name).copied().unwrap_or(assumed_bytes());
            self.lay_source(&source, bytes);
        }
        self.fill(name, &load.partition, load.overwrite, None, None);
        let is_checked = self.catalog.setup.hive >= HiveVersion::V2_3 && !self.planned.is_on_spark;
        if is_checked && self.table(name, &[]).is_some_and(|it| it.facts.buckets.is_some()) {
            self.doubt(Gap::new(GapKind::NotModelled, |lang| gaps::load_into_buckets(lang, name)));
        }
    }

    /// Files that are to be moved mostly arrive just before, so a listing that lacks them says little.
    pub(super) fn lay_source(&mut self, source: &Path, bytes: u64) {
        let (tree, fixed) = (&self.catalog.cluster.tree, fixed_part(source));
        let is_written = self.places_written.iter().any(|it| it.is_within(&fixed) || fixed.is_within(it));
        self.planned.reads.push(Thing::Place(fixed.clone()));
        self.planned.needs.open.extend(fixed.parent().filter(Path::is_on_hdfs));
        if let Some(listed) = tree.get(&fixed).filter(|it| it.data().0 > 0) {
            self.planned.needs.open.insert(fixed.clone());
            self.planned.needs.add_trees(&fixed, vec![(fixed.clone(), listed)]);
        } else if tree.file(source).is_some() {
            self.planned.needs.add(source.clone(), Contents::Itself);
        } else if !is_written {
            let named = source.with_path(&source.path().replace(['*', '?'], "1"));
            let is_file = tree.get(&named).is_none() && (fixed != *source || source.name().contains('.'));
            let contents = match is_file {
                true => Contents::StandInFile(bytes),
                // The model knows an ORC file by its name, and a full transactional table takes no other.
                false => Contents::StandIns { files: 1, bytes, ending: ".orc".to_owned() },
            };
            self.planned.needs.open.extend(if is_file { named.parent() } else { Some(named.clone()) });
            self.planned.needs.add(named, contents);
            self.assume(|lang| assumed::source_file(lang, source, movelab_text::size(bytes)));
        }
    }

    /// A relative path starts in the home directory of the client's account.
    pub(super) fn absolute(&self, text: &str, is_local: bool) -> String {
        let setup = self.catalog.setup;
        let account = setup.service().or(setup.user.as_deref()).unwrap_or(NOBODY_NAMED);
        let has_scheme = words::before(text, &['/']).ends_with(':');
        match (text.starts_with('/') || has_scheme, is_local) {
            (true, _) => text.to_owned(),
            (false, true) => format!("/home/{account}/{text}"),
            (false, false) => format!("/user/{account}/{text}"),
        }
    }

    pub(super) fn place(&mut self, text: &str, is_local: bool) -> Option<Path> {
        let scheme = if is_local && !text.starts_with("file:") { "file:" } else { "" };
        let place = words::path(&format!("{scheme}{}", self.absolute(text, is_local)));
        if place.as_ref().is_none_or(|place| place.file_system().is_none()) {
            let scheme = words::before(text, &[':']).to_owned();
            self.leave_out(|lang| gaps::file_system(lang, &scheme));
            return None;
        }
        self.doubt_name_node(text);
        place
    }

    /// A scenario has one NameNode, so a path on another would be judged by the wrong listing.
    fn doubt_name_node(&mut self, path: &str) {
        let host = |uri: &str| {
            Some(words::before(words::plain_uri(uri).strip_prefix("hdfs://")?, &['/', ':']).to_lowercase())
        };
        let own = Vec::from_iter(self.catalog.cluster.facts.name_nodes.iter().filter_map(|it| host(it)));
        if let Some((named, first)) =
            host(path).filter(|it| !it.is_empty() && !own.contains(it)).zip(own.first())
        {
            self.doubt(Gap::new(GapKind::NotShown, |lang| gaps::other_name_node(lang, &named, first)));
        }
    }
}

/// Up to the first wildcard.
pub(super) fn fixed_part(pattern: &Path) -> Path {
    pattern.ancestor(pattern.names().take_while(|name| !has_wildcards(name)).count())
}
