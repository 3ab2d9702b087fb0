//! Landmarks are what a run has, whatever its number of files.

use movelab_scenario::{Event, play};
use movelab_trace::EventId;

const SCENARIO: &str = r#"
[hdfs]
"/out" = { owner = "alice" }

[[steps]]
user = "alice"
run = "SET a=1; INSERT OVERWRITE DIRECTORY '/out' SELECT line FROM src"
writes = [{ size = "20M", count = COUNT }]
"#;

#[test]
fn landmarks_do_not_grow_with_the_files_and_hold_every_fact_and_job() {
    let counts = ["2", "200"].map(|count| {
        let run = play(&SCENARIO.replace("COUNT", count)).unwrap();
        let landmarks = || run.landmarks(EventId(0)..run.trace.end());
        let is_notable = |(_, event): &(EventId, &Event)| matches!(event, Event::Fact(_) | Event::Job(_));
        assert!(run.steps.iter().all(|step| step.ok) && landmarks().filter(is_notable).count() > 2);
        assert!(landmarks().filter(is_notable).eq(run.trace.iter().filter(is_notable)));
        landmarks().count()
    });
    assert_eq!(counts.first(), counts.last());
}
