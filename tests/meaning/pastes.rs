use movelab_diagnose::{Diagnosis, diagnose};
use movelab_findings::findings;
use movelab_fixes::find_fixes;
use movelab_paste::Paste;

use crate::cases;
use crate::cases::kinds;
use crate::fixes::typed;

/// What a label of `pastes.txt` is compared with.
fn observe(diagnosis: &Diagnosis, key: &str) -> String {
    let told = Vec::from_iter(findings(&diagnosis.run).into_iter().filter(|it| diagnosis.tells_of(it)));
    match key {
        "verdict" => format!("{:?}", diagnosis.verdict),
        "outside" => format!("{:?}", diagnosis.outside),
        "hive" => diagnosis.run.scenario.hive.to_string(),
        "findings" => kinds(&told),
        "destroyed" => diagnosis.damage.as_ref().map_or("-".to_owned(), |lost| {
            format!("{}{}", if lost.is_certain { "" } else { "perhaps " }, lost.directory)
        }),
        "fix" => {
            let fixes = told.first().map(|it| find_fixes(&diagnosis.scenario, &diagnosis.run, it));
            let first = fixes.unwrap_or_default().first().map(typed).unwrap_or_default();
            Vec::from_iter(first.split_whitespace()).join(" ")
        }
        _ => panic!("{key} is no label"),
    }
}

#[test]
fn each_paste_gets_its_diagnosis() {
    let mut wrong = Vec::new();
    for case in cases::all(include_str!("pastes.txt")) {
        assert!(!case.labels.is_empty(), "{}", case.title);
        let diagnosis = diagnose(&Paste::read(&case.text).unwrap()).unwrap();
        for (key, expected) in case.labels {
            let found = observe(&diagnosis, key);
            let agrees =
                expected.strip_suffix('…').map_or(found == expected, |start| found.starts_with(start));
            wrong.extend((!agrees).then(|| format!("{}: {key} = {found}", case.title)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
