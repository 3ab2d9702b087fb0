//! The ways in which a command goes through its paths.

use super::Shell;
use super::path_data::{Entries, PathData, Wanted};
use crate::FsResult;

type Visit<'v> = &'v mut dyn FnMut(&mut Shell, &PathData) -> FsResult<()>;

impl Shell<'_, '_> {
    /// An error in one item does not stop the next.
    pub(super) fn each(&mut self, items: &[PathData], visit: Visit) -> FsResult<()> {
        items.iter().try_for_each(|item| {
            let result = visit(self, item);
            self.report(result).map(drop)
        })
    }

    /// Visits the paths that the words name, which must exist. With `recursive` it goes on below
    /// each directory whose own visit succeeded.
    pub(super) fn visit(&mut self, words: &[&str], recursive: bool, visit: Visit) -> FsResult<()> {
        let items = self.expand_all(words)?;
        self.visit_items(items, if recursive { Some(&|_| true) } else { None }, visit)
    }

    /// `below` picks the entries to go on to.
    pub(super) fn visit_items(
        &mut self,
        items: Vec<PathData>,
        below: Option<Wanted>,
        visit: Visit,
    ) -> FsResult<()> {
        let mut open: Vec<Entries> = Vec::new();
        for top in items {
            let mut next = Some(top);
            while let Some(item) = next {
                let mut result = item.must_exist().and_then(|()| visit(self, &item));
                if let Some(is_wanted) = below.filter(|_| result.is_ok() && item.is_directory()) {
                    result = self.entries(&item, is_wanted).map(|entries| open.push(entries));
                }
                if self.report(result)?.is_none() {
                    self.refused = self.refused.or(item.status.map(|status| status.inode));
                }
                while open.pop_if(|entries| entries.is_empty()).is_some() {}
                next = open.last_mut().and_then(Iterator::next);
            }
        }
        Ok(())
    }
}
