//! `globStatus`: which paths a pattern names, found with the calls that Hadoop makes.

use super::Client;
use crate::pattern::{Pattern, expand_groups, unescape};
use crate::{Effort, FsResult, Path, Status};

impl Client<'_> {
    /// `None` when the path is no pattern and does not exist.
    pub fn glob(&mut self, pattern: &Path) -> FsResult<Option<Vec<Status>>> {
        if pattern.is_plain() {
            return Ok(self.find(&self.qualify(pattern)?)?.map(|status| vec![status]));
        }
        let flat = expand_groups(pattern.path())?;
        let mut is_pattern = flat.len() > 1;
        let mut found = Vec::new();
        for text in flat {
            let absolute = self.qualify(&pattern.with_path(&text))?;
            let mut directories = vec![absolute.ancestor(0)];
            let mut names = absolute.names().peekable();
            while let Some(name) = names.next() {
                let is_last = names.peek().is_none();
                let matcher = Pattern::parse(name, self.traits())?;
                is_pattern |= matcher.has_wildcard();
                for directory in std::mem::take(&mut directories) {
                    if matcher.has_wildcard() {
                        let children = self.children_matching(&directory, &matcher)?.into_iter();
                        if is_last {
                            found.extend(children);
                        } else {
                            directories.extend(children.filter(Status::is_directory).map(|child| child.path));
                        }
                    } else if is_last {
                        found.extend(self.find(&directory.join(&unescape(name))?)?);
                    } else {
                        directories.push(directory.join(&unescape(name))?);
                    }
                }
            }
        }
        Ok((is_pattern || !found.is_empty()).then_some(found))
    }

    fn children_matching(&mut self, directory: &Path, pattern: &Pattern) -> FsResult<Vec<Status>> {
        let mut children = match self.list(directory) {
            Err(error) if error.is_not_found() => Vec::new(),
            listed => listed?,
        };
        self.storage.budget.spend(Effort::Entries, children.len().saturating_mul(pattern.weight()));
        self.alive()?;
        children.retain(|child| child.path != *directory && pattern.matches(child.path.name()));
        Ok(children)
    }
}
