use movelab_findings::{Who, rights};
use movelab_hdfs::Path;

use crate::cases::analyse;

#[test]
fn rights_follow_modes_acls_masks_and_the_sticky_bit() {
    let text = "[users]\nana = ['hr']\nbob = ['hr']\ncarl = []\n[hdfs]\n'/drop' = { owner = 'hdfs', group = 'hr', mode = '1775' }\n\
        '/drop/f' = { size = 1, owner = 'ana', mode = '640', acl = 'user:carl:rw-,mask::r--' }";
    let run = analyse(text).run;
    let rows = rights(&run, run.storage.initial(), &Path::parse("/drop/f").unwrap());
    let may = |who: Who| {
        let row = rows.iter().find(|row| row.who == who)?;
        Some([&row.read, &row.write, &row.delete].map(|check| check.refusal().is_none()))
    };
    assert_eq!(may(Who::User("ana".into())), Some([true, true, true]));
    assert_eq!(may(Who::User("bob".into())), Some([true, false, false]));
    assert_eq!(may(Who::User("carl".into())), Some([true, false, false]));
    assert_eq!(may(Who::Others), Some([false, false, false]));
    assert_eq!(may(Who::User("hdfs".into())), None);
    assert!(rights(&run, run.storage.initial(), &Path::parse("/nowhere").unwrap()).is_empty());
}
