//! The menu of examples. To add one, put its file under `web/examples/`, name it here, and prove
//! its title in `web/tests/examples/`.

use movelab_text::Lang;

use crate::header::words;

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
    Subject {
        name: words::subject_small_files,
        examples: &[
            example!("small-files/one-gigabyte"),
            example!("small-files/reported-job"),
            example!("small-files/reducers"),
            example!("small-files/tez"),
        ],
    },
    Subject {
        name: words::subject_proxy_users,
        examples: &[
            example!("proxy/do-as"),
            example!("proxy/open-directories"),
            example!("proxy/patches"),
            example!("proxy/metastore"),
        ],
    },
    Subject {
        name: words::subject_versions,
        examples: &[
            example!("versions/same-export"),
            example!("versions/lost-table"),
            example!("versions/no-inheritance"),
            example!("versions/transactional"),
            example!("versions/load-owner"),
        ],
    },
    Subject {
        name: words::subject_object_stores,
        examples: &[example!("stores/renames-copy"), example!("stores/staging")],
    },
    Subject {
        name: words::subject_faults,
        examples: &[example!("faults/no-distcp"), example!("faults/killed"), example!("faults/local-target")],
    },
];

/// What "New scenario" starts from.
pub const BLANK: &str = example!("blank");

pub fn is_example(text: &str) -> bool {
    text == BLANK || SUBJECTS.iter().any(|subject| subject.examples.contains(&text))
}
