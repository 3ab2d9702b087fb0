//! Creating databases, tables and partitions, with their directories.

use std::collections::HashSet;

use movelab_engine::CatalogChange;
use movelab_hdfs::Path;
use movelab_sql::{CreateTable, PathLiteral, Query};

use super::destination::Destination;
use crate::job::Manifest;
use crate::metastore::{Partitions, Table};
use crate::session::Session;
use crate::thrown::{Catch, Result, SEMANTIC_EXCEPTION, Thrown, meta_exception};
use crate::{Fact, Transactional, settings};

impl Session<'_> {
    pub(super) fn create_database(
        &mut self,
        name: &str,
        if_not_exists: bool,
        location: Option<&PathLiteral>,
    ) -> Result {
        self.ddl_task(|hive| {
            if hive.world.metastore.has_database(name) {
                return hive.skip_or_fail(
                    if_not_exists,
                    name,
                    Thrown::hive(format!("Database {name} already exists")),
                );
            }
            let usual = hive.managed_path(name)?;
            let location = match location {
                Some(location) => hive.qualified(location),
                None => hive.database_path(name),
            }?;
            hive.make_database_directories(name, &location, &usual)
                .catch_all(|error| Thrown::hive(meta_exception(error)))?;
            hive.note_created(name, &location);
            hive.world.metastore.add_database(name, location);
            Ok(())
        })
    }

    fn make_database_directories(&mut self, name: &str, location: &Path, usual: &Path) -> Result {
        let refusal = format!("Unable to create database path {location}, failed to create database {name}");
        if !self.traits.databases_have_managed_directory {
            return self.make_location(location, refusal);
        }
        let makes_managed = location != usual && !self.fs().is_directory(usual)?;
        if makes_managed {
            self.as_metastore_process(|hive| hive.require_directory(usual, String::new())).catch_all(|_| {
                Thrown::hive(format!(
                    "Unable to create database managed directory {usual}, failed to create database {name}"
                ))
            })?;
        }
        let made = self.make_location(location, refusal);
        if made.is_err() && makes_managed {
            self.as_metastore_process(|hive| hive.fs().delete(usual, true))?;
        }
        made.catch_all(|_| {
            Thrown::hive(format!(
                "Failed to create external path {location} for database {name}. This may result in access not \
                 being allowed if the StorageBasedAuthorizationProvider is enabled: null"
            ))
        })
    }

    pub(super) fn create_table(&mut self, create: &CreateTable) -> Result {
        let name = self.full_name(&create.table);
        if create.temporary {
            self.check_temporary(create)?;
        }
        if create.external && create.as_select.is_some() && !self.traits.translates_to_external {
            return Err(Thrown::numbered(10070, "CREATE-TABLE-AS-SELECT cannot create external table"));
        }
        if !self.is_carried {
            check_columns(create)?;
        }
        self.require_database(&name.database)?;
        let may_hide =
            create.temporary && (create.as_select.is_none() || self.traits.temporary_ctas_hides_table);
        if self.is_taken(&name, create.temporary) || !may_hide && self.is_taken(&name, false) {
            return match create.as_select {
                _ if create.if_not_exists => {
                    self.ddl_task(|hive| hive.skip_or_fail(true, &name, Thrown::Reported))
                }
                Some(_) => {
                    let name = self.name_in_errors(&create.table);
                    Err(Thrown::semantic(format!("{SEMANTIC_EXCEPTION}: Table already exists: {name}")))
                }
                None if create.temporary => self.ddl_task(|_| {
                    Err(Thrown::hive(format!("MetaException(message:Temporary table {name} already exists)")))
                }),
                None => self.ddl_task(|hive| {
                    let name = if hive.traits.table_exists_error_names_catalog {
                        format!("hive.{name}")
                    } else {
                        name.table.clone()
                    };
                    Err(Thrown::hive(format!("AlreadyExistsException(message:Table {name} already exists)")))
                }),
            };
        }
        let format = self.format_of(create);
        let mut table = Table {
            partition_types: create.partition_types.clone(),
            external: create.external,
            buckets: create.buckets.filter(|count| *count > 0),
            is_text: format.contains("TEXT"),
            stored_as: format.clone(),
            temporary: create.temporary,
            transactional: self.transactional_by_default(create, &format),
            ..Table::new(name.clone(), Path::root(), create.partitioned_by.clone())
        };
        table.set_properties(&create.properties, self.traits);
        table.location = match &create.location {
            Some(location) => self.qualified(location)?,
            None if create.temporary => self.temporary_location()?,
            None => self.home_of(&table, &name.database)?.child(&name.table),
        };
        self.require_transaction_manager(&table)?;
        if let Some(query) = &create.as_select {
            return self.create_as_select(table, create.location.as_ref(), query);
        }
        self.ddl_task(|hive| {
            if let Some(like) = create.like.as_ref().filter(|like| !hive.is_view(like)) {
                let model = hive
                    .find_table(like)
                    .ok_or_else(|| Thrown::hive(format!("Table not found {}", like.name)))?;
                (table.partition_types, table.stored_as) = (model.partition_types, model.stored_as);
                table.is_declared = model.is_declared;
                (table.partitioned_by, table.buckets, table.is_text) =
                    (model.partitioned_by, model.buckets, model.is_text);
            }
            let is_orc = if create.like.is_some() { !table.is_text } else { format.contains("ORC") };
            hive.check_transactional(&table, is_orc)?;
            hive.list_existing_directory(&table, create)?;
            hive.register_table(&table)
        })
    }

    fn check_transactional(&mut self, table: &Table, is_orc: bool) -> Result {
        let refusal = match self.transactional_kind(table) {
            Some(_) if table.external => {
                format!("{} cannot be declared transactional because it's an external table", table.name)
            }
            Some(Transactional::Full) if !is_orc => {
                format!(
                    "The table must be stored using an ACID compliant format (such as ORC): {}",
                    table.name
                )
            }
            _ => return Ok(()),
        };
        Err(Thrown::hive(meta_exception(&Thrown::hive(refusal))))
    }

    fn create_as_select(&mut self, table: Table, location: Option<&PathLiteral>, query: &Query) -> Result {
        if self.traits.lists_ctas_files_on_stores && table.transactional.is_none() {
            self.query.manifest = Manifest::Wanted;
        }
        self.write_result(|hive| {
            let path = location
                .map_or_else(|| Ok(table.location.clone()), |location| Path::parse(&location.value))?;
            let path = hive.world.storage.placed(&path);
            let staged_in = if location.is_some() && hive.traits.ctas_stages_in_location {
                hive.require_empty(&path)?;
                table.location.clone()
            } else if table.temporary && hive.traits.ctas_stages_in_location {
                table.location.clone()
            } else if hive.traits.ctas_stages_in_location {
                hive.staging_home_of(&table)?
            } else {
                hive.database_path(&hive.database.clone())?
            };
            Ok((hive.rows_of(query, &[])?, vec![Destination::NewTable { table, path, staged_in }]))
        })
    }

    fn require_empty(&mut self, location: &Path) -> Result {
        let staging = self.text(&settings::STAGING_DIR).value;
        let is_directory = self.fs().is_directory(location).unwrap_or(false);
        let entries = if is_directory { self.fs().list(location).unwrap_or_default() } else { Vec::new() };
        if entries.iter().all(|entry| entry.path.name().starts_with(&*staging)) {
            return Ok(());
        }
        let refusal = "CREATE-TABLE-AS-SELECT cannot create table with location to a non-empty directory.";
        Err(Thrown::numbered(10304, format!("{refusal} {location}")))
    }

    pub(super) fn register_table(&mut self, table: &Table) -> Result {
        if table.temporary {
            return self.register_temporary(table);
        }
        self.register_table_with(table, &table.location)
    }

    /// `directory` is the location that the metastore is given, and so makes.
    pub(crate) fn register_table_with(&mut self, table: &Table, directory: &Path) -> Result {
        self.check_new_table(table)
            .and_then(|()| self.make_location(directory, not_a_directory(directory)))
            .catch_all(|error| Thrown::hive(meta_exception(error)))?;
        self.note_created(&table.name, &table.location);
        self.world.metastore.put_table(table.clone(), Partitions::new());
        Ok(())
    }

    pub(crate) fn register_partition(&mut self, table: &Table, name: &str, location: &Path) -> Result {
        self.make_location(location, not_a_directory(location))?;
        self.note_created(format!("{}/{name}", table.name), location);
        if let Some(partitions) = self.world.metastore.partitions_mut(&table.name) {
            partitions.insert(name.to_owned(), location.clone());
        }
        Ok(())
    }

    fn make_location(&mut self, location: &Path, refusal: String) -> Result {
        self.as_metastore(|hive| hive.require_directory(location, refusal))
    }

    pub(super) fn require_directory(&mut self, location: &Path, refusal: String) -> Result {
        let made = self.fs().is_directory(location)? || self.make_directory(location)?;
        if made { Ok(()) } else { Err(Thrown::hive(refusal)) }
    }

    /// For a name that is taken, with or without `IF NOT EXISTS`.
    pub(super) fn skip_or_fail(&mut self, skip: bool, name: impl ToString, refusal: Thrown) -> Result {
        if !skip {
            return Err(refusal);
        }
        self.note_skipped(name);
        Ok(())
    }

    fn note_created(&mut self, name: impl ToString, location: &Path) {
        self.note(Fact::Catalog(CatalogChange::Created {
            name: name.to_string().into(),
            location: location.clone(),
        }));
    }
}

fn not_a_directory(location: &Path) -> String {
    format!("{location} is not a directory or unable to create one")
}

fn check_columns(CreateTable { columns, partitioned_by, as_select, .. }: &CreateTable) -> Result {
    if as_select.is_some() && !columns.is_empty() {
        let refusal =
            "CREATE TABLE AS SELECT command cannot specify the list of columns for the target table";
        return Err(Thrown::numbered(10065, refusal));
    }
    let mut seen = HashSet::new();
    if let Some(repeated) = columns.iter().find(|column| !seen.insert(column.as_str())) {
        return Err(Thrown::numbered(10036, format!("Duplicate column name: {repeated}")));
    }
    match partitioned_by.iter().any(|column| seen.contains(column.as_str())) {
        true => Err(Thrown::numbered(10035, "Column repeated in partitioning columns")),
        false => Ok(()),
    }
}
