//! Hive's `${name}` substitution.

use std::collections::BTreeMap;

use crate::{HqlErrorKind, Set};

/// The default of `hive.variable.substitute.depth`.
const MAX_ROUNDS: usize = 40;
/// How much text the variables of one script may add.
const MAX_ADDED_BYTES: usize = 1 << 20;

pub(super) struct Variables<'a> {
    /// What the script has set so far: settings by their key, the others with their namespace.
    set: BTreeMap<String, String>,
    outside: &'a dyn Fn(&str) -> Option<String>,
    added_bytes: usize,
}

impl<'a> Variables<'a> {
    pub fn new(outside: &'a dyn Fn(&str) -> Option<String>) -> Self {
        Self { set: BTreeMap::new(), outside, added_bytes: 0 }
    }

    pub fn remember(&mut self, set: &Set) {
        if let Set::Setting { key: name, value } | Set::Variable { name, value } = set {
            self.set.insert(name.clone(), value.clone());
        }
    }

    /// As in Hive, a variable that nothing defines stays as it is written.
    pub fn substitute(&mut self, text: &str) -> Result<String, HqlErrorKind> {
        let mut text = text.to_owned();
        if self.get("hive.variable.substitute").is_some_and(|value| value.eq_ignore_ascii_case("false")) {
            return Ok(text);
        }
        for _ in 0..MAX_ROUNDS {
            match self.substitute_once(&text)? {
                Some(next) => text = next,
                None => return Ok(text),
            }
        }
        Err(HqlErrorKind::EndlessVariable)
    }

    /// `None` when there was nothing to replace.
    fn substitute_once(&mut self, text: &str) -> Result<Option<String>, HqlErrorKind> {
        let mut pieces = text.split("${");
        let mut result = pieces.next().unwrap_or_default().to_owned();
        let mut replaced = false;
        for piece in pieces {
            let Some((value, rest)) =
                piece.split_once('}').and_then(|(name, rest)| Some((self.value(name)?, rest)))
            else {
                result.extend(["${", piece]);
                continue;
            };
            self.added_bytes += value.len();
            if self.added_bytes > MAX_ADDED_BYTES {
                return Err(HqlErrorKind::EndlessVariable);
            }
            result.extend([&value, rest]);
            replaced = true;
        }
        Ok(replaced.then_some(result))
    }

    fn value(&self, name: &str) -> Option<String> {
        match name.split_once(':') {
            Some(("hiveconf", key)) => self.get(key),
            Some(_) => self.get(name),
            None => self.get(&format!("hivevar:{name}")),
        }
    }

    fn get(&self, name: &str) -> Option<String> {
        self.set.get(name).cloned().or_else(|| (self.outside)(name))
    }
}
