//! The menu of examples. To add one, put its file under `web/examples/`, name it here, and prove
//! its title in `web/tests/examples.rs`.

use movelab_explain::Lang;
use movelab_explain::compose::header as words;

macro_rules! example {
    ($name:literal) => {
        include_str!(concat!("../examples/", $name, ".toml"))
    };
}

pub struct Subject {
    pub name: fn(Lang) -> &'static str,
    pub examples: &'static [&'static str],
}

/// What a first visit opens on.
pub const FIRST: &str = example!("move/slow-export");

pub const SUBJECTS: &[Subject] = &[
    Subject {
        name: words::subject_slow_moves,
        examples: &[FIRST, example!("move/threshold"), example!("move/table-or-directory")],
    },
    Subject {
        name: words::subject_four_ways,
        examples: &[
            example!("four-ways/rename"),
            example!("four-ways/inside-target"),
            example!("four-ways/zones"),
            example!("four-ways/upload"),
        ],
    },
    Subject {
        name: words::subject_permissions,
        examples: &[example!("permissions/umask"), example!("permissions/refused-move")],
    },
];

/// What "New scenario" starts from.
pub const BLANK: &str = example!("blank");

pub fn is_example(text: &str) -> bool {
    text == BLANK || SUBJECTS.iter().any(|subject| subject.examples.contains(&text))
}
