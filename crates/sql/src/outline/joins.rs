//! The `FROM` clause of a query with joins. Their kinds and their order decide which become map joins.

use super::query::{Scan, filter};
use super::spelling::{condition, when};
use crate::{Condition, JoinKind, Reducers, Stage};

/// What can stand after `FROM`.
#[derive(Default)]
struct Rows {
    text: String,
    /// If it is a join, the number in the name of its key.
    key: Option<usize>,
    /// The number in the alias of its first table.
    first: usize,
    /// The numbers in the aliases of all its tables.
    aliases: Vec<usize>,
    /// What an anti join is yet to test of its rows, each with the number in its table's alias.
    tests: Vec<(usize, Condition)>,
}

/// It keeps the planner from merging the select lists below it with those above.
const BARRIER: &str = "rand() < 1";

/// With the conditions for `WHERE`. A shuffle that comes last is left to the query around it.
pub(super) fn print(scans: &[Scan], flow: &[Stage]) -> (String, Vec<String>) {
    let last = flow.iter().rposition(|stage| *stage != Stage::FewRows).unwrap_or(0);
    let is_left_out = matches!(flow.get(last), Some(Stage::Shuffle(_)));
    let flow = flow.get(..last + usize::from(!is_left_out)).unwrap_or_default();
    let has_anti_join = scans.iter().any(|scan| !scan.kept_side_tests.is_empty());
    let is_flat = !has_anti_join
        && flow.iter().skip(1).zip([false, true].iter().cycle()).all(|(stage, is_join)| match stage {
            Stage::Join(join) => *is_join && !join.tests_expression && !join.kind.keeps_right(),
            Stage::Scan { .. } => !is_join,
            _ => false,
        });
    let is_padded = |scan: usize| matches!(flow.get(scan + 1), Some(Stage::Join(it)) if it.kind.keeps_left());
    let (mut stack, mut scans, mut conditions, mut count) = (Vec::<Rows>::new(), scans.iter(), Vec::new(), 0);
    for (index, stage) in flow.iter().enumerate() {
        let (mut key, mut first, mut aliases, mut tests) = (None, count + 1, Vec::new(), Vec::new());
        if let (Stage::Scan { .. }, [scan, ..]) = (stage, scans.as_slice()) {
            tests.extend(scan.kept_side_tests.iter().map(|test| (first, test.clone())));
        }
        let mut pop = || {
            let mut rows = stack.pop().unwrap_or_default();
            tests.append(&mut rows.tests);
            rows
        };
        let table = match stage {
            Stage::Scan { .. } => match scans.next() {
                // A `WHERE` on the side that is padded may make the join an inner one.
                Some(scan) if is_flat && scan.is_plain && !is_padded(index) || scan.conditions.is_empty() => {
                    conditions.extend(
                        scan.conditions.iter().map(|condition| format!("t{}.{condition}", count + 1)),
                    );
                    scan.table.clone()
                }
                Some(scan) => format!("(SELECT * FROM {} {})", scan.table, filter(&scan.conditions)),
                None => continue,
            },
            Stage::Constants => "(SELECT NULL)".to_owned(),
            Stage::FewRows => continue,
            Stage::Shuffle(_) if flow.get(index + 1) == Some(&Stage::FewRows) => {
                format!("(SELECT count(*) FROM {})", pop().text)
            }
            // Shuffles in a row count as their last, which keeps the text shallow.
            Stage::Shuffle(_) if matches!(flow.get(index + 1), Some(Stage::Shuffle(_))) => continue,
            Stage::Shuffle(Reducers::Single) => format!("(SELECT * FROM {} ORDER BY rand())", pop().text),
            Stage::Shuffle(_) => format!("(SELECT DISTINCT * FROM {})", pop().text),
            Stage::Union => {
                let (right, left) = (pop().text, pop().text);
                format!("(SELECT * FROM {left} UNION ALL SELECT * FROM {right})")
            }
            Stage::Join(join) if join.tests_expression => {
                let (right, left) = (pop().text, pop().text);
                format!("(SELECT * FROM {left} WHERE rand() IN (SELECT * FROM {right}))")
            }
            Stage::Join(join) => {
                let (right, left) = (pop(), pop());
                aliases = [left.aliases.as_slice(), &right.aliases].concat();
                let number = *key.insert(left.key.filter(|_| join.has_same_keys).unwrap_or(index));
                let kind = match join.kind {
                    JoinKind::Inner if join.has_keys => "",
                    JoinKind::Inner => "CROSS ",
                    JoinKind::Left => "LEFT ",
                    JoinKind::Right => "RIGHT ",
                    JoinKind::Full => "FULL ",
                };
                first = left.first;
                let on = format!(" ON t{first}.k{number} = t{}.k{number}", right.first);
                let table = if right.key.is_some() { format!("({})", right.text) } else { right.text };
                let is_due =
                    |(alias, _): &mut (usize, _)| join.kind == JoinKind::Left && left.aliases.contains(alias);
                let due = tests
                    .extract_if(.., is_due)
                    .map(|(alias, it)| format!(" AND t{alias}.{}", condition(&it)));
                match String::from_iter(due).as_str() {
                    "" => format!("{} {kind}JOIN {table}{}", left.text, when(join.has_keys, &on)),
                    due => {
                        (key, first) = (None, count + 1);
                        let kept =
                            Vec::from_iter(left.aliases.iter().map(|it| format!("t{it}.*"))).join(", ");
                        let unmatched = format!("t{}.k{number} IS NULL", right.first);
                        format!(
                            "(SELECT {kept} FROM {} LEFT JOIN {table}{on}{due} WHERE {unmatched})",
                            left.text
                        )
                    }
                }
            }
        };
        if key.is_none() {
            count += 1;
            aliases = vec![count];
            tests.iter_mut().for_each(|(alias, _)| *alias = count);
        }
        stack.push(Rows {
            text: if key.is_some() { table } else { format!("{table} t{count}") },
            key,
            first,
            aliases,
            tests,
        });
    }
    conditions.extend(has_anti_join.then(|| BARRIER.to_owned()));
    (stack.pop().unwrap_or_default().text, conditions)
}
