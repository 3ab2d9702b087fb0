//! `INSERT INTO` a table that has had many.

use movelab_scenario::{Run, play};

/// On Hive 2.3, which tries each name by a rename.
fn insert_after(taken: usize) -> Run {
    let copies: String = (1..taken).map(|n| format!("'/t/000000_0_copy_{n}' = {{ size = 1 }}\n")).collect();
    play(&format!(
        "hive = '2.3'\n[hdfs]\n'/t' = {{ owner = 'alice' }}\n'/t/000000_0' = {{ size = 1 }}\n{copies}\
         [tables]\nt = {{ location = '/t' }}\n\
         [[steps]]\nuser = 'alice'\nrun = 'INSERT INTO t SELECT line FROM src'\nwrites = [5]"
    ))
    .unwrap()
}

#[test]
fn past_a_hundred_taken_names_the_trace_stops_growing_and_the_audit_log_has_them_all() {
    let runs = [99, 100, 101, 300].map(insert_after);
    let refused = runs.each_ref().map(|run| {
        let audit = run.outcome().steps.remove(0).audit;
        Vec::from_iter(audit.into_iter().filter(|line| line.contains(" rename ") && line.ends_with("DENIED")))
    });
    assert_eq!(refused.each_ref().map(Vec::len), [99, 100, 101, 300]);
    assert_eq!(refused[3][..100], refused[1]);
    assert!(refused[3][299].ends_with(" /t/000000_0_copy_299 DENIED"), "{}", refused[3][299]);
    assert_eq!(runs[2].trace.len(), runs[3].trace.len());
    let calls = runs.each_ref().map(|run| run.storage.namenode_calls() - runs[0].storage.namenode_calls());
    assert_eq!(calls, [0, 1, 2, 201]);
    assert_eq!(runs[3].outcome().hdfs["/t/000000_0_copy_300"].size, Some(5));
}
