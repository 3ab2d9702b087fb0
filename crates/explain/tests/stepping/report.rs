//! The readable trace of the command line.

use insta::assert_snapshot;
use movelab_explain::walk::Detail::KeyDecisions;
use movelab_explain::{Lang, report};

use crate::{EXPORT, REFUSED, walk};

#[test]
fn export() {
    assert_snapshot!(report(Lang::English, &walk(EXPORT), KeyDecisions));
}

#[test]
fn export_in_chinese() {
    assert_snapshot!(report(Lang::Chinese, &walk(EXPORT), KeyDecisions));
}

#[test]
fn many_files_on_hive_2_3() {
    let text = EXPORT.replace("1.2", "2.3").replace(r#""40M", "1K""#, r#"{ size = "20M", count = 1000 }"#);
    assert_snapshot!(report(Lang::English, &walk(&text), KeyDecisions));
}

#[test]
fn refused_command() {
    assert_snapshot!(report(Lang::English, &walk(REFUSED), KeyDecisions));
}
