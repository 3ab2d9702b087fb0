//! Where the statement reads, stages and writes.

use movelab_engine::warehouse::{DEFAULT_DATABASE, database_folder, full_name, split_name, table_location};
use movelab_findings::listing::without_partitions;
use movelab_hdfs::Path;
use movelab_hive::settings::{STAGING_DIR, WAREHOUSE_DIR};
use movelab_hive::staging_names::{staging_depth, staging_prefix};
use movelab_paste::{TableFacts, words};

use super::Assumption;
use super::metastore::MANAGED_WAREHOUSE;
use super::world::{Place, World};
use crate::subject::{staging_parent, target_of_move};
use crate::task::Task;

/// No real statement has more outputs or sources that matter here.
pub(super) const MAX_TABLES: usize = 16;

impl World<'_> {
    pub(super) fn find_places(&mut self, task: &Task) {
        self.source = task.source.as_deref().and_then(|source| self.resolve(source));
        for output in task.outputs.iter().take(MAX_TABLES) {
            let written = output.path.as_deref().and_then(|path| self.resolve(path));
            let Some(root) = written.or_else(|| Some(self.locate(output.table.as_ref()?, task))) else {
                continue;
            };
            let directory = output.directory_in(&root);
            match &output.table {
                Some(name) if output.is_new => {
                    self.declare_database(name, root.parent().filter(|_| output.path.is_none()))
                }
                Some(name) => {
                    self.declare(name, &root, output.partition.iter().map(|it| it.0.clone()).collect())
                }
                None => {}
            }
            self.places.push(Place { root, directory, replaces: output.replaces, is_new: output.is_new });
        }
        self.infer_staging();
        if task.on_spark {
            self.choose_table_kinds(task);
        }
        if let Some(reads) = &task.reads {
            self.choose_writes(reads, task);
        }
    }

    pub(super) fn resolve(&self, path: &str) -> Option<Path> {
        words::path(path).or_else(|| words::path(&format!("/user/{}/{path}", self.actor)))
    }

    /// The model learns of a database from a table in it.
    fn declare_database(&mut self, new_table: &str, directory: Option<Path>) {
        self.tables.remove(new_table);
        let database = words::before(new_table, &['.']);
        let warehouse =
            directory.and_then(|it| if database == DEFAULT_DATABASE { Some(it) } else { it.parent() });
        if let Some(warehouse) =
            warehouse.filter(|it| Some(it) != words::path(self.setting(&WAREHOUSE_DIR)).as_ref())
        {
            self.assume_setting(WAREHOUSE_DIR.key, warehouse.as_str());
        }
        if database != DEFAULT_DATABASE {
            self.tables.entry(format!("{database}.src")).or_default();
        }
    }

    pub(super) fn declare(&mut self, name: &str, root: &Path, columns: Vec<String>) {
        let deepest =
            self.case.nodes.keys().filter(|path| path.is_within(root)).max_by_key(|path| path.depth());
        let listed = deepest
            .iter()
            .flat_map(|path| path.names().skip(root.depth()))
            .map_while(|it| it.split_once('='));
        let listed = listed.map(|(column, _)| column.to_lowercase()).collect();
        let partitioned_by: Vec<String> = if columns.is_empty() { listed } else { columns };
        let external = root.names().any(|name| name == "external");
        let table = self.tables.entry(name.to_owned()).or_insert(TableFacts {
            partitioned_by: partitioned_by.clone(),
            external,
            ..TableFacts::default()
        });
        if table.is_described {
            table.partitioned_by = partitioned_by;
        }
        table.location = Some(root.clone());
    }

    /// The directory of `db.table` that the paste declares or mentions.
    pub(super) fn mentioned(&self, table: &str) -> Option<Path> {
        let (database, name) = table.split_once('.')?;
        let declared = self.paste.tables.get(table).or(self.paste.tables.get(&full_name(name)));
        let progress = &self.event.progress;
        let failed_at = self.error_path();
        let paths = [
            progress.destination.as_ref(),
            progress.staging.as_ref(),
            progress.commits_in.as_ref(),
            failed_at,
        ]
        .into_iter()
        .flatten();
        let roots = paths.chain(self.case.nodes.keys()).filter_map(|path| {
            // The last of that name, since a table `user` lies under `/user` too.
            let root = path.ancestor(
                Vec::from_iter(path.names()).iter().rposition(|it| it.eq_ignore_ascii_case(name))? + 1,
            );
            let is_source = self.source.as_ref().is_some_and(|source| source.is_within(&root));
            let is_file = self.case.nodes.get(&root).is_some_and(|node| node.size.is_some());
            (!is_source && !is_file).then_some(root)
        });
        let folder = database_folder(database);
        let likeliest = || roots.min_by_key(|root| !root.names().any(|it| it == folder || it == "warehouse"));
        declared.and_then(|table| table.location.clone()).or_else(likeliest)
    }

    fn locate(&mut self, table: &str, task: &Task) -> Path {
        let progress = &self.event.progress;
        let moved_to = target_of_move(progress);
        let staged_in =
            progress.staging.as_ref().and_then(staging_parent).filter(|it| !it.path().contains("/tmp"));
        let is_this_table =
            task.outputs.len() == 1 && progress.table.as_ref().is_none_or(|loaded| loaded == table);
        let seen = moved_to.filter(|_| is_this_table).map(|path| without_partitions(&path));
        let declared = self.paste.tables.get(table).and_then(|table| table.location.clone());
        let staged = staged_in.filter(|_| is_this_table && !task.outputs.iter().any(|output| output.is_new));
        let committed = progress.commits_in.clone().filter(|_| is_this_table && task.on_spark);
        let found = declared
            .or(seen)
            .or_else(|| self.mentioned(table))
            .or(staged.map(|it| without_partitions(&it)))
            .or(committed);
        found.unwrap_or_else(|| {
            let location = self.in_warehouse(table);
            if !task.outputs.iter().any(|output| output.is_new) {
                self.assume(Assumption::Location { table: table.to_owned(), location: location.clone() });
            }
            location
        })
    }

    /// Where Hive would put `db.table`, in the warehouse that the paste's paths or settings show.
    pub(super) fn in_warehouse(&self, table: &str) -> Path {
        let folder = database_folder(split_name(table).0);
        let mut paths =
            self.case.nodes.keys().chain(&self.event.progress.staging).chain(self.paste.quotas.keys());
        let seen = paths.find_map(|path| {
            let is_warehouse = |name| name == "warehouse" && self.paste.setting(WAREHOUSE_DIR.key).is_none();
            let by_name =
                || path.names().position(is_warehouse).filter(|_| !path.path().contains("/tablespace"));
            Some(path.ancestor(path.names().position(|name| name == folder).or(by_name().map(|it| it + 1))?))
        });
        let is_unset = self.paste.setting(WAREHOUSE_DIR.key).is_none();
        let seen = seen.or(words::path(MANAGED_WAREHOUSE).filter(|_| self.is_managed_platform && is_unset));
        let warehouse = seen.or(words::path(self.setting(&WAREHOUSE_DIR))).unwrap_or_else(Path::root);
        table_location(&warehouse, table)
    }

    /// A staging directory outside the target, or with another name, shows the setting.
    fn infer_staging(&mut self) {
        let failed_at = self.error_path();
        let Some(staging) = self.event.progress.staging.as_ref().or(failed_at) else { return };
        let Some((parent, depth)) = staging_parent(staging).zip(staging_depth(staging)) else {
            return;
        };
        let directory = staging.ancestor(depth);
        let Some(name) = staging_prefix(directory.name()).and_then(|it| it.strip_suffix('_')) else {
            return;
        };
        let is_beside =
            |place: &Place| parent.is_within(&place.root) || place.is_new && place.root.is_within(&parent);
        if !self.places.iter().any(is_beside) {
            self.assume_setting(STAGING_DIR.key, parent.child(name).as_str());
        } else if name != STAGING_DIR.default {
            self.assume_setting(STAGING_DIR.key, name);
        }
    }
}
