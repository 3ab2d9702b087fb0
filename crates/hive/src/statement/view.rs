//! Views, which have no files: a read through one is a read of its tables.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use movelab_engine::Phase;
use movelab_sql::{
    Context, CreateView, JoinPlanning, Language, Rewrites, Statement, StatementKind, TableName, View, Why,
};

use crate::session::Session;
use crate::thrown::{Result, Thrown};
use crate::views::{session_database, shown};
use crate::{Fact, FullName, Upkeep, settings};

impl Session<'_> {
    /// What the statement is once its views are replaced and the planner has rewritten it, and those views.
    /// `now` is the setting's value.
    pub(crate) fn through_views<'s>(
        &mut self,
        statement: &'s Statement,
        now: Option<&str>,
    ) -> (Cow<'s, StatementKind>, Vec<View>) {
        let kind = &statement.kind;
        let may_have_views = statement.is_query() && self.world.metastore.has_views();
        let has_views =
            may_have_views && kind.touches().reads.iter().any(|name| self.find_view(name).is_some());
        let drops_idle_sorts = (has_views || statement.has_idle_sort())
            && !self.is_carried
            && self.flag_if_any(&settings::DROP_IDLE_SORTS).is_some_and(|it| it.value);
        let may_join = has_views || statement.has_join();
        let joins = match may_join {
            true if self.is_carried => JoinPlanning::Full,
            true if self.is_cost_based() => self.traits.join_planning,
            _ => JoinPlanning::Plain,
        };
        let rewrites = Rewrites { drops_idle_sorts, joins };
        if !may_join && !drops_idle_sorts {
            return (Cow::Borrowed(kind), Vec::new());
        }
        let read = RefCell::new(BTreeMap::new());
        let find = |name: &TableName| {
            let (name, view) = self.find_view(name)?;
            read.borrow_mut().insert(shown(&name), view.clone());
            Some(view.clone())
        };
        let language = if self.is_carried { Language::Spark } else { Language::Hive };
        let replaced = statement.through_views(language, &Context { now, views: &find, rewrites });
        let (names, views) = read.into_inner().into_iter().unzip();
        if has_views {
            self.note(Fact::Upkeep(Upkeep::ViewsRead { names }));
        }
        let outside = |_| StatementKind::not_modelled(kind.name(), Why::Outside, kind.touches());
        (Cow::Owned(replaced.unwrap_or_else(outside)), views)
    }

    pub(super) fn is_cost_based(&mut self) -> bool {
        self.flag_if_any(&settings::COST_BASED).is_some_and(|it| it.value)
    }

    /// A temporary view comes before any other of its name.
    pub(crate) fn find_view(&self, name: &TableName) -> Option<(FullName, &View)> {
        let temporary = name.database.is_none().then(|| self.temporary_view(name));
        let mut names = temporary.into_iter().chain([self.full_name(name)]);
        names.find_map(|name| self.world.metastore.view(&name).map(|view| (name, view)))
    }

    fn temporary_view(&self, name: &TableName) -> FullName {
        FullName { database: session_database(self.request.number), table: name.name.clone() }
    }

    pub(super) fn create_view(&mut self, create: &CreateView) -> Result {
        let name =
            if create.temporary { self.temporary_view(&create.view) } else { self.full_name(&create.view) };
        if !self.is_carried {
            // Hive compiles the query as if its rows were for the screen.
            self.phase(Phase::Prepare, Session::scratch_directory)?;
        }
        let is_view = self.world.metastore.view(&name).is_some();
        let is_table = self.world.metastore.lasting_table(&name).is_some();
        if is_table && create.or_replace {
            let refusal = format!(
                "Existing table is not a view\n The following is an existing table, not a view: {name}"
            );
            return Err(Thrown::numbered(10218, refusal));
        }
        self.ddl_task(|hive| {
            if !create.temporary && !hive.world.metastore.has_database(&name.database) {
                return Err(Thrown::hive(format!("InvalidObjectException(message:{})", name.database)));
            }
            if is_table || is_view && !create.or_replace {
                let skips = create.if_not_exists && !hive.traits.view_ignores_if_not_exists;
                let refusal =
                    hive.traits.view_exists.replace("NAME", &name.to_string()).replace("VIEW", &name.table);
                return hive.skip_or_fail(skips, &name, Thrown::hive(refusal));
            }
            hive.note(Fact::Upkeep(Upkeep::ViewCreated {
                name: shown(&name).into(),
                temporary: create.temporary,
            }));
            let view = View { text: create.text.clone(), database: hive.database.clone() };
            hive.world.metastore.put_view(name, view);
            Ok(())
        })
    }

    /// A view that does not exist is no error, with or without `IF EXISTS`.
    pub(super) fn drop_view(&mut self, view: &TableName, if_exists: bool) -> Result {
        let name = self.find_view(view).map_or_else(|| self.full_name(view), |(name, _)| name);
        self.ddl_task(|hive| {
            if !hive.world.metastore.remove_view(&name) {
                let skips = if_exists || hive.world.metastore.table(&name).is_none();
                return hive.skip_or_fail(
                    skips,
                    view,
                    Thrown::hive("Cannot drop a base table with DROP VIEW"),
                );
            }
            hive.note(Fact::Upkeep(Upkeep::ViewDropped { name: shown(&name).into() }));
            Ok(())
        })
    }

    pub(super) fn is_view(&self, name: &TableName) -> bool {
        self.find_view(name).is_some()
    }

    pub(super) fn refuse_view_as_target(&self, name: &TableName) -> Result {
        let refusal = "A view cannot be used as target table for LOAD or INSERT";
        if self.is_view(name) { Err(Thrown::numbered(10090, refusal)) } else { Ok(()) }
    }
}
