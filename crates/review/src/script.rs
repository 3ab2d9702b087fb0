//! A script, read into its statements.

use std::cell::RefCell;
use std::collections::BTreeSet;

use movelab_engine::warehouse::DEFAULT_DATABASE;
use movelab_paste::{TableFacts, names_secret};
use movelab_scenario::Limit;
use movelab_sql::{CURRENT_TIME, Set, Statement, StatementKind, TableName, View, read_script};

use crate::expect::Expected;
use crate::plan::Definitions;
use crate::setup::Setup;
use crate::words::{in_file, too_many_statements};
use crate::{NamedText, Options, Words};

/// A shorter value is in too many names by chance.
const MIN_SECRET_BYTES: usize = 4;
const EXPECTS: &str = "-- expect:";

pub(crate) struct Script<'a> {
    pub file: &'a str,
    pub text: String,
    pub statements: Vec<Statement>,
    /// The variables of the options that it uses.
    pub variables: BTreeSet<String>,
    /// What `current_date` is, if anything says.
    pub now: Option<String>,
    /// The values of variables and settings whose names suggest a secret.
    secrets: Vec<String>,
    line_ends: Vec<usize>,
}

impl<'a> Script<'a> {
    pub fn read(file: &'a NamedText, setup: &Setup, options: &Options) -> Result<Self, Words> {
        let used = RefCell::new(BTreeSet::new());
        let defined = |wanted: &str| {
            let is_it = |name: &str| match name.split_once(':') {
                Some(("hiveconf", key)) => key == wanted,
                Some(_) => name == wanted,
                None => wanted.strip_prefix("hivevar:") == Some(name),
            };
            let given = options.variables.iter().rfind(|(name, _)| is_it(name));
            used.borrow_mut().extend(given.map(|(name, _)| name.clone()));
            let set = || setup.settings.iter().rfind(|(key, _)| key == wanted);
            let user = || setup.user.clone().filter(|_| matches!(wanted, "env:USER" | "system:user.name"));
            given.or_else(set).map(|(_, value)| value.clone()).or_else(user)
        };
        // Hive's clients end a line, and so a comment, at a lone `\r` too.
        let text = file.text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let statements = read_script(&text, setup.language(), &defined);
        if statements.len() as u64 > Limit::Statements.most() {
            let most = movelab_text::number(Limit::Statements.most());
            return Err(Words::new(|lang| in_file(lang, &file.name, too_many_statements(lang, &most))));
        }
        let set = statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Set(Set::Setting { key: name, value } | Set::Variable { name, value }) => {
                Some((name, value))
            }
            _ => None,
        });
        let now = set
            .clone()
            .rfind(|(name, _)| *name == CURRENT_TIME)
            .map(|it| it.1.clone())
            .or_else(|| defined(CURRENT_TIME));
        let secrets = set.chain(options.variables.iter().map(|(name, value)| (name, value)));
        let secrets =
            secrets.filter(|(name, _)| names_secret(name)).map(|(_, value)| value.trim_matches(['\'', '"']));
        let secrets = secrets.filter(|it| it.len() >= MIN_SECRET_BYTES && it.parse::<bool>().is_err());
        Ok(Self {
            file: &file.name,
            secrets: secrets.map(str::to_lowercase).collect(),
            statements,
            now,
            variables: used.into_inner(),
            line_ends: text.match_indices('\n').map(|(end, _)| end).collect(),
            text,
        })
    }

    /// From 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    pub fn holds_secret(&self, text: &str) -> bool {
        !self.secrets.is_empty() && self.secrets.iter().any(|secret| text.to_lowercase().contains(secret))
    }

    /// With a mask over each word that holds one.
    pub fn without_secrets(&self, text: String) -> String {
        if !self.holds_secret(&text) {
            return text;
        }
        let masked = |word: &'_ str| match self.holds_secret(word) {
            true => word.replace(word.trim_end(), "****"),
            false => word.to_owned(),
        };
        text.split_inclusive(char::is_whitespace).map(masked).collect()
    }

    /// What its comments expect. One that is not written just as the manual has it may be prose, and counts if it can be read.
    pub fn expectations(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(|line| {
            let (word, rest) = line.split_once("--")?.1.split_once(':')?;
            let text = rest.trim().trim_end_matches(';');
            let is_loose = word.trim().eq_ignore_ascii_case("expect") && Expected::read(text).is_ok();
            (line.trim_start().starts_with(EXPECTS) || is_loose).then_some(text)
        })
    }

    /// Adds the tables and views that it makes and keeps.
    pub fn define(&self, definitions: &mut Definitions) {
        let mut database = DEFAULT_DATABASE;
        for statement @ Statement { kind, .. } in &self.statements {
            definitions.reshaped.extend(statement.reshaped_table().map(|it| qualified(&it, database)));
            match kind {
                StatementKind::Use { database: next } => database = next,
                StatementKind::CreateTable(create) if !create.temporary && create.like.is_none() => {
                    let (name, mut facts) = (qualified(&create.table, database), TableFacts::of(create));
                    let other = definitions.tables.get(&name).map(|(_, other)| other.width);
                    facts.width.take_if(|own| other.is_some_and(|other| other != Some(*own)));
                    definitions.tables.insert(name, (self.file.to_owned(), facts));
                }
                StatementKind::CreateView(create) if !create.temporary => {
                    definitions
                        .views
                        .extend(view_of(kind, database).map(|(name, it)| (name, (self.file.to_owned(), it))));
                }
                _ => {}
            }
        }
    }
}

pub(crate) fn qualified(table: &TableName, database: &str) -> String {
    format!("{}.{}", table.database.as_deref().unwrap_or(database), table.name)
}

/// The view that a statement makes, with its full name.
pub(crate) fn view_of(kind: &StatementKind, database: &str) -> Option<(String, View)> {
    let StatementKind::CreateView(create) = kind else { return None };
    Some((
        qualified(&create.view, database),
        View { text: create.text.clone(), database: database.to_owned() },
    ))
}
