//! Where a statement's results wait: Hive's `Context`, with its staging and scratch directories.

use movelab_hdfs::settings::{UMASK, USE_CUSTOM_PROXY};
use movelab_hdfs::{Mode, Origin, Path, Reading};

use crate::session::Session;
use crate::staging_names::{INTERMEDIATE_PREFIX, RESULT_PREFIX};
use crate::thrown::{Catch, Result, Thrown};
use crate::{Patches, Question, Swallowed, WorkKind, settings};

impl Session<'_> {
    /// A new `-ext-N` for the results that are meant for `target`, with the decision where that is.
    /// Hive reckons from `base`, which is the target except in CTAS.
    pub(crate) fn stage_result(&mut self, base: &Path, target: &Path) -> Result<Path> {
        let in_scratch = self.is_listed_store(base) && !self.stages_on_store(base);
        let staging = if in_scratch { self.scratch_path()? } else { self.staging_path(base)? };
        let uses_staging = self.traits.has_staging_directory && !in_scratch;
        let setting = self.text(if uses_staging { &settings::STAGING_DIR } else { &settings::SCRATCH_DIR });
        self.decide(Question::StagesInsideTarget {
            target: target.clone(),
            staging: staging.clone(),
            setting,
        });
        Ok(staging)
    }

    fn stages_on_store(&mut self, target: &Path) -> bool {
        let scratch_for_staging = self.flag_if_any(&settings::SCRATCH_FOR_STAGING);
        if self.traits.final_job_stays_on_store && scratch_for_staging.is_none() {
            return true;
        }
        let optimizations = self.flag(&settings::STORE_OPTIMIZATIONS);
        let store_as_scratch = self.flag(&settings::STORE_AS_SCRATCH);
        self.decide(Question::StagesOnStore {
            target: target.clone(),
            optimizations,
            store_as_scratch,
            scratch_for_staging,
        })
    }

    /// Whether this Hive gives the path's scheme the treatment for object stores.
    pub(crate) fn is_listed_store(&self, path: &Path) -> bool {
        let Some(scheme) = path.scheme().filter(|_| self.traits.knows_object_stores && !path.is_on_hdfs())
        else {
            return false;
        };
        self.text(&settings::STORE_SCHEMES).value.split(',').any(|listed| listed.trim() == scheme)
    }

    /// Where Hive 2.3 keeps what is not the final result: never on an object store, unless told to.
    pub(crate) fn intermediate_path(&mut self, target: &Path) -> Result<Path> {
        let on_store = self.is_listed_store(target) && !self.flag(&settings::STORE_AS_SCRATCH).value;
        if on_store || target.scheme() == Some("file") {
            self.scratch_path()
        } else {
            self.staging_path(target)
        }
    }

    /// A new `-ext-N` on the target's file system.
    pub(crate) fn staging_path(&mut self, target: &Path) -> Result<Path> {
        let directory = if self.traits.has_staging_directory {
            self.staging_directory(target)?
        } else {
            let scratch = self.fs().qualify(target)?.with_path(self.scratch.path());
            self.scratch_directory_in(&scratch)?
        };
        Ok(self.query.name_in(&directory, RESULT_PREFIX))
    }

    /// A new `-mr-N` in scratch.
    pub(crate) fn scratch_path(&mut self) -> Result<Path> {
        let directory = self.scratch_directory()?;
        Ok(self.query.name_in(&directory, INTERMEDIATE_PREFIX))
    }

    /// A new `-mr-N` in a staging directory under `table`.
    pub(crate) fn scratch_path_under(&mut self, table: &Path) -> Result<Path> {
        let directory = self.staging_directory(table)?;
        Ok(self.query.name_in(&directory, INTERMEDIATE_PREFIX))
    }

    /// Names paths for an inner query, which has directories of its own. Hive may forget those.
    pub(crate) fn as_inner_query<T>(&mut self, cleans_up: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let inner = self.query.nested();
        let outer = std::mem::replace(&mut self.query, inner);
        let result = body(self);
        let inner = std::mem::replace(&mut self.query, outer);
        self.query
            .made
            .extend(inner.made.into_iter().filter(|_| cleans_up).map(|(_, path)| (String::new(), path)));
        result
    }

    /// A new name of the same kind beside one that was handed out.
    pub(crate) fn path_beside(&mut self, staged: &Path) -> Path {
        let prefix =
            if staged.name().starts_with(INTERMEDIATE_PREFIX) { INTERMEDIATE_PREFIX } else { RESULT_PREFIX };
        self.query.name_in(&staged.parent().unwrap_or_else(Path::root), prefix)
    }

    fn staging_directory(&mut self, target: &Path) -> Result<Path> {
        let name = self.text(&settings::STAGING_DIR).value;
        // A path that is already under staging shares its directory.
        let base = match target.path().find(&*name).and_then(|start| target.path().get(..start + name.len()))
        {
            Some(base) => base.to_owned(),
            None => target.without_scheme().join(&name)?.path().to_owned(),
        };
        let key = format!("{}{base}", target.prefix());
        if let Some(directory) = self.query.cached(&key) {
            return Ok(directory);
        }
        let relative = Path::parse(&format!("{base}_{}", self.query.execution_id()))?;
        let directory = self.fs().qualify(&if target.scheme().is_some() {
            target.resolve(&relative)
        } else {
            relative
        })?;
        let inherit = match self.traits.staging_always_inherits {
            true => None,
            false => self.flag_if_any(&settings::INHERIT_PERMS),
        };
        let refusal = format!("Cannot create staging directory '{directory}'");
        let made = self
            .work(WorkKind::MakeStaging, &directory, |hive| hive.mkdir_inheriting(&directory, inherit))
            .catch_io(|error| Thrown::runtime(format!("{refusal}: {}", error.message())))?;
        if !made {
            return Err(Thrown::of("java.lang.IllegalStateException", refusal));
        }
        self.query.made.push((key, directory.clone()));
        Ok(directory)
    }

    pub(crate) fn scratch_directory(&mut self) -> Result<Path> {
        let scratch = self.scratch.clone();
        let scratch = self.fs().qualify(&scratch)?;
        self.scratch_directory_in(&scratch)
    }

    fn scratch_directory_in(&mut self, scratch: &Path) -> Result<Path> {
        let key = scratch.prefix();
        if let Some(directory) = self.query.cached(key) {
            return Ok(directory);
        }
        let directory = scratch.child(&self.query.execution_id());
        let made = self.work(WorkKind::MakeStaging, &directory, |hive| {
            if !hive.traits.has_session_directory {
                return hive.create_dirs_with_permission(&directory, Mode::DIRECTORY, false);
            }
            let mode = hive.scratch_mode()?;
            hive.fs().mkdirs_with(&directory, mode).catch_io(|error| Thrown::runtime(error.described()))
        })?;
        if !made {
            return Err(Thrown::runtime(format!("Cannot make directory: {directory}")));
        }
        self.query.made.push((key.to_owned(), directory.clone()));
        Ok(directory)
    }

    /// `Utilities.createDirsWithPermission`. Hive 0.13 turns a refusal into `false`.
    pub(crate) fn create_dirs_with_permission(
        &mut self,
        path: &Path,
        mode: Mode,
        is_scratch_root: bool,
    ) -> Result<bool> {
        self.work(WorkKind::CreateDirsWithPermission, path, |hive| {
            let do_as =
                hive.request.through.filter(|_| !is_scratch_root).map(|_| hive.flag(&settings::DO_AS));
            let custom_proxy = hive.custom_proxy_switch().filter(|_| !is_scratch_root);
            let restored = hive.conf.clone();
            if hive.decide(Question::LiftsUmask {
                path: path.clone(),
                mode,
                is_scratch_root,
                do_as,
                custom_proxy,
            }) {
                hive.conf.set(UMASK.key, "000", Origin::Program);
            }
            let made = hive.uncached_fs().mkdirs_with(path, mode);
            hive.conf = restored;
            match made {
                Err(error) if error.is_io() && !hive.traits.has_session_directory => {
                    Ok(hive.swallow(Swallowed::MakingDirectory, path, Err(error))?.unwrap_or(false))
                }
                made => Ok(made?),
            }
        })
    }

    /// `use.custom.proxy`, which nothing reads unless a patch is installed.
    pub(crate) fn custom_proxy_switch(&self) -> Option<Reading<bool>> {
        (self.world.installation.patches != Patches::default()).then(|| self.flag(&USE_CUSTOM_PROXY))
    }

    pub(crate) fn has_query_directories(&self) -> bool {
        !self.query.made.is_empty()
    }

    pub(crate) fn remove_query_directories(&mut self) {
        for (_, directory) in std::mem::take(&mut self.query.made) {
            self.remove_directory(&directory);
        }
    }
}
